"""A game's state, and how each event changes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, assert_never

from wuzi.rules.board import Board, Color
from wuzi.rules.events import (
    Clocks,
    Declined,
    Ended,
    Event,
    Left,
    Moved,
    Offered,
    OfferKind,
    Result,
    Resumed,
    Returned,
    Seat,
    Started,
    Undone,
    other,
    with_seat,
)
from wuzi.rules.lag import initial_quota
from wuzi.rules.point import Point
from wuzi.rules.settings import Settings


class Ply(NamedTuple):
    """A move that stands, with the version and the clocks of the position in which it was played."""

    seat: Seat
    color: Color
    point: Point | None
    version: int
    clocks: Clocks | None


class OpenOffer(NamedTuple):
    kind: OfferKind
    seat: Seat


class Rebuff(NamedTuple):
    """How many times running an offer was not accepted, and the time and position of the last."""

    offer: OpenOffer
    times: int
    at: int
    version: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """An immutable game. `clocks` are as they stood at `turn_began`; `clocks_at` runs them forward."""

    settings: Settings
    solo: bool
    board: Board
    clocks: Clocks | None
    lag_quotas: tuple[int, int]
    turn_began: int
    updated_at: int
    seq: int = 1
    version: int = 0
    plies: tuple[Ply, ...] = ()
    # Set for good once both seats have moved. Until then no clock runs, and the game can be called off.
    under_way: bool = False
    undos: int = 0
    offers: tuple[OpenOffer, ...] = ()
    rebuffs: tuple[Rebuff, ...] = ()
    away_since: tuple[int | None, int | None] = (None, None)
    result: Result | None = None
    winning_line: tuple[Point, ...] = ()

    @property
    def to_move(self) -> Seat:
        return other(self.plies[-1].seat) if self.plies else 0

    def color_of(self, seat: Seat) -> Color:
        return Color.BLACK if seat == 0 else Color.WHITE

    @property
    def moves(self) -> list[str]:
        return ["pass" if ply.point is None else str(ply.point) for ply in self.plies]


def start(event: Started) -> Game:
    control = event.settings.clock
    quota = initial_quota(control) if control else 0
    return Game(
        settings=event.settings,
        solo=event.solo,
        board=Board(event.settings.size),
        clocks=(control.initial * 1000, control.initial * 1000) if control else None,
        lag_quotas=(quota, quota),
        turn_began=event.at,
        updated_at=event.at,
    )


def replay(events: Iterable[Event]) -> Game:
    """The game that a whole log describes."""
    first, *rest = events
    if not isinstance(first, Started):
        raise ValueError(f"A game's log begins with 'started', not {first.kind!r}.")
    return reduce(apply, rest, start(first))


def apply(game: Game, event: Event) -> Game:
    """The game after an event that `decide` gave for it."""
    return replace(game, seq=game.seq + 1, updated_at=event.at, **_changes(game, event))  # type: ignore[arg-type]


def _changes(game: Game, event: Event) -> dict[str, object]:
    match event:
        case Moved():
            return _moved(game, event)
        case Undone():
            return _undone(game, event)
        case Offered():
            return {"offers": (*game.offers, OpenOffer(event.offer, event.seat))}
        case Declined():
            return _rebuff(game, [OpenOffer(event.offer, other(event.seat))], event.at)
        case Left():
            return {"away_since": with_seat(game.away_since, event.seat, event.at)}
        case Returned():
            return {"away_since": with_seat(game.away_since, event.seat, None)}
        case Resumed():
            return {
                "turn_began": game.turn_began + event.refund if game.under_way else event.at,
                "away_since": tuple(None if since is None else event.at for since in game.away_since),
            }
        case Ended():
            return {
                "version": game.version + 1,
                "result": event.result,
                "winning_line": event.line,
                "clocks": event.clocks,
                "offers": (),
            }
        case Started():
            raise ValueError("A game starts only once.")
        case _:
            assert_never(event)


def _moved(game: Game, event: Moved) -> dict[str, object]:
    # A draw is offered along with one's own move, so only that offer outlives the position.
    lapsed = [offer for offer in game.offers if offer != ("draw", event.seat)]
    return {
        **_rebuff(game, lapsed, event.at),
        "version": game.version + 1,
        "board": game.board if event.point is None else game.board.place(event.point, event.color),
        "plies": (*game.plies, Ply(event.seat, event.color, event.point, game.version, game.clocks)),
        "under_way": game.under_way or bool(game.plies),
        "clocks": event.clocks,
        "lag_quotas": with_seat(game.lag_quotas, event.seat, event.lag_quota),
        "turn_began": event.at,
    }


def _undone(game: Game, event: Undone) -> dict[str, object]:
    return {
        "version": game.version + 1,
        "board": reduce(Board.remove, event.removed, game.board),
        "plies": game.plies[: -event.moves],
        "clocks": event.clocks,
        "turn_began": event.at,
        "undos": game.undos + 1,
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
