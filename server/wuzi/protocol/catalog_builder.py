"""Builds the catalog by asking `Settings` what it accepts, so that the two cannot disagree."""

from typing import Any, get_args, get_type_hints

from wuzi.protocol.catalog import (
    Catalog,
    CatalogLimits,
    ClockPreset,
    Defaults,
    GamePreset,
    OpeningEntry,
    PuzzleCatalog,
    Range,
    RatedGames,
    RuleEntry,
    SlowGames,
)
from wuzi.protocol.puzzles import MAX_DIFFICULTY, RULES
from wuzi.puzzles.terms import Goal, Theme
from wuzi.rules import Color, Opening, Refusal, Rule, Settings, Setup, TimeControl
from wuzi.rules.openings import has_swaps
from wuzi.rules.settings import MAX_DAYS, MAX_INCREMENT, MAX_INITIAL, MAX_SIZE, MIN_SIZE

# How long a seek for a slow or untimed game waits.
SEEK_DAYS = 14

_SIZES = range(MIN_SIZE, MAX_SIZE + 1)
_FOUL_MODES: tuple[str, ...] = get_args(get_type_hints(Settings)["fouls"])
_PRESETS = {
    "casual": Settings(),
    "gomoku": Settings(rule=Rule.STANDARD, opening=Opening.SWAP2),
    "rif": Settings(rule=Rule.RENJU, opening=Opening.RIF),
    "taraguchi": Settings(rule=Rule.RENJU, opening=Opening.TARAGUCHI10),
}
_CLOCKS = {
    f"{minutes}+{increment}": TimeControl(60 * minutes, increment)
    for minutes, increment in ((3, 2), (5, 3), (10, 0), (15, 10))
}


def build_catalog(*, name_length: Range, password_length: Range, chat_length: Range) -> Catalog:
    return Catalog(
        rules=[_rule(rule) for rule in Rule],
        openings=[_opening(opening) for opening in Opening],
        foul_modes=[*_FOUL_MODES],
        sizes=[*_SIZES],
        presets=[
            GamePreset(id=name, rule=game.rule, opening=game.opening, fouls=game.fouls, size=game.size)
            for name, game in _PRESETS.items()
        ],
        clocks=[
            ClockPreset(id=name, initial=clock.initial, increment=clock.increment)
            for name, clock in _CLOCKS.items()
        ],
        defaults=_defaults(),
        rated=RatedGames(
            sizes=[size for size in _SIZES if _accepts(rated=True, size=size)],
            needs_clock=not _accepts(rated=True, clock=None),
            allows_setup=_accepts(rated=True, setup=Setup()),
            # The lobby enforces these three, and tests/api/test_catalog.py compares them with what it does.
            opponents=["anyone", "user", "link"],
            allows_seat_choice=False,
            allows_guests=False,
        ),
        setup_openings=[opening for opening in Opening if _accepts(opening=opening, setup=Setup())],
        limits=CatalogLimits(
            initial=Range(min=1, max=MAX_INITIAL),
            increment=Range(min=0, max=MAX_INCREMENT),
            name_length=name_length,
            password_length=password_length,
            chat_length=chat_length,
        ),
        slow=SlowGames(
            days=Range(min=1, max=MAX_DAYS),
            presets=[1, 2, 3, 5, 7, 14],
            default_days=3,
            opponents=["anyone", "user", "link"],
            seek_days=SEEK_DAYS,
        ),
        puzzles=PuzzleCatalog(
            rules=[*RULES],
            goals=[*Goal],
            themes=[*Theme],
            difficulty=Range(min=-MAX_DIFFICULTY, max=MAX_DIFFICULTY),
        ),
    )


def _rule(rule: Rule) -> RuleEntry:
    return RuleEntry(
        id=rule,
        fouls_for=[color for color in Color if rule.has_fouls(color)],
        foul_modes=[mode for mode in _FOUL_MODES if _accepts(rule=rule, fouls=mode)],
        allows_pass=rule.allows_pass,
    )


def _opening(opening: Opening) -> OpeningEntry:
    sizes = [size for size in _SIZES if _accepts(opening=opening, size=size)]
    return OpeningEntry(id=opening, swaps=has_swaps(opening), sizes=sizes)


def _defaults() -> Defaults:
    default = Settings()
    return Defaults(
        rule=default.rule,
        opening=default.opening,
        fouls=default.fouls,
        size=default.size,
        preset=next(name for name, game in _PRESETS.items() if game == default),
        clock=next(name for name, clock in _CLOCKS.items() if clock == default.clock),
    )


def _accepts(**fields: Any) -> bool:
    try:
        Settings(**fields)
    except Refusal:
        return False
    return True
