"""Setting up what a browser will show through the API, which is much quicker than clicking there."""

import itertools

import httpx

from tests.support.player import Match, Player

PASSWORD = "correct horse"
_numbers = itertools.count(1)


def new_name():
    return f"user{next(_numbers)}"


class Scene:
    """A visitor, and the sockets of the people around them. Leaving the block closes the sockets."""

    def __init__(self, server, visitor):
        self.server, self.visitor, self.page = server, visitor, visitor.page
        self._players = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for player in self._players:
            await player.socket.close()

    async def me(self, name=None):
        """Make the visitor a new guest, or a new user if there is a name, and give a socket of theirs."""
        path, body = _sign_up(name)
        return await self._connect(await (await self.page.request.post(path, data=body)).json())

    async def stranger(self, name=None):
        return await self._enter(*_sign_up(name))

    async def sign_in(self, name):
        return await self._enter("/api/v1/login", {"name": name, "password": PASSWORD})

    async def _enter(self, path, body):
        async with httpx.AsyncClient(base_url=self.server.url, trust_env=False, verify=False) as http:
            return await self._connect((await http.post(path, json=body)).json())

    async def match(self, first, second, moves="", **settings):
        """A game in which `first` opens."""
        invitation = await first.ok("seek", opponent={"kind": "link"}, seat=0, settings=settings)
        await second.ok("accept", seek=invitation["seek"])
        match = Match(await first.started_game(), first, second)
        await match.play(moves)
        return match

    async def call(self, player, method, path, body=None):
        """The answer to a request of the player's, which must succeed."""
        url, headers = f"/api/v1{path}", player.headers
        response = await self.page.request.fetch(url, method=method, data=body, headers=headers)
        assert response.ok, await response.text()
        return await response.json() if await response.body() else None

    async def _connect(self, session):
        self._players.append(await Player.connect(self.server.url, session))
        return self._players[-1]


def _sign_up(name):
    return ("/api/v1/users", {"name": name, "password": PASSWORD}) if name else ("/api/v1/guests", {})
