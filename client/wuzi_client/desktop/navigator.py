"""Showing the page for a route, and going to the user's games as they start."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from wuzi_client import Client, GameSummary, LobbyView, Refused, Unreachable, Update, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.game.page import GamePage
from wuzi_client.desktop.lobby.invitation import InvitationPage
from wuzi_client.desktop.lobby.news import LobbyNews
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
from wuzi_client.desktop.ui.descriptions import game_title, is_solo, is_timed
from wuzi_client.desktop.ui.i18n import explain, t
from wuzi_client.desktop.ui.widgets import column
from wuzi_client.desktop.waiting import WaitingPage


class Navigator(QObject):
    """Keeps one page in `frame`. `changed` is emitted when the page is replaced or reports a change."""

    changed = Signal()

    def __init__(self, app: App, frame: QWidget, run: Callable[[str], None]) -> None:
        super().__init__(frame)
        self._app, self._run = app, run
        self._server = app.connection.server
        self._layout = column()
        self._news: LobbyNews | None = None
        self._attended: tuple[Client, str | None] | None = None
        self.route: Route = LobbyRoute()
        self.page = Page(app)
        self._layout.addWidget(self.page)
        frame.setLayout(self._layout)

    @property
    def shown_game(self) -> str | None:
        """The id of the game that is on the screen, or is being loaded."""
        if isinstance(self.page, GamePage):
            return self.page.controller.view.id
        return self.route.id if isinstance(self.route, GameRoute) else None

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
        client = self._app.connection.client
        if client is None:
            self._news = None
        elif self._news is None or self._news.client is not client:
            self._news = LobbyNews(
                self._app, client, partial(self._game_started, client), lambda: self.shown_game
            )
        server, self._server = self._server, self._app.connection.server
        self.go(self.route if server == self._server or isinstance(self.route, ReplayRoute) else LobbyRoute())

    def receive(self, update: Update, lobby: LobbyView) -> None:
        self.page.receive(update)
        if self._news:
            self._news.receive(update, lobby)

    def _game_started(self, client: Client, game: GameSummary) -> None:
        """Go to a new game. One in progress is left only if the new one matters more."""
        if self.shown_game == game.id:
            return
        route = GameRoute(game.id)
        if not (is_timed(game) or is_solo(game) or self._is_awaited(game)):
            text = t("lobby.startedWith", game=game_title(game, client.user))
            if not game.tournament:  # A slow one starts many at once, and has a call of its own.
                self._app.alert(text, {"app.goToGame": partial(self.go, route)})
            return
        controller = self.page.controller if isinstance(self.page, GamePage) else None
        is_playing = controller and controller.is_playing and controller.view.settings.pace != "slow"
        if controller and is_playing and not _comes_first(game, controller.view):
            if is_timed(game):  # It has a bar that leads to it.
                self._app.notify(t("lobby.started"))
                self._app.call_attention()
            else:
                self._app.alert(t("lobby.started"), {"app.goToGame": partial(self.go, route)})
            return
        if not is_solo(game):
            self._app.call_attention()
        self.go(route)

    def _is_awaited(self, game: GameSummary) -> bool:
        """A game that can wait takes only a user who has just asked for it, or seems to be waiting for it."""
        if game.tournament:
            return False
        if self._app.is_asking_for_game or self.route == InvitationRoute(game.id):
            return True
        shown = self.page.controller.view if isinstance(self.page, GamePage) else None
        if shown and shown.settings.pace == "slow" and not shown.result:
            return False  # their next click is meant for that board
        return game.settings.pace == "untimed" and isinstance(self.page, LobbyPage | GamePage)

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
            commands: Commands = {
                "app.retry": partial(app.go, route) if isinstance(error, Unreachable) else None,
                "app.home": partial(app.go, LobbyRoute()),
            }
            make = partial(WaitingPage, app, problem, commands=commands)
        if self.page is waiting:
            self._show(make())

    def _unconnected(self) -> Page:
        app, server, failure = self._app, self._app.connection.server, self._app.connection.failure
        if failure and app.connection.needs_account:
            return self._turned_away(failure)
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

    def _turned_away(self, failure: WuziError) -> Page:
        """The route stays, so signing in leads on to it."""
        app, connection = self._app, self._app.connection
        keys = ["account.signIn", "desktop.server.menu", "desktop.playOffline"]
        if failure.code == "guests_off" and connection.catalog.site.registration:
            keys.insert(1, "account.register")
        commands: Commands = {key: partial(self._run, key) for key in keys}
        if failure.code == "banned":
            commands["app.retry"] = lambda: app.tasks.start(connection.start())
        return WaitingPage(app, connection.site_name, explain(failure), commands)

    def _show(self, page: Page) -> None:
        old, self.page = self.page, page
        self._layout.replaceWidget(old, page)
        page.lower()
        page.show()
        page.setFocus()
        old.hide()
        old.deleteLater()
        page.changed.connect(self.changed)
        self._attend()
        self.changed.emit()

    def _attend(self) -> None:
        """Leaving a game's page is leaving the game, so that the opponent need not sit out the clock."""
        client, game = self._app.connection.client, self.shown_game
        if client and (client, game) != self._attended:
            self._attended = client, game
            self._app.tasks.send(client.attend(game))


def _comes_first(new: GameSummary, shown: GameSummary) -> bool:
    return bool(new.tournament and not is_timed(shown)) or (is_solo(shown) and not is_solo(new))
