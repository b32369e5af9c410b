"""What a board shows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wuzi.rules import Color, Point, Setup


class Stone(NamedTuple):
    point: Point
    color: Color
    number: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Marks:
    """`unconfirmed` is a move that the server has not acknowledged. `proposed` stones are always numbered."""

    size: int = 15
    stones: Sequence[Stone] = ()
    numbers: bool = False
    coordinates: bool = False
    last_move: Point | None = None
    unconfirmed: Stone | None = None
    proposed: Sequence[Stone] = ()
    line: Sequence[Point] = ()
    ringed: Collection[Point] = ()
    crossed: Collection[Point] = ()
    faded: Collection[Point] = ()
    shaded: Collection[Point] = ()
    tags: Sequence[tuple[Point, str]] = ()


def position_after(moves: Sequence[str], start: Setup | None = None) -> Setup:
    """A game's `moves` include those of the position that it started from."""
    start = start or Setup()
    played = tuple("pass" if move == "pass" else Point.parse(move) for move in moves)
    return Setup(start.black, start.white, start.first, played)  # type: ignore[arg-type]


def stones_of(position: Setup) -> list[Stone]:
    return [
        *(Stone(point, Color.BLACK) for point in position.black),
        *(Stone(point, Color.WHITE) for point in position.white),
        *(Stone(point, color, number) for number, (color, point) in enumerate(position.plies(), 1) if point),
    ]


def last_move(stones: Sequence[Stone]) -> Point | None:
    return stones[-1].point if stones and stones[-1].number else None
