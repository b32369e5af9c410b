"""The engine's own foul check. Tests hold it to `wuzi.rules.fouls`."""

from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import at, blend_of, shapes_from_lines, toggle_in_lines
from wuzi.engine.shapes import FIVE, OPEN_THREE, STRAIGHT_FOUR, WIDE_THREE
from wuzi.engine.state import EMPTY, STEPS, State


@kernel
def _is_foul_in_lines(s: State, cell: int, color: int) -> bool:
    """Reads only the lines and the stones, so that trying a stone out is cheap."""
    shapes = shapes_from_lines(s, cell)
    suspicion = s.suspect_table[blend_of(s, shapes, color)]
    if suspicion != 1:
        return bool(suspicion)

    toggle_in_lines(s, cell, color + 1)
    s.stones[cell] = color + 1
    real_threes = 0
    for direction in range(4):
        if not OPEN_THREE <= shapes >> (8 * direction + 4 * color) & 15 <= WIDE_THREE:
            continue
        for step in STEPS[direction], -STEPS[direction]:
            end = cell + step
            while s.stones[end] == color + 1:
                end += step
            if s.stones[end] != EMPTY:
                continue
            extended = shapes_from_lines(s, end)
            if (
                extended >> (8 * direction + 4 * color) & 15 == STRAIGHT_FOUR
                and s.threat_table[color, blend_of(s, extended, color)] != FIVE
                and not _is_foul_in_lines(s, end, color)
            ):
                real_threes += 1
                break
    s.stones[cell] = EMPTY
    toggle_in_lines(s, cell, color + 1)
    return real_threes > 1


@inlined
def is_foul(s: State, cell: int, color: int) -> bool:
    if not s.fouled[at(color)] or not s.suspect_table[s.blends[at(color), at(cell)]]:
        return False
    return _is_foul_in_lines(s, cell, color)
