"""The user's tournaments: entering by a link, the directors' calls, and the countdown to a round.

Everything else about a tournament is on its page, in the browser.
"""

import re
import time
from functools import partial
from urllib.parse import parse_qs, urlsplit

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from wuzi_client import (
    Client,
    ConnectionChanged,
    GameStarted,
    Refused,
    TournamentCall,
    TournamentSummary,
    Update,
    WuziError,
)
from wuzi_client.desktop.app import App
from wuzi_client.desktop.servers import is_current_server
from wuzi_client.desktop.ui.browser import open_in_browser
from wuzi_client.desktop.ui.descriptions import describe_settings
from wuzi_client.desktop.ui.dialogs import confirm
from wuzi_client.desktop.ui.i18n import format_date, has_translation, language, t
from wuzi_client.desktop.ui.widgets import ElidedText, Rows, Text, button, row

_BARS_SHOWN = 2
# Seconds. A round that is further off is shown by its date.
_COUNTED_DOWN = 3600


def show_tournament(app: App, client: Client, parent: QWidget, id: str | None = None) -> None:
    """Without an `id`, the list of them all."""
    link = f"{client.rest.url}/tournaments" + (f"/{id}" if id else "")
    app.tasks.start(open_in_browser(parent, t("desktop.event.all"), link))


def tournament_in(link: str) -> str | None:
    found = re.search(r"/tournaments/(?!new\b)([\w-]+)", link)
    return found[1] if found else None


def _is_slow(tournament: TournamentSummary) -> bool:
    """Nobody need be there when it starts."""
    return tournament.settings.pace == "slow"


class TournamentNews(Rows):
    """It shows a bar for each round that is about to start."""

    def __init__(self, app: App) -> None:
        super().__init__(gap=1)
        self._app = app
        self._paused: set[str] = set()
        # How far the server's clock is ahead of this computer's, in milliseconds.
        self._skew = 0.0
        self._waiting_link: str | None = None
        app.tournament_linked.connect(lambda link: app.tasks.start(self._enter(link)))

    def reload(self) -> None:
        self._paused.clear()
        self.fill({})
        self._look()
        if link := self._waiting_link:
            self._app.tasks.start(self._enter(link))

    def receive(self, update: Update) -> None:
        if isinstance(update, TournamentCall):
            self._skew = update.at - 1000 * time.time()
            self._announce(update)
        if (
            isinstance(update, TournamentCall)
            or (
                isinstance(update, GameStarted)
                and update.game.tournament
                and update.game.settings.pace != "slow"
            )
            or (isinstance(update, ConnectionChanged) and update.connected)
        ):
            self._look()

    def _announce(self, call: TournamentCall) -> None:
        tournament, key = call.tournament, f"desktop.event.call.{call.reason}"
        if call.reason == "round_soon":
            self._app.call_attention()
        elif has_translation(key):
            text = t(key, name=tournament.name, round=tournament.round, text=call.text or "")
            self._app.alert(text, {"desktop.event.page": partial(self._show_page, tournament.id)})

    def _look(self) -> None:
        if client := self._app.connection.client:
            self._app.tasks.start(self._fetch(client), self)

    async def _fetch(self, client: Client) -> None:
        try:
            own = await self._app.tasks.run(client.rest.own_tournaments())
        except (
            WuziError
        ):  # The server may have no tournaments. If it is away, its return brings another look.
            return
        if client is not self._app.connection.client:
            return
        paused = {each.tournament.id: each.tournament for each in own if each.status == "paused"}
        for id in paused.keys() - self._paused:
            self._app.alert(
                t("desktop.event.paused", name=paused[id].name),
                {"desktop.event.back": partial(self._come_back, client, id)},
            )
        self._paused = set(paused)
        coming = [
            each.tournament
            for each in own
            if each.status == "active" and each.tournament.next_round_at and not _is_slow(each.tournament)
        ]
        coming.sort(key=lambda each: each.next_round_at or 0)
        self.fill(
            {
                (each.id, each.next_round_at, language()): partial(self._bar, each)
                for each in coming[:_BARS_SHOWN]
            }
        )

    def _come_back(self, client: Client, id: str) -> None:
        self._app.tasks.start(self._join(client, id, None))

    async def _enter(self, link: str) -> None:
        client, id = self._app.connection.client, tournament_in(link)
        # The link waits while the user signs in to a server that takes no guests.
        self._waiting_link = link if self._app.connection.needs_account else None
        if client is None or id is None or not is_current_server(self._app, link):
            return
        view = await self._app.tasks.run(client.rest.tournament(id))
        status = next((row.status for row in view.standings if client.is_me(row)), None)
        if view.status == "finished" or status == "active" or not (status or view.takes_entries):
            self._show_page(id)
            return
        question = t("desktop.event.enterSure", name=view.name, user=client.user.name)
        if await confirm(
            self.window(), f"{question}\n\n{describe_settings(view.settings)}", t("desktop.event.enter")
        ):
            await self._join(client, id, parse_qs(urlsplit(link).query).get("code", [None])[0])

    async def _join(self, client: Client, id: str, code: str | None) -> None:
        try:
            joined = await self._app.tasks.run(client.rest.join_tournament(id, code))
        except Refused as refusal:
            if refusal.code != "already_joined":
                raise
        else:
            key = "desktop.event.enteredSlow" if _is_slow(joined) else "desktop.event.entered"
            self._app.notify(t(key, name=joined.name))
        self._look()

    def _show_page(self, id: str) -> None:
        if client := self._app.connection.client:
            show_tournament(self._app, client, self.window(), id)

    def _bar(self, tournament: TournamentSummary) -> QWidget:
        def tick() -> None:
            at, round = tournament.next_round_at or 0, tournament.round + 1
            left = max(0, int((at - self._skew) / 1000 - time.time()))
            if left > _COUNTED_DOWN:
                countdown.setText(t("desktop.event.startsAt", round=round, date=format_date(at)))
            else:
                countdown.setText(
                    t("desktop.event.startsIn", round=round, time=f"{left // 60}:{left % 60:02}")
                )

        bar, countdown = QFrame(), Text(wrap=False)
        page = button(t("desktop.event.page"), partial(self._show_page, tournament.id))
        layout = row(ElidedText(tournament.name), countdown, None, page, gap=12)
        layout.setContentsMargins(16, 5, 16, 5)
        bar.setLayout(layout)
        bar.setProperty("role", "bar")
        ticker = QTimer(bar, interval=250)
        ticker.timeout.connect(tick)
        ticker.start()
        tick()
        return bar
