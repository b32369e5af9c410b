import pytest

from tests.support.player import Match

OPEN = {"setup": {"moves": ["m13", "j12", "i11"]}}
WON = {"setup": {"black": ["f8", "g8", "h8"], "white": ["a1"]}}
LOST = {"setup": {"black": ["g9", "h7", "h10"], "white": ["f8", "g8", "h8"], "moves": ["o15", "e8"]}}


@pytest.fixture
def settings():
    return {"computer": True, "computer_workers": 1}


@pytest.fixture
def database_url(request, sqlite_url):
    """Searching is slow, so only the test of stored reviews is run on PostgreSQL."""
    if "stored" in request.node.name:
        return request.getfixturevalue("postgres").new_database()
    return sqlite_url


async def test_analysis_streams_deeper_lines_and_stops_when_its_viewer_leaves(site):
    ada, studies = await site.user("ada"), site.services.engine_jobs
    asked = await ada.ok("analyze", position=OPEN, lines=2)
    first, second = await ada.until("analysis"), await ada.until("analysis")
    assert (first["request"], len(first["lines"]), first["final"]) == (asked["id"], 2, False)
    assert first["depth"] < second["depth"]
    assert 0 < first["lines"][0]["outlook"]["black_chance"] < 1
    await ada.ok("stop_analysis")
    assert len(studies) == 0

    await ada.ok("analyze", position=OPEN)
    other_tab = await site.connect(ada.session)
    await other_tab.ok("analyze", position=WON, lines=1)
    assert (await ada.until("study_stopped"))["code"] == "analysis_replaced"
    while not (found := await other_tab.until("analysis"))["final"]:
        pass
    (line,) = found["lines"]
    assert (len(line["moves"]), line["outlook"]) == (3, {"black_chance": 1, "winner": "black", "plies": 3})

    await ada.ok("analyze", position=OPEN)
    await ada.ok("review", position=OPEN)
    assert len(studies) == 2
    await site.leave(ada)
    assert len(studies) == 0

    five = {"setup": {"black": ["a1", "a2", "a3", "a4", "a5"]}}
    assert await other_tab.error("analyze", position=five) == "position_is_over"
    assert await other_tab.error("analyze", position={"setup": {"moves": ["h8", "h8"]}}) == "occupied"
    assert await other_tab.error("analyze", position={"size": 10**9}) == "invalid_settings"
    assert await other_tab.error("review") == "invalid_request"


async def test_a_review_shows_progress_is_shared_and_is_stored(site):
    ada, bo = await site.user("ada"), await site.user("bo")
    match = await Match.between(ada, bo, **LOST)
    assert await ada.error("review", game=match.id) == "game_not_over"
    await match.black.ok("resign", game=match.id)
    await ada.ok("review", game=match.id)
    await bo.ok("review", position=LOST)
    assert len(site.services.engine_jobs) == 1
    review = (await ada.until("review"))["review"]
    assert (await bo.until("review"))["review"] == review
    assert (review["losing_move"], review["moves"][0]["mark"]) == (1, "blunder")
    progress = await ada.pushed("review_progress")
    assert sorted({(frame["done"], frame["total"]) for frame in progress}) == [(0, 3), (1, 3), (2, 3)]

    await site.restart(computer=False)
    ada = await site.connect(ada.session)
    await ada.ok("review", game=match.id)
    assert (await ada.until("review"))["review"] == review
    assert await ada.error("review", position=OPEN) == "computer_off"


async def test_the_engine_is_withheld_while_a_rated_game_runs_and_is_limited_per_user(site):
    ada, bo, fan = await site.user("ada"), await site.user("bo"), await site.guest()
    await ada.ok("seek", opponent={"kind": "self"}, settings={"clock": None})
    practice = await ada.started_game()
    await ada.ok("analyze", position=OPEN)
    moves = "h8 i9 j10 k3 c4 d12 m6 b9"
    match = await Match.between(ada, bo, moves, rated=True)
    assert (await ada.until("study_stopped"))["code"] == "rated_game_running"
    assert await ada.error("analyze", position=OPEN) == "rated_game_running"
    assert await ada.error("review", position=OPEN) == "rated_game_running"
    assert await ada.error("hint", game=practice["id"]) == "rated_game_running"
    on_the_board = {"setup": {"moves": moves.split()}}
    assert await fan.error("analyze", position=on_the_board) == "rated_game_running"
    assert (
        await fan.error("review", position={"setup": {"moves": [*moves.split(), "a1"]}})
        == "rated_game_running"
    )
    for user, position in (fan, on_the_board), (ada, OPEN):
        assert (
            await user.error("seek", settings=position, opponent={"kind": "computer"}) == "rated_game_running"
        )

    await ada.ok("resign", game=match.id)
    await fan.ok("analyze", position=on_the_board)
    for row in range(1, 11):
        await ada.ok("review", position={"setup": {"moves": [f"h{row}"]}})
    assert await ada.error("review", position=OPEN) == "rate_limited"
    assert len(site.services.engine_jobs) == 2
