"""A Gomocup engine, given by its path, as a player."""

import queue
import re
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from games import Forfeit
from wuzi.players import Player, Turn
from wuzi.rules import Point, Rule

RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}
# Nobody loses on time here: a noisy machine should not decide a game. The mean time is reported instead.
PATIENCE = 60


class BrainPlayer(Player):
    def __init__(self, path: Path, milliseconds: int, seed: int | None = None) -> None:
        super().__init__(seed)
        self._path, self._milliseconds = path.absolute(), milliseconds
        self._process: subprocess.Popen[bytes] | None = None
        self._known: tuple[Point, ...] | None = None
        self._moved_at = 0.0
        self.remarks: list[str] = []

    def play(self, turn: Turn) -> Point:
        # Some brains drop what arrives just after their move.
        time.sleep(max(0, self._moved_at + 0.01 - time.perf_counter()))
        self.remarks = []
        if turn.moves[:-1] == self._known:
            self._send("TURN {},{}".format(*turn.moves[-1]))
        else:
            self._begin_game(turn)
        point = Point(*map(int, self._await(r"\d+,\d+").split(",")))
        self._known, self._moved_at = (*turn.moves, point), time.perf_counter()
        return point

    def close(self) -> None:
        if self._process:
            self._send("END")
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.5)
            self._process.kill()  # some spin for ever at the end of their input
            self._process.wait()
            self._process = self._known = None

    def _begin_game(self, turn: Turn) -> None:
        if self._process:
            self._send("RESTART")
        else:
            self._launch()
            self._send(f"START {turn.board.size}")
        self._await("OK")
        info = {"timeout_turn": self._milliseconds, "timeout_match": 100_000_000, "time_left": 100_000_000}
        info |= {"max_memory": 350 << 20, "rule": RULE_CODES[turn.rule]}
        stones = [f"{x},{y},{1 if turn.board[Point(x, y)] is turn.color else 2}" for x, y in turn.moves]
        self._send(*(f"INFO {key} {value}" for key, value in info.items()), "BOARD", *stones, "DONE")

    def _launch(self) -> None:
        process = subprocess.Popen(
            [self._path], cwd=self._path.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        lines = queue.SimpleQueue[bytes]()

        def read() -> None:
            for line in process.stdout or ():
                lines.put(line)

        threading.Thread(target=read, daemon=True).start()
        self._process, self._lines = process, lines

    def _send(self, *lines: str) -> None:
        assert self._process
        assert self._process.stdin
        with suppress(BrokenPipeError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def _await(self, pattern: str) -> str:
        while True:
            try:
                line = self._lines.get(timeout=PATIENCE).decode("latin-1").strip()
            except queue.Empty:
                self.close()
                raise Forfeit(f"{self._path.name} stopped answering") from None
            if re.fullmatch(pattern, line):
                return line
            self.remarks.append(line)
