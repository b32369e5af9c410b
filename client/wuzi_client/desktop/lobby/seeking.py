"""Asking for a game."""

from collections.abc import Callable
from typing import Literal

from wuzi.rules import Refusal, Seat, Settings
from wuzi_client import Client, Opponent, Refused
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.lobby.wishes import Computer
from wuzi_client.desktop.places import AtGame, Invitation
from wuzi_client.desktop.ui.choices import Select
from wuzi_client.desktop.ui.words import t


def wish(desk: Desk, name: str, value: object) -> None:
    desk.prefer(wishes=desk.preferences.wishes.but(**{name: value}))


async def seek(
    desk: Desk,
    client: Client,
    settings: Callable[[], Settings],
    opponent: Opponent,
    seat: Seat | None,
    player: Opponent | None = None,
) -> None:
    """The window goes to one's own game when it starts, so this leads only to the other outcomes."""
    wishes = desk.preferences.wishes
    try:
        terms = settings()
    except Refusal as refusal:
        raise Refused(refusal.code, str(refusal)) from None
    id = await desk.tasks.run(
        client.seek(
            terms, opponent, seat=seat, computer_fallback=wishes.fallback, bots=wishes.bots, player=player
        )
    )
    if player:
        desk.go(AtGame(id))
    elif opponent.kind == "link":
        desk.go(Invitation(id))


class ComputerSelect(Select[Computer]):
    """The server's levels and engines."""

    def __init__(
        self, desk: Desk, client: Client, slot: Literal["level", "opener", "answerer"], name: str
    ) -> None:
        super().__init__(name, {}, lambda value: wish(desk, slot, value))
        self._desk, self._client, self._slot = desk, client, slot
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
        self.offer(levels | {name: name for name in lobby.engines})
        self.choose(getattr(self._desk.preferences.wishes, self._slot))
