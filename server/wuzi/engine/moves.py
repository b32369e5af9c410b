"""Which moves are worth a look, and in what order.

A listed move is one integer, its prior above its cell, so that comparing moves compares their priors.
"""

import numpy as np

from wuzi.engine.forcing import next_legal_threat
from wuzi.engine.intrinsics import flagged_cells, lowest_bit
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.knobs import HISTORY_WEIGHT, KILLER_BONUS
from wuzi.engine.position import at, shape_at
from wuzi.engine.shapes import (
    ANY_FOUR,
    ANYTHING,
    BLEND_SHAPES,
    CLOSED_FOUR,
    CLOSED_THREE,
    DOUBLE_THREE,
    FOUR,
    FOUR_THREE,
    OPEN_THREE,
    WINNING_FOUR,
)
from wuzi.engine.state import CELLS, FIRST_CELL, LAST_CELL, NO_CELL, STEPS, State

# How pressed the side to move is. Priors are learned for each mood.
CALM, WARY, PRESSED = range(3)

PRIOR_SCALE = 100  # a prior is a log-probability, times this
FIRST = 100_000
# A move that ignores a four-three is tried only when everything else has lost.
LAST_RESORT = -100_000
NO_MOVE = -(1 << 31)

_BEST_SHAPE = BLEND_SHAPES[:, 0].astype(np.uint8)


@inlined
def mood_of(theirs: int) -> int:
    return PRESSED if theirs & WINNING_FOUR else WARY if theirs & (FOUR_THREE | DOUBLE_THREE) else CALM


@inlined
def prior(s: State, cell: int, mood: int) -> int:
    me, opponent = at(s.turn), at(1 - s.turn)
    return int(
        s.attack_priors[at(mood), me, s.blends[me, at(cell)]]
        + s.defense_priors[at(mood), opponent, s.blends[opponent, at(cell)]]
        + s.nearness_priors[at(mood), 0, at(CELLS + cell - s.played[at(s.ply + 1)])]
        + s.nearness_priors[at(mood), 1, at(CELLS + cell - s.played[at(s.ply)])]
    )


@inlined
def _stops(s: State, cell: int, threat: int, made: int, shared: int) -> bool:
    """Whether `cell` is on a line where the opponent makes `made` at `threat`, and `shared` at `cell`."""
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


@kernel
def list_moves(s: State, mine: int, theirs: int, first: int) -> int:
    """Fill this ply's list, and give its length. Neither side may have a five to make. Fouls are listed."""
    me, opponent, ply, mood = at(s.turn), 1 - s.turn, at(s.ply), mood_of(theirs)
    four = next_legal_threat(s, opponent, WINNING_FOUR, NO_CELL) if theirs & WINNING_FOUR else NO_CELL
    four_three = NO_CELL
    if four == NO_CELL and theirs & FOUR_THREE:
        four_three = next_legal_threat(s, opponent, FOUR_THREE, NO_CELL)
        if four_three != NO_CELL and not _is_sound_four_three(s, four_three):
            four_three = NO_CELL
    # With a four in hand, or against a color that can foul, even an idle move may spoil a four-three.
    has_last_resort = mine & ANY_FOUR or s.fouled[opponent]
    wanted = ANY_FOUR if four != NO_CELL and not s.fouled[opponent] else ANYTHING

    count = 0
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
                and _BEST_SHAPE[s.blends[me, at(cell)]] < CLOSED_THREE
                and not _stops(s, cell, four_three, OPEN_THREE, CLOSED_THREE)
            ):
                if not has_last_resort:
                    continue
                bonus = LAST_RESORT
            bonus += s.history[me, at(cell)] * s.knobs[HISTORY_WEIGHT] >> 14
            bonus += s.knobs[KILLER_BONUS] if cell == s.killers[ply] else 0
            s.moves[ply, at(count)] = (FIRST if cell == first else prior(s, cell, mood) + bonus) << 10 | cell
            count += 1
    return count


@inlined
def best_move_below(s: State, count: int, ceiling: int) -> int:
    """The next move in order. Most nodes want only a few, so this beats sorting."""
    best, limit, none = np.int32(NO_MOVE), np.int32(ceiling), np.int32(NO_MOVE)
    for index in range(count):
        move = s.moves[at(s.ply), index]
        best = max(best, move if move < limit else none)
    return int(best)
