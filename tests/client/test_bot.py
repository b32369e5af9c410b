import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from tests.support.machine import ROOT
from tests.support.player import PATIENCE
from wuzi.players import GreedyPlayer, Turn
from wuzi.rules import Opening, Rule, Settings, replay
from wuzi_client import Client, Opponent, Refused, Rest

BOT = [sys.executable, "-m", "wuzi_client.bot"]


@pytest.fixture
async def ada(site):
    async with Client(site.url, (await site.register("ada")).json()["token"]) as ada:
        yield ada


@asynccontextmanager
async def online(site, player, token, *flags):
    process = await asyncio.create_subprocess_exec(
        *BOT, player, "--server", site.url, "--token", token, *flags, stderr=subprocess.PIPE
    )
    try:
        await says(process, "is online")
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def says(process, words):
    heard = ""
    while words not in heard:
        line = (await asyncio.wait_for(process.stderr.readline(), PATIENCE)).decode()
        assert line, heard
        heard += line
    return heard


async def play_out(game):
    while await game.my_turn():
        state = replay(await game.events())
        await game.submit(GreedyPlayer(1).act(Turn.of(state, game.seats[0], state.updated_at)))
    return game.view.result


async def test_the_guides_ten_line_bot_plays_an_arena_match_and_then_a_rated_game(site, ada, tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/arena.md").read_text(), re.DOTALL)[1]
    assert len([line for line in code.splitlines() if line]) <= 10
    (tmp_path / "my_bot.py").write_text(code)
    player = f"{tmp_path}/my_bot.py:MyBot"
    arena = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "wuzi",
        "arena",
        player,
        "random",
        "--games",
        "2",
        "--json",
        cwd=tmp_path,
        stdout=subprocess.PIPE,
    )
    assert '"standings"' in (await arena.communicate())[0].decode()

    async with Rest(site.url, (await site.register("bo")).json()["token"]) as owner:
        token = (await owner.create_bot("mine")).token
    async with online(site, player, token, "--seek", "--games", "1") as bot:
        await ada.watch_lobby()
        (seek,) = await ada.until(lambda: ada.lobby.seeks)
        result = await play_out(await ada.accept(seek.id))
        assert await bot.wait() == 0
    assert result.reason in ("five", "no_five_possible", "full_board")
    assert [row.name async for row in ada.rest.leaderboard(Rule.FREESTYLE, bots=True)] == ["mine"]


@pytest.mark.slow
async def test_a_bot_filters_challenges_answers_offers_and_picks_its_games_up_after_a_kill(site, ada):
    token, it = (await ada.rest.create_bot("mine")).token, Opponent("user", name="mine")
    async with Client(site.url, token) as earlier_run:
        await earlier_run.seek(Settings(size=20))
    await ada.watch_lobby()
    async with online(site, "greedy", token, "--size", "15", "--at-once", "2") as bot:
        with pytest.raises(Refused, match="declined"):
            await ada.play(Settings(size=9), it)
        await says(bot, "does not fit --size")
        await ada.until(lambda: not ada.lobby.seeks)
        casual = await ada.play(Settings(), it, seat=0)
        swap = await ada.play(Settings(rule=Rule.RENJU, opening=Opening.TARAGUCHI10, rated=True), it)
        with pytest.raises(Refused, match="declined"):
            await ada.play(Settings(), it)

        await casual.move("h8")
        await casual.my_turn()
        await casual.offer("draw")
        await ada.until(lambda: not casual.view.offers)
        await casual.offer("undo")
        await ada.until(lambda: not casual.view.moves)
    await casual.move("a1")

    async with online(site, "greedy", token) as bot:
        results = await asyncio.gather(play_out(casual), play_out(swap))
        assert {result.reason for result in results} <= {"five", "no_five_possible", "full_board"}
        await casual.offer("rematch")
        await ada.until(lambda: ada.lobby.games)
        (listed,) = await ada.rest.bots()
        await ada.rest.revoke_bot_token("mine", listed.tokens[0].id)
        assert "Traceback" not in await says(bot, "revoked")
        assert await bot.wait() == 1


async def test_a_bot_that_keeps_failing_gives_up_and_says_why(site, ada, tmp_path):
    (tmp_path / "bad.py").write_text(
        "from wuzi.players import Player\nclass Bad(Player):\n    play = lambda _, turn: turn.moves[0]\n"
    )
    async with online(site, f"{tmp_path}/bad.py:Bad", (await ada.rest.create_bot("bad")).token) as bot:
        game = await ada.play(opponent=Opponent("user", name="bad"), seat=0)
        await game.move("h8")
        assert (await game.result()).reason == "aborted"
        await says(bot, "bad.py:Bad broke a rule: There is already a stone on h8.")
        bot.terminate()
        assert await bot.wait() == 0


@pytest.mark.parametrize(
    ("player", "cause"), [("greedy", "greedy: The token is wrong"), ("no.py:Bot", "no.py")]
)
async def test_a_bad_token_or_player_is_named(site, player, cause):
    process = await asyncio.create_subprocess_exec(
        *BOT, player, "--server", site.url, "--token", "x", stderr=subprocess.PIPE
    )
    message = (await process.communicate())[1].decode()
    assert (process.returncode, message.count("\n")) == (1, 1), message
    assert cause in message
