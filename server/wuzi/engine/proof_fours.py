"""The complete search for a win by fours (VCF). Unlike `forcing`, it tries every four, so it also disproves.

A length is in plies and includes the five. 0 means that there is no win, unless the search was stopped.
"""

from wuzi.engine.fouls import is_foul
from wuzi.engine.intrinsics import lowest_bit
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import (
    at,
    next_threat,
    place,
    row_of,
    shape_at,
    shapes_in_row,
    shift_of,
    take_back,
    threats_of,
)
from wuzi.engine.proof_graph import (
    add_foul_to_zone,
    add_node,
    add_threats_to_zone,
    find_node,
    may_be_foul,
    must_stop,
    settle,
)
from wuzi.engine.proof_state import ANY_LENGTH, FAILURE_SLOTS, FOURS, NO_NODE, Proof
from wuzi.engine.shapes import ANY_FOUR, ANYTHING, CLOSED_FOUR, FIVE, FIVE_IN_A_ROW, FOUR, WINNING_FOUR
from wuzi.engine.state import NO_CELL, STEPS, State

# The low bits of a cell's eight nearest neighbors in a row.
_WITHIN_FOUR = 0x15455


@inlined
def _block_of(s: State, cell: int, color: int) -> int:
    """Where a single closed four on `cell` would have to be blocked."""
    direction = 0
    while direction < 3 and shape_at(s, cell, direction, color) != CLOSED_FOUR:
        direction += 1
    shift = shift_of(cell, direction)
    row = s.rows[direction, row_of(cell, direction)] | (color + 1) << shift
    gaps = ~(row | row >> 1) & _WITHIN_FOUR << (shift - 8)
    while gaps:
        there = lowest_bit(gaps)
        gaps &= gaps - 1
        if shapes_in_row(s, row, there) >> 4 * color & 15 == FIVE_IN_A_ROW:
            return int(cell + ((there - shift) >> 1) * STEPS[direction])
    return NO_CELL


@inlined
def _has_failed(p: Proof, key: int, plies: int) -> bool:
    """A survey must see every position for itself, so it trusts only its own failures."""
    failure = p.failures[at(key >> 4 & (FAILURE_SLOTS - 1))]
    if failure.key != key ^ p.salt or failure.plies < plies or (p.survey and failure.survey != p.survey):
        return False
    p.cutoffs += failure.plies < ANY_LENGTH
    return True


@kernel
def _record_win(s: State, p: Proof, cell: int, plies: int) -> int:
    index = find_node(p, s.key ^ FOURS)
    if index == NO_NODE:
        index = add_node(s, p, s.key ^ FOURS, plies > 0)
    if not 0 < p.nodes[at(index)].plies <= plies:
        settle(p, index, True, cell, plies)
    return plies


@kernel
def _search(s: State, p: Proof, plies: int) -> int:
    """The side to move has no five to make, and `plies` is at least 3."""
    me, opponent = s.turn, 1 - s.turn
    if must_stop(s, p):
        return 0
    mine, forced, cutoffs = threats_of(s, me), next_threat(s, opponent, FIVE, NO_CELL), p.cutoffs
    if p.survey:
        add_threats_to_zone(s, p, me, ANYTHING)
        add_threats_to_zone(s, p, opponent, FIVE)
    if forced != NO_CELL:
        mine = 0 if next_threat(s, opponent, FIVE, forced) else s.threats[at(me), at(forced)]

    kind = WINNING_FOUR
    while kind >= FOUR:
        cell = next_threat(s, me, kind, NO_CELL) if mine & kind else NO_CELL
        while cell != NO_CELL:
            if forced != NO_CELL and cell != forced:
                pass
            elif is_foul(s, cell, me):
                if p.survey:
                    add_foul_to_zone(s, p, cell, me)
            elif kind == WINNING_FOUR:
                return _record_win(s, p, cell, 3)
            else:
                block = _block_of(s, cell, me)
                s.nodes += 1
                if may_be_foul(s, block, opponent):
                    place(s, cell)
                    cannot_block = is_foul(s, block, opponent)
                    if p.survey and may_be_foul(s, block, opponent):
                        add_foul_to_zone(s, p, block, opponent)
                    take_back(s)
                    if cannot_block:
                        return _record_win(s, p, cell, 3)
                key = s.key ^ s.zobrist_keys[at(me), at(cell)] ^ s.zobrist_keys[at(opponent), at(block)]
                left = plies if plies == ANY_LENGTH else plies - 2
                if left < 3:
                    p.cutoffs += 1
                elif not _has_failed(p, key, left):
                    place(s, cell)
                    place(s, block)
                    length = _search(s, p, left)
                    take_back(s)
                    take_back(s)
                    if length:
                        return _record_win(s, p, cell, length + 2)
                    if s.stopped:
                        return 0
            cell = next_threat(s, me, kind, cell)
        kind >>= 1

    failure = p.failures[at(s.key >> 4 & (FAILURE_SLOTS - 1))]
    failure.key, failure.survey = s.key ^ p.salt, p.survey
    failure.plies = ANY_LENGTH if p.cutoffs == cutoffs else plies
    return 0


@kernel
def find_fours(s: State, p: Proof, plies: int) -> int:
    """The node of some win by fours within `plies` for the side to move, or NO_NODE."""
    mine = threats_of(s, s.turn)
    if mine & FIVE:
        _record_win(s, p, next_threat(s, s.turn, FIVE, NO_CELL), 1)
    elif plies < 3 or not (mine & ANY_FOUR or p.survey) or _has_failed(p, s.key, plies):
        return NO_NODE
    index = find_node(p, s.key ^ FOURS)
    if index != NO_NODE and p.nodes[at(index)].plies <= plies:
        return index
    return find_node(p, s.key ^ FOURS) if _search(s, p, plies) else NO_NODE


@kernel
def shorten_fours(s: State, p: Proof, index: int) -> None:
    """Make the win that `find_fours` gave for this position the shortest."""
    node = p.nodes[at(index)]
    node.at_least = max(node.at_least, 3)
    while node.at_least < node.plies and not find_fours(s, p, node.at_least) and not s.stopped:
        node.at_least += 2
