"""A feature that follows results, as small as a test can use: it writes each notice into the table `seen`."""

import asyncio
import os
from contextlib import asynccontextmanager

from sqlalchemy import text

from wuzi.store.notices import acting_on

# It has no key, so acting twice would show as two rows.
CREATE_SEEN = "CREATE TABLE seen (handler text, notice bigint, game text, kind text)"
_INSERT = text("INSERT INTO seen VALUES (:handler, :notice, :game, :kind)")


class Follower:
    """`at` is awaited before, during and after the transaction, with that word and the notice."""

    def __init__(self, database, name="follower", at=None):
        self._database, self._name, self._at = database, name, at or (lambda *_: asyncio.sleep(0))

    async def __call__(self, notice):
        row = {"handler": self._name, "notice": notice.id, "game": notice.game.id, "kind": notice.kind}
        await self._at("before", notice)
        async with acting_on(self._database, notice) as connection:
            await connection.execute(_INSERT, row)
            await self._at("during", notice)
        await self._at("after", notice)


def follow_in_this_process(folder):
    """Give the server that is about to start a follower, which waits while `folder` has a file `GAME.STAGE`.

    The file names its game, since the last game's handler may not yet have passed that stage. The follower
    says that it is waiting with a file named after its process id.
    """
    from wuzi.api import app as factory

    open_app = factory.open_app

    async def wait_at(stage, notice):
        if (sign := folder / f"{notice.game.id}.{stage}").exists():
            (folder / f"{os.getpid()}.pid").touch()
            while sign.exists():  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    @asynccontextmanager
    async def open_app_with_follower(config, database, *rest):
        async with open_app(config, database, *rest) as app:
            await app.state.services.notices.follow("follower", Follower(database, at=wait_at))
            yield app

    factory.open_app = open_app_with_follower
