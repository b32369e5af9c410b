"""Weights to start from: better shapes are worth more, and that is all they know."""

import numpy as np

from wuzi.engine import weights
from wuzi.engine.shapes import BONDS, SHAPES
from wuzi.engine.state import HIDDEN, MOODS

KNOBS = {
    "quiet_cost": 16,
    "three_cost": 14,
    "four_cost": 14,
    "defense_cost": 8,
    "counter_four_cost": 6,
    "confident_margin": 60,
    "confident_margin_per_ply": 70,
    "hopeless_margin": 300,
    "hopeless_margin_per_ply": 200,
    "skip_depth": 64,
    "skip_reduction": 32,
    "unguided_reduction": 12,
    "move_count": 48,
    "move_count_per_ply": 36,
    "gap": 200,
    "gap_per_ply": 50,
    "late_reduction": 30,
    "gap_reduction": 16,
    "cut_reduction": 10,
    "main_line_relief": 12,
    "threat_relief": 8,
    "futile_margin": 120,
    "futile_margin_per_ply": 90,
    "history_weight": 100,
    "killer_bonus": 80,
    "root_reduction": 30,
}


def first_guess() -> weights.Weights:
    rows = np.zeros((weights.ROWS, weights.COLUMNS), np.int64)
    for start in 0, SHAPES:  # the rows for a blend's best shape, and for its second
        rank = np.minimum(np.arange(SHAPES), 10)
        worth = np.round(np.maximum(0, rank - 2) ** 2 * (1.0 if start else 0.6))
        own = rows[start : start + SHAPES]
        # One unit rises with the mover's advantage and one falls, so that together they are linear.
        own[:, weights.MOVING], own[:, weights.WAITING] = worth * 4, worth * -3
        own[:, weights.MOVING + 1], own[:, weights.WAITING + 1] = worth * -4, worth * 3
        own[:, weights.ATTACK : weights.DEFENSE], own[:, weights.DEFENSE :] = (
            30 * rank[:, None],
            20 * rank[:, None],
        )
    return weights.Weights(
        rows=rows,
        bias=np.zeros((BONDS, BONDS, HIDDEN), np.int64),
        output=np.array([1600, -1600] + [0] * (HIDDEN - 2)),
        nearness=np.zeros((MOODS, 2, weights.DISTANCES), np.int64),
        knobs=KNOBS,
    )
