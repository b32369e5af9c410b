"""Checking puzzles: that each can be played, and that each rating agrees with its user's attempts."""

from collections.abc import AsyncIterator
from dataclasses import replace

from sqlalchemy import case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.tables.puzzles import puzzle_progress, puzzle_ratings, puzzles
from wuzi.store.puzzles.rows import read_puzzle

_PAGE = 1000


async def puzzle_problems(connection: AsyncConnection) -> AsyncIterator[str]:
    page, last = select(puzzles).order_by(puzzles.c.id).limit(_PAGE), ""
    while rows := (await connection.execute(page.where(puzzles.c.id > last))).mappings().all():
        last = rows[-1]["id"]
        for row in rows:
            try:
                puzzle = read_puzzle(row).puzzle
                setup = puzzle.problem.setup
                replace(setup, moves=(*setup.moves, *puzzle.solution)).board(puzzle.problem.size)
            except ValueError as error:
                yield f"Puzzle {row['id']}: it cannot be played. {str(error).partition(chr(10))[0]}"

    progress = puzzle_progress.c
    counts = select(progress.user_id, func.count(), func.sum(case((progress.won, 1), else_=0)))
    counts = counts.where(progress.number.is_not(None)).group_by(progress.user_id)
    counted = {row[0]: (row[1], row[2]) for row in await connection.execute(counts)}
    totals = select(*puzzle_ratings.c["user_id", "tried", "solved"])
    stored = {row[0]: (row[1], row[2]) for row in await connection.execute(totals)}
    for user_id in sorted(counted.keys() | stored.keys()):
        (tried, solved), right = stored.get(user_id, (0, 0)), counted.get(user_id, (0, 0))
        if (tried, solved) != right:
            yield (
                f"User {user_id}: their puzzle rating counts {solved} solved of {tried}, "
                f"and their attempts give {right[1]} of {right[0]}."
            )
