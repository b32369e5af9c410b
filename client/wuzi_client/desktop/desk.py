"""What all parts of the window share."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wuzi_client.desktop.connection import Connection
from wuzi_client.desktop.places import Place
from wuzi_client.desktop.system.preferences import PreferenceFile, Preferences
from wuzi_client.desktop.system.sounds import Sound, Speaker
from wuzi_client.desktop.system.tasks import Tasks


class Desk(QObject):
    """The window answers the signals, so that no part needs to know it."""

    notified = Signal(str)
    led = Signal(object)
    preferred = Signal(set)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._preferences = PreferenceFile(folder / "preferences.json")
        self._speaker = Speaker(folder / "sounds")
        self.tasks = Tasks(self)
        self.connection = Connection(folder, self.tasks, self._preferences)

    @property
    def preferences(self) -> Preferences:
        return self._preferences.now

    def prefer(self, **changes: object) -> None:
        self._preferences.change(**changes)
        self.preferred.emit(set(changes))

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def go(self, place: Place) -> None:
        self.led.emit(place)

    def play(self, sound: Sound) -> None:
        if self.preferences.sound:
            self._speaker.play(sound)

    def close(self) -> None:
        """It waits for the local server to stop, so it is for when the window has gone."""
        self.tasks.close(self.connection.close())
        self._preferences.close()
