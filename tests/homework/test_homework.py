import csv

import pytest

from tests.support.club import Club
from tests.support.sets import PuzzleSet, Resource, open_three, solve
from tests.support.site import Site
from tests.support.tournament import on_both_databases
from wuzi.protocol.study import Position
from wuzi.services.clubs import homework_table
from wuzi.store.db.database import Database
from wuzi.store.maintenance.copy import copy_database
from wuzi_client import Rest

DAY = 86_400_000


async def assign(site, club, rows=(7, 8)):
    made = await PuzzleSet.make(site, club.leader, rows=rows)
    assigned = await club.do("POST", "/homework", {"set": made.id, "due": site.time.now() + DAY})
    return made, Resource(site, club.leader, f"/homework/{assigned['id']}")


async def own(site, player, path):
    return (await Resource(site, player, "/me").do("GET", path))["items"]


async def tries(homework):
    table = await homework.do("GET", "/table")
    return {row["user"]["name"]: [work and work["tries"] for work in row["work"]] for row in table["items"]}


@on_both_databases
async def test_the_table_says_who_solved_what_in_how_many_tries_and_with_what_help(site, monkeypatch):
    club = await Club.found(site, pupils_chat=False, pupils_kept=True)
    ada, bo = await club.enroll("name,real name\nada7,=Ada\nbo7,张三")
    await club.admit("cy")
    made, homework = await assign(site, club)
    (notice,) = await own(site, ada, "/notices")
    assert (notice["kind"], notice["detail"], notice["place"]["id"]) == ("homework", "Fours", homework.id)
    assert await own(site, club.leader, "/notices") == await own(site, club.leader, "/homework") == []

    assert (await homework.do("GET", by=ada))["set"] is None
    await solve(site, bo, (await made.puzzles())[0])  # the set's own link is not the homework
    first, second = await homework.puzzles(by=ada)
    await solve(site, ada, first, failures=2)
    await Resource(site, ada, f"/puzzles/{second['id']}").do("POST", "/hint", {})
    await Resource(site, bo, f"/puzzles/{second['id']}").do("POST", "/solution", {})
    site.time.jump(2 * DAY)
    assert [(each["solved"], each["count"]) for each in await own(site, ada, "/homework")] == [(1, 2)]
    await solve(site, ada, second)
    assert await own(site, ada, "/homework") == []

    monkeypatch.setattr(homework_table, "_MOST_ROWS", 2)
    async with Rest(site.url, club.leader.session["token"]) as rest:
        rows = [row async for row in rest.homework_table(homework.id)]
        file = list(csv.reader((await rest.homework_file(homework.id)).decode("utf-8-sig").splitlines()))
    assert [(row.real_name, [work and work.tries for work in row.work]) for row in rows] == [
        ("=Ada", [3, 1]),
        ("张三", [None, 0]),
        ("", [None, None]),
    ]
    assert file[0][-2:] == ["puzzle 2 Row 8", "puzzle 2 Row 8: tries"]
    assert file[1:] == [
        ["ada7", "'=Ada", "2", "1", "1", "4", "solved", "3", "solved, late, hint", "1"],
        ["bo7", "张三", "0", "0", "0", "0", "not begun", "", "not solved, solution shown", "0"],
        ["cy", "", "0", "0", "0", "0", "not begun", "", "not begun", ""],
    ]


@on_both_databases
async def test_homework_changes_only_when_it_is_updated_and_outlives_its_set(site):
    club = await Club.found(site)
    (ada,) = await club.admit("ada")
    made, homework = await assign(site, club)
    await solve(site, ada, (await homework.puzzles())[1], failures=1)
    async with Rest(site.url, club.leader.session["token"]) as rest:
        await rest.remove_set_entry(made.id, (await rest.set_entries(made.id))[0].id)
        await rest.add_position(made.id, Position.model_validate(open_three(6)))
        await made.entries()
        assert ((await rest.homework(homework.id)).outdated, await tries(homework)) == (
            True,
            {"ada": [None, 2]},
        )
        await rest.change_homework(homework.id, update=True)
        assert ((await rest.homework(homework.id)).outdated, await tries(homework)) == (
            False,
            {"ada": [2, None]},
        )
        await rest.delete_set(made.id)
    assert [notice["kind"] for notice in await own(site, ada, "/notices")] == ["homework_changed"]

    site.time.jump(DAY // 2)
    await site.time.advance(1000)  # the clean-up takes the set's puzzles, and must leave the homework's
    await solve(site, ada, (await homework.puzzles(by=ada))[1])
    assert await tries(homework) == {"ada": [2, 1]}
    assert await homework.refused("PATCH", "", {"update": True}) == (404, "set_not_found")


@pytest.mark.slow
@on_both_databases
async def test_a_backup_has_the_sets_the_homework_and_its_results(site, engine_pool, tmp_path):
    club = await Club.found(site)
    (ada,) = await club.admit("ada")
    made, homework = await assign(site, club, rows=[8])
    await made.do("POST", "/file", b"(;AB[hh])(;AB[zz])")
    entries = await made.entries()
    await solve(site, ada, (await homework.puzzles())[0], failures=1)
    backup = Site(f"sqlite:///{tmp_path}/backup.db", engine_pool)
    target = Database(backup.database_url)
    await copy_database(site.database, target)
    await target.close()
    await backup.start(computer=True)
    try:
        assert await PuzzleSet(backup, club.leader, made.path).entries() == entries
        assert await tries(Resource(backup, club.leader, homework.path)) == {"ada": [2]}
    finally:
        await backup.stop()


async def test_due_dates_leaving_withdrawing_and_closing(site):
    club, now = await Club.found(site), site.time.now()
    (ada,) = await club.admit("ada")
    made, homework = await assign(site, club, rows=[8])
    for due in now, now + 400 * DAY:
        assert await homework.refused("PATCH", "", {"due": due}) == (422, "bad_due_date")
    empty = await PuzzleSet.make(site, ada)
    assert await club.refused("POST", "/homework", {"set": empty.id, "due": now + DAY}) == (409, "empty_set")
    again = await club.do("POST", "/homework", {"set": made.id, "due": now + 2 * DAY})
    await homework.do("PATCH", "", {"due": now + 3 * DAY})
    page = await club.do("GET", "/homework?limit=1", by=ada)
    rest = await club.do("GET", f"/homework?cursor={page['next_cursor']}", by=ada)
    assert [each["id"] for each in page["items"] + rest["items"]] == [homework.id, again["id"]]

    await solve(site, ada, (await homework.puzzles())[0])
    assert [each["solved"] for each in await own(site, ada, "/homework")] == [0, 1]
    await club.do("POST", "/leave", by=ada)
    assert (await tries(homework), await own(site, ada, "/homework")) == ({}, [])
    assert await homework.refused("GET", by=ada) == (403, "not_member")
    await club.do("POST", "/join", await club.do("GET", "/code"), by=ada)
    assert await tries(homework) == {"ada": [1]}

    await homework.do("DELETE")
    assert await homework.refused("GET", by=ada) == (404, "homework_not_found")
    assert [notice["kind"] for notice in await own(site, ada, "/notices")] == [
        "homework",
        "homework_withdrawn",
    ]
    await club.do("POST", "/close")
    assert await site.sql("SELECT id FROM homework") == []
