"""Connections and transactions, alike on SQLite and PostgreSQL."""

import asyncio
import socket
import sqlite3
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from sqlalchemy import URL, Table, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

T = TypeVar("T")

# Statements that one store hands to another, to be run inside the other's transaction.
Step = Callable[[AsyncConnection], Awaitable[T]]

_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "sqlite": "sqlite+aiosqlite",
}
_POSTGRES_DEFAULTS = {"connect_timeout": "5", "application_name": "wuzi"}
_READ_ONLY = "25006"  # what a standby answers during a failover

SHARED_CONNECTIONS = 15
_SECONDS_TO_WAIT = 10  # for a free connection


class Unavailable(Exception):
    """The database cannot be used. If this interrupted a commit, that commit may or may not have landed."""


class Conflict(Exception):
    """Somebody else got there first, and nothing was written."""


class Database:
    def __init__(self, url: str, *, create: bool = True) -> None:
        parsed = _parse_url(url)
        self.is_sqlite = parsed.get_backend_name() == "sqlite"
        self.name = _describe(parsed)
        if self.is_sqlite:
            if not create and not Path(self.name).is_file():
                raise Unavailable(f"there is no file {self.name}")
            _create_file(Path(self.name))
        else:
            parsed = parsed.set(query=_POSTGRES_DEFAULTS | dict(parsed.query))
        # Transactions are begun by hand, which saves a lone statement two round trips.
        self._engine = create_async_engine(
            parsed,
            hide_parameters=True,
            isolation_level="AUTOCOMMIT",
            pool_size=SHARED_CONNECTIONS + 1 - 5,
            max_overflow=5,
            pool_timeout=_SECONDS_TO_WAIT,
        )
        # Callers queue here and not in the pool, which therefore always has the reserved connection to give.
        self._shared = asyncio.Semaphore(SHARED_CONNECTIONS)
        self._reserved = asyncio.Semaphore(1)
        self._connections = WeakSet[Any]()
        if self.is_sqlite:
            event.listen(self._engine.sync_engine, "connect", _configure_sqlite)
        else:
            event.listen(
                self._engine.sync_engine,
                "connect",
                lambda new, _: self._connections.add(new.driver_connection),
            )
        # SQLite has one writer. Queueing here is fair and quick; its own busy handler is neither.
        self._writer = asyncio.Lock() if self.is_sqlite else nullcontext()
        # A reserved write skips this queue, so it waits only for the write that is under way.
        self._write_queue = asyncio.Lock() if self.is_sqlite else nullcontext()

    @asynccontextmanager
    async def read(self, *, reserved: bool = False) -> AsyncIterator[AsyncConnection]:
        """One connection is `reserved` for the heartbeat, so that a busy node is not taken for a dead one."""
        places = self._reserved if reserved else self._shared
        try:
            async with asyncio.timeout(_SECONDS_TO_WAIT):
                await places.acquire()
        except TimeoutError:
            raise Unavailable("every connection is busy") from None
        is_connected = False
        try:
            async with self._engine.connect() as connection:
                is_connected = True
                yield connection
        except exc.IntegrityError as error:
            raise Conflict(_first_line(error.orig)) from error
        except exc.DBAPIError as error:
            # Plain DatabaseError is how SQLite reports a file that is damaged or is no database.
            if (
                isinstance(error, exc.OperationalError | exc.InterfaceError)
                or not is_connected
                or type(error) is exc.DatabaseError
                or getattr(error.orig, "sqlstate", None) == _READ_ONLY
            ):
                raise Unavailable(_first_line(error.orig)) from error
            raise
        except exc.TimeoutError as error:
            raise Unavailable("every connection is busy") from error
        finally:
            places.release()

    @asynccontextmanager
    async def write(
        self, *, one_statement: bool = False, reserved: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed if the block ends well. A lone statement is one by itself."""
        async with (
            nullcontext() if reserved else self._write_queue,
            self.read(reserved=reserved) as connection,
            self._writer,
            connection.begin(),
        ):
            if not one_statement:
                await connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which every query sees the same moment, while others go on writing."""
        async with self.read() as connection:
            await connection.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    def abort_queries(self) -> None:
        """Fail every query under way. A server that has frozen, or vanished, would keep them waiting."""
        for connection in self._connections:
            if not connection.closed:
                with suppress(OSError), socket.socket(fileno=socket.dup(connection.fileno())) as duplicate:
                    duplicate.shutdown(socket.SHUT_RDWR)

    async def close(self) -> None:
        await self._engine.dispose()


def run(main: Coroutine[object, object, T]) -> T:
    """`asyncio.run`, on the fastest event loop that psycopg can use."""
    if sys.platform == "win32":
        new_loop = asyncio.SelectorEventLoop
    else:
        from uvloop import new_event_loop as new_loop
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(main)


def upsert(connection: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _parse_url(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (exc.ArgumentError, KeyError, ValueError):
        raise Unavailable(
            "the URL must look like postgresql://user:password@host/name or sqlite:///path"
        ) from None
    if url.get_backend_name() != "sqlite":
        return url
    if url.database in (None, "", ":memory:") or url.host:
        raise Unavailable("SQLite needs a file: sqlite:///relative/path or sqlite:////absolute/path")
    return url.set(database=str(Path(url.database or "").expanduser()))


def _describe(url: URL) -> str:
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def _create_file(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(OSError):
            path.touch(0o600, exist_ok=False)  # it holds password hashes
        # Tried here because aiosqlite, when it cannot open a file, leaves a thread to print a traceback.
        sqlite3.connect(path).close()
    except OSError as error:
        raise Unavailable(f"cannot create {path.parent}: {error.strerror}") from error
    except sqlite3.Error as error:
        raise Unavailable(f"unable to open {path} for writing") from error


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # the driver must not begin transactions; `write` does
    cursor = connection.cursor()
    for pragma in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON":
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _first_line(error: BaseException | None) -> str:
    return " ".join(str(error).partition("\n")[0].split())
