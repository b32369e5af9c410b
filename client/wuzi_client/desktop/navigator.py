"""Turning a place into a page, and following the games that start."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from wuzi_client import (
    Client,
    GameStarted,
    Refreshed,
    Refused,
    SeekClosed,
    SeekOpened,
    Update,
    WuziError,
)
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.game.page import GamePage
from wuzi_client.desktop.lobby.invitation import InvitationPage
from wuzi_client.desktop.lobby.page import LobbyPage
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.places import AtGame, History, Invitation, Leaderboard, Lobby, Place, Replay
from wuzi_client.desktop.records.history import HistoryPage
from wuzi_client.desktop.records.leaderboard import LeaderboardPage
from wuzi_client.desktop.records.replay import ReplayPage
from wuzi_client.desktop.ui.phrases import is_solo
from wuzi_client.desktop.ui.widgets import column
from wuzi_client.desktop.ui.words import explain, t
from wuzi_client.desktop.waiting import WaitingPage


class Navigator(QObject):
    """It keeps one page in `frame`. `changed` is for another page, and for that page's own changes."""

    changed = Signal()

    def __init__(self, desk: Desk, frame: QWidget, run: Callable[[str], None]) -> None:
        super().__init__(frame)
        self._desk, self._run = desk, run
        self._server = desk.connection.server
        self._layout = column()
        # As of the last update: one's own seeks, with whom they challenge, and one's games.
        self._seeks: dict[str, str | None] = {}
        self._games: set[str] = set()
        self.place: Place = Lobby()
        self.page = Page(desk)
        self._layout.addWidget(self.page)
        frame.setLayout(self._layout)

    def go(self, place: Place) -> None:
        desk, client = self._desk, self._desk.connection.client
        self.place = place
        self.page.leave()
        match place:
            case _ if client is None:
                self._show(self._unconnected())
            case Lobby():
                self._show(LobbyPage(desk, client))
            case History():
                self._show(HistoryPage(desk, client, place.player))
            case Leaderboard():
                self._show(LeaderboardPage(desk, client))
            case Replay():
                self._show(ReplayPage(desk, client, place))
            case AtGame() | Invitation():
                self._show(WaitingPage(desk, t("app.loading")))
                desk.tasks.start(self._load(client, place, self.page), self.page)

    def reload(self) -> None:
        """A place on one server means nothing on another."""
        server, self._server = self._server, self._desk.connection.server
        self.go(self.place if server == self._server or isinstance(self.place, Replay) else Lobby())

    def receive(self, update: Update) -> None:
        desk, client = self._desk, self._desk.connection.client
        assert client
        self.page.receive(update)
        match update:
            case GameStarted():
                self._enter(update.game.id, is_alone=is_solo(update.game))
            case SeekOpened() if update.seek.opponent == client.user.name:
                desk.play("notice")
                QApplication.alert(self.page)
            case SeekOpened() if update.seek.user.name == client.user.name:
                self._seeks[update.seek.id] = update.seek.opponent
            case SeekClosed():
                if (name := self._seeks.pop(update.seek, None)) and update.reason == "declined":
                    desk.notify(t("lobby.declined", name=name))
            case Refreshed(game=None):
                self._catch_up(client)

    def _catch_up(self, client: Client) -> None:
        """A seek may have been taken while the connection was down."""
        lobby = client.lobby
        seeks = {seek.id: seek.opponent for seek in lobby.seeks if seek.user.name == client.user.name}
        unheard_of = [game.id for game in lobby.games if game.id not in self._games]
        if unheard_of and self._seeks.keys() - seeks.keys():
            self._enter(unheard_of[0], is_alone=False)
        self._seeks, self._games = seeks, {game.id for game in lobby.games}

    def _enter(self, id: str, *, is_alone: bool) -> None:
        """A game with a person in it comes before one without, and nothing else interrupts a game."""
        self._games.add(id)
        if self.place == AtGame(id):
            return
        if not is_alone:
            self._desk.play("notice")
            QApplication.alert(self.page)
        table = self.page.table if isinstance(self.page, GamePage) else None
        if table and table.is_playing and (is_alone or not is_solo(table.view)):
            self._desk.notify(t("lobby.started"))
        else:
            self.go(AtGame(id))

    async def _load(self, client: Client, place: AtGame | Invitation, waiting: Page) -> None:
        desk, run = self._desk, self._desk.tasks.run
        make: Callable[[], Page] | None = None
        try:
            if isinstance(place, Invitation):
                with suppress(Refused):  # a link that has been used leads to its game, which has the same id
                    make = partial(InvitationPage, desk, client, await run(client.rest.invitation(place.id)))
            make = make or partial(GamePage, desk, client, await run(client.watch(place.id)))
        except WuziError as error:
            is_gone = isinstance(place, Invitation) and error.code == "game_not_found"
            problem = t("error.seek_not_found") if is_gone else explain(error)
            make = partial(WaitingPage, desk, problem, ways_on={"app.home": partial(desk.go, Lobby())})
        if self.page is waiting:
            self._show(make())

    def _unconnected(self) -> Page:
        desk, server, failure = self._desk, self._desk.connection.server, self._desk.connection.failure
        ways_on: Commands = {}
        if failure:
            ways_on["app.retry"] = lambda: desk.tasks.start(desk.connection.start())
        if failure or server:
            ways_on["desktop.server.menu"] = partial(self._run, "desktop.server.menu")
        if server:
            ways_on["desktop.playOffline"] = partial(self._run, "desktop.playOffline")
        if failure:
            return WaitingPage(desk, server or t("desktop.playOffline"), explain(failure), ways_on)
        heading = t("desktop.connecting", server=server) if server else t("desktop.starting")
        return WaitingPage(desk, heading, ways_on=ways_on)

    def _show(self, page: Page) -> None:
        old, self.page = self.page, page
        self._layout.replaceWidget(old, page)
        page.lower()
        page.show()
        page.setFocus()
        old.hide()
        old.deleteLater()
        page.changed.connect(self.changed)
        self.changed.emit()
