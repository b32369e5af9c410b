"""The search's first ply, which keeps a score and a line for each move."""

from wuzi.engine import knobs
from wuzi.engine.fouls import is_foul
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.knobs import PLY
from wuzi.engine.moves import threat_level_of
from wuzi.engine.network import evaluate, policy, prepare_policy
from wuzi.engine.position import place, take_back, threats_of
from wuzi.engine.search import MAX_POLICY_GAP, late_move_factor, search, update_pv
from wuzi.engine.shapes import FIVE
from wuzi.engine.state import (
    BARRED,
    EMPTY,
    FIRST_CELL,
    LAST_CELL,
    MAX_PLY,
    NO_CELL,
    WALL,
    WANTED,
    WIDTH,
    State,
)
from wuzi.engine.terms import PROVEN, WIN

ASPIRATION_WINDOW = 40
# A root move whose policy, with its noise, is this close to the best one's is not reduced for it.
_FREE_POLICY_GAP = 200


@inlined
def _is_near_a_stone(s: State, cell: int) -> bool:
    for up in range(-2, 3):
        for across in range(-2, 3):
            if EMPTY < s.stones[cell + up * WIDTH + across] < WALL:
                return True
    return bool(s.threats[0, cell] | s.threats[1, cell])


@inlined
def _is_by_open_center(s: State, cell: int) -> bool:
    across, up = (cell & 31) - (s.open_center & 31), (cell >> 5) - (s.open_center >> 5)
    return bool(max(abs(across), abs(up)) <= 1)


@inlined
def _urgency(s: State, cell: int) -> int:
    """How urgent a move is, from 0 (never to be played) to 4. Only the most urgent ones are searched."""
    if s.stones[cell] != EMPTY or s.root_choice[cell] == BARRED or is_foul(s, cell, s.turn):
        return 0
    if s.threats[s.turn, cell] == FIVE:
        return 4
    if s.threats[1 - s.turn, cell] == FIVE:
        return 3
    return (
        2 if s.root_choice[cell] == WANTED or _is_near_a_stone(s, cell) or _is_by_open_center(s, cell) else 1
    )


@inlined
def _move_up(s: State, index: int, floor: int) -> None:
    """Keep the root moves from `floor` to `index` in order of score."""
    cell = s.root_cells[index]
    while index > floor and s.root_scores[s.root_cells[index - 1]] < s.root_scores[cell]:
        s.root_cells[index] = s.root_cells[index - 1]
        index -= 1
    s.root_cells[index] = cell


@kernel
def list_root_moves(s: State) -> None:
    """List the legal moves that are worth searching, likeliest first."""
    threat_level, needed = threat_level_of(threats_of(s, 1 - s.turn)), 1
    prepare_policy(s, threat_level)
    s.static_evals[2] = evaluate(s)
    s.static_evals[1] = -s.static_evals[2]
    s.root_count, s.open_center = 0, NO_CELL if _is_near_a_stone(s, s.center) else s.center
    for cell in range(FIRST_CELL, LAST_CELL):
        urgency = _urgency(s, cell)
        if urgency > needed:
            needed, s.root_count = urgency, 0
        if urgency == needed:
            s.root_cells[s.root_count] = cell
            s.root_scores[cell] = policy(s, cell, threat_level) + s.root_noise[cell]
            s.root_pvs[cell, 0], s.root_pvs[cell, 1] = cell, NO_CELL
            _move_up(s, s.root_count, 0)
            s.root_count += 1
    for index in range(s.root_count):
        cell = s.root_cells[index]
        gap = s.root_scores[s.root_cells[0]] - s.root_scores[cell]
        s.root_policy_gaps[cell] = max(0, min(gap, MAX_POLICY_GAP) - _FREE_POLICY_GAP)


@inlined
def _with_noise(score: int, noise: int) -> int:
    return score + noise if abs(score) < PROVEN else score


@kernel
def search_root(s: State, alpha: int, beta: int, depth: int, first: int) -> int:
    """Search the root moves from index `first` on, and move the best of them to that index.

    The score that is returned includes that move's noise.
    """
    best = -WIN
    for index in range(first, s.root_count):
        cell = s.root_cells[index]
        noise = s.root_noise[cell]
        if s.threats[s.turn, cell] == FIVE:
            score, s.pv[1, 0] = WIN - 1, NO_CELL
        else:
            low, high, next_depth = _with_noise(alpha, -noise), _with_noise(beta, -noise), (depth - 1) * PLY
            place(s, cell)
            score = low + 1
            if index > first:
                reduction = (
                    late_move_factor(s, depth * PLY, index - first) * s.knobs[knobs.ROOT_REDUCTION] >> 10
                )
                reduction += s.root_policy_gaps[cell] * s.knobs[knobs.ROOT_GAP_REDUCTION] >> 8
                reduction = min(reduction, next_depth - 1) if best > -PROVEN else 0
                if reduction > 0:
                    score = -search(s, -low - 1, -low, next_depth - reduction, True)
                if score > low:
                    score = -search(s, -low - 1, -low, next_depth, True)
            if score > low and (index == first or score < high):
                score = -search(s, -high, -low, next_depth, False)
            take_back(s)
            if s.stopped:
                break
            score = _with_noise(score, noise)

        best = max(best, score)
        if score > alpha:
            alpha = s.root_scores[cell] = score
            # A score past the window comes with no line. If the search stops here, the last one is better.
            if score < beta or abs(score) >= PROVEN:
                update_pv(s, cell)
                for ply in range(MAX_PLY):
                    s.root_pvs[cell, ply] = s.pv[0, ply]
            for place_in_list in range(index, first, -1):
                s.root_cells[place_in_list] = s.root_cells[place_in_list - 1]
            s.root_cells[first] = cell
            if score >= beta:
                break
    return best


@kernel
def search_line(s: State, depth: int, line: int) -> int:
    """Search in an aspiration window around the last score, and widen it until the score is inside."""
    guess, width = int(s.root_scores[s.root_cells[line]]), ASPIRATION_WINDOW
    alpha, beta = (-WIN, WIN) if depth < 4 or abs(guess) >= PROVEN else (guess - width, guess + width)
    while True:
        score = search_root(s, alpha, beta, depth, line)
        if s.stopped or alpha < score < beta:
            return score
        width *= 2
        opens_fully = width > 1000 or abs(score) >= PROVEN
        if score <= alpha:
            alpha = -WIN if opens_fully else score - width
        else:
            beta = WIN if opens_fully else score + width
