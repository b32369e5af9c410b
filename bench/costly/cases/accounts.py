"""Accounts, bots and blocks."""

import asyncio

from costly.case import case
from costly.positions import QUIET_MOVES, SIZE, longest
from costly.stage import PASSWORD, Stage
from wuzi.rules.offers import MAX_UNDOS

# Normalizing sorts these marks, and takes time that grows with the square of their number.
_MARKS = "a" + "\u0301" * 4000 + "\u0316" * 4000


@case()
async def signing_in(stage: Stage) -> None:
    async with stage.measure("fifty guests connect, register and sign in at once"):
        await asyncio.gather(*(stage.guest() for _ in range(50)))
        users = await asyncio.gather(*(stage.user() for _ in range(50)))
        await asyncio.gather(
            *(stage.call("POST /login", {"name": u.name, "password": PASSWORD}) for u in users)
        )
    ada, bo, cy = users[:3]
    async with stage.measure("16 KB of combining marks as a name"):
        await stage.call("POST /users", {"name": _MARKS, "password": "12345678"}, expect="invalid_name")
        await stage.call("POST /login", {"name": _MARKS, "password": ""}, expect="wrong_credentials")
        await stage.call("GET /users/{name}", name=_MARKS[1500:-1500], expect="user_not_found")
        await ada.ask("seek", opponent={"kind": "user", "name": _MARKS}, expect="user_not_found")
    async with stage.measure("the same as a password"):
        await stage.call("POST /login", {"name": ada.name, "password": _MARKS}, expect="wrong_credentials")
    for user in ada, bo, cy:
        for _ in range(19):
            await stage.connect(user.session)
    async with stage.measure("changing a password and signing out, with 20 sockets"):
        await stage.call("GET /me", by=ada)
        await stage.call("POST /me/password", {"password": PASSWORD, "new_password": PASSWORD}, by=ada)
        await stage.call("POST /logout", by=bo)
        await stage.call("POST /me/logout-everywhere", by=cy)


@case()
async def bots_and_deletion(stage: Stage) -> None:
    ada, names = await stage.user(), [f"bot{number}" for number in range(20)]
    async with stage.measure("20 bots with 10 tokens each"):
        for name in names:
            await stage.call("POST /me/bots", {"name": name}, by=ada)
            for _ in range(9):
                token = (await stage.call("POST /me/bots/{name}/tokens", by=ada, name=name)).json()
        await stage.call("GET /me/bots", by=ada)
    bot = await stage.connect({"token": token["token"], "user": {"name": name}})
    for number in range(100):
        await ada.solo_game(**longest(number))
        await bot.solo_game(**longest(number))
    async with stage.measure("deleting a bot, and an account, each with 100 large games"):
        await stage.call("DELETE /me/bots/{name}/tokens/{id}", by=ada, name=name, id=token["id"])
        await stage.call("DELETE /me/bots/{name}", by=ada, name=name)
        await stage.call("POST /me/delete", {"password": PASSWORD}, by=ada)


@case()
async def blocks(stage: Stage) -> None:
    ada = await stage.user()
    names = [(await stage.call("POST /guests")).json()["user"]["name"] for _ in range(1000)]
    async with stage.measure("1,000 blocks"):
        for name in names:
            await stage.call("PUT /me/blocks/{name}", by=ada, name=name)
        await stage.call("GET /me/blocks", by=ada)
        await ada.ask("watch_lobby")
        await stage.call("DELETE /me/blocks/{name}", by=ada, name=name)


@case()
async def guest_games(stage: Stage) -> None:
    ada, guest = await stage.user(), await stage.guest()
    settings = {"size": SIZE, "clock": None}
    game = (await ada.ask("seek", settings=settings, seat=0, opponent={"kind": "link"}))["seek"]
    await guest.ask("accept", seek=game)
    for version, point in enumerate(QUIET_MOVES):
        await (ada, guest)[version % 2].ask("move", game=game, version=version, point=point)
    for _ in range(MAX_UNDOS):
        await guest.ask("offer", game=game, kind="undo")
        version = (await ada.ask("answer", game=game, kind="undo", accept=True))["version"]
        await guest.ask("move", game=game, version=version, point=point)
    await guest.ask("resign", game=game)
    for number in range(100):
        await guest.solo_game(**longest(number))
    async with stage.measure("taking along 100 large games, beside the longest against the account"):
        await stage.call(
            "POST /login", {"name": ada.name, "password": PASSWORD, "take_guest_games": True}, by=guest
        )
