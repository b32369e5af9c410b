import csv
import re

import pytest
from playwright.async_api import expect

from tests.support.event_scene import StagedEvent
from tests.support.looks import inspect
from tests.support.scene import Scene
from tests.support.sweep import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True
IN_A_GAME = re.compile("/game/")


def names_in(visitor, table):
    return visitor.page.locator(f"table.{table} tbody .name")


@pytest.mark.slow
async def test_a_player_joins_is_taken_to_the_game_and_is_led_back(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        player, page, rival = scene.visitor, scene.page, await scene.stranger()
        event = await StagedEvent.create(scene, rival, rounds=1)
        await page.goto("/")
        await player.follow("Spring Open")
        await player.press("Join")
        await player.sees("You have joined.")
        await player.follow("Learn")

        (board,) = await event.start()
        await expect(page.locator(".board-note a")).to_have_text("Spring OpenRound 1, board 1")
        await player.sees("Whoever misses their first move forfeits.")
        await expect(page.locator(".actions > *")).to_have_text(["Offer draw", "Resign", "Save"])
        await rival.ok("resign", game=board["game"])
        await expect(page.locator(".actions > *")).to_have_text(["Back to the tournament", "Save"])
        await expect(page.locator(".ruling")).to_contain_text("Spring Open is over")
        await player.follow("Back to the tournament")
        await player.sees("You finished in place 1 of 2")


@pytest.mark.slow
async def test_a_slow_round_robin_starts_all_games_and_takes_nobody_to_one(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        player, page = scene.visitor, scene.page
        event = StagedEvent(scene, await scene.me("Teacher"))
        await page.goto("/tournaments/new")
        await page.get_by_label("Name", exact=True).fill("Winter league")
        await player.choose("Days a move")
        await player.sees("a round robin of up to 20 players")
        await player.choose("Twice")
        await inspect(player, "slow-tournament-form")
        await player.press("Create the tournament")
        await player.press("Play too")
        event.path = await page.evaluate("location.pathname")
        for _ in range(2):
            await event.join(await scene.stranger())
        await player.sees("Players: 3")
        await player.press("Start all games")
        await player.sees("Your games still to finish: 4 of 4.")
        await event.set_result(1, 1, 1, 0)
        await player.follow("Pairings")
        await expect(page.locator("table.boards .score").first).to_contain_text("1–0")
        await player.follow("Boards")
        await expect(page.locator(".wall .tile")).to_have_count(6)
        await expect(page.locator(".wall .time").first).to_contain_text(" d")
        await inspect(player, "slow-tournament")
        await page.goto("/inbox")
        await expect(page.locator(".inbox li")).to_contain_text(["Winter league has started"])
        await player.follow("Open")
        await player.follow("Make your move")
        await player.sees("Whoever misses their first move forfeits.")


@pytest.mark.slow
async def test_a_teacher_directs_a_swiss_from_its_form_to_the_podium(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        teacher, page = scene.visitor, scene.page
        event = StagedEvent(scene, await scene.me("Teacher"))
        await page.goto("/tournaments")
        await teacher.follow("New tournament")
        await page.get_by_label("Name", exact=True).fill("Saturday Swiss <b>周六</b>")
        await teacher.choose("With a code")
        await page.get_by_text("More options").click()
        await page.get_by_label("Wait for a first move").select_option("10 seconds")
        await page.wait_for_function("() => history.state?.draft?.wait === 10")
        await page.reload()
        await teacher.press("Create the tournament")
        await teacher.sees("You have 10 seconds for your first move.")
        event.path = await page.evaluate("location.pathname")
        await teacher.press("Share")
        code = await page.locator(".entry-code").inner_text()
        link = await page.get_by_label("The tournament's link").input_value()
        await inspect(teacher, "tournament-share")
        await teacher.press("Close")

        pupil = await visit("/healthz", **PHONE)
        await pupil.page.request.post("/api/v1/users", data={"name": "小明", "password": "correct horse"})
        await pupil.page.goto(event.path)
        await pupil.page.get_by_label("Entry code").fill("WRONG")
        await pupil.press("Join")
        await pupil.sees("That is not the entry code.")
        await pupil.page.goto(link)
        await pupil.press("Join")
        await pupil.sees("You have joined.")
        ada, ben, cy = [await scene.stranger(name) for name in ("Ada", "Ben", "Cy")]
        await event.join(ada, code=code)
        await teacher.press("Add or remove players")
        for names, then in ("Ben, Cyy", "no user by the name of Cyy"), ("Ben\nCy", "Cy"):
            await page.get_by_label("Names to add").fill(names)
            await teacher.press("Add")
            await expect(page.locator("dialog")).to_contain_text(then)
        await expect(page.locator(".entrants li")).to_have_count(4)
        await inspect(teacher, "tournament-players")
        await teacher.press("Close")
        await teacher.follow("Edit")
        await page.get_by_label("Rounds", exact=True).fill("2")
        await teacher.press("Save changes")
        await teacher.sees("Rounds: 2.")

        # Round 1: the teacher sets the boards, and the pupil does not come.
        await teacher.follow("Next round")
        seats = page.locator(".next-round button")
        await expect(seats).to_have_count(4)
        for index, name in enumerate(["小明", "Ada", "Ben", "Cy"]):
            if (seated := await seats.nth(index).inner_text()) != name:
                await teacher.press(seated)
                await teacher.press(name)
                await expect(seats.nth(index)).to_have_text(name)
        await inspect(teacher, "tournament-next-round")
        await teacher.press("Start round 1")
        await cy.ok("resign", game=(await cy.until("game_started"))["game"]["id"])
        await expect(pupil.page).to_have_url(IN_A_GAME)
        await pupil.follow("Wuzi")
        await pupil.sees("You missed your game")
        await pupil.page.reload()
        await pupil.sees("You missed your game")
        await inspect(pupil, "tournament-missed")
        await pupil.page.set_viewport_size(PHONE["viewport"])
        await pupil.press("I am back")
        await expect(pupil.page.locator(".tournament-bar")).to_have_count(0)

        # Cy resigned by mistake, and the teacher makes it a draw.
        await teacher.follow("Pairings")
        await teacher.press("Set the result of board 2")
        await inspect(teacher, "tournament-result")
        await teacher.press("Draw")
        await teacher.sees("This replaces the result 1–0.")
        await teacher.press("Set the result")
        await expect(page.locator(".boards .score")).to_have_text(["0–1forfeit", "½–½set by the director"])

        # Round 2 has a countdown, and the pupil wins it on the phone.
        await event.do("PUT", "/pairing", {"round": 2, "boards": [{"players": ["小明", "Cy"]}]})
        await event.do("PATCH", "", {"pause": 120, "wait": 60})
        await expect(pupil.page.locator(".tournament-bar")).to_contain_text("Round 2 starts in")
        await expect(pupil.page).to_have_title(re.compile("^●"))
        await teacher.press("Pause")
        await pupil.sees("the next round is put off")
        await teacher.press("Start round 2")
        await pupil.sees("Round 2, board 2")
        await expect(pupil.page.locator(".challenges .card", has_text="put off")).to_have_count(0)
        second, first = await event.boards()
        await pupil.tap("h8")
        await inspect(pupil, "tournament-game")
        await teacher.follow("Boards")
        await expect(page.locator('.tile .stone[data-point="h8"]')).to_be_attached()
        await cy.ok("resign", game=first["game"])
        await pupil.follow("Back to the tournament")
        await pupil.sees("You scored 1 against Cy in round 2.")
        await ben.ok("resign", game=second["game"])

        for visitor in teacher, pupil:
            await expect(visitor.page.locator(".podium .name")).to_have_text(["Ada", "小明", "Ben"])
        await inspect(pupil, "tournament-podium")
        await teacher.follow("Log")
        await teacher.sees("Teacher changed round 1, board 2 (Ben – Cy) from 1–0 to ½–½.")
        await teacher.sees("小明 did not come to round 1, board 1.")
        await inspect(teacher, "tournament-log")
        files = []
        for label in "Standings (CSV)", "Games (SGF)":
            async with page.expect_download() as download:
                await teacher.follow(label)
            files.append((await (await download.value).path()).read_text("utf-8-sig"))
        assert [(row["name"], row["score"]) for row in csv.DictReader(files[0].splitlines())] == [
            ("Ada", "2"),
            ("小明", "1"),
            ("Ben", "0.5"),
            ("Cy", "0.5"),
        ]
        assert "B[hh]" in files[1]
        await teacher.follow("小明")
        await teacher.sees("Place 2 of 4")
        await inspect(teacher, "tournament-profile")


@pytest.mark.slow
async def test_a_bye_stays_on_screen_and_one_tab_goes_to_the_game_but_never_the_projector(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        player, page = scene.visitor, scene.page
        me, ada, ben = await scene.me(), await scene.stranger(), await scene.stranger()
        event = await StagedEvent.create(scene, me, ada, ben, settings={"clock": None})
        await event.fix(1, (me, None))
        await page.goto("/")
        await player.sees("You play")
        await event.start()
        await player.sees("you have a bye in round 1")
        await page.reload()
        await player.sees("you have a bye in round 1")
        await player.press("See the tournament")
        await player.sees("you sit it out and score 1")
        await page.goto("/")
        await player.sees("You play")
        await expect(page.locator(".challenges .card")).to_have_count(0)

        second, projector = await page.context.new_page(), await page.context.new_page()
        await second.goto("/")
        await expect(second.get_by_text("Online: ")).to_be_visible()
        await second.keyboard.press("Shift")
        await projector.goto(f"{event.path}/projector")
        await expect(projector.locator(".tile")).to_have_count(1)
        await projector.keyboard.press("Shift")
        await event.set_result(1, 1, 1, 0)
        await event.start()
        for tab in page, second:
            await expect(tab.locator(".game, .game-bar")).to_be_visible()
        await expect(projector.locator(".progress")).to_have_text("Round 2 of 3")
        while not (jumped := [tab for tab in (page, second) if "/game/" in tab.url]):
            await page.evaluate("new Promise(requestAnimationFrame)")
        assert len(jumped) == 1
        assert projector.url.endswith("/projector")
        await expect((second if page in jumped else page).locator(".game-bar")).to_contain_text("or you lose")

        await event.set_result(
            2, next(each["board"] for each in await event.boards() if each["game"]), 0.5, 0.5
        )
        await expect(jumped[0].locator(".ruling")).to_have_text(
            "The director has scored this board as a draw."
        )


@pytest.mark.slow
async def test_the_computer_in_an_empty_seat_gives_no_hint_and_plays_the_prescribed_opening(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        director, page = scene.visitor, scene.page
        me = await scene.me("Teacher")
        event = StagedEvent(scene, me)
        await page.goto("/tournaments/new")
        await page.get_by_label("Name", exact=True).fill("Theme night")
        await inspect(director, "tournament-form")
        await page.get_by_text("More options").click()
        await page.get_by_label("The odd player meets the computer").check()
        await page.get_by_label("Add a named opening").select_option("D4")
        for typed, count in ("h8 z99", 1), ("h8 h9 j10 g7", 2):
            await page.get_by_label("Or moves").fill(typed)
            await director.press("Add")
            await expect(page.locator(".openings li")).to_have_count(count)
            await expect(page.locator(".plan [role=alert]")).to_have_count(2 - count)
        await inspect(director, "tournament-form-openings")
        await director.press("Create the tournament")
        await director.press("Play too")
        await director.sees("You have joined.")
        event.path = await page.evaluate("location.pathname")
        for _ in range(2):
            await event.join(await scene.stranger())
        await event.do("PATCH", "", {"rounds": 3})
        await event.fix(1, (me, None))
        await director.press("Start round 1")
        await expect(page.locator(".moves li")).to_contain_text(["h8", "h9", "i9"])
        await expect(page.locator(".actions > *")).to_have_text(["Offer draw", "Resign", "Save"])


@pytest.mark.slow
async def test_spectators_and_a_projector_that_pages_by_itself_with_no_socket(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        fan, page = scene.visitor, scene.page
        players = [await scene.stranger("棋" * 32), *[await scene.stranger() for _ in range(40)]]
        form = {
            "description": "Room 12.\nBring a pencil.",
            "settings": {"clock": {"initial": 900, "increment": 5}},
        }
        event = await StagedEvent.create(scene, *players, wait=3600, **form)
        await page.goto(f"{event.path}/projector")
        await fan.sees("Scan to join")
        await inspect(fan, "projector-open")
        boards = await event.start()
        for board in boards[:4]:
            await event.play(board, "h8 i9 h9 i8 h10 h7 g9")
        await event.set_result(1, 2, 0, 1)
        await event.do("POST", "/messages", {"text": "Lunch is at <b>noon</b>"})
        await fan.sees("Lunch is at <b>noon</b>")
        await expect(page.locator(".tile .stone").first).to_be_attached()
        await inspect(fan, "projector-running")

        await fan.follow("Back to the tournament")
        await page.get_by_label("Say something kind").fill("加油 <i>")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("log")).to_contain_text("加油 <i>")
        await inspect(fan, "tournament-standings")
        for part, content in (
            ("Pairings", ".boards"),
            ("Crosstable", ".crosstable"),
            ("Boards", ".tile .stone"),
        ):
            await fan.follow(part)
            await expect(page.locator(content).first).to_be_attached()
            await inspect(fan, f"tournament-{part.lower()}")
        await expect(page.locator(".tile")).to_have_count(20)
        await expect(page.locator(".tile").last.locator(".board")).to_have_count(0)
        await page.get_by_label("Find a player").fill("棋")
        await expect(page.locator(".tile")).to_have_count(1)
        await fan.follow("Tournaments")
        await fan.sees("Round 1 of 3")
        await inspect(fan, "tournaments")

        # A sign-in that has ended leaves the page with no socket.
        await page.evaluate("""localStorage["wuzi.user"] = '{"id": 0, "name": "Gone", "guest": false}'""")
        await page.context.clear_cookies()
        await page.clock.install()
        await page.goto(f"{event.path}/projector")
        await expect(page.locator(".standings")).to_be_visible()
        assert await page.context.cookies() == []
        await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))
        seen = set()
        pages = int((await page.locator(".page-number").first.inner_text()).split("/")[1])
        for _ in range(pages):
            rows = page.locator(".standings tbody tr")
            await expect(rows.last).to_be_in_viewport(ratio=0.99)
            seen |= set(await names_in(fan, "standings").all_inner_texts())
            shown = await page.locator(".page-number").first.inner_text()
            await page.clock.run_for(10_000)
            await expect(page.locator(".page-number").first).not_to_have_text(shown)
        assert seen == {player.name for player in players}
        await page.clock.resume()
        await expect(page.locator(".tile").last).to_be_in_viewport(ratio=0.99)
        await event.do("POST", "/end", {})
        await expect(page.locator(".podium")).to_contain_text(boards[1]["players"][1])
        await inspect(fan, "projector-finished")


@pytest.mark.slow
async def test_a_round_robin_on_real_boards_is_scored_and_ended_by_its_director(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        director, page = scene.visitor, scene.page
        players = [await scene.stranger(name) for name in ("Ada", "Ben", "Cy")]
        form = {"format": "round_robin", "rounds": None, "over_the_board": True, "openings": ["D4", "I7"]}
        event = await StagedEvent.create(scene, *players, director=await scene.me("Teacher"), **form)
        await page.goto(event.path)
        await director.press("Start round 1")
        await director.follow("Enter results")
        await director.press("Set the result of board 1")
        winner = (await event.boards())[0]["players"][1]
        await director.press(f"{winner} wins")
        await director.press("Start round 2")
        await director.sees("Round 2 of 3")
        await page.get_by_label("Round", exact=True).select_option("Round 1")
        await expect(page.locator(".boards .score").first).to_have_text("0–1real board")
        await director.follow("Crosstable")
        await expect(names_in(director, "crosstable").first).to_have_text(winner)
        await inspect(director, "tournament-grid")

        await director.press("Add or remove players")
        await director.press("Remove Ada")
        await director.press("Remove the player")
        await expect(page.locator(".entrants li").first).to_contain_text("removed")
        await director.press("Put in Ada")
        await expect(page.locator(".entrants li").first).not_to_contain_text("removed")
        await director.press("Close")
        await director.press("Post a message")
        await page.get_by_label("It is shown on this page").fill("The hall closes at five.")
        await director.press("Post")
        await expect(page.locator(".message")).to_contain_text("The hall closes at five.")
        await director.press("End")
        await director.press("Cancel")
        assert (await event.do("GET"))["status"] == "running"
        await director.press("End")
        await director.press("End the tournament")
        await expect(page.locator(".podium .name").first).to_have_text(winner)


@pytest.mark.slow
async def test_too_few_players_for_the_rounds_shorten_a_swiss_once_its_director_agrees(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        players = [await scene.stranger() for _ in range(4)]
        event = await StagedEvent.create(scene, *players, director=await scene.me("Teacher"), rounds=5)
        await scene.page.goto(event.path)
        await scene.visitor.press("Start round 1")
        await scene.visitor.sees("4 players cannot play 5 rounds")
        await scene.visitor.press("Shorten and start")
        await scene.visitor.sees("Round 1 of 3")


@pytest.mark.slow
async def test_a_sleeping_phone_learns_of_its_real_board_and_a_message_reaches_any_screen(scene):
    me, others = await scene.me("Ada"), [await scene.stranger() for _ in range(3)]
    event = await StagedEvent.create(scene, me, *others)
    board = {"players": ["Ada", others[0].name], "over_the_board": True}
    await event.do("PUT", "/pairing", {"round": 1, "boards": [board]})
    await event.start()
    await scene.page.goto("/learn")
    await scene.visitor.sees("round 1 has started. You play it on a real board.")
    await event.do("POST", "/messages", {"text": "Fire drill <b>now</b>"})
    await scene.visitor.sees("Spring Open: Fire drill <b>now</b>")
    await scene.page.goto(f"{event.path}/projector")
    await expect(scene.page.locator(".tile")).to_have_count(2)
    await expect(scene.page.locator(".tile", has_text="Ada")).to_contain_text("real board")
    await inspect(scene.visitor, "projector-mixed")


@pytest.mark.slow
async def test_a_round_that_cannot_be_paired_can_be_started_with_repeats(scene):
    players = [await scene.stranger() for _ in range(4)]
    event = await StagedEvent.create(scene, *players, director=await scene.me("Teacher"), over_the_board=True)
    first, second = await event.start()
    for number in 1, 2:
        await event.set_result(1, number, 1, 0)
    for name in second["players"]:
        await event.do("DELETE", f"/players/{name}")
    await scene.page.goto(event.path)
    await scene.visitor.follow("Next round")
    await scene.visitor.press("Pair by the standings, with repeats")
    await expect(scene.page.locator(".next-round button")).to_have_text(first["players"])
    await scene.visitor.press("Start round 2")
    await scene.visitor.sees("Games on real boards wait for you")
