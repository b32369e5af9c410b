"""Choosing a server, by its address or by a link to a game on it."""

import re

from PySide6.QtWidgets import QComboBox, QWidget

from wuzi_client import Unreachable
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.places import AtGame, Invitation, Lobby, Place
from wuzi_client.desktop.system.trouble import Trouble
from wuzi_client.desktop.ui.choices import field
from wuzi_client.desktop.ui.dialogs import Dialog, shown
from wuzi_client.desktop.ui.widgets import Part, Text
from wuzi_client.desktop.ui.words import t
from wuzi_client.rest import server_url


def is_link(text: str) -> bool:
    return bool(re.fullmatch(r"https?://\S+", text.strip()))


def _place_in(link: str) -> Place:
    found = re.search(r"/(invite|game)/([\w-]+)", link)
    return Lobby() if not found else Invitation(found[2]) if found[1] == "invite" else AtGame(found[2])


def is_here(desk: Desk, link: str) -> bool:
    """Whether it is a link to the server that the window is on."""
    connection = desk.connection
    try:
        return bool(
            connection.client and server_url(link) in (connection.client.rest.url, connection.public_url)
        )
    except Unreachable:
        raise Trouble("bad_address") from None


async def follow(desk: Desk, link: str | None) -> None:
    """Go where a link or an address leads. None leads offline."""
    connection = desk.connection
    if link is None:
        if connection.server or not connection.client:
            await connection.go_to(None)
    elif not is_here(desk, link):
        await connection.go_to(link)
    desk.go(_place_in(link or ""))


def stakes(desk: Desk) -> str:
    """What leaving this server would put at risk, if anything."""
    connection = desk.connection
    games = connection.client.lobby.games if connection.client else []
    if connection.server and any(game.settings.clock for game in games):
        return t("desktop.stakes.clock")
    return t("desktop.stakes.friends") if connection.hosting.is_shared else ""


async def choose_server(desk: Desk, window: QWidget, link: str = "") -> None:
    address = QComboBox(editable=True)
    address.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    address.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    address.addItems(desk.preferences.known_servers)
    if link:
        address.setEditText(link.strip())
    parts: list[Part] = [Text(t("desktop.server.explain")), field(t("desktop.server.address"), address)]
    if warning := stakes(desk):
        parts.append(Text(warning, "loss"))
    dialog = Dialog(window, t("desktop.server.title"), *parts)

    def go(link: str | None) -> None:
        desk.tasks.start(dialog.attempt(follow(desk, link)), dialog)

    dialog.add_button(t("desktop.server.connect"), lambda: go(address.currentText()), default=True)
    if desk.connection.server:
        dialog.add_button(t("desktop.playOffline"), lambda: go(None))
    address.setFocus()
    await shown(dialog)
