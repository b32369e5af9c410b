"""The main window."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from wuzi_client import LobbyView, Update, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.game.page import GamePage
from wuzi_client.desktop.game.running import show_running_games
from wuzi_client.desktop.header import header
from wuzi_client.desktop.lobby.tournaments import TournamentNews
from wuzi_client.desktop.menus import Menus
from wuzi_client.desktop.navigator import Navigator
from wuzi_client.desktop.notices import Notices
from wuzi_client.desktop.open_handler import OpenHandler
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.servers import leave_warning
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.dialogs import confirm
from wuzi_client.desktop.ui.i18n import explain, language, set_language, t
from wuzi_client.desktop.ui.widgets import Rows, box, column, em
from wuzi_client.desktop.window_commands import window_commands


class Window(QMainWindow):
    """`file_or_link` is opened once the window has connected."""

    def __init__(self, app: App, file_or_link: str | None = None) -> None:
        super().__init__()
        self._app = app
        self._apply_theme()
        self._translator = QTranslator(self)
        self._open_handler = OpenHandler(app, self)
        self._may_close = False
        self._header, self._running, frame = Rows(), Rows(gap=1), QWidget()
        self._navigator = Navigator(app, frame, self._run)
        self._notices = Notices(app, frame)
        self._tournaments = TournamentNews(app)
        layout = column(self._header, self._running, self._tournaments, gap=0)
        layout.addWidget(frame, 1)
        self.setCentralWidget(box(layout))
        self.setAcceptDrops(True)
        self._apply_language()
        self._restore_size()

        self._navigator.changed.connect(self._refresh)
        app.navigation_requested.connect(self._navigator.go)
        app.notified.connect(self._notices.show_text)
        app.alerted.connect(self._notices.add_alert)
        app.attention_called.connect(lambda: QApplication.alert(self))
        self._notices.changed.connect(self._refresh)
        app.own_notices.changed.connect(self._refresh)
        app.preferences_changed.connect(self._preferences_changed)
        app.tasks.failed.connect(self._show_error)
        app.connection.client_changed.connect(self._client_changed)
        app.connection.hosting_changed.connect(self._refresh_page)
        app.connection.updated.connect(self._receive)
        app.connection.signed_out.connect(self._signed_out)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        app.tasks.start(self._start(file_or_link))

    @property
    def page(self) -> Page:
        return self._navigator.page

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._commands().get("desktop.paste") and (
            event.mimeData().hasUrls() or event.mimeData().hasText()
        ):
            # If the drop counted as a move, the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._open_handler.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        warning = leave_warning(self._app)
        if not warning and isinstance(self.page, GamePage) and self.page.controller.is_playing:
            warning = t("desktop.stakes.kept")
        if warning and not self._may_close:
            event.ignore()
            self._app.tasks.start(self._close_if_sure(warning))
        else:
            self._app.set_preferences(geometry=bytes(self.saveGeometry().toBase64().data()).decode())

    async def _close_if_sure(self, warning: str) -> None:
        if await confirm(self, warning, t("desktop.quit")):
            self._may_close = True
            self.close()

    async def _start(self, file_or_link: str | None) -> None:
        await self._app.connection.start()
        if file_or_link:
            self._open_handler.open(file_or_link)

    def _restore_size(self) -> None:
        room = self.screen().availableSize()
        self.setMinimumSize(min(em(62), room.width()), min(em(39), room.height()))
        if not self.restoreGeometry(QByteArray.fromBase64(self._app.preferences.geometry.encode())):
            self.resize(min(em(88), room.width() * 19 // 20), min(em(55), room.height() * 9 // 10))

    def _apply_theme(self) -> None:
        theme.apply(self, self._app.preferences.theme)

    def _apply_language(self) -> None:
        set_language(self._app.preferences.language, self._translator)
        self._menus = Menus(self._app, self._run, self._open_handler.open)
        self.setMenuBar(self._menus)

    def _commands(self) -> Commands:
        return window_commands(self._app, self, self._open_handler) | self.page.commands()

    def _run(self, key: str) -> None:
        if command := self._commands().get(key):
            command()
        self._menus.enable(self._commands())

    def _refresh(self) -> None:
        connection, route, page = self._app.connection, self._navigator.route, self.page
        cache_key = (
            language(),
            route,
            connection.server,
            connection.client,
            connection.is_multiuser,
            connection.site_name,
        )
        self._header.show_one(cache_key, partial(header, self._app, route, self._run))
        self._menus.enable(self._commands())
        self._notices.refresh(self._navigator.shown_game)
        show_running_games(self._running, self._app, self._navigator.shown_game)
        title = " – ".join(filter(None, [page.title(), connection.site_name]))
        self.setWindowTitle(f"● {title}" if self._notices.need_answer else title)

    def _refresh_page(self) -> None:
        self.page.refresh()
        self._refresh()

    def _preferences_changed(self, names: set[str]) -> None:
        if "theme" in names:
            self._apply_theme()
        if "language" in names:
            self._apply_language()
            self._tournaments.reload()
        if names & {"theme", "language"}:
            self._navigator.reload()
        else:
            self.page.refresh()

    def _signed_out(self) -> None:
        self._app.alert(t("desktop.signedOut"), {"account.signIn": partial(self._run, "account.signIn")})

    def _client_changed(self) -> None:
        self._notices.clear_alerts()
        self._navigator.reload()
        self._tournaments.reload()
        self._open_handler.resume()

    def _receive(self, update: Update, lobby: LobbyView) -> None:
        self._navigator.receive(update, lobby)
        self._tournaments.receive(update)
        self._refresh()

    def _show_error(self, error: WuziError) -> None:
        self._app.notify(explain(error))
