import pytest
from playwright.async_api import expect

from tests.support.club_scene import StagedClub
from tests.support.looks import inspect
from tests.support.sets import sgf_of_open_threes, sgf_stones
from tests.support.sweep import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True
FILE = sgf_of_open_threes([8, 7]) + f"(;GN[Quiet]PL[B]{sgf_stones('h8', 'a1')})".encode()


@pytest.mark.slow
async def test_homework_from_a_file_to_the_leaders_table(scene, visit):
    teacher, page = scene.visitor, scene.page
    club = await StagedClub.found(scene, await scene.me("Grace"), pupils_chat=False, pupils_kept=True)
    slip, _ = await club.add_pupils("Ada Lovelace", "张三")
    await page.goto("/puzzles/sets")
    await teacher.press("New set")
    await page.get_by_label("Title").fill("<b>Open threes")
    await teacher.press("Make the set")
    await teacher.press("Add from a file")
    file = {"name": "week1.sgf", "mimeType": "application/x-go-sgf", "buffer": FILE}
    await page.get_by_label("File", exact=True).set_input_files(file)
    await teacher.press("Check the positions")
    await teacher.sees("Sound puzzles: 2. Positions that are not puzzles: 1.")
    await teacher.sees("No forced win was found for Black")
    await inspect(teacher, "set-editor")
    await teacher.press("Assign as homework")
    await teacher.press("Assign it")
    await teacher.sees("Not begun: 2.")

    pupil = await visit("/signin", **PHONE)
    await pupil.submit_account("Sign in", slip["name"], slip["password"])
    await expect(pupil.page.locator(".own-homework")).to_contain_text("0 of 2 solved")
    await pupil.sees("New homework in Riverside: “<b>Open threes”")
    await pupil.follow("Open it")
    await expect(pupil.page.locator(".own-notice")).to_have_count(0)
    await pupil.follow("Begin")
    await pupil.sees("Puzzle 1 of 2")
    await pupil.tap("c12")
    await expect(pupil.page.locator(".feedback.bad")).to_be_visible()
    await pupil.press("Try again")
    await pupil.tap("g8")
    feedback = pupil.page.locator(".feedback.good")
    await expect(feedback).to_be_visible()
    await pupil.tap("k8" if "f8" in await feedback.inner_text() else "f8")
    await pupil.sees("Solved!")
    await pupil.follow("Next puzzle")
    await pupil.sees("Puzzle 2 of 2")
    await pupil.press("Hint")
    await pupil.sees("where the ring is")
    await pupil.follow("<b>Open threes")
    await pupil.sees("You have solved 1 of 2")

    await page.reload()
    cells = page.get_by_role("row").filter(has_text="Ada Lovelace").get_by_role("cell")
    await expect(cells).to_contain_text(["1/2", "Solved at try 2", "Took a hint"])
    await expect(page.get_by_role("row").filter(has_text="张三")).to_contain_text("Not begun")
    await inspect(teacher, "homework-results")
