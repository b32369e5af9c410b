"""Running the Qt event loop for one window, and cleaning up when it closes."""

import signal
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from wuzi_client.desktop.app import App
from wuzi_client.desktop.system.files import shared_file
from wuzi_client.desktop.window import Window


def run(folder: Path, file_or_link: str | None) -> None:
    application = QApplication(["wuzi-desktop"])
    application.setApplicationName("Wuzi")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(shared_file("icon.svg"))))

    app = App(folder)
    try:
        window = Window(app, file_or_link)
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, lambda *_: application.exit())
        # Python handles a signal only while it runs Python code, so a timer wakes an idle window.
        wake_up = QTimer(window, interval=300)
        wake_up.timeout.connect(lambda: None)
        wake_up.start()
        window.show()
        application.exec()
        window.hide()
    finally:
        app.close()
