"""The network's first layer, and its list of windows, which follow the board from move to move.

They catch up only when asked, since most of a search's moves are forced and never evaluated. Each catching up
makes a frame, which holds what is needed to undo it.
"""

import numpy as np

from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import at, row_of, shift_of
from wuzi.engine.state import CELLS, EMPTY, FIRST_CELL, LAST_CELL, NO_CELL, STEPS, WALL, State
from wuzi.engine.vectors import (
    accumulated,
    activated,
    load,
    load_long,
    long_zeros,
    minus,
    plus,
    store,
    zeros,
)

# A window is one integer. From the top: its direction (2 bits), its row (6), where it starts in that row (6),
# its first cell (10) and its kind (7).
_PLACE_SHIFT, _DIRECTION_SHIFT = 17, 29
# A row has two bits for each cell, so a window's last cell is this far past its start.
_LAST_OFFSET = 8
_PACKED_STEPS = int.from_bytes(bytes(STEPS), "little")


@inlined
def line_of(s: State, cell: int, direction: int) -> int:
    """The number of the line through a cell, as Black sees it."""
    cells = s.rows[direction, row_of(cell, direction)] >> (shift_of(cell, direction) - 8)
    return int(s.line_table[cells & 0xFF | cells >> 2 & 0xFF00])


@inlined
def kind_of(s: State, window: int) -> int:
    """From the top: whether it is the waiting color's, whether it is diagonal, and where its stones are."""
    return int(window & 127 ^ s.turn << 6)


@inlined
def color_of(window: int) -> int:
    return window >> 6 & 1


@inlined
def cell_in_window(window: int, index: int) -> int:
    return (window >> 7 & 1023) + index * (_PACKED_STEPS >> 8 * (window >> _DIRECTION_SHIFT & 3) & 255)


@inlined
def _place_of(cell: int, direction: int) -> int:
    return direction << 12 | row_of(cell, direction) << 6 | shift_of(cell, direction)


@inlined
def _list_windows(s: State, source: int, cell: int) -> None:
    """List frame `source`'s windows in this frame, with those through a new stone looked at again."""
    frame, count = at(s.frame), 0
    places = _place_of(cell, 0), _place_of(cell, 1), _place_of(cell, 2), _place_of(cell, 3)
    for index in range(s.window_counts[at(source)]):
        window = s.windows[at(source), at(index)]
        s.windows[frame, at(count)] = window
        offset = places[window >> _DIRECTION_SHIFT & 3] - (window >> _PLACE_SHIFT)
        count += (offset < 0) | (offset > _LAST_OFFSET)
    for direction in range(4):
        row, shift = s.rows[direction, row_of(cell, direction)], shift_of(cell, direction)
        for back in range(5):
            kind = np.int64(s.window_table[row >> (shift - 2 * back) & 1023])
            place, first = places[direction] - 2 * back, cell - back * STEPS[direction]
            s.windows[frame, at(count)] = place << _PLACE_SHIFT | first << 7 | direction >> 1 << 5 | kind
            count += kind != 0
    s.window_counts[frame] = count


@inlined
def _update_point(s: State, cell: int) -> None:
    """Compute both colors' features of a cell."""
    first, second = at(line_of(s, cell, 0)), at(line_of(s, cell, 1))
    third, fourth = at(line_of(s, cell, 2)), at(line_of(s, cell, 3))
    black, white = s.patterns[0, at(cell)], s.patterns[1, at(cell)]
    for color in range(2):
        straight = plus(load(s.line_features[first, color]), load(s.line_features[second, color]))
        diagonal = plus(load(s.line_features[third, color]), load(s.line_features[fourth, color]))
        patterns = plus(load(s.pattern_features[0, black, color]), load(s.pattern_features[1, white, color]))
        store(s.points[at(cell), color], activated(plus(plus(straight, diagonal), patterns)))


@kernel
def _start_afresh(s: State) -> None:
    """Make the first frame."""
    s.frame = s.old_counts[0] = s.window_counts[0] = 0
    s.frame_plies[0] = s.ply
    black, white = long_zeros(), long_zeros()
    for cell in range(CELLS):
        if s.patterns[0, cell] | s.patterns[1, cell]:
            _update_point(s, cell)
            black, white = (
                accumulated(black, load(s.points[cell, 0])),
                accumulated(white, load(s.points[cell, 1])),
            )
        else:
            store(s.points[cell, 0], zeros())
            store(s.points[cell, 1], zeros())
    store(s.point_sums[0, 0], black)
    store(s.point_sums[0, 1], white)
    for cell in range(FIRST_CELL, LAST_CELL):
        if EMPTY < s.stones[cell] < WALL:
            _list_windows(s, 0, cell)


@inlined
def _undo_frames(s: State) -> None:
    """Go back to the last frame whose moves are all still on the board."""
    newest = s.old_counts[at(s.frame)]
    while s.frame_plies[at(s.frame)] > s.unchanged_plies:
        s.frame -= 1
    for index in range(newest - 1, s.old_counts[at(s.frame)] - 1, -1):
        cell = s.old_cells[at(index)]
        store(s.points[cell, 0], load(s.old_points[at(index), 0]))
        store(s.points[cell, 1], load(s.old_points[at(index), 1]))


@inlined
def _add_frame(s: State) -> None:
    source = last = s.frame
    s.frame += 1
    frame, count = at(s.frame), s.old_counts[at(last)]
    black, white = load_long(s.point_sums[at(last), 0]), load_long(s.point_sums[at(last), 1])
    for ply in range(s.frame_plies[at(last)], s.ply):
        for change in range(s.change_count[at(ply)]):
            cell = s.changed_cells[at(ply), change]
            old_black, old_white = load(s.points[cell, 0]), load(s.points[cell, 1])
            s.old_cells[at(count)] = cell
            store(s.old_points[at(count), 0], old_black)
            store(s.old_points[at(count), 1], old_white)
            count += 1
            _update_point(s, cell)
            black = accumulated(black, minus(load(s.points[cell, 0]), old_black))
            white = accumulated(white, minus(load(s.points[cell, 1]), old_white))
        if s.played[ply + 2] != NO_CELL:
            _list_windows(s, source, s.played[ply + 2])
            source = s.frame
    if source == last:
        s.frame = last  # there were only null moves
        return
    s.frame_plies[frame], s.old_counts[frame] = s.ply, count
    store(s.point_sums[frame, 0], black)
    store(s.point_sums[frame, 1], white)


@kernel
def catch_up(s: State) -> None:
    """Bring the points, their sums and the windows up to the present position."""
    if s.unchanged_plies < s.frame_plies[0]:
        _start_afresh(s)
    else:
        _undo_frames(s)
        _add_frame(s)
    s.unchanged_plies = s.ply
