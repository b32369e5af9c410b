"""Reading players as one user sees them."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, case, exists, func, select, union_all

from wuzi.rules import SEATS
from wuzi.store.db.database import Database
from wuzi.store.db.rows import User
from wuzi.store.db.tables.accounts import blocks, users
from wuzi.store.db.tables.clubs import club_members, clubs, pupils
from wuzi.store.db.tables.columns import Serial
from wuzi.store.db.tables.following import challenge_settings, follows
from wuzi.store.db.tables.play import games
from wuzi.system.pacing import paced

AcceptFrom = Literal["everyone", "followed", "nobody"]


class SeenPlayer(NamedTuple):
    """A player is not `in_reach` if banned, or if a block or a class's rules keep the viewer apart."""

    user: User
    followed: bool
    follows_back: bool
    accept_from: AcceptFrom
    in_reach: bool = True


_viewer, _player = bindparam("viewer", type_=Serial), users.c.id


def _follows(follower: ColumnElement[int], followed: ColumnElement[int]) -> ColumnElement[bool]:
    row = follows.alias()
    return exists().where(row.c.user_id == follower, row.c.followed_id == followed)


def _shuts_out(first: ColumnElement[int], second: ColumnElement[int]) -> ColumnElement[bool]:
    """Whether the first has blocked the second, or is kept to a class that the second is not in."""
    member = club_members.c
    in_class = exists().where(member.club_id == pupils.c.club_id, member.user_id == second)
    is_kept = pupils.c.user_id == first, clubs.c.id == pupils.c.club_id, clubs.c.pupils_kept
    has_blocked = exists().where(blocks.c.user_id == first, blocks.c.blocked_id == second)
    return has_blocked | exists().where(*is_kept, ~in_class.correlate(pupils, users))


IN_REACH = ~users.c.banned & ~users.c.deleted & ~_shuts_out(_viewer, _player) & ~_shuts_out(_player, _viewer)
_setting = select(challenge_settings.c.accept_from).where(challenge_settings.c.user_id == _player)
_USER = [users.c[field.name] for field in fields(User)]
_SEEN = select(
    *_USER,
    _follows(_viewer, _player).label("followed"),
    _follows(_player, _viewer).label("follows_back"),
    case((users.c.banned, "nobody"), else_=func.coalesce(_setting.scalar_subquery(), "everyone")).label(
        "accept_from"
    ),
)
_ONE = _SEEN.add_columns(IN_REACH.label("in_reach")).where(_player == bindparam("player"))
IS_FOLLOWED = _player.in_(select(follows.c.followed_id).where(follows.c.user_id == _viewer))
_FOLLOWED = _SEEN.where(IS_FOLLOWED, IN_REACH)
# For `computer_level IS NULL`, SQLite would walk that column's index, and so read every user.
_PEOPLE = _SEEN.where(IN_REACH, func.coalesce(users.c.computer_level, 0) == 0, users.c.engine.is_(None))
_PLAYING = union_all(
    *(
        select(games.c.started_at, seated, games.c.id).where(
            seated.in_(bindparam(f"seat{seat}", expanding=True)),
            games.c.ended_at.is_(None),
            games.c.clock_initial.is_not(None),
        )
        for seat in SEATS
        for seated in [games.c[f"seat{seat}_user_id"]]
    )
)
# It sorts after every character that a name may have.
_LAST_CHARACTER = "\U0010ffff"


def starting_with(key: str, *, on_sqlite: bool, club_id: str | None) -> Select[*tuple[Any, ...]]:
    """A range of keys in byte order, which an index can walk. A locale's order would scatter them."""
    keys = users.c.name_key if on_sqlite else users.c.name_key.collate("C")
    query = _PEOPLE.where(~users.c.guest, keys >= key, keys < key + _LAST_CHARACTER).order_by(keys)
    members = select(club_members.c.user_id).where(club_members.c.club_id == club_id)
    return query.where(_player.in_(members)) if club_id else query


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def one(self, viewer_id: int, player_id: int) -> SeenPlayer | None:
        return next(iter(await self._read(_ONE, viewer=viewer_id, player=player_id)), None)

    async def followed(self, viewer_id: int) -> list[SeenPlayer]:
        """Those in reach. The others show again when a ban or a class's rule is lifted."""
        return await self._read(_FOLLOWED, viewer=viewer_id)

    async def find(self, viewer_id: int, key: str, club_id: str | None, limit: int) -> list[SeenPlayer]:
        """People and bots in reach whose names start with `key`. A guest is found only by the whole name."""
        guests = await self._read(_PEOPLE.where(users.c.guest, users.c.name_key == key), viewer=viewer_id)
        query = starting_with(key, on_sqlite=self._database.is_sqlite, club_id=club_id)
        return guests or await self._read(query.limit(limit), viewer=viewer_id)

    async def live_games(self, user_ids: Collection[int]) -> dict[int, str]:
        """The latest game on the clock of each of these users who has one."""
        if not user_ids:
            return {}
        async with self._database.read() as connection:
            rows = await connection.execute(_PLAYING, {f"seat{seat}": list(user_ids) for seat in SEATS})
        return {user_id: game_id for _, user_id, game_id in sorted(rows)}

    async def _read(self, query: Select[*tuple[Any, ...]], **values: int) -> list[SeenPlayer]:
        # PostgreSQL overrates `IN_REACH`, and would compile it outside a transaction.
        async with self._database.snapshot() as connection:
            rows = await connection.execute(query, values)
        return [SeenPlayer(User(*row[: len(_USER)]), *row[len(_USER) :]) async for row in paced(rows)]
