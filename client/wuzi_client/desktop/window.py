"""The main window."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from wuzi_client import Update, WuziError
from wuzi_client.desktop.commands import window_commands
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.game.page import GamePage
from wuzi_client.desktop.header import header
from wuzi_client.desktop.menus import Menus
from wuzi_client.desktop.navigator import Navigator
from wuzi_client.desktop.opener import Opener
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.servers import stakes
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.dialogs import confirm
from wuzi_client.desktop.ui.notices import Notices
from wuzi_client.desktop.ui.widgets import Rows, box, column, em
from wuzi_client.desktop.ui.words import explain, language, speak, t


class Window(QMainWindow):
    """`subject` is a file or a link to open."""

    def __init__(self, desk: Desk, subject: str | None = None) -> None:
        super().__init__()
        self._desk = desk
        self._dress()
        self._translator = QTranslator(self)
        self._opener = Opener(desk, self)
        self._may_close = False
        self._header, frame = Rows(), QWidget()
        self._navigator = Navigator(desk, frame, self._run)
        self._notices = Notices(desk, frame)
        layout = column(self._header, gap=0)
        layout.addWidget(frame, 1)
        self.setCentralWidget(box(layout))
        self.setAcceptDrops(True)
        self._speak()
        self._restore_size()

        self._navigator.changed.connect(self._refresh)
        desk.led.connect(self._navigator.go)
        desk.notified.connect(self._notices.tell)
        desk.preferred.connect(self._preferences_changed)
        desk.tasks.failed.connect(self._complain)
        desk.connection.replaced.connect(self._client_replaced)
        desk.connection.rehosted.connect(self._refresh_page)
        desk.connection.updated.connect(self._receive)
        desk.connection.signed_out.connect(lambda: desk.notify(t("desktop.signedOut")))
        QApplication.styleHints().colorSchemeChanged.connect(self._dress)
        desk.tasks.start(self._start(subject))

    @property
    def page(self) -> Page:
        return self._navigator.page

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._commands().get("desktop.paste") and (
            event.mimeData().hasUrls() or event.mimeData().hasText()
        ):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, its source would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._opener.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        warning = stakes(self._desk)
        if not warning and isinstance(self.page, GamePage) and self.page.table.is_playing:
            warning = t("desktop.stakes.kept")
        if warning and not self._may_close:
            event.ignore()
            self._desk.tasks.start(self._close_if_sure(warning))
        else:
            self._desk.prefer(geometry=bytes(self.saveGeometry().toBase64().data()).decode())

    async def _close_if_sure(self, warning: str) -> None:
        if await confirm(self, warning, t("desktop.quit")):
            self._may_close = True
            self.close()

    async def _start(self, subject: str | None) -> None:
        await self._desk.connection.start()
        if subject:
            self._opener.open(subject)

    def _restore_size(self) -> None:
        room = self.screen().availableSize()
        self.setMinimumSize(min(em(62), room.width()), min(em(39), room.height()))
        if not self.restoreGeometry(QByteArray.fromBase64(self._desk.preferences.geometry.encode())):
            self.resize(min(em(88), room.width() * 19 // 20), min(em(55), room.height() * 9 // 10))

    def _dress(self) -> None:
        theme.dress(self, self._desk.preferences.theme)

    def _speak(self) -> None:
        speak(self._desk.preferences.language, self._translator)
        self._menus = Menus(self._desk, self._run, self._opener.open)
        self.setMenuBar(self._menus)

    def _commands(self) -> Commands:
        return window_commands(self._desk, self, self._opener) | self.page.commands()

    def _run(self, key: str) -> None:
        if command := self._commands().get(key):
            command()
        self._menus.offer(self._commands())

    def _refresh(self) -> None:
        connection, place, page = self._desk.connection, self._navigator.place, self.page
        looks = language(), place, connection.server, connection.client, connection.has_company
        self._header.show_one(looks, partial(header, self._desk, place, self._run))
        self._menus.offer(self._commands())
        self._notices.refresh(page.table.view.id if isinstance(page, GamePage) else None)
        self.setWindowTitle(" – ".join(filter(None, [page.title(), t("app.name")])))

    def _refresh_page(self) -> None:
        self.page.refresh()
        self._refresh()

    def _preferences_changed(self, names: set[str]) -> None:
        if "theme" in names:
            self._dress()
        if "language" in names:
            self._speak()
        if names & {"theme", "language"}:
            self._navigator.reload()
        else:
            self.page.refresh()

    def _client_replaced(self) -> None:
        self._navigator.reload()
        self._opener.resume()

    def _receive(self, update: Update) -> None:
        self._navigator.receive(update)
        self._refresh()

    def _complain(self, error: WuziError) -> None:
        self._desk.notify(explain(error))
