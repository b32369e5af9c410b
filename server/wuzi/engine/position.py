"""Placing and removing stones, while every empty cell's shapes are kept current.

Each row of the grid, in any of the four directions, is one integer with two bits for each cell, so one shift
finds a cell's neighbors.
"""

import numpy as np

from wuzi.engine.intrinsics import flagged_cells, flags_anywhere, lowest_bit, prefetch
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.state import CELLS, EMPTY, FIRST_CELL, LAST_CELL, NO_CELL, STEPS, WIDTH, State

TURN_KEY = 0x2545F4914F6CDD1D

# Indexing by `at(n)` is faster: with an unsigned index, Numba leaves out its check for a negative one.
at = np.uint64


@inlined
def row_of(cell: int, direction: int) -> int:
    """The index, among the rows in that direction, of the one through `cell`."""
    x, y = cell & 31, cell >> 5
    return (y, x, x - y + WIDTH - 1, x + y)[direction] & 63


@inlined
def shift_of(cell: int, direction: int) -> int:
    """The offset of a cell's two bits in its row."""
    return 2 * (cell >> 5 if direction & 1 else cell & 31)


@inlined
def shapes_in_row(s: State, row: int, shift: int) -> int:
    """Both colors' shapes at one place in a row."""
    window = row >> (shift - 10)
    return int(s.shape_table[window & 0x3FF | window >> 2 & 0xFFC00])


@inlined
def pattern_of(s: State, shapes: int, color: int) -> int:
    own = shapes >> 4 * color & 0x0F0F0F0F
    return int(s.pattern_table[(own | own >> 12) & 0xFFFF])


@inlined
def shape_at(s: State, cell: int, direction: int, color: int) -> int:
    return np.int64(s.shapes[at(cell)]) >> (8 * direction + 4 * color) & 15  # type: ignore[return-value]


@inlined
def shapes_from_rows(s: State, cell: int) -> int:
    shapes = 0
    for direction in range(4):
        row = s.rows[direction, row_of(cell, direction)]
        shapes |= shapes_in_row(s, row, shift_of(cell, direction)) << 8 * direction
    return shapes


@inlined
def toggle_in_rows(s: State, cell: int, stone: int) -> None:
    for direction in range(4):
        s.rows[direction, row_of(cell, direction)] ^= stone << shift_of(cell, direction)


@inlined
def _write(s: State, cell: int, shapes: int, black: int, white: int) -> None:
    s.shapes[at(cell)] = shapes
    s.patterns[0, at(cell)], s.patterns[1, at(cell)] = black, white
    s.threats[0, at(cell)], s.threats[1, at(cell)] = (
        s.threat_table[0, at(black)],
        s.threat_table[1, at(white)],
    )


@inlined
def _read(s: State, cell: int) -> int:
    """A cell's shapes and both its patterns, packed into one integer for `take_back`."""
    black, white = np.int64(s.patterns[0, at(cell)]), np.int64(s.patterns[1, at(cell)])
    return np.int64(s.shapes[at(cell)]) | black << 32 | white << 48  # type: ignore[return-value]


@kernel
def set_up(s: State) -> None:
    """Compute the rest of the position from `stones` and `turn`."""
    s.ply, s.unchanged_plies = 0, -1
    s.key = TURN_KEY * s.turn
    for direction in range(4):
        for row in range(2 * WIDTH):
            s.rows[direction, row] = -1
    for cell in range(CELLS):
        toggle_in_rows(s, cell, 3 ^ s.stones[cell])
        for color in range(2):
            if s.stones[cell] >> color & 1:
                s.key ^= s.zobrist_keys[color, cell]
    for cell in range(CELLS):
        shapes = shapes_from_rows(s, cell) if s.stones[cell] == EMPTY else 0
        _write(s, cell, shapes, pattern_of(s, shapes, 0), pattern_of(s, shapes, 1))


@kernel
def place(s: State, cell: int) -> None:
    """Play the side to move's stone on an empty cell."""
    ply, color = at(s.ply), s.turn
    s.key ^= s.zobrist_keys[at(color), at(cell)] ^ TURN_KEY
    prefetch(s.tt + (s.key & s.tt_mask))
    s.played[s.ply + 2] = cell
    s.stones[at(cell)] = color + 1

    s.changed_cells[ply, 0], s.changed_from[ply, 0] = cell, _read(s, cell)
    _write(s, cell, 0, 0, 0)

    changes = 1
    for direction in range(4):
        index, shift, step = row_of(cell, direction), shift_of(cell, direction), STEPS[direction]
        row = s.rows[direction, index] | (color + 1) << shift
        s.rows[direction, index] = row
        neighbors = ~(row | row >> 1) & s.reach << (shift - 10)
        # Rewriting a cell that has not changed costs less than the branch that would skip it.
        while neighbors:
            there = lowest_bit(neighbors)
            neighbors &= neighbors - 1
            other = cell + ((there - shift) >> 1) * step
            before = _read(s, other)
            s.changed_cells[ply, at(changes)], s.changed_from[ply, at(changes)] = other, before
            changes += 1
            shapes = (
                before & 0xFFFFFFFF & ~(0xFF << 8 * direction) | shapes_in_row(s, row, there) << 8 * direction
            )
            _write(s, other, shapes, pattern_of(s, shapes, 0), pattern_of(s, shapes, 1))

    s.change_count[ply] = changes
    s.ply += 1
    s.turn = 1 - color
    s.nodes += 1


@kernel
def take_back(s: State) -> None:
    s.ply -= 1
    s.unchanged_plies = min(s.unchanged_plies, s.ply)
    s.turn = 1 - s.turn
    ply, cell = at(s.ply), s.played[s.ply + 2]
    s.key ^= s.zobrist_keys[at(s.turn), at(cell)] ^ TURN_KEY
    s.stones[at(cell)] = EMPTY
    toggle_in_rows(s, cell, s.turn + 1)
    for change in range(s.change_count[ply]):
        before = s.changed_from[ply, change]
        _write(
            s, s.changed_cells[ply, change], before & 0xFFFFFFFF, before >> 32 & 0xFFFF, before >> 48 & 0xFFFF
        )


@inlined
def make_null_move(s: State) -> None:
    s.played[s.ply + 2] = NO_CELL
    s.change_count[s.ply] = 0
    s.ply += 1
    s.turn = 1 - s.turn
    s.key ^= TURN_KEY


@inlined
def undo_null_move(s: State) -> None:
    s.ply -= 1
    s.unchanged_plies = min(s.unchanged_plies, s.ply)
    s.turn = 1 - s.turn
    s.key ^= TURN_KEY


@inlined
def threats_of(s: State, color: int) -> int:
    """The bits of every threat that `color` could make with one stone."""
    return int(flags_anywhere(s.threats[at(color)]))


@inlined
def next_threat(s: State, color: int, wanted: int, after: int) -> int:
    """The first cell past `after` where `color` would make one of the wanted threats, or NO_CELL."""
    for start in range(max(after + 1, FIRST_CELL), LAST_CELL, 64):
        found = flagged_cells(s.threats[at(color)], start, wanted)
        if found:
            return start + int(lowest_bit(found))
    return NO_CELL
