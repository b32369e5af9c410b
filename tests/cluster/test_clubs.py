"""One class on two nodes, and the operator's statements for clubs."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.club import Club, sign_in
from tests.support.machine import ROOT
from tests.support.player import PATIENCE
from tests.support.site import PASSWORD, Site, failure
from tests.support.tournament import Event, users
from wuzi.store.db.database import Database
from wuzi.store.maintenance.copy import copy_database

PAGE = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
RECIPES = re.findall(r"```sql\n([^`]+)```", PAGE.partition("## Clubs in SQL")[2].partition("\n## ")[0])


@pytest.mark.slow
async def test_a_class_is_the_same_on_both_nodes_and_no_race_leaves_it_without_a_leader(cluster):
    here = await Club.found(cluster.a)
    (other,) = await here.admit("other")
    there = Club(cluster.b, other, here.id)
    await here.do("PUT", "/members/other", {"role": "leader"})
    ada = await sign_in(cluster.b, (await here.do("POST", "/accounts", b"ada"))["items"][0])
    await cluster.until_online(ada)
    assert "ada" in await here.names("/online")

    await ada.ok("watch_club", club=here.id)
    await here.leader.ok("club_chat", club=here.id, text="hello")
    assert (await ada.until("club_chat"))["line"]["text"] == "hello"
    await here.do("PATCH", "", {"pupils_chat": False})
    await ada.until("club_changed")
    assert await ada.error("club_chat", club=here.id, text="hi") == "class_chat_off"
    await here.do("POST", "/passwords", {"names": ["ada"]})
    await cluster.advance(2000)
    await asyncio.wait_for(ada.socket.wait_closed(), PATIENCE)

    answers = await asyncio.gather(here.send("POST", "/leave"), there.send("POST", "/leave"))
    assert sorted(answer.status_code for answer in answers) == [204, 409]
    await follow_the_recipes(cluster.a, cluster.advance)


@pytest.mark.slow
async def test_the_recipes_on_sqlite(sqlite_url):
    site = Site(sqlite_url)
    await site.start()
    await follow_the_recipes(site, site.time.advance)
    await site.stop()


async def follow_the_recipes(site, advance):
    async def operate(recipe):
        await site.sql(recipe.replace("A NEW PASSWORD", PASSWORD))
        await advance(2000)

    found, join, make, rule, enter, release, delete, remove, close = RECIPES
    teacher, bo = await users(site, "grace", "bo")
    club = Club(site, teacher, "class3b")
    for recipe in found, join, make, rule:
        await operate(recipe)
    pupil = await sign_in(site, {"name": "cy7", "password": PASSWORD})
    assert [row["real_name"] for row in (await club.do("GET", "/accounts"))["items"]] == ["Cy Young"]
    assert await pupil.error("club_chat", club=club.id, text="hi") == "class_chat_off"
    assert await club.names("/members") == ["grace", "bo", "cy7"]
    event = await Event.create(site, director=teacher, club=club.id)
    await operate(enter.replace("TOURNAMENT", event.id))
    assert {row["name"] for row in (await event.view())["standings"]} == {"bo", "cy7"}
    await operate(delete.replace("cy7", "bo") + delete + remove)
    assert await club.names("/members") == ["grace"]
    assert failure(await site.post("/login", {"name": "cy7", "password": PASSWORD}))[0] == 401
    assert await club.refused("POST", "/join", await club.do("GET", "/code"), by=bo) == (
        403,
        "removed_from_club",
    )
    await operate(make + release)
    assert await club.names("/accounts") == []
    await operate(join.replace("'member'", "'leader'").replace("'bo'", "'cy7'"))
    await operate("DELETE FROM club_removals;" + make.replace("cy7", "di8"))
    await operate("UPDATE pupils SET real_name = 'Di Young', chat = false WHERE club_id = 'class3b'")
    await operate(close)
    assert await club.refused("GET") == (404, "club_not_found")

    entries = await site.sql("SELECT * FROM audit WHERE place_id = 'class3b' ORDER BY id")
    assert {entry["via"] for entry in entries} == {"sql"}
    assert "Young" not in str(entries)
    assert [" ".join(filter(None, (it["act"], it["user_name"], it["detail"]))) for it in entries] == [
        *("club_role grace leader", "club_role bo member", "club_role cy7 member", "make_account cy7"),
        *("class_rules pupils_chat off, pupils_kept on", "remove_member bo", "delete_account cy7"),
        *("club_role cy7 member", "make_account cy7", "release_account cy7", "club_role cy7 leader"),
        *("readmit_member bo", "club_role di8 member", "make_account di8"),
        *("edit_pupil di8 real name, chat off", "close_club", "release_account di8"),
    ]


@pytest.mark.slow
async def test_a_copy_of_a_class_adds_nothing_to_the_audit_and_the_sqlite_shell_leaves_no_pupil(tmp_path):
    site, copy = Site(f"sqlite:///{tmp_path}/site.db"), Database(f"sqlite:///{tmp_path}/copy.db")
    await site.start()
    await (await Club.found(site)).do("POST", "/accounts", b"ada")
    await copy_database(site.database, copy)
    await asyncio.gather(site.stop(), copy.close())
    with closing(sqlite3.connect(tmp_path / "copy.db")) as shell:
        assert shell.execute("SELECT via, act FROM audit").fetchall() == [("page", "make_account")]
        shell.execute("DELETE FROM club_members")
        assert shell.execute("SELECT * FROM pupils").fetchall() == []
