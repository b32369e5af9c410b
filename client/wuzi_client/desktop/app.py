"""The state that all pages share: preferences, the connection, sounds and background tasks."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wuzi_client.desktop.connection import Connection
from wuzi_client.desktop.routes import Route
from wuzi_client.desktop.system.preferences import PreferenceFile, Preferences
from wuzi_client.desktop.system.sounds import Sound, Speaker
from wuzi_client.desktop.system.tasks import Tasks


class App(QObject):
    """The window handles these signals, so that pages need no reference to it."""

    notified = Signal(str)
    navigation_requested = Signal(object)
    preferences_changed = Signal(set)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._preferences = PreferenceFile(folder / "preferences.json")
        self._speaker = Speaker(folder / "sounds")
        self.tasks = Tasks(self)
        self.connection = Connection(folder, self.tasks, self._preferences)

    @property
    def preferences(self) -> Preferences:
        return self._preferences.current

    def set_preferences(self, **changes: object) -> None:
        self._preferences.change(**changes)
        self.preferences_changed.emit(set(changes))

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def go(self, route: Route) -> None:
        self.navigation_requested.emit(route)

    def play_sound(self, sound: Sound) -> None:
        if self.preferences.sound:
            self._speaker.play(sound)

    def close(self) -> None:
        """Call this after the window is hidden, because it blocks until the local server has stopped."""
        self.tasks.close(self.connection.close())
        self._preferences.close()
