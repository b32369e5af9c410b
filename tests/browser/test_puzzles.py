import re

import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.puzzle_scene import Solver
from tests.support.puzzles import losing_four, two_orders
from tests.support.site import PASSWORD
from tests.support.sweep import PHONE
from wuzi_client import Rest

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True


class VisitingSolver(Solver):
    """The scene's visitor, as a new guest."""

    def __init__(self, scene, player):
        self.scene, self.player = scene, player

    async def get(self, path):
        return await self.scene.call(self.player, "GET", f"/puzzles/{path}")


async def open_puzzle(scene, picked):
    """Go to the puzzle, and give a function that names points of the stock as the visitor sees them."""
    opened = await VisitingSolver(scene, await scene.me()).open(picked.puzzle)
    await scene.page.goto(f"/puzzles/{picked.id}")
    await scene.visitor.sees("to win by fours")
    return lambda points: opened.shown(" ".join(map(str, points)))


async def free_end(page, ends):
    """The server may block either end of a straight four."""
    await expect(page.locator(".board.placing")).to_be_visible()
    taken = await page.locator(".stone").evaluate_all("all => all.map(stone => stone.dataset.point)")
    return next(end for end in ends if end not in taken)


async def type_move(page, point):
    await expect(page.locator(".board.placing")).to_be_visible()
    await page.get_by_label("Type a move").fill(point)
    await page.keyboard.press("Enter")
    await expect(page.locator(f'.board-area .stone[data-point="{point}"]')).to_be_attached()


@pytest.mark.slow
async def test_a_guest_solves_a_puzzle_by_a_transposed_line_and_keeps_the_place(scene):
    visitor, page, picked = scene.visitor, scene.page, two_orders()
    shown = await open_puzzle(scene, picked)
    first, *fours = shown(picked.moves[:-1])
    assert [first] != shown(picked.puzzle.solution[:1])
    await visitor.click(first)
    await expect(page.get_by_role("status").filter(has_text=f"{first} is right")).to_contain_text("answers")
    await expect(page.get_by_role("link", name="Analyze")).to_have_count(0)
    await expect(page.locator(".themes")).to_have_count(0)

    await page.reload()
    await visitor.sees(f"{first} is right")
    for four in fours:
        await type_move(page, four)
    await type_move(page, await free_end(page, shown(picked.puzzle.solution[:-3:-1])))
    await expect(page.locator(".feedback")).to_contain_text(re.compile(r"Solved!.*rating: \d+\? \+\d+"))
    await expect(page.locator(".themes li")).to_have_count(len(picked.puzzle.themes))
    await expect(page.get_by_role("link", name="Next puzzle")).to_be_focused()

    await page.keyboard.press("Enter")
    await visitor.sees("Only your first attempt is rated")
    await expect(page).to_have_url(re.compile(f"/puzzles/(?!{picked.id}).+"))
    await page.go_back()
    await visitor.sees("Solved!")
    await visitor.follow("Analyze")
    await expect(page.locator(".analysis .board .line")).to_be_attached()


@pytest.mark.slow
async def test_on_a_phone_a_failed_puzzle_is_explained_retried_and_counted_once(scene, visit):
    scene.visitor = visitor = await visit("/healthz", **PHONE)
    scene.page = page = visitor.page
    picked = losing_four()
    shown = await open_puzzle(scene, picked)
    [wrong], solution = shown(picked.moves), shown(picked.puzzle.solution)

    async def sees_board_and_buttons():
        for width, height in (568, 320), (844, 390), (360, 640):
            await page.set_viewport_size({"width": width, "height": height})
            for part in await page.locator(".board, .feedback, .controls > *").all():
                await expect(part).to_be_in_viewport(ratio=0.99)

    await sees_board_and_buttons()
    for then in ".tip", f'.proposal[data-point="{wrong}"]':
        await page.touchscreen.tap(*await visitor.where(wrong))
        await expect(page.locator(then)).to_be_attached()
    await expect(page.locator(".feedback")).to_contain_text(re.compile(r"no win is left.*answers.* −\d+"))
    await sees_board_and_buttons()
    await visitor.press("Try again")
    await expect(page.locator(".proposal")).to_have_count(0)

    for four in solution[:-1:2]:
        await visitor.tap(four)
    await visitor.tap(await free_end(page, solution[:-3:-1]))
    await visitor.sees("Solved!")
    await sees_board_and_buttons()
    await inspect(visitor, "puzzle-solved")

    await visitor.follow("Strengths")
    await visitor.sees("0 / 1")
    await expect(page.locator(".recent li")).to_have_text([re.compile("Missed −")])
    await inspect(visitor, "strengths")
    await visitor.follow("Practice: Win by fours (VCF)")
    await visitor.sees("to win by fours")
    await page.reload()
    await expect(page.get_by_label("Goal")).to_have_value("fours")


@pytest.mark.slow
async def test_a_newcomer_plays_the_lessons_and_sees_their_progress(visit):
    visitor = await visit("/learn")
    page = visitor.page
    await visitor.follow("Learn by playing")
    await visitor.sees("Put a fifth in line")
    await page.locator(".board.placing").focus()
    for key in "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Enter":
        await page.keyboard.press(key)
    await visitor.sees("g7 makes five in a row")
    await visitor.sees("Positions solved: 1 of")

    await visitor.follow("Next position")
    await visitor.sees("filling a gap")
    await visitor.press("Hint")
    await expect(page.locator('.board.placing .ring[data-point="f5"]')).to_be_attached()
    await visitor.press("Show solution")
    await expect(page.locator(".board-area .line")).to_be_attached()
    await visitor.press("Starting position")
    await expect(page.locator('.board-area .stone[data-point="f5"]')).to_have_count(0)

    await page.goto("/learn/fouls/doubleThree-1")
    await expect(page.locator(".board.placing .cross")).to_have_count(1)
    await type_move(page, "f6")
    await type_move(page, "e5")
    await visitor.sees("Solved!")
    await visitor.follow("Back to the lesson")
    await expect(page.get_by_role("link", name="Double-three, position 1, solved")).to_be_visible()
    await visitor.sees("Positions solved: 2 of")
    await visitor.follow("Go on playing")
    await expect(page).to_have_url(re.compile("/learn/rules/five-2"))


@pytest.mark.slow
async def test_a_guest_who_has_only_solved_puzzles_takes_their_record_to_an_account(server, scene):
    async with Rest(server.url) as ada:
        await ada.register("Ada", PASSWORD)
        await scene.call(await scene.me(), "POST", f"/puzzles/{two_orders().id}/hint", {})
        await scene.page.goto("/signin")
        await expect(scene.page.get_by_label("Take along the games")).to_be_checked()
        await scene.visitor.submit_account("Sign in", "Ada")
        await expect(scene.page.get_by_role("banner")).to_contain_text("Ada")
        assert (await ada.puzzle_record()).tried == 1
