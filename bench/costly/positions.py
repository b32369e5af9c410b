"""The largest and hardest positions that a server takes."""

from collections.abc import Iterator
from typing import Any

from wuzi.rules import Board, Color, Point
from wuzi.rules.fouls import scan_fouls
from wuzi.rules.setup import MAX_MOVES

SIZE = 22


def _quiet(color: int) -> list[str]:
    """No color has three in a row in this pattern. The top two rows stay empty, as room for a five."""
    return [str(Point(x, y)) for y in range(SIZE - 2) for x in range(SIZE) if (x // 2 + y) % 2 == color]


QUIET_MOVES = [point for pair in zip(_quiet(0), _quiet(1), strict=True) for point in pair]
# Every three here depends on others, so judging the fouls uses up the whole budget.
TANGLE = [Point(x, y) for x in range(SIZE) for y in range(SIZE) if x % 6 in (2, 3)]


def longest(number: int = 0) -> dict[str, Any]:
    """A position with the most moves allowed. Different numbers, up to 200, give different ones."""
    stones = QUIET_MOVES[: len(QUIET_MOVES) - 2 * number % 20]
    passes, at = ["pass"] * (MAX_MOVES - len(stones)), 2 * (number // 10)
    return {"rule": "renju", "size": SIZE, "setup": {"moves": [*stones[:at], *passes, *stones[at:]]}}


def tangled(count: int = len(TANGLE), first: str = "white") -> dict[str, Any]:
    return {"rule": "renju", "size": SIZE, "setup": {"black": [*map(str, TANGLE[:count])], "first": first}}


def hardest() -> dict[str, Any]:
    """Black to move, with as many trial stones as the budget allows."""

    def judged() -> Iterator[tuple[int, int]]:
        for count in range(0, len(TANGLE), 2):
            scan = scan_fouls(Board.of(SIZE, black=TANGLE[:count]), Color.BLACK)
            if not scan.unjudged:
                yield scan.trial_stones, count

    return tangled(max(judged())[1], "black")
