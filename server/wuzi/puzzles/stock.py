"""The puzzles that ship, and what makes two puzzles the same. docs/puzzle-stock.md describes the file."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from types import MappingProxyType

from wuzi.puzzles.terms import Goal, Problem, Puzzle, Theme
from wuzi.rules import Color, Point, Rule, Setup
from wuzi.rules.symmetry import Symmetry, symmetries

SHIPPED = Path(__file__).with_name("stock.txt")
ID_LENGTH = 10

# A point is written as two letters, its column and its row.
_POINTS = {
    column + row: Point(x, y)
    for x, column in enumerate(ascii_lowercase)
    for y, row in enumerate(ascii_lowercase)
}
_LETTERS = {point: letters for letters, point in _POINTS.items()}
_PAIRS = re.compile("..")
_NOTHING = "-"


@cache
def load() -> Mapping[str, Puzzle]:
    """The shipped puzzles by id, easiest first. The first call reads the file, so keep it off the loop."""
    return MappingProxyType(read(SHIPPED))


def puzzle_id(problem: Problem) -> str:
    """The same for all rotations and reflections of a position, in whatever order its stones were placed."""
    board = problem.setup.board(problem.size)
    stones = [board.stones(color) for color in Color]
    position = min(
        " ".join(_written(sorted(map(symmetry, own))) for own in stones)
        for symmetry in symmetries(problem.size)
    )
    text = f"{problem.rule} {problem.size} {problem.goal} {problem.setup.to_move} {position}"
    return hashlib.sha256(text.encode()).hexdigest()[:ID_LENGTH]


def turned(problem: Problem, symmetry: Symmetry) -> Problem:
    """The problem under one of `wuzi.rules.symmetry.symmetries`. Its stones tell nothing of their order."""
    setup = problem.setup
    black, white = (tuple(sorted(map(symmetry, own))) for own in (setup.black, setup.white))
    moves = tuple(move if move == "pass" else symmetry(move) for move in setup.moves)
    return replace(problem, setup=Setup(black, white, setup.first, moves))


def read(path: Path) -> dict[str, Puzzle]:
    return dict(map(_parsed, path.read_text("ascii").splitlines()))


def write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    path.write_text("".join(f"{_line(puzzle)}\n" for puzzle in puzzles), "ascii", newline="\n")


def _line(puzzle: Puzzle) -> str:
    problem, setup = puzzle.problem, puzzle.problem.setup
    moves = [move for move in setup.moves if move != "pass"]
    if len(moves) < len(setup.moves):
        raise ValueError("A position with a pass cannot be written to the stock.")
    themes = ",".join(sorted(puzzle.themes)) or _NOTHING
    points = map(_written, (sorted(setup.black), sorted(setup.white), moves, puzzle.solution))
    fields = puzzle_id(problem), problem.rule, problem.size, problem.goal, puzzle.rating, themes, setup.first
    return " ".join([*map(str, fields), *points])


def _parsed(line: str) -> tuple[str, Puzzle]:
    name, rule, size, goal, rating, themes, first, *points = line.split()
    black, white, moves, solution = (tuple(map(_POINTS.__getitem__, _PAIRS.findall(text))) for text in points)
    problem = Problem(Rule(rule), int(size), Setup(black, white, Color(first), moves), Goal(goal))
    return name, Puzzle(problem, solution, _themes(themes), int(rating))


@cache
def _themes(text: str) -> frozenset[Theme]:
    return frozenset(() if text == _NOTHING else map(Theme, text.split(",")))


def _written(points: Iterable[Point]) -> str:
    return "".join(_LETTERS[point] for point in points) or _NOTHING
