"""The menu commands that are available on every page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from wuzi import __version__
from wuzi_client.desktop.account import sign_in, sign_out
from wuzi_client.desktop.app import App
from wuzi_client.desktop.hosting import EnginesDialog
from wuzi_client.desktop.lobby.tournaments import show_tournament
from wuzi_client.desktop.open_handler import OpenHandler
from wuzi_client.desktop.page import Commands
from wuzi_client.desktop.records.lessons import Lessons
from wuzi_client.desktop.routes import HistoryRoute, LeaderboardRoute, LobbyRoute
from wuzi_client.desktop.servers import choose_server, leave_warning, open_address
from wuzi_client.desktop.system.tasks import Job
from wuzi_client.desktop.ui.browser import open_in_browser
from wuzi_client.desktop.ui.dialogs import confirm, inform, show_dialog
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text


def window_commands(app: App, window: QWidget, open_handler: OpenHandler) -> Commands:
    connection, client = app.connection, app.connection.client

    def task(job: Callable[[], Job]) -> Callable[[], None]:
        return lambda: app.tasks.start(job())

    commands: Commands = {
        "desktop.quit": window.close,
        "desktop.fullScreen": lambda: window.setWindowState(
            window.windowState() ^ Qt.WindowState.WindowFullScreen
        ),
        "desktop.server.menu": task(lambda: choose_server(app, window)),
        "desktop.playOffline": task(lambda: _go_offline(app, window)) if connection.server else None,
        "desktop.rules": partial(_show_lessons, window),
        "desktop.keys.title": task(lambda: _show_keys(window)),
        "desktop.about": task(lambda: _show_about(window)),
    }
    if connection.needs_account or (client and client.user.guest):
        commands["account.signIn"] = task(lambda: sign_in(app, window))
        if connection.catalog.site.registration:
            commands["account.register"] = task(lambda: sign_in(app, window, registering=True))
    if not client:
        return commands
    commands |= {
        "game.newGame": partial(app.go, LobbyRoute()),
        "nav.play": partial(app.go, LobbyRoute()),
        "nav.history": partial(app.go, HistoryRoute()),
        "nav.leaderboard": partial(app.go, LeaderboardRoute()),
        "desktop.event.all": partial(show_tournament, app, client, window),
        "nav.clubs": task(lambda: open_in_browser(window, t("nav.clubs"), f"{client.rest.url}/clubs")),
        "nav.puzzles": task(lambda: open_in_browser(window, t("nav.puzzles"), f"{client.rest.url}/puzzles")),
        "desktop.open": task(open_handler.choose),
        "desktop.paste": lambda: open_handler.take(QApplication.clipboard().mimeData()),
    }
    if not client.user.guest:
        commands["account.signOut"] = task(lambda: sign_out(app, window))
    if not connection.server:
        commands["desktop.engines.menu"] = task(lambda: show_dialog(EnginesDialog(app, window)))
        commands["desktop.network.open"] = task(lambda: _toggle_network(app))
    return commands


async def _go_offline(app: App, window: QWidget) -> None:
    if not leave_warning(app) or await confirm(window, leave_warning(app), t("desktop.playOffline")):
        await open_address(app, None)


async def _toggle_network(app: App) -> None:
    connection = app.connection
    await connection.share(not connection.hosting.is_shared)
    if connection.hosting.is_shared:
        app.notify(f"{t('desktop.network.isOpen')}\n{connection.public_url}")


def _show_lessons(window: QWidget) -> None:
    lessons = window.findChild(Lessons) or Lessons(window)
    lessons.show()
    lessons.raise_()
    lessons.activateWindow()


async def _show_keys(window: QWidget) -> None:
    tips = (Text(t(f"desktop.keys.{name}")) for name in ("aim", "type", "step", "rest"))
    await inform(window, t("desktop.keys.title"), *tips)


async def _show_about(window: QWidget) -> None:
    name = Text(f"{t('app.name')} {__version__}", "heading")
    await inform(window, t("desktop.about"), name, Text(t("app.tagline")), Text(t("desktop.qt"), "detail"))
