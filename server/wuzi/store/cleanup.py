"""Removing what nobody needs any more, a little at a time so that games are not kept waiting."""

from collections.abc import Container
from contextlib import suppress
from itertools import compress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, delete, exists, func, or_, select

from wuzi.store.db.database import Conflict, Database
from wuzi.store.db.tables.accounts import tokens, users
from wuzi.store.db.tables.clubs import club_chat_lines
from wuzi.store.db.tables.following import follows
from wuzi.store.db.tables.homework import homework_puzzles, puzzle_sets, set_entries
from wuzi.store.db.tables.moderation import complaints, held_names, reports, silences, walkouts
from wuzi.store.db.tables.play import chat_lines, games, reviews, seeks
from wuzi.store.db.tables.puzzles import puzzle_progress, puzzles
from wuzi.store.db.tables.studies import studies
from wuzi.store.db.tables.tournaments import tournament_chat_lines, tournament_entrants

# Rows in one transaction, and transactions for one table in one clean-up.
BATCH_ROWS, MAX_BATCHES = 200, 500
# Each may take a thousand members' progress with it.
_PUZZLES_AT_ONCE = 20


class StrandedGame(NamedTuple):
    """An unfinished game, and those of its players who are guests without a token, and so cannot return."""

    id: str
    gone: frozenset[int]


class CleanupStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def idle_guests(self, made_before: int, online: Container[object]) -> None:
        """Guests who never had a game, and are in no tournament and no report.

        One who has tried a puzzle, made a set or a study, follows somebody, or has a seek or challenge
        waiting, is kept while they have a token to return with.
        """
        never_played = [~exists().where(games.c[f"seat{seat}_user_id"] == users.c.id) for seat in (0, 1)]
        never_played.append(~exists().where(tournament_entrants.c.user_id == users.c.id))
        never_played += [~exists().where(table.c.user_id == users.c.id) for table in (reports, complaints)]
        has_tried = exists().where(
            puzzle_progress.c.user_id == users.c.id, puzzle_progress.c.tried_at.is_not(None)
        )
        has_set = exists().where(puzzle_sets.c.user_id == users.c.id)
        has_study = exists().where(studies.c.user_id == users.c.id)
        has_followed = exists().where(follows.c.user_id == users.c.id)
        has_seek = or_(*(exists().where(each == users.c.id) for each in seeks.c["user_id", "opponent_id"]))
        never_played.append(
            ~(
                (has_tried | has_set | has_study | has_followed | has_seek)
                & exists().where(tokens.c.user_id == users.c.id)
            )
        )
        # SQLite would give the highest id out again, and a user's id is public.
        not_newest = users.c.id < select(func.max(users.alias().c.id)).scalar_subquery()
        await self._remove(
            users, users.c.guest, users.c.created_at < made_before, not_newest, *never_played, sparing=online
        )

    async def dropped_puzzles(self) -> None:
        """Those that were taken out of a set or of homework, and everybody's progress in them."""
        unlisted = [
            ~exists().where(each.c.puzzle_id == puzzles.c.id) for each in (set_entries, homework_puzzles)
        ]
        await self._remove(puzzles, puzzles.c.source == "set", *unlisted, rows=_PUZZLES_AT_ONCE)

    async def expired_tokens(self, now: int) -> None:
        await self._remove(tokens, tokens.c.expires_at < now)

    async def old_chat(self, before: int) -> None:
        for lines in chat_lines, tournament_chat_lines, club_chat_lines:
            await self._remove(lines, lines.c.at < before)

    async def old_reports(self, before: int) -> None:
        await self._remove(reports, reports.c.updated_at < before)

    async def held_names(self, before: int) -> None:
        await self._remove(held_names, held_names.c.since < before)

    async def lapsed_sanctions(self, now: int, walkouts_before: int) -> None:
        await self._remove(silences, silences.c.until < now)
        await self._remove(walkouts, walkouts.c.at < walkouts_before)

    async def old_reviews(self, before: int, keep: int) -> None:
        """Those made before a time, and those older than the latest `keep`."""
        latest_first = select(reviews.c.created_at).order_by(reviews.c.created_at.desc())
        async with self._database.read() as connection:
            oldest_kept = await connection.scalar(latest_first.offset(keep - 1).limit(1))
        await self._remove(reviews, reviews.c.created_at < max(before, oldest_kept or before))

    async def stranded_games(self, started_before: int, now: int, limit: int) -> list[StrandedGame]:
        """The oldest first. Slow games are left out, since they end by themselves."""
        seated = [games.c.seat0_user_id, games.c.seat1_user_id]
        is_gone = [
            exists().where(users.c.id == user_id, users.c.guest)
            & ~exists().where(tokens.c.user_id == user_id, tokens.c.expires_at > now)
            for user_id in seated
        ]
        query = (
            select(games.c.id, *seated, *is_gone)
            .where(games.c.ended_at.is_(None), games.c.started_at < started_before, or_(*is_gone))
            .where(games.c.clock_days.is_(None))
            .order_by(games.c.started_at)
        )
        async with self._database.read() as connection:
            rows = await connection.execute(query.limit(limit))
        return [StrandedGame(row[0], frozenset(compress(row[1:3], row[3:]))) for row in rows]

    async def _remove(
        self,
        table: Table,
        *where: ColumnElement[bool],
        sparing: Container[object] = (),
        rows: int | None = None,
    ) -> None:
        (key,) = table.primary_key
        first_batch = batch = select(key).where(*where).order_by(key).limit(rows or BATCH_ROWS)
        for _ in range(MAX_BATCHES):
            async with self._database.read() as connection:
                found: list[Any] = list(await connection.scalars(batch))
            if not found:
                return
            with suppress(Conflict):  # a guest has just begun a game; the rest go next time
                async with self._database.write() as connection:
                    unwanted = [id for id in found if id not in sparing]
                    await connection.execute(delete(table).where(key.in_(unwanted), *where))
            batch = first_batch.where(key > found[-1])
