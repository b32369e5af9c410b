"""The SDK of 0.1.0 itself, taken from the repository's history, on a site that has slow games and seeks."""

import asyncio
import json
import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.machine import ROOT
from tests.support.player import PATIENCE
from tests.support.slow import slow_game, to
from tests.support.tournament import users

RELEASE = "7cd8812"


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def released(tmp_path):
    command = ["git", "archive", "--format=zip", RELEASE, "server/wuzi", "client/wuzi_client"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"This needs a clone that has the commit {RELEASE}.")
    with ZipFile(BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path)
    return tmp_path


async def lose(player, game_id):
    for version, point in zip((1, 3, 5, 7), ("a1", "a2", "a3", "a4"), strict=True):
        await player.until_event(lambda it, at=version: (it["game"], it["version"]) == (game_id, at))
        await player.ok("move", game=game_id, version=version, point=point)


@pytest.mark.slow
async def test_it_connects_lists_games_and_plays(site, released):
    ada, bo = await users(site, "ada", "bo")
    slow = await slow_game(ada, bo, rated=True)
    old, new = slow.seats
    await site.restart(after=60_000)  # so that the log has a refund
    new = await site.connect(new.session)
    await new.ok("watch", game=slow.id)
    await new.ok("seek", settings={"clock": {"days": 14}, "rated": True})
    await new.ok("seek", settings={"clock": {"days": 1}}, opponent=to(old))
    live = (await new.ok("seek", seat=1, opponent=to(old)))["seek"]

    program = await asyncio.create_subprocess_exec(
        *(sys.executable, Path(__file__).with_name("released_sdk_program.py")),
        *(site.url, old.session["token"], live, slow.id),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(str(released / it) for it in ("server", "client"))},
        stdout=subprocess.PIPE,
    )
    try:
        for game_id in live, slow.id:
            await lose(new, game_id)
        output, _ = await asyncio.wait_for(program.communicate(), PATIENCE)
    finally:
        if program.returncode is None:
            program.kill()
            await program.wait()

    seen = json.loads(output)
    assert Path(seen.pop("sdk")).is_relative_to(released)
    assert seen == {
        "seeks": [600, 600, 600],
        "games": [slow.id],
        "live": ["five", 11],
        "slow": ["five", 12],
        "finished": 2,
        "ratings": [],
    }
