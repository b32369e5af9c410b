"""Large libraries, going into a study and out again."""

import gzip

from costly.case import case
from costly.libraries import library
from costly.stage import Stage

_IMPORT = "POST /studies/{id}/import"


@case()
async def importing(stage: Stage) -> None:
    ada = await stage.user()
    id = (await stage.call("POST /studies", {"name": "Library"}, by=ada)).json()["id"]
    labeled, bare = library(22_000_000, labeled=True), library(31_900_000, labeled=False)
    async with stage.measure("22 MB with labels"):
        await stage.call(_IMPORT, labeled, by=ada, id=id)
        await stage.call("GET /studies/{id}/import", by=ada, id=id)
    async with stage.measure("nearly 16 million nodes"):
        await stage.call(_IMPORT, bare, by=ada, id=id, expect="ok too_much_work")
    async with stage.measure("both as SGF"):
        await stage.call("GET /studies/{id}/record", by=ada, id=id)
    async with stage.measure("all of a user's studies"):
        await stage.call("GET /me/studies/record", by=ada)
    async with stage.measure("a gzip of 1 GB"):
        bomb = gzip.compress(b"(;" + b" " * 2**24) * 64
        await stage.call(_IMPORT, bomb, by=ada, id=id, expect="record_too_large")
    async with stage.measure("198 games"):
        await stage.call(_IMPORT, b"(;SZ[15];B[hh];W[ii];B[jj])" * 198, by=ada, id=id)
    async with stage.measure("deleting them, and going on"):
        await stage.call("DELETE /studies/{id}", by=ada, id=id)
        for _ in range(200):
            await stage.call("GET /me/studies", by=ada)
