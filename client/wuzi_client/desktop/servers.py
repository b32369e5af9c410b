"""Choosing a server, by its address or by a link to a game on it."""

import re

from PySide6.QtWidgets import QComboBox, QWidget

from wuzi_client import Unreachable
from wuzi_client.base_rest import server_url
from wuzi_client.desktop.app import App
from wuzi_client.desktop.routes import GameRoute, InvitationRoute, LobbyRoute, Route
from wuzi_client.desktop.system.errors import LocalError
from wuzi_client.desktop.ui.choices import field
from wuzi_client.desktop.ui.descriptions import is_timed
from wuzi_client.desktop.ui.dialogs import Dialog, show_dialog
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Part, Text


def is_link(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", text.strip()))


def _route_of(link: str) -> Route:
    found = re.search(r"/(invite|game)/([\w-]+)", link)
    return (
        LobbyRoute()
        if not found
        else InvitationRoute(found[2])
        if found[1] == "invite"
        else GameRoute(found[2])
    )


def is_current_server(app: App, link: str) -> bool:
    """Whether it is a link to the server that the window is on."""
    connection = app.connection
    try:
        return bool(
            connection.client and server_url(link) in (connection.client.rest.url, connection.public_url)
        )
    except Unreachable:
        raise LocalError("bad_address") from None


async def open_address(app: App, link: str | None) -> None:
    """Connect to the server of a link or an address, and show its page. None goes offline."""
    connection = app.connection
    if link is None:
        if connection.server or not connection.client:
            await connection.go_to(None)
    elif not is_current_server(app, link):
        await connection.go_to(link)
    app.go(_route_of(link or ""))
    if link and "/tournaments/" in link:
        app.tournament_linked.emit(link)


def leave_warning(app: App) -> str:
    """A warning of what leaving this server would put at risk, or an empty string."""
    connection = app.connection
    games = connection.client.lobby.games if connection.client else []
    if connection.server and any(map(is_timed, games)):
        return t("desktop.stakes.clock")
    return t("desktop.stakes.friends") if connection.hosting.is_shared else ""


async def choose_server(app: App, window: QWidget, link: str = "") -> None:
    address = QComboBox(editable=True)
    address.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    address.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    address.addItems(app.preferences.known_servers)
    if link:
        address.setEditText(link.strip())
    parts: list[Part] = [Text(t("desktop.server.explain")), field(t("desktop.server.address"), address)]
    if warning := leave_warning(app):
        parts.append(Text(warning, "loss"))
    dialog = Dialog(window, t("desktop.server.title"), *parts)

    def go(link: str | None) -> None:
        app.tasks.start(dialog.attempt(open_address(app, link)), dialog)

    dialog.add_button(t("desktop.server.connect"), lambda: go(address.currentText()), default=True)
    if app.connection.server:
        dialog.add_button(t("desktop.playOffline"), lambda: go(None))
    address.setFocus()
    await show_dialog(dialog)
