"""The largest tournaments, the longest forms, and everything that can be done to them."""

import asyncio
from typing import Any

from costly.case import case
from costly.positions import hardest
from costly.stage import Stage
from costly.visitor import Json, Visitor
from wuzi.protocol import tournaments as most
from wuzi.store.db.database import Database

_WIDE = "\ufdfa"
_OPENING = " ".join(f"{column}{row}" for row in (2, 5, 8, 11) for column in "cdefg")


class Event:
    def __init__(self, stage: Stage, director: Visitor, id: str) -> None:
        self.stage, self.director, self.id = stage, director, id

    @classmethod
    async def create(cls, stage: Stage, director: Visitor, **form: object) -> "Event":
        response = await stage.call("POST /tournaments", {"name": "Open"} | form, by=director)
        return cls(stage, director, response.json()["id"])

    async def do(self, action: str, body: Json | None = None, **options: Any) -> Any:
        """`action` is like "POST /start", and is the director's unless `by` names somebody."""
        method, _, path = action.partition(" ")
        options.setdefault("by", self.director)
        response = await self.stage.call(f"{method} /tournaments/{{id}}{path}", body, id=self.id, **options)
        return response.json() if "json" in response.headers["content-type"] else None

    async def read_all(self) -> None:
        for path in "", "/wall", "/log", "/crosstable", "/standings.csv":
            await self.do(f"GET {path}", query={"limit": 200})
        await self.do("GET /rounds/{round}", round="1")


async def _guests(stage: Stage, count: int) -> list[str]:
    return [(await stage.call("POST /guests")).json()["user"]["name"] for _ in range(count)]


@case()
async def long_forms(stage: Stage) -> None:
    ada, names = await stage.user(), await _guests(stage, most.MAX_SWISS_PLAYERS)
    form: Json = {
        "name": _WIDE * most.MAX_NAME,
        "description": _WIDE * most.MAX_DESCRIPTION,
        "settings": {"rule": "renju"},
        "openings": [_OPENING] * most.MAX_OPENINGS,
        "invited": names,
    }
    async with stage.measure("a tournament with 64 long openings and 512 invited"):
        event = await Event.create(stage, ada, **form)
        await event.do("PATCH", form | {"settings": {"rule": "renju", "size": 19}, "invited": names[1:]})
    async with stage.measure("512 names of nobody"):
        await event.do(
            "POST /players",
            {"names": [f"{n}{_WIDE * 18}" for n in range(most.MAX_SWISS_PLAYERS)]},
            expect="user_not_found",
        )
    for _ in range(200):
        last = await Event.create(
            stage, ada, **form | {"invited": [], "openings": ["D4"] * most.MAX_OPENINGS}
        )
    async with stage.measure("the longest lists of tournaments"):
        await stage.call("GET /tournaments", query={"limit": 200})
        await stage.call("GET /me/tournaments", by=ada)
        await stage.call("GET /catalog/tournaments")
    async with stage.measure("codes, messages and chat"):
        await last.do("GET /code")
        await last.do("POST /code")
        await last.do("POST /messages", {"text": _WIDE * most.MAX_MESSAGE})
        for _ in range(100):
            await ada.ask("tournament_chat", tournament=last.id, text=_WIDE * 300)
        await ada.ask("watch_tournament", tournament=last.id)


@case()
async def largest_round(stage: Stage) -> None:
    ada, names = await stage.user(), await _guests(stage, most.MAX_SWISS_PLAYERS - 1)
    event = await Event.create(stage, ada, settings={"rule": "renju"}, openings=[_OPENING], wait=3600)
    async with stage.measure("512 players entered"):
        await event.do("POST /players", {"names": names})
        for action in "join", "withdraw", "join":
            await event.do(f"POST /{action}")
    async with stage.measure("their pairing, seen and fixed"):
        boards = [{"players": board["players"]} for board in (await event.do("GET /pairing"))["items"]]
        await event.do("PUT /pairing", {"round": 1, "boards": boards})
    async with stage.measure("256 games started, with 20 prescribed stones each"):
        await event.do("POST /start")
    async with stage.measure("510 players found missing"):
        await asyncio.sleep(12)
    async with stage.measure("its page, wall, log, crosstable and CSV"):
        await event.read_all()
        for type in "watch_tournament", "watch_wall", "unwatch_wall", "unwatch_tournament":
            await ada.ask(type, tournament=event.id)
    async with stage.measure("its games as SGF"):
        await event.do("GET /record")
    async with stage.measure("paused, resumed, a player removed, and ended with 256 games running"):
        await event.do("POST /pause")
        await event.do("POST /resume")
        await event.do("DELETE /players/{name}", name=names[0])
        await event.do("POST /end")
        await asyncio.sleep(3)


@case()
async def nobody_comes(stage: Stage) -> None:
    ada, names = await stage.user(), await _guests(stage, most.MAX_SWISS_PLAYERS)
    event = await Event.create(stage, ada, wait=most.MIN_WAIT)
    await event.do("POST /players", {"names": names})
    await event.do("POST /start")
    async with stage.measure("256 games forfeited at one moment"):
        while (await event.do("GET"))["playing"]:  # noqa: ASYNC110
            await asyncio.sleep(1)


@case()
async def slow_round_robin(stage: Stage) -> None:
    ada, players = await stage.user(), [await stage.user() for _ in range(most.MAX_SLOW_PLAYERS[1])]
    settings = {"rule": "renju", "clock": {"days": 1}}
    event = await Event.create(stage, ada, format="round_robin", settings=settings, openings=[_OPENING])
    for player in players:
        await event.do("POST /join", by=player)
    async with stage.measure("190 slow games started, with 20 prescribed stones each"):
        await event.do("POST /start")
    async with stage.measure("their page and wall, a player withdrawn, and the end"):
        await event.read_all()
        await event.do("POST /withdraw", by=players[0])
        await event.do("POST /end")


@case()
async def hardest_fouls(stage: Stage) -> None:
    ada, names = await stage.user(), await _guests(stage, 100)
    async with stage.measure("50 games started from the position with the hardest fouls"):
        event = await Event.create(stage, ada, settings=hardest())
        await event.do("POST /players", {"names": names})
        await event.do("POST /start")


async def _fill_in_results(stage: Stage) -> None:
    """In SQL, since 7,000 requests would take minutes."""
    database = Database(stage.database_url)
    async with database.write() as connection:
        await connection.exec_driver_sql("UPDATE tournaments SET playing = 0, version = version + 1")
        await connection.exec_driver_sql(
            "UPDATE tournament_boards SET outcome = 'played', version = (SELECT version FROM tournaments),"
            " seat0_score = number & 1, seat1_score = 1 - (number & 1) WHERE outcome IS NULL"
        )
    await database.close()


@case()
async def longest_history(stage: Stage) -> None:
    ada, names = await stage.user(), await _guests(stage, most.MAX_SWISS_PLAYERS)
    rounds = most.MAX_SWISS_ROUNDS
    event = await Event.create(stage, ada, rounds=rounds, over_the_board=True)
    await event.do("POST /players", {"names": names})
    for _ in range(1, rounds):
        await event.do("POST /start")
        await _fill_in_results(stage)
    await stage.restart()
    async with stage.measure("29 rounds of 512 players, read for the first time"):
        await event.read_all()
    async with stage.measure("the last round paired, and the tournament ended"):
        await event.do("POST /start")
        await event.do("POST /end")
    async with stage.measure("a correction in round 1, and a player's results"):
        await event.do("PUT /rounds/{round}/boards/{board}", {"scores": [0, 0]}, round="1", board="1")
        await stage.call("GET /users/{name}/tournaments", name=names[0])
