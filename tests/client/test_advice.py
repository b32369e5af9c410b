import asyncio

import pytest

from wuzi.rules import ChooseColor, Color, Declare, Move, Opening, Propose, Rule, Select, Settings
from wuzi_client import Client, Opponent, RematchStarted


@pytest.fixture
def settings():
    return {"computer": True, "computer_workers": 1}


async def warm_up(client):
    await (await client.play(opponent=Opponent("computer", level=1), seat=1)).my_turn()


@pytest.mark.slow
async def test_advice_leads_through_every_step_of_an_opening(site):
    async with Client(site.url) as client:
        await warm_up(client)
        game = await client.play(Settings(rule=Rule.RENJU, opening=Opening.SOOSORV8), Opponent("self"))
        taken = []
        while game.view.in_opening:
            command = await game.advice()
            await game.submit(command)
            taken.append(type(command))
    assert taken == [Move, Move, Move, ChooseColor, Move, Declare, ChooseColor, Propose, Select]


@pytest.mark.slow
async def test_advice_for_taraguchis_ten_is_accepted(site):
    async with Client(site.url) as client:
        await warm_up(client)
        game = await client.play(Settings(rule=Rule.RENJU, opening=Opening.TARAGUCHI10), Opponent("self"))
        for point in "h8", "h9", "h10":
            await game.move(point)
            await game.choose_color(Color.BLACK)
        await game.move("h7")
        await game.submit(await game.advice("propose"))
        assert len(game.view.proposals) == 10


async def test_a_spectator_hears_of_the_rematch(site):
    match = await site.match("h8 i9")
    async with Client(site.url) as client:
        game, updates = await client.watch(match.id), asyncio.Queue()
        client.listen(lambda update: isinstance(update, RematchStarted) and updates.put_nowait(update))
        await match.white.ok("resign", game=match.id)
        assert await game.watch_rematch() is None
        for player in match.seats:
            await player.ok("offer", game=match.id, kind="rematch")
        rematch = (await match.view())["rematch"]
        assert await asyncio.wait_for(updates.get(), 30) == RematchStarted(game=match.id, rematch=rematch)
        assert await game.watch_rematch() == rematch
