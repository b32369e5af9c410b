import asyncio
import io
import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.support.club_scene import StagedClub
from tests.support.event_scene import StagedEvent
from tests.support.looks import SIZES, inspect
from tests.support.player import Match
from tests.support.process import ServerProcess
from tests.support.redis import Redis
from tests.support.scene import PASSWORD, Scene
from tests.support.trouble import RUDE, moderator, report_a_line, send
from tests.support.visitor import Visitor
from wuzi.cli.admin import add_user

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

WIDE = "龘" * 32


async def act(visitor, button, reason, *choices, within=None, confirms=False):
    page, dialog = visitor.page, visitor.page.get_by_role("dialog")
    await (within or page).get_by_role("button", name=button, exact=True).click()
    await visitor.choose(*choices)
    await dialog.locator("textarea").fill(reason)
    await dialog.last.locator("[type=submit]").click()
    if confirms:
        await dialog.last.get_by_role("button", name=button, exact=True).dblclick(delay=50)


async def test_a_rude_line_is_reported_and_its_author_muted_on_every_node(browser, postgres, monkeypatch):
    url = postgres.new_database()
    monkeypatch.setattr("sys.stdin", io.StringIO(PASSWORD))
    await asyncio.to_thread(add_user, "mia", stdin=True, moderator=True, database_url=url)
    async with AsyncExitStack() as stack:
        flags = ["--redis-url", stack.enter_context(Redis()).url]
        a, b = [stack.enter_context(ServerProcess(url, flags=flags)) for _ in range(2)]

        async def arrive(node):
            visitor = await Visitor.arrive(browser, node.url, "/healthz")
            stack.push_async_callback(visitor.page.context.close)
            return visitor, await stack.enter_async_context(Scene(node, visitor))

        (rude, rudes), (hurt, hurts), (mia, _) = await arrive(a), await arrive(b), await arrive(a)
        author, reader = await rudes.me("rude"), await hurts.me("hurt")
        invitation = await author.ok("seek", opponent={"kind": "link"}, settings={"clock": None})
        await reader.ok("accept", seek=invitation["seek"])
        game = invitation["seek"]
        elsewhere = Visitor(await rude.page.context.new_page())
        for visitor, node in (rude, a), (elsewhere, b), (hurt, b):
            await visitor.page.goto(f"{node.url}/game/{game}")
            await expect(visitor.page.locator(".board")).to_be_visible()
        await rude.page.get_by_label("Say something kind").fill(RUDE)
        await rude.page.keyboard.press("Enter")

        await hurt.page.get_by_role("button", name="Report or block").press("Enter")
        await hurt.page.get_by_label("Anything to add?").fill("Every game")
        await hurt.press("Send report")
        await hurt.sees("Your report has gone to the moderators")

        await mia.page.goto("/signin")
        await mia.submit_account("Sign in", "mia")
        await mia.page.get_by_role("link", name="Moderation").filter(has_text="1").click()
        await expect(mia.page.locator(".transcript .reported")).to_contain_text(f"rude {RUDE}")
        await mia.sees("Every game")
        await act(mia, "Remove the line", "Not here")
        await mia.sees("This line is no longer in the chat")
        for tab in hurt, elsewhere:
            await expect(tab.page.get_by_role("log")).not_to_contain_text(RUDE)
        await rude.press("I understand")
        await act(mia, "Mute", "Be kind", "1 hour")
        await mia.sees("No reports are waiting")

        for tab in rude, elsewhere:
            await expect(tab.page.locator(".own-notice")).to_contain_text("Be kind")
            await expect(tab.page.locator(".chat")).to_contain_text("You are muted until")
            await expect(tab.page.get_by_label("Say something kind")).to_be_hidden()
        for socket in author, await hurts.sign_in("rude"):
            assert await socket.error("chat", game=game, text="Hm") == "muted"
        await rude.press("I understand")
        await expect(elsewhere.page.locator(".own-notice")).to_have_count(0)
        await elsewhere.page.reload()
        await elsewhere.sees("You are muted until")

        await mia.follow("Dealt with")
        await act(mia, "Undo", "Said sorry")
        await elsewhere.page.get_by_label("Say something kind").fill("Sorry")
        await elsewhere.page.keyboard.press("Enter")
        await hurt.sees("Sorry")
        assert [problem for each in (rude, elsewhere, hurt, mia) for problem in each.problems] == []


async def test_a_moderator_works_through_the_queue_and_looks_a_user_up(server, scene):
    visitor, page = scene.visitor, scene.page
    me, ada, wide, bo = await moderator(scene), *[await scene.stranger(name) for name in ("ada", WIDE, "bo")]
    match = await scene.match(bo, ada, Match.BLACK_WINS)
    await send(scene, me, "/moderation/acts", act="warn", user=bo.id, reason="Please keep the chat friendly.")
    await report_a_line(scene, ada, bo, match)
    await send(
        scene,
        ada,
        "/reports",
        kind="game",
        game=match.id,
        reason="cheating",
        note="Two seconds for every move",
    )
    await send(scene, ada, "/reports", kind="name", name=WIDE, reason="abuse")
    await page.goto("/moderation")
    cards = page.locator(".report")
    await expect(cards).to_have_count(3)
    await expect(cards.first.locator(".accused")).to_contain_text("Please keep the chat friendly.")
    await inspect(visitor, "moderation-queue")
    await cards.nth(1).scroll_into_view_if_needed()
    await cards.first.get_by_role("button", name="Mute").click()
    await inspect(visitor, "moderation-mute")

    # Another moderator is quicker. What was typed stays, with the reason why nothing was done.
    await page.locator("dialog textarea").fill("Calm down")
    first = (await scene.call(me, "GET", "/moderation/reports"))["items"][0]["id"]
    await send(scene, me, "/moderation/acts", act="dismiss", report=first)
    await page.locator("dialog [type=submit]").click()
    await visitor.sees("Somebody has dealt with that report already")
    await expect(cards).to_have_count(2)
    await expect(page.locator("dialog textarea")).to_have_value("Calm down")
    await page.keyboard.press("Escape")

    await act(visitor, "Void the game", "Outside help", confirms=True)
    await expect(cards).to_have_count(1)
    await act(visitor, "Rename", "Choose a readable name", confirms=True)
    await visitor.sees("No reports are waiting")

    await page.get_by_label("A user's name").fill("nobody")
    await visitor.press("Look up")
    await visitor.sees("Nobody is called nobody")
    await page.get_by_label("A user's name").fill(" BO ")
    await visitor.press("Look up")
    await act(visitor, "Reset the password", "Asked in person", confirms=True)
    password = await page.get_by_label("New password").input_value()
    login = await page.context.browser.new_context(base_url=server.url)
    assert (await login.request.post("/api/v1/login", data={"name": "bo", "password": password})).ok
    await login.close()
    await page.keyboard.press("Escape")
    await act(visitor, "Ban", "Cheating again", confirms=True)
    await expect(page.get_by_role("button", name="Lift the ban")).to_be_visible()
    await inspect(visitor, "moderation-user")

    await visitor.follow("Audit log")
    done = [
        "Banned",
        "Password reset",
        "Renamed",
        "Game voided",
        "Report dismissed",
        "Warned",
        "Role changed",
    ]
    await expect(page.locator(".entries .badge")).to_have_text(done)
    await inspect(visitor, "moderation-audit")
    await visitor.follow(WIDE)
    await expect(page.get_by_role("heading", level=2).first).to_contain_text("Player-")
    assert wide.id == int(page.url.rpartition("%23")[2])

    server.set_role(me.name, "user")
    await visitor.sees("Only a moderator can do that")
    await expect(page.get_by_role("link", name="Moderation")).to_have_count(0)


async def test_a_player_is_told_what_and_why_with_the_board_in_sight(scene):
    visitor, page = scene.visitor, scene.page
    staff, me, other = (
        await moderator(scene, scene.stranger),
        await scene.me("ada"),
        await scene.stranger("bo"),
    )
    match = await scene.match(me, other, "h8 i9", clock=None)
    await other.ok("chat", game=match.id, text=RUDE)
    await page.goto(f"/game/{match.id}?report")
    await expect(page.get_by_role("dialog", name="Report how bo played")).to_be_visible()
    await expect(page.get_by_role("button", name="Send report")).to_be_disabled()  # until a reason is chosen
    await page.keyboard.press("Escape")
    await visitor.press("Report or block")
    await inspect(visitor, "report-line")
    await page.keyboard.press("Escape")

    reason = "You answered in kind. Report a rude line instead, and leave it to us. " * 3
    await send(scene, staff, "/moderation/acts", act="mute", user=me.id, minutes=60, reason=reason)
    await visitor.sees("You can still play")
    await inspect(visitor, "muted")
    for size in reversed(SIZES.values()):
        await page.set_viewport_size(size)
        await page.evaluate("scrollTo(0, 0)")
        board, cards = [await page.locator(part).bounding_box() for part in (".board", ".challenges")]
        assert cards["x"] >= board["x"] + board["width"] or cards["y"] >= board["y"] + board["height"], size
        await expect(page.get_by_role("button", name="I understand")).to_be_in_viewport()
    assert (await page.title()).startswith("●")

    # The mute runs out, which nothing announces.
    scene.server.sql("UPDATE users SET muted_until = datetime('now', '+2 seconds') WHERE name = 'ada'")
    await page.reload()
    await expect(page.locator(".own-notice")).to_have_count(1)
    await expect(page.get_by_label("Say something kind")).to_be_visible()

    await send(scene, staff, "/moderation/acts", act="ban", user=me.id, reason="Threats in <i>chat</i>")
    await expect(page.locator(".banned")).to_contain_text("Threats in <i>chat</i>")
    await inspect(visitor, "banned")
    await visitor.submit_account("Sign in", "ada")
    await visitor.sees("This account is banned. Reason: Threats in <i>chat</i>")
    await send(scene, staff, "/moderation/acts", act="unban", user=me.id, reason="A mistake")
    await visitor.press("Try again")
    await visitor.sees("The ban on your account is lifted")


async def test_a_void_shows_on_open_screens_and_notices_are_read_newest_first(server, scene, visit):
    staff, player = scene.visitor, await visit("/healthz")
    me, bo = await moderator(scene), await scene.stranger("bo")
    async with Scene(server, player) as other:
        ada = await other.me("ada")
        match = await scene.match(ada, bo, Match.BLACK_WINS)
    for name in "mute", "unmute":
        await send(scene, me, "/moderation/acts", act=name, user=ada.id)
    for visitor in player, staff:
        await visitor.page.goto(f"/game/{match.id}")
    card = player.page.locator(".own-notice")
    await expect(card).to_contain_text("You are no longer muted. (1 more)")
    await expect(player.page.get_by_role("button", name="Void this game")).to_have_count(0)

    await staff.press("Void this game")
    await staff.page.locator("dialog textarea").fill("Outside help")
    await staff.press("Void the game…")
    await staff.press("Void the game")
    for visitor in player, staff:
        await expect(visitor.page.locator(".status")).to_contain_text("Voided")

    await card.get_by_role("button").focus()
    for text in "Outside help", "no longer muted", "You were muted earlier":
        await expect(card).to_contain_text(text)
        await player.page.wait_for_function("() => !document.documentElement.dataset.pressed")
        await player.page.keyboard.press("Enter")
    await expect(card).to_have_count(0)


async def test_a_director_silences_by_name_and_the_game_s_chat_says_so(server, scene, visit):
    director, loud = scene.visitor, await visit("/healthz")
    async with Scene(server, loud) as other:
        players = await other.me("loud"), await scene.stranger("bo")
        event = await StagedEvent.create(scene, *players, director=await scene.me("director"), rounds=1)
        (board,) = await event.start()
    await loud.page.goto(f"/game/{board['game']}")
    await expect(loud.page.get_by_label("Say something kind")).to_be_visible()
    await scene.page.goto(event.path)
    await director.press("Who is silenced")
    await scene.page.get_by_label("A user's name").fill("loud")
    await act(director, "Silence…", "Your opponent has complained")
    await expect(scene.page.get_by_role("dialog", name="Who is silenced")).to_contain_text("loud")
    await loud.sees("You are silenced in this chat until")
    await expect(loud.page.get_by_label("Say something kind")).to_be_hidden()
    await scene.page.keyboard.press("Escape")
    await expect(scene.page.get_by_role("button", name="Who is silenced")).to_be_focused()


async def test_whoever_keeps_aborting_is_told_how_long_to_wait(scene):
    me, other = await scene.me(), await scene.stranger()
    for _ in range(4):
        await me.ok("abort", game=(await scene.match(me, other)).id)
    await scene.page.goto("/")
    await scene.visitor.press("Find an opponent")
    await scene.visitor.sees(re.compile(r"aborted or left several games.* Try again in \d+ seconds"))


@pytest.mark.parametrize("place", ["tournament", "club"])
async def test_a_director_or_leader_silences_somebody_in_their_own_chat_and_lifts_it(
    server, scene, visit, place
):
    director, me, loud = scene.visitor, await scene.me("director"), await visit("/healthz")
    async with Scene(server, loud) as other:
        if place == "club":
            event = await StagedClub.found(scene, me)
            await event.join(await other.me("loud"))
        else:
            event = await StagedEvent.create(scene, director=me)
    await loud.page.goto(event.path)
    await scene.page.goto(event.path)
    await expect(scene.page.locator(".chat")).to_be_visible()
    await loud.page.get_by_label("Say something kind").fill(RUDE)
    await loud.page.keyboard.press("Enter")
    await scene.page.get_by_role("button", name="Report or block").click()
    await act(director, "Silence…", "Not here, please")
    await loud.sees("You are silenced in this chat until")
    await loud.sees("Not here, please")
    await expect(loud.page.get_by_role("button", name="Who is silenced")).to_have_count(0)
    await director.press("Who is silenced")
    await inspect(director, "silenced")
    await director.press("Lift")
    await director.sees("Nobody is silenced")
    await expect(loud.page.get_by_label("Say something kind")).to_be_visible()
