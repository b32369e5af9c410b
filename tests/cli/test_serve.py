import json
import os
import resource
import socket
from tempfile import TemporaryFile
from unittest.mock import patch

import pytest

from tests.support.forked import ForkedWuzi
from tests.support.machine import free_port
from tests.support.player import Match, Player, guests_at
from tests.support.process import WUZI, ServerProcess
from wuzi_client import Client, Rest


def complaint(*arguments, **environment):
    with TemporaryFile("w+") as stderr, patch.dict(os.environ, environment):
        process = ForkedWuzi(["serve", "--port", "0", *arguments], stderr=stderr)
        with process.stdout as stdout:
            assert (process.wait(60), stdout.readline()) == (1, "")
        stderr.seek(0)
        (line,) = stderr.read().splitlines()
    return line


def test_a_port_in_use_is_one_line_and_the_database_is_untouched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = complaint("--port", str(port), "--database-url", f"sqlite:///{tmp_path}/wuzi.db")
    assert line == f"wuzi: cannot listen on 127.0.0.1 port {port}: Address already in use."
    assert list(tmp_path.iterdir()) == []


def test_an_unreachable_database_is_one_line_without_its_password():
    line = complaint(WUZI_DATABASE_URL=f"postgres://ada:hunter2@127.0.0.1:{free_port()}/wuzi")
    assert line.startswith("wuzi: cannot use the database postgresql://ada:***@127.0.0.1:")
    assert "refused" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://localhost/wuzi", "must look like"),
        ("wuzi.db", "must look like"),
        ("postgresql://localhost:port/wuzi", "must look like"),
        ("postgresql://127.0.0.1:1/wuzi?colour=red", "colour"),
        ("sqlite://", "needs a file"),
        ("sqlite:///{}/notes.txt", "not a database"),
        ("sqlite:///{}/notes.txt/wuzi.db", "cannot create"),
        ("sqlite:///{}", "unable to open"),
    ],
)
def test_other_unusable_databases(tmp_path, url, cause):
    (notes := tmp_path / "notes.txt").write_text("Not a database. " * 100)
    assert cause in complaint("--database-url", url.format(tmp_path))
    assert notes.read_text() == "Not a database. " * 100


def test_a_wrong_variable_is_named():
    assert complaint(WUZI_RATE_LIMITS="maybe").startswith("wuzi: WUZI_RATE_LIMITS is wrong: ")
    assert complaint(WUZI_LIMITS_SEEK="3") == "wuzi: WUZI_LIMITS_SEEK is wrong: there is no such limit."
    assert "hunter2" not in complaint(WUZI_REDIS_URL="redis://:hunter2@localhost:port")


def test_a_flag_overrides_even_a_wrong_variable():
    # Kubernetes sets this in every pod if a service is called wuzi. `complaint` gives --port.
    assert "needs a file" in complaint("--database-url", "sqlite://", WUZI_PORT="tcp://127.0.0.1:8000")


async def test_an_acknowledged_move_survives_a_kill(database_url):
    with ServerProcess(database_url) as server:
        match = await Match.between(*await guests_at(server.url, 2), "h8 a1 i8")
        server.kill()
        server.start()
        players = [await Player.connect(server.url, player.session) for player in match.seats]
        match = Match((await players[0].ok("watch", game=match.id))["game"], *players)
        await match.play("a2 j8 a3 k8 a4 l8")
        assert (await match.view())["result"] == {"winner": 0, "reason": "five"}


@pytest.mark.slow
async def test_a_frozen_database_does_not_hold_up_a_stop(postgres):
    with ServerProcess(postgres.new_database(), command=WUZI, quiet=False) as server:
        match = await Match.between(*await guests_at(server.url, 2), "h8 a1")
        with postgres.frozen():
            server.stop()
        server.start()
        black = await Player.connect(server.url, match.black.session)
        assert (await black.ok("watch", game=match.id))["game"]["moves"] == ["h8", "a1"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
async def test_a_full_disk_is_retryable_and_the_log_holds_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("WUZI_LOG_LEVEL", "debug")
    with ServerProcess(f"sqlite:///{tmp_path}/wuzi.db", quiet=False) as server:
        match = await Match.between(*await guests_at(server.url, 2), "h8 a1")
        invitation = (await match.black.ok("seek", opponent={"kind": "link"}))["seek"]
        async with Rest(server.url) as rest:
            await rest.register("ada", "correct horse")
            await rest.invitation(invitation)

        no_limit = resource.RLIM_INFINITY
        resource.prlimit(
            server.pid, resource.RLIMIT_FSIZE, ((tmp_path / "wuzi.db-wal").stat().st_size, no_limit)
        )
        move = {"game": match.id, "version": 2, "point": "i8"}
        assert await match.black.error("move", **move) == "unavailable"
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
        async with Client(server.url, match.black.session["token"]) as client:
            await (await client.watch(match.id)).move("i8")
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert {"route": "/seeks/{id}", "status": 200}.items() <= next(
        line for line in lines if "seeks" in str(line)
    ).items()
    for secret in "correct horse", rest.token, match.black.session["token"], invitation:
        assert secret not in server.log
