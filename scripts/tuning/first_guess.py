"""Weights to start from: better shapes are worth more, and that is all they know."""

import numpy as np

from wuzi.engine import weights
from wuzi.engine.shapes import SHAPES, WIN_CONDITIONS
from wuzi.engine.state import HIDDEN, THREAT_LEVELS

KNOBS = {
    "quiet_cost": 16,
    "three_cost": 14,
    "four_cost": 14,
    "defense_cost": 8,
    "counter_four_cost": 6,
    "reverse_futility_margin": 60,
    "reverse_futility_margin_per_ply": 70,
    "razoring_margin": 300,
    "razoring_margin_per_ply": 200,
    "null_move_min_depth": 64,
    "null_move_reduction": 32,
    "internal_iterative_reduction": 12,
    "move_count": 48,
    "move_count_per_ply": 36,
    "policy_gap": 200,
    "policy_gap_per_ply": 50,
    "late_move_reduction": 30,
    "policy_gap_reduction": 16,
    "cut_node_reduction": 10,
    "pv_node_relief": 12,
    "threat_relief": 8,
    "futility_margin": 120,
    "futility_margin_per_ply": 90,
    "history_weight": 100,
    "killer_bonus": 80,
    "root_reduction": 30,
}


def first_guess() -> weights.Weights:
    embeddings = np.zeros((weights.EMBEDDINGS, weights.EMBEDDING_SIZE), np.int64)
    for start in 0, SHAPES:  # the embeddings for a pattern's best shape, and for its second
        rank = np.minimum(np.arange(SHAPES), 10)
        worth = np.round(np.maximum(0, rank - 2) ** 2 * (1.0 if start else 0.6))
        own = embeddings[start : start + SHAPES]
        # One unit rises with the mover's advantage and one falls, so that together they are linear.
        own[:, weights.MOVING], own[:, weights.WAITING] = worth * 4, worth * -3
        own[:, weights.MOVING + 1], own[:, weights.WAITING + 1] = worth * -4, worth * 3
        own[:, weights.ATTACK : weights.DEFENSE], own[:, weights.DEFENSE :] = (
            30 * rank[:, None],
            20 * rank[:, None],
        )
    return weights.Weights(
        embeddings=embeddings,
        bias=np.zeros((WIN_CONDITIONS, WIN_CONDITIONS, HIDDEN), np.int64),
        output=np.array([1600, -1600] + [0] * (HIDDEN - 2)),
        nearness=np.zeros((THREAT_LEVELS, 2, weights.DISTANCES), np.int64),
        knobs=KNOBS,
    )
