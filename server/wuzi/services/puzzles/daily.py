"""The puzzle of the day. It follows from the date and the stock, so nodes need not agree on anything."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from statistics import median

from wuzi.puzzles.terms import Goal, Puzzle
from wuzi.rules import Rule

PREFIX = "daily-"
_ID = re.compile(PREFIX + r"([0-9]{4}-[0-9]{2}-[0-9]{2})")
_EPOCH = date(1970, 1, 1)
# Wins in three or four moves, with the replies between them.
_PLIES = range(5, 8)
_MOST_STONES = 26


def day_at(now: int) -> date:
    return _EPOCH + timedelta(milliseconds=now)


def day_of(puzzle_id: str, now: int) -> date | None:
    """The day that an id such as `daily-2026-03-14` names, if it has come."""
    if match := _ID.fullmatch(puzzle_id):
        with suppress(ValueError):
            day = date.fromisoformat(match[1])
            return day if day <= day_at(now) else None
    return None


def _suits_a_newcomer(puzzle: Puzzle) -> bool:
    """It stands on the home page, where many know no fouls and cannot read a crowded board."""
    setup = puzzle.problem.setup
    stones = len(setup.black) + len(setup.white) + len(setup.moves)
    return puzzle.problem.rule is not Rule.RENJU and stones <= _MOST_STONES


def rotation(stock: Mapping[str, Puzzle]) -> list[str]:
    """The easier half of the short wins by fours, one for each day. Ids are hashes, so they mix well."""
    short = {
        id: puzzle
        for id, puzzle in stock.items()
        if puzzle.problem.goal is Goal.FOURS and len(puzzle.solution) in _PLIES
    }
    suitable = {id: puzzle for id, puzzle in short.items() if _suits_a_newcomer(puzzle)} or short or stock
    hardest = median(puzzle.rating for puzzle in suitable.values()) if suitable else 0
    return sorted(id for id, puzzle in suitable.items() if puzzle.rating <= hardest)
