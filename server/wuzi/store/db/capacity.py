"""How many connections a PostgreSQL server will give us."""

from typing import Any

from sqlalchemy import text

from wuzi.store.db.database import Database

_LIMITS = text("""
    SELECT pg_backend_pid() AS process, rolsuper, rolconnlimit, datconnlimit,
        current_setting('max_connections')::int AS most,
        current_setting('superuser_reserved_connections')::int
            + coalesce(current_setting('reserved_connections', true), '0')::int AS reserved
    FROM pg_roles, pg_database WHERE rolname = session_user AND datname = current_database()
""")


async def connection_limit(database: Database) -> tuple[int, str] | None:
    """The tightest limit and the name of its setting. None behind a pooler, which shares connections out."""
    async with database.read() as connection:
        row = (await connection.execute(_LIMITS)).one()
        driver: Any = (await connection.get_raw_connection()).driver_connection
        if driver.info.backend_pid != row.process:  # a pooler makes up the number that it gives its client
            return None
    if row.rolsuper:
        return row.most, "max_connections"
    limits = [
        (row.most - row.reserved, "max_connections"),
        (row.rolconnlimit, "the role's CONNECTION LIMIT"),
        (row.datconnlimit, "the database's CONNECTION LIMIT"),
    ]
    return min(limit for limit in limits if limit[0] >= 0)
