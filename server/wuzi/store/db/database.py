"""Connections and transactions, alike on SQLite and PostgreSQL."""

import asyncio
import logging
import socket
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, nullcontext, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from sqlalchemy import URL, Executable, Table, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from wuzi.store.db.places import SECONDS_TO_WAIT, Places
from wuzi.system.event_loop import new_event_loop

logger = logging.getLogger(__name__)

T = TypeVar("T")

# Statements that one store hands to another, to be run inside the other's transaction.
Step = Callable[[AsyncConnection], Awaitable[T]]

_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "sqlite": "sqlite+aiosqlite",
}
_POSTGRES_DEFAULTS = {"connect_timeout": "5", "application_name": "wuzi"}
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    # Behind a pooler such as PgBouncer, the next statement may run in a session that has not prepared it.
    "prepare_threshold": None,
}
# PostgreSQL can spend a second compiling a query that takes a millisecond. Each transaction turns that off,
# because PgBouncer would not carry the setting from session to session.
_BEGIN_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off"
_BEGIN_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL jit = off"
_OLDEST_SQLITE = 3, 35  # the first with RETURNING
_READ_ONLY = "25006"  # what a standby answers during a failover

# Beside the shared ones, the log has one for moves and one for endings, and the heartbeat has one.
SHARED_CONNECTIONS, _URGENT_CONNECTIONS = 13, 2
CONNECTIONS = SHARED_CONNECTIONS + _URGENT_CONNECTIONS + 1
_CAUSES_LOGGED_A_MINUTE = 20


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
            _check_sqlite()
            _create_file(Path(self.name))
        else:
            parsed = parsed.set(query=_POSTGRES_DEFAULTS | dict(parsed.query))
        # Transactions are begun by hand, which saves a lone statement two round trips.
        self._engine = create_async_engine(
            parsed,
            connect_args={} if self.is_sqlite else _POSTGRES_OPTIONS,
            hide_parameters=True,
            isolation_level="AUTOCOMMIT",
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=SECONDS_TO_WAIT,
        )
        # Callers queue here and not in the pool, which therefore always has a connection to give.
        self._shared = Places(SHARED_CONNECTIONS)
        self._urgent = Places(_URGENT_CONNECTIONS)
        self._reserved = Places(1)
        # Returning a connection to the pool and taking it out again costs as much as a query, so one that has
        # served well is kept here. One that has not goes back, to be rolled back or replaced.
        self._idle = list[AsyncConnection]()
        self._connections = WeakSet[Any]()
        configure = _configure_sqlite if self.is_sqlite else self._configure_postgres
        event.listen(self._engine.sync_engine, "connect", configure)
        # For a running server, whose callers hear only "unavailable". A command prints the cause itself.
        self.logs_failures = False
        self._minute, self._causes_logged = 0, set[str]()
        # SQLite has one writer. Queueing here is fair and quick; its own busy handler is neither.
        self._writer = asyncio.Lock() if self.is_sqlite else nullcontext()
        # An urgent or reserved write skips this queue, so it waits only for the write that is under way.
        self._write_queue = asyncio.Lock() if self.is_sqlite else nullcontext()

    def read(self, *, reserved: bool = False) -> AbstractAsyncContextManager[AsyncConnection]:
        """One connection is `reserved` for the heartbeat, so that a busy node is not taken for a dead one."""
        return self._connect(self._reserved if reserved else self._shared)

    @asynccontextmanager
    async def _connect(self, places: Places) -> AsyncIterator[AsyncConnection]:
        try:
            await places.take()
        except TimeoutError:
            raise self._unavailable("every connection is busy") from None
        idle, is_connected, is_sound = self._idle, False, False
        try:
            connection = idle.pop() if idle else await self._engine.connect()
            is_connected = True
            try:
                yield connection
                is_sound = idle is self._idle and not connection.invalidated
            finally:
                if is_sound:
                    idle.append(connection)
                else:
                    await asyncio.shield(connection.close())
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
                await self._return_idle()  # the pool knows whether they are broken too
                raise self._unavailable(_first_line(error.orig)) from error
            raise
        except exc.TimeoutError as error:
            raise self._unavailable("every connection is busy") from error
        finally:
            places.give_back(was_served=is_sound)

    @asynccontextmanager
    async def write(
        self, *, one_statement: bool = False, urgent: bool = False, reserved: bool = False
    ) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed if the block ends well. A lone statement is one by itself."""
        async with (
            nullcontext() if urgent or reserved else self._write_queue,
            self._connect(self._urgent) if urgent else self.read(reserved=reserved) as connection,
            self._writer,
        ):
            if one_statement:
                yield connection
                return
            try:
                await connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _BEGIN_WRITE)
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()  # before SQLite's next writer begins
                raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which every query sees the same moment, while others go on writing."""
        async with self.read() as connection:
            await connection.exec_driver_sql("BEGIN" if self.is_sqlite else _BEGIN_SNAPSHOT)
            yield connection
            await connection.rollback()

    def abort_queries(self) -> None:
        """Fail every query under way. A server that has frozen, or vanished, would keep them waiting."""
        for connection in self._connections:
            if not connection.closed:
                with suppress(OSError), socket.socket(fileno=socket.dup(connection.fileno())) as duplicate:
                    duplicate.shutdown(socket.SHUT_RDWR)

    async def close(self) -> None:
        await self._return_idle()
        await self._engine.dispose()

    async def _return_idle(self) -> None:
        """Those that are in use follow when they are done."""
        idle, self._idle = self._idle, []
        await asyncio.shield(
            asyncio.gather(*(connection.close() for connection in idle), return_exceptions=True)
        )

    def _configure_postgres(self, connection: Any, _record: object) -> None:
        self._connections.add(connection.driver_connection)
        # psycopg reads no other style. PgBouncer carries this setting from session to session, unlike most.
        with closing(connection.cursor()) as cursor:
            cursor.execute("SET DateStyle = ISO")

    def _unavailable(self, cause: str) -> Unavailable:
        """Each cause is logged once a minute, since an outage fails thousands of requests alike."""
        minute = int(time.monotonic() // 60)
        if minute != self._minute:
            self._minute, self._causes_logged = minute, set()
        logged = self._causes_logged
        if self.logs_failures and cause not in logged and len(logged) < _CAUSES_LOGGED_A_MINUTE:
            logged.add(cause)
            logger.warning("A query failed: %s", cause)
        return Unavailable(cause)


def run(main: Coroutine[object, object, T]) -> T:
    """`asyncio.run`, on the fastest event loop that psycopg can use."""
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        return runner.run(main)


def upsert(connection: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return upsert_in(connection.dialect.name, table)


def upsert_in(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    """The same, for a statement that is built once and cached. Building one costs more than running it."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


async def in_pages(
    connection: AsyncConnection, statement: Executable, rows: Iterable[dict[str, Any]]
) -> None:
    """Run a statement for each row. The event loop gets a turn after each hundred."""
    remaining = iter(rows)
    while page := list(islice(remaining, 100)):
        await connection.execute(statement, page)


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


def _check_sqlite() -> None:
    """Python uses the system's SQLite, which may be much older than itself."""
    with closing(sqlite3.connect(":memory:")) as connection, suppress(sqlite3.OperationalError):
        connection.execute("SELECT json('1')")
        if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
            return
    raise Unavailable(
        f"Wuzi needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or newer with its JSON functions, and this "
        f"Python has {sqlite3.sqlite_version}. Use another Python, or PostgreSQL"
    )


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
