"""The moves that a win by threats (VCT) must consider, for the attacker and for the defender.

Both lists leave moves out, and neither changes a result by that. `_survey` and `_find_defenses` say why.
"""

from wuzi.engine.fouls import is_foul
from wuzi.engine.intrinsics import lowest_bit
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import at, make_null_move, next_threat, place, take_back, threats_of, undo_null_move
from wuzi.engine.proof_fours import find_fours, shorten_fours
from wuzi.engine.proof_graph import (
    add_foul_to_zone,
    add_node,
    add_threats_to_zone,
    add_to_zone,
    fill_zone,
    find_node,
    may_be_foul,
    must_stop,
    settle,
)
from wuzi.engine.proof_state import ANY_LENGTH, ATTACK, DEFEND, FOURS, NO_NODE, NO_THREAT, ZONE_WORDS, Proof
from wuzi.engine.shapes import ANY_FOUR, FIVE
from wuzi.engine.state import EMPTY, FIRST_CELL, MAX_PLY, NO_CELL, State


@kernel
def _survey(s: State, p: Proof, plies: int) -> int:
    """As `find_fours`. If it finds none, the zone has every move that could threaten such a win.

    Take a move that does, and play that win without it. The search has visited the position where this first
    goes wrong, and it can go wrong in three ways only. The stone was part of a four, so there it makes at
    least a closed three. Or it took the point of a five of the defender's. Or it changed whether a four or
    a block is a foul. The search adds all such cells.
    """
    fill_zone(p, 0)
    p.survey_count += 1
    p.survey = p.survey_count
    found = find_fours(s, p, plies)
    p.survey = 0
    return found


@kernel
def _find_defenses(s: State, p: Proof) -> None:
    """Fill the zone with every move that could spoil the recorded win by fours of the side to move.

    After any other, the same fours still win. A defender's stone cannot change the attacker's fives, even by
    an overline, unless it takes one of their points. So it must take a point of the line, or give the
    defender a four at some time in it, or make one of the fours a foul, or make the last block legal.
    """
    attacker, defender, ply = s.turn, 1 - s.turn, s.ply
    fill_zone(p, 0)
    while True:
        cell = p.nodes[at(find_node(p, s.key ^ FOURS))].best
        add_to_zone(p, cell)
        add_threats_to_zone(s, p, defender, ANY_FOUR)
        if may_be_foul(s, cell, attacker):
            add_foul_to_zone(s, p, cell, attacker)
        place(s, cell)
        add_threats_to_zone(s, p, attacker, FIVE)
        block = next_threat(s, attacker, FIVE, NO_CELL)
        if next_threat(s, attacker, FIVE, block):
            break
        if is_foul(s, block, defender):
            add_foul_to_zone(s, p, block, defender)
            break
        place(s, block)
    while s.ply > ply:
        take_back(s)


@inlined
def _guess(s: State, p: Proof, cell: int, attacks: bool) -> int:
    """The move's first proof number. The constants were fitted to positions from the engine's games."""
    own, other = p.promise[s.patterns[at(s.turn), at(cell)]], p.promise[s.patterns[at(1 - s.turn), at(cell)]]
    if attacks:
        return int(1 + 1200 // (24 + 2 * own + other // 2))
    return int(1 + 400 // (8 + own // 2 + other))


@kernel
def _add_edges(s: State, p: Proof, index: int) -> None:
    """Give the node the legal moves in the zone, most promising first. A four leaves only its block."""
    node = p.nodes[at(index)]
    if threats_of(s, 1 - s.turn) & FIVE:
        fill_zone(p, 0)
        block = next_threat(s, 1 - s.turn, FIVE, NO_CELL)
        if not next_threat(s, 1 - s.turn, FIVE, block):
            add_to_zone(p, block)
    first = end = p.edge_count
    for word in range(ZONE_WORDS):
        bits = p.zone[word]
        while bits:
            cell = FIRST_CELL + 64 * word + lowest_bit(bits)
            bits &= bits - 1
            if s.stones[at(cell)] != EMPTY or is_foul(s, cell, s.turn):
                continue
            guess, spot = _guess(s, p, cell, node.attacks != 0), end
            while spot > first and p.edges[at(spot - 1)].guess > guess:
                p.edges[at(spot)] = p.edges[at(spot - 1)]
                spot -= 1
            edge = p.edges[at(spot)]
            edge.child, edge.cell, edge.guess = NO_NODE, cell, guess
            end += 1
    node.first_edge, node.edge_count, p.edge_count = first, end - first, end
    s.nodes += end - first


@kernel
def attack_node(s: State, p: Proof) -> int:
    """The node for the attacker to move, or NO_NODE if the search was stopped."""
    index = find_node(p, s.key ^ ATTACK)
    if index != NO_NODE or must_stop(s, p):
        return index
    fours = _survey(s, p, ANY_LENGTH)
    if s.stopped:
        return NO_NODE
    index = add_node(s, p, s.key ^ ATTACK, True)
    if fours != NO_NODE:
        settle(p, index, True, p.nodes[at(fours)].best, p.nodes[at(fours)].plies)
    else:
        p.nodes[at(index)].at_least = 5
        _add_edges(s, p, index)
    return index


@kernel
def add_quicker_attacks(s: State, p: Proof, index: int) -> None:
    """A node that wins by fours has no edges. Find the shortest, and the threats that may be quicker."""
    node, fours = p.nodes[at(index)], find_fours(s, p, ANY_LENGTH)
    shorten_fours(s, p, fours)
    node.best, node.plies = p.nodes[at(fours)].best, p.nodes[at(fours)].plies
    if node.plies > 5:
        _survey(s, p, node.plies - 2)
        if not s.stopped:
            _add_edges(s, p, index)
    if not s.stopped:
        node.at_least = min(node.plies, 5)


@kernel
def defense_node(s: State, p: Proof, plies: int) -> int:
    """The node for the defender to move, or NO_NODE if the search was stopped.

    It may be NO_THREAT if the attacker threatens no win by fours within `plies`.
    """
    index = find_node(p, s.key ^ DEFEND)
    if index != NO_NODE or must_stop(s, p):
        return index
    if threats_of(s, s.turn) & FIVE:
        return NO_THREAT
    is_four, threat_plies, counter = threats_of(s, 1 - s.turn) & FIVE, 1, NO_NODE
    if not is_four:
        make_null_move(s)
        fours = find_fours(s, p, plies)
        if fours != NO_NODE:
            shorten_fours(s, p, fours)
            threat_plies = p.nodes[at(fours)].plies
            if s.ply + threat_plies >= MAX_PLY:
                s.stopped = 1
            if not s.stopped:
                _find_defenses(s, p)
        undo_null_move(s)
        if fours != NO_NODE:
            counter = find_fours(s, p, ANY_LENGTH)
        if s.stopped or fours == NO_NODE:
            return NO_NODE if s.stopped else NO_THREAT
    index = add_node(s, p, s.key ^ DEFEND, False)
    if counter != NO_NODE:
        settle(p, index, True, p.nodes[at(counter)].best, 0)
        return index
    node = p.nodes[at(index)]
    # The replies that are left out last as long as the threat.
    node.at_least = threat_plies + 1
    _add_edges(s, p, index)
    if not node.edge_count and not is_four:
        # Every defense is a foul. The proof should still hold a reply that can be played.
        fill_zone(p, -1)
        _add_edges(s, p, index)
    return index
