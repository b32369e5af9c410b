import os
import subprocess
import sys

import pytest
from sqlalchemy import text

from tests.support.machine import ROOT
from wuzi.store.db.database import Database, Unavailable
from wuzi.store.db.migrate import upgrade


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/wuzi.db"
    return request.getfixturevalue("postgres").new_database(empty=True)


def test_alembic_upgrades_to_exactly_the_tables_that_the_code_declares(database_url):
    def alembic(*arguments):
        command, env = (
            [sys.executable, "-m", "alembic", *arguments],
            os.environ | {"WUZI_DATABASE_URL": database_url},
        )
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)

    assert "Target database is not up to date" in alembic("check").stdout
    assert alembic("upgrade", "head").returncode == 0
    assert "No new upgrade operations detected" in alembic("check").stdout


async def test_a_database_from_a_newer_release_is_refused(database_url):
    database = Database(database_url)
    await upgrade(database)
    async with database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Unavailable, match="newer Wuzi"):
        await upgrade(database)
    await database.close()


async def test_sqlite_is_set_up_to_survive_a_power_cut(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/new folder/wuzi.db")
    async with database.read() as connection:
        found = [
            await connection.scalar(text(f"PRAGMA {name}"))
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    await database.close()
    assert found == ["wal", 2, 1]


async def test_a_database_that_is_up_to_date_is_known_without_alembic(database_url, monkeypatch):
    database = Database(database_url)
    before, latest = await upgrade(database)
    monkeypatch.setitem(sys.modules, "alembic", None)  # importing it now fails
    assert (before, await upgrade(database)) == (None, (latest, latest))
    await database.close()
