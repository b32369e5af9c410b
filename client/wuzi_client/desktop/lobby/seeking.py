"""Asking for a game."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from wuzi.rules import Refusal, Seat, Settings
from wuzi_client import Client, Opponent, Refused
from wuzi_client.desktop.app import App
from wuzi_client.desktop.lobby.options import Computer
from wuzi_client.desktop.routes import GameRoute, InvitationRoute
from wuzi_client.desktop.starting import ask_for_game
from wuzi_client.desktop.ui.choices import Select
from wuzi_client.desktop.ui.i18n import t


def set_option(app: App, name: str, value: object) -> None:
    app.set_preferences(game_options=app.preferences.game_options.changed(**{name: value}))


async def seek(
    app: App,
    client: Client,
    parent: QWidget,
    settings: Callable[[], Settings],
    opponent: Opponent,
    seat: Seat | None,
    player: Opponent | None = None,
) -> None:
    """Open a seek, and show its invitation or computer game. The navigator shows the user's own games."""
    options = app.preferences.game_options
    try:
        chosen = settings()
    except Refusal as refusal:
        raise Refused(refusal.code, str(refusal)) from None
    request = partial(
        client.seek,
        chosen,
        opponent,
        seat=seat,
        computer_fallback=options.fallback,
        bots=options.bots,
        player=player,
    )
    id = await ask_for_game(app, client, parent, request, is_slow=chosen.pace == "slow")
    if id and player:
        app.go(GameRoute(id))
    elif id and opponent.kind == "link":
        app.go(InvitationRoute(id))


class ComputerSelect(Select[Computer]):
    """The server's levels and engines."""

    def __init__(
        self, app: App, client: Client, slot: Literal["level", "opener", "answerer"], name: str
    ) -> None:
        super().__init__(name, {}, lambda value: set_option(app, slot, value))
        self._app, self._client, self._slot = app, client, slot
        self.refresh()

    @property
    def opponent(self) -> Opponent:
        value = self.value
        return (
            Opponent("computer", level=value)
            if isinstance(value, int)
            else Opponent("computer", engine=value)
        )

    def refresh(self) -> None:
        lobby = self._client.lobby
        levels: dict[Computer, str] = {n: t("computer.level", level=n) for n in lobby.computer_levels}
        self.set_options(levels | {name: name for name in lobby.engines})
        self.choose(getattr(self._app.preferences.game_options, self._slot))
