"""Ordinary mishaps: a double click, a silent network, looking elsewhere, a small window."""

from urllib.parse import urlsplit

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QScrollArea

from tests.client.silence import SilenceableNetwork, notice_silence_sooner


@pytest.fixture
def network(server, monkeypatch):
    notice_silence_sooner(monkeypatch)
    with SilenceableNetwork(urlsplit(server.url).port) as network:
        yield network


def resign(person, label="Resign"):
    person.press(label)
    person.until(person.dialog)
    person.press(label)


def test_a_double_click_acts_once_and_a_pass_asks_first(online):
    person = online(wishes={"preset": "custom", "rule": "renju", "clock": "none"})
    person.double_click("Two on this device")
    person.play("h8 i9 j10 a1")
    assert len(person.app.connection.client.lobby.games) == 1

    person.double_click("Resign")
    person.sees("Really resign?")
    person.press("Cancel")
    person.double_click("Pass")
    person.sees("Really pass?")
    person.press("Pass")
    person.sees("passed")
    person.press("Pass")
    person.sees("Pass, and draw the game?")
    person.press("Cancel")
    assert person.window.page.controller.view.moves == ["h8", "i9", "j10", "a1", "pass"]


@pytest.mark.parametrize(("language", "labels"), [("en", "Resign Review"), ("zh-CN", "认输 复盘")])
def test_the_result_panel_fits_and_the_review_opens_in_the_browser(
    online, server, monkeypatch, language, labels
):
    give_up, review = labels.split()
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    person = online(language=language)
    person.press("Two on this device" if language == "en" else "同屏双人")
    person.play("h8 i9")
    client = person.app.connection.client  # The shared server spares the tests an engine, which reviews need.
    client.lobby = client.lobby.model_copy(update={"computer_levels": [1]})
    resign(person, give_up)
    button = person.find(QAbstractButton, review)
    QApplication.processEvents()
    (panel,) = (area for area in person.all(QScrollArea) if area.isAncestorOf(button))
    assert panel.widget().width() <= panel.viewport().width()
    for each in filter(panel.isAncestorOf, person.all(QAbstractButton)):
        assert each.visibleRegion().boundingRect() == each.rect(), each.text()
        assert each.fontMetrics().horizontalAdvance(each.text()) < each.width(), each.text()

    person.press(review)
    link = f"{server.url}/analysis?game={person.window.page.controller.view.id}&review"
    assert opened == [link]
    person.until(person.dialog)  # No browser answered, so the link is there to copy.
    assert person.find(QLineEdit).text() == link


@pytest.mark.slow
def test_leaving_a_timed_games_page_is_leaving_and_a_second_game_asks_first(match):
    black, white = match()
    black.play("h8")
    white.play("i9")
    black.press("Play")
    black.sees("Your time")
    white.sees(f"{black.name} has left")
    black.press("Find an opponent")
    black.sees(f"game against {white.name}")
    black.press("Cancel")
    assert black.app.connection.client.own_seeks == []

    black.press("Back to game")
    black.sees_moves("h8 i9")
    white.sees(f"{black.name} is back")
    black.press("History")
    resign(white)
    black.sees("By resignation")
    assert black.window.windowTitle().startswith("● ")
    black.press("See the game")
    black.sees("You win")
    assert black.window.windowTitle() == "You win – Wuzi"


def test_a_challenge_marks_the_title_and_both_are_told_when_something_lapses(online, heard):
    first, second = online(wishes={"seat": 0, "clock": "none"}), online()
    first.fill("A player's name", second.name, enter=True)
    second.sees(f"{first.name} challenges you")
    assert (second.window.windowTitle()[0], heard) == ("●", ["notice"])
    first.press("Cancel")
    second.sees("withdrawn")
    second.press("Close")
    first.fill("A player's name", second.name, enter=True)
    second.press("Accept")
    first.play("h8")
    second.play("i9")
    first.press("Undo")
    second.sees("asks to take back")
    first.play("j10")
    first.sees("Your request to undo has lapsed")
    second.sees(f"The request to undo from {first.name} has lapsed")


@pytest.mark.slow
def test_a_cancel_and_a_move_outlast_a_silent_network(launch, network):
    person = launch(server=network.url)
    person.press("Invite by link")
    person.find(QLineEdit, "Invite link")
    network.go_silent()
    person.press("Cancel")
    person.sees("Reconnecting…")
    network.come_back()
    person.press("Two on this device")
    assert person.app.connection.client.own_seeks == []

    person.play("h8")
    network.go_silent()
    person.click("i9")
    person.sees("Sending your move…")
    network.come_back()
    person.sees_moves("h8 i9")


@pytest.mark.slow
def test_a_window_opened_while_its_server_is_down_and_a_list_recover_by_themselves(launch, server):
    server.kill()
    try:
        person = launch(server=server.url)
        person.until(lambda: person.app.connection.failure)
    finally:
        server.start()
    person.sees("Guest-")
    server.kill()
    try:
        person.press("History")
        person.sees("The server cannot be reached.")
    finally:
        server.start()
    person.sees("No finished games yet.")


def test_fifth_moves_that_cannot_be_offered_are_explained_and_marks_outlast_the_page(online):
    person = online(wishes={"preset": "taraguchi"})
    person.press("Two on this device")
    for point in "h8", "h9", "h6":
        person.play(point)
        person.press("Play Black")
    person.play("h10")
    person.press("Offer 10")
    for point, answer in ("g7", "1 of 10"), ("i7", "i7 is a mirror image of g7"), ("h8", "a stone on h8"):
        person.fill("Type a move, like h8", point, enter=True)
        person.sees(answer)
    person.press("Play", "Back to game")
    person.sees("1 of 10")
    for column in "abcdefg":
        person.click(f"{column}1")
    for point in "a2", "b2", "c2":
        person.click(point)
    assert [str(stone.point) for stone in person.board.marks.proposed][::9] == ["g7", "b2"]
    person.press("Offer these (10 of 10)")
    person.sees("Fifth moves offered: g7, a1")
    person.sees("does not swap")
