"""Directing and playing a tournament through the routes, as a client does."""

from itertools import count

import pytest

from tests.support.player import Match
from wuzi.services.accounts.tokens import new_token
from wuzi.store.maintenance.check import DatabaseCheck

_numbers = count(1)

on_both_databases = pytest.mark.parametrize(
    "database_url", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)], indirect=True
)


async def users(site, *names):
    """Registered and connected, without the cost of hashing passwords."""
    players = []
    for name in names:
        secret, token = new_token(site.time.now(), 10**8)
        user = await site.services.removal.users.add(name, "no password", token, site.time.now())
        players.append(await site.connect({"token": secret, "user": {"id": user.id, "name": name}}))
    return players


async def problems(site):
    """What `wuzi db check` would say."""
    return [problem async for problem in DatabaseCheck(site.database).problems()]


class Event:
    """`players` are by name. Requests are the director's unless they name somebody."""

    def __init__(self, site, director, id, players=()):
        self.site, self.director, self.id = site, director, id
        self.path = f"/tournaments/{id}"
        self.players = {player.name: player for player in players}

    def __getitem__(self, name):
        return self.players[name]

    @classmethod
    async def create(cls, site, names="", director=None, **form):
        director = director or (await users(site, f"director{next(_numbers)}"))[0]
        response = await site.post("/tournaments", {"name": "Spring Open"} | form, headers=director.headers)
        assert response.status_code == 201, response.text
        event = cls(site, director, response.json()["id"])
        for player in await users(site, *names.split()):
            await event.join(player)
        return event

    async def send(self, method, path, body=None, by=None):
        url, headers = f"/api/v1{self.path}{path}", (by or self.director).headers
        return await self.site.http.request(method, url, json=body, headers=headers)

    async def do(self, method, path, body=None, by=None):
        response = await self.send(method, path, body, by)
        assert response.status_code == 200, response.text
        return response.json()

    async def refused(self, method, path, body=None, by=None):
        """Gives the error's code, and checks that nothing has changed."""
        before = await self.view()
        response = await self.send(method, path, body, by)
        assert 400 <= response.status_code < 500, response.text
        assert await self.view() == before
        return response.json()["error"]["code"]

    async def join(self, player, **body):
        self.players[player.name] = player
        return await self.do("POST", "/join", body, player)

    async def start(self):
        return (await self.do("POST", "/start", {}))["boards"]

    async def view(self):
        return await self.site.get(self.path)

    async def boards(self, round=None):
        if round is None:
            return (await self.view())["boards"]
        return (await self.site.get(f"{self.path}/rounds/{round}"))["items"]

    async def scores(self):
        return {row["name"]: row["score"] for row in (await self.view())["standings"]}

    async def statuses(self):
        return {row["name"]: row["status"] for row in (await self.view())["standings"]}

    async def log(self):
        return (await self.site.get(f"{self.path}/log", limit=200))["items"][::-1]

    async def kinds(self):
        return [line["kind"] for line in await self.log()]

    async def calls(self, name):
        """Why the player has been called since the last look."""
        return [call["reason"] for call in await self[name].pushed("tournament_call")]

    async def game(self, board):
        return await self.site.get(f"/games/{board['game']}")

    async def restart(self, *, after=0, back=None, **settings):
        """Those who are `back`, by default everybody, connect and look at their games again."""
        await self.site.restart(after=after, **settings)
        for name in self.players if back is None else back:
            player = self.players[name] = await self.site.connect(self[name].session)
            for game in (await player.ok("watch_lobby"))["lobby"]["games"]:
                await player.ok("watch", game=game["id"])

    async def match(self, board):
        game = await self.site.get(f"/games/{board['game']}")
        return Match(game, *(self.players[name] for name in board["players"]))

    async def win(self, board, winner):
        """The other player resigns."""
        (loser,) = set(board["players"]) - {winner}
        await self.players[loser].ok("resign", game=board["game"])
        await self.site.time.advance(0)

    async def play_round(self):
        """Whoever comes first in the alphabet wins."""
        boards = await self.boards()
        for board in boards:
            if board["game"] and board["scores"] is None:
                await self.win(board, min(board["players"]))
        return boards

    async def set_result(self, round, board, *scores, **fields):
        return await self.do("PUT", f"/rounds/{round}/boards/{board}", {"scores": scores, **fields})
