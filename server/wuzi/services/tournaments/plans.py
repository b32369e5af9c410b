"""From a director's form to a plan that can work, or to a refusal that says why it cannot."""

import re
import unicodedata
from dataclasses import fields, replace
from typing import Any

from wuzi.pairing.standings import ROUND_ROBIN_TIEBREAKS, SWISS_TIEBREAKS, Tiebreak
from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import MAX_NAME, MAX_OPENING_STONES, MAX_SWISS_ROUNDS, TournamentChanges
from wuzi.rules import Point, Refusal, Settings, Started
from wuzi.rules.opening_names import OPENING_NAMES
from wuzi.rules.prescribing import prescribed_start
from wuzi.services.accounts.user_text import tidy
from wuzi.services.play.setups import check_fouls_can_be_judged
from wuzi.store.tournaments.values import Plan

DEFAULT_TIEBREAKS = {"swiss": SWISS_TIEBREAKS, "round_robin": ROUND_ROBIN_TIEBREAKS}
NAMED_OPENINGS = {name: tuple(map(Point.parse, moves)) for moves, name in OPENING_NAMES.items()}
PLAN_FIELDS = [field.name for field in fields(Plan) if field.name in TournamentChanges.model_fields]

_SWISS_ROUNDS = 5
# A start time may be this far in the past, since the director's clock may be slow, and this far ahead.
_EARLIEST_START, _LATEST_START = -5 * 60_000, 366 * 24 * 60 * 60_000


def plan_from(form: TournamentChanges, old: Plan | None, now: int) -> Plan:
    """A new plan, or the `old` one with the fields that the form gives."""
    given = [name for name in PLAN_FIELDS if old is None or name in form.model_fields_set]
    values: dict[str, Any] = {name: getattr(old, name, None) for name in PLAN_FIELDS}
    if old and "format" in given and form.format != old.format:
        values |= {"rounds": None, "cycles": None, "tiebreaks": None}
    if old and "cycles" in given and form.cycles != old.cycles:
        values["rounds"] = None
    if old and "rounds" in given and form.rounds not in (None, old.rounds):
        values["cycles"] = None
    values |= {name: getattr(form, name) for name in given}
    settings: Settings = values["settings"]
    if values["guests"] is None or (settings.rated and "guests" not in given):
        values["guests"] = not settings.rated
    if "openings" in given:
        values["openings"] = tuple(_stones(text, settings.size) for text in form.openings)
    values["name"] = tidy(values["name"])
    values["description"] = "\n".join(map(tidy, values["description"].splitlines())).strip()
    values["tiebreaks"] = _tiebreaks(values["tiebreaks"], values["format"])
    plan = _with_rounds(Plan(**values, slow_games=old.slow_games if old else None))
    if old and plan.club != old.club:
        raise Rejection("invalid_settings", "A tournament's club cannot be changed.")
    _check(plan)
    if plan.starts_at is not None and plan.starts_at != (old and old.starts_at):
        _check_start(plan.starts_at, now)
    return plan


def _check(plan: Plan) -> None:
    if not 1 <= len(plan.name) <= MAX_NAME:
        raise Rejection(
            "invalid_tournament_name", f"A tournament's name has from 1 to {MAX_NAME} characters."
        )
    if plan.settings.rated and plan.guests:
        raise Rejection("rated_for_guests", "Guests have no rating, so a tournament for them must be casual.")
    if plan.is_slow and plan.format == "swiss":
        raise Rejection(
            "invalid_settings",
            "A Swiss cannot be slow, since each round waits for the one before. Choose a round robin.",
        )
    if plan.is_slow and (plan.over_the_board or plan.computer):
        raise Rejection("invalid_settings", "Slow games are played online, and not by the computer.")
    if plan.over_the_board and (plan.settings.rated or plan.computer):
        raise Rejection(
            "invalid_settings", "Games over the board cannot be rated, and the computer cannot play in them."
        )


def _check_start(starts_at: int, now: int) -> None:
    if not now + _EARLIEST_START <= starts_at <= now + _LATEST_START:
        raise Rejection(
            "invalid_start_time", "starts_at must be within the coming year, in milliseconds since 1970."
        )


def _with_rounds(plan: Plan) -> Plan:
    if plan.format == "swiss":
        if plan.cycles == 2:
            raise Rejection("invalid_settings", "Only a round robin has cycles. A Swiss has rounds.")
        if (plan.rounds or 0) > MAX_SWISS_ROUNDS:
            raise Rejection("too_many_rounds", f"A Swiss has at most {MAX_SWISS_ROUNDS} rounds.")
        return replace(plan, rounds=plan.rounds or _SWISS_ROUNDS, cycles=None)
    # Only two players can finish in one round or two, and for them a round is a cycle.
    if plan.rounds in (1, 2) and plan.cycles is None:
        return replace(plan, rounds=None, cycles=plan.rounds)
    return plan


def _tiebreaks(names: list[str] | None, format: str) -> tuple[str, ...]:
    if names is None:
        return tuple(tiebreak.value for tiebreak in DEFAULT_TIEBREAKS[format])
    if len(set(names)) < len(names) or not set(names) <= set(Tiebreak):
        raise Rejection("invalid_settings", f"Name each tie-break once, out of {', '.join(Tiebreak)}.")
    return tuple(names)


def _stones(text: str, size: int) -> tuple[Point, ...]:
    """From a code or from moves. No opening is one stone on d4 or i5, so those are read as codes."""
    text = unicodedata.normalize("NFKC", text).strip()
    if named := NAMED_OPENINGS.get(text.upper()):
        shift = size // 2 - 7
        return tuple(Point(x + shift, y + shift) for x, y in named)
    words = re.findall(r"[a-z]\d+|[^\s,;、]+", text.lower())
    try:
        if 1 <= len(words) <= MAX_OPENING_STONES:
            return tuple(map(Point.parse, words))
    except Refusal:
        pass
    raise Rejection(
        "invalid_opening",
        f"{tidy(text)!r} is neither a code like D4 nor up to {MAX_OPENING_STONES} moves like h8 h9 i9.",
    )


def check_first_positions(plan: Plan) -> None:
    """With many long openings this takes a tenth of a second."""
    settings = plan.settings
    check_fouls_can_be_judged(settings.rule, settings.size, settings.setup)
    if plan.openings and settings.setup:
        raise Rejection("invalid_opening", "Give openings or a set-up position, and not both.")
    for number, stones in enumerate(plan.openings, 1):
        try:
            prescribed_start(Started(at=0, settings=settings, solo=False), stones)
        except Refusal as refusal:
            raise Rejection("invalid_opening", f"Opening {number} cannot be played: {refusal}") from None
