import re
from itertools import product

import pytest
from playwright.async_api import expect

from tests.support.looks import inspect
from tests.support.trouble import moderator
from tests.support.visitor import Visitor, play
from wuzi import records
from wuzi.records.formats.renlib import SIGNATURE

pytestmark = pytest.mark.asyncio(loop_scope="session")

COMPUTER = True
NO_ENGINE = """localStorage["wuzi.preferences"] = '{"engine": false, "sound": false}'"""
KAGETSU = "花月: <b>Black</b> wins]\nby force"


def comment_of(visitor):
    return visitor.page.get_by_role("textbox", name="Comment")


async def is_saved(visitor):
    await expect(visitor.page.locator(".save-state")).to_have_text("Saved")


async def sees_next(visitor, *moves):
    await expect(visitor.page.locator(".continuations button")).to_have_text(list(moves))


async def keys(visitor, *names):
    for name in names:
        await visitor.page.keyboard.press(name)


async def arrive(visit, path, **options):
    visitor = await visit("/healthz", **options)
    await visitor.page.evaluate(NO_ENGINE)
    await visitor.page.goto(path)
    return visitor


@pytest.mark.slow
async def test_a_repertoire_is_written_found_in_another_browser_by_a_mirrored_line_and_exported(visit):
    writer = await arrive(visit, "/register?next=/studies")
    page = writer.page
    await writer.submit_account("Register", "Mei")
    await writer.press("New study")
    await page.get_by_label("Name of the study").fill("Black repertoire")
    await page.get_by_label("Opening rule").select_option("rif")
    await writer.press("Create")
    await play([writer], "h8 h9 i9")
    await keys(writer, "ArrowLeft")
    await expect(page.locator(".stone")).to_have_count(2)
    await keys(writer, "ArrowRight", "c")
    await page.keyboard.insert_text(KAGETSU)
    for fourth in "g7", "j10", "a1":
        await play([writer], fourth)
        await comment_of(writer).fill(f"After {fourth}")
        await keys(writer, "Escape", "ArrowLeft")
    await sees_next(writer, "g7", "j10", "a1")
    await keys(writer, "2", "m")
    await is_saved(writer)
    await keys(writer, "ArrowLeft")
    await sees_next(writer, "j10", "g7", "a1")
    await keys(writer, "2", "Delete")
    await sees_next(writer, "j10", "a1")
    await writer.press("Undo")
    await is_saved(writer)
    await page.locator(".moves").get_by_role("button", name="i9").click()
    await sees_next(writer, "j10", "g7", "a1")
    await keys(writer, "3", "Shift+ArrowUp", "ArrowLeft")
    await sees_next(writer, "j10", "a1", "g7")
    for tool, point in ("Label with letters", "j10"), ("Mark with a triangle", "i9"):
        await writer.press(tool)
        await writer.click(point)
    await is_saved(writer)

    # The same opening, turned a quarter and then mirrored.
    other = await arrive(visit, "/signin?next=/studies")
    await other.submit_account("Sign in", "Mei")
    await other.follow("Black repertoire")
    await play([other], "h8 g8 g9")
    await expect(comment_of(other)).to_have_value(KAGETSU)
    await sees_next(other, "f10A", "o1", "i7")
    await expect(other.page.locator('.tag.note[data-point="f10"]')).to_have_text("A")
    await expect(other.page.locator('.shape[data-point="g9"]')).to_have_attribute("data-shape", "triangle")
    await other.page.wait_for_url("**moves=h8g8g9")
    await other.page.reload()
    await expect(comment_of(other)).to_have_value(KAGETSU)

    async with other.page.expect_download() as download:
        await other.follow("Export")
    (record,) = records.read((await (await download.value).path()).read_bytes())
    assert (record.rule, record.opening) == ("renju", "rif")
    assert [(node.parent, str(node.point), node.comment) for node in record.nodes[1:]] == [
        (0, "h8", ""),
        (1, "h9", ""),
        (2, "i9", KAGETSU),
        *((3, fourth, f"After {fourth}") for fourth in ("j10", "a1", "g7")),
    ]
    assert {(str(label.point), label.text) for label in record.nodes[3].labels} == {("j10", "A"), ("i9", "△")}

    # Under the chapter's opening rule, three stones are followed by the right to swap.
    await other.press("Practice")
    await other.sees("Go on with the opening")
    await other.press("Play the computer")
    await other.page.wait_for_url("**/game/*")
    answer = await other.page.request.get(f"/api/v1/games/{other.page.url.rpartition('/')[2]}")
    game = await answer.json()
    assert (game["settings"]["setup"]["moves"], game["next"]["actions"]) == (
        ["h8", "g8", "g9"],
        ["choose_color"],
    )


@pytest.mark.slow
async def test_two_tabs_that_write_one_comment_lose_neither_text(scene, visit):
    first, me = scene.visitor, await scene.me("Mei")
    await first.page.evaluate(NO_ENGINE)
    study = (await scene.call(me, "POST", "/studies", {"name": "W" * 100}))["id"]
    await scene.call(me, "POST", f"/studies/{study}/chapters", {"name": "W" * 100})
    second = Visitor(await first.page.context.new_page())
    for tab in first, second:
        await tab.page.goto(f"/studies/{study}")
    await comment_of(first).fill("Agreed ")
    await expect(comment_of(second)).to_have_value("Agreed")
    await is_saved(first)
    await expect(comment_of(first)).to_have_value("Agreed ")

    await second.page.route("**/edits", lambda route: route.abort())
    await comment_of(second).fill("Second thoughts")
    await second.sees("This browser keeps your changes")
    await comment_of(first).fill("First thoughts")
    await is_saved(first)
    second.page.on("dialog", lambda before_leaving: before_leaving.accept())
    await second.page.reload()
    await second.page.unroute("**/edits")
    await expect(second.page.locator(".refused")).to_contain_text("First thoughts")
    await expect(comment_of(second)).to_have_value("Second thoughts")
    await inspect(second, "study-conflict")
    await second.press("Keep both")
    await expect(comment_of(first)).to_have_value("First thoughts\n\nSecond thoughts")

    reader = await arrive(visit, f"/studies/{study}")
    await reader.sees("There is no such study")
    await first.press("Share")
    await first.page.get_by_role("radio", name="By link").click()
    await reader.page.goto(await first.page.get_by_label("Link to this position").input_value())
    await expect(comment_of(reader)).not_to_be_editable()
    await play([reader], "h8")
    await reader.sees("You are trying moves")
    await first.page.get_by_role("radio", name="Private").click()
    await reader.sees("There is no such study")
    assert second.problems == []


@pytest.mark.slow
async def test_a_move_that_would_transpose_is_offered_and_the_study_is_reported_and_removed(scene, visit):
    owner, me = scene.visitor, await scene.me("Mei")
    await owner.page.evaluate(NO_ENGINE)
    study = "/studies/" + (await scene.call(me, "POST", "/studies", {"name": "Orders"}))["id"]
    await scene.call(me, "PATCH", study, {"sharing": "link"})
    position = {"setup": {"moves": ["h8", "h9", "j10", "g7", "i9", "k11"]}}
    await scene.call(me, "POST", f"{study}/chapters", {"position": position})

    reader = await arrive(visit, study)
    await sees_next(reader, "h8")
    await play([reader], "h8 h9 i9 g7")
    await sees_next(reader, "(j10)⇄")
    await reader.page.locator(".continuations button").click()
    await sees_next(reader, "k11")
    await reader.press("About")
    await reader.press("Report")
    await expect(reader.page.get_by_role("dialog").get_by_role("textbox")).to_have_value(
        re.compile(f"^Orders .*{study}$")
    )

    await owner.page.goto(study)
    await sees_next(owner, "h8")
    await play([owner], "h8 h9 i9 g7")
    await sees_next(owner, "(j10)⇄")
    await owner.page.locator(".continuations button").click()
    await sees_next(owner, "k11⇄")
    await is_saved(owner)

    await moderator(scene)
    await owner.page.reload()
    await owner.press("About")
    await owner.press("Delete the study")
    await owner.page.get_by_label("Reason").fill("Spam")
    await owner.press("Delete the study")
    await reader.sees("There is no such study")
    (notice,) = (await scene.call(me, "GET", "/me/notices"))["items"]
    assert notice["reason"] == "Spam"


@pytest.mark.slow
async def test_a_file_read_again_replaces_its_unedited_chapters_and_a_refused_one_leaves_no_study(visit):
    visitor = await arrive(visit, "/studies")
    page = visitor.page

    async def open_file(name, content):
        await visitor.press("Import a file")
        await page.get_by_label("Game file").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": content}
        )
        await visitor.press("Open as a study")

    async def read_as(encoding, comment):
        await visitor.press("Import again…")
        await page.get_by_label("Encoding").select_option(encoding)
        async with page.expect_response(lambda answer: answer.request.method == "DELETE"):
            await visitor.press("Import")
        await expect(comment_of(visitor)).to_have_value(comment)

    await open_file("Go.sgf", b"(;GM[2]SZ[8];B[dc])")
    await visitor.sees("could not be imported")
    async with page.expect_response(lambda answer: answer.request.method == "DELETE"):
        await visitor.follow("Studies")
    await visitor.sees("You have no study yet")

    text = "Ход чёрных".encode("cp1251")
    await open_file("Notes.sgf", b"(;GM[4]SZ[15]C[%s];B[hh])" % text)
    await read_as("koi8-r", text.decode("koi8-r"))
    await comment_of(visitor).fill("Mine")
    await is_saved(visitor)
    await read_as("cp1251", "Ход чёрных")
    await expect(comment_of(visitor)).to_be_in_viewport(ratio=1)
    await visitor.press("Chapter: Notes")
    await expect(page.locator(".chapters li")).to_have_count(2)
    await page.locator(".chapters a").first.click()
    await expect(comment_of(visitor)).to_have_value("Mine")

    await play([visitor], "h8 i9")
    await visitor.press("Chapter: Notes")
    await visitor.press("New chapter")
    await visitor.choose("This position")
    await visitor.press("Add")
    await visitor.sees("Chapter 3")
    await visitor.sees_moves("h8 i9")


def library(width):
    """RenLib's h8, and then three moves, each with `width` variations."""
    has_sibling, is_leaf = 0x80, 0x40

    def node(row, column, flags=0):
        return bytes([16 * row + column % 15 + 1, flags | has_sibling * (column < width - 1)])

    nodes = [bytes([0x78, 0])]
    for second, third in product(range(width), repeat=2):
        nodes += [node(second // 15, second)] * (third == 0) + [node(8 + third // 15, third)]
        nodes += [node(4 + fourth // 15, fourth, is_leaf) for fourth in range(width)]
    return SIGNATURE + bytes([3, 0]) + b"\xff" * 10 + b"".join(nodes)


@pytest.mark.slow
async def test_a_library_opens_as_a_study_that_sends_only_what_is_shown(visit):
    visitor = await arrive(visit, "/analysis?moves=h8")
    page, answers = visitor.page, []
    page.on("response", lambda answer: answers.append(answer) if "/api/" in answer.url else None)
    await visitor.press("Open")
    file = {"name": "Wide.lib", "mimeType": "application/octet-stream", "buffer": library(47)}
    await page.get_by_label("Game file").set_input_files(file)
    await visitor.press("Open as a study")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Wide")
    await sees_next(visitor, "h8")
    await keys(visitor, "End", "ArrowUp", "ArrowDown", "ArrowLeft")
    # The library also has this position's mirror image, h8 o15 n7, where two of the 47 moves are others.
    await expect(page.locator(".continuations button:not(.transposing)")).to_have_count(49)
    await expect(page.locator(".stone")).to_have_count(3)
    assert max([int(answer.headers.get("content-length", 0)) for answer in answers]) < 30_000
    await inspect(visitor, "study-library")

    await visitor.follow("Analysis board")
    await visitor.press("Save to a study")
    await page.get_by_role("combobox", name="Study").select_option(label="Wide")
    await page.get_by_role("dialog").get_by_role("button", name="Save").click()
    await page.wait_for_url("**/studies/*")
    await keys(visitor, "End")
    await page.get_by_text("This position elsewhere").click()
    await expect(page.locator(".places a")).to_have_text([re.compile("^Wide · ")])
