import json
import re

import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.visitor import play
from wuzi import records

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True
TREE = (
    "(;SZ[15]PB[<img src=x>]PW[李]C[Start];B[hh](;W[ig]C[<b>main</b>];B[gg])(;W[hg]LB[ii:A];B[ih]))(;B[aa])"
)
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.txt"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


async def save(visitor, format):
    await visitor.press("Save")
    async with visitor.page.expect_download() as download:
        await visitor.press(format)
    return await (await download.value).path()


async def settings_on_screen(visitor):
    await visitor.page.wait_for_url("**/game/*")
    game = await visitor.page.request.get(f"/api/v1/games/{visitor.page.url.rpartition('/')[2]}")
    return (await game.json())["settings"]


@pytest.mark.slow
async def test_a_half_played_game_is_saved_loaded_and_finished_and_its_blunder_is_found(visit):
    player = await visit()
    page = player.page
    await player.press("Two on this device")
    await play([player], "h8 h9 g9 i7 i9 g7")
    saved = await save(player, "SGF, which keeps everything")
    await player.press("Resign")
    await player.press("Really resign?")

    await player.follow("Analysis")
    await player.press("Open")
    await inspect(player, "open")
    await page.get_by_label("Game file").set_input_files(saved)
    await player.sees_moves("h8 h9 g9 i7 i9 g7")
    await player.press("Play from here")
    await inspect(player, "continue")
    await player.press("Two on this device")
    await player.sees("From a position")
    # Black lets White make an open three with move 8, and then ignores it with move 9.
    await play([player], "j8 h7 c13 j7 k7 f7")
    await player.sees("White wins")

    await player.follow("Review")
    await player.press("Black lost the game at move 9, c13")
    await player.sees(re.compile(r"9\. c13 .* It lost the game\. \w+ was better"))
    await expect(page.locator(".moves li").nth(8)).to_have_text(re.compile(r"c13(\?\?|✕)"))
    await player.sees("White wins in 2")
    await expect(page.locator(".proposal")).to_have_count(3)
    await inspect(player, "review")
    await page.set_viewport_size({"width": 1280, "height": 800})
    for part in ".moves li:first-child", ".moves li:last-child", ".steps":
        await expect(page.locator(part)).to_be_in_viewport(ratio=1)
    await page.set_viewport_size({"width": 360, "height": 740})
    await expect(page.get_by_role("button", name="Retry from here")).to_be_in_viewport(ratio=1)
    for size in (360, 640), (844, 390):
        await page.set_viewport_size({"width": size[0], "height": size[1]})
        await page.evaluate("scrollTo(0, 0)")
        for part in ".board", ".steps":
            await expect(page.locator(part)).to_be_in_viewport(ratio=1)
    await player.press("Show me")
    await expect(page.locator(".moves li")).to_have_count(9)
    await page.go_back()
    await player.follow("Review")
    await player.sees("Play from here")
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await page.reload()
    await player.press("Black lost the game at move 9, c13")
    await player.press("Retry from here")
    await page.get_by_role("button", name="Play the computer").dblclick()
    await player.sees("Your turn")
    await player.sees_moves("h8 h9 g9 i7 i9 g7 j8 h7")
    assert [json.loads(frame)["type"] for frame in sent].count("seek") == 1


@pytest.mark.slow
async def test_variations_links_set_up_and_files_that_are_dropped_pasted_or_unreadable(visit):
    visitor = await visit()
    page = visitor.page
    await visitor.sees("Find an opponent")
    await page.evaluate(DROP, TREE)
    await visitor.sees("<img src=x> – 李")
    await page.keyboard.press("ArrowRight")
    await page.get_by_role("group", name="Variations").get_by_role("button", name="h9").click()
    await expect(page.locator(".tag.note")).to_have_text("A")
    await expect(page.locator(".engine .lines button")).to_have_count(3)
    await inspect(visitor, "analysis")
    await visitor.click("c3")
    await visitor.press("Make main")
    await page.reload()
    await expect(page.locator(".stone")).to_have_count(3)
    await visitor.press("Autoplay")
    await expect(page.locator('.stone[data-point="h8"]')).to_be_attached()
    await visitor.press("Latest move")
    tree, _ = records.read((await save(visitor, "SGF, which keeps everything")).read_bytes())
    assert (tree.moves, len(tree.nodes), tree.white) == (["h8", "h9", "c3"], 7, "李")

    await visitor.press("Set up")
    await visitor.click("h9")
    await page.get_by_role("group", name="Stones to add").get_by_label("White").check()
    await visitor.click("a1")
    await inspect(visitor, "set-up")
    await visitor.press("Done")
    await visitor.click("b2")
    await visitor.press("Share")
    link = await page.get_by_label("Link to this position").input_value()
    assert link.endswith("/analysis?black=h8c3&white=a1&first=white&moves=b2")
    await page.goto(link)
    await visitor.press("Replace")
    await expect(page.locator('.stone[data-color="white"]')).to_have_count(2)

    await visitor.click("e5")
    await page.evaluate(PASTE, "1. H8 I9 2. j10")
    await visitor.press("Replace")
    await visitor.sees_moves("h8 i9 j10")
    await page.evaluate(PASTE, "h8 i9 h8 j10")
    await visitor.sees("That record is damaged.")
    await expect(page.get_by_role("alert")).to_contain_text("ove 3")
    await visitor.press("Close")
    await visitor.sees_moves("h8 i9 j10")
    await page.goto("/analysis?moves=h8z99")
    await visitor.sees("That link does not hold a position.")


@pytest.mark.slow
async def test_ten_lines_level_moves_and_thinking_longer_leave_a_files_labels_in_sight(visit):
    visitor = await visit("/analysis")
    page, lines = visitor.page, visitor.page.locator(".engine .lines button")
    await visitor.sees("Play from here")
    await page.evaluate(PASTE, "(;SZ[15]RU[Renju];B[hh];W[hg];B[hf];W[hi]LB[ig:A][hf:b]TR[hi][if]SQ[jh])")
    await visitor.sees_moves("h8 h9 h10 h7")
    await page.get_by_label("Number of lines").select_option("10 lines")
    await expect(lines).to_have_count(10)
    await expect(lines.first).to_contain_text("i9 (=g9)")
    await expect(page.locator('.value[data-point="i9"] .aside')).to_be_visible()
    await expect(page.locator(".tag.note")).to_have_text(["A", "b"])
    await expect(page.locator(".board .shape")).to_have_count(3)
    await expect(page.get_by_role("cell", name="i9, empty · A · engine: ")).to_be_attached()
    await inspect(visitor, "ten-lines")

    await page.get_by_label("What the engine looks for").select_option("Level in 9×9")
    async with page.expect_websocket() as opened:
        await page.reload()
    await expect(lines).to_have_count(10)
    async with (await opened.value).expect_event("framesent", lambda frame: '"longer":true' in frame) as sent:
        await visitor.press("Think longer")
    asked = json.loads(await sent.value)
    assert (asked["lines"], asked["level"], asked["within"]) == (10, True, 9)
    await visitor.press("Stop")
    await expect(page.locator(".engine .waiting")).to_have_count(0)
    for part in lines.last, page.locator(".explorer-total"), page.locator(".steps"), page.locator(".tools"):
        await expect(part).to_be_in_viewport(ratio=1)
    await page.set_viewport_size({"width": 360, "height": 740})
    await page.get_by_role("radio", name="Explorer").check()
    await expect(page.get_by_role("region", name="Explorer")).to_be_visible()
    await expect(page.locator(".board .value")).to_have_count(10)
    await page.get_by_role("radio", name="Engine's lines").check()
    await lines.first.click()
    await expect(page.locator(".stone")).to_have_count(5)

    # A click leaves the keys to the list of moves.
    await page.keyboard.press("ArrowLeft")
    await play([visitor], "a1")
    for key, stones in ("ArrowUp", 5), ("Home", 0), ("End", 5), ("ArrowLeft", 4):
        await page.keyboard.press(key)
        await expect(page.locator(".stone")).to_have_count(stones)
        await expect(page.locator('.stone[data-point="a1"]')).to_have_count(0)


@pytest.mark.slow
async def test_play_from_here_goes_on_with_the_opening_and_the_foul_mode(visit):
    visitor = await visit("/analysis")
    page = visitor.page
    await visitor.sees("Play from here")
    await page.evaluate(
        PASTE,
        "(;AP[Wuzi:1]SZ[15]RU[Renju]PB[Computer-5]PW[Ann]TM[420]WZOPENING[rif]WZFOULS[lose]WZSEAT[1]"
        ";B[hh];W[hg];B[jf]WZCHOICE[1:black];W[gi]WZCHOICE[1:aa ii];B[ii])",
    )
    await expect(page.locator(".opening-choice")).to_have_count(2)
    await expect(page.locator(".opening-choice").last).to_contain_text("a15")
    await inspect(visitor, "opening-choices")
    await page.locator(".moves button").nth(2).click()
    await visitor.press("Play from here")
    await visitor.sees("White acts next · Renju · Fouls lose")
    await inspect(visitor, "continue-opening")
    await visitor.press("Two on this device")
    settings = await settings_on_screen(visitor)
    assert (settings["fouls"], settings["clock"]["initial"]) == ("lose", 420)
    await page.locator(".guide").get_by_role("button", name="White").click()
    await play([visitor], "a1")
    await expect(page.locator(".guide")).to_contain_text("fifth")


@pytest.mark.slow
async def test_a_foul_is_named_by_the_board_and_the_review_and_ends_the_engines_lines(visit):
    visitor = await visit("/analysis?rule=renju&moves=h8h9g8g9i7f10i6j11")
    page = visitor.page
    await visitor.click("i8")
    await expect(page.get_by_role("alert")).to_have_text(
        "Black: 9. i8 is a foul: a double-three. White wins."
    )
    await expect(page.locator(".board.placing, .engine")).to_have_count(0)
    await visitor.press("Review")
    await expect(page.get_by_role("region", name="Review")).to_contain_text(
        "9. i8 is a foul: a double-three."
    )
    await expect(page.get_by_text("is a foul")).to_have_count(1)
    await expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "White wins")
    await inspect(visitor, "foul")


@pytest.mark.slow
async def test_what_is_wrong_with_a_file_is_said_in_chinese(visit):
    visitor = await visit("/analysis", locale="zh-CN")
    page = visitor.page
    await visitor.sees("从此续下")
    await page.evaluate(PASTE, "(;SZ[15];B[hh](;W[ig])\n(;W[hh]))")
    await page.locator(".notes summary").click()
    await visitor.sees("有一路变化被截断。第 2 行，第 2 手：h8 上已有棋子。")
    await page.evaluate(PASTE, "h8 i9 t19")
    await expect(page.get_by_role("alert")).to_have_text(
        "棋谱已损坏。第 1 行，第 3 手：t19 在 15×15 的棋盘之外。如果棋盘更大，请指定大小。"
    )


@pytest.mark.slow
async def test_a_guessed_encoding_is_told_and_can_be_changed(visit):
    visitor = await visit("/analysis")
    page = visitor.page
    await visitor.press("Open")
    saved = "(;SZ[15]PB[なかむら];B[hh];W[ig])".encode("euc_jp")
    await page.get_by_label("Game file").set_input_files({"name": "a.sgf", "mimeType": "", "buffer": saved})
    await visitor.sees("The encoding was guessed.")
    await inspect(visitor, "encoding")
    await page.get_by_label("Encoding", exact=True).select_option("euc_jp")
    await expect(page.locator(".info h1")).to_contain_text("なかむら")
    await expect(page.get_by_text("The encoding was guessed.")).to_have_count(0)
    await expect(page.get_by_label("Encoding", exact=True)).to_have_value("euc_jp")
