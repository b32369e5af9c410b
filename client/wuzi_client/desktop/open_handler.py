"""Opening a file, a link or text that comes as an argument, from the file dialog, or by drop or paste."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from wuzi_client.desktop.app import App
from wuzi_client.desktop.records.files import choose_record, open_file, open_text
from wuzi_client.desktop.servers import choose_server, is_current_server, is_link, open_address


class OpenHandler:
    def __init__(self, app: App, window: QWidget) -> None:
        self._app, self._window = app, window
        self._waiting: str | None = None

    def open(self, file_or_link: str) -> None:
        """Open a link or a file's path. A file waits until there is a server to read it."""
        app, client = self._app, self._app.connection.client
        if is_link(file_or_link):
            app.tasks.start(self._follow(file_or_link))
        elif client:
            app.tasks.start(open_file(app, client, self._window, Path(file_or_link).absolute()))
        else:
            self._waiting = file_or_link

    def resume(self) -> None:
        file_or_link, self._waiting = self._waiting, None
        if file_or_link:
            self.open(file_or_link)

    def take(self, data: QMimeData | None) -> None:
        client, text = self._app.connection.client, data.text().strip() if data else ""
        if data and data.urls():
            self.open(data.urls()[0].toLocalFile() or data.urls()[0].toString())
        elif is_link(text) and any(part in text for part in ("/invite/", "/game/", "/tournaments/")):
            self.open(text)
        elif client and text:
            self._app.tasks.start(open_text(self._app, client, text))

    async def choose(self) -> None:
        if path := await choose_record(self._app, self._window):
            self.open(path)

    async def _follow(self, link: str) -> None:
        # Another server is contacted only once the user has seen its address and agreed.
        if is_current_server(self._app, link):
            await open_address(self._app, link)
        else:
            await choose_server(self._app, self._window, link)
