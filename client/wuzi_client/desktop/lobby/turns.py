"""Whose turn it is in the user's slow and untimed games."""

import time
from math import inf

from PySide6.QtCore import QTimer

from wuzi_client import Client, GameSummary
from wuzi_client.desktop.ui.descriptions import format_days, is_solo, joined
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text
from wuzi_client.turns import waits_for


def by_urgency(client: Client) -> list[GameSummary]:
    """Live games, then those that wait for the user, those played alone, and those that wait for others."""

    def urgency(game: GameSummary) -> tuple[int, float]:
        rank = 2 if is_solo(game) else 0 if game.to_move is None else 1 if waits_for(client.user, game) else 3
        return rank, game.deadline or inf

    return sorted(client.lobby.games, key=urgency)


class TurnText(Text):
    """Whose turn it is, and how long they have left."""

    def __init__(self, client: Client, game: GameSummary) -> None:
        is_mine = waits_for(client.user, game)
        super().__init__(role="gain" if is_mine else "detail")
        self._whose, self._deadline = t("game.yourTurn" if is_mine else "home.theirTurn"), game.deadline
        ticker = QTimer(self, interval=10_000)
        ticker.timeout.connect(self._tick)
        ticker.start()
        self._tick()

    def _tick(self) -> None:
        left = self._deadline and t("clock.left", time=format_days(self._deadline - int(1000 * time.time())))
        self.setText(joined(self._whose, left))
