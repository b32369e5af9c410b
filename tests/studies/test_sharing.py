import pytest

from tests.support.club import Club
from tests.support.moderator import Moderator, call, clean_up, notices, skip
from tests.support.site import PASSWORD, failure
from tests.support.studies import Study
from tests.support.tournament import on_both_databases

ROWS = "SELECT 1 FROM study_chapters UNION ALL SELECT 1 FROM study_nodes UNION ALL SELECT 1 FROM study_edits"


async def own(site, player):
    return (await call(site, player, "GET", "/me/studies")).json()


async def test_a_private_study_answers_every_route_as_one_that_does_not_exist(site):
    study, moderator = await Study.make(site, await site.guest()), await Moderator.appoint(site)
    chapter, mine = await study.chapter("h8"), await Study.make(site, moderator.player)
    paths = (await site.http.get("/openapi.json")).json()["paths"]
    routes = [(method, path) for path in paths if "/studies/{id}" in path for method in paths[path]]
    assert len(routes) >= 9
    for method, path in routes:
        body = {"op": "promote"} if path.endswith("edits") else {}
        answers = [
            await site.http.request(
                method, path.format(id=id, chapter=chapter.id), json=body, headers=moderator.player.headers
            )
            for id in (study.id, "Nothing123", "%00")
        ]
        assert [failure(each) for each in answers] == [(404, "study_not_found")] * 3, (method, path)
        assert answers[0].content == answers[1].content
    assert await mine.refused("POST", f"/chapters/{chapter.id}/view", {}) == (404, "chapter_not_found")
    assert await moderator.player.error("watch_study", study=study.id) == "study_not_found"
    search = {"position": {"setup": {"moves": ["h8"]}}}
    assert (await call(site, moderator.player, "POST", "/studies/search", search)).json()["items"] == []
    inside = await call(site, moderator.player, "POST", "/studies/search", search | {"study": study.id})
    assert failure(inside) == (404, "study_not_found")

    await study.do("PATCH", body={"sharing": "link"})
    assert (await site.post(f"{chapter.path}/view", {"path": ["h8"]})).json()["depth"] == 1
    await study.do("DELETE", "?reason=Spam", by=moderator.player)
    assert await notices(site, study.owner) == [("remove_study", "Spam")]


@on_both_databases
async def test_a_clubs_members_read_edit_and_hear_of_changes_only_while_they_may(site):
    club = await Club.found(site)
    ada, bo = await club.admit("ada", "bo")
    study = await Study.make(site, ada, sharing="club", club=club.id, editors="leaders")
    chapter = await study.chapter("h8")
    assert [each["club_name"] for each in (await own(site, bo))["shared"]] == ["Class 3B"]
    await bo.ok("watch_study", study=study.id)
    assert failure(await chapter.try_edit("promote", by=bo)) == (403, "study_read_only")
    await chapter.comment("h8", "Good", by=club.leader)
    told = {"type": "study_changed", "study": study.id}
    assert await bo.until("study_changed") == told | {"chapter": chapter.id, "version": 1}
    assert await study.refused("PATCH", body={"sharing": "link"}, by=club.leader) == (403, "not_study_owner")

    await club.do("POST", "/leave", by=bo)
    await chapter.play("h8 h9")
    assert await bo.until("study_changed") == told | {"chapter": None, "version": None}
    await chapter.play("h8 i9")
    await site.time.advance(0)
    assert await bo.pushed("study_changed") == []

    (pupil,) = await club.enroll("name\nkim")
    await club.do("PATCH", body={"pupils_chat": False})
    await study.do("PATCH", body={"editors": "members"})
    await chapter.play("h8 j10", by=pupil)
    assert failure(await chapter.try_edit("comment", by=pupil, text="Hi", was=""))[1] == "class_chat_off"
    notes = await Study.make(site, pupil)
    await (await notes.chapter()).comment("", "Only for me")
    assert (await notes.refused("PATCH", body={"sharing": "link"}))[1] == "class_chat_off"

    await study.do("DELETE", "/club", by=club.leader)
    assert (await study.do("GET"))["sharing"] == "private"
    await study.do("PATCH", body={"sharing": "club", "club": club.id})
    await club.do("POST", "/leave", by=ada)
    assert await study.refused("GET", by=club.leader) == (404, "study_not_found")
    assert (await study.refused("PATCH", body={"sharing": "club", "club": club.id}))[1] == "not_member"


@on_both_databases
async def test_a_guests_study_is_kept_follows_them_to_an_account_and_goes_with_it(site):
    study, ada = await Study.make(site, guest := await site.guest()), await site.user("ada")
    chapter = await study.chapter("h8")
    await chapter.comment("h8", "Secret")
    await clean_up(site, days=40)
    form = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
    assert (await site.post("/login", form, headers=guest.headers)).is_success
    assert (await chapter.view("h8", by=ada))["comment"] == "Secret"
    listed = await own(site, ada)
    assert listed["quota"] == {"used": listed["items"][0]["bytes"], "limit": 256 * 2**20}

    assert (await call(site, ada, "POST", "/me/delete", {"password": PASSWORD})).is_success
    assert await site.sql("SELECT 1 FROM studies") == []
    await skip(site, 60_000)
    assert await site.sql(ROWS) == []


@pytest.mark.parametrize("settings", [{"limits": {"study_bytes": 10_000}}])
async def test_a_guests_studies_come_along_only_if_the_account_has_room(site, monkeypatch):
    study, ada = await Study.make(site, guest := await site.guest()), await site.user("ada")
    await (await study.chapter("h8")).comment("h8", "x" * 12_000)
    form = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
    assert failure(await site.post("/login", form, headers=guest.headers)) == (413, "study_quota")

    monkeypatch.setattr("wuzi.services.study.saved.quota.MAX_STUDIES", 1)
    await Study.make(site, ada)
    assert failure(await site.post("/login", form, headers=guest.headers))[1] == "too_many_studies"
    assert [len((await own(site, each))["items"]) for each in (guest, ada)] == [1, 1]
