"""A player's ratings and finished games."""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import Literal

from PySide6.QtWidgets import QTreeWidgetItem

from wuzi.rules import Rule
from wuzi_client import Client, GameSummary, Opponent, Profile, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.catalog import rules_of
from wuzi_client.desktop.lobby.new_game import start
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.records.paged_list import PagedList
from wuzi_client.desktop.routes import GameRoute, LobbyRoute
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.choices import Select, field
from wuzi_client.desktop.ui.descriptions import (
    describe_game,
    describe_result,
    joined,
    name_of,
    opponent_of,
    rating_change,
)
from wuzi_client.desktop.ui.i18n import format_date, t
from wuzi_client.desktop.ui.widgets import ElidedText, Text, box, button, card, centered, column, em, row
from wuzi_client.users import is_same_user

_Outcome = Literal["won", "drawn", "lost"]


class HistoryPage(Page):
    def __init__(self, app: App, client: Client, player: str | None) -> None:
        super().__init__(app)
        self._client, self._player = client, player
        # The user whose games are listed. `_fetch_profile` sets it before any row is made.
        self._user = client.user
        rules: dict[Rule | None, str] = {None: t("filter.all")}
        rules |= {rule: t(f"rule.{rule}") for rule in rules_of(app.connection.catalog)}
        modes = {None: t("filter.all"), True: t("settings.rated"), False: t("settings.casual")}
        outcomes: dict[_Outcome | None, str] = {None: t("filter.all"), "won": t("result.won")}
        outcomes |= {"drawn": t("result.draw"), "lost": t("result.lost")}
        self._rule = Select(t("filter.rule"), rules, self._load)
        self._rated = Select(t("filter.rated"), modes, self._load)
        self._outcome = Select(t("filter.outcome"), outcomes, self._load)
        filters = (field(each.accessibleName(), each) for each in (self._rule, self._rated, self._outcome))

        headings = "settings.them", "filter.outcome", "settings.game", "game.moves", "desktop.date"
        self._games = PagedList(
            app.tasks, [t(key) for key in headings], 2, self._row, lambda game: app.go(GameRoute(game.id))
        )
        self._name = ElidedText(self.title(), "heading")
        self._challenge_button = button(t("lobby.challenge"), self._challenge)
        heading = row(self._name, None, self._challenge_button)
        self._challenge_button.hide()
        self._ratings = Text(role="detail")
        self._ratings.hide()
        content = card(heading, self._ratings, row(*filters), self._games)
        self.setLayout(column(box(centered(content, em(76)), margin=14)))
        self._load()

    def title(self) -> str:
        return t("nav.history")

    def _load(self, _: object = None) -> None:
        rule, rated, outcome = self._rule.value, self._rated.value, self._outcome.value

        async def games() -> AsyncIterator[GameSummary]:
            name = (await self._fetch_profile()).name
            async for game in self._client.rest.games(name, rule=rule, rated=rated, outcome=outcome):
                yield game

        is_filtered = rule or outcome or rated is not None
        self._games.load(games(), t("filter.none" if is_filtered else "profile.noGames"), self._load)
        self.app.tasks.start(self._show_profile(), self)

    def _challenge(self) -> None:
        start(self.app, self._client, self, Opponent("user", name=self._user.name))
        self.app.go(LobbyRoute())

    async def _fetch_profile(self) -> Profile:
        """The server finds users by name, and the user's own may have changed since they connected."""
        rest = self._client.rest
        self._user = profile = await rest.profile(self._player or (await rest.me() or self._client.user).name)
        return profile

    async def _show_profile(self) -> None:
        with suppress(WuziError):  # The list of games shows the same error.
            profile = await self.app.tasks.run(self._fetch_profile())
            if self.app.connection.is_multiuser:
                self._name.setText(name_of(profile))
            self._challenge_button.setVisible(not self._client.is_me(profile))
            self._ratings.show_text("\n".join(_ratings(profile)))

    def _row(self, game: GameSummary) -> QTreeWidgetItem:
        seats = [seat for seat, player in enumerate(game.players) if is_same_user(player, self._user)]
        outcome, color = describe_result(game, []), "text"
        if game.result and game.result.winner is not None and len(seats) == 1:
            has_won = game.result.winner in seats
            color = "accent" if has_won else "loss"
            if self._client.is_me(self._user):
                outcome = t("profile.youWon" if has_won else "profile.youLost")
            else:
                outcome = t("profile.won" if has_won else "profile.lost", name=name_of(self._user))
        change = rating_change(game.players[seats[0]].rating_change) if seats else ""
        result = joined(f"{outcome} {change}".strip(), game.result and t(f"reason.{game.result.reason}"))
        opponent, date = opponent_of(game, self._user), format_date(game.started_at)
        item = QTreeWidgetItem([opponent, result, describe_game(game), str(len(game.moves)), date])
        item.setForeground(1, theme.color(color))
        return item


def _ratings(profile: Profile) -> Iterator[str]:
    for pace, ratings in ("", profile.ratings), (t("profile.slow"), profile.slow_ratings):
        for rule, rating in ratings.items():
            results = t("profile.record", wins=rating.wins, draws=rating.draws, losses=rating.losses)
            value = f"{t(f'rule.{rule}')} {rating.rating}{'?' * rating.provisional}"
            yield joined(pace, value, t("profile.ratedRecord", results=results))
