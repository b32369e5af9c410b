"""Move generation and move ordering.

A listed move is one integer, with its policy in the bits above its cell, so comparing two moves compares
their policies.
"""

import numpy as np

from wuzi.engine.forcing import next_legal_threat
from wuzi.engine.intrinsics import flagged_cells, lowest_bit
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.knobs import COUNTERMOVE_BONUS, HISTORY_WEIGHT, KILLER_BONUS
from wuzi.engine.network import policy, prepare_policy
from wuzi.engine.position import at, shape_at
from wuzi.engine.shapes import (
    ANY_FOUR,
    ANYTHING,
    CLOSED_FOUR,
    CLOSED_THREE,
    DOUBLE_THREE,
    FOUR,
    FOUR_THREE,
    OPEN_THREE,
    PATTERN_SHAPES,
    WINNING_FOUR,
)
from wuzi.engine.state import EMPTY, FIRST_CELL, LAST_CELL, NO_CELL, STEPS, State

# What the opponent threatens: nothing urgent, a four-three or double three, or a straight four or double
# four. The policy is learned separately for each of these threat levels.
UNTHREATENED, FACING_DOUBLE_THREAT, FACING_WINNING_FOUR = range(3)

# The move from the transposition table is tried first.
TT_MOVE_POLICY = 100_000
# A move that ignores a four-three is tried only when everything else has lost.
LAST_RESORT = -100_000
NO_MOVE = -(1 << 31)
# Until this ply, either side may leave the stones for an open center.
_LAST_CENTER_PLY = 3

_BEST_SHAPE = PATTERN_SHAPES[:, 0].astype(np.uint8)


@inlined
def threat_level_of(theirs: int) -> int:
    return (
        FACING_WINNING_FOUR
        if theirs & WINNING_FOUR
        else FACING_DOUBLE_THREAT
        if theirs & (FOUR_THREE | DOUBLE_THREE)
        else UNTHREATENED
    )


@inlined
def _stops(s: State, cell: int, threat: int, made: int, shared: int) -> bool:
    """Whether a stone on `cell` would spoil what the opponent makes at `threat`.

    It does if it is on `threat` itself, or in a row in which the opponent makes at least the shape `made` at
    `threat` and at least `shared` at `cell`.
    """
    across, up = (cell & 31) - (threat & 31), (cell >> 5) - (threat >> 5)
    if max(abs(across), abs(up)) > 4 or not (across == 0 or up == 0 or abs(across) == abs(up)):
        return False
    direction = 0 if up == 0 else 1 if across == 0 else 2 if across == up else 3
    opponent = 1 - s.turn
    return cell == threat or (
        shape_at(s, threat, direction, opponent) >= made and shape_at(s, cell, direction, opponent) >= shared
    )


@inlined
def _is_sound_four_three(s: State, threat: int) -> bool:
    """Whether blocking the opponent's four at `threat` would not make a four of our own."""
    for direction in range(4):
        if shape_at(s, threat, direction, 1 - s.turn) == CLOSED_FOUR:
            for distance in range(-4, 5):
                block = threat + distance * STEPS[direction]
                completes = distance != 0 and shape_at(s, block, direction, 1 - s.turn) >= CLOSED_FOUR
                if completes and s.threats[s.turn, block] >= FOUR:
                    return False
    return True


@inlined
def best_move_below(s: State, count: int, ceiling: int) -> int:
    """The best move that ranks below `ceiling`. Most nodes need only a few, so this beats sorting."""
    best, limit, none = np.int32(NO_MOVE), np.int32(ceiling), np.int32(NO_MOVE)
    for index in range(count):
        move = s.moves[at(s.ply), index]
        best = max(best, move if move < limit else none)
    return int(best)


@inlined
def _add_open_center(s: State, count: int, tt_move: int) -> int:
    """List the center among the best moves. The policy knows only moves that are near stones."""
    cell = s.open_center
    if s.stones[cell] != EMPTY or s.threats[0, cell] | s.threats[1, cell]:
        return count
    top = best_move_below(s, count, TT_MOVE_POLICY << 10) >> 10
    s.moves[s.ply, count] = (
        TT_MOVE_POLICY if cell == tt_move else 0 if top < LAST_RESORT else top - 1
    ) << 10 | cell
    return count + 1


@kernel
def list_moves(s: State, mine: int, theirs: int, tt_move: int) -> int:
    """Fill this ply's move list, and give its length.

    Neither side may have a five to make. Fouls are listed, so the caller must skip them.
    """
    me, opponent, ply, threat_level = at(s.turn), 1 - s.turn, at(s.ply), threat_level_of(theirs)
    four = next_legal_threat(s, opponent, WINNING_FOUR, NO_CELL) if theirs & WINNING_FOUR else NO_CELL
    four_three = NO_CELL
    if four == NO_CELL and theirs & FOUR_THREE:
        four_three = next_legal_threat(s, opponent, FOUR_THREE, NO_CELL)
        if four_three != NO_CELL and not _is_sound_four_three(s, four_three):
            four_three = NO_CELL
    # If we can make a four, or the opponent can foul, even a move that seems to ignore a four-three may spoil
    # it.
    has_last_resort = mine & ANY_FOUR or s.has_fouls[opponent]
    wanted = ANY_FOUR if four != NO_CELL and not s.has_fouls[opponent] else ANYTHING

    prepare_policy(s, threat_level)
    count, countermove = 0, s.countermoves[me, at(s.played[s.ply + 1])]
    for start in range(FIRST_CELL, LAST_CELL, 64):
        cells = flagged_cells(s.threats[0], start, wanted) | flagged_cells(s.threats[1], start, wanted)
        while cells:
            cell = start + lowest_bit(cells)
            cells &= cells - 1
            bonus = 0
            if four != NO_CELL:
                if s.threats[me, at(cell)] < FOUR and not _stops(s, cell, four, CLOSED_FOUR, CLOSED_FOUR):
                    continue
            elif (
                four_three != NO_CELL
                and _BEST_SHAPE[s.patterns[me, at(cell)]] < CLOSED_THREE
                and not _stops(s, cell, four_three, OPEN_THREE, CLOSED_THREE)
            ):
                if not has_last_resort:
                    continue
                bonus = LAST_RESORT
            bonus += s.history[me, at(cell)] * s.knobs[HISTORY_WEIGHT] >> 14
            bonus += s.knobs[KILLER_BONUS] if cell == s.killers[ply] else 0
            bonus += s.knobs[COUNTERMOVE_BONUS] if cell == countermove else 0
            bonus += policy(s, cell, threat_level)
            s.moves[ply, at(count)] = (TT_MOVE_POLICY if cell == tt_move else bonus) << 10 | cell
            count += 1
    if s.ply <= _LAST_CENTER_PLY and threat_level == UNTHREATENED:
        count = _add_open_center(s, count, tt_move)
    return count
