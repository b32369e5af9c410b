import pytest

from tests.support.puzzle_scene import DOUBLE_THREE, FOUR_THREE, WITH_A_FOUL, Solver, four_three, use_stock
from tests.support.site import failure
from tests.support.tournament import on_both_databases
from wuzi.puzzles import lessons, stock
from wuzi.puzzles.stock import puzzle_id
from wuzi.puzzles.terms import Goal
from wuzi_client import Rest

DAY = 86_400_000
# Sixty puzzles, 30 points apart, from 600 up.
LADDER = [four_three(600 + 30 * n, f"{'abcde'[n % 5]}{2 + n // 5}") for n in range(60)]


def id_of(puzzle):
    return puzzle_id(puzzle.problem)


@on_both_databases
async def test_the_next_puzzle_is_of_the_kind_asked_for_and_untried(site, ada):
    for query, wanted in (
        ({"rule": "renju", "goal": ""}, WITH_A_FOUL),
        ({"rule": "", "goal": "threats"}, DOUBLE_THREE),
        ({"rule": "freestyle", "theme": "four_three"}, FOUR_THREE),
        ({"theme": "double_three"}, DOUBLE_THREE),
    ):
        assert (await ada.get("next", **query))["id"] == id_of(wanted)
    await ada.fail(WITH_A_FOUL)
    await (await ada.open(FOUR_THREE)).play("k8")
    assert failure(await ada.ask("next", goal="fours")) == (404, "no_puzzle_left")
    assert (await ada.get("next"))["id"] == id_of(DOUBLE_THREE)
    for query in {"goal": "mate"}, {"rule": "chess"}, {"theme": "%"}, {"difficulty": 601}:
        assert failure(await ada.ask("next", **query)) == (422, "invalid_request")
    assert (await site.get("/catalog"))["puzzles"]["goals"] == ["fours", "threats", "defend"]


async def test_it_is_near_the_users_rating_or_as_much_easier_or_harder_as_they_ask(site, monkeypatch):
    use_stock(monkeypatch, *LADDER)
    solver = await Solver.guest(site)
    for difficulty in [-600, 0, 600] * 4:
        assert abs((await solver.get("next", difficulty=difficulty))["rating"] - 1500 - difficulty) <= 240
    for puzzle in LADDER[:2]:
        rating = (await solver.fail(puzzle))["solver"]["rating"]
    assert rating < 900
    assert (await solver.get("next"))["rating"] < 1200


async def test_a_user_always_sees_a_puzzle_one_way_round_and_sees_all_eight_ways(site, monkeypatch):
    use_stock(monkeypatch, *LADDER)
    solver = await Solver.guest(site)
    opened = [await solver.open(puzzle) for puzzle in LADDER]
    assert len({tuple(each.shown("b1")) for each in opened}) == 8
    assert (await solver.open(LADDER[0])).view == opened[0].view
    for each in {tuple(each.shown("b1")): each for each in opened}.values():
        assert [(await each.play("k8"))["reply"]] == each.shown("l8")


@on_both_databases
async def test_a_later_stock_keeps_ratings_and_records(site, ada, monkeypatch):
    await ada.get("next")
    await ada.fail(FOUR_THREE)
    await ada.fail(WITH_A_FOUL)
    rating = (await ada.get(id_of(FOUR_THREE)))["rating"]
    use_stock(monkeypatch, FOUR_THREE, LADDER[-1])
    await site.restart(computer=True)
    assert (await ada.get("next"))["id"] == id_of(LADDER[-1])
    assert failure(await ada.ask("next", goal="threats"))[1] == "no_puzzle_left"
    assert (await ada.get(id_of(FOUR_THREE)))["rating"] == rating > 1500
    assert [each["id"] for each in (await ada.get("record"))["recent"]] == [
        id_of(WITH_A_FOUL),
        id_of(FOUR_THREE),
    ]


async def test_the_puzzle_of_the_day_is_easy_and_the_same_before_and_after_a_visitor_has_a_session(
    site, monkeypatch
):
    use_stock(monkeypatch, DOUBLE_THREE, *LADDER[:4])
    today = await site.get("/puzzles/daily")
    assert (today["day"], today["id"]) == ("2027-01-15", "daily-2027-01-15")
    solver = await Solver.guest(site)
    assert await solver.get("daily") == today
    assert await site.sql("SELECT id FROM puzzles") == []

    site.time.jump(DAY)
    tomorrow = await site.get("/puzzles/daily")
    assert {today["rating"], tomorrow["rating"]} == {600, 630}
    puzzle = four_three(0, "a2" if today["rating"] == 600 else "b2")
    assert (await (await solver.open(puzzle, today["id"])).finish())["progress"]["rating_change"] is not None
    assert (await solver.get(id_of(puzzle)))["progress"]["solved"]
    assert failure(await site.http.get(f"/api/v1/puzzles/{id_of(puzzle)}")) == (401, "not_signed_in")


async def test_a_lessons_position_is_shown_as_drawn_and_is_unrated(site, ada):
    listed = (await site.get("/puzzles/lessons"))["items"]
    assert [each["id"] for each in listed] == list(lessons.load())
    assert listed[0]["position"]["setup"]["black"] == list(
        map(str, lessons.load()[listed[0]["id"]].setup.black)
    )
    async with Rest(site.url, ada.session["token"]) as rest:
        hint = await rest.puzzle_hint(listed[0]["id"])
        assert (await rest.attempt_puzzle(listed[0]["id"], [hint.point])).status == "solved"
        assert [each.progress.solved for each in await rest.lesson_puzzles()][:2] == [True, False]
        assert (await rest.puzzle_record()).tried == 0


@pytest.mark.slow
async def test_a_shipped_puzzle_of_each_rule_and_goal_is_solved_with_the_sdk(site):
    async with Rest(site.url) as rest:
        await rest.become_guest()
        assert (await rest.daily_puzzle()).goal is Goal.FOURS
        for rule in (await rest.catalog()).puzzles.rules:
            for goal in Goal:
                offered = await rest.next_puzzle(rule=rule, goal=goal)
                assert (offered.position.rule, offered.goal) == (rule, goal)
                # What `next` gives is random, so the one that is played is not.
                kind = (each for each in stock.load().items() if each[1].problem.rule == rule)
                id, moves = next(id for id, each in kind if each.problem.goal is goal), []
                while True:
                    moves.append((await rest.puzzle_solution(id, moves)).moves[len(moves)])
                    result = await rest.attempt_puzzle(id, moves)
                    if result.status != "continue":
                        break
                    moves.append(result.reply)
                assert result.status == "solved"
