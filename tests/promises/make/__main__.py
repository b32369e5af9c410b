"""Record what a release offers and stores, in a new folder of tests/promises/released.

Run it once, from the root of the release's checkout and with that checkout's Python:

    .venv/bin/python -m tests.promises.make
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.promises.make import answers, saved_games
from tests.promises.make.club import fill
from tests.promises.releases import FOLDER, Release, migration_hashes
from tests.promises.reopening import reopened, restore
from tests.promises.surfaces import commands, operating, protocol, python
from tests.support.machine import ROOT
from wuzi import __version__
from wuzi.api import web


async def make(release, scratch):
    club = await fill(scratch)
    with closing(sqlite3.connect(club.file)) as database:
        (release.folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
        (revision,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
        views = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'view'")]
    release.write("database", {"revision": revision} | club.description(), depth=2)

    async with reopened(release, restore(release, scratch / "asked.db")) as visit:
        await answers.record(release, visit, club, views)
        await saved_games.record(release, visit.site, club)
        release.write("routes", protocol.routes((await visit.site.http.get("/openapi.json")).json()), depth=2)
        metrics = await operating.metrics(visit.site)
    async with reopened(release, restore(release, scratch / "played.db")) as visit:
        await answers.record_playing_on(release, visit, club)

    release.write("migrations", migration_hashes(ROOT))
    release.write("messages", protocol.messages(), depth=2)
    release.write("error_codes", protocol.error_statuses())
    release.write("game_settings", protocol.game_settings())
    release.write("pages", [route.path for route in web.router.routes if "/assets/" not in route.path])
    release.write("commands", commands.commands(), depth=3)
    release.write("python", python.python_names(), depth=4)
    for_operators = {
        "variables": operating.variables(),
        "metrics": metrics,
        "sql": operating.documented_sql(),
    }
    release.write("operating", for_operators, depth=2)


def main():
    release = Release(FOLDER / __version__)
    if release.folder.exists():
        sys.exit(f"{release.folder} exists. What a release promised is recorded once, and never again.")
    release.folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(release, Path(scratch)))
    print(f"Recorded Wuzi {release} in {release.folder}.")


if __name__ == "__main__":
    main()
