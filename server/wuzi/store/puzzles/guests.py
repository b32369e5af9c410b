"""Giving a guest's puzzles to the account that they sign in to."""

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.rows import User
from wuzi.store.db.tables.puzzles import puzzle_progress, puzzle_ratings

_RATED_COLUMNS = "number", "rated_at", "won", "puzzle_rating", "rating_after", "rating_change"


async def carry_puzzles(connection: AsyncConnection, guest: User, account: User) -> None:
    """An account without a puzzle rating takes the guest's whole record.

    Two ratings cannot be merged, so any other keeps its own, and learns only what the guest tried and solved.
    """
    progress, twin, rated = puzzle_progress.c, puzzle_progress.alias("twin").c, puzzle_ratings.c.user_id
    has_rating = await connection.scalar(select(exists().where(rated == account.id)))
    twins = exists().where(twin.puzzle_id == progress.puzzle_id)
    gives_way: ColumnElement[bool] = progress.tried_at.is_(None)
    if not has_rating:
        gives_way |= twins.where(twin.user_id == guest.id, twin.number.is_not(None))
        await connection.execute(update(puzzle_ratings).where(rated == guest.id).values(user_id=account.id))
    await connection.execute(delete(puzzle_progress).where(progress.user_id == account.id, gives_way))
    # What both have tried, and the account has not solved, goes on with the guest's tries and help.
    await connection.execute(
        update(puzzle_progress)
        .where(progress.user_id == account.id, progress.solved_at.is_(None))
        .where(twin.user_id == guest.id, twin.puzzle_id == progress.puzzle_id)
        .values(
            tries=progress.tries + twin.tries,
            hinted=progress.hinted | twin.hinted,
            revealed=progress.revealed | twin.revealed,
            solved_at=twin.solved_at,
        )
    )
    await connection.execute(
        update(puzzle_progress)
        .where(progress.user_id == guest.id, ~twins.where(twin.user_id == account.id))
        .values(user_id=account.id, **dict.fromkeys(_RATED_COLUMNS if has_rating else ()))
    )
    for table in puzzle_progress, puzzle_ratings:
        await connection.execute(delete(table).where(table.c.user_id == guest.id))
