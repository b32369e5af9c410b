"""The best players under each rule."""

from PySide6.QtWidgets import QTreeWidgetItem

from wuzi.rules import Rule
from wuzi_client import Client, Standing
from wuzi_client.desktop.app import App
from wuzi_client.desktop.catalog import rules_of
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.records.paged_list import PagedList
from wuzi_client.desktop.routes import HistoryRoute
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.choices import Choice
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text, box, card, centered, column, em, row
from wuzi_client.users import is_user


class LeaderboardPage(Page):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app)
        self._client = client
        catalog = app.connection.catalog
        self._rule = Choice({rule: t(f"rule.{rule}") for rule in rules_of(catalog)}, self._load)
        self._rule.choose(Rule(app.preferences.game_options.resolved(catalog).rule))
        self._bots = Choice({False: t("leaderboard.people"), True: t("bots.title")}, self._load)
        self._slow = Choice({False: t("profile.live"), True: t("profile.slow")}, self._load)
        if not catalog.slow:
            self._slow.hide()
        headings = [t(f"leaderboard.{name}") for name in ("rank", "player", "rating", "record")]
        self._standings = PagedList(
            app.tasks, headings, 1, self._row, lambda it: app.go(HistoryRoute(it.name))
        )
        heading = row(Text(self.title(), "heading", wrap=False), None, self._slow, None, self._bots)
        notes = Text(f"{t('leaderboard.counts')} {t('leaderboard.provisional')}", "detail")
        content = card(heading, self._rule, self._standings, notes)
        self.setLayout(column(box(centered(content, em(48)), margin=14)))
        self._load()

    def title(self) -> str:
        return t("nav.leaderboard")

    def _load(self, _: object = None) -> None:
        slow = self._slow.value
        standings = self._client.rest.leaderboard(self._rule.value, bots=self._bots.value, slow=slow)
        self._standings.load(
            standings, t("leaderboard.emptySlow" if slow else "leaderboard.empty"), self._load
        )

    def _row(self, standing: Standing) -> QTreeWidgetItem:
        rating = f"{standing.rating}{'?' * standing.provisional}"
        record = f"{standing.wins} / {standing.draws} / {standing.losses}"
        item = QTreeWidgetItem([str(standing.rank), standing.name, rating, record])
        if is_user(self._client.user, standing.user_id, standing.name):
            item.setForeground(1, theme.color("accent"))
        return item
