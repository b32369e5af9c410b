"""Databases that are not set up as ours are: each works, or is refused in one line."""

import asyncio
import sqlite3

import pytest

from tests.support.pgbouncer import through_pgbouncer
from tests.support.player import Match
from tests.support.site import Site, failure
from wuzi.cli.options import with_database
from wuzi.store.db.database import Database
from wuzi.store.db.migrate import upgrade
from wuzi.store.maintenance.copy import copy_database


def refusal(url):
    with pytest.raises(SystemExit) as stopped:
        with_database(url, upgrade, create=True)
    (line,) = stopped.value.code.splitlines()
    return line


def with_encoding(postgres, encoding):
    address, _, name = postgres.new_database(empty=True).rpartition("/")
    postgres.execute(f"CREATE DATABASE {name}_other ENCODING {encoding} TEMPLATE template0")
    return f"{address}/{name}_other"


async def play_in_chinese(url):
    site = Site(url)
    await site.start()
    try:
        players = await asyncio.gather(*(site.user(f"棋手{number}") for number in range(8)))
        pairs = zip(players[::2], players[1::2], strict=True)
        matches = [await Match.between(*pair) for pair in pairs]
        await asyncio.gather(*(match.play(Match.BLACK_WINS) for match in matches))
        for match in matches:
            assert (await match.view())["result"] == {"winner": 0, "reason": "five"}
        await match.black.ok("chat", game=match.id, text="承让 🙂")
        (line,) = (await match.white.ok("watch_chat", game=match.id))["lines"]
        assert (line["name"], line["text"], line["at"]) == (match.black.name, "承让 🙂", site.time.now())
    finally:
        await site.stop()


def unusual_database(postgres):
    url = postgres.new_database(empty=True)
    for setting in "DateStyle = 'SQL, DMY'", "client_encoding = LATIN1", "jit = on":
        postgres.execute(f"ALTER DATABASE {url.rpartition('/')[2]} SET {setting}")
    return url


async def test_games_are_played_whatever_the_date_style_and_the_clients_encoding(postgres):
    await play_in_chinese(unusual_database(postgres))


@pytest.mark.slow
async def test_games_are_played_and_backed_up_through_pgbouncer(postgres, tmp_path):
    with through_pgbouncer(unusual_database(postgres)) as url:
        await play_in_chinese(url)
        source, target = Database(url), Database(f"sqlite:///{tmp_path}/backup.db")
        assert (await copy_database(source, target))["games"] == 4
        for transaction in source.write, source.snapshot:
            async with transaction() as connection:
                assert (await connection.exec_driver_sql("SHOW jit")).scalar() == "off"
        await source.close()
        await target.close()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_another_encoding_is_refused_at_the_start(postgres, encoding):
    assert f"its encoding is {encoding}, and Wuzi needs UTF8" in refusal(with_encoding(postgres, encoding))


@pytest.mark.slow
async def test_users_can_be_copied_out_of_another_encoding(postgres, monkeypatch):
    old = Site(with_encoding(postgres, "LATIN1"))
    with monkeypatch.context() as released:  # it made no such check
        released.setattr("wuzi.store.db.migrate._check_encoding", lambda _: asyncio.sleep(0))
        await old.start()
    await old.register("Zoë")
    await old.stop()
    new = Site(postgres.new_database(empty=True))
    source, target = Database(old.database_url), Database(new.database_url)
    await copy_database(source, target)
    await source.close()
    await target.close()
    await new.start()
    assert failure(await new.register("Zoë")) == (409, "name_taken")
    await new.stop()


def test_an_old_sqlite_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    line = refusal(f"sqlite:///{tmp_path}/wuzi.db")
    assert "needs SQLite 3.35 or newer" in line
    assert "has 3.34.1" in line
    assert list(tmp_path.iterdir()) == []


async def test_the_cause_is_logged_when_requests_fail_and_heartbeats_do_not(sqlite_url, caplog):
    site = Site(sqlite_url)
    await site.start()
    await site.sql("DROP TABLE tokens")
    for _ in range(5):
        assert failure(await site.post("/guests")) == (503, "unavailable")
    await site.stop()
    assert set(caplog.messages) == {"A query failed: no such table: tokens"}
    assert len(caplog.messages) <= 2  # once a minute, and a new one may have begun
