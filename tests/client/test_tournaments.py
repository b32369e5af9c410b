"""Tournaments from the SDK and from `wuzi-bot`."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from tests.client.test_bot import online, says
from tests.support.player import PATIENCE
from tests.support.tournament import Event, problems, users
from wuzi.rules import Settings
from wuzi.rules.settings import DaysPerMove
from wuzi_client import Client, FixedBoard, Refused
from wuzi_client.bot.bot import Bot
from wuzi_client.bot.challenge_filter import ChallengeFilter
from wuzi_client.bot.player_pool import PlayerPool
from wuzi_client.bot.tournament_entry import TournamentEntry


@pytest.fixture
async def director(site):
    (player,) = await users(site, "director")
    async with Client(site.url, player.session["token"]) as client:
        yield client


@pytest.mark.slow
async def test_a_followed_slow_tournament_keeps_the_boards_of_every_round(site, director):
    rest, slow = director.rest, Settings(clock=DaysPerMove(days=2))
    id = (await rest.create_tournament("Winter", format="round_robin", settings=slow)).id
    event, followed = Event(site, None, id), await director.watch_tournament(id)
    await followed.watch_wall()
    for player in await users(site, "ada", "bo", "cy"):
        await event.join(player)
    await rest.start_round(id, 1)
    first, second = [(await event.boards(round))[0] for round in (1, 2)]
    await event.win(second, second["players"][0])
    match = await event.match(first)
    for moves in "h8 i9", "a1":
        await match.play(moves)
        await site.time.advance(500)
    await director.request("ping")
    assert followed.view == await rest.tournament(id)
    assert (followed.earlier_wall[1, 1].moves, followed.wall[1].moves) == (["h8", "i9", "a1"], [])


async def test_a_followed_tournament_is_always_what_the_server_would_give(site, director):
    rest, players = director.rest, await users(site, "ada", "bo", "cy", "di", "ed")
    id = (await rest.create_tournament("Open", rounds=2, settings=Settings(size=19), undo=True)).id
    event, followed = Event(site, None, id, players), await director.watch_tournament(id)
    await followed.watch_wall()

    async def agrees():
        await site.time.advance(500)
        await director.request("ping")
        assert followed.view == await rest.tournament(id)
        assert [board.moves for board in followed.wall.values()] == [
            board.moves for board in (await rest.wall(id)).boards
        ]

    await rest.add_players(id, list(event.players))
    await rest.join_tournament(id, await rest.change_entry_code(id))
    await agrees()
    await rest.withdraw(id)
    await rest.edit_tournament(id, tiebreaks=["wins"], invited=["director"])
    await agrees()
    pairing = await rest.fix_pairing(id, 1, [FixedBoard(players=("ed", "ada"))])
    assert pairing == await rest.next_pairing(id)
    await rest.start_round(id, 1)
    match = await event.match((await event.boards())[0])
    await match.play("h8 i9")
    await agrees()
    await match.white.ok("offer", game=match.id, kind="undo")
    await match.black.ok("answer", game=match.id, kind="undo", accept=True)
    await match.play("a1 a2")
    await agrees()
    assert followed.wall[1].moves == ["h8", "a1", "a2"]

    async with site.dropping_one_socket():
        site.link_to(director_socket(director)).transport.abort()
    await rest.set_result(id, 1, 1, (0.5, 0.5))
    await rest.remove_player(id, "bo")
    await rest.post_message(id, "Lunch")
    await director.until(lambda: followed.view.message)
    await event.play_round()
    await rest.start_round(id)
    await followed.say("Good luck")
    await agrees()
    assert [line.text for line in followed.chat] == ["Good luck"]

    await rest.end_tournament(id)
    standings = await followed.finished()
    assert [row.name async for row in rest.crosstable(id)] == [row.name for row in standings]
    assert [placing.score async for placing in rest.placings("ada")] == [0.5]
    assert [each.id async for each in rest.tournaments("finished")] == [id]
    assert (await anext(rest.tournament_log(id))).kind == "ended"
    assert "rank,name,score,wins" in (await rest.standings_file(id)).decode("utf-8-sig")
    with pytest.raises(Refused, match="no tournament"):
        await director.watch_tournament("nothing")
    await director.unwatch_tournament(id)
    assert director.tournaments == {}


def director_socket(client):
    return SimpleNamespace(address=client._socket._socket.local_address)


@pytest.mark.slow
async def test_a_bot_enters_with_a_code_comes_back_plays_and_stops_at_the_end(site, director):
    rest, (ada,) = director.rest, await users(site, "ada")
    form = {"format": "round_robin", "cycles": 2, "entry": "code", "wait": 10}
    id, token = (await rest.create_tournament("Open", **form)).id, (await rest.create_bot("mine")).token
    flags = "--tournament", f"{site.url}/tournaments/{id}"
    async with online(site, "greedy", token, *flags) as bot:
        await says(bot, "needs its entry code")
        assert await bot.wait() == 1

    await rest.add_players(id, ["mine", "ada"])
    await rest.start_round(id)
    await site.time.advance(10_000)
    assert [row.status for row in (await rest.tournament(id)).standings] == ["active", "paused"]
    async with online(site, "greedy", token, *flags, "--code", await rest.entry_code(id)) as bot:
        await says(bot, "Entered Open")
        await ada.ok("seek", opponent={"kind": "user", "name": "mine"})
        await says(bot, "Declining ada")
        (board,) = (await rest.start_round(id)).boards
        await ada.ok("move", game=board.game, version=0, point="h8")
        await ada.until_event(lambda frame: frame["event"]["kind"] == "moved" and frame["event"]["seat"] == 1)
        await ada.ok("resign", game=board.game)
        await says(bot, "Open is over: place 1 of 2, with a score of 1.")
        assert await bot.wait() == 0


@pytest.mark.slow
async def test_a_bot_that_crashes_loses_and_one_that_is_removed_stops(site, director, tmp_path):
    code = "from wuzi.players import Player\n\nclass Bad(Player):\n    def play(self, turn):\n        1 / 0\n"
    (tmp_path / "bad.py").write_text(code)
    rest, _ = director.rest, await users(site, "ada")
    id = (await rest.create_tournament("Open", format="round_robin", cycles=2)).id
    followed, token = await director.watch_tournament(id), (await rest.create_bot("mine")).token
    async with online(site, f"{tmp_path}/bad.py:Bad", token, "--tournament", id) as bot:
        await says(bot, "Entered")
        await rest.add_players(id, ["ada"])
        await rest.start_round(id)
        await says(bot, "ZeroDivisionError")
        await director.until(lambda: followed.view.boards[0].scores)
        assert (followed.view.boards[0].players, followed.view.boards[0].scores) == (("mine", "ada"), (0, 1))
        await rest.remove_player(id, "mine")
        await says(bot, "No longer in Open")
        assert await bot.wait() == 0


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"rate_limits": False}])
async def test_twelve_bots_play_a_double_round_robin_in_which_every_pair_meets_twice(site, director):
    """They are `wuzi-bot`'s own loop, each with a socket. They share one process for their player."""
    rest, pool = director.rest, PlayerPool("attacker", 1, None)
    form = {"format": "round_robin", "cycles": 2, "pause": 0, "players": "bots", "settings": Settings(size=9)}
    # Three stones in a row are prescribed, or the 132 games would take minutes.
    id = (await rest.create_tournament("Contest", openings=["b2 b8 c2 c8 d2 d8"], **form)).id
    anything = ChallengeFilter(
        rules=[], sizes=[], openings=[], opponents=[], rated=None, min_time=0, max_time=None
    )
    async with AsyncExitStack() as stack:
        stack.push_async_callback(pool.close)
        bots = []
        for number in range(12):
            token = (await rest.create_bot(f"bot{number}")).token
            client = await stack.enter_async_context(Client(site.url, token))
            entry = await TournamentEntry.enter(client, pool, id, None)
            bots.append(Bot(client=client, pool=pool, challenge_filter=anything, entry=entry))
        await rest.start_round(id)
        async with asyncio.timeout(5 * PATIENCE):
            await asyncio.gather(*(bot.run() for bot in bots))

    view = await rest.tournament(id)
    assert (view.status, view.round, sum(row.score for row in view.standings)) == ("finished", 22, 132)
    games = [game async for game in rest.games()]
    seatings = Counter(tuple(player.name for player in game.players) for game in games)
    assert seatings == {(a.name, b.name): 1 for a in view.standings for b in view.standings if a != b}
    assert {game.result.reason for game in games} == {"five"}
    assert await problems(site) == []
