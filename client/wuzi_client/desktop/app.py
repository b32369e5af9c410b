"""The state that all pages share: preferences, the connection, sounds and background tasks."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wuzi.rules import Point
from wuzi_client.desktop.connection import Connection
from wuzi_client.desktop.moderation import OwnNotices
from wuzi_client.desktop.routes import Route
from wuzi_client.desktop.system.preferences import PreferenceFile, Preferences
from wuzi_client.desktop.system.sounds import Sound, Speaker
from wuzi_client.desktop.system.tasks import Tasks


class App(QObject):
    """The window handles these signals, so that pages need no reference to it."""

    notified = Signal(str)
    alerted = Signal(str, object)
    attention_called = Signal()
    navigation_requested = Signal(object)
    tournament_linked = Signal(str)
    preferences_changed = Signal(set)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._preferences = PreferenceFile(folder / "preferences.json")
        self._speaker = Speaker(folder / "sounds")
        self.tasks = Tasks(self)
        self.connection = Connection(folder, self.tasks, self._preferences)
        self.own_notices = OwnNotices(self.connection, self.tasks)
        self.own_notices.arrived.connect(self.call_attention)
        self.is_asking_for_game = False
        # The seeks that the user has canceled, and the games that came of them even so.
        self.withdrawn: set[str] = set()
        # The fifth moves marked so far, by game and version. They outlast the page.
        self.marked: dict[tuple[str, int], list[Point]] = {}

    @property
    def preferences(self) -> Preferences:
        return self._preferences.current

    def set_preferences(self, **changes: object) -> None:
        self._preferences.change(**changes)
        self.preferences_changed.emit(set(changes))

    def notify(self, text: str) -> None:
        """Say something for a few seconds."""
        self.notified.emit(text)

    def alert(self, text: str, buttons: Mapping[str, Callable[[], object]] | None = None) -> None:
        """Say something that stays until it is dealt with. `buttons` are by their translation keys."""
        self.alerted.emit(text, buttons or {})
        self.call_attention()

    def call_attention(self) -> None:
        self.play_sound("notice")
        self.attention_called.emit()

    def go(self, route: Route) -> None:
        self.navigation_requested.emit(route)

    def play_sound(self, sound: Sound) -> None:
        if self.preferences.sound:
            self._speaker.play(sound)

    def close(self) -> None:
        """Call this after the window is hidden, because it blocks until the local server has stopped."""
        self.tasks.close(self.connection.close())
        self._preferences.close()
