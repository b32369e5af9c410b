"""The tables that number what the network looks at: lines, windows and distances. None is tuned.

A line is what lies within four cells of a point in one direction. It has the same number as its mirror image,
and nothing is seen past a wall.
"""

from functools import cache

import numpy as np

from wuzi.engine.state import CELLS, EMPTY, WALL, WIDTH

REACH = 4
# The two bits of a stone of the color that looks at the line, and of its opponent's.
OWN, OTHER = 1, 2


@cache
def _numbering() -> tuple[np.ndarray, np.ndarray]:
    # Narrow types, because a worker keeps the memory that this takes.
    cells = np.arange(1 << 4 * REACH, dtype=np.uint16)[:, None] >> np.arange(0, 4 * REACH, 2, np.uint16) & 3
    halves = np.stack([cells[:, REACH - 1 :: -1], cells[:, REACH:]], axis=1)
    halves[np.logical_or.accumulate(halves == WALL, axis=2)] = WALL
    keys = np.sort(halves @ 4 ** np.arange(REACH, dtype=np.uint16), axis=1) @ [1, 4**REACH]
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return numbers, halves[first].astype(np.int64)


def line_table() -> np.ndarray:
    """Maps eight neighbors in a row, two bits each, to their line's number."""
    return _numbering()[0]


def line_cells() -> np.ndarray:
    """The two halves of each line, from the middle outward."""
    return _numbering()[1]


@cache
def opposite_lines() -> np.ndarray:
    """Each line's number as the other color sees it."""
    cells = np.concatenate([line_cells()[:, 0, ::-1], line_cells()[:, 1]], axis=1)
    return np.asarray(line_table()[np.array([EMPTY, OTHER, OWN, WALL])[cells] @ 4 ** np.arange(2 * REACH)])


@cache
def window_table() -> np.ndarray:
    """Maps five cells in a row to 64 for White, plus a bit for each stone, or to 0 if they are no window.

    A window could still become a five of one color, and has two of its stones or more.
    """
    cells = np.arange(1 << 10)[:, None] >> 2 * np.arange(5) & 3
    stone = np.bitwise_or.reduce(cells, axis=1)
    is_window = (stone != WALL) & (np.count_nonzero(cells, axis=1) >= 2)
    return np.where(is_window, (stone - 1) << 6 | (cells > 0) @ 2 ** np.arange(5), 0)


@cache
def distance_table() -> np.ndarray:
    """Maps CELLS plus the difference of two cells to a kind of distance. Kind 0 is farther than four."""
    table = np.zeros(2 * CELLS, np.int64)
    for up in range(-4, 5):
        for across in range(-4, 5):
            near, far = sorted((abs(up), abs(across)))
            table[CELLS + up * WIDTH + across] = 1 + far * (far + 1) // 2 + near
    return table
