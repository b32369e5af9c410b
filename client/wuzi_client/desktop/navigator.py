"""Showing the page for a route, and going to the user's games as they start."""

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
from wuzi_client.desktop.app import App
from wuzi_client.desktop.game.page import GamePage
from wuzi_client.desktop.lobby.invitation import InvitationPage
from wuzi_client.desktop.lobby.page import LobbyPage
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.records.history import HistoryPage
from wuzi_client.desktop.records.leaderboard import LeaderboardPage
from wuzi_client.desktop.records.replay import ReplayPage
from wuzi_client.desktop.routes import (
    GameRoute,
    HistoryRoute,
    InvitationRoute,
    LeaderboardRoute,
    LobbyRoute,
    ReplayRoute,
    Route,
)
from wuzi_client.desktop.ui.descriptions import is_solo
from wuzi_client.desktop.ui.i18n import explain, t
from wuzi_client.desktop.ui.widgets import column
from wuzi_client.desktop.waiting import WaitingPage
from wuzi_client.users import is_challenged


class Navigator(QObject):
    """Keeps one page in `frame`. `changed` is emitted when the page is replaced or reports a change."""

    changed = Signal()

    def __init__(self, app: App, frame: QWidget, run: Callable[[str], None]) -> None:
        super().__init__(frame)
        self._app, self._run = app, run
        self._server = app.connection.server
        self._layout = column()
        # The user's seeks, each with the name that it challenges, and their games, as of the last update.
        self._seeks: dict[str, str | None] = {}
        self._games: set[str] = set()
        self.route: Route = LobbyRoute()
        self.page = Page(app)
        self._layout.addWidget(self.page)
        frame.setLayout(self._layout)

    def go(self, route: Route) -> None:
        app, client = self._app, self._app.connection.client
        self.route = route
        self.page.leave()
        match route:
            case _ if client is None:
                self._show(self._unconnected())
            case LobbyRoute():
                self._show(LobbyPage(app, client))
            case HistoryRoute():
                self._show(HistoryPage(app, client, route.player))
            case LeaderboardRoute():
                self._show(LeaderboardPage(app, client))
            case ReplayRoute():
                self._show(ReplayPage(app, client, route))
            case GameRoute() | InvitationRoute():
                self._show(WaitingPage(app, t("app.loading")))
                app.tasks.start(self._load(client, route, self.page), self.page)

    def reload(self) -> None:
        """Rebuild the page. After a change of server, go to the lobby unless a file is being replayed."""
        server, self._server = self._server, self._app.connection.server
        self.go(self.route if server == self._server or isinstance(self.route, ReplayRoute) else LobbyRoute())

    def receive(self, update: Update) -> None:
        app, client = self._app, self._app.connection.client
        assert client
        self.page.receive(update)
        match update:
            case GameStarted():
                self._game_started(update.game.id, is_solo_game=is_solo(update.game))
            case SeekOpened() if is_challenged(client.user, update.seek):
                app.play_sound("notice")
                QApplication.alert(self.page)
            case SeekOpened() if client.is_me(update.seek.user):
                self._seeks[update.seek.id] = update.seek.opponent
            case SeekClosed():
                if (name := self._seeks.pop(update.seek, None)) and update.reason == "declined":
                    app.notify(t("lobby.declined", name=name))
            case Refreshed(game=None):
                self._catch_up(client)

    def _catch_up(self, client: Client) -> None:
        """Go to the game if one of the user's seeks was accepted while the connection was down."""
        lobby = client.lobby
        seeks = {seek.id: seek.opponent for seek in client.own_seeks}
        new_games = [game.id for game in lobby.games if game.id not in self._games]
        if new_games and self._seeks.keys() - seeks.keys():
            self._game_started(new_games[0], is_solo_game=False)
        self._seeks, self._games = seeks, {game.id for game in lobby.games}

    def _game_started(self, id: str, *, is_solo_game: bool) -> None:
        """Go to a new game. A game in progress is left only if it is solo and the new one is not."""
        self._games.add(id)
        if self.route == GameRoute(id):
            return
        if not is_solo_game:
            self._app.play_sound("notice")
            QApplication.alert(self.page)
        controller = self.page.controller if isinstance(self.page, GamePage) else None
        if controller and controller.is_playing and (is_solo_game or not is_solo(controller.view)):
            self._app.notify(t("lobby.started"))
        else:
            self.go(GameRoute(id))

    async def _load(self, client: Client, route: GameRoute | InvitationRoute, waiting: Page) -> None:
        app, run = self._app, self._app.tasks.run
        make: Callable[[], Page] | None = None
        try:
            if isinstance(route, InvitationRoute):
                with suppress(Refused):  # A used invitation leads to its game, which has the same id.
                    make = partial(InvitationPage, app, client, await run(client.rest.invitation(route.id)))
            make = make or partial(GamePage, app, client, await run(client.watch(route.id)))
        except WuziError as error:
            is_gone = isinstance(route, InvitationRoute) and error.code == "game_not_found"
            problem = t("error.seek_not_found") if is_gone else explain(error)
            make = partial(WaitingPage, app, problem, commands={"app.home": partial(app.go, LobbyRoute())})
        if self.page is waiting:
            self._show(make())

    def _unconnected(self) -> Page:
        app, server, failure = self._app, self._app.connection.server, self._app.connection.failure
        commands: Commands = {}
        if failure:
            commands["app.retry"] = lambda: app.tasks.start(app.connection.start())
        if failure or server:
            commands["desktop.server.menu"] = partial(self._run, "desktop.server.menu")
        if server:
            commands["desktop.playOffline"] = partial(self._run, "desktop.playOffline")
        if failure:
            return WaitingPage(app, server or t("desktop.playOffline"), explain(failure), commands)
        heading = t("desktop.connecting", server=server) if server else t("desktop.starting")
        return WaitingPage(app, heading, commands=commands)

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
