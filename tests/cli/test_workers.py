"""`wuzi serve --workers N`."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import make_url

from tests.cli.test_serve import complaint
from tests.support.machine import free_port
from tests.support.pgbouncer import through_pgbouncer
from tests.support.player import PATIENCE, Match, Player, guests_at
from tests.support.process import WUZI, ServerProcess
from tests.support.redis import Redis
from wuzi.cli.supervising.requirements import check_settings
from wuzi.config import Config
from wuzi.store.db.capacity import connection_limit
from wuzi.store.db.database import Database

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares a port")


@pytest.fixture
def redis_url():
    with Redis() as redis:
        yield redis.url


def test_all_that_is_missing_is_named_and_no_database_is_made(tmp_path):
    line = complaint("--workers", "2", "--database-url", f"sqlite:///{tmp_path}/wuzi.db")
    assert line == (
        "wuzi: --workers 2 needs PostgreSQL in place of SQLite (--database-url or WUZI_DATABASE_URL) "
        "and Redis (--redis-url or WUZI_REDIS_URL)."
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("count", ["0", "65", "many"])
def test_the_number_has_bounds(count):
    assert complaint(WUZI_WORKERS=count).startswith("wuzi: WUZI_WORKERS is wrong: ")


def test_other_systems_are_told_what_to_do_instead(monkeypatch):
    config = Config(workers=2)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with pytest.raises(SystemExit, match=r"needs Linux\. .* a port of its own"):
            check_settings(config)


def test_a_redis_that_is_away_is_one_line_without_its_password(postgresql_url):
    url = f"redis://:hunter2@127.0.0.1:{free_port()}"
    line = complaint("--workers", "2", "--database-url", postgresql_url, "--redis-url", url)
    assert line.startswith("wuzi: cannot use Redis at 127.0.0.1:")
    assert "hunter2" not in line


def test_a_redis_that_refuses_the_channels_is_one_line(postgresql_url):
    with Redis("--user", "site", "on", ">hunter2", "+@all", "resetchannels", "&wuzi:0") as redis:
        url = redis.url.replace("//", "//site:hunter2@")
        line = complaint("--workers", "2", "--database-url", postgresql_url, "--redis-url", url)
    assert line.startswith("wuzi: cannot use Redis at 127.0.0.1:")
    assert "NOPERM" in line


def test_a_port_in_use_is_not_joined_even_if_it_allows_that(postgresql_url, redis_url):
    flags = "--workers", "2", "--database-url", postgresql_url, "--redis-url", redis_url
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        assert complaint(*flags, "--port", str(taken.getsockname()[1])).endswith("Address already in use.")


def test_too_few_connections_are_counted_out(postgresql_url, redis_url):
    line = complaint("--workers", "64", "--database-url", postgresql_url, "--redis-url", redis_url)
    assert "needs 1024 connections to PostgreSQL, 16 for each node, and max_connections allows" in line


async def test_a_role_can_have_a_tighter_limit(postgres, postgresql_url):
    postgres.execute("CREATE ROLE limited LOGIN CONNECTION LIMIT 20")
    database = Database(make_url(postgresql_url).set(username="limited").render_as_string())
    assert await connection_limit(database) == (20, "the role's CONNECTION LIMIT")
    await database.close()


async def test_a_pooler_has_no_limit_to_check(postgresql_url):
    with through_pgbouncer(postgresql_url) as url:
        database = Database(url)
        assert await connection_limit(database) is None
        await database.close()


@pytest.mark.parametrize(("engine_workers", "shares"), [(7, [3, 2, 2]), (2, [1, 1, 1])])
def test_nodes_share_out_the_engine_workers(engine_workers, shares):
    config = Config(workers=3, computer_workers=engine_workers)
    assert [config.of_node(number).computer_workers for number in (1, 2, 3)] == shares


def break_the_nodes():
    from wuzi.cli import node

    node.run_supervised = lambda _config, number, _channel: signal.pause() if number == 1 else sys.exit("No.")


def test_a_node_that_cannot_start_ends_the_server(postgresql_url, redis_url):
    flags = "--workers", "2", "--redis-url", redis_url
    server = ServerProcess(postgresql_url, flags=flags, prepare=break_the_nodes)
    with pytest.raises(AssertionError, match=r"No\.\nwuzi: node 2 exited with status 1 before all nodes had"):
        server.__enter__()
    server._stderr.close()
    assert server._process.wait(PATIENCE) == 1


async def figures(url, name):
    """By node. Each call is a new connection, and so may reach any of them."""
    async with httpx.AsyncClient(trust_env=False, verify=False) as http:
        metrics = list(text_string_to_metric_families((await http.get(f"{url}/metrics")).text))
    assert set(Counter(metric.name for metric in metrics).values()) == {1}
    return {each.labels["node"]: each.value for one in metrics for each in one.samples if each.name == name}


async def until(url, name, wanted):
    async with asyncio.timeout(PATIENCE):
        while not wanted(found := await figures(url, name)):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return found


def children_of(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


@pytest.mark.slow
async def test_nodes_share_the_port_and_one_that_dies_is_replaced(postgres, redis_url, monkeypatch):
    monkeypatch.setenv("WUZI_LOG_LEVEL", "info")
    flags = "--workers", "2", "--redis-url", redis_url
    with ServerProcess(postgres.new_database(empty=True), flags=flags, quiet=False) as server:
        url, nodes = server.url, dict(zip("12", children_of(server.pid), strict=True))
        players = await guests_at(url, 11)  # and one connection for HTTP
        assert sorted((await figures(url, "wuzi_sockets")).values()) == [5, 6]

        await until(url, "wuzi_nodes", lambda seen: seen == {"1": 2, "2": 2})
        ada, bo = players[:2]
        seek = await ada.ok("seek", opponent={"kind": "link"})
        await bo.ok("accept", seek=seek["seek"])
        (game, _) = [(await player.until("game_started"))["game"] for player in (ada, bo)]
        await Match(game, ada, bo).play("h8 a1 i8")
        moves = [await figures(url, "wuzi_move_seconds_count") for _ in range(4)]
        assert (sum(moves[0].values()), moves) == (3, 4 * moves[:1])

        kept = await figures(url, "wuzi_games_kept")
        keeper = max(kept, key=kept.get)
        os.kill(nodes[keeper], signal.SIGKILL)
        # Until the supervisor has noticed, a connection may go to that node, and be lost with it.
        while nodes[keeper] in children_of(server.pid):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await until(url, "wuzi_move_seconds_count", lambda moves: moves.get(keeper) == 0)
        await until(url, "wuzi_games_kept", lambda kept: sorted(kept.values()) == [0, 1])
        match = Match(game, *[await Player.connect(url, player.session) for player in (ada, bo)])
        await match.play("a2 j8 a3 k8 a4 l8")
        assert (await match.view())["result"] == {"winner": 0, "reason": "five"}
        last_nodes = children_of(server.pid)
    assert not any(map(is_running, last_nodes))
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert sorted(line["node"] for line in lines if line["message"] == "Started.") == sorted(
        [1, 2, int(keeper)]
    )
    assert [(line["node"], line["message"]) for line in lines if line["level"] != "info"] == [
        (int(keeper), "A node was killed by signal 9, and is replaced at once.")
    ]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.slow
@pytest.mark.parametrize("end", ["the input ends", "the supervisor is killed"])
def test_no_node_outlives_the_supervisor(postgresql_url, redis_url, end):
    flags = f"--workers 2 --port 0 --attached --no-computer --redis-url {redis_url} --database-url".split()
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*WUZI, "serve", *flags, postgresql_url], text=True, **pipes) as server:
        assert " with 2 nodes (database: " in server.stdout.readline()
        assert len(children_of(server.pid)) == 2
        if end == "the supervisor is killed":
            server.kill()
        # The nodes hold these pipes too, so this returns only when they have ended.
        assert server.communicate(timeout=PATIENCE) == ("", "")
    assert server.returncode == (0 if end == "the input ends" else -signal.SIGKILL)
    with psycopg.connect(postgresql_url) as database:
        assert database.execute("SELECT bool_and(stopped) FROM heartbeats").fetchone() == (True,)
