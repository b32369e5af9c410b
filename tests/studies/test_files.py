import asyncio
import gzip
from dataclasses import replace

import pytest

from tests.records.samples import RENLIB_HEADER, game, games
from tests.support.site import Site, failure
from tests.support.studies import Chapter, Study, steps
from tests.support.tournament import on_both_databases
from wuzi.records import Property
from wuzi.store import study_imports, study_trees
from wuzi.store.db.database import Database
from wuzi.store.maintenance.copy import copy_database
from wuzi_client import Rest

COLLECTION = """
(;SZ[15]RU[RIF]GN[Flower\nmoon]PB[阿黑]PW[Bo]RE[B+R]PC[Tallinn]AB[aa]PL[B]C[<b>root</b>]
;B[hh]LB[hg:A]TR[ig]XY[1][2](;W[hg]C[one \\] two];B[]WZMS[5])(;W[ig];AE[hh]AW[bb]))
(;SZ[9]PB[Ann]PW[Cy];B[ee])
(;B[hh])
"""
LEFT = "SELECT 1 FROM study_imports UNION ALL SELECT 1 FROM study_trees UNION ALL SELECT 1 FROM study_pages"


def library():
    """h8, every reply on the top 13 rows, and then every point of the bottom two, each with a label."""
    replies = [16 * row + column + 1 for row in range(13) for column in range(15) if (row, column) != (7, 7)]
    thirds = [16 * row + column + 1 for row in (13, 14) for column in range(15)]
    parts = [RENLIB_HEADER, b"\x78\x00"]
    for reply in replies:
        parts.append(bytes([reply, 0x80 * (reply != replies[-1])]))
        parts += [bytes([at, 0x41 + 0x80 * (at != thirds[-1]), 0, 1]) + b"%03d\0" % at for at in thirds]
    return b"".join(parts)


def named(record, name):
    root = record.nodes[0]
    return (replace(root, properties=(Property("GN", (name,)), *root.properties)), *record.nodes[1:])


async def test_a_collection_becomes_chapters_and_comes_back_whole(site):
    study = await Study.make(site, await site.guest(), "花月")
    await study.do("PATCH", body={"description": "Mine"})
    async with Rest(site.url, study.owner.headers["Authorization"].split()[1]) as rest:
        added = await rest.import_into_study(study.id, COLLECTION.encode("utf-16"), "club.sgf")
        assert [each.name for each in added.study.chapters] == ["Flower moon", "Ann – Cy", "club 3"]
        assert added.chapters == [each.id for each in added.study.chapters]
        assert [note.code for note in added.notes] == ["size_assumed"]
        assert await rest.study_imports(study.id) == []
        first, second, third = games(COLLECTION)
        assert games(await rest.study_file(study.id)) == [
            first,
            replace(second, nodes=named(second, "Ann – Cy")),
            replace(third, nodes=named(third, "club 3"), notes=()),
        ]
        await study.do("PATCH", f"/chapters/{added.chapters[0]}", {"name": "Renamed", "rule": "standard"})
        text = await rest.study_file(study.id, added.chapters[0])
        assert "GN[Renamed]" in text
        assert ("Flower" in text, game(text).rule) == (False, "standard")
        assert (await rest.own_studies_file()).count("WZSTUDY[花月][Mine]") == 3
    assert "%E8%8A%B1%E6%9C%88.sgf" in (await study.send("GET", "/record")).headers["content-disposition"]


@on_both_databases
@pytest.mark.slow
async def test_a_library_is_shown_in_parts_edited_backed_up_and_swept_away(site, monkeypatch, tmp_path):
    monkeypatch.setattr(study_imports, "_BYTES_AT_ONCE", 5000)
    monkeypatch.setattr(study_trees, "_DELETED_AT_ONCE", 3)
    study = await Study.make(site, await site.guest())
    added = await study.do("POST", "/import?name=center.lib.gz", gzip.compress(library()))
    assert [(each["name"], each["rule"]) for each in added["study"]["chapters"]] == [("center", "renju")]
    chapter = Chapter(site, study.owner, f"{study.path}/chapters/{added['chapters'][0]}")
    # The library has this reply only as its mirror image at the top of the board.
    view = await chapter.view("h8 h1")
    labels = {label["point"]: label["text"] for label in view["labels"]}
    assert (view["depth"], labels["h15"], labels["h14"]) == (2, "232", "216")
    await chapter.play("h8 h15 a1 c3")
    await chapter.comment("h8 h15 a1 c3", "New")
    await chapter.edit("promote", "h8 h15 a1 c3")
    await chapter.edit("delete", "h8 h15 b1")
    text = (await study.send("GET", "/record")).text
    assert (game(text).moves, game(text).nodes[4].comment) == (["h8", "h15", "a1", "c3"], "New")
    assert steps((await chapter.view())["line"]) == "h8 h15 a1 c3"

    backup = Site(f"sqlite:///{tmp_path}/backup.db")
    await copy_database(site.database, target := Database(backup.database_url))
    await target.close()
    await backup.start()
    try:
        assert (await Study(backup, study.owner, study.path).send("GET", "/record")).text == text
    finally:
        await backup.stop()

    await study.do("DELETE")
    await site.time.advance(0)
    assert await site.sql(LEFT) == []


@pytest.mark.parametrize("settings", [{"limits": {"library_bytes": 60_000, "guest_study_bytes": 20_000}}])
async def test_a_file_past_a_limit_is_refused_and_leaves_nothing(site):
    study = await Study.make(site, await site.guest())
    assert (await site.http.get("/api/v1/catalog/studies")).json()["file_bytes"]["max"] == 60_000
    for content, code, limit in [
        (b" " * 60_001, "too_large", "60000"),
        (gzip.compress(b"(;" + b" " * 480_000), "record_too_large", "480"),
        (library(), "study_quota", "20,000"),
        (b"(;B[hh])" * 201, "too_many_chapters", "200"),
        (b"(;B[hh])(;B[hh];W[hh])", "damaged_record", "Game 2"),
        (gzip.compress(b"(;C[" + b"x" * 100_001 + b"])"), "record_too_large", "100,000"),
    ]:
        response = await study.send("POST", "/import", content)
        assert (failure(response)[1], limit in response.json()["error"]["message"]) == (code, True)
    await site.time.advance(0)
    assert await site.sql(LEFT) == []
    assert (await study.do("GET"))["version"] == 0


@on_both_databases
async def test_progress_is_in_the_database_and_an_import_that_is_cut_off_leaves_nothing(site, monkeypatch):
    monkeypatch.setattr(study_imports, "_BYTES_AT_ONCE", 5000)
    study, store = await Study.make(site, await site.guest()), site.services.studies.importing.store
    arrivals, may_go_on, add_pages = asyncio.Queue(), asyncio.Event(), store.add_pages

    async def slowly(rows):
        if rows[0]["number"]:
            arrivals.put_nowait(None)
            await may_go_on.wait()
        await add_pages(rows)

    async def two_minutes_pass():
        for _ in range(4):
            site.time.jump(30_000)
            await site.time.advance(0)

    monkeypatch.setattr(store, "add_pages", slowly)
    imports = []
    for name in "ab":
        imports.append(asyncio.create_task(study.send("POST", f"/import?name={name}.lib", library())))
        await arrivals.get()
    await site.time.advance(500)
    items = (await study.do("GET", "/import"))["items"]
    assert sorted((each["name"], each["stage"]) for each in items) == [
        ("a.lib", "storing"),
        ("b.lib", "storing"),
    ]
    assert all(0 < each["done"] < 1 for each in items)
    assert await study.refused("POST", "/import", b"h8") == (429, "rate_limited")
    await two_minutes_pass()
    assert len((await study.do("GET", "/import"))["items"]) == 2

    # Their node falls silent, as if it had died.
    monkeypatch.setattr(store, "report", lambda *_: asyncio.sleep(0, False))
    await two_minutes_pass()
    assert (await study.do("GET", "/import"))["items"] == []
    assert await site.sql(LEFT) == []
    may_go_on.set()
    assert [failure(await each) for each in imports] == [(503, "server_busy")] * 2
    assert (await study.do("GET"))["chapters"] == []
