"""Opening a release's database, and asking the server about it.

The maker does this with the release and keeps the answers. The tests do the same with today's server.
"""

import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, date, datetime
from decimal import Decimal

from tests.support.manual_time import ManualTime
from tests.support.site import Site


def restore(release, file):
    """The release's SQLite database, as a new file. Gives its URL."""
    with closing(sqlite3.connect(file)) as database:
        database.executescript((release.folder / "database.sql").read_text("utf-8"))
    return f"sqlite:///{file}"


@asynccontextmanager
async def reopened(release, database_url, **settings):
    """A server on that database, ten minutes after the release's stopped."""
    about = release.read("database")
    site = Site(database_url)
    site.time = ManualTime(about["stopped_at"] + 600_000)
    await site.start(rate_limits=False, **settings)
    try:
        await site.time.advance(0)
        yield Visit(site, about["tokens"])
    finally:
        await site.stop()


async def connect(site, name, token):
    return await site.connect({"token": token, "user": {"name": name, "id": None}})


class Visit:
    """A question is `{"get": path}`, `{"view": name}` or `{"send": request}`. `as` names who asks."""

    def __init__(self, site, tokens):
        self.site = site
        self._tokens = tokens
        self._players = {}

    async def player(self, name):
        if name not in self._players:
            self._players[name] = await connect(self.site, name, self._tokens[name])
            await self._players[name].ok("ping")
            await self.site.time.advance(0)
        return self._players[name]

    async def ask(self, question):
        if "view" in question:
            rows = await self.site.sql(f"SELECT * FROM {question['view']} ORDER BY 1")
            return [{column: _cell(column, value) for column, value in row.items()} for row in rows]
        if "get" in question:
            token = self._tokens.get(question.get("as"))
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            response = await self.site.http.get(f"/api/v1{question['get']}", headers=headers)
            return response.json() if response.is_success else {"refused": response.json()["error"]["code"]}
        player, request = await self.player(question["as"]), question["send"]
        reply = await player.request(**request)
        if reply["type"] == "error":
            return {"refused": reply["code"]}
        if request["type"] == "review":
            return (await player.until("review"))["review"]
        return {name: value for name, value in reply.items() if name not in ("type", "id")}


def _cell(column, value):
    """A value from either database, as SQLite gives it."""
    match value:
        case str() if column == "keeper":  # a node has a new name at each start
            return "a node"
        case datetime():
            return value.astimezone(UTC).strftime("%Y-%m-%d %H:%M:%S.%f")
        case date():
            return value.isoformat()
        case bool() | Decimal():
            return int(value)
        case _:
            return value
