"""A game's state, and how each event changes it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import chain, repeat
from typing import Literal, NamedTuple, assert_never

from wuzi.rules.board import Board, Color
from wuzi.rules.events import (
    SEATS,
    Acted,
    ClaimFailed,
    Clocks,
    ColorChosen,
    Declared,
    Declined,
    Ended,
    Event,
    Left,
    Moved,
    Offered,
    OfferKind,
    Proposed,
    Result,
    Resumed,
    Returned,
    Seat,
    Selected,
    SidesChanged,
    Started,
    Undone,
    other,
    with_seat,
)
from wuzi.rules.lag import initial_quota
from wuzi.rules.openings import STEPS, OpeningAction, Steps, choices, has_swaps
from wuzi.rules.point import Point
from wuzi.rules.policy import Policy
from wuzi.rules.resuming import progress
from wuzi.rules.settings import Settings, TimeControl, opening_of
from wuzi.rules.setup import Setup, within_limit


class Ply(NamedTuple):
    """A move that stands, with the version, clocks and steps of the position in which it was played."""

    seat: Seat
    color: Color
    point: Point | None
    version: int
    clocks: Clocks | None
    steps: Steps


class OpenOffer(NamedTuple):
    kind: OfferKind
    seat: Seat


class Rebuff(NamedTuple):
    """How many times in a row an offer was declined or lapsed, and the time and version of the last."""

    offer: OpenOffer
    times: int
    at: int
    version: int


@dataclass(frozen=True, kw_only=True)
class Game:
    """An immutable game. `clocks` are as they stood at `turn_began`; `clocks_at` runs them forward."""

    settings: Settings
    solo: bool
    board: Board
    clocks: Clocks | None
    lag_quotas: tuple[int, int]
    turn_began: int
    updated_at: int
    policy: Policy = field(default_factory=Policy)
    seq: int = 1
    version: int = 0
    plies: tuple[Ply, ...] = ()
    to_move: Seat = 0
    black_seat: Seat = 0
    has_acted: tuple[bool, bool] = (False, False)
    # What is left of the opening, what it has settled so far, and how many plies are beyond any undo.
    steps: Steps = ()
    declared: int | None = None
    proposals: tuple[Point, ...] = ()
    final_plies: int = 0
    may_claim: bool = False
    # What each undo took back, the latest last, until somebody plays differently.
    redoable: tuple[tuple[Point | None, ...], ...] = ()
    undos: int = 0
    side_changes: int = 0
    offers: tuple[OpenOffer, ...] = ()
    rebuffs: tuple[Rebuff, ...] = ()
    away_since: tuple[int | None, int | None] = (None, None)
    # Set for a seat whose player has not come back from an outage yet.
    awaited_since: tuple[int | None, int | None] = (None, None)
    result: Result | None = None
    winning_line: tuple[Point, ...] = ()

    def color_of(self, seat: Seat) -> Color:
        return Color.BLACK if seat == self.black_seat else Color.WHITE

    def time_used(self, now: int) -> int:
        """How long the seat to move has had this turn, without the time for which it was awaited."""
        held = self.awaited_since[self.to_move]
        return max(0, (now if held is None else min(now, held)) - self.turn_began)

    # These three never change in a game and are asked for all the time, so each state hands them on.

    @cached_property
    def is_timed(self) -> bool:
        """Whether anything in it can run out: a clock, or a countdown."""
        return self.clocks is not None or self.policy.must_attend

    @cached_property
    def is_slow(self) -> bool:
        return self.settings.pace == "slow"

    @cached_property
    def is_live(self) -> bool:
        """Whether its players must stay: it has a live clock, or has none and must be attended."""
        return self.is_timed and not self.is_slow

    @property
    def is_held(self) -> bool:
        """Whether time stands, because the seat to move is awaited."""
        return self.awaited_since[self.to_move] is not None

    @property
    def stone_color(self) -> Color:
        """The color of the next stone. In an opening, that need not be the color of the seat to move."""
        if self.plies:
            return self.plies[-1].color.opponent
        return self.settings.setup.first if self.settings.setup else Color.BLACK

    @property
    def can_abort(self) -> bool:
        return self.policy.may_abort and self.result is None and not self.under_way

    @property
    def under_way(self) -> bool:
        """Whether both have acted. Swaps take thought, so in a live game with them one stone is enough."""
        if self.has_acted == (True, True):
            return True
        return any(self.has_acted) and has_swaps(opening_of(self.settings)) and not self.is_slow

    @property
    def clocks_run(self) -> bool:
        """A slow game has no other wait for a first move, so its clocks run from the start."""
        return self.under_way or self.is_slow

    @property
    def moves(self) -> list[str]:
        return ["pass" if ply.point is None else str(ply.point) for ply in self.plies]

    @property
    def laid_out(self) -> int:
        """How many stones were placed while colors could still change, and so were not meant to win."""
        return sum(any(step.action in ("choose_color", "select") for step in ply.steps) for ply in self.plies)

    def as_setup(self) -> Setup:
        """The whole game so far, as a position to go on from."""
        moves = tuple[Point | Literal["pass"], ...](ply.point or "pass" for ply in self.plies)
        return replace(self.settings.setup or Setup(), moves=within_limit(moves), opening=None)


def start(event: Started) -> Game:
    control = event.settings.clock
    quota = initial_quota(control) if isinstance(control, TimeControl) else 0
    setup = event.settings.setup or Setup()
    opening = progress(setup)
    # A position's moves were played before version 0, and no undo reaches them.
    plies = tuple(
        Ply(_first_holder(color), color, point, -1, None, steps)
        for (color, point), steps in zip(setup.plies(), chain(opening.steps_at, repeat(())), strict=False)
    )
    last = plies[-1] if plies and not opening.steps else None
    return Game(
        settings=event.settings,
        solo=event.solo,
        policy=event.policy,
        board=setup.board(event.settings.size),
        plies=plies,
        final_plies=len(plies),
        to_move=_first_holder(opening.to_act if opening.steps else setup.to_move),
        clocks=(control.initial * 1000, control.initial * 1000) if control else None,
        lag_quotas=(quota, quota),
        steps=opening.steps or STEPS[event.settings.opening],
        declared=opening.declared,
        proposals=opening.proposals,
        may_claim=bool(last and last.point) and _is_claimable(event.settings, setup.to_move.opponent),
        turn_began=event.at,
        updated_at=event.at,
    )


def _first_holder(color: Color) -> Seat:
    return 0 if color is Color.BLACK else 1


def replay(events: Iterable[Event]) -> Game:
    """The game that a whole log describes."""
    first, *rest = events
    if not isinstance(first, Started):
        raise ValueError(f"A game's log begins with 'started', not {first.kind!r}.")
    return reduce(apply, rest, start(first))


def following_seat(game: Game, action: OpeningAction, black_seat: Seat | None = None) -> Seat:
    """Who acts after the seat to move has done `action`, if that leaves `black_seat` with Black."""
    if not game.steps:
        return other(game.to_move)
    rest = choices(game.steps)[action][1:]
    if rest and rest[0].by != "holder":
        return game.to_move if rest[0].by == "same" else other(game.to_move)
    black_seat = game.black_seat if black_seat is None else black_seat
    stones = len(game.plies) + (action in ("move", "select"))
    return other(black_seat) if stones % 2 else black_seat


def apply(game: Game, event: Event) -> Game:
    """The game after an event that `decide` gave for it."""
    changes = _changes(game, event)
    changes["seq"], changes["updated_at"] = game.seq + 1, event.at
    return changed(game, changes)


def changed(game: Game, fields: dict[str, object]) -> Game:
    """Internal. `dataclasses.replace` sets the many fields one by one, which takes ten times as long."""
    copy = object.__new__(Game)
    object.__setattr__(copy, "__dict__", game.__dict__ | fields)
    return copy


def _changes(game: Game, event: Event) -> dict[str, object]:
    match event:
        case Moved():
            return _acted(game, event, "move") | _placed(game, event)
        case ColorChosen():
            black_seat = event.seat if event.color is Color.BLACK else other(event.seat)
            return _acted(game, event, "choose_color", black_seat) | {"black_seat": black_seat}
        case Declared():
            return _acted(game, event, "declare") | {"declared": event.count}
        case Proposed():
            return _acted(game, event, "propose") | {"proposals": event.points}
        case Selected():
            return _acted(game, event, "select") | _placed(game, event) | {"proposals": ()}
        case ClaimFailed():
            clocks = game.clocks and with_seat(
                game.clocks, event.seat, game.clocks[event.seat] - event.penalty
            )
            return {"version": game.version + 1, "may_claim": False, "clocks": clocks}
        case SidesChanged():
            return _sides_changed(game, event)
        case Undone():
            return _undone(game, event)
        case Offered():
            return {"offers": (*game.offers, OpenOffer(event.offer, event.seat))}
        case Declined():
            return _rebuff(game, [OpenOffer(event.offer, other(event.seat))], event.at)
        case Left():
            return _no_longer_awaited(game, event) | {
                "away_since": with_seat(game.away_since, event.seat, event.at)
            }
        case Returned():
            return _no_longer_awaited(game, event) | {
                "away_since": with_seat(game.away_since, event.seat, None)
            }
        case Resumed():
            return _resumed(game, event)
        case Ended():
            return {
                "version": game.version + 1,
                "result": event.result,
                "winning_line": event.line,
                "clocks": event.clocks,
                "offers": (),
                "awaited_since": (None, None),
            }
        case Started():
            raise ValueError("A game starts only once.")
        case _:
            assert_never(event)


def _acted(
    game: Game, event: Acted, action: OpeningAction, black_seat: Seat | None = None
) -> dict[str, object]:
    changes: dict[str, object] = {
        "version": game.version + 1,
        "to_move": following_seat(game, action, black_seat),
        "has_acted": with_seat(game.has_acted, event.seat, True),
        "clocks": event.clocks,
        "lag_quotas": with_seat(game.lag_quotas, event.seat, event.lag_quota),
        "turn_began": event.at,
        "redoable": _after_redoing_one(game) if isinstance(event, Moved) and event.redone else (),
    }
    if game.offers:
        # Every open offer lapses, except the mover's own draw offer: a draw is offered along with a move.
        changes |= _rebuff(game, [offer for offer in game.offers if offer != ("draw", event.seat)], event.at)
    if game.is_held:
        changes["awaited_since"] = with_seat(game.awaited_since, event.seat, None)
    if game.steps:
        changes["steps"] = rest = choices(game.steps)[action][1:]
        if action != "move" or not rest:
            changes["final_plies"] = len(game.plies) + isinstance(event, Moved | Selected)
    if game.version < game.policy.prescribed_turns:
        changes |= {"has_acted": game.has_acted, "final_plies": len(game.plies) + isinstance(event, Moved)}
    return changes


def _resumed(game: Game, event: Resumed) -> dict[str, object]:
    awaited = [seat in event.awaited or game.awaited_since[seat] is not None for seat in SEATS]
    refunded = event.at - game.time_used(event.at) if game.is_held else game.turn_began + event.refund
    return {
        "turn_began": refunded if game.clocks_run else event.at,
        "awaited_since": tuple(event.at if is_awaited else None for is_awaited in awaited),
        "away_since": tuple(
            None if since is None or is_awaited else event.at
            for since, is_awaited in zip(game.away_since, awaited, strict=True)
        ),
    }


def _no_longer_awaited(game: Game, event: Left | Returned) -> dict[str, object]:
    changes: dict[str, object] = {"awaited_since": with_seat(game.awaited_since, event.seat, None)}
    if game.is_held and event.seat == game.to_move:
        changes["turn_began"] = event.at - game.time_used(event.at)
    return changes


def _after_redoing_one(game: Game) -> tuple[tuple[Point | None, ...], ...]:
    *earlier, latest = game.redoable
    return (*earlier, latest[1:]) if latest[1:] else tuple(earlier)


def _sides_changed(game: Game, event: SidesChanged) -> dict[str, object]:
    return {
        "version": game.version + 1,
        "black_seat": other(game.black_seat),
        "to_move": other(game.to_move),
        "has_acted": game.has_acted[::-1],
        "plies": tuple(ply._replace(seat=other(ply.seat)) for ply in game.plies),
        "clocks": event.clocks,
        "turn_began": event.at,
        "offers": (),
        "redoable": (),
        "side_changes": game.side_changes + 1,
    }


def _is_claimable(settings: Settings, color: Color) -> bool:
    return settings.fouls == "claim" and settings.rule.has_fouls(color)


def _placed(game: Game, event: Moved | Selected) -> dict[str, object]:
    is_claimable = _is_claimable(game.settings, event.color) and not game.steps
    return {
        "board": game.board if event.point is None else game.board.place(event.point, event.color),
        "plies": (
            *game.plies,
            Ply(event.seat, event.color, event.point, game.version, game.clocks, game.steps),
        ),
        "may_claim": is_claimable and event.point is not None,
    }


def _undone(game: Game, event: Undone) -> dict[str, object]:
    return {
        "version": game.version + 1,
        "board": reduce(Board.remove, event.removed, game.board),
        "plies": game.plies[: -event.moves],
        "to_move": event.seat,
        "steps": game.plies[-event.moves].steps,
        "may_claim": False,
        "clocks": event.clocks,
        "turn_began": event.at,
        "undos": game.undos + 1,
        "redoable": (*game.redoable, tuple(ply.point for ply in game.plies[-event.moves :])),
        "offers": (),
        "rebuffs": tuple(rebuff for rebuff in game.rebuffs if rebuff.offer != ("undo", event.seat)),
    }


def _rebuff(game: Game, offers: list[OpenOffer], at: int) -> dict[str, object]:
    if not offers:
        return {}
    rebuffs = {rebuff.offer: rebuff for rebuff in game.rebuffs}
    for offer in offers:
        times = rebuffs[offer].times + 1 if offer in rebuffs else 1
        rebuffs[offer] = Rebuff(offer, times, at, game.version)
    return {
        "offers": tuple(offer for offer in game.offers if offer not in offers),
        "rebuffs": tuple(rebuffs.values()),
    }
