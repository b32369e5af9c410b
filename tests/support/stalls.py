"""What operators do to a database in ordinary use, and waiting for the server to run into it."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import psycopg

from tests.support.player import PATIENCE


@contextmanager
def locked(url, statement="LOCK game_events IN SHARE MODE"):
    """An open transaction: on PostgreSQL with that statement's lock, and on SQLite with its only one."""
    is_sqlite = url.startswith("sqlite")
    with closing(
        sqlite3.connect(url.removeprefix("sqlite:///"), PATIENCE, check_same_thread=False)
        if is_sqlite
        else psycopg.connect(url)
    ) as db:
        db.execute("BEGIN IMMEDIATE" if is_sqlite else statement)
        yield
        db.rollback()


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
