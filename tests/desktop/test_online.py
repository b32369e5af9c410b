import asyncio
import sqlite3
from contextlib import closing

import httpx
import pytest
from playwright.async_api import async_playwright
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from tests.support import visitor
from tests.support.machine import free_port
from tests.support.process import ServerProcess
from wuzi.rules import Color, Point
from wuzi_client import Rest
from wuzi_client.desktop.game.player_bar import PlayerBar


@pytest.fixture
def browser(server):
    """Someone at a browser, and the function that has them do something."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        playwright = runner.run(async_playwright().start())
        try:
            chromium = runner.run(visitor.launch(playwright))
            guest = runner.run(visitor.Visitor.arrive(chromium, server.url))
            yield guest, runner.run
            runner.run(chromium.close())
        finally:
            runner.run(playwright.stop())
    assert guest.problems == []


@pytest.mark.slow
def test_a_rated_game_with_an_undo_against_a_browser_player(online, browser, heard):
    ada, (sage, do) = online(), browser
    ada.register("Ada")
    do(sage.register("棋圣"))
    ada.press("Rated", "5+3", "Find an opponent")
    ada.sees("Looking for an opponent…")
    do(sage.press("Play"))
    ada.sees("Freestyle · 5+3 · Rated")
    ada.sees("棋圣")
    opening = [] if do(sage.color()) == "White" else ["o15"]

    def play(*turns):
        for own, reply in turns:
            ada.play(own)
            do(sage.click(reply))
            ada.until(lambda reply=reply: ada.stones.endswith(reply))

    for point in opening:
        do(sage.click(point))
    play(("h8", "h9"), ("a1", "g9"))
    ada.press("Undo")
    ada.sees("Waiting for an answer…")
    assert set(ada.board.marks.faded) == {Point.parse("a1"), Point.parse("g9")}
    do(sage.sees("Ada asks to take back a1, g9."))
    do(sage.press("Accept"))
    ada.sees_moves(" ".join([*opening, "h8 h9"]))

    play(("i8", "i9"), ("j8", "j9"), ("k8", "k9"))
    ada.play("l8")
    ada.sees("Five in a row · Rating +162")
    assert ada.window.windowTitle() == "You win – Wuzi"
    assert sorted(map(str, ada.board.marks.line)) == ["h8", "i8", "j8", "k8", "l8"]
    assert (heard.count("undo"), heard.count("move"), heard[-1]) == (1, 11 + len(opening), "win")
    do(sage.sees("Ada wins"))

    ada.press("Leaderboard")
    assert ada.rows() == [["1", "Ada", "1662?", "1 / 0 / 0"], ["2", "棋圣", "1338?", "0 / 0 / 1"]]
    ada.press("History")
    (row,) = ada.rows()
    assert (row[:2], row[3]) == (["棋圣", "You won +162 · Five in a row"], str(9 + len(opening)))
    ada.open_row(0)
    ada.sees_moves(" ".join([*opening, "h8 h9 i8 i9 j8 j9 k8 k9 l8"]))


def test_players_chat_and_agree_a_draw_and_a_rematch_while_someone_watches(match, online, server):
    black, white = match("No clock")
    black.play("h8")
    white.play("i9")
    black.menu("Copy link")
    watcher = online(QApplication.clipboard().text())
    watcher.sees("Watching")
    watcher.sees_moves("h8 i9")
    assert watcher.board.placing is None

    black.fill("Say something kind", "<h1>R&D</h1>", enter=True)
    assert white.sees("R&D") == f"{black.name}  <h1>R&D</h1>"
    assert {label.textFormat() for label in white.all(QLabel) if label.text()} == {Qt.TextFormat.PlainText}

    black.press("Undo")
    white.press("Decline")
    black.sees("Your undo was declined.")
    white.press("Offer draw")
    black.sees(f"{white.name} offers a draw.")
    black.press("Accept")
    watcher.sees("By agreement")
    assert not any("R&D" in text for text in watcher.texts())

    black.press("Rematch")
    white.sees(f"{black.name} wants a rematch")
    white.press("Accept")
    white.sees("Your turn")
    assert (white.stones, white.board.placing) == ("", Color.BLACK)
    watcher.press("Go to the rematch")
    white.play("g7")
    watcher.sees_moves("g7")


def test_a_link_to_another_server_is_followed_once_the_user_agrees(online, launch, server, vault):
    host = online(wishes={"seat": 1})
    host.press("Invite by link")
    link = host.find(QLineEdit, "Invite link").text()
    vault.tokens.clear()
    friend = launch(link, server=f"http://127.0.0.1:{free_port()}")
    friend.sees(link)
    friend.press("Connect")
    friend.sees(f"{host.name} invites you to play")
    friend.press("Play")
    friend.play("h8")
    host.sees_moves("h8")
    assert friend.app.preferences.server == server.url


@pytest.mark.slow
def test_a_game_resumes_after_the_server_is_killed(online, server):
    person = online()
    person.press("Two on this device")
    person.play("h8")
    server.kill()
    try:
        person.sees("Reconnecting…")
        person.click("i9")
        person.sees("Sending your move…")
    finally:
        server.start()
    person.sees_moves("h8 i9")
    person.no_longer_sees("Reconnecting…")


def test_closing_in_a_live_game_asks_first(match):
    black, _ = match()
    black.window.close()
    black.sees("If you leave now, you may lose it.")
    black.press("Cancel")
    black.play("h8")
    assert black.window.isVisible()
    black.window.close()
    black.press("Quit")
    black.until(black.window.isHidden)


def test_a_guest_stays_the_same_guest_and_the_token_is_in_the_keyring(launch, server, vault, tmp_path):
    first = launch(server=server.url)
    name = first.sees("Guest-")
    first.leave()
    assert list(vault.tokens) == [("Wuzi", server.url)]
    assert not (tmp_path / "home/tokens.json").exists()
    assert launch().sees("Guest-") == name


@pytest.mark.slow
def test_a_guest_takes_a_game_along_or_is_warned_of_leaving_it(online, server):
    httpx.post(
        f"{server.url}/api/v1/users", json={"name": "Dee", "password": "correct horse"}, trust_env=False
    )
    person = online()
    guest = person.sees("Guest-")
    person.press("Two on this device")
    person.play("h8 i9")
    person.press("Sign in")
    person.press(f"Take along the games and chat of {guest}")
    person.sees("You have unfinished games")
    person.press(f"Take along the games and chat of {guest}")
    person.no_longer_sees("You have unfinished games")
    person.fill("Name", "Dee")
    person.fill("Password", "correct horse", enter=True)
    person.sees("Sign out")
    person.play("j10")
    person.sees_moves("h8 i9 j10")


def test_signing_out_and_in_and_being_signed_out_from_elsewhere(online, server, vault):
    person = online()
    person.register("Bo")
    person.press("Sign out")
    person.sees("Guest-")
    person.press("Sign in")
    person.fill("Name", "Bo")
    person.fill("Password", "wrong horse", enter=True)
    person.sees("The name or the password is wrong.")
    person.fill("Password", "correct horse", enter=True)
    person.sees("Sign out")

    async def revoke():
        async with Rest(server.url, vault.tokens["Wuzi", server.url]) as rest:
            await rest.sign_out()

    person.app.tasks.send(revoke())
    person.sees("You have been signed out, and are now a guest. Sign in again")
    person.sees("Guest-")


def test_an_announcement_stays_text_and_hides_no_clock(launch, sqlite_url):
    with ServerProcess(sqlite_url) as server:
        person = launch(server=server.url)
        person.until(lambda: person.app.connection.client)
        person.press("5+3", "Two on this device")
        person.play("h8")
        server.announce("<b>Back</b> soon")
        person.sees("<b>Back</b> soon")
        bars = person.all(PlayerBar)
        assert len(bars) == 2
        for bar in bars:
            corner = bar.mapTo(person.window, bar.rect().center() + QPoint(bar.width() // 2 - 20, 0))
            assert bar.isAncestorOf(person.window.childAt(corner))
        person.press("Close")
        person.no_longer_sees("<b>Back</b> soon")
        person.leave()


def test_a_renamed_player_keeps_their_games_challenges_and_history(online, server):
    renamed, other = online(), online(wishes={"seat": 1})
    renamed.register("Cy")
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as database:
        with database:
            database.execute("INSERT INTO commands (command, target, argument) VALUES ('rename', 'Cy', 'Di')")
        renamed.until(lambda: database.execute("SELECT 1 FROM users WHERE name = 'Di'").fetchall())
    other.fill("A player's name", "Di", enter=True)
    renamed.sees(f"{other.name} challenges you")
    renamed.press("Accept")
    renamed.sees("Your turn")
    renamed.play("h8")
    other.play("i9")
    other.press("Resign")
    other.sees("Really resign?")
    other.press("Resign")
    renamed.sees("You win")
    renamed.press("History")
    assert [row[:2] for row in renamed.rows()] == [[other.name, "You won · By resignation"]]
