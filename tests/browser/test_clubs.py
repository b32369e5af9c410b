import csv
import re

import pytest
from playwright.async_api import expect

from tests.support.club_scene import StagedClub
from tests.support.event_scene import StagedEvent
from tests.support.looks import PICTURES, inspect
from tests.support.sweep import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

LIST_BOX = "Paste or type the class list"
DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "4B.csv"));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""

TICK_IN_TURN = """async boxes => {
    for (const box of boxes) await Promise.resolve(box.click());
}"""


async def slips_of(teacher, count):
    """Each slip's name and password."""
    await expect(teacher.page.locator(".slips li")).to_have_count(count)
    secrets = await teacher.page.locator(".slips .secret").all_inner_texts()
    return dict(zip(secrets[::2], secrets[1::2], strict=True))


async def confirm(visitor, action):
    await visitor.page.get_by_role("dialog").last.get_by_role("button", name=action, exact=True).click()


async def test_a_player_finds_a_club_joins_by_its_code_and_is_told_of_being_removed(scene):
    player, page = scene.visitor, scene.page
    club = await StagedClub.found(scene, name="<b>Riverside")
    await StagedClub.found(scene, club.leader, name="Hilltop")
    await scene.me("Ada")
    await page.goto("/clubs")
    await player.sees("Hilltop")
    await page.get_by_role("searchbox").fill("river")
    await expect(page.locator(".link-rows .name")).to_have_text(["<b>Riverside"])
    await player.follow("<b>Riverside")
    await page.get_by_label("Club code").fill("WRONG")
    await player.press("Join")
    await player.sees("That is not this club's code.")

    await player.follow("Clubs")
    await page.get_by_label("Club code").fill((await club.do("GET", "/code"))["code"].lower())
    await player.press("Find the club")
    await player.sees("You are invited.")
    await player.press("Join")
    await player.sees("Members: 2")
    await club.leader.ok("club_chat", club=club.id, text="Welcome, Ada")
    await player.sees("Welcome, Ada")
    await club.do("DELETE", "/members/Ada")
    await player.sees("You are no longer in <b>Riverside.")
    await expect(page.get_by_role("log")).to_have_count(0)


@pytest.mark.slow
async def test_a_notice_leaves_the_end_of_a_page_in_reach_and_says_that_a_club_has_closed(scene):
    player, page = scene.visitor, scene.page
    club = await StagedClub.found(scene)
    await club.join(await scene.me("Ada"))
    await page.set_viewport_size(PHONE["viewport"])
    await page.goto(club.path)
    await player.press(f"Challenge {club.leader.name}")
    assert (await club.leader.until("seek_opened"))["seek"]["user"]["name"] == "Ada"
    await player.press("Cancel")
    await club.do("PUT", "/members/Ada", {"role": "leader"})
    await player.sees("You are now a leader")
    await player.press("Leave the club")
    await confirm(player, "Cancel")
    await club.do("POST", "/close", {})
    await player.sees("A leader has closed Riverside.")


@pytest.mark.slow
async def test_a_pasted_list_becomes_pupils_who_sign_in_and_play_the_clubs_tournament(server, scene, visit):
    teacher, page = scene.visitor, scene.page
    await scene.me("MsLi")
    await page.goto("/")
    await teacher.follow("Clubs")
    await teacher.follow("Found a club")
    await page.get_by_label("The club's name").fill("Class 4B 四年级二班")
    await teacher.press("Found the club")
    await teacher.follow("Make accounts for a class")

    typed = "name\treal name\nada4b\tAda Lovelace\nMsLi\t王小明\n"
    await page.get_by_label(LIST_BOX).fill(typed)
    await teacher.press("Check the list")
    await teacher.sees("Row 3: Somebody has that name already.")
    await expect(page.get_by_role("button", name="Make the accounts")).to_have_count(0)
    await inspect(teacher, "class-list")
    await teacher.press("中文")
    await teacher.sees("第 3 行：这个用户名已被使用。")
    await teacher.press("English")
    await page.reload()
    await expect(page.get_by_label(LIST_BOX)).to_have_value(typed)
    await page.get_by_label(LIST_BOX).fill(typed.replace("MsLi", "小明"))
    await teacher.press("Check the list")
    await page.get_by_role("button", name="Make the accounts (2)").dblclick()
    slips = await slips_of(teacher, 2)
    await inspect(teacher, "class-slips")

    await page.emulate_media(media="print", color_scheme="dark")
    printed = await page.locator("body").inner_text()
    assert printed.strip() == (await page.locator(".slips").inner_text()).strip()
    assert all(part in printed for part in (server.url, "Ada Lovelace", "王小明", *slips.values()))
    if PICTURES:
        await page.pdf(path=f"{PICTURES}/class-slips.pdf", format="A4")
    await page.evaluate("dispatchEvent(new Event('afterprint'))")
    await page.emulate_media(media="screen", color_scheme="light")

    ada, ming = await visit(), await visit(**PHONE)
    for pupil, (name, password) in zip((ada, ming), slips.items(), strict=True):
        await pupil.follow("Sign in")
        await pupil.submit_account("Sign in", name, password)
        await pupil.sees("Your class: Class 4B")
    # The second box is ticked while the first is still being saved.
    await page.locator(".class-rules input").evaluate_all(TICK_IN_TURN)
    await ming.sees("play only each other and the computer")
    await ming.sees("Your teacher has turned your chat off.")

    await teacher.follow("Class 4B 四年级二班")
    await teacher.follow("New tournament")
    await page.get_by_label("Name", exact=True).fill("Class cup")
    await teacher.choose("Round robin", "Rated")
    await teacher.press("Create the tournament")
    await teacher.sees("For the members of Class 4B")
    await teacher.press("Enter the whole club")
    await teacher.sees("Entered: 2.")
    await expect(page.locator(".real-name")).to_have_count(0)
    await page.get_by_label("Show pupils' real names").check()
    await expect(page.locator(".standings .real-name")).to_have_text(["Ada Lovelace", "王小明"])
    await inspect(teacher, "club-tournament")
    await teacher.press("Start round 1")

    ada_is_black = await ada.color() == "Black"
    for own, other in zip(["h8", "i8", "j8", "k8", "l8"], ["a1", "c1", "e1", "g1", "i1"], strict=True):
        if not ada_is_black:
            await ming.tap(other)
        await ada.click(own)
        if ada_is_black and own != "l8":
            await ming.tap(other)
    await ada.sees("You win")
    await expect(ming.page.locator(".chat")).to_contain_text("Your teacher has turned your chat off.")
    await expect(ming.page.get_by_label("Say something kind")).to_have_count(0)

    await ming.follow("Clubs")
    await ming.follow("Class 4B 四年级二班")
    await expect(ming.page.locator("table.ranks .name")).to_have_text(["ada4b", "小明"])
    await ming.follow("Games")
    await ming.sees("ada4b won")
    await ming.follow("Members")
    await expect(ming.page.locator(".members li")).to_have_count(3)
    assert not re.search("Lovelace|王小明", await ming.page.content())

    await teacher.follow("Class 4B 四年级二班")
    await teacher.sees("ada4b")
    await inspect(teacher, "club")
    await teacher.follow("Pupils' accounts (2)")
    names = page.locator("table.pupils bdi.name")
    for order in ["Ada Lovelace", "王小明"], ["王小明", "Ada Lovelace"]:
        await page.get_by_role("button", name="Rating").click()
        await expect(names).to_have_text(order)
    await expect(page.locator("table.pupils tbody tr").last).to_contain_text("1 / 0 / 0")
    await expect(page.locator(".trend svg")).to_have_count(2)
    await inspect(teacher, "class")
    async with page.expect_download() as download:
        await teacher.follow("Download the table (CSV)")
    table = csv.reader((await (await download.value).path()).read_text("utf-8-sig").splitlines())
    assert {row[0] for row in table} >= {"ada4b", "小明"}

    await teacher.press("Manage: 王小明")
    await page.get_by_label("This pupil may chat").uncheck()
    await teacher.sees("小明 · chat off")
    await teacher.press("New password and slip")
    await confirm(teacher, "New password and slip")
    assert list(await slips_of(teacher, 1)) == ["小明"]
    await page.get_by_label("Include the slips that were printed before (1)").check()
    new_slips = await slips_of(teacher, 2)
    assert new_slips["ada4b"] == slips["ada4b"]
    await ming.submit_account("Sign in", "小明", new_slips["小明"])
    await expect(ming.page.locator(".members li")).to_have_count(3)


@pytest.mark.slow
async def test_passwords_outlast_a_lost_answer_back_and_a_reload_but_not_the_teachers_sign_in(scene):
    teacher, page = scene.visitor, scene.page
    club = await StagedClub.found(scene, await scene.me("MsLi"), entry="open")
    page.on("dialog", lambda before_leaving: before_leaving.accept())
    await page.goto(club.path)
    await teacher.follow("Make accounts for a class")
    await teacher.press("Switch to joining by code")
    await page.get_by_label("Choose a CSV file").set_input_files(
        {"name": "4B.xlsx", "mimeType": "application/zip", "buffer": b"PK\x03\x04\x14\x00\x00\x00"}
    )
    await teacher.sees("This is not a text file.")
    await page.evaluate(DROP, list("姓名\r\n王小明\r\n李小红\r\n".encode("gb18030")))
    await teacher.sees("How 4B.csv was read")
    await page.get_by_label("Encoding").select_option("gb18030")
    await page.get_by_role("button", name="These are real names").click()
    await teacher.sees("李小红")

    async def lose_the_answer(route):
        await page.request.post(route.request.url, data="姓名\r\n王小明\r\n李小红\r\n".encode("gb18030"))
        await route.abort()

    await page.route(re.compile(r"/accounts\?"), lose_the_answer)
    await teacher.press("Make the accounts (2)")
    await teacher.sees("the answer with their passwords never arrived")
    await page.reload()
    await teacher.press("Make their slips")
    slips = await slips_of(teacher, 2)

    await teacher.follow("Add pupils")
    await page.get_by_label(LIST_BOX).fill("Ada Lovelace\n王小明\nBen Okri")
    await teacher.press("Check the list")
    await teacher.sees("Rows 1, 3: A name to sign in with has only letters")
    await page.get_by_role("button", name="These are real names").click()
    await teacher.sees("(1) are in the class already, such as 王小明.")
    await teacher.follow("Sign-in slips (2)")

    await teacher.press("Done with them")
    await teacher.sees("Discard the slips without printing them?")
    await page.go_back()
    await page.reload()
    await teacher.follow("Sign-in slips (2)")
    assert await slips_of(teacher, 2) == slips

    name, password = slips.popitem()
    await teacher.follow("Play")
    await teacher.press("Sign out")
    await teacher.sees("You have sign-in slips that are not printed")
    await confirm(teacher, "Sign out")
    await teacher.follow("Sign in")
    assert password not in await page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    await teacher.submit_account("Sign in", name, password)
    await teacher.sees("Your class: Riverside")


@pytest.mark.slow
async def test_a_director_hears_who_of_the_club_is_absent_before_a_round_starts(scene):
    club = await StagedClub.found(scene, await scene.me("MsLi"))
    await club.join(await scene.stranger("Here"))
    await club.add_pupils("Ada Lovelace")
    event = await StagedEvent.create(scene, director=club.leader, club=club.id, rounds=1)
    await scene.page.goto(event.path)
    await scene.page.get_by_label("Show pupils' real names").check()
    await scene.visitor.press("Enter the whole club")
    await scene.visitor.sees("Ada Lovelace")
    await scene.visitor.press("Start round 1")
    await expect(scene.page.get_by_role("dialog")).to_contain_text("Not online: Ada LovelaceCancel")
    await confirm(scene.visitor, "Start anyway")
    await scene.visitor.sees("Round 1 of 1")


@pytest.mark.slow
async def test_a_leader_invites_appoints_removes_and_closes(scene):
    leader, page = scene.visitor, scene.page
    wide = "棋" * 32
    club = await StagedClub.found(
        scene, await scene.me("Ada"), name="W" * 80, description="Saturdays at ten."
    )
    for name in wide, "Ben":
        await club.join(await scene.stranger(name))
    await page.goto("/clubs")
    await leader.sees("Your clubs")
    await inspect(leader, "clubs")
    await leader.follow("W" * 80)
    await leader.press("Invite")
    code = page.locator(".entry-code")
    old = await code.inner_text()
    await leader.press("New code")
    await leader.press("Change the code")
    await expect(code).not_to_have_text(old)
    await expect(page.get_by_label("The club's link")).to_have_value(re.compile(await code.inner_text()))
    await page.keyboard.press("Escape")

    await leader.follow("Members")
    for action, name in ("Remove", "Ben"), ("Make leader", wide):
        await leader.press(f"{action}: {name}")
        await confirm(leader, action)
    await leader.sees("Step down")
    await inspect(leader, "club-members")
    await leader.press("Let them join again: Ben")
    await expect(page.get_by_text("Removed from the club")).to_have_count(0)
    assert [user["name"] for user in (await club.do("GET"))["leaders"]] == ["Ada", wide]

    await club.add_pupils("Ada Lovelace")
    await leader.follow("Edit the club")
    await leader.press("Close…")
    await expect(page.get_by_role("button", name="Close the club")).to_be_disabled()
    await leader.choose("Delete")
    await inspect(leader, "club-closing")
    await leader.press("Close the club")
    await leader.sees("Nobody has founded a club yet.")
    await expect(page.get_by_text("You are no longer in")).to_have_count(0)
