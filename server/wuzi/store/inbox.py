"""The inbox's own rows, which are news, and its queries of what waits for a user elsewhere."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Settings
from wuzi.store.db.database import Database, Step, upsert
from wuzi.store.db.rows import User, is_id, read_settings, read_user, settings_values, user_columns
from wuzi.store.db.shared_check import SharedCheck
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.columns import Serial
from wuzi.store.db.tables.inbox import inbox_news
from wuzi.store.db.tables.play import games, seeks
from wuzi.store.db.tables.tournaments import tournament_entrants, tournaments
from wuzi.store.notices import GameNotice, acting_on
from wuzi.store.seeks import Seek
from wuzi.store.tournaments.heads import HEADS, read_head
from wuzi.store.tournaments.values import Head

MAX_NEWS = 50

_news, _seek, _USER = inbox_news.c, seeks.c, bindparam("user", type_=Serial)
_LATEST_FIRST = _news.at.desc(), _news.subject_id
_NEWS = (
    select(inbox_news, *user_columns(users, "opponent"))
    .outerjoin(users, _news.opponent_id == users.c.id)
    .where(_news.user_id == _USER)
    .order_by(*_LATEST_FIRST)
    .limit(MAX_NEWS)
)
_KEPT = select(_news.subject_id).where(_news.user_id == _USER).order_by(*_LATEST_FIRST).limit(MAX_NEWS)
_TRIM = delete(inbox_news).where(_news.user_id == _USER, _news.subject_id.not_in(_KEPT.correlate(None)))
_ROUNDS = (
    HEADS.join(tournament_entrants, tournament_entrants.c.tournament_id == tournaments.c.id)
    .where(tournament_entrants.c.user_id == _USER, tournament_entrants.c.status == "active")
    .where(tournaments.c.next_round_at.is_not(None))
    .order_by(tournaments.c.next_round_at, tournaments.c.id)
    .limit(bindparam("limit"))
)
_AWAITING_ROUNDS = (
    select(tournament_entrants.c.user_id).join(tournaments).where(tournaments.c.next_round_at.is_not(None))
)


def _have_played(first: ColumnElement[int], second: ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(games.c.seat0_user_id == first, games.c.seat1_user_id == second)


# A rematch offer that does not wait is answered on its game's own screen.
_FOR_THE_USER = (
    select(
        _seek.id,
        _seek.user_id,
        _seek.created_at,
        func.row_number()
        .over(partition_by=_seek.user_id, order_by=(_seek.created_at.desc(), _seek.id))
        .label("place"),
        func.count().over().label("total"),
    )
    .where(_seek.opponent_id == _USER, (_seek.kind == "user") | _seek.expires_at.is_not(None))
    .subquery()
    .c
)
_IS_KNOWN = _have_played(_USER, _FOR_THE_USER.user_id) | _have_played(_FOR_THE_USER.user_id, _USER)
_CHALLENGES = (
    select(_FOR_THE_USER.id, _FOR_THE_USER.total, users.c.guest, _IS_KNOWN.label("is_known"))
    .join(users, users.c.id == _FOR_THE_USER.user_id)
    .where(_FOR_THE_USER.place == 1)
    .order_by(_IS_KNOWN.desc(), users.c.guest, _FOR_THE_USER.created_at.desc(), _FOR_THE_USER.id)
    .limit(bindparam("limit"))
)


class News(NamedTuple):
    """The end of a game, or with a `seek_kind` of a seek."""

    subject_id: str
    at: int
    seek_kind: str | None
    opponent: User | None
    reason: str | None
    cause: str | None
    settings: Settings | None


class Challenges(NamedTuple):
    """The seeks to list, and how many there are in all."""

    ids: list[str]
    total: int


class InboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._challenged = SharedCheck[int](database, select(_seek.opponent_id))
        self._awaiting_rounds = SharedCheck[int](database, _AWAITING_ROUNDS)
        self._with_news = SharedCheck[int](database, select(_news.user_id))

    async def challenges(self, user_id: int, limit: int, of_unknown_guests: int) -> Challenges:
        """Each challenger's latest: first of those whom the user has played, then of registered users."""
        if not await self._challenged.finds(user_id):
            return Challenges([], 0)
        async with self._database.read() as connection:
            rows = (await connection.execute(_CHALLENGES, {"user": user_id, "limit": limit})).all()
        count = sum(bool(row.is_known or not row.guest) for row in rows) + of_unknown_guests
        return Challenges([row.id for row in rows[:count]], rows[0].total if rows else 0)

    async def next_rounds(self, user_id: int, limit: int) -> list[Head]:
        """The user's tournaments whose next round has a time, soonest first."""
        if not await self._awaiting_rounds.finds(user_id):
            return []
        async with self._database.read() as connection:
            rows = await connection.execute(_ROUNDS, {"user": user_id, "limit": limit})
        return [read_head(row) for row in rows.mappings()]

    async def tournaments(self, ids: Collection[str]) -> list[Head]:
        async with self._database.read() as connection:
            rows = await connection.execute(HEADS.where(tournaments.c.id.in_(ids)))
        return [read_head(row) for row in rows.mappings()]

    async def news(self, user_id: int) -> list[News]:
        """Latest first."""
        if not await self._with_news.finds(user_id):
            return []
        async with self._database.read() as connection:
            rows = (await connection.execute(_NEWS, {"user": user_id})).mappings()
        return [
            News(
                row["subject_id"],
                row["at"],
                row["seek_kind"],
                opponent,
                row["reason"],
                row["cause"],
                read_settings(row["settings"]) if row["settings"] else None,
            )
            for row in rows
            for opponent in [None if row["opponent_id"] is None else read_user(row, "opponent")]
        ]

    async def add_result(self, notice: GameNotice, user_ids: Collection[int], at: int) -> None:
        async with acting_on(self._database, notice) as connection:
            for user_id in sorted(user_ids):
                await _add(connection, user_id, subject_id=notice.game.id, at=at)

    async def remove(self, user_id: int, subject_id: str) -> bool:
        return is_id(subject_id) and await self._remove(user_id, _news.subject_id == subject_id)

    async def remove_until(self, user_id: int, at: int) -> bool:
        return await self._remove(user_id, _news.at <= at)

    async def _remove(self, user_id: int, which: ColumnElement[bool]) -> bool:
        async with self._database.write(one_statement=True) as connection:
            removed = await connection.execute(delete(inbox_news).where(_news.user_id == user_id, which))
        return bool(removed.rowcount)


def noting_closed(seek: Seek, reason: str, cause: str | None, at: int) -> Step[None]:
    """Leave the seek's user word of why it closed. It replaces any such word about the same opponent."""

    async def step(connection: AsyncConnection) -> None:
        about = {"seek_kind": seek.kind, "opponent_id": seek.opponent and seek.opponent.id}
        await connection.execute(delete(inbox_news).filter_by(user_id=seek.user.id, **about))
        details = {"reason": reason, "cause": cause, "settings": settings_values(seek.settings)}
        await _add(connection, seek.user.id, subject_id=seek.id, at=at, **about, **details)

    return step


async def carry_news(connection: AsyncConnection, guest: User, account: User) -> None:
    """For an account that has just taken a guest's games. The news of games that stayed is dropped."""
    others = [column for column in _news if column is not _news.user_id]
    seats = games.c.seat0_user_id, games.c.seat1_user_id
    has_stayed = exists().where(games.c.id == _news.subject_id, literal(guest.id, Serial).in_(seats))
    copies = select(literal(account.id, Serial), *others).where(
        _news.user_id == guest.id, _news.opponent_id.is_distinct_from(account.id), ~has_stayed
    )
    await connection.execute(
        upsert(connection, inbox_news).from_select([_news.user_id, *others], copies).on_conflict_do_nothing()
    )
    await connection.execute(delete(inbox_news).where(_news.user_id == guest.id))
    await connection.execute(_TRIM, {"user": account.id})


async def _add(connection: AsyncConnection, user_id: int, **values: object) -> None:
    # A game's end may be handled after its player's account has been deleted.
    if await connection.scalar(select(~users.c.deleted).where(users.c.id == user_id)):
        row = upsert(connection, inbox_news).values(user_id=user_id, **values)
        await connection.execute(row.on_conflict_do_nothing())
        await connection.execute(_TRIM, {"user": user_id})
