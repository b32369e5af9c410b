"""The first page: start a game, join one, or watch."""

import asyncio
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from wuzi.rules import Opening
from wuzi_client import Activity, Client, Update, UserView, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.hosting import network_controls
from wuzi_client.desktop.lobby.lists import Listing, game_row, seek_row
from wuzi_client.desktop.lobby.new_game import NewGame, start
from wuzi_client.desktop.lobby.seeking import ComputerSelect
from wuzi_client.desktop.lobby.turns import by_urgency
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.records.lessons import lesson_row
from wuzi_client.desktop.ui.descriptions import name_of
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Rows, Text, box, button, card, centered, column, em, row, scrolling

_ACTIVITY_EVERY = 5  # seconds
# A busy server sends updates faster than anyone can read them, so the lists are redrawn at most this often.
_REDRAW_DELAY = 50  # milliseconds


class LobbyPage(Page):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app)
        self._client = client
        self._new_game = NewGame(app, client)
        self._games, self._live = Listing(t("lobby.yourGames")), Listing(t("lobby.watch"))
        self._seeks = Listing(t("lobby.seeks"), t("lobby.noSeeks"))
        self._lesson, self._network, self._online = Rows(), Rows(), Rows()
        self._computers = opener, answerer = (
            ComputerSelect(app, client, "opener", t("exhibition.first")),
            ComputerSelect(app, client, "answerer", t("exhibition.second")),
        )
        watch = button(
            t("exhibition.start"), lambda: start(app, client, self, answerer.opponent, opener.opponent)
        )
        self._exhibition = card(Text(t("exhibition.title"), "heading"), row(opener, answerer, watch))

        lists = self._games, self._seeks, self._live, self._exhibition, self._network, self._online
        columns = row(gap=16)
        columns.addLayout(column(self._new_game, self._lesson, None, gap=14), 6)
        columns.addLayout(column(*lists, None, gap=14), 5)
        self.setLayout(column(scrolling(box(centered(box(columns), em(76)), margin=14))))

        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_DELAY)
        self._redraw.timeout.connect(self.refresh)
        app.tasks.start(self._poll(), self)
        app.tasks.send(_watch_lobby(client, True))
        self.refresh()

    def receive(self, update: Update) -> None:
        if not self._redraw.isActive():
            self._redraw.start()

    def refresh(self) -> None:
        app, client, lobby = self.app, self._client, self._client.lobby
        connection = app.connection
        self._new_game.refresh()
        for select in self._computers:
            select.refresh()
        self._exhibition.setVisible(bool(lobby.computer_levels))
        # A row is made again, in its new place, when the turn changes.
        self._games.fill(
            {
                (it.id, it.to_move, it.deadline): partial(game_row, app, client, it)
                for it in by_urgency(client)
            }
        )
        seeks = [seek for seek in lobby.seeks if client.is_me(seek.user) or seek.kind == "anyone"]
        seeks.sort(key=lambda seek: not client.is_me(seek.user))
        self._seeks.fill(
            {seek.id: partial(seek_row, app, client, self, seek) for seek in seeks},
            is_wanted=connection.is_multiuser or bool(seeks),
        )
        options = app.preferences.game_options.resolved(connection.catalog)
        lesson = ("rules", "five") if options.opening == Opening.FREE else ("openings", options.opening)
        self._lesson.show_one(lesson, None if connection.server else lambda: card(lesson_row(*lesson)))
        self._network.show_one(
            connection.hosting.is_shared, None if connection.server else self._network_card
        )

    def leave(self) -> None:
        self.app.tasks.send(_watch_lobby(self._client, False))

    def _network_card(self) -> QWidget:
        return card(Text(t("desktop.network.title"), "heading"), *network_controls(self.app))

    async def _poll(self) -> None:
        while True:
            with suppress(WuziError):  # A lost connection has its own notice.
                self._show_activity(await self.app.tasks.run(self._client.rest.activity()))
            await self.app.tasks.run(asyncio.sleep(_ACTIVITY_EVERY))

    def _show_activity(self, activity: Activity) -> None:
        app, client = self.app, self._client
        games = [game for game in activity.games if not any(map(client.is_me, game.players))]
        self._live.fill({(game.id, *game.moves): partial(game_row, app, client, game) for game in games})
        make = partial(_online_card, activity.online, activity.users)
        key = activity.online, *(user.name for user in activity.users)
        self._online.show_one(key, make if app.connection.is_multiuser else None)


def _online_card(count: int, users: list[UserView]) -> QWidget:
    return card(Text(t("lobby.online", count=max(1, count)), "heading"), Text(", ".join(map(name_of, users))))


async def _watch_lobby(client: Client, is_wanted: bool) -> None:
    with suppress(WuziError):  # The client may have been closed and replaced.
        await client.watch_lobby(is_wanted)
