from tests.support.moderator import bot_of
from tests.support.puzzle_scene import (
    DOUBLE_THREE,
    FOUR_THREE,
    WITH_A_FOUL,
    Solver,
    four_three,
    ok,
    use_stock,
)
from tests.support.site import PASSWORD, Site
from tests.support.tournament import on_both_databases
from wuzi.puzzles.stock import puzzle_id
from wuzi.rules import Rating
from wuzi.store.db.database import Database
from wuzi.store.maintenance.check import DatabaseCheck
from wuzi.store.maintenance.copy import copy_database

DAY = 86_400_000


async def problems(site):
    return [problem async for problem in DatabaseCheck(site.database).problems()]


async def a_minute_later(site):
    """Each timer that is due runs once."""
    site.time.jump(60_000)
    await site.time.advance(0)


async def sign_in(guest, name):
    body = {"name": name, "password": PASSWORD, "take_guest_games": True}
    return Solver(guest.site, (await guest.site.post("/login", body, headers=guest.headers)).json())


@on_both_databases
async def test_the_record_has_the_rating_streaks_recent_puzzles_and_strengths(site, monkeypatch):
    last = four_three(1700, "b2")
    use_stock(monkeypatch, FOUR_THREE, WITH_A_FOUL, DOUBLE_THREE, last)
    ada = await Solver.user(site, "ada")
    await ada.solve(FOUR_THREE)
    await ada.solve(WITH_A_FOUL)
    await ada.fail(DOUBLE_THREE)
    await ada.solve(last)

    rating = Rating()
    for opponent, score in (1500, 1), (1400, 1), (1600, 0), (1700, 1):
        rating = rating.after_game(Rating(opponent, 200), score)
    record = await ada.get("record")
    assert (record["rating"], record["deviation"]) == (round(rating.rating), round(rating.deviation))
    assert [record[name] for name in ("tried", "solved", "streak", "best_streak")] == [4, 3, 1, 2]
    assert record["rating_change"] == record["rating"] - 1500
    recent = [(each["rating"], each["solved"]) for each in record["recent"]]
    assert recent == [(1700, True), (1600, False), (1400, True), (1500, True)]
    strong, weak = (
        {"tried": 3, "solved": 3, "performance": 1871},
        {"tried": 1, "solved": 0, "performance": 1409},
    )
    assert record["goals"] == [{"id": "fours"} | strong, {"id": "threats"} | weak]
    assert record["themes"] == [{"id": "four_three"} | strong, {"id": "double_three"} | weak]


async def test_a_chosen_theme_is_shown_and_halves_the_change(ada):
    assert (await ada.get("next", rule="freestyle", theme="four_three"))["themes"] == ["four_three"]
    whole = Rating().after_game(Rating(1500, 200), 1).rating - 1500
    assert (await ada.solve(FOUR_THREE))["progress"]["rating_change"] == round(whole / 2)


async def test_bots_and_new_guests_are_rated_and_leave_the_puzzles_rating_alone(site, ada):
    bot, guest = Solver(site, (await bot_of(site, ada, "adabot")).session), await Solver.guest(site)
    assert (await bot.solve(FOUR_THREE))["solver"]["rating"] > 1500
    assert (await guest.fail(FOUR_THREE))["solver"]["rating"] < 1500
    assert (await ada.open(FOUR_THREE)).view["rating"] == 1500

    await site.sql("UPDATE puzzle_ratings SET deviation = 80")
    await guest.fail(DOUBLE_THREE)
    assert (await ada.open(DOUBLE_THREE)).view["rating"] > DOUBLE_THREE.rating


async def test_a_guest_who_registers_keeps_their_record_and_their_line(site, small_stock):
    guest = await Solver.guest(site)
    await guest.fail(DOUBLE_THREE)
    await (await guest.open(FOUR_THREE)).play("k8")
    record = await guest.get("record")
    user = Solver(site, (await site.register("bo", headers=guest.headers)).json())
    assert await user.get("record") == record
    assert (await (await user.open(FOUR_THREE)).play("k8 l8 k11"))["status"] == "continue"


@on_both_databases
async def test_signing_in_gives_an_account_the_guests_rating_only_if_it_has_none(site, ada):
    await (await ada.open(FOUR_THREE)).play("k8")
    first, second = await Solver.guest(site), await Solver.guest(site)
    await first.solve(FOUR_THREE)
    record = await first.get("record")
    assert await (await sign_in(first, "ada")).get("record") == record

    await second.fail(FOUR_THREE)
    await second.solve(WITH_A_FOUL)
    assert await (await sign_in(second, "ada")).get("record") == record
    for puzzle in FOUR_THREE, WITH_A_FOUL:
        assert (await ada.open(puzzle)).view["progress"]["solved"]
    assert await problems(site) == []


@on_both_databases
async def test_a_guest_takes_along_a_lesson_that_the_account_had_tried_and_not_solved(site, ada):
    guest, lesson = await Solver.guest(site), "lesson-five-1"
    assert not (await guest.get("record"))["has_tried_any"]
    point = ok(await ada.post(f"{lesson}/hint", {}))["point"]
    ok(await guest.post(f"{lesson}/attempts", {"moves": [point]}))
    record = await guest.get("record")
    assert (record["has_tried_any"], record["tried"]) == (True, 0)

    await sign_in(guest, "ada")
    progress = (await ada.get(lesson))["progress"]
    assert (progress["solved"], progress["hinted"], progress["tries"]) == (True, True, 1)


@on_both_databases
async def test_clean_up_keeps_a_guest_who_has_solved_for_as_long_as_they_can_come_back(site, small_stock):
    solver, _ = await Solver.guest(site), await Solver.guest(site)
    await Solver.user(site, "newest")
    await solver.fail(FOUR_THREE)
    guests = "SELECT id FROM users WHERE guest"
    await site.restart(after=200 * DAY, computer=True)
    await a_minute_later(site)
    assert await site.sql(guests) == [{"id": solver.session["user"]["id"]}]

    await site.sql("DELETE FROM tokens")
    await site.restart(computer=True)
    await a_minute_later(site)
    assert await site.sql(guests) == await site.sql("SELECT * FROM puzzle_ratings") == []


@on_both_databases
async def test_a_record_is_backed_up_checked_and_deleted_with_its_account(site, ada, engine_pool, tmp_path):
    await ada.solve(FOUR_THREE)
    backup = Site(f"sqlite:///{tmp_path}/backup.db", engine_pool)
    target = Database(backup.database_url)
    await copy_database(site.database, target)
    await target.close()
    await backup.start(computer=True)
    try:
        assert await Solver(backup, ada.session).get("record") == await ada.get("record")
    finally:
        await backup.stop()

    assert await problems(site) == []
    await site.sql("UPDATE puzzle_ratings SET solved = 0; UPDATE puzzles SET solution = 'h8'")
    assert await problems(site) == [
        f"Puzzle {puzzle_id(FOUR_THREE.problem)}: it cannot be played. There is already a stone on h8.",
        f"User {ada.session['user']['id']}: their puzzle rating counts 0 solved of 1, "
        "and their attempts give 1 of 1.",
    ]

    await site.post("/me/delete", {"password": PASSWORD}, headers=ada.headers)
    assert (
        await site.sql("SELECT * FROM puzzle_progress")
        == await site.sql("SELECT * FROM puzzle_ratings")
        == []
    )
