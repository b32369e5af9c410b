"""The strip above every page: where to go, and which server and user this is."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.places import History, Leaderboard, Lobby, Place
from wuzi_client.desktop.system.files import shared_file
from wuzi_client.desktop.ui.widgets import Name, Text, box, button, em, row
from wuzi_client.desktop.ui.words import t

_TABS: dict[str, Place] = {"nav.play": Lobby(), "nav.history": History(), "nav.leaderboard": Leaderboard()}


def header(desk: Desk, place: Place, run: Callable[[str], None]) -> QWidget:
    """`run` does one of the menus' commands."""
    connection, client = desk.connection, desk.connection.client
    logo = QLabel()
    logo.setPixmap(QIcon(str(shared_file("icon.svg"))).pixmap(QSize(em(1.9), em(1.9))))
    layout = row(logo, Text(t("app.name"), "heading", wrap=False), gap=4)
    layout.insertSpacing(1, 4)
    layout.addSpacing(14)
    for key, there in _TABS.items():
        if connection.has_company or there != Leaderboard():
            tab = button(t(key), partial(run, key), "tab")
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
            tab.setChecked(there == place)
            tab.setEnabled(client is not None)
            layout.addWidget(tab)
    layout.addWidget(button(t("nav.learn"), partial(run, "desktop.rules"), "tab"))
    layout.addStretch()

    server = connection.server.partition("://")[2] if connection.server else t("desktop.goOnline")
    server = server if len(server) <= 28 else f"{server[:27]}…"
    layout.addWidget(button(server, partial(run, "desktop.server.menu"), "tab"))
    if client and connection.has_company:
        key = "account.signIn" if client.user.guest else "account.signOut"
        layout.addSpacing(6)
        layout.addWidget(Name(client.user.name))
        layout.addWidget(button(t(key), partial(run, key), "tab"))
    strip = box(layout)
    layout.setContentsMargins(16, 4, 10, 4)
    return strip
