"""A board as text, and lines typed at the console."""

import os
import select
import sys
from collections.abc import Collection

from wuzi.engine.terms import Stop
from wuzi.rules import Board, Color, Point

_STONES = {Color.BLACK: "X", Color.WHITE: "O"}
_POLL = 0.1


def draw(board: Board, marked: Collection[Point] = (), offered: Collection[Point] = ()) -> str:
    """Black is X and White is O. Marked stones are in brackets, and offered points are +."""

    def cell(point: Point) -> str:
        color = board[point]
        sign = _STONES[color] if color else "+" if point in offered else "."
        return f"[{sign}]" if point in marked else f" {sign} "

    indexes = range(board.size)
    letters = "   " + "".join(f" {str(Point(x, 0))[0]} " for x in indexes)
    rows = [f"{y + 1:2} " + "".join(cell(Point(x, y)) for x in indexes) for y in reversed(indexes)]
    return "\n".join(row.rstrip() for row in [*rows, letters])


def ask(prompt: str, stop: Stop) -> str:
    """Like `input`, but it also raises EOFError once `stop` is set, and so never takes a later line."""
    if sys.platform == "win32" or sys.stdin is not sys.__stdin__:
        return input(prompt)  # there is nothing that select could watch
    print(prompt, end="", flush=True)
    line = b""
    while not line.endswith(b"\n") and not stop.is_set():
        if select.select([0], [], [], _POLL)[0]:
            if not (byte := os.read(0, 1)):
                break
            line += byte
    if stop.is_set() or not line.endswith(b"\n") or not os.isatty(0):
        print()
    if stop.is_set() or not line:
        raise EOFError
    return line.decode(errors="replace")
