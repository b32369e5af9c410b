"""Whatever is handed to the window: an argument, a chosen file, a drop or a paste."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.records.files import choose_record, open_file, open_text
from wuzi_client.desktop.servers import choose_server, follow, is_here, is_link


class Opener:
    def __init__(self, desk: Desk, window: QWidget) -> None:
        self._desk, self._window = desk, window
        self._waiting: str | None = None

    def open(self, subject: str) -> None:
        """A link or a file's path. A file waits until there is a server to read it."""
        desk, client = self._desk, self._desk.connection.client
        if is_link(subject):
            desk.tasks.start(self._follow(subject))
        elif client:
            desk.tasks.start(open_file(desk, client, self._window, Path(subject).absolute()))
        else:
            self._waiting = subject

    def resume(self) -> None:
        subject, self._waiting = self._waiting, None
        if subject:
            self.open(subject)

    def take(self, data: QMimeData | None) -> None:
        client, text = self._desk.connection.client, data.text().strip() if data else ""
        if data and data.urls():
            self.open(data.urls()[0].toLocalFile() or data.urls()[0].toString())
        elif is_link(text) and ("/invite/" in text or "/game/" in text):
            self.open(text)
        elif client and text:
            self._desk.tasks.start(open_text(self._desk, client, text))

    async def choose(self) -> None:
        if path := await choose_record(self._desk, self._window):
            self.open(path)

    async def _follow(self, link: str) -> None:
        # Another server is contacted only once the user has seen its address and agreed.
        if is_here(self._desk, link):
            await follow(self._desk, link)
        else:
            await choose_server(self._desk, self._window, link)
