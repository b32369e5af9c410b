"""Giving a guest's puzzles to the account that they sign in to."""

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.rows import User
from wuzi.store.db.tables.puzzles import puzzle_progress, puzzle_ratings

_RATED_COLUMNS = "number", "rated_at", "won", "puzzle_rating", "rating_after", "rating_change"


async def carry_puzzles(connection: AsyncConnection, guest: User, account: User) -> None:
    """An account without a puzzle rating takes the guest's whole record.

    Two ratings cannot be merged, so any other keeps its own, and only learns what the guest tried and solved.
    """
    progress, own = puzzle_progress.c, puzzle_progress.alias("own").c
    has_rating = await connection.scalar(select(exists().where(puzzle_ratings.c.user_id == account.id)))
    await connection.execute(
        delete(puzzle_progress).where(progress.user_id == account.id, progress.tried_at.is_(None))
    )
    known = exists().where(own.user_id == account.id, own.puzzle_id == progress.puzzle_id)
    moved = update(puzzle_progress).where(progress.user_id == guest.id, ~known).values(user_id=account.id)
    await connection.execute(moved.values(dict.fromkeys(_RATED_COLUMNS)) if has_rating else moved)
    await connection.execute(delete(puzzle_progress).where(progress.user_id == guest.id))
    if has_rating:
        await connection.execute(delete(puzzle_ratings).where(puzzle_ratings.c.user_id == guest.id))
    else:
        await connection.execute(
            update(puzzle_ratings).where(puzzle_ratings.c.user_id == guest.id).values(user_id=account.id)
        )
