"""The life of the process: one window, and nothing left running after it."""

import signal
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.system.files import shared_file
from wuzi_client.desktop.window import Window


def run(folder: Path, subject: str | None) -> None:
    application = QApplication(["wuzi-desktop"])
    application.setApplicationName("Wuzi")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(shared_file("icon.svg"))))

    desk = Desk(folder)
    try:
        window = Window(desk, subject)
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, lambda *_: application.exit())
        # Python sees a signal only when it runs, which in an idle window is never.
        pulse = QTimer(window, interval=300)
        pulse.timeout.connect(lambda: None)
        pulse.start()
        window.show()
        application.exec()
        window.hide()
    finally:
        desk.close()
