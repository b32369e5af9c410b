"""Every way in which a position that is too complex to judge can reach the server."""

import pytest

from tests.support import tangle
from tests.support.site import failure
from wuzi.rules.fouls import scan_fouls
from wuzi.store.db.rows import _parse_settings

TANGLED = tangle.POSITION | {"clock": None}
POINT = str(tangle.TOO_COMPLEX)
# Black lays the stones while White passes.
MOVES = [move for point in tangle.STONES for move in (str(point), "pass")]


async def test_it_is_refused_as_a_position_or_a_set_up_and_opens_as_a_file(site):
    by_moves = tangle.POSITION | {"setup": {"moves": MOVES}}
    last_stone = tangle.POSITION | {"setup": tangle.POSITION["setup"] | {"moves": [POINT]}}
    for position in tangle.POSITION, by_moves, last_stone:
        assert failure(await site.post("/positions", position)) == (422, "position_too_complex")
    assert (await site.post("/positions", tangle.POSITION | {"rule": "standard"})).status_code == 200

    ada, bo = await site.user("ada"), await site.user("bo")
    for opponent in {"kind": "anyone"}, {"kind": "link"}, {"kind": "self"}, {"kind": "user", "name": "bo"}:
        assert await ada.error("seek", settings=TANGLED, opponent=opponent) == "position_too_complex"
    assert (await bo.ok("watch_lobby"))["lobby"]["seeks"] == []

    file = "(;GM[4]SZ[22]RU[Renju]AB[ca:dv][ia:jv][oa:pv][ua:vv];B[lf])"
    (game,) = (await site.http.post("/api/v1/records", content=file)).json()["games"]
    assert (game["rule"], game["nodes"][-1]["point"]) == ("renju", POINT)
    assert (await site.post("/records/sgf", game)).status_code == 200


@pytest.mark.parametrize("settings", [{"computer": True, "computer_workers": 1}])
async def test_the_engine_is_not_given_it_to_analyze(site):
    assert await (await site.guest()).error("analyze", position=tangle.POSITION) == "position_too_complex"


async def test_a_game_that_comes_to_it_by_moves_goes_on(site):
    """White has no fouls, so a set-up with White to move is taken."""
    ada = await site.guest()
    setup = tangle.POSITION["setup"] | {"first": "white"}
    await ada.ok("seek", settings=TANGLED | {"setup": setup}, opponent={"kind": "self"})
    game = (await ada.started_game())["id"]
    await ada.ok("pass", game=game, version=0)
    assert POINT in (await ada.pushed("event"))[-1]["next"]["forbidden"]
    assert await ada.error("move", game=game, version=1, point=POINT) == "position_too_complex"
    await ada.ok("move", game=game, version=1, point="a1")


async def test_a_database_that_holds_one_starts_and_the_game_can_be_finished(site, monkeypatch):
    with monkeypatch.context() as released:  # it made no such check
        released.setattr("wuzi.services.lobby.seeks.check_fouls_can_be_judged", lambda *_: None)
        match = await site.match("a1 a22 a5 a18 a9 a14", **TANGLED)
    await site.restart()
    black = await site.connect(match.black.session)

    scan_fouls.cache_clear()
    view = (await black.ok("watch", game=match.id, after=1))["game"]
    assert len(await black.pushed("event")) >= 6
    assert scan_fouls.cache_info().misses == 1, "the missed events share one budget"
    assert POINT in view["next"]["forbidden"]

    turn = {"game": match.id, "version": view["version"]}
    assert await black.error("move", point=POINT, **turn) == "position_too_complex"
    await black.ok("pass", **turn)
    await black.ok("resign", game=match.id)
    assert (await site.http.get(f"/api/v1/games/{match.id}/record")).status_code == 200


async def test_a_stored_set_up_is_not_judged_again(site, monkeypatch):
    settings = {"rule": "renju", "setup": {"black": ["f8", "g8", "h9", "h10"]}, "clock": None}
    match = await site.match(**settings)
    link = await match.black.ok("seek", settings=settings, opponent={"kind": "link"})
    await match.white.ok("seek", settings=settings)
    judged = []
    for name in "wuzi.rules.settings.verdict", "wuzi.services.play.setups.foul_points":
        monkeypatch.setattr(name, lambda *_: judged.append(1))
    _parse_settings.cache_clear()

    await site.restart()
    black, _ = [await site.connect(player.session) for player in match.seats]
    assert len((await black.ok("watch_lobby"))["lobby"]["seeks"]) == 2
    await black.ok("watch", game=match.id)
    for path in f"/seeks/{link['seek']}", f"/games/{match.id}", f"/games/{match.id}/events", "/games":
        await site.get(path)
    assert judged == []
    await black.ok("seek", settings=settings, opponent={"kind": "self"})
    assert judged
