"""A puzzle, to and from its row."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, RowMapping
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.puzzles.terms import Goal, Problem, Puzzle, Theme
from wuzi.rules import Point, Rating, Rule, Setup
from wuzi.store.db.database import upsert
from wuzi.store.db.tables.puzzles import puzzles

Source = Literal["stock", "game", "lesson", "set"]
Line = tuple[Point, ...]

# A starting rating is measured by a program, so people's results should soon outweigh it.
_FIRST_DEVIATION = 200.0
_SETUP = TypeAdapter(Setup)


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredPuzzle:
    """`puzzle.rating` is the present one. Without `has_row`, it is so far only in a file of the package."""

    id: str
    puzzle: Puzzle
    source: Source
    offered: bool
    turned: bool
    has_row: bool = False


class Kind(NamedTuple):
    """None stands for any."""

    rule: Rule | None
    goal: Goal | None
    theme: Theme | None


def of_kind(kind: Kind) -> Iterator[ColumnElement[bool]]:
    if kind.rule:
        yield puzzles.c.rule == kind.rule.value
    if kind.goal:
        yield puzzles.c.goal == kind.goal.value
    if kind.theme:
        yield (" " + puzzles.c.themes + " ").contains(f" {kind.theme} ", autoescape=True)


async def add_if_missing(connection: AsyncConnection, stored: StoredPuzzle, now: int) -> None:
    await connection.execute(upsert(connection, puzzles).on_conflict_do_nothing(), puzzle_values(stored, now))


def puzzle_values(stored: StoredPuzzle, now: int) -> dict[str, Any]:
    puzzle, problem = stored.puzzle, stored.puzzle.problem
    return {
        "id": stored.id,
        "source": stored.source,
        "offered": stored.offered,
        "turned": stored.turned,
        "rule": problem.rule.value,
        "size": problem.size,
        "goal": problem.goal.value,
        "themes": " ".join(sorted(puzzle.themes)),
        **asdict(Rating(puzzle.rating, _FIRST_DEVIATION)),
        "created_at": now,
        "solution": write_line(puzzle.solution),
        "setup": _SETUP.dump_python(problem.setup, mode="json"),
    }


def read_puzzle(row: RowMapping) -> StoredPuzzle:
    problem = Problem(Rule(row["rule"]), row["size"], _SETUP.validate_python(row["setup"]), Goal(row["goal"]))
    themes = frozenset(map(Theme, row["themes"].split()))
    return StoredPuzzle(
        id=row["id"],
        puzzle=Puzzle(problem, read_line(row["solution"]), themes, round(row["rating"])),
        source=row["source"],
        offered=row["offered"],
        turned=row["turned"],
        has_row=True,
    )


def write_line(line: Iterable[Point]) -> str:
    return " ".join(map(str, line))


def read_line(text: str) -> Line:
    return tuple(map(Point.parse, text.split()))
