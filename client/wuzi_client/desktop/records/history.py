"""A player's ratings and finished games."""

from contextlib import suppress
from typing import Literal

from PySide6.QtWidgets import QTreeWidgetItem

from wuzi.rules import Rule
from wuzi_client import Client, GameSummary, Opponent, WuziError
from wuzi_client.desktop.app import App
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
    opponent_of,
    rating_change,
)
from wuzi_client.desktop.ui.i18n import format_date, t
from wuzi_client.desktop.ui.widgets import ElidedText, Text, box, button, card, centered, column, em, row

_Outcome = Literal["won", "drawn", "lost"]


class HistoryPage(Page):
    def __init__(self, app: App, client: Client, player: str | None) -> None:
        super().__init__(app)
        self._client, self._player = client, player or client.user.name
        rules: dict[Rule | None, str] = {None: t("filter.all")}
        rules |= {rule: t(f"rule.{rule}") for rule in Rule}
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
        heading = row(
            ElidedText(self._player if app.connection.is_multiuser else self.title(), "heading"), None
        )
        if self._player != client.user.name:
            heading.addWidget(button(t("lobby.challenge"), self._challenge))
        self._ratings = Text(role="detail")
        self._ratings.hide()
        content = card(heading, self._ratings, row(*filters), self._games)
        self.setLayout(column(box(centered(content, em(76)), margin=14)))
        self._load()
        app.tasks.start(self._show_ratings(), self)

    def title(self) -> str:
        return t("nav.history")

    def _load(self, _: object = None) -> None:
        rule, rated, outcome = self._rule.value, self._rated.value, self._outcome.value
        games = self._client.rest.games(self._player, rule=rule, rated=rated, outcome=outcome)
        is_filtered = rule or outcome or rated is not None
        self._games.load(games, t("filter.none" if is_filtered else "profile.noGames"))

    def _challenge(self) -> None:
        start(self.app, self._client, Opponent("user", name=self._player))
        self.app.go(LobbyRoute())

    async def _show_ratings(self) -> None:
        with suppress(WuziError):  # The list of games shows the same error.
            profile = await self.app.tasks.run(self._client.rest.profile(self._player))
            lines = (
                joined(
                    f"{t(f'rule.{rule}')} {rating.rating}{'?' * rating.provisional}",
                    t("profile.record", wins=rating.wins, draws=rating.draws, losses=rating.losses),
                )
                for rule, rating in profile.ratings.items()
            )
            self._ratings.show_text("\n".join(lines))

    def _row(self, game: GameSummary) -> QTreeWidgetItem:
        seats = [seat for seat, player in enumerate(game.players) if player.name == self._player]
        outcome, color = describe_result(game, []), "text"
        if game.result and game.result.winner is not None and len(seats) == 1:
            has_won = game.result.winner in seats
            outcome, color = (t("result.won"), "accent") if has_won else (t("result.lost"), "loss")
        change = rating_change(game.players[seats[0]].rating_change) if seats else ""
        result = joined(f"{outcome} {change}".strip(), game.result and t(f"reason.{game.result.reason}"))
        opponent, date = opponent_of(game, self._player), format_date(game.started_at)
        item = QTreeWidgetItem([opponent, result, describe_game(game), str(len(game.moves)), date])
        item.setForeground(1, theme.color(color))
        return item
