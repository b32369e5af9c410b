"""The bars above every page that lead back to the user's timed games."""

import math
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from wuzi_client import Client, Game, GameSummary, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.game.player_bar import format_clock
from wuzi_client.desktop.routes import GameRoute
from wuzi_client.desktop.ui.descriptions import game_title, is_timed, joined
from wuzi_client.desktop.ui.i18n import language, t
from wuzi_client.desktop.ui.widgets import ElidedText, Rows, Text, button, row

_SHOWN = 3


def show_running_games(rows: Rows, app: App, shown_game: str | None) -> None:
    client = app.connection.client
    if client is None:
        rows.fill({})
        return
    games = [game for game in client.lobby.games if is_timed(game) and game.id != shown_game]
    rows.fill({(client, game.id, language()): partial(_Bar, app, client, game) for game in games[:_SHOWN]})


class _Bar(QFrame):
    def __init__(self, app: App, client: Client, summary: GameSummary) -> None:
        super().__init__()
        self._client = client
        self._state, self._warning = Text(wrap=False), Text(role="loss", wrap=False)
        back = button(t("running.back"), partial(app.go, GameRoute(summary.id)), "primary")
        title = ElidedText(game_title(summary, client.user))
        layout = row(title, self._state, self._warning, None, back, gap=12)
        layout.setContentsMargins(16, 5, 16, 5)
        self.setLayout(layout)
        self.setProperty("role", "bar")
        app.tasks.start(self._follow(app, summary.id), self)

    async def _follow(self, app: App, id: str) -> None:
        with suppress(WuziError):  # The bar still leads to the game, whose page says what is wrong.
            game = await app.tasks.run(self._client.watch(id))
            ticker = QTimer(self, interval=200)
            ticker.timeout.connect(partial(self._tick, game))
            ticker.start()
            self._tick(game)

    def _tick(self, game: Game) -> None:
        view, seats, clocks = game.view, game.seats, game.clocks
        if not (view.next and seats and self._client.connected):
            return
        own = view.next.seat if game.is_my_turn else seats[0]
        clock = clocks and f"{t('running.clock')} {format_clock(clocks[own])}"
        self._state.setText(joined(game.is_my_turn and t("game.yourTurn"), clock))
        left = min((each.remaining for each in view.countdowns if each.seat == own), default=None)
        key = "running.abortsIn" if view.running is None and not view.tournament else "running.losesIn"
        self._warning.show_text(
            "" if left is None else t(key, seconds=max(0, math.ceil((left - game.age) / 1000)))
        )
