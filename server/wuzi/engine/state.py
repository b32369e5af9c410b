"""Everything that one search thread needs, in one record: Numba passes that as a single pointer.

A cell is an index into a 32x32 grid, in which the board has a margin of walls wide enough for any row.
"""

from typing import Any, TypeAlias

import numpy as np

from wuzi.rules import Point

WIDTH, MARGIN = 32, 5
CELLS = WIDTH * WIDTH
NO_CELL = 0
FIRST_CELL, LAST_CELL = MARGIN * WIDTH, (WIDTH - MARGIN) * WIDTH
STEPS = (1, WIDTH, WIDTH + 1, WIDTH - 1)

# A color is 0 for Black and 1 for White. Its stone is the color plus one, and a wall blocks both.
EMPTY, WALL = 0, 3

# What `root_choice` says of a cell: search it never, if it is near a stone, or in any case.
BARRED, IF_NEAR, WANTED = range(3)

MAX_PLY = 128
MAX_MOVES = 512
MAX_CHANGES = 41  # a stone's own cell, and five each way in four directions
PATTERNS = 2380  # the ways to choose four of the fourteen shapes, in any order
LINES = 7381  # the ways to fill four cells on either side of a point, mirror images counted once
CHANNELS = 32
WINDOW_KINDS = 128
MAX_WINDOWS = 1441  # every five cells in a row on the largest board, and one to spare
DISTANCES = 16
THREAT_LEVELS = 3
KNOBS = 40
FAILED_VCF_SLOTS = 1 << 13
EVALUATION_SLOTS = 1 << 15

State: TypeAlias = Any

STATE = np.dtype(
    [
        # Vectors come first, where they are aligned to cache lines. Pairs of them are Black's, White's.
        ("line_features", np.int16, (LINES, 2, CHANNELS)),
        ("pattern_features", np.int16, (2, PATTERNS, 2, CHANNELS)),
        ("window_bias", np.int16, (WINDOW_KINDS, CHANNELS)),
        ("window_in", np.int16, (WINDOW_KINDS, 5, CHANNELS)),
        ("window_out", np.int16, (WINDOW_KINDS, 5, CHANNELS)),
        ("hidden_bias", np.int32, (2, CHANNELS)),
        ("hidden", np.int16, (4, CHANNELS * CHANNELS)),
        ("value", np.int16, (CHANNELS,)),
        ("move_bias", np.int16, (THREAT_LEVELS, CHANNELS)),
        ("move_in", np.int16, (THREAT_LEVELS, 2, CHANNELS)),
        ("nearness", np.int16, (THREAT_LEVELS, 2, DISTANCES, CHANNELS)),
        ("aim_bias", np.int32, (THREAT_LEVELS, CHANNELS)),
        ("aim", np.int16, (CHANNELS * CHANNELS,)),
        # What the network keeps from one position to the next.
        ("points", np.int16, (CELLS, 2, CHANNELS)),
        ("point_sums", np.int32, (MAX_PLY, 2, CHANNELS)),
        ("old_points", np.int16, (MAX_PLY * MAX_CHANGES, 2, CHANNELS)),
        # What it found in the position that it last evaluated.
        ("window_features", np.int16, (MAX_WINDOWS, CHANNELS)),
        ("summary", np.int16, (4, CHANNELS)),
        ("hidden_features", np.int16, (CHANNELS,)),
        ("aim_features", np.int16, (CHANNELS,)),
        ("messages", np.int16, (CELLS, CHANNELS)),
        ("threats", np.uint8, (2, CELLS)),
        # Tables for the rule.
        ("shape_table", np.uint8, (1 << 20,)),
        ("pattern_table", np.uint16, (1 << 16,)),
        ("threat_table", np.uint8, (2, PATTERNS)),
        ("foul_table", np.uint8, (PATTERNS,)),
        ("line_table", np.uint16, (1 << 16,)),
        ("window_table", np.uint8, (1 << 10,)),
        ("distance_table", np.uint8, (2 * CELLS,)),
        ("zobrist_keys", np.int64, (2, CELLS)),
        ("has_fouls", np.int64, (2,)),
        ("reach", np.int64),
        ("knobs", np.int64, (KNOBS,)),
        ("logarithms", np.int64, (MAX_MOVES,)),
        # The position.
        ("stones", np.uint8, (CELLS,)),
        ("rows", np.int64, (4, 2 * WIDTH)),
        ("shapes", np.uint32, (CELLS,)),
        ("patterns", np.uint16, (2, CELLS)),
        ("center", np.int64),
        ("turn", np.int64),
        ("key", np.int64),
        ("ply", np.int64),
        # What each ply needs to be undone. `played` begins with the two moves before the root.
        ("played", np.int64, (MAX_PLY + 2,)),
        ("change_count", np.int64, (MAX_PLY,)),
        ("changed_cells", np.uint16, (MAX_PLY, MAX_CHANGES)),
        ("changed_from", np.int64, (MAX_PLY, MAX_CHANGES)),
        # The network's frames. It has seen the first `unchanged_plies` moves, or no position if that is -1.
        ("unchanged_plies", np.int64),
        ("frame", np.int64),
        ("frame_plies", np.int64, (MAX_PLY,)),
        ("old_counts", np.int64, (MAX_PLY,)),
        ("old_cells", np.uint16, (MAX_PLY * MAX_CHANGES,)),
        ("window_counts", np.int64, (MAX_PLY,)),
        ("windows", np.int32, (MAX_PLY, MAX_WINDOWS)),
        ("messaged_count", np.int64),
        ("messaged_cells", np.uint16, (5 * MAX_WINDOWS,)),
        ("evaluated_key", np.int64),
        ("evaluations", np.int64, (EVALUATION_SLOTS,)),
        # The search.
        ("moves", np.int32, (MAX_PLY, MAX_MOVES)),
        # Like `played`, this begins two plies before the root.
        ("static_evals", np.int64, (MAX_PLY + 2,)),
        ("killers", np.int64, (MAX_PLY,)),
        ("history", np.int16, (2, CELLS)),
        ("countermoves", np.int16, (2, CELLS)),
        ("failed_vcfs", np.int64, (FAILED_VCF_SLOTS,)),
        ("pv", np.int16, (MAX_PLY, MAX_PLY)),
        ("root_count", np.int64),
        ("root_cells", np.int64, (MAX_MOVES,)),
        ("root_choice", np.uint8, (CELLS,)),
        ("root_noise", np.int64, (CELLS,)),
        ("root_policy_gaps", np.int64, (CELLS,)),
        ("root_scores", np.int64, (CELLS,)),
        ("root_pvs", np.int16, (CELLS, MAX_PLY)),
        # The center, if no stone is near it at the root, or else NO_CELL.
        ("open_center", np.int64),
        ("max_fours", np.int64),
        ("trial_stones", np.int64),
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("stopped", np.int64),
        # Addresses of what the threads share. `tt` is the transposition table.
        ("stop_signals", np.int64, (2,)),
        ("tt", np.int64),
        ("tt_mask", np.int64),
        ("age", np.int64),
        ("zero", np.int64, (1,)),
    ],
    align=True,
)


def aligned_zeros(size: int) -> np.ndarray:
    """Bytes that begin on a cache line."""
    spare = np.zeros(size + 64, np.uint8)
    start = -spare.ctypes.data % 64
    return spare[start : start + size]


def new_state() -> State:
    s = aligned_zeros(STATE.itemsize).view(STATE).view(np.recarray)[0]
    # Until real stop signals are set, both point at one that is never given.
    s.stop_signals[:] = s.zero.ctypes.data
    return s


def cell_of(point: Point) -> int:
    return (point.y + MARGIN) * WIDTH + point.x + MARGIN


def point_of(cell: int) -> Point:
    return Point(cell % WIDTH - MARGIN, cell // WIDTH - MARGIN)
