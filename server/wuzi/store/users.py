"""Users, and the tokens that sign them in."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, fields
from itertools import compress
from typing import NamedTuple

from sqlalchemy import ColumnElement, RowMapping, bindparam, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import Conflict, Database, upsert
from wuzi.store.db.rows import User, read_user
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.tables.accounts import tokens, user_changes, users
from wuzi.store.db.tables.columns import PERSONAL, metadata
from wuzi.store.db.tables.moderation import audit, held_names

_PERSONAL_COLUMNS = [
    column for table in reversed(metadata.sorted_tables) for column in table.c if column.info == PERSONAL
]
# Every request needs this, and building a statement costs more than running it.
_BY_TOKENS = (
    select(users, tokens.c.hash, tokens.c.expires_at)
    .join(tokens)
    .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)), ~users.c.deleted)
)
# Most users have rows in few of these. Asking first saves statements, for which SQLite's one writer is held.
_HAS_PERSONAL = select(*(exists().where(column == bindparam("user")) for column in _PERSONAL_COLUMNS))


@dataclass(frozen=True, slots=True)
class Account:
    user: User
    password_hash: str | None
    created_at: int
    owner_id: int | None
    banned: bool
    muted: bool
    muted_until: int | None
    role: str
    deleted: bool

    @property
    def is_moderator(self) -> bool:
        """The role counts only for a registered person."""
        return self.role == "moderator" and self.password_hash is not None

    @property
    def role_in_force(self) -> str:
        return "moderator" if self.is_moderator else "user"

    def is_muted_through(self, until: int | None) -> bool:
        """Whether a mute lasts at least that long. None is for good."""
        return self.muted and (self.muted_until is None or (until is not None and self.muted_until >= until))

    def is_muted(self, now: int) -> bool:
        return self.muted and (self.muted_until is None or now < self.muted_until)


_ACCOUNT_COLUMNS = [field.name for field in fields(Account)[1:]]


def read_account(row: RowMapping) -> Account:
    return Account(read_user(row), *[row[column] for column in _ACCOUNT_COLUMNS])


class Token(NamedTuple):
    hash: str
    created_at: int
    expires_at: int


# No name is this long, however it is typed. Normalizing thousands of marks takes quadratic time.
LONGEST_TYPED_NAME = 256


def name_key(name: str) -> str:
    """What two names share if they differ only in case or width. SQLite's lower() knows only ASCII."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name[:LONGEST_TYPED_NAME]).casefold())


class UserStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_id = SharedRead(self._read_by_id)
        self._holders = SharedRead(self._read_holders)

    async def add(self, name: str, password_hash: str | None, token: Token | None, now: int) -> User:
        """A new user: a guest, if there is no password. Raises `Conflict` if the name is taken."""
        values = _identity(name, password_hash) | {"created_at": now}
        async with self._database.write() as connection:
            user_id = (
                await connection.execute(insert(users).values(values).returning(users.c.id))
            ).scalar_one()
            if token:
                await _add_token(connection, user_id, token)
        return User(user_id, name, password_hash is None)

    async def promote(self, guest: User, name: str, password_hash: str, token: Token) -> User:
        """Turn a guest into a registered user, whose only token is the new one."""
        promote = update(users).where(users.c.id == guest.id, users.c.guest)
        async with self._database.write() as connection:
            if not (await connection.execute(promote.values(_identity(name, password_hash)))).rowcount:
                raise Conflict("the guest has registered already")
            await _remove_tokens(connection, guest)
            await _add_token(connection, guest.id, token)
        return User(guest.id, name, False)

    async def add_token(self, user: User, token: Token) -> None:
        async with self._database.write() as connection:
            await _add_token(connection, user.id, token)

    async def remove_token(self, user: User, token_hash: str) -> None:
        async with self._database.write() as connection:
            await _remove_tokens(connection, user, tokens.c.hash == token_hash)

    async def remove_tokens(self, user: User) -> None:
        async with self._database.write() as connection:
            await _remove_tokens(connection, user)

    async def set_password(self, user: User, password_hash: str, keeping: str) -> None:
        """Every token but the one with the hash `keeping` ends."""
        async with self._database.write() as connection:
            await replace_password(connection, user, password_hash, keeping)

    async def erase(self, user: User, placeholder: str) -> None:
        """Remove all that is the user's own.

        The user's row stays, under another name, for opponents' games. So does the rating history,
        because opponents' ratings were worked out from it.
        """
        async with self._database.write() as connection:
            nobody = _identity(placeholder, None) | {"deleted": True}
            await connection.execute(update(users).where(users.c.id == user.id).values(nobody))
            has_rows = (await connection.execute(_HAS_PERSONAL, {"user": user.id})).one()
            for column in compress(_PERSONAL_COLUMNS, has_rows):
                await connection.execute(delete(column.table).where(column == user.id))

    async def by_id(self, user_id: int) -> Account | None:
        return await self._by_id.get(user_id)

    async def by_name(self, name: str) -> Account | None:
        return await self._find(users.c.name_key == name_key(name)) if name.isprintable() else None

    async def by_held_name(self, name: str) -> Account | None:
        """Whoever gave the name up under a sanction, even if they have deleted their account."""
        if not name.isprintable():
            return None
        holder = select(held_names.c.user_id).where(held_names.c.name_key == name_key(name))
        return next(iter(await self._accounts(users.c.id == holder.scalar_subquery())), None)

    async def even_if_deleted(self, user_ids: Collection[int]) -> list[Account]:
        return await self._accounts(users.c.id.in_(user_ids))

    async def ban_reason(self, user: User) -> str | None:
        bans = select(audit.c.reason).where(audit.c.user_id == user.id, audit.c.act == "ban")
        async with self._database.read() as connection:
            return await connection.scalar(bans.order_by(audit.c.id.desc()).limit(1)) or None

    async def owners_of(self, bot_ids: Collection[int]) -> dict[int, int]:
        return {each.user.id: each.owner_id for each in await self.even_if_deleted(bot_ids) if each.owner_id}

    async def in_good_standing(self, name_keys: Collection[str]) -> list[User]:
        """The users with these keys who are neither banned nor deleted."""
        if not name_keys:
            return []
        query = select(users).where(users.c.name_key.in_(name_keys), ~users.c.deleted, ~users.c.banned)
        async with self._database.read() as connection:
            return [read_user(row) for row in (await connection.execute(query)).mappings()]

    async def by_token(self, token_hash: str, now: int) -> Account | None:
        account, expires_at = await self._holders.get(token_hash) or (None, now)
        return account if expires_at > now else None

    async def computers(self) -> list[User]:
        """The users of the computer's levels, and of every external engine that was ever offered."""
        query = select(users).where(users.c.computer_level.is_not(None) | users.c.engine.is_not(None))
        async with self._database.read() as connection:
            return [read_user(row) for row in (await connection.execute(query)).mappings()]

    async def add_engine(self, engine: str, name: str, now: int) -> None:
        """Make the user that plays for an external engine, unless there is one."""
        row = _identity(name, None) | {"guest": False, "engine": engine, "created_at": now}
        async with self._database.write() as connection:
            add = upsert(connection, users).values(row)
            await connection.execute(
                add.on_conflict_do_update(index_elements=["name_key"], set_={"name": name, "engine": engine})
            )

    async def add_bot(self, owner: User, name: str, now: int) -> User:
        """Raises `Conflict` if the name is taken."""
        row = _identity(name, None) | {"guest": False, "bot": True, "owner_id": owner.id, "created_at": now}
        async with self._database.write() as connection:
            return read_user(
                (await connection.execute(insert(users).values(row).returning(users))).mappings().one()
            )

    async def bots_of(self, owner: User) -> list[User]:
        query = select(users).where(users.c.owner_id == owner.id, ~users.c.deleted).order_by(users.c.id)
        async with self._database.read() as connection:
            return [read_user(row) for row in (await connection.execute(query)).mappings()]

    async def tokens_of(self, user: User) -> list[Token]:
        query = select(*tokens.c[Token._fields]).where(tokens.c.user_id == user.id)
        async with self._database.read() as connection:
            return [Token(*row) for row in await connection.execute(query.order_by(tokens.c.created_at))]

    async def _read_by_id(self, user_ids: list[int]) -> dict[int, Account]:
        return {each.user.id: each for each in await self.even_if_deleted(user_ids) if not each.deleted}

    async def _read_holders(self, token_hashes: list[str]) -> dict[str, tuple[Account, int]]:
        """Each token's account, and when the token expires."""
        async with self._database.read() as connection:
            rows = await connection.execute(_BY_TOKENS, {"hashes": token_hashes})
        return {row["hash"]: (read_account(row), row["expires_at"]) for row in rows.mappings().all()}

    async def _find(self, condition: ColumnElement[bool]) -> Account | None:
        return next(iter(await self._accounts(condition & ~users.c.deleted)), None)

    async def _accounts(self, condition: ColumnElement[bool]) -> list[Account]:
        async with self._database.read() as connection:
            return [
                read_account(row)
                for row in (await connection.execute(select(users).where(condition))).mappings()
            ]


async def replace_password(connection: AsyncConnection, user: User, password_hash: str, keeping: str) -> None:
    await connection.execute(update(users).where(users.c.id == user.id).values(password_hash=password_hash))
    await _remove_tokens(connection, user, tokens.c.hash != keeping)


def _identity(name: str, password_hash: str | None) -> dict[str, object]:
    guest = password_hash is None
    return {"name": name, "name_key": name_key(name), "password_hash": password_hash, "guest": guest}


async def _add_token(connection: AsyncConnection, user_id: int, token: Token) -> None:
    await connection.execute(insert(tokens).values(user_id=user_id, **token._asdict()))


async def _remove_tokens(connection: AsyncConnection, user: User, *which: ColumnElement[bool]) -> None:
    await connection.execute(delete(tokens).where(tokens.c.user_id == user.id, *which))
    await connection.execute(insert(user_changes).values(user_id=user.id))  # for sockets on other nodes
