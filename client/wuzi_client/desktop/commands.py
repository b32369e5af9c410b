"""What the menus can do on any page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from wuzi import __version__
from wuzi_client.desktop.account import sign_in, sign_out
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.hosting import EnginesDialog
from wuzi_client.desktop.opener import Opener
from wuzi_client.desktop.page import Commands
from wuzi_client.desktop.places import History, Leaderboard, Lobby
from wuzi_client.desktop.records.lessons import Lessons
from wuzi_client.desktop.servers import choose_server, follow, stakes
from wuzi_client.desktop.system.tasks import Steps
from wuzi_client.desktop.ui.dialogs import confirm, inform, shown
from wuzi_client.desktop.ui.widgets import Text
from wuzi_client.desktop.ui.words import t


def window_commands(desk: Desk, window: QWidget, opener: Opener) -> Commands:
    connection, client = desk.connection, desk.connection.client

    def task(steps: Callable[[], Steps]) -> Callable[[], None]:
        return lambda: desk.tasks.start(steps())

    commands: Commands = {
        "desktop.quit": window.close,
        "desktop.fullScreen": lambda: window.setWindowState(
            window.windowState() ^ Qt.WindowState.WindowFullScreen
        ),
        "desktop.server.menu": task(lambda: choose_server(desk, window)),
        "desktop.playOffline": task(lambda: _go_offline(desk, window)) if connection.server else None,
        "desktop.rules": partial(_show_lessons, window),
        "desktop.keys.title": task(lambda: _show_keys(window)),
        "desktop.about": task(lambda: _show_about(window)),
    }
    if not client:
        return commands
    commands |= {
        "game.newGame": partial(desk.go, Lobby()),
        "nav.play": partial(desk.go, Lobby()),
        "nav.history": partial(desk.go, History()),
        "nav.leaderboard": partial(desk.go, Leaderboard()),
        "desktop.open": task(opener.choose),
        "desktop.paste": lambda: opener.take(QApplication.clipboard().mimeData()),
    }
    if client.user.guest:
        commands["account.signIn"] = task(lambda: sign_in(desk, window))
        commands["account.register"] = task(lambda: sign_in(desk, window, registering=True))
    else:
        commands["account.signOut"] = task(lambda: sign_out(desk, window))
    if not connection.server:
        commands["desktop.engines.menu"] = task(lambda: shown(EnginesDialog(desk, window)))
        commands["desktop.network.open"] = task(lambda: _toggle_network(desk))
    return commands


async def _go_offline(desk: Desk, window: QWidget) -> None:
    if not stakes(desk) or await confirm(window, stakes(desk), t("desktop.playOffline")):
        await follow(desk, None)


async def _toggle_network(desk: Desk) -> None:
    connection = desk.connection
    await connection.share(not connection.hosting.is_shared)
    if connection.hosting.is_shared:
        desk.notify(f"{t('desktop.network.isOpen')}\n{connection.public_url}")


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
