"""The browser client's tones, synthesized and played with the system's audio player, if it has one."""

import io
import math
import shutil
import subprocess
import sys
import wave
from array import array
from contextlib import suppress
from pathlib import Path
from typing import Literal

from wuzi_client.desktop.system.files import write_whole
from wuzi_client.desktop.system.tasks import in_thread

Sound = Literal["move", "undo", "low_time", "win", "loss", "notice"]

# A pitch in hertz, when it begins and how long it rings in seconds, and how loud it is.
_TONES: dict[Sound, list[tuple[int, float, float, float]]] = {
    "move": [(1900, 0, 0.025, 0.25), (620, 0, 0.06, 0.4), (210, 0, 0.09, 0.3)],
    "undo": [(520, 0, 0.1, 0.2), (390, 0.09, 0.14, 0.2)],
    "low_time": [(880, 0, 0.09, 0.2), (880, 0.16, 0.09, 0.2), (880, 0.32, 0.09, 0.2)],
    "win": [(523, 0.1, 0.25, 0.18), (659, 0.22, 0.25, 0.18), (784, 0.34, 0.6, 0.18)],
    "loss": [(392, 0.1, 0.3, 0.18), (311, 0.3, 0.6, 0.18)],
    "notice": [(587, 0, 0.2, 0.15), (784, 0.12, 0.35, 0.15)],
}
_RATE = 22_050
_FADED = 0.001
_PLAYERS = "afplay", "paplay", "pw-play", "aplay"


def synthesize(sound: Sound) -> bytes:
    """A WAV file."""
    samples = [0.0] * math.ceil(_RATE * max(delay + length + 0.05 for _, delay, length, _ in _TONES[sound]))
    for pitch, delay, length, volume in _TONES[sound]:
        first, count = round(delay * _RATE), round(length * _RATE)
        for index in range(count):
            loudness = volume * (_FADED / volume) ** (index / count)
            samples[first + index] += loudness * math.sin(math.tau * pitch * index / _RATE)
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(32_767 * sample) for sample in samples)).tobytes())
    return content.getvalue()


class Speaker:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written: set[Sound] = set()
        self._playing: set[Sound] = set()

    def play(self, sound: Sound) -> None:
        # The moves that were missed come all at once after a reconnection, and one click will do for them.
        if sound not in self._playing:
            self._playing.add(sound)
            in_thread(lambda: self._play(sound)).add_done_callback(lambda _: self._playing.discard(sound))

    def _play(self, sound: Sound) -> None:
        path = self._folder / f"{sound}.wav"
        with suppress(OSError, RuntimeError, subprocess.TimeoutExpired):
            if sound not in self._written:
                self._folder.mkdir(exist_ok=True)
                write_whole(path, synthesize(sound))
                self._written.add(sound)
            _play_file(path)


def _play_file(path: Path) -> None:
    if sys.platform == "win32":
        import winsound

        winsound.PlaySound(str(path), winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT)
    else:
        for player in filter(None, map(shutil.which, _PLAYERS)):
            done = subprocess.run([player, path], stdin=subprocess.DEVNULL, capture_output=True, timeout=3)
            if done.returncode == 0:
                return
