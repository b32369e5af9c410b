"""A file for each player, with what it printed and how its games ended."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path

from wuzi.arena.referee import Referee
from wuzi.rules import SEATS, other

MAX_BYTES = 10_000_000


class Logs:
    """Raises OSError if the folder cannot be made, or holds these logs already. Any thread may write."""

    def __init__(self, folder: Path, names: Sequence[str]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # The number keeps names apart that differ only in what a file's name cannot hold.
        digits, stems = len(str(len(names))), (re.sub(r"[^\w.-]", "_", name)[:60] for name in names)
        self._paths = [folder / f"{number:0{digits}}-{stem}.log" for number, stem in enumerate(stems, 1)]
        self._printed = [0] * len(names)
        self._writing = threading.Lock()
        self.error: OSError | None = None
        for path in self._paths:
            if path.exists() and path.stat().st_size:
                raise FileExistsError(0, "", path)
            path.touch()

    def printed(self, entrant: int, game: int | None, line: str) -> None:
        if self._printed[entrant] < MAX_BYTES:
            text = f"{'Loading' if game is None else f'Game {game}'}| {line}"
            self._printed[entrant] += len(text.encode()) + 1
            self.note(entrant, text)
            if self._printed[entrant] >= MAX_BYTES:
                self.note(entrant, f"(only {MAX_BYTES // 1_000_000} MB of what it prints are kept)")

    def add(self, played: Referee) -> None:
        for seat in SEATS:
            outcome = {1: "Won", 0.5: "Drew", 0: "Lost"}[played.score(seat)]
            cause = f" It forfeits: {played.forfeits[seat]}" if seat in played.forfeits else ""
            self.note(
                played.scheduled.entrants[seat],
                f"Game {played.scheduled.number}: {outcome} against {played.names[other(seat)]}.{cause}",
            )

    def note(self, entrant: int, line: str) -> None:
        # Opened each time, since a large class would otherwise run out of open files.
        try:
            with self._writing, self._paths[entrant].open("a", encoding="utf-8") as file:
                print(line, file=file)
        except OSError as error:
            self.error = error
