"""Asking for a game, and taking that back. Every button that can start one goes through here."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from wuzi_client import Client, Refused
from wuzi_client.desktop.app import App
from wuzi_client.desktop.ui.descriptions import game_title, is_solo
from wuzi_client.desktop.ui.dialogs import confirm
from wuzi_client.desktop.ui.i18n import t

T = TypeVar("T")


async def ask_for_game(
    app: App,
    client: Client,
    parent: QWidget,
    request: Callable[..., Coroutine[Any, Any, T]],
    *,
    is_slow: bool = False,
) -> T | None:
    """Send `request`, which takes `alongside`, unless one is on its way or the user keeps to a game."""
    if app.is_asking_for_game:
        return None
    app.is_asking_for_game = True
    try:
        live = [game for game in client.lobby.games if game.settings.pace == "live" and not is_solo(game)]
        if live and not is_slow:
            detail = t("second.detail", game=game_title(live[0], client.user))
            if not await confirm(parent, f"{t('second.question')}\n\n{detail}", t("second.action")):
                return None
        # A server that is too old to send users' ids would refuse the field.
        return await app.tasks.run(request(alongside=[game.id for game in live] if client.user.id else None))
    finally:
        app.is_asking_for_game = False


def accept(app: App, client: Client, parent: QWidget, seek: str) -> None:
    is_slow = any(each.id == seek and each.settings.pace == "slow" for each in client.lobby.seeks)
    app.tasks.start(ask_for_game(app, client, parent, partial(client.accept, seek), is_slow=is_slow))


def withdraw(app: App, client: Client, seek: str) -> None:
    """Cancel a seek, however long the connection is away. If that comes too late, `LobbyNews` undoes it."""

    async def cancel() -> None:
        with suppress(Refused):  # It has gone already.
            await client.request_with_retry("cancel", seek=seek)

    app.withdrawn.add(seek)
    app.notify(t("lobby.canceling" if client.connected else "lobby.cancelsLater"))
    app.tasks.send(cancel())
