"""Wins that need no search, and wins by continuous fours (VCF). Both are proofs, never guesses."""

from wuzi.engine.fouls import is_foul
from wuzi.engine.intrinsics import read_shared
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import at, next_threat, place, take_back, threats_of
from wuzi.engine.shapes import ANY_FOUR, DOUBLE_THREE, FIVE, FOUR, FOUR_AND_MORE, FOUR_THREE, WINNING_FOUR
from wuzi.engine.state import FAILED_VCF_SLOTS, MAX_PLY, NO_CELL, State
from wuzi.engine.terms import WIN


@inlined
def is_told_to_stop(s: State) -> bool:
    return bool(read_shared(s.stop_signals[0]) | read_shared(s.stop_signals[1]))


@inlined
def next_legal_threat(s: State, color: int, wanted: int, after: int) -> int:
    cell = next_threat(s, color, wanted, after)
    while cell != NO_CELL and is_foul(s, cell, color):
        cell = next_threat(s, color, wanted, cell)
    return cell


@inlined
def static_win(s: State, mine: int, theirs: int) -> int:
    """The score of a win that the threats alone show, or 0. Neither side may have a five to make."""
    if mine & WINNING_FOUR and (
        not s.has_fouls[at(s.turn)] or next_legal_threat(s, s.turn, WINNING_FOUR, NO_CELL)
    ):
        return int(WIN - s.ply - 3)
    # A double threat wins unless the opponent can gain a move with a four. A color that has fouls is left
    # out, because a foul may stop its three from becoming a straight four.
    if mine & (FOUR_THREE | DOUBLE_THREE) and not theirs & ANY_FOUR and not s.has_fouls[at(s.turn)]:
        return int(WIN - s.ply - 5)
    return 0


@inlined
def in_same_row(first: int, second: int) -> bool:
    """Whether two cells could be part of one five."""
    across, up = abs((first & 31) - (second & 31)), abs((first >> 5) - (second >> 5))
    return max(across, up) < 5 and (across == 0 or up == 0 or across == up)


@kernel
def win_by_fours(s: State, fours_left: int, last_four: int) -> int:
    """The score of a win by fours, which may end in a double three, or 0.

    The side to move has no five to make. For speed it leaves out some fours, and so misses some long wins.
    """
    me, opponent = s.turn, 1 - s.turn
    mine, theirs = threats_of(s, me), threats_of(s, opponent)
    score = 0 if theirs & FIVE else static_win(s, mine, theirs)
    if score:
        return score
    # A four that makes nothing else is tried only if its block may be a foul, or if it must itself block a
    # five.
    wanted = ANY_FOUR if s.has_fouls[at(opponent)] or theirs & FIVE else FOUR_AND_MORE | FOUR_THREE
    slot = s.key & (FAILED_VCF_SLOTS - 1)
    if not mine & wanted or fours_left <= 0 or s.ply >= MAX_PLY - 3 or s.failed_vcfs[slot] == s.key:
        return 0
    if is_told_to_stop(s):
        s.stopped = 1
        return 0

    for kinds in wanted & ~(FOUR | FOUR_AND_MORE), wanted & (FOUR | FOUR_AND_MORE):
        cell = NO_CELL
        while mine & kinds:
            cell = next_legal_threat(s, me, kinds, cell)
            if cell == NO_CELL:
                break
            if theirs & FIVE:
                if s.threats[at(opponent), at(cell)] != FIVE:
                    continue
            elif last_four != NO_CELL and kinds & FOUR_AND_MORE and not in_same_row(cell, last_four):
                # This four does not build on the last one, so it could as well have come first.
                continue
            place(s, cell)
            score = 0
            if not (theirs & FIVE and threats_of(s, opponent) & FIVE):
                block = next_threat(s, me, FIVE, NO_CELL)
                if next_threat(s, me, FIVE, block) or is_foul(s, block, opponent):
                    score = WIN - s.ply - 2
                else:
                    place(s, block)
                    score = win_by_fours(s, fours_left - 1, cell)
                    take_back(s)
            take_back(s)
            if score:
                return score
    s.failed_vcfs[slot] = s.key
    return 0
