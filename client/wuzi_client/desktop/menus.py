"""The menu bar. Each command is known by the translation key of its label."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from wuzi_client.desktop.app import App
from wuzi_client.desktop.page import Commands
from wuzi_client.desktop.ui.i18n import LANGUAGES, language, t
from wuzi_client.desktop.ui.widgets import escape_ampersands

_Key = QKeySequence.StandardKey

# A "|" stands for a separator.
_MENUS = {
    "file": "game.newGame | desktop.open desktop.recent desktop.paste | desktop.save desktop.copyMoves"
    " desktop.copyLink | desktop.quit",
    "game": "game.undo game.redo computer.hint game.changeSides | game.pass game.claim game.draw game.abort"
    " game.resign | desktop.nextGame game.tryMoves |"
    " game.rematch game.review analysis.continue desktop.event.page | report.game",
    "view": "nav.history nav.leaderboard nav.puzzles desktop.event.all nav.clubs |"
    " step.first step.previous step.next step.latest step.autoplay |"
    " preference.numbers preference.coordinates preference.chat preference.sound | preference.theme"
    " desktop.language desktop.fullScreen",
    "server": "desktop.server.menu desktop.playOffline | account.signIn account.register account.signOut |"
    " desktop.engines.menu desktop.network.open",
    "help": "desktop.rules desktop.keys.title | desktop.about",
}
# Where a platform has no standard key for something, the next is used. Qt takes Ctrl for Command on a Mac.
_SHORTCUTS: dict[str, list[QKeySequence.StandardKey | str]] = {
    "game.newGame": [_Key.New],
    "desktop.open": [_Key.Open],
    "desktop.paste": [_Key.Paste],
    "desktop.save": [_Key.Save],
    "desktop.copyMoves": [_Key.Copy],
    "desktop.quit": ["Ctrl+Q", "Ctrl+W"],
    "game.undo": [_Key.Undo],
    "game.redo": [_Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"],
    "computer.hint": ["Ctrl+I"],
    "game.rematch": ["Ctrl+R"],
    "desktop.nextGame": ["Ctrl+G"],
    "analysis.continue": ["Ctrl+Return"],
    "step.first": ["Home"],
    "step.previous": ["PgUp"],
    "step.next": ["PgDown"],
    "step.latest": ["End"],
    "preference.numbers": ["Ctrl+Shift+N"],
    "preference.sound": ["Ctrl+Shift+M"],
    "desktop.fullScreen": [_Key.FullScreen, "F11"],
    "desktop.server.menu": ["Ctrl+L"],
    "desktop.rules": [_Key.HelpContents, "F1"],
}
_ROLES = {"desktop.quit": QAction.MenuRole.QuitRole, "desktop.about": QAction.MenuRole.AboutRole}


class Menus(QMenuBar):
    def __init__(self, app: App, run: Callable[[str], None], open_file: Callable[[str], None]) -> None:
        super().__init__()
        self._app, self._run, self._open_file = app, run, open_file
        self._commands: dict[str, QAction] = {}
        for name, keys in _MENUS.items():
            menu = self.addMenu(t(f"desktop.menu.{name}"))
            for key in keys.split():
                self._add(menu, key)
        self._commands["desktop.network.open"].setCheckable(True)

    def enable(self, commands: Commands) -> None:
        for key, action in self._commands.items():
            action.setEnabled(commands.get(key) is not None)
        self._commands["desktop.network.open"].setChecked(self._app.connection.hosting.is_shared)

    def _add(self, menu: QMenu, key: str) -> None:
        preferences = self._app.preferences
        if key == "|":
            menu.addSeparator()
        elif key == "desktop.recent":
            recent = menu.addMenu(t(key))
            menu.aboutToShow.connect(partial(self._list_recent, recent))
        elif key == "preference.theme":
            themes = {theme: t(f"theme.{theme}") for theme in ("system", "light", "dark")}
            self._add_choice(menu.addMenu(t(key)), "theme", themes, preferences.theme)
        elif key == "desktop.language":
            self._add_choice(menu.addMenu(t(key)), "language", LANGUAGES, language())
        elif key.startswith("preference."):
            name, action = key.removeprefix("preference."), self._action(menu, key)
            action.setCheckable(True)
            action.setChecked(getattr(preferences, name))
            action.toggled.connect(lambda is_on: self._app.set_preferences(**{name: is_on}))
        else:
            self._commands[key] = self._action(menu, key)
            self._commands[key].triggered.connect(lambda: self._run(key))

    def _action(self, menu: QMenu, key: str) -> QAction:
        action = menu.addAction(t(key))
        action.setMenuRole(_ROLES.get(key, QAction.MenuRole.NoRole))
        shortcuts = (QKeySequence(each).toString() for each in _SHORTCUTS.get(key, []))
        action.setShortcuts([QKeySequence(each) for each in dict.fromkeys(shortcuts) if each])
        action.setAutoRepeat(key.startswith("step."))
        return action

    def _add_choice(self, menu: QMenu, name: str, options: dict[str, str], chosen: str) -> None:
        group = QActionGroup(menu)
        for value, text in options.items():
            action = group.addAction(menu.addAction(text))
            action.setCheckable(True)
            action.setChecked(value == chosen)
            action.triggered.connect(lambda _=False, value=value: self._app.set_preferences(**{name: value}))

    def _list_recent(self, menu: QMenu) -> None:
        paths = [Path(path) for path in self._app.preferences.recent_files]
        menu.clear()
        menu.setEnabled(bool(paths))
        for path in paths:
            is_ambiguous = sum(other.name == path.name for other in paths) > 1
            action = menu.addAction(escape_ampersands(str(path) if is_ambiguous else path.name))
            action.triggered.connect(lambda _=False, path=path: self._open_file(str(path)))
        menu.addSeparator()
        menu.addAction(t("editor.clear")).triggered.connect(
            lambda: self._app.set_preferences(recent_files=())
        )
