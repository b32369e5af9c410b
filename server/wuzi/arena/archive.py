"""The file that a contest's games are saved in, as they finish."""

import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from wuzi.records import Record, write


class Archive:
    """One new SGF file: `target` itself, or one named for the time in that folder. Raises OSError."""

    def __init__(self, target: Path) -> None:
        self._file: BinaryIO
        if target.suffix.lower() == ".sgf" and not target.is_dir():
            target.parent.mkdir(parents=True, exist_ok=True)
            self.path, self._file = target, target.open("xb", buffering=0)
        else:
            target.mkdir(parents=True, exist_ok=True)
            self.path, self._file = _new_file(target)
        self.games = 0
        self.error: OSError | None = None

    def add(self, record: Record) -> None:
        """If the disk fills up, the file ends with the last whole game, and the contest goes on unsaved."""
        if self.error:
            return
        rest, end = write(record, "sgf").encode(), self._file.tell()
        try:
            while rest:
                rest = rest[self._file.write(rest) :]
            self.games += 1
        except OSError as error:
            self.error = error
            with suppress(OSError):
                self._file.truncate(end)

    def close(self) -> None:
        self._file.close()
        if not self.games:
            self.path.unlink(missing_ok=True)


def _new_file(folder: Path) -> tuple[Path, BinaryIO]:
    stem = time.strftime("arena-%Y%m%d-%H%M%S")
    for copy in count(1):
        path = folder / (f"{stem}-{copy}.sgf" if copy > 1 else f"{stem}.sgf")
        with suppress(FileExistsError):
            return path, path.open("xb", buffering=0)
    raise AssertionError
