"""The buttons that start a game, above the settings that they use."""

from PySide6.QtWidgets import QCheckBox, QFrame

from wuzi_client import Client, Opponent
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.lobby.seeking import ComputerSelect, seek, wish
from wuzi_client.desktop.lobby.settings_form import SettingsForm
from wuzi_client.desktop.ui.widgets import Text, box, button, card, column, entry, row, rule, set_role
from wuzi_client.desktop.ui.words import t


def start(desk: Desk, client: Client, opponent: Opponent, player: Opponent | None = None) -> None:
    may_be_rated = opponent.kind not in ("self", "computer") and not client.user.guest
    wishes = desk.preferences.wishes.granted(may_be_rated=may_be_rated and desk.connection.has_company)
    desk.tasks.start(seek(desk, client, wishes.settings, opponent, 0 if player else wishes.seat, player))


class NewGame(QFrame):
    def __init__(self, desk: Desk, client: Client) -> None:
        super().__init__()
        self._desk, self._client = desk, client
        self._form = SettingsForm(desk, client)
        self._level = ComputerSelect(desk, client, "level", t("computer.levelLabel"))
        self._play = button(t("computer.play"), lambda: start(desk, client, self._level.opponent))
        self._computer = box(row(self._level, self._play))
        self._find = button(t("lobby.find"), lambda: start(desk, client, Opponent()), "primary")
        self._find.setProperty("big", True)
        self._rival = entry(t("lobby.challengeName"), 64)
        self._rival.returnPressed.connect(self._challenge)
        challenge = button(t("lobby.challenge"), self._challenge)
        challenge.setEnabled(False)
        self._rival.textChanged.connect(lambda name: challenge.setEnabled(bool(name.strip())))
        self._by_name = box(row(self._rival, challenge))
        self._fallback = self._tick("fallback", "desktop.fallback")
        self._bots = self._tick("bots", "bots.welcome")
        others = row(
            button(t("lobby.self"), lambda: start(desk, client, Opponent("self"))),
            button(t("lobby.invite"), lambda: start(desk, client, Opponent("link"))),
        )
        starters = column(self._find, self._computer, others, self._by_name, gap=6)
        heading = Text(t("lobby.newGame"), "heading")
        self.setLayout(column(card(heading, starters, rule(), self._form, self._fallback, self._bots)))

    def refresh(self) -> None:
        connection, has_computer = self._desk.connection, bool(self._client.lobby.computer_levels)
        is_online = connection.server is not None
        self._find.setVisible(is_online)
        self._by_name.setVisible(connection.has_company)
        self._computer.setVisible(has_computer)
        self._fallback.setVisible(is_online and has_computer)
        self._bots.setVisible(is_online)
        set_role(self._play, "" if is_online else "primary")
        self._level.refresh()
        self._form.refresh()

    def _tick(self, name: str, key: str) -> QCheckBox:
        tick = QCheckBox(t(key))
        tick.setChecked(getattr(self._desk.preferences.wishes, name))
        tick.toggled.connect(lambda is_on: wish(self._desk, name, is_on))
        return tick

    def _challenge(self) -> None:
        if name := self._rival.text().strip():
            start(self._desk, self._client, Opponent("user", name=name))
