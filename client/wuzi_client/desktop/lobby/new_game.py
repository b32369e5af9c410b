"""The buttons that start a game, above the settings that they use."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from wuzi_client import Client, Opponent
from wuzi_client.desktop.app import App
from wuzi_client.desktop.lobby.seeking import ComputerSelect, seek, set_option
from wuzi_client.desktop.lobby.settings_form import SettingsForm
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import (
    Text,
    box,
    button,
    card,
    column,
    row,
    separator,
    set_role,
    text_field,
)


def start(
    app: App, client: Client, parent: QWidget, opponent: Opponent, player: Opponent | None = None
) -> None:
    catalog = app.connection.catalog
    may_be_rated = app.connection.may_play_rated and opponent.kind in catalog.rated.opponents
    options = app.preferences.game_options.resolved(catalog, may_be_rated=may_be_rated)
    if catalog.slow and options.clock == "days" and opponent.kind not in catalog.slow.opponents:
        options = options.changed(clock="none")
    settings = partial(options.settings, catalog)
    app.tasks.start(seek(app, client, parent, settings, opponent, 0 if player else options.seat, player))


class NewGame(QFrame):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__()
        self._app, self._client = app, client
        self._form = SettingsForm(app)
        self._level = ComputerSelect(app, client, "level", t("computer.levelLabel"))
        self._play = button(t("computer.play"), lambda: start(app, client, self, self._level.opponent))
        self._computer = box(row(self._level, self._play))
        self._find = button(t("lobby.find"), lambda: start(app, client, self, Opponent()), "primary")
        self._find.setProperty("big", True)
        self._opponent_name = text_field(t("lobby.challengeName"), 64)
        self._opponent_name.returnPressed.connect(self._challenge)
        challenge = button(t("lobby.challenge"), self._challenge)
        challenge.setEnabled(False)
        self._opponent_name.textChanged.connect(lambda name: challenge.setEnabled(bool(name.strip())))
        self._by_name = box(row(self._opponent_name, challenge))
        self._fallback = self._checkbox("fallback", "desktop.fallback")
        self._bots = self._checkbox("bots", "bots.welcome")
        others = row(
            button(t("lobby.self"), lambda: start(app, client, self, Opponent("self"))),
            button(t("lobby.invite"), lambda: start(app, client, self, Opponent("link"))),
        )
        starters = column(self._find, self._computer, others, self._by_name, gap=6)
        heading = Text(t("lobby.newGame"), "heading")
        self.setLayout(column(card(heading, starters, separator(), self._form, self._fallback, self._bots)))

    def refresh(self) -> None:
        connection, has_computer = self._app.connection, bool(self._client.lobby.computer_levels)
        is_online = connection.server is not None
        self._find.setVisible(is_online)
        self._by_name.setVisible(connection.is_multiuser)
        self._computer.setVisible(has_computer)
        self._fallback.setVisible(
            is_online and has_computer and self._app.preferences.game_options.clock != "days"
        )
        self._bots.setVisible(is_online)
        set_role(self._play, "" if is_online else "primary")
        self._level.refresh()
        self._form.refresh()

    def _checkbox(self, name: str, key: str) -> QCheckBox:
        checkbox = QCheckBox(t(key))
        checkbox.setChecked(getattr(self._app.preferences.game_options, name))
        checkbox.toggled.connect(lambda is_on: set_option(self._app, name, is_on))
        return checkbox

    def _challenge(self) -> None:
        if name := self._opponent_name.text().strip():
            start(self._app, self._client, self, Opponent("user", name=name))
