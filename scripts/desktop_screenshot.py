"""Retake the picture in docs/desktop.md. It needs no screen."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from wuzi.rules import Rule, Settings
from wuzi_client import Opponent
from wuzi_client.desktop.app import App
from wuzi_client.desktop.board.marks import position_after
from wuzi_client.desktop.game.page import GamePage
from wuzi_client.desktop.window import Window

PICTURE = Path(__file__).parents[1] / "docs/desktop.jpg"
MOVES = "h8 i9 i7 g9 h9 h7 j8 i8 k7 j7 k6 g8 f9 j6 g10 i10 i11 h11"


def wait_for(condition: Callable[[], object]) -> None:
    while not condition():
        loop = QEventLoop()
        QTimer.singleShot(50, loop.quit)
        loop.exec()


def photograph(app: App) -> None:
    app.set_preferences(language="en", theme="light", sound=False)
    app.tasks.failed.connect(print)
    window = Window(app)
    window.resize(1080, 740)
    window.show()
    wait_for(lambda: app.connection.client)
    assert app.connection.client
    settings = Settings(Rule.RENJU, setup=position_after(MOVES.split()))
    app.tasks.send(app.connection.client.seek(settings, Opponent("computer", level=6), seat=0))
    wait_for(lambda: isinstance(window.page, GamePage))
    page = window.page
    assert isinstance(page, GamePage)
    app.tasks.start(page.controller.ask_for_hint())
    wait_for(lambda: page.controller.marks().ringed)
    window.grab().save(str(PICTURE), quality=80)


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication([]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        app = App(Path(folder))
        try:
            photograph(app)
        finally:
            app.close()


if __name__ == "__main__":
    main()
