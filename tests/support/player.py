"""A client of the socket, as simple as a test can use."""

import asyncio
import itertools
import json
import os

import httpx
from websockets.asyncio.client import connect

PATIENCE = int(os.environ.get("WUZI_TEST_PATIENCE", "60"))


class Player:
    def __init__(self, session, socket):
        self.session = session
        self.id = session["user"]["id"]
        self.name = session["user"]["name"]
        self.headers = bearer(session)
        self.socket = socket
        self.address = socket.local_address
        self.inbox = []
        self._ids = itertools.count(1)

    @classmethod
    async def connect(cls, url, session, query="", **options):
        address = url.replace("http", "ws", 1) + "/api/v1/ws" + query
        options = {"proxy": None, "max_queue": None} | options
        return cls(session, await connect(address, additional_headers=bearer(session), **options))

    async def receive(self):
        return json.loads(await asyncio.wait_for(self.socket.recv(), PATIENCE))

    async def request(self, type, **fields):
        """Send a request and give its reply. Pushes that come first go to the inbox."""
        return await self.reply_to(await self.send(type, **fields))

    async def send(self, type, **fields):
        id = next(self._ids)
        await self.socket.send(json.dumps({"type": type, "id": id, **fields}))
        return id

    async def reply_to(self, id):
        while (frame := await self.receive()).get("id") != id:
            self.inbox.append(frame)
        return frame

    async def ok(self, type, **fields):
        reply = await self.request(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def error(self, type, **fields):
        reply = await self.request(type, **fields)
        assert reply["type"] == "error", reply
        assert reply["message"]
        return reply["code"]

    async def pushed(self, type):
        """Take every push of a type that the server has sent so far. A ping marks the end of them."""
        await self.ok("ping")
        found = [frame for frame in self.inbox if frame["type"] == type]
        self.inbox = [frame for frame in self.inbox if frame["type"] != type]
        return found

    async def until_event(self, wanted):
        """Wait for the next event that `wanted` is true of, dropping those before it."""
        while True:
            frame = self.inbox.pop(0) if self.inbox else await self.receive()
            if frame["type"] == "event" and wanted(frame):
                return frame

    async def until(self, *types):
        """Wait for the next push of one of these types, leaving the others in the inbox."""
        while not (found := [frame for frame in self.inbox if frame["type"] in types]):
            self.inbox.append(await self.receive())
        self.inbox.remove(found[0])
        return found[0]

    async def started_game(self):
        (started,) = await self.pushed("game_started")
        return started["game"]

    async def event_kinds(self):
        return [frame["event"]["kind"] for frame in await self.pushed("event")]


def bearer(session):
    return {"Authorization": f"Bearer {session['token']}"}


class Match:
    """A game, with its players by seat."""

    BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8"

    def __init__(self, game, *players):
        by_name = {player.name: player for player in players}
        self.id = game["id"]
        self.seats = [by_name[player["name"]] for player in game["players"]]
        self.black, self.white = self.seats

    @classmethod
    async def between(cls, first, second, moves="", **settings):
        await first.ok("seek", settings=settings)
        await second.ok("seek", settings=settings)
        game = await first.started_game()
        assert await second.started_game() == game
        match = cls(game, first, second)
        await match.play(moves)
        return match

    async def view(self):
        return (await self.black.ok("watch", game=self.id))["game"]

    async def play(self, moves):
        game = await self.view()
        version = game["version"]
        for ply, point in enumerate(moves.split(), len(game["moves"])):
            move = {"type": "pass"} if point == "pass" else {"type": "move", "point": point}
            version = (await self.seats[ply % 2].ok(game=self.id, version=version, **move))["version"]


async def guests_at(url, count):
    async with httpx.AsyncClient(trust_env=False, verify=False) as http:
        sessions = [(await http.post(f"{url}/api/v1/guests")).json() for _ in range(count)]
    return [await Player.connect(url, session) for session in sessions]
