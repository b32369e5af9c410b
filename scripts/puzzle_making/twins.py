"""Different games can reach nearly the same position, most of all early on."""

from collections.abc import Iterable, Iterator

from wuzi.puzzles.terms import Puzzle
from wuzi.rules.symmetry import symmetries

# The stones within this distance of a solution's first move tell what the puzzle looks like.
_REACH = 3


def without_twins(puzzles: Iterable[Puzzle]) -> Iterator[Puzzle]:
    """Of those that look alike around their first move, under any rule and wherever they lie, the first."""
    seen = set()
    for puzzle in puzzles:
        if (look := _look(puzzle)) not in seen:
            seen.add(look)
            yield puzzle


def _look(puzzle: Puzzle) -> tuple[tuple[int, int, bool], ...]:
    problem, first = puzzle.problem, puzzle.solution[0]
    board, color = problem.setup.board(problem.size), problem.setup.to_move
    stones = [*board.stones(color), *board.stones(color.opponent)]
    near = [stone for stone in stones if max(abs(stone.x - first.x), abs(stone.y - first.y)) <= _REACH]
    return min(
        tuple(sorted((turn(p).x - turn(first).x, turn(p).y - turn(first).y, board[p] is color) for p in near))
        for turn in symmetries(problem.size)
    )
