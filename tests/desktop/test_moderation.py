import httpx
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from tests.support.scene import PASSWORD


@pytest.mark.slow
def test_a_line_is_reported_and_its_author_told_of_a_mute_and_a_ban(match, server, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()) or True)
    hurt, rude = match()
    rude.fill("Say something kind", "Donkey", enter=True)
    hurt.sees("Donkey")
    hurt.menu("Report this game")
    assert hurt.until(lambda: opened)[0].endswith("?report")
    hurt.find(QPlainTextEdit).customContextMenuRequested.emit(QPoint(5, 5))
    menu = hurt.until(QApplication.activePopupWidget)
    menu.actions()[-1].trigger()
    menu.close()
    hurt.press("Send report")
    hurt.sees("Your report has gone to the moderators")

    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as http:
        http.post("/users", json={"name": "moderator", "password": PASSWORD})
        server.set_role("moderator", "moderator")
        (report,) = http.get("/moderation/reports").json()["items"]
        assert [line["text"] for line in report["lines"]] == ["Donkey"]
        act = {"user": report["accused"]["user"]["id"], "reason": "<b>Be kind</b>"}
        http.post("/moderation/acts", json=act | {"act": "mute", "minutes": 60}).raise_for_status()
        rude.sees("<b>Be kind</b>")
        rude.press("I understand")
        rude.no_longer_sees("Be kind")
        rude.sees("You are muted until")
        assert "Say something kind" not in [box.accessibleName() for box in rude.all(QLineEdit)]
        http.post("/moderation/acts", json={"act": "remove_line", "report": report["id"]}).raise_for_status()
        hurt.no_longer_sees("Donkey")
        http.post("/moderation/acts", json=act | {"act": "ban"}).raise_for_status()
        rude.sees("This account is banned. Reason: <b>Be kind</b>")
