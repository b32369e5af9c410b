"""The strip above every page: the tabs, the server and the user."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from wuzi_client.desktop.app import App
from wuzi_client.desktop.routes import HistoryRoute, LeaderboardRoute, LobbyRoute, Route
from wuzi_client.desktop.system.files import shared_file
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import ElidedText, Text, box, button, em, row

_TABS: dict[str, Route] = {
    "nav.play": LobbyRoute(),
    "nav.history": HistoryRoute(),
    "nav.leaderboard": LeaderboardRoute(),
}


def header(app: App, route: Route, run: Callable[[str], None]) -> QWidget:
    """`run` runs the menu command with the given key."""
    connection, client = app.connection, app.connection.client
    logo = QLabel()
    logo.setPixmap(QIcon(str(shared_file("icon.svg"))).pixmap(QSize(em(1.9), em(1.9))))
    layout = row(logo, Text(_shortened(connection.site_name, 16), "heading", wrap=False), gap=4)
    layout.insertSpacing(1, 4)
    layout.addSpacing(14)
    for key, target in _TABS.items():
        if connection.is_multiuser or target != LeaderboardRoute():
            tab = button(t(key), partial(run, key), "tab")
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
            tab.setChecked(target == route)
            tab.setEnabled(client is not None)
            layout.addWidget(tab)
    layout.addWidget(button(t("nav.learn"), partial(run, "desktop.rules"), "tab"))
    layout.addStretch()

    server = connection.server.partition("://")[2] if connection.server else t("desktop.goOnline")
    layout.addWidget(button(_shortened(server, 28), partial(run, "desktop.server.menu"), "tab"))
    if client and connection.is_multiuser:
        key = "account.signIn" if client.user.guest else "account.signOut"
        layout.addSpacing(6)
        layout.addWidget(ElidedText(client.user.name))
        layout.addWidget(button(t(key), partial(run, key), "tab"))
    strip = box(layout)
    layout.setContentsMargins(16, 4, 10, 4)
    return strip


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
