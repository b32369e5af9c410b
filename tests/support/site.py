"""The real server on a real port, in the test's own event loop and on the test's time."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
from sqlalchemy import insert, select

from tests.support.manual_time import ManualTime
from tests.support.player import PATIENCE, Match, Player
from tests.support.savings import share_routes, share_statements
from wuzi.api.app import open_app
from wuzi.api.server import Server, listen
from wuzi.config import Config
from wuzi.store.audit import Actor, Entry
from wuzi.store.db.database import Database
from wuzi.store.db.rows import new_id
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.operating import heartbeats
from wuzi.store.db.tables.scores import ratings
from wuzi.store.maintenance.voiding import VoidStore

PASSWORD = "correct horse"


class Site:
    """Without a `pool`, a site whose computer is on starts workers of its own."""

    def __init__(self, database_url, pool=None):
        self._pool = pool
        self.database_url = database_url
        self.time = ManualTime()
        self.port = 0

    async def start(self, **settings):
        config = Config(database_url=self.database_url, **{"computer": False} | settings)
        self._stack = AsyncExitStack()
        listener = self._stack.enter_context(listen("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = Database(config.database_url)
        share_statements(self.database)
        app = await self._stack.enter_async_context(open_app(config, self.database, self.time, self._pool))
        share_routes(app)
        self.app, self.services = app, app.state.services
        ready = asyncio.Event()
        self._server = Server(app, config, self.time, ready.set)
        self._serving = asyncio.create_task(self._server.serve([listener]))
        await ready.wait()
        self.http = await self._stack.enter_async_context(
            httpx.AsyncClient(base_url=self.url, trust_env=False, verify=False, timeout=PATIENCE)
        )

    async def stop(self):
        self._server.should_exit = True
        await self._serving
        await self._stack.aclose()

    async def restart(self, *, after=0, stopped=False, **settings):
        if not stopped:
            await self.stop()
        self.time = ManualTime(self.time.now() + after)
        await self.start(**settings)

    async def skip(self, milliseconds, *others):
        """Pass days at once, as if one more node had kept the site running and then stopped."""
        for site in self, *others:
            site.time.jump(milliseconds)
        async with self.database.write() as connection:
            row = {"node": new_id(), "at": self.time.now(), "stopped": True}
            await connection.execute(insert(heartbeats).values(row))

    async def get(self, path, **params):
        response = await self.http.get(f"/api/v1{path}", params=params)
        assert response.status_code == 200, response.text
        return response.json()

    async def post(self, path, body=None, **options):
        response = await self.http.post(f"/api/v1{path}", json=body, **options)
        self.http.cookies.clear()
        return response

    async def register(self, name, **options):
        return await self.post("/users", {"name": name, "password": PASSWORD}, **options)

    async def connect(self, session, **options):
        player = await Player.connect(self.url, session, **options)
        self._stack.push_async_callback(player.socket.close)
        return player

    async def user(self, name):
        return await self.connect((await self.register(name)).json())

    async def rated_user(self, name, rating):
        player = await self.user(name)
        row = {"rule": "freestyle", "deviation": 50, "volatility": 0.06, "wins": 9, "draws": 0, "losses": 9}
        async with self.database.write() as connection:
            user_id = await connection.scalar(select(users.c.id).where(users.c.name == name))
            await connection.execute(
                insert(ratings).values(user_id=user_id, rating=rating, played_at=self.time.now(), **row)
            )
        return player

    async def guest(self):
        return await self.connect((await self.post("/guests")).json())

    async def match(self, moves="", **settings):
        """A game between the new users ada and bo."""
        return await Match.between(await self.user("ada"), await self.user("bo"), moves, **settings)

    async def sql(self, script):
        """Run an operator's statements, and give the rows of the last."""
        async with self.database.write() as connection:
            for statement in filter(str.strip, script.split(";")):
                result = await connection.exec_driver_sql(statement)
            return [dict(row) for row in result.mappings()] if result.returns_rows else None

    async def void(self, game_id):
        """As `wuzi admin void` does before it recomputes the ratings."""
        entry = Entry(at=self.time.now(), actor=Actor("shell", None), act="void")
        await VoidStore(self.database).void(game_id, entry)

    def link_to(self, player):
        """The server's end of a player's socket."""
        return next(link for link in self._server.server_state.connections if link.client == player.address)

    @asynccontextmanager
    async def dropping_one_socket(self):
        """At the end of the block, wait until the server is done with a socket that was open at its start."""
        handlers = set(self._server.server_state.tasks)
        yield
        await asyncio.wait(handlers, return_when=asyncio.FIRST_COMPLETED, timeout=PATIENCE)

    async def leave(self, player):
        await player.ok("ping")
        async with self.dropping_one_socket():
            await player.socket.close()


def failure(response):
    return response.status_code, response.json()["error"]["code"]
