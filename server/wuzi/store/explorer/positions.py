"""How positions and moves are stored: once for all their mirror images. None of this may ever change."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from wuzi.rules import Color, Point, Rule, Setup
from wuzi.rules.position_keys import Images
from wuzi.rules.symmetry import Symmetry, symmetries

# Stored in place of a point's number.
ENDED, PASSED = -1, -2
RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 2, Rule.RENJU_BOTH: 3}


class Orientation(NamedTuple):
    """A position's key, and the symmetries that turn this board into the stored one."""

    size: int
    key: int
    symmetries: list[Symmetry]

    def key_under(self, rule: Rule) -> int:
        return self.key ^ RULE_CODES[rule]

    def stored(self, point: Point | None) -> int:
        """The same number for all the points that are one move in this position."""
        if point is None:
            return PASSED
        x, y = min(turn(point) for turn in self.symmetries)
        return x * self.size + y

    def points(self, move: int) -> list[Point | Literal["pass"]]:
        """Where a stored move is on this board. The point that books give comes first."""
        if move == PASSED:
            return ["pass"]
        point = Point(*divmod(move, self.size))
        # Any of the symmetries, done four times, is back where it began.
        found = {turn(turn(turn(point))) for turn in self.symmetries}
        # Books put the second stone above the first, and the third on the right.
        return [*sorted(found, key=lambda at: at[::-1] if len(found) > 2 else at, reverse=True)]


class Step(NamedTuple):
    """A position after `ply` moves of a game, and the move that was played in it."""

    key: int
    ply: int
    move: int


def orientation_of(size: int, setup: Setup) -> Orientation:
    played = [(point, color) for color, point in setup.plies() if point]
    return _oriented(Images.of(size, _set_up(setup) + played), setup.to_move, symmetries(size))


def steps_of(rule: Rule, size: int, setup: Setup) -> Iterator[Step]:
    """A position that passes bring about again is given only the first time."""
    images, turns, seen = Images.of(size, _set_up(setup)), symmetries(size), set[int]()
    for ply, (color, point) in enumerate([*setup.plies(), (setup.to_move, None)]):
        here = _oriented(images, color, turns)
        if here.key not in seen:
            seen.add(here.key)
            yield Step(here.key_under(rule), ply, here.stored(point) if ply < len(setup.moves) else ENDED)
        if point:
            images = images.with_stone(point, color)


def _set_up(setup: Setup) -> list[tuple[Point, Color]]:
    return [(at, Color.BLACK) for at in setup.black] + [(at, Color.WHITE) for at in setup.white]


def _oriented(images: Images, to_move: Color, turns: list[Symmetry]) -> Orientation:
    keys = images.keys(to_move)
    least = min(keys)
    if keys.count(least) == 1:  # as in all but the first few positions of a game
        return Orientation(images.size, least, [turns[keys.index(least)]])
    return Orientation(
        images.size, least, [turn for turn, key in zip(turns, keys, strict=True) if key == least]
    )
