"""The engine's own foul check. Tests compare it with `wuzi.rules.fouls`."""

from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import at, pattern_of, shapes_from_rows, toggle_in_rows
from wuzi.engine.shapes import CERTAIN_FOUL, FIVE, OPEN_THREE, POSSIBLE_FOUL, STRAIGHT_FOUR, WIDE_THREE
from wuzi.engine.state import EMPTY, STEPS, State
from wuzi.rules.fouls import MAX_TRIAL_STONES

# Trial stones count toward a search's nodes, in whole lots, so that ordinary points cost nothing.
_TRIALS_PER_NODE = 16


@inlined
def _is_three(shapes: int, direction: int, color: int) -> bool:
    return OPEN_THREE <= shapes >> (8 * direction + 4 * color) & 15 <= WIDE_THREE


@kernel
def _is_foul_in_rows(s: State, cell: int, color: int) -> bool:
    """This reads only `rows` and `stones`, so a trial stone need not update any shapes."""
    shapes = shapes_from_rows(s, cell)
    kind = s.foul_table[pattern_of(s, shapes, color)]
    if kind != POSSIBLE_FOUL:
        return bool(kind == CERTAIN_FOUL)

    toggle_in_rows(s, cell, color + 1)
    s.stones[cell] = color + 1
    real_threes = threes_left = 0
    for direction in range(4):
        threes_left += _is_three(shapes, direction, color)
    for direction in range(3, -1, -1):
        if not real_threes < 2 <= real_threes + threes_left:
            break
        if not _is_three(shapes, direction, color):
            continue
        threes_left -= 1
        for step in -STEPS[direction], STEPS[direction]:
            end = cell + step
            while s.stones[end] == color + 1:
                end += step
            if s.stones[end] != EMPTY or s.trial_stones > MAX_TRIAL_STONES:
                continue
            extended = shapes_from_rows(s, end)
            if extended >> (8 * direction + 4 * color) & 15 != STRAIGHT_FOUR:
                continue
            s.trial_stones += 1
            is_five = s.threat_table[color, pattern_of(s, extended, color)] == FIVE
            if not is_five and not _is_foul_in_rows(s, end, color):
                real_threes += 1
                break
    s.stones[cell] = EMPTY
    toggle_in_rows(s, cell, color + 1)
    return real_threes > 1


@inlined
def is_foul(s: State, cell: int, color: int) -> bool:
    """A point that is too complex to judge counts as a foul, since the rules refuse a stone there."""
    if not s.has_fouls[at(color)] or not s.foul_table[s.patterns[at(color), at(cell)]]:
        return False
    s.trial_stones = 0
    found = _is_foul_in_rows(s, cell, color)
    s.nodes += s.trial_stones // _TRIALS_PER_NODE
    return bool(found or s.trial_stones > MAX_TRIAL_STONES)
