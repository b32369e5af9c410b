"""Principal variation search (PVS), made selective by the learned policy."""

from wuzi.engine import knobs
from wuzi.engine.forcing import is_told_to_stop, static_win, win_by_fours
from wuzi.engine.fouls import is_foul
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.knobs import PLY
from wuzi.engine.moves import LAST_RESORT, NO_MOVE, TT_MOVE_POLICY, best_move_below, list_moves
from wuzi.engine.network import evaluate
from wuzi.engine.position import (
    at,
    make_null_move,
    next_threat,
    place,
    take_back,
    threats_of,
    undo_null_move,
)
from wuzi.engine.shapes import FIVE, FOUR, FOUR_THREE, THREE, WINNING_FOUR
from wuzi.engine.state import MAX_MOVES, MAX_PLY, NO_CELL, State
from wuzi.engine.terms import PROVEN, WIN
from wuzi.engine.transposition import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    cell_in,
    depth_in,
    probe_tt,
    score_in,
    store_tt,
)

_MAX_HISTORY = 16_384
# Gaps beyond these reduce a move no further: in policy, and between the evaluation and alpha.
MAX_POLICY_GAP = 1000
_MAX_LEAD, _MAX_SHORTFALL = 200, 400
# The score of a position whose likely moves all lose. It is no proof. A node whose window has come near
# this score does not give up, so that a proof can follow.
_HOPELESS, _NEARLY_HOPELESS = -1200, -1000


@inlined
def must_stop(s: State) -> bool:
    if s.nodes >= s.node_limit or is_told_to_stop(s):
        s.stopped = 1
    return bool(s.stopped)


@inlined
def update_pv(s: State, cell: int) -> None:
    """Make this ply's principal variation `cell`, followed by the next ply's."""
    s.pv[s.ply, 0] = cell
    for index in range(MAX_PLY - 1):
        s.pv[s.ply, index + 1] = s.pv[s.ply + 1, index]
        if s.pv[s.ply + 1, index] == NO_CELL:
            break


@inlined
def _margin(s: State, knob: int, depth: int) -> int:
    """A pruning margin: the knob's value, plus that of its `_per_ply` knob for each ply of depth."""
    return int(s.knobs[knob] + (s.knobs[knob + 1] * max(0, depth) >> 4))


@inlined
def _depth_cost(s: State, threat: int, must_defend: bool) -> int:
    """How much depth a move uses up. Forcing play has few branches, so it may go deeper."""
    if must_defend:
        return int(s.knobs[knobs.COUNTER_FOUR_COST] if threat >= FOUR else s.knobs[knobs.DEFENSE_COST])
    return int(
        s.knobs[
            knobs.FOUR_COST if threat >= FOUR else knobs.THREE_COST if threat >= THREE else knobs.QUIET_COST
        ]
    )


@inlined
def late_move_factor(s: State, depth: int, tried: int) -> int:
    """What late move reductions grow with: ln(depth) x ln(moves tried), times 256."""
    return int(s.logarithms[min(max(0, depth) // PLY + 1, MAX_MOVES - 1)] * s.logarithms[tried + 1])


@inlined
def _update_history(s: State, cell: int, change: int) -> None:
    old = s.history[at(s.turn), at(cell)]
    s.history[at(s.turn), at(cell)] = old + change - old * abs(change) // _MAX_HISTORY


@inlined
def _record_cutoff(s: State, move: int, count: int, depth: int) -> None:
    """Try a move that caused a cutoff sooner from now on, and the moves tried before it later."""
    change = min(2000, 8 * depth)
    s.killers[at(s.ply)] = s.countermoves[at(s.turn), at(s.played[s.ply + 1])] = move & 1023
    _update_history(s, move & 1023, change)
    for index in range(count):
        if s.moves[at(s.ply), index] > move:
            _update_history(s, s.moves[at(s.ply), index] & 1023, -change)


@kernel
def search(s: State, alpha: int, beta: int, depth: int, is_cut_node: bool) -> int:
    """The score for the side to move, exact if it is between alpha and beta. Meaningless once stopped."""
    ply, me, is_pv_node = s.ply, s.turn, beta - alpha > 1
    s.pv[at(ply), 0] = NO_CELL
    mine, theirs = threats_of(s, me), threats_of(s, 1 - me)
    if mine & FIVE:
        return int(WIN - ply - 1)
    if ply >= MAX_PLY - 4:
        return evaluate(s)
    if theirs & FIVE:
        block = next_threat(s, 1 - me, FIVE, NO_CELL)
        if next_threat(s, 1 - me, FIVE, block) or is_foul(s, block, me):
            return int(ply + 2 - WIN)
        s.static_evals[at(ply + 2)] = s.static_evals[at(ply)]
        place(s, block)  # a forced block costs no depth
        score = -search(s, -beta, -alpha, depth, not is_cut_node)
        take_back(s)
        if is_pv_node:
            update_pv(s, block)
        return score
    score = static_win(s, mine, theirs)
    if score:
        return score

    # A leaf's only quiescence search is for a win by continuous fours.
    if depth <= 0:
        static_eval = evaluate(s)
        return static_eval if static_eval >= beta else win_by_fours(s, s.max_fours, NO_CELL) or static_eval
    if must_stop(s):
        return 0
    # Mate distance pruning: no line from here can beat a win that is already nearer.
    alpha, beta = max(alpha, ply + 4 - WIN), min(beta, WIN - ply - 3)
    if alpha >= beta:
        return alpha

    # A transposition table entry may end the search here, or else improve on the static evaluation.
    entry = probe_tt(s)
    tt_score = score_in(entry, ply)
    is_proven = tt_score >= PROVEN if tt_score >= beta else tt_score <= -PROVEN
    is_deep_enough = depth_in(entry) >= depth or is_proven
    if not is_pv_node and is_deep_enough and entry & (LOWER_BOUND if tt_score >= beta else UPPER_BOUND):
        return tt_score
    score = 0 if entry else win_by_fours(s, s.max_fours, NO_CELL)
    if score:
        store_tt(s, score, NO_CELL, depth, LOWER_BOUND)
        return score
    static_eval = s.static_evals[at(ply + 2)] = evaluate(s)
    # A side is improving if it stands better than before its last move.
    is_improving = static_eval > s.static_evals[at(ply)]
    if abs(tt_score) < PROVEN and entry & (LOWER_BOUND if tt_score > static_eval else UPPER_BOUND):
        static_eval = tt_score

    must_defend = theirs >= WINNING_FOUR
    if not is_pv_node and abs(beta) < PROVEN:
        # Reverse futility pruning: the position is so far above beta that no reply should bring it down.
        margin = (
            _margin(s, knobs.REVERSE_FUTILITY_MARGIN, depth) - is_improving * s.knobs[knobs.IMPROVING_MARGIN]
        )
        if not must_defend and static_eval - margin >= beta:
            return (static_eval + beta) >> 1
        # Razoring: the position is so far below alpha that no move should bring it up.
        if static_eval + _margin(s, knobs.RAZORING_MARGIN, depth) <= alpha:
            return static_eval
        # Null move pruning: if passing still reaches beta, a real move will too, since an extra stone hardly
        # ever hurts.
        allows_null_move = theirs < FOUR_THREE and s.played[ply + 1] != NO_CELL
        if allows_null_move and static_eval >= beta and depth >= s.knobs[knobs.NULL_MOVE_MIN_DEPTH]:
            make_null_move(s)
            score = -search(
                s, -beta, 1 - beta, depth * 2 // 3 - s.knobs[knobs.NULL_MOVE_REDUCTION], not is_cut_node
            )
            undo_null_move(s)
            if score >= beta:
                return beta
    # Internal iterative reduction: with no move from the table, the ordering is poor, so search less deep.
    if cell_in(entry) == NO_CELL and depth >= 4 * PLY:
        depth -= s.knobs[knobs.INTERNAL_ITERATIVE_REDUCTION]

    count = list_moves(s, mine, theirs, cell_in(entry))
    best, best_cell, bound = -WIN, NO_CELL, UPPER_BOUND
    move, top_policy, tried = -NO_MOVE - 1, LAST_RESORT, 0
    for rank in range(count):
        move = best_move_below(s, count, move)
        cell, policy = move & 1023, move >> 10
        if is_foul(s, cell, me):
            continue
        if policy != TT_MOVE_POLICY and (top_policy == LAST_RESORT or best <= -PROVEN):
            top_policy = policy
        threat, policy_gap = s.threats[at(me), at(cell)], max(0, top_policy - policy)
        # A loss is reported only if every move has lost. Until one holds, the search goes on or gives up.
        if best > -PROVEN:
            if policy < LAST_RESORT // 2:
                break
            if not must_defend or threat == FOUR:
                # Late move pruning: enough moves have been tried, or this one's policy is far below the best.
                is_late = tried * PLY >= _margin(s, knobs.MOVE_COUNT, depth)
                if is_late or policy_gap > _margin(s, knobs.POLICY_GAP, depth):
                    if must_defend:
                        continue
                    break
                # Futility pruning: a quiet move will not make up this much.
                if threat < THREE and static_eval + _margin(s, knobs.FUTILITY_MARGIN, depth) <= alpha:
                    tried += 1
                    continue
        elif (
            best > -WIN
            and not must_defend
            and alpha > _NEARLY_HOPELESS
            and rank * PLY >= _margin(s, knobs.LOSING_MOVE_COUNT, depth)
        ):
            best = _HOPELESS
            break

        next_depth = depth - _depth_cost(s, threat, must_defend)
        reduction = 0
        # Late move reductions: every move but the first is searched less deep until it beats alpha.
        if best > -WIN:
            reduction = late_move_factor(s, depth, tried) * s.knobs[knobs.LATE_MOVE_REDUCTION] >> 10
            reduction += min(policy_gap, MAX_POLICY_GAP) * s.knobs[knobs.POLICY_GAP_REDUCTION] >> 8
            reduction += s.knobs[knobs.CUT_NODE_REDUCTION] if is_cut_node else 0
            reduction += 0 if is_improving else s.knobs[knobs.WORSENING_REDUCTION]
            shortfall = max(-_MAX_LEAD, min(_MAX_SHORTFALL, alpha - static_eval))
            reduction += shortfall * s.knobs[knobs.EVAL_GAP_REDUCTION] >> 8
            reduction -= s.knobs[knobs.PV_NODE_RELIEF] if is_pv_node else 0
            reduction -= s.knobs[knobs.THREAT_RELIEF] if must_defend or threat >= THREE else 0
            reduction = max(0, min(reduction, next_depth - 1))

        place(s, cell)
        # A move that beats alpha is searched again, first without its reduction and then with the whole
        # window. One call serves all three, since each recursive call adds seconds to the compiling.
        ceiling = beta if best == -WIN else alpha + 1
        while True:
            expects_cutoff = ceiling == alpha + 1 and (reduction > 0 or not is_cut_node)
            score = -search(s, -ceiling, -alpha, next_depth - reduction, expects_cutoff)
            if score > alpha and reduction > 0:
                reduction = 0
            elif ceiling <= score < beta:
                ceiling = beta
            else:
                break
        take_back(s)
        if s.stopped:
            return 0

        tried += score > -PROVEN
        best = max(best, score)
        if score > alpha:
            alpha, best_cell, bound = score, cell, EXACT
            if is_pv_node:
                update_pv(s, cell)
            if score >= beta:
                bound = LOWER_BOUND
                _record_cutoff(s, move, count, depth)
                break

    # No move was searched. Either every block is a foul, which loses, or no move makes or blocks anything,
    # which is a draw.
    if best == -WIN:
        return int(ply + 4 - WIN) if must_defend and count else 0
    store_tt(s, best, best_cell, depth, bound)
    return best
