"""What the exact solver keeps beside a `State`: a graph of positions, and the runs of fours that failed."""

from typing import Annotated, Any, TypeAlias

import numpy as np

from wuzi.engine.state import FIRST_CELL, LAST_CELL, PATTERNS

# What a node asks of the side to move. Each is mixed into the position's key.
ATTACK, DEFEND, FOURS = 0, 0x3C6EF372FE94F82B, 0x1F83D9ABFB41BD6B

# The first two nodes are special. The second stands for every position in which the attack has run out.
NO_NODE, NO_THREAT = 0, 1
MAX_NODES, MAX_EDGES = 1 << 19, 1 << 22
SLOTS, FAILURE_SLOTS = 2 * MAX_NODES, 1 << 16
ZONE_WORDS = (LAST_CELL - FIRST_CELL) // 64

INFINITE = 1 << 30
ANY_LENGTH = 1000

_NODE = np.dtype(
    [
        ("key", np.int64),
        ("slot", np.int32),
        # Proof numbers: estimates of the work to show that the side to move succeeds, and that it fails.
        ("to_succeed", np.int32),
        ("to_fail", np.int32),
        ("first_edge", np.int32),
        ("edge_count", np.int16),
        ("attacks", np.int16),
        ("best", np.int16),
        # The attacker's five comes within `plies`, which is 0 until proved, and not before `at_least`.
        ("plies", np.int16),
        ("at_least", np.int16),
    ],
    align=True,
)
# `guess` stands in for the child's proof number until there is a child.
_EDGE = np.dtype([("child", np.int32), ("cell", np.int16), ("guess", np.int16)], align=True)
# There is no win by fours within `plies`. `survey` is the last survey that came by.
_FAILURE = np.dtype([("key", np.int64), ("plies", np.int32), ("survey", np.int32)], align=True)

Proof: TypeAlias = Annotated[Any, "proof"]

PROOF = np.dtype(
    [
        ("failures", _FAILURE, (FAILURE_SLOTS,)),
        ("nodes", _NODE, (MAX_NODES,)),
        ("edges", _EDGE, (MAX_EDGES,)),
        ("slots", np.int32, (SLOTS,)),
        ("node_count", np.int64),
        ("edge_count", np.int64),
        # Mixed into the keys of failures, so that changing it forgets them all.
        ("salt", np.int64),
        # How often a search for fours was cut short by its length.
        ("cutoffs", np.int64),
        # A survey is a search for fours that also fills the zone. `survey` is 0 outside one.
        ("survey", np.int64),
        ("survey_count", np.int64),
        # One bit for each cell that is worth trying.
        ("zone", np.int64, (ZONE_WORDS,)),
        # How much a stone with each pattern adds to an attack. It only orders the moves.
        ("promise", np.int16, (PATTERNS,)),
    ],
    align=True,
)
