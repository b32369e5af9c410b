"""Principal variation search, made selective by the learned priors."""

from wuzi.engine import knobs
from wuzi.engine.forcing import is_told_to_stop, plain_win, win_by_fours
from wuzi.engine.fouls import is_foul
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.knobs import PLY
from wuzi.engine.moves import FIRST, LAST_RESORT, NO_MOVE, best_move_below, list_moves
from wuzi.engine.position import (
    at,
    evaluate,
    next_threat,
    place,
    skip_turn,
    take_back,
    threats_of,
    unskip_turn,
)
from wuzi.engine.shapes import FIVE, FOUR, FOUR_THREE, THREE, WINNING_FOUR
from wuzi.engine.state import MAX_MOVES, MAX_PLY, NO_CELL, State
from wuzi.engine.table import AT_LEAST, AT_MOST, EXACT, cell_in, depth_in, look_up, record, score_in
from wuzi.engine.terms import PROVEN, WIN

_MAX_HISTORY = 16_384


@inlined
def must_stop(s: State) -> bool:
    if s.nodes >= s.node_limit or is_told_to_stop(s):
        s.stopped = 1
    return bool(s.stopped)


@inlined
def extend_line(s: State, cell: int) -> None:
    """This ply's best line is `cell`, and then the next ply's."""
    s.best_line[s.ply, 0] = cell
    for index in range(MAX_PLY - 1):
        s.best_line[s.ply, index + 1] = s.best_line[s.ply + 1, index]
        if s.best_line[s.ply + 1, index] == NO_CELL:
            break


@inlined
def _margin(s: State, knob: int, depth: int) -> int:
    """A knob, plus the next one for each ply of depth."""
    return int(s.knobs[knob] + (s.knobs[knob + 1] * max(0, depth) >> 4))


@inlined
def _cost(s: State, threat: int, pressed: bool) -> int:
    """How much depth a move uses up. Forcing play has few branches, so it may go deeper."""
    if pressed:
        return int(s.knobs[knobs.COUNTER_FOUR_COST] if threat >= FOUR else s.knobs[knobs.DEFENSE_COST])
    return int(
        s.knobs[
            knobs.FOUR_COST if threat >= FOUR else knobs.THREE_COST if threat >= THREE else knobs.QUIET_COST
        ]
    )


@inlined
def lateness(s: State, depth: int, tried: int) -> int:
    """ln(depth) x ln(tried), times 256."""
    return int(s.logarithms[min(max(0, depth) // PLY + 1, MAX_MOVES - 1)] * s.logarithms[tried + 1])


@inlined
def _nudge_history(s: State, cell: int, change: int) -> None:
    old = s.history[at(s.turn), at(cell)]
    s.history[at(s.turn), at(cell)] = old + change - old * abs(change) // _MAX_HISTORY


@inlined
def _reward(s: State, move: int, count: int, depth: int) -> None:
    """Remember a move that caused a cutoff, at the expense of those that were tried before it."""
    change = min(2000, 8 * depth)
    s.killers[at(s.ply)] = move & 1023
    _nudge_history(s, move & 1023, change)
    for index in range(count):
        if s.moves[at(s.ply), index] > move:
            _nudge_history(s, s.moves[at(s.ply), index] & 1023, -change)


@kernel
def search(s: State, alpha: int, beta: int, depth: int, expect_cutoff: bool) -> int:
    """The score for the side to move, exact if it is between alpha and beta. Meaningless once stopped."""
    ply, me, on_main_line = s.ply, s.turn, beta - alpha > 1
    s.best_line[at(ply), 0] = NO_CELL
    mine, theirs = threats_of(s, me), threats_of(s, 1 - me)
    if mine & FIVE:
        return int(WIN - ply - 1)
    if ply >= MAX_PLY - 4:
        return evaluate(s)
    if theirs & FIVE:
        block = next_threat(s, 1 - me, FIVE, NO_CELL)
        if next_threat(s, 1 - me, FIVE, block) or is_foul(s, block, me):
            return int(ply + 2 - WIN)
        place(s, block)
        score = -search(s, -beta, -alpha, depth, not expect_cutoff)
        take_back(s)
        if on_main_line:
            extend_line(s, block)
        return score
    score = plain_win(s, mine, theirs)
    if score:
        return score

    standing = evaluate(s)
    if depth <= 0:
        return standing if standing >= beta else win_by_fours(s, s.max_fours, NO_CELL) or standing
    if must_stop(s):
        return 0
    # No line from here can beat a win that is already nearer.
    alpha, beta = max(alpha, ply + 4 - WIN), min(beta, WIN - ply - 3)
    if alpha >= beta:
        return alpha

    entry = look_up(s)
    known = score_in(entry, ply)
    is_settled = depth_in(entry) >= depth or (known >= PROVEN if known >= beta else known <= -PROVEN)
    if not on_main_line and is_settled and entry & (AT_LEAST if known >= beta else AT_MOST):
        return known
    score = 0 if entry else win_by_fours(s, s.max_fours, NO_CELL)
    if score:
        record(s, score, NO_CELL, depth, AT_LEAST)
        return score
    if abs(known) < PROVEN and entry & (AT_LEAST if known > standing else AT_MOST):
        standing = known

    pressed = theirs >= WINNING_FOUR
    if not on_main_line and abs(beta) < PROVEN:
        if not pressed and standing - _margin(s, knobs.CONFIDENT_MARGIN, depth) >= beta:
            return (standing + beta) >> 1
        if standing + _margin(s, knobs.HOPELESS_MARGIN, depth) <= alpha:
            return standing
        # A stone never hurts, so a position that holds without one holds with one.
        may_skip = theirs < FOUR_THREE and s.played[ply + 1] != NO_CELL
        if may_skip and standing >= beta and depth >= s.knobs[knobs.SKIP_DEPTH]:
            skip_turn(s)
            score = -search(
                s, -beta, 1 - beta, depth * 2 // 3 - s.knobs[knobs.SKIP_REDUCTION], not expect_cutoff
            )
            unskip_turn(s)
            if score >= beta:
                return beta
    if cell_in(entry) == NO_CELL and depth >= 4 * PLY:
        depth -= s.knobs[knobs.UNGUIDED_REDUCTION]

    count = list_moves(s, mine, theirs, cell_in(entry))
    best, best_cell, bound = -WIN, NO_CELL, AT_MOST
    move, top_prior, tried = -NO_MOVE - 1, LAST_RESORT, 0
    for _ in range(count):
        move = best_move_below(s, count, move)
        cell, prior = move & 1023, move >> 10
        if is_foul(s, cell, me):
            continue
        if prior != FIRST and (top_prior == LAST_RESORT or best <= -PROVEN):
            top_prior = prior
        threat, gap = s.threats[at(me), at(cell)], max(0, top_prior - prior)
        # Nothing is pruned until some move is known not to lose, so a loss that is reported is proven.
        if best > -PROVEN:
            if prior < LAST_RESORT // 2:
                break
            if not pressed or threat == FOUR:
                if tried * PLY >= _margin(s, knobs.MOVE_COUNT, depth) or gap > _margin(s, knobs.GAP, depth):
                    if pressed:
                        continue
                    break
                if threat < THREE and standing + _margin(s, knobs.FUTILE_MARGIN, depth) <= alpha:
                    tried += 1
                    continue

        next_depth = depth - _cost(s, threat, pressed)
        reduction = 0
        if best > -WIN:
            reduction = lateness(s, depth, tried) * s.knobs[knobs.LATE_REDUCTION] >> 10
            reduction += min(gap, 1000) * s.knobs[knobs.GAP_REDUCTION] >> 8
            reduction += s.knobs[knobs.CUT_REDUCTION] if expect_cutoff else 0
            reduction -= s.knobs[knobs.MAIN_LINE_RELIEF] if on_main_line else 0
            reduction -= s.knobs[knobs.THREAT_RELIEF] if pressed or threat >= THREE else 0
            reduction = min(reduction, next_depth - 1)

        place(s, cell)
        score = alpha + 1
        if reduction > 0:
            score = -search(s, -alpha - 1, -alpha, next_depth - reduction, reduction > 0)
        if score > alpha and (best > -WIN or not on_main_line):
            score = -search(s, -alpha - 1, -alpha, next_depth, not expect_cutoff)
        if on_main_line and (best == -WIN or alpha < score < beta):
            score = -search(s, -beta, -alpha, next_depth, not on_main_line)
        take_back(s)
        if s.stopped:
            return 0

        tried += score > -PROVEN
        best = max(best, score)
        if score > alpha:
            alpha, best_cell, bound = score, cell, EXACT
            if on_main_line:
                extend_line(s, cell)
            if score >= beta:
                bound = AT_LEAST
                _reward(s, move, count, depth)
                break

    if best == -WIN:  # every block is a foul, or there is nothing left to play for
        return int(ply + 4 - WIN) if pressed and count else 0
    record(s, best, best_cell, depth, bound)
    return best
