"""The search's tunable parameters, as indexes into `State.knobs`. Their values are in weights.json.

Depths, costs and reductions are in sixteenths of a ply, margins in units of score, and gaps in units of
policy. A knob that ends in `_per_ply` must directly follow the one that it adds to.
"""

NAMES = (
    "quiet_cost",
    "three_cost",
    "four_cost",
    "defense_cost",
    "counter_four_cost",
    "reverse_futility_margin",
    "reverse_futility_margin_per_ply",
    "razoring_margin",
    "razoring_margin_per_ply",
    "null_move_min_depth",
    "null_move_reduction",
    "internal_iterative_reduction",
    "move_count",
    "move_count_per_ply",
    "policy_gap",
    "policy_gap_per_ply",
    "late_move_reduction",
    "policy_gap_reduction",
    "cut_node_reduction",
    "pv_node_relief",
    "threat_relief",
    "futility_margin",
    "futility_margin_per_ply",
    "history_weight",
    "killer_bonus",
    "root_reduction",
)
(
    QUIET_COST,
    THREE_COST,
    FOUR_COST,
    DEFENSE_COST,
    COUNTER_FOUR_COST,
    REVERSE_FUTILITY_MARGIN,
    REVERSE_FUTILITY_MARGIN_PER_PLY,
    RAZORING_MARGIN,
    RAZORING_MARGIN_PER_PLY,
    NULL_MOVE_MIN_DEPTH,
    NULL_MOVE_REDUCTION,
    INTERNAL_ITERATIVE_REDUCTION,
    MOVE_COUNT,
    MOVE_COUNT_PER_PLY,
    POLICY_GAP,
    POLICY_GAP_PER_PLY,
    LATE_MOVE_REDUCTION,
    POLICY_GAP_REDUCTION,
    CUT_NODE_REDUCTION,
    PV_NODE_RELIEF,
    THREAT_RELIEF,
    FUTILITY_MARGIN,
    FUTILITY_MARGIN_PER_PLY,
    HISTORY_WEIGHT,
    KILLER_BONUS,
    ROOT_REDUCTION,
) = range(len(NAMES))

PLY = 16
