"""Generated requests get answers, never a 500, and disturb nobody else."""

import asyncio
import json
import random
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from tests.support.player import Match
from wuzi.protocol.requests import Request

pytestmark = pytest.mark.slow

ODD = [
    None,
    True,
    -1,
    0,
    1,
    2**31,
    2**63,
    10**30,
    1.5,
    "",
    "\0",
    "h8",
    "z99",
    "棋",
    "x" * 3000,
    [],
    [[]],
    {},
    ["h8"] * 30,
]
POSITION = {
    "rule": "renju",
    "size": 9,
    "setup": {"black": ["a1"], "white": [], "first": "white", "moves": ["b2", "pass"]},
}
SETTINGS = POSITION | {
    "opening": "free",
    "fouls": "claim",
    "clock": {"initial": 60, "increment": 1},
    "rated": False,
}
MODELS = get_args(get_args(Request)[0])


@pytest.fixture
def database_url(postgres):
    """The stricter of the two about text and numbers."""
    return postgres.new_database()


@pytest.fixture
def settings():
    return {"rate_limits": False}


def mutate(value, chance):
    if chance.random() < 0.06:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {key: mutate(item, chance) for key, item in value.items() if chance.random() > 0.03}
    return [mutate(item, chance) for item in value] if isinstance(value, list) else value


async def test_socket_frames(site):
    neighbors, vandal, chance = await site.match("h8 a1"), await site.guest(), random.Random(5)
    game, version, answers = neighbors.id, 0, set()
    for number in range(2500):
        model = chance.choice(MODELS)
        fields = {
            "type": chance.choice(get_args(model.model_fields["type"].annotation)),
            "game": chance.choice([game, game, neighbors.id]),
            "version": version,
            "point": f"{chance.choice('abcdefghi')}{chance.randint(1, 9)}",
            "kind": chance.choice(["undo", "draw", "rematch"]),
            "opponent": {
                "kind": chance.choice(["self", "self", "link", "user", "computer"]),
                "name": "nobody",
                "level": 1,
            },
            "settings": chance.choice([SETTINGS, {"opening": "taraguchi10"}]),
            "seat": chance.choice([0, 1, None]),
            "position": POSITION,
            "seek": game,
            "after": 1,
            "text": "hi",
            "color": "white",
            "count": 2,
            "points": ["a2", "c5"],
            "accept": True,
        }
        frame = {name: mutate(value, chance) for name, value in fields.items() if name in model.model_fields}
        text = json.dumps(frame | {"id": number})
        await vandal.socket.send(text if chance.random() > 0.02 else text[: chance.randrange(len(text))])
        while (reply := await vandal.receive())["type"] not in ("ok", "error"):
            if reply["type"] == "game_started":
                game, version = reply["game"]["id"], 0
            elif reply.get("game") == game:
                version = reply.get("version", version)
        assert reply.get("code") not in ("internal_error", "unavailable"), text
        assert reply["id"] in (number, None)
        answers.add(reply.get("code"))
    assert len(answers) > 20  # it got well past parsing
    await neighbors.play("i8 a2 j8 a3 k8 a4 l8")
    assert (await neighbors.view())["result"]["reason"] == "five"


async def test_the_rest_api_with_schemathesis(site, tmp_path):
    finished = await site.match(Match.BLACK_WINS, rated=True)
    neighbors, vandal = await Match.between(*finished.seats, "h8 a1"), await site.user("vandal")
    # Real names and ids, or nearly every request would stop at a 404.
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\ninclude-path-regex = "/games/.+/|/users/.+/"\n'
        f'parameters = {{"path.id" = "{finished.id}", "path.name" = "ada"}}\n'
    )
    process = await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/openapi.json"),
        *("--checks=not_a_server_error", "--phases=coverage,fuzzing", "--max-examples=10", "--seed=1"),
        *("--exclude-path-regex=logout", f"--header=Authorization: {vandal.headers['Authorization']}"),
        cwd=tmp_path,
        env={"NO_PROXY": "127.0.0.1", "NO_COLOR": "1"},
        stdout=subprocess.PIPE,
    )
    report = (await process.communicate())[0].decode()
    assert process.returncode == 0, report
    await neighbors.play("i8 a2 j8 a3 k8 a4 l8")
