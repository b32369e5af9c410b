import sqlite3
from contextlib import closing

import httpx
import pytest
from PySide6.QtGui import QDesktopServices

from tests.support.site import PASSWORD


@pytest.fixture
def direct(server, request):
    """Sends a director's request."""
    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as http:
        session = http.post("/users", json={"name": request.node.name[-16:], "password": PASSWORD}).json()
        http.cookies.clear()
        http.headers["Authorization"] = f"Bearer {session['token']}"
        yield lambda method, path, **body: http.request(method, path, json=body).raise_for_status().json()


def test_a_player_enters_by_a_link_is_taken_to_each_game_and_opens_the_page(
    online, server, direct, heard, monkeypatch
):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()) or True)
    form = {"format": "round_robin", "cycles": 2, "pause": 600, "entry": "code", "settings": {"clock": None}}
    path = f"/tournaments/{direct('POST', '/tournaments', name='<b>春季赛', **form)['id']}"
    ada = online(f"{server.url}{path}?code={direct('GET', f'{path}/code')['code']}")
    ada.sees(f"Enter <b>春季赛 as {ada.name}?")
    ada.press("Enter")
    ada.sees("You are in <b>春季赛")
    bo = online()
    direct("POST", f"{path}/players", names=[bo.name])
    bo.sees("the director has entered you")

    heard.clear()
    direct("POST", f"{path}/start")
    ada.sees("Round 1, board 1")
    ada.sees("to make a first move")
    assert "notice" in heard
    assert {"Abort", "Undo"}.isdisjoint(ada.texts())
    ada.play("h8")
    bo.play("i9")
    bo.press("Resign", "Resign")
    ada.sees("You win")
    ada.sees("Round 2 starts in 9:")
    assert "Rematch" not in ada.texts()
    ada.press("Tournament page")
    assert opened == [f"{server.url}{path}"]
    ada.menu("Clubs")
    ada.until(lambda: opened[1:] == [f"{server.url}/clubs"])
    ada.menu("Puzzles")
    ada.until(lambda: opened[2:] == [f"{server.url}/puzzles"])

    direct("POST", f"{path}/start")
    bo.sees("Round 2, board 1")
    ada.no_longer_sees("starts in")
    direct("POST", f"{path}/end")
    ada.sees("<b>春季赛 is over.")


@pytest.mark.slow
def test_a_player_who_was_paused_says_that_they_are_back(online, server, direct):
    ada, bo = online(), online()
    path = f"/tournaments/{direct('POST', '/tournaments', name='Open', format='round_robin', cycles=2)['id']}"
    direct("POST", f"{path}/players", names=[ada.name, bo.name])
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as database, database:
        # The shortest wait that the form takes would be ten seconds of this test.
        database.execute(
            "UPDATE tournaments SET options = json_set(options, '$.wait', 1), version = version + 1"
            " WHERE id = ?",
            [path.split("/")[-1]],
        )
    direct("POST", f"{path}/start")
    ada.sees("you missed a game")
    ada.press("I am back")
    ada.sees("You are in Open")
    assert [row["status"] for row in direct("GET", path)["standings"]] == ["active", "active"]
