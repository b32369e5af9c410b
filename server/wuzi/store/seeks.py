"""Open seeks: public ones, challenges, invite links and rematch offers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from sqlalchemy import (
    ColumnElement,
    RowMapping,
    Select,
    and_,
    bindparam,
    delete,
    func,
    insert,
    select,
    union_all,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import SEATS, Rating, Seat, Settings
from wuzi.store.db.database import Conflict, Database, Step
from wuzi.store.db.rows import User, is_id, read_settings, read_user, settings_values, user_columns
from wuzi.store.db.shared_check import SharedCheck
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.shared_write import SharedWrite
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.play import games, seeks
from wuzi.store.games import SUMMARIES, read_summary
from wuzi.system.pacing import paced

# The most waiting seeks of others that a user is shown: so many public ones, and so many challenges.
MAX_WAITING_SHOWN = 200
# The most seeks that a new one is compared with.
_CONSIDERED = 100
# The most that expire in one sweep: waiting ones, each of which leaves news in an inbox, and others.
_WAITING_EXPIRED_AT_ONCE, _EXPIRED_AT_ONCE = 20, 200

_Kind = Literal["anyone", "user", "link", "rematch"]

# The live games that a user allows to run beside a new one, by id. None allows any.
Alongside = Collection[str] | None


class AlreadyPlaying(Exception):
    """The user has a live game that they did not allow for, and nothing was written."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Seek:
    """An `exclusive` seek is withdrawn when its user starts another live game.

    One with `expires_at` waits until then, whether or not its user is online.
    """

    id: str
    kind: _Kind
    user: User
    rating: Rating
    settings: Settings
    created_at: int
    seat: Seat | None = None
    opponent: User | None = None
    rematch_of: str | None = None
    computer_fallback: bool = False
    bots: bool = False
    exclusive: bool = False
    expires_at: int | None = None

    @property
    def user_ids(self) -> tuple[int, ...]:
        """Its owner, and the user that it challenges."""
        return (self.user.id, self.opponent.id) if self.opponent else (self.user.id,)

    def welcomes(self, user: User) -> bool:
        """A person's public seek is open to bots only by choice."""
        return self.kind != "anyone" or self.bots or self.user.bot or not user.bot


class Match(NamedTuple):
    """The game that `seek` asks for, with the seeks that it uses up. `alongside` is the opponent's."""

    seek: Seek
    opponent: User
    claimed: tuple[Seek, ...]
    alongside: frozenset[str] | None = None


class Withdrawn(NamedTuple):
    """What is left to know of a seek that went because its user started another game."""

    id: str
    is_public: bool
    user_id: int
    opponent_id: int | None


def is_live(settings: Settings, first: User, second: User | None) -> bool:
    """Whether a game is live and between two people. `second` is None while anybody may take it."""
    is_solo = second is not None and (first.id == second.id or first.is_computer or second.is_computer)
    return settings.pace == "live" and not is_solo


def _among_first(count: int, *where: ColumnElement[bool], order: ColumnElement[Any]) -> ColumnElement[bool]:
    return seeks.c.id.in_(select(seeks.c.id).where(*where).order_by(order).limit(count).correlate(None))


def _first_ids(count: int, *where: ColumnElement[bool], order: ColumnElement[Any]) -> Select[str]:
    """A part of a union. Conditions joined by OR would have PostgreSQL read every seek."""
    return select(select(seeks.c.id).where(*where).order_by(order).limit(count).subquery().c.id)


_owner, _opponent = users.alias("owner"), users.alias("opponent")
_SELECT = (
    select(seeks, *user_columns(_owner, "owner"), *user_columns(_opponent, "opponent"))
    .join(_owner, seeks.c.user_id == _owner.c.id)
    .outerjoin(_opponent, seeks.c.opponent_id == _opponent.c.id)
    .order_by(seeks.c.created_at, seeks.c.id)
)
# Every new game needs these, and building a statement costs more than running it.
_IS_PUBLIC = seeks.c.kind == "anyone"
_WAITS = seeks.c.expires_at.is_not(None)
_IS_BY, _IS_FOR = seeks.c.user_id == bindparam("user"), seeks.c.opponent_id == bindparam("user")
_SHOWN_TO_ALL = _SELECT.where(
    (~_WAITS & _IS_PUBLIC)
    | _among_first(MAX_WAITING_SHOWN, _WAITS, _IS_PUBLIC, order=seeks.c.created_at.desc())
)
_BY_OR_FOR = _SELECT.where(
    _IS_BY
    | (~_WAITS & _IS_FOR)
    | _among_first(MAX_WAITING_SHOWN, _WAITS, _IS_FOR, order=seeks.c.created_at.desc())
)
# Every sweep reads these. As one text, 10,000 of them cost less than a hundred rows.
_UNSETTLED_IDS = select(func.aggregate_strings(seeks.c.id, " ")).where(
    (~_WAITS & seeks.c.kind.in_(["anyone", "user", "rematch"]))
    | ((seeks.c.expires_at >= bindparam("fresh_from")) & (seeks.c.kind != "link"))
)
_IS_OLD = ~_WAITS, seeks.c.kind.in_(get_args(_Kind)), seeks.c.created_at < bindparam("made_before")
_EXPIRED = _SELECT.where(
    seeks.c.id.in_(
        union_all(
            _first_ids(_EXPIRED_AT_ONCE, *_IS_OLD, order=seeks.c.created_at),
            _first_ids(
                _WAITING_EXPIRED_AT_ONCE, seeks.c.expires_at <= bindparam("now"), order=seeks.c.expires_at
            ),
        )
    )
)
_BY_IDS = _SELECT.where(seeks.c.id.in_(bindparam("ids", expanding=True)))
_COMPARED = "rule", "size", "opening", "fouls", "rated", "clock_initial", "clock_increment", "clock_days"
_IS_LIKE = and_(
    _IS_PUBLIC, *(seeks.c[name].is_not_distinct_from(bindparam(f"like_{name}")) for name in _COMPARED)
)
_COULD_PAIR = (
    func.coalesce(seeks.c.seat, -1) != bindparam("wanted_seat"),
    seeks.c.setup.is_(None) == bindparam("is_plain"),
)
_PUBLIC_LIKE = _SELECT.where(
    seeks.c.id.in_(
        union_all(
            _first_ids(_CONSIDERED, _IS_LIKE, *_COULD_PAIR, order=seeks.c.created_at),
            select(seeks.c.id).where(_IS_LIKE, _IS_BY).correlate(None),
        )
    )
)
_MADE_BY = _SELECT.where(_IS_BY)
_INVOLVING = _SELECT.where(_IS_BY | _IS_FOR)
# A waiting seek outlasts its user's other games, unless it might bring the computer into the middle of one.
_GIVES_WAY = _IS_PUBLIC & (~_WAITS | seeks.c.computer_fallback)
_CLAIM = (
    delete(seeks)
    .where(
        seeks.c.id.in_(bindparam("ids", expanding=True))
        | (_GIVES_WAY & seeks.c.user_id.in_(bindparam("users", expanding=True)))
        | (seeks.c.exclusive & seeks.c.user_id.in_(bindparam("live_users", expanding=True)))
    )
    .returning(seeks.c.id, _IS_PUBLIC, seeks.c.user_id, seeks.c.opponent_id)
)
# One user's live games and exclusive seeks begin one at a time, on whichever node. The lock is
# FOR NO KEY UPDATE, which does not hold up rows that refer to the user. SQLite has one writer anyway.
_LOCK_USERS = (
    select(users.c.id)
    .where(users.c.id.in_(bindparam("users", expanding=True)))
    .order_by(users.c.id)
    .with_for_update(key_share=True)
)
_UNFINISHED = games.c.ended_at.is_(None)
_ON_THE_CLOCK = SUMMARIES.where(
    (games.c.seat0_user_id.in_(bindparam("users", expanding=True)) & _UNFINISHED)
    | (games.c.seat1_user_id.in_(bindparam("users", expanding=True)) & _UNFINISHED),
    games.c.clock_initial.is_not(None),
)
_INSERT = insert(seeks)
_DELETE = delete(seeks).where(seeks.c.id == bindparam("id"))


class SeekStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._involved = SharedCheck[int](database, select(seeks.c.user_id), select(seeks.c.opponent_id))
        self._by_id = SharedRead(self._read_by_id)
        self._adding = SharedWrite(self._add_all)

    async def add(self, seek: Seek, alongside: Alongside = None) -> None:
        """Raises `AlreadyPlaying` if the seek's user has a live game that is not one of `alongside`."""
        await self._adding.add((seek, None if alongside is None else frozenset(alongside)))

    async def _add_all(self, new: list[tuple[Seek, frozenset[str] | None]]) -> None:
        allowed = {seek.user.id: alongside for seek, alongside in new if alongside is not None}
        rows = [_new_row(seek) for seek, _ in new]
        async with self._database.write(one_statement=len(rows) == 1 and not allowed) as connection:
            if allowed:
                await connection.execute(_LOCK_USERS, {"users": list(allowed)})
                await _check_live_games(connection, allowed)
            await connection.execute(_INSERT, rows)

    async def remove(self, seek_id: str, along_with: Step[None] | None = None) -> bool:
        """False if somebody else was first, and then `along_with` is not run."""
        async with self._database.write(one_statement=along_with is None) as connection:
            removed = (await connection.execute(_DELETE, {"id": seek_id})).rowcount
            if removed and along_with:
                await along_with(connection)
        return bool(removed)

    async def many(self, seek_ids: Collection[str]) -> list[Seek]:
        return await self._find(_BY_IDS, ids=list(seek_ids))

    async def get(self, seek_id: str) -> Seek | None:
        return await self._by_id.get(seek_id) if is_id(seek_id) else None

    async def _read_by_id(self, seek_ids: list[str]) -> dict[str, Seek]:
        return {seek.id: seek for seek in await self.many(seek_ids)}

    async def rematch_offer(self, game_id: str) -> Seek | None:
        return next(iter(await self._find(_SELECT.where(seeks.c.rematch_of == game_id))), None)

    async def public_like(self, seek: Seek) -> list[Seek]:
        """The public seeks that may have its settings. Set-ups are not compared.

        Of other users' seeks, only the earliest that could pair with it are read.
        """
        stored = settings_values(seek.settings)
        return await self._find(
            _PUBLIC_LIKE,
            user=seek.user.id,
            wanted_seat=len(SEATS) if seek.seat is None else seek.seat,
            is_plain=seek.settings.setup is None,
            **{f"like_{name}": stored[name] for name in _COMPARED},
        )

    async def made_by(self, user_id: int) -> list[Seek]:
        return await self._find(_MADE_BY, user=user_id)

    async def shown_to_all(self) -> list[Seek]:
        """The public seeks. Of those that wait, the latest."""
        return await self._find(_SHOWN_TO_ALL)

    async def by_or_for(self, user_id: int) -> list[Seek]:
        """Of others' waiting seeks, the latest."""
        return await self._find(_BY_OR_FOR, user=user_id) if await self._involved.finds(user_id) else []

    async def involving(self, user_id: int) -> list[Seek]:
        return await self._find(_INVOLVING, user=user_id)

    async def unsettled_ids(self, fresh_from: int) -> set[str]:
        """Of every seek but invite links, and waiting seeks that expire before `fresh_from`."""
        async with self._database.read() as connection:
            listed: str | None = await connection.scalar(_UNSETTLED_IDS, {"fresh_from": fresh_from})
        return set((listed or "").split())

    async def expired(self, now: int, *, made_before: int) -> list[Seek]:
        """The first few waiting seeks whose time is up, and of the others those `made_before` a time."""
        return await self._find(_EXPIRED, now=now, made_before=made_before)

    async def _find(self, query: Select[*tuple[Any, ...]], **values: object) -> list[Seek]:
        async with self._database.read() as connection:
            rows = (await connection.execute(query, values)).mappings()
        return [_read(row) async for row in paced(rows)]


def making_way(user_ids: list[int], step: Step[None]) -> Step[list[Withdrawn]]:
    """Run `step`, and then withdraw these users' seeks as any live game's start does."""

    async def both(connection: AsyncConnection) -> list[Withdrawn]:
        await step(connection)
        await connection.execute(_LOCK_USERS, {"users": user_ids})
        values = {"ids": [], "users": user_ids, "live_users": user_ids}
        return [Withdrawn(*row) for row in await connection.execute(_CLAIM, values)]

    return both


def claim(matches: Sequence[Match]) -> Step[list[Withdrawn]]:
    """Use up the seeks of all these games, or raise `Conflict`.

    Gives the players' other seeks that go too: unless a game is slow the public ones that give way, and if
    it is live the exclusive ones.
    Raises `AlreadyPlaying` if one is live, and its opponent has another that is not one of `alongside`.
    """
    seek_ids = {seek.id for match in matches for seek in match.claimed}
    live = [it for it in matches if is_live(it.seek.settings, it.seek.user, it.opponent)]
    busy = [it for it in matches if it.seek.settings.pace != "slow"]
    values = {"ids": list(seek_ids), "users": _people(busy), "live_users": _people(live)}
    allowed = {it.opponent.id: it.alongside | {it.seek.id} for it in live if it.alongside is not None}

    async def step(connection: AsyncConnection) -> list[Withdrawn]:
        # For many games at once the lock also keeps two nodes from each deleting what the other needs next.
        if live or len(matches) > 1:
            await connection.execute(_LOCK_USERS, {"users": _people(matches)})
        removed = [Withdrawn(*row) for row in await connection.execute(_CLAIM, values)]
        if not {row.id for row in removed} >= seek_ids:
            raise Conflict("the seek is gone")
        if allowed:
            await _check_live_games(connection, allowed)
        return [row for row in removed if row.id not in seek_ids]

    return step


def _people(matches: Sequence[Match]) -> list[int]:
    return [user.id for it in matches for user in (it.seek.user, it.opponent) if not user.is_computer]


async def _check_live_games(connection: AsyncConnection, allowed: dict[int, frozenset[str]]) -> None:
    """`allowed` has the games that each of some users may have."""
    rows = await connection.execute(_ON_THE_CLOCK, {"users": list(allowed)})
    for game in map(read_summary, rows.mappings()):
        is_unnamed = any(user in allowed and game.id not in allowed[user] for user in game.user_ids)
        if is_unnamed and is_live(game.settings, game.players[0].user, game.players[1].user):
            raise AlreadyPlaying


def _new_row(seek: Seek) -> dict[str, object]:
    return {
        "id": seek.id,
        "kind": seek.kind,
        "user_id": seek.user.id,
        "opponent_id": seek.opponent and seek.opponent.id,
        "seat": seek.seat,
        "computer_fallback": seek.computer_fallback,
        "bots": seek.bots,
        "exclusive": seek.exclusive,
        "rating": seek.rating.rating,
        "deviation": seek.rating.deviation,
        "rematch_of": seek.rematch_of,
        "created_at": seek.created_at,
        "expires_at": seek.expires_at,
        **settings_values(seek.settings),
    }


def _read(row: RowMapping) -> Seek:
    return Seek(
        id=row["id"],
        kind=row["kind"],
        user=read_user(row, "owner"),
        rating=Rating(row["rating"], row["deviation"]),
        settings=read_settings(row),
        created_at=row["created_at"],
        seat=row["seat"],
        opponent=None if row["opponent_id"] is None else read_user(row, "opponent"),
        rematch_of=row["rematch_of"],
        computer_fallback=row["computer_fallback"],
        bots=row["bots"],
        exclusive=row["exclusive"],
        expires_at=row["expires_at"],
    )
