"""The transposition table, which threads share without locks: an entry is one 64-bit word.

From the top: 24 bits of the key, the score (16), the cell (10), the depth (8), the age (4), the bound (2).
"""

from wuzi.engine.intrinsics import read_shared, write_shared
from wuzi.engine.kernel import inlined
from wuzi.engine.state import NO_CELL, State
from wuzi.engine.terms import PROVEN

UPPER_BOUND, LOWER_BOUND, EXACT = 1, 2, 3
BUCKET_BYTES = 32


@inlined
def cell_in(entry: int) -> int:
    return entry >> 14 & 1023


@inlined
def depth_in(entry: int) -> int:
    """The entry's depth, rounded up so that it satisfies a search to the depth that was stored."""
    return (entry >> 6 & 255) * 4 + 3


@inlined
def score_in(entry: int, ply: int) -> int:
    score = (entry >> 24 & 0xFFFF) - 0x8000
    return score - ply if score >= PROVEN else score + ply if score <= -PROVEN else score


@inlined
def probe_tt(s: State) -> int:
    """The position's entry, or 0."""
    bucket = s.tt + (s.key & s.tt_mask)
    for address in range(bucket, bucket + BUCKET_BYTES, 8):
        entry = read_shared(address)
        if (entry ^ s.key) >> 40 == 0:
            return int(entry)
    return 0


@inlined
def store_tt(s: State, score: int, cell: int, depth: int, bound: int) -> None:
    """Replace the position's own entry, or else the shallowest and oldest one in its bucket."""
    bucket = s.tt + (s.key & s.tt_mask)
    victim, least_value = bucket, 1 << 30
    for address in range(bucket, bucket + BUCKET_BYTES, 8):
        entry = read_shared(address)
        if (entry ^ s.key) >> 40 == 0:
            if (
                bound != EXACT
                and abs(score) < PROVEN
                and depth_in(entry) > depth + 48
                and entry >> 2 & 15 == s.age
            ):
                return
            victim, cell = address, cell_in(entry) if cell == NO_CELL else cell
            break
        value = depth_in(entry) - 64 * (s.age - (entry >> 2) & 15) if entry else -(1 << 30)
        if value < least_value:
            victim, least_value = address, value
    # A win is stored by its distance from this position, which may recur at another ply.
    score = score + s.ply if score >= PROVEN else score - s.ply if score <= -PROVEN else score
    packed = (score + 0x8000) << 24 | cell << 14 | max(0, min(255, depth >> 2)) << 6 | s.age << 2 | bound
    write_shared(victim, s.key >> 40 << 40 | packed)
