"""What users install must work far from this checkout."""

import asyncio
import re
import subprocess
import sys

import httpx
import pytest

from tests.support.machine import ROOT, missing
from tests.support.player import Match, guests_at
from tests.support.process import ServerProcess


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder)  # by way of an sdist, so that is tested too
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not (ROOT / ".git").exists():
        missing("A git repository", "Run the tests in a clone.")
    return f"git+{ROOT.as_uri()}"


async def play_a_game(url):
    match = await Match.between(*await guests_at(url, 2), Match.BLACK_WINS)
    result = (await match.view())["result"]
    for player in match.seats:
        await player.socket.close()
    return result


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Shared, so that the dependencies are installed once."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder


@pytest.fixture(params=[wheel, git_url])
def programs(request, venv, tmp_path):
    pip = venv / "bin/pip"
    run(pip, "install", "--no-compile", "--constraint", "requirements.txt", request.param(tmp_path))
    yield venv / "bin"
    run(pip, "uninstall", "--yes", "wuzi")


@pytest.mark.slow
def test_an_installed_wuzi_serves_the_client_and_a_whole_game(programs, tmp_path):
    with ServerProcess("sqlite:///wuzi.db", command=[programs / "wuzi"], cwd=tmp_path) as server:
        page = httpx.get(server.url, trust_env=False).text
        script = re.search(r'src="(/assets/index-.+?\.js)"', page)[1]
        assert "game_started" in httpx.get(server.url + script, trust_env=False).text
        assert asyncio.run(play_a_game(server.url)) == {"winner": 0, "reason": "five"}
    run(programs / "wuzi-bot", "--help")
    run(programs / "python", "-c", "from wuzi.puzzles import stock; assert len(stock.load()) >= 3000")
    without_qt = subprocess.run([programs / "wuzi-desktop"], cwd=tmp_path, capture_output=True, text=True)
    assert (without_qt.returncode, "[desktop]" in without_qt.stderr) == (1, True)
