import asyncio
import re

import pytest

from tests.support.player import PATIENCE
from tests.support.sets import Resource
from tests.support.site import failure
from tests.support.studies import Chapter, Study, steps
from tests.support.tournament import on_both_databases
from wuzi.protocol.study import Position
from wuzi.services.study.saved import editing
from wuzi_client import Client, Refused, StudyChanged


@on_both_databases
async def test_work_is_found_by_a_mirrored_line_by_another_order_and_after_a_restart(site):
    study = await Study.make(site, ada := await site.guest())
    chapter = await study.chapter("h8 h9 j10")
    await chapter.play("h8 h9 j10 g7 i9 k11")
    await chapter.comment("h8 h9 j10 g7 i9", " <b>瑞星</b>]\\\x00\r\nnext ")
    await chapter.edit("label", "h8 h9 j10 g7 i9", point="k11", text="A", was="")
    await chapter.edit("mark", "h8 h9 j10 g7 i9", point="k11", shape="circle", was=None)
    await site.restart()

    mirrored = await chapter.play("h8 h7 f6 i9 g7")
    assert (mirrored["version"], mirrored["comment"]) == (4, "<b>瑞星</b>]\\ \nnext")
    assert steps(mirrored["line"]) == "h8 h7 f6 i9 g7 e5"
    assert mirrored["labels"] == [{"point": "e5", "text": "A"}]
    assert mirrored["marks"] == [{"point": "e5", "shape": "circle"}]
    (second,) = (await chapter.view("h8 h7", depth=1))["continuations"]
    assert (second["step"], second["twins"]) == ("h7", ["g8", "h9", "i8"])

    other_order = await chapter.play("h8 h9 i9 g7 j10")
    assert other_order["comment"] == mirrored["comment"]
    assert [(each["step"], each["transposed"]) for each in other_order["continuations"]] == [("k11", True)]
    assert other_order["transpositions"] == [
        {"path": ["h8", "h9", "j10", "g7", "i9"], "symmetry": 0, "comment": ""}
    ]
    assert (steps(other_order["line"][3]["alternatives"]), other_order["line"][3]["place"]) == ("j10", 1)
    await chapter.play("h8 h9 i9 g7 j10 g9")
    assert steps((await chapter.view("h8 h9 j10 g7 i9"))["continuations"]) == "k11 g9"

    setup = {"black": ["h8", "g7"], "white": ["i9", "h7"], "moves": ["f6"]}
    (found,) = (await Resource(site, ada, "/studies/search").do("POST", body={"position": {"setup": setup}}))[
        "items"
    ]
    view = await chapter.view(" ".join(found["path"]), symmetry=found["symmetry"])
    assert (view["setup"]["moves"], found["comment"]) == (["h8", "h7", "f6", "i9", "g7"], view["comment"])


async def test_a_stale_edit_is_refused_with_what_is_there_and_a_repeated_one_acts_once(site):
    study = await Study.make(site, await site.guest())
    chapter = await study.chapter("h8 h9")
    both = await asyncio.gather(*(chapter.try_edit("comment", "h8", text=text, was="") for text in "ab"))
    won, lost = sorted(both, key=lambda response: response.status_code)
    assert failure(lost) == (409, "stale_edit")
    assert lost.json()["now"] == won.json()
    for op, path in ("delete", "h8"), ("undo", ""):
        assert failure(await chapter.try_edit(op, path, version=0)) == (409, "stale_edit")
    assert await chapter.refused("DELETE", "?version=0") == (409, "stale_edit")
    assert await study.refused("PATCH", body={"name": "Old", "version": 0}) == (409, "stale_edit")

    first = won.json()["comment"]
    await chapter.comment("h8", "typ", first)
    await chapter.comment("h8", "typing", "typ", continues=True)
    deleted = await chapter.edit("delete", "h8 h9", version=3, id="one")
    assert await chapter.edit("delete", "h8 h9", version=3, id="one") == deleted
    gone = await chapter.try_edit("comment", "h8 h9", text="late", was="")
    assert (failure(gone), gone.json()["now"]["depth"]) == ((409, "stale_edit"), 1)
    for _ in range(2):
        back = await chapter.edit("undo", version=4, id="two")
    assert (back["version"], back["undo"], back["redo"]) == (5, "comment", "delete")
    assert steps(back["line"]) == "h8 h9"
    assert (await chapter.edit("undo"))["comment"] == first


@pytest.mark.parametrize("settings", [{"limits": {"guest_study_bytes": 5000, "all_study_bytes": 30_000}}])
async def test_bad_edits_and_those_past_a_limit_change_nothing(site, monkeypatch):
    study = await Study.make(site, await site.guest())
    chapter = await study.chapter("h8")
    await chapter.comment("h8", "x" * 3000)
    before = await study.do("GET"), await chapter.view("h8")
    monkeypatch.setattr(editing, "MAX_EDITED_NODES", 4)
    for op, fields, code in (
        ("play", {"moves": ["h9", "h8"]}, "occupied"),
        ("play", {"moves": ["p1"]}, "off_board"),
        ("play", {"moves": ["h8\n"]}, "invalid_request"),
        ("play", {"moves": ["#77"]}, "stale_edit"),
        ("play", {"moves": ["pass"] * 251}, "invalid_request"),
        ("play", {"moves": ["a1", "a2", "a3"]}, "chapter_full"),
        ("label", {"point": "a16", "text": "A", "was": ""}, "off_board"),
        ("label", {"point": "a1", "text": "△", "was": ""}, "invalid_request"),
        ("comment", {"text": "x" * 50_001, "was": ""}, "invalid_request"),
        ("redo", {"version": 1}, "nothing_to_redo"),
        ("burn", {}, "invalid_request"),
    ):
        assert failure(await chapter.try_edit(op, "h8", **fields))[1] == code, (op, code)
    assert failure(await chapter.try_edit("delete", version=1))[1] == "invalid_request"
    full = await chapter.try_edit("comment", text="y" * 3000, was="")
    assert failure(full) == (413, "study_quota")
    assert re.search("5,000 bytes.*or register", full.json()["error"]["message"])
    assert (await study.refused("PATCH", body={"name": "\u202e "}))[1] == "invalid_study_name"
    assert (await study.do("GET"), await chapter.view("h8")) == before

    others = await (await Study.make(site, await site.user("ada"))).chapter()
    full = await others.try_edit("comment", text="z" * 30_000, was="")
    assert failure(full) == (413, "no_room_for_studies")
    assert "this server may take 30,000" in full.json()["error"]["message"]
    await chapter.do("DELETE")
    assert (await study.do("GET"))["bytes"] == 0


async def test_the_sdk_makes_chapters_of_a_game_and_a_position(site):
    match = await site.match("h8 h9 i9")
    await match.white.ok("resign", game=match.id)
    async with Client(site.url, match.black.session["token"]) as client:
        rest = client.rest
        id = (await rest.make_study("Mine")).id
        game = await rest.add_chapter(id, game=match.id)
        position = Position(size=9, setup={"black": ["a1"], "first": "white", "moves": ["b3", "pass"]})
        drawn = await rest.add_chapter(id, position=position)
        await rest.change_chapter(id, drawn.id, rule="standard")
        study = await rest.change_study(id, order=[drawn.id])
        assert [(each.name, each.rule) for each in study.chapters] == [
            ("2", "standard"),
            (f"{match.black.name} – {match.white.name}", "freestyle"),
        ]
        assert (await rest.view_chapter(id, drawn.id, ["b3", "pass"])).setup == position.setup
        await client.watch_study(id)
        changes = asyncio.Queue()
        client.listen(lambda update: isinstance(update, StudyChanged) and changes.put_nowait(update))
        await rest.edit_chapter(id, game.id, "play", ["h8"], moves=["i9"])
        assert await asyncio.wait_for(changes.get(), PATIENCE) == StudyChanged(
            study=id, chapter=game.id, version=1
        )
        view = await rest.edit_chapter(id, game.id, "promote", ["h8", "i9"])
        assert [each.step for each in view.line[2].alternatives] == ["h9"]
        with pytest.raises(Refused, match="elsewhere"):
            await rest.edit_chapter(id, game.id, "undo", version=0)

        nearly = Position(setup={"moves": ["g7", "h7"]})
        (move,) = (await rest.transposing_moves(id, game.id, nearly)).items
        view = await rest.view_chapter(id, game.id, move.path, symmetry=move.symmetry)
        assert (move.step, [*map(str, view.setup.moves)]) == ("h8", ["h8", "h7", "g7"])
        with pytest.raises(Refused, match="has 9 lines"):
            await rest.transposing_moves(id, drawn.id, nearly)

        turned = Position(size=9, setup={"black": ["i9"], "white": ["g8"]})
        (found,) = (await rest.search_studies(turned)).items
        view = await rest.view_chapter(id, drawn.id, found.path, symmetry=found.symmetry)
        assert view.setup.board(9) == turned.setup.board(9)


async def test_an_imported_tree_with_twins_set_up_stones_and_titles_is_edited_and_exported(site):
    study = await Study.make(site, await site.guest())
    file = b"(;SZ[15];B[hh]N[Title]C[Text](;W[hg];B[aa])"
    file += b"(;W[hi];B[bb])(;W[hg]C[Again])(;AE[hh]AW[cc]PL[B];B[dd]))"
    (id,) = (await study.do("POST", "/import", file))["chapters"]
    chapter = Chapter(site, study.owner, f"{study.path}/chapters/{id}")
    *moves, repeated, set_up = steps((await chapter.view("h8"))["continuations"]).split()
    assert (moves, repeated[0], set_up[0]) == (["h9", "h7"], "#", "#")
    twin = await chapter.view("h8 h7")
    assert (twin["comment"], steps(twin["continuations"])) == ("Again", "b14 a1")
    assert (await chapter.play(f"h8 {set_up} d12 h8"))["setup"] == {
        "black": [],
        "white": ["c13"],
        "first": "black",
        "moves": ["d12", "h8"],
    }
    await chapter.comment("h8", "New", "Title\nText")
    await chapter.edit("delete", "h8 h7")
    await chapter.edit("promote", f"h8 {set_up}")
    sgf = "".join((await study.send("GET", "/record")).text.split())
    assert sgf.endswith(";B[hh]C[New](;AE[hh]AW[cc]PL[B];B[dd];W[hh])(;W[hg];B[aa])(;W[hg]C[Again]))")


async def test_a_position_is_shown_while_a_deleted_line_through_it_is_half_cleared_away(site, monkeypatch):
    monkeypatch.setattr("wuzi.store.studies.history.MAX_UNDO", 1)
    monkeypatch.setattr("wuzi.store.studies.nodes.PURGED_AT_ONCE", 1)
    chapter = await (await Study.make(site, await site.guest())).chapter()
    await chapter.play("h8 h9 j10 g7")
    await chapter.edit("delete", "h8")
    view = await chapter.play("j10 h9 h8")
    assert (view["depth"], view["continuations"], view["transpositions"]) == (3, [], [])


@pytest.mark.parametrize("settings", [{"limits": {"guest_study_bytes": 10_000}}])
async def test_taking_away_works_at_a_full_quota_but_cannot_grow_far_past_it(site, monkeypatch):
    monkeypatch.setattr("wuzi.services.study.saved.quota.SPARE_BYTES", 30_000)
    study = await Study.make(site, await site.guest())
    file = f"(;SZ[15]C[{'x' * 20_000}](;B[aa])(;B[bb])(;B[cc]))".encode()
    (id,) = (await study.do("POST", "/import", file))["chapters"]
    chapter = Chapter(site, study.owner, f"{study.path}/chapters/{id}")
    await chapter.edit("delete", "a15")
    assert failure(await chapter.try_edit("delete", "b14", version=1)) == (413, "study_quota")
    await chapter.edit("undo")
    assert (await study.do("GET"))["bytes"] < 40_000
