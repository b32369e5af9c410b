"""What the lobby has to know of a user before they seek or accept a game, in one query."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Column, ColumnElement, ScalarSelect, Text, bindparam, cast, exists, func, select

from wuzi.store.db.database import Database
from wuzi.store.db.tables.accounts import blocks, users
from wuzi.store.db.tables.clubs import clubs, pupils
from wuzi.store.db.tables.moderation import walkouts
from wuzi.store.db.tables.play import games, seeks
from wuzi.system.pacing import paced


@dataclass(frozen=True, slots=True, kw_only=True)
class Seeker:
    """The counts only show whether a limit is near. The rows behind them are read when one is."""

    # Banned or deleted, which may have happened while their request waited.
    is_closed: bool = False
    unfinished_games: int = 0
    seeks: int = 0
    walkouts: int = 0
    # Everyone who has blocked the user, or whom the user has blocked.
    blocked: frozenset[int] = frozenset()
    # The club that keeps this pupil to itself, and whether any club on the site keeps its pupils.
    kept_in: str | None = None
    any_kept: bool = False


def _count(user: Column[int], *where: ColumnElement[bool]) -> ScalarSelect[int]:
    return select(func.count()).where(user == users.c.id, *where).scalar_subquery()


def _listed(other: Column[int], user: Column[int]) -> ScalarSelect[Any]:
    return select(func.aggregate_strings(cast(other, Text), " ")).where(user == users.c.id).scalar_subquery()


_UNFINISHED = games.c.ended_at.is_(None)
_SEEKERS = select(
    users.c.id,
    users.c.banned | users.c.deleted,
    _count(games.c.seat0_user_id, _UNFINISHED) + _count(games.c.seat1_user_id, _UNFINISHED),
    _count(seeks.c.user_id),
    _count(walkouts.c.user_id, walkouts.c.at > bindparam("since")),
    _listed(blocks.c.blocked_id, blocks.c.user_id),
    _listed(blocks.c.user_id, blocks.c.blocked_id),
    select(clubs.c.id)
    .where(pupils.c.user_id == users.c.id, clubs.c.id == pupils.c.club_id, clubs.c.pupils_kept)
    .scalar_subquery(),
    exists().where(clubs.c.pupils_kept),
).where(users.c.id.in_(bindparam("users", expanding=True)))


class SeekerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def many(self, user_ids: Collection[int], *, walkouts_since: int) -> dict[int, Seeker]:
        async with self._database.read() as connection:
            rows = await connection.execute(_SEEKERS, {"users": list(user_ids), "since": walkouts_since})
        return dict.fromkeys(user_ids, Seeker()) | {
            user_id: Seeker(
                is_closed=bool(closed),
                unfinished_games=playing,
                seeks=sought,
                walkouts=left,
                blocked=frozenset(map(int, f"{blocked or ''} {blockers or ''}".split())),
                kept_in=club,
                any_kept=bool(any_kept),
            )
            async for user_id, closed, playing, sought, left, blocked, blockers, club, any_kept in paced(rows)
        }
