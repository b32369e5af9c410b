"""Moves, offers and chat, and showing a game."""

import asyncio
from typing import Any, get_args

from costly.case import case
from costly.positions import QUIET_MOVES, SIZE, hardest, longest, tangled
from costly.stage import Stage
from costly.visitor import Visitor
from wuzi.records import Format
from wuzi.rules.offers import MAX_UNDOS
from wuzi.rules.solo import MAX_SIDE_CHANGES


class _Table:
    """A game on one device. It keeps track of the version."""

    def __init__(self, player: Visitor, game: str) -> None:
        self.player, self.game, self._version = player, game, 0

    async def do(self, type: str, **fields: Any) -> None:
        reply = await self.player.ask(type, game=self.game, version=self._version, **fields)
        self._version = reply.get("version", self._version)

    async def undo(self, seat: int) -> None:
        await self.do("offer", kind="undo", seat=seat)
        await self.do("answer", kind="undo", accept=True, seat=1 - seat)


@case()
async def fouls(stage: Stage) -> None:
    hard, ada = hardest(), await stage.guest()
    async with stage.measure("positions: the hardest fouls, fouls past the budget, the most moves"):
        await stage.call("POST /positions", hard)
        await stage.call("POST /positions", tangled(first="black"), expect="position_too_complex")
        await stage.call("POST /positions", longest())
    table = _Table(ada, await ada.solo_game(**tangled()))
    async with stage.measure("moves, passes, undos and redos where fouls take the whole budget"):
        for point in [f"{column}{row}" for row in range(1, 23, 2) for column in "afl"]:
            await table.do("move", point=point)
            await table.do("pass")
        await table.undo(0)
        await table.do("redo")
    async with stage.measure("catching up on all of those"):
        await ada.ask("watch", game=table.game, after=0)
    table = _Table(ada, await ada.solo_game(fouls="claim", **tangled()))
    async with stage.measure("claiming a foul there"):
        await table.do("move", point="a22")
        await table.do("move", point="f11")
        await table.do("claim_foul", expect="ok position_too_complex")


@case()
async def openings(stage: Stage) -> None:
    ada = await stage.guest()
    table = _Table(ada, await ada.solo_game(rule="renju", size=21, opening="soosorv8"))
    async with stage.measure("an opening with the most proposals"):
        for point in "k11", "k12", "l13":
            await table.do("move", point=point)
        await table.do("choose_color", color="white")
        await table.do("move", point="a1")
        await table.do("declare", count=8)
        await table.do("choose_color", color="black")
        await table.do("propose", points=[f"b{row}" for row in range(1, 22)] * 130, expect="wrong_count")
        await table.do("propose", points=[f"b{row}" for row in range(1, 9)])
        await table.do("select", point="b1")
    async with stage.measure("aborting a game of 1,000 moves"):
        await ada.ask("abort", game=await ada.solo_game(**longest()))


@case()
async def longest_game(stage: Stage) -> None:
    ada = await stage.user()
    table = _Table(ada, game := await ada.solo_game(rule="renju", size=SIZE, fouls="claim"))
    async with stage.measure("a game with the most moves, undos and changes of sides"):
        for point in QUIET_MOVES:
            await table.do("move", point=point)
        for _ in range(MAX_UNDOS):
            await table.undo(0)
            await table.do("redo")
        for _ in range(MAX_SIDE_CHANGES):
            await table.do("change_sides")
    await stage.restart()
    ada = await stage.connect(ada.session)
    async with stage.measure("opening it after a restart"):
        last = (await stage.call("GET /games/{id}", id=game)).json()["seq"]
    async with stage.measure("catching up on its last 200 events"):
        await ada.ask("watch", game=game, after=last - 200)
        await ada.ask("attend", game=game)
    async with stage.measure("resigning it, and a rematch"):
        await ada.ask("resign", game=game)
        await ada.ask("offer", game=game, kind="rematch")
        await ada.ask("watch_rematch", game=game)
        await ada.ask("unwatch", game=game)
        await ada.ask("ping")
    async with stage.measure(f"its {last:,} events"):
        await stage.call("GET /games/{id}/events", id=game)
    async with stage.measure("it as a file of each format, and among its user's games"):
        for format in *get_args(Format), "json":
            await stage.call(
                "GET /games/{id}/record", id=game, query={"format": format}, expect="ok cannot_write"
            )
        await stage.call("GET /users/{name}/record", name=ada.name)


@case()
async def audience(stage: Stage) -> None:
    ada = await stage.guest()
    table = _Table(ada, game := await ada.solo_game(**longest()))
    watchers = [await stage.guest() for _ in range(200)]
    async with stage.measure("200 spectators, one after another, and a move that they all see"):
        for watcher in watchers:
            await watcher.ask("watch", game=game)
            await watcher.ask("watch_chat", game=game)
        await table.do("move", point="a22")
    async with stage.measure("100 of the longest chat lines to them, and reading those"):
        marks = "".join(map(chr, range(0xF90, 0xF98))) + "\u0301" * 15
        for watcher in watchers[:100]:
            await watcher.ask("chat", game=game, text=("a" + marks) * 27 + "\u0301" * 7000)
        await watchers[-1].ask("watch_chat", game=game)
    async with stage.measure("one user's 20 sockets ask for it at once"):
        sockets = [await stage.connect(ada.session) for _ in range(19)]
        await asyncio.gather(*(each.ask("watch", game=game, after=0) for each in (ada, *sockets)))
