"""Seeks, and the lists that show them."""

import asyncio

from costly.case import case
from costly.positions import hardest, longest
from costly.stage import Stage


@case()
async def large_seeks(stage: Stage) -> None:
    ada, bo = await stage.guest(), await stage.guest()
    for number in range(99):
        await ada.solo_game(**longest(number))
    seekers = [await stage.guest() for _ in range(50)]
    async with stage.measure("500 public seeks with 1,000 moves each"):
        for number in range(500):
            settings = longest(number % 200) | {"clock": {"initial": 600 + number}}
            await seekers[number // 10].ask("seek", settings=settings)
    async with stage.measure("the server's own rounds over them"):
        await asyncio.sleep(3)
    async with stage.measure("the lobby with them, for a user with 99 such games"):
        await ada.ask("watch_lobby")
        await ada.ask("unwatch_lobby")
    hard = hardest()
    async with stage.measure("an invitation with the hardest fouls, canceled, declined and accepted"):
        for who, answer in (bo, "cancel"), (ada, "decline"), (ada, "accept"):
            seek = (await bo.ask("seek", settings=hard, opponent={"kind": "user", "name": ada.name}))["seek"]
            await who.ask(answer, seek=seek)
        link = (await bo.ask("seek", settings=longest(), opponent={"kind": "link"}))["seek"]
        await stage.call("GET /seeks/{id}", id=link)
        await stage.call("GET /activity")


@case()
async def many_seeks(stage: Stage) -> None:
    seekers = [await stage.guest() for _ in range(300)]
    async with stage.measure("300 guests each open 10 seeks that fit no other"):
        for number in range(3000):
            settings = {"clock": {"initial": 600 + number % 10}}
            await seekers[number // 10].ask("seek", settings=settings, seat=0, expect="ok too_many_seeks")
    async with stage.measure("the server's own rounds over them, and the lobby"):
        await seekers[0].ask("watch_lobby")
        await asyncio.sleep(3)


@case()
async def waiting_seeks_and_slow_games(stage: Stage) -> None:
    ada, seekers = await stage.guest(), [await stage.guest() for _ in range(150)]
    async with stage.measure("150 guests each leave 20 slow seeks, 3 of them challenges to one player"):
        for number in range(3000):
            opponent = {"kind": "user", "name": ada.name} if number % 20 < 3 else {"kind": "anyone"}
            settings = {"clock": {"days": 1 + number % 10}, "size": 15 + number % 20 // 10}
            await seekers[number // 20].ask("seek", settings=settings, seat=0, opponent=opponent)
    async with stage.measure("that player's lobby, and accepting 50 of them"):
        for seek in (await ada.ask("watch_lobby"))["lobby"]["seeks"][:50]:
            await ada.ask("accept", seek=seek["id"])
        await ada.ask("watch_lobby")
