import asyncio

import pytest

from tests.support.puzzle_scene import DOUBLE_THREE, FOUR_THREE, WITH_A_FOUL, Solver, ok, points, use_stock
from tests.support.site import failure
from tests.support.tournament import on_both_databases
from wuzi.puzzles.terms import Goal, Judgment, Problem, Puzzle
from wuzi.rules import Color, Rule, Setup
from wuzi.services.puzzles import judging
from wuzi.store.puzzles.rows import StoredPuzzle, add_if_missing

UNTOUCHED = {"tries": 0, "solved": False, "hinted": False, "revealed": False, "rating_change": None}


class HeldPool:
    """The real pool, whose solving waits for `go`. Given an `answer`, it gives that instead."""

    def __init__(self, pool, answer=None):
        self._pool, self._answer, self.size, self.ready = pool, answer, pool.size, pool.ready
        self.go, self.calls = asyncio.Event(), 0

    async def solve(self, call):
        self.calls += 1
        await self.go.wait()
        return self._answer or await self._pool.solve(call)


def hold_pool(site, engine_pool, answer=None):
    site.services.puzzles.judging._pool = held = HeldPool(engine_pool, answer)
    return held


@on_both_databases
async def test_a_win_by_fours_is_played_to_its_five_and_only_then_shows_its_themes(ada):
    puzzle = await ada.open(FOUR_THREE)
    assert set(puzzle.view) == {
        *["id", "position", "goal", "rating", "source", "rated", "forbidden", "themes", "progress", "game"]
    }
    assert (puzzle.view["rated"], puzzle.view["themes"], puzzle.view["progress"]) == (True, [], UNTOUCHED)

    first = await puzzle.play("k8")
    assert (first["status"], [first["reply"]], first["themes"]) == ("continue", puzzle.shown("l8"), [])
    assert first["progress"] == UNTOUCHED

    last = await puzzle.finish()
    assert (last["status"], last["reply"], last["themes"]) == ("solved", None, ["four_three"])
    assert len(last["winning_line"]) == 5
    assert {*puzzle.shown("k8 k9 k10 k11")} < {*last["winning_line"]}
    change = last["solver"]["rating"] - 1500
    assert change > 0
    assert last["progress"] == UNTOUCHED | {"tries": 1, "solved": True, "rating_change": change}
    assert (await ada.get(puzzle.view["id"]))["rating"] < 1500


@pytest.mark.parametrize(
    ("black", "white", "defense", "refutation"),
    [("f11 g8 h7 h8 i6", "e9 f8 h9 i9", "j5", "f9"), ("h6 i5 i6 k4 k6", "h4 i4 j5 j7", "j6", None)],
)
async def test_a_refutation_is_shown_unless_it_is_the_only_defense(
    site, monkeypatch, black, white, defense, refutation
):
    problem = Problem(Rule.FREESTYLE, 15, Setup(points(black), points(white), Color.WHITE), Goal.DEFEND)
    use_stock(monkeypatch, stocked := Puzzle(problem, points(defense), frozenset(), 1500))
    puzzle = await (await Solver.guest(site)).open(stocked)
    failed = await puzzle.play("a15")
    assert (failed["status"], failed["fault"]) == ("failed", "still_loses")
    assert failed["refutation"] == (refutation and puzzle.shown(refutation)[0])
    assert (await puzzle.play(defense))["status"] == "solved"


async def test_a_sound_move_that_is_not_the_stored_one_counts(ada):
    puzzle = await ada.open(FOUR_THREE)
    await puzzle.play("k8")
    reply = (await puzzle.play("k8 l8 k7"))["reply"]
    line = "k8 l8 k7 k6 k11" if [reply] == puzzle.shown("k6") else "k8 l8 k7 k11 k6"
    hint = await puzzle.play(line.rpartition(" ")[0], "hint")
    assert [hint["point"]] == puzzle.shown(line)[-1:]
    assert (await puzzle.play(line))["status"] == "solved"


async def test_only_the_first_attempt_is_rated_and_tries_are_counted_until_it_is_solved(ada):
    puzzle = await ada.open(FOUR_THREE)
    failed = await puzzle.play("b8")
    assert (failed["status"], failed["fault"], failed["reply"]) == ("failed", "not_a_four", None)
    assert failed["progress"]["rating_change"] == failed["solver"]["rating"] - 1500 < 0
    assert await puzzle.play("b8") == failed
    assert (await puzzle.play("l8"))["fault"] == "no_win_left"

    solved = await puzzle.finish()
    assert solved["solver"] == failed["solver"]
    assert solved["progress"] == failed["progress"] | {"tries": 3, "solved": True}
    for action, moves in ("attempts", "b8"), ("hint", ""), ("solution", ""):
        assert (await puzzle.play(moves, action))["progress"] == solved["progress"]
    assert (await ada.get(puzzle.view["id"]))["rated"] is False


@pytest.mark.parametrize(("action", "flag"), [("hint", "hinted"), ("solution", "revealed")])
async def test_help_counts_the_first_attempt_as_failed(ada, action, flag):
    puzzle = await ada.open(FOUR_THREE)
    helped = ok(await ada.post(f"{puzzle.view['id']}/{action}", {}))
    if action == "hint":
        assert ([helped["point"]], helped["themes"]) == (puzzle.shown("k8"), [])
    else:
        assert (helped["moves"], helped["themes"]) == (puzzle.shown("k8 l8 k11 k7 k12"), ["four_three"])
        assert (await puzzle.play("k8 l8 k11"))["status"] == "continue"
    assert helped["progress"][flag]
    assert helped["solver"]["rating"] < 1500
    assert (await puzzle.finish())["solver"] == helped["solver"]


async def test_bad_attempts_are_refused_unjudged_and_unrated(site, ada, engine_pool):
    puzzle, other = await ada.open(FOUR_THREE), await Solver.guest(site)
    await (await other.open(FOUR_THREE)).play("k8")
    held, path = hold_pool(site, engine_pool), f"{puzzle.view['id']}/attempts"
    assert failure(await puzzle.send("h8")) == (422, "occupied")
    for moves in "k8 l8 k11", "k8 l8", "k8 b8 l8":  # the first was given to another user
        assert failure(await puzzle.send(moves)) == (409, "wrong_line")
    for action in "hint", "solution":
        assert failure(await puzzle.send("k8 l8", action)) == (409, "wrong_line")
    for moves, code in (
        (["z99"], "off_board"),
        (["pass"], "invalid_point"),
        ([], "invalid_request"),
        (["a1"] * 201, "invalid_request"),
        ("h8", "invalid_request"),
    ):
        assert failure(await ada.post(path, {"moves": moves})) == (422, code)
    for id in "nothing", "%00", "lesson-none", "daily-2999-01-01", "daily-2020-13-45", "x" * 500:
        assert failure(await ada.post(f"{id}/attempts", {"moves": ["a1"]})) == (404, "puzzle_not_found")
    assert held.calls == 0
    assert await ada.get(puzzle.view["id"]) == puzzle.view


async def test_a_foul_is_shown_and_refused_as_in_a_game(ada):
    puzzle = await ada.open(WITH_A_FOUL)
    (foul,) = puzzle.shown("e3")
    assert foul in puzzle.view["forbidden"]
    assert failure(await puzzle.send("e3")) == (422, "foul_double_three")
    assert foul in (await puzzle.play("k8"))["forbidden"]
    assert (await puzzle.finish())["solver"]["streak"] == 1


async def test_a_move_that_cannot_be_settled_costs_nothing(site, ada, engine_pool):
    puzzle = await ada.open(DOUBLE_THREE)
    hold_pool(site, engine_pool, Judgment("unsettled")).go.set()
    assert failure(await puzzle.send("j8")) == (409, "move_unsettled")
    assert await ada.get(puzzle.view["id"]) == puzzle.view
    assert (await ada.get("next", goal="threats"))["id"] == puzzle.view["id"]


@on_both_databases
async def test_tabs_that_race_are_rated_once(ada):
    puzzle = await ada.open(FOUR_THREE)
    await asyncio.gather(*map(puzzle.play, ["b8", "b9", "b10", "b11"]), puzzle.play("", "hint"))
    assert (await ada.get("record"))["tried"] == 1
    assert (await ada.get(puzzle.view["id"]))["progress"]["tries"] == 4


async def test_the_queue_is_bounded_and_a_judgment_is_made_once(site, ada, engine_pool, monkeypatch):
    monkeypatch.setattr(judging, "MAX_WAITING_PER_USER", 2)
    puzzle, held = await ada.open(FOUR_THREE), hold_pool(site, engine_pool)
    sent = [asyncio.create_task(puzzle.send("k8")) for _ in range(3)]
    assert failure(await next(asyncio.as_completed(sent))) == (503, "puzzles_busy")
    held.go.set()
    assert sorted(each.status_code for each in await asyncio.gather(*sent)) == [200, 200, 503]
    await (await (await Solver.guest(site)).open(FOUR_THREE)).play("k8")
    assert held.calls == 1


@pytest.mark.parametrize("settings", [{"computer": True, "limits": {"attempts": "2/10"}}])
async def test_solving_is_limited_for_each_user(site, ada):
    puzzle = await ada.open(FOUR_THREE)
    await puzzle.play("k8")
    await puzzle.play("k8")
    assert failure(await puzzle.send("b8")) == (429, "rate_limited")
    assert (await (await Solver.guest(site)).fail(FOUR_THREE))["status"] == "failed"
    site.time.jump(10_000)
    assert (await puzzle.play("k8"))["progress"] == UNTOUCHED


@on_both_databases
async def test_a_line_goes_on_after_a_restart(site, ada):
    puzzle = await ada.open(FOUR_THREE)
    await puzzle.play("k8")
    daily = await site.get("/puzzles/daily")
    await site.restart(computer=True)
    assert await site.get("/puzzles/daily") == daily
    assert (await puzzle.play("k8 l8 k11"))["status"] == "continue"


async def test_a_drawn_position_is_unrated_and_barred_during_a_rated_game(site, small_stock):
    id = "drawn"
    async with site.database.write() as connection:
        stored = StoredPuzzle(id=id, puzzle=FOUR_THREE, source="set", offered=False, turned=False)
        await add_if_missing(connection, stored, now=0)
    match = await site.match(rated=True)
    player = Solver(site, match.black.session)
    drawn = await player.open(FOUR_THREE, id)
    assert (drawn.shown("k9"), drawn.view["rated"]) == (["k9"], False)
    for action, moves in ("attempts", "k8"), ("hint", ""), ("solution", ""):
        assert failure(await drawn.send(moves, action))[1] == "rated_game_running"
    assert (await player.solve(FOUR_THREE))["status"] == "solved"

    free = await Solver.guest(site)
    assert (await (await free.open(FOUR_THREE, id)).finish())["progress"]["rating_change"] is None
    assert (await free.get("next", rule="freestyle"))["source"] == "stock"


@pytest.mark.parametrize("settings", [{"computer": False}])
async def test_without_the_computer_puzzles_are_plainly_unavailable(site, ada):
    assert (await site.get("/catalog"))["puzzles"] is None
    for path in "next", "daily", "lessons", "mistakes", "lesson-five-1":
        assert failure(await ada.ask(path))[1] == "computer_off"
    assert failure(await ada.post("lesson-five-1/attempts", {"moves": ["a1"]}))[1] == "computer_off"
    assert (await ada.get("record"))["tried"] == 0
