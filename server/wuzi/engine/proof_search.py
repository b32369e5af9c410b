"""Wins by threats: depth-first proof-number search (df-pn) decides them, and a second search shortens them.

Stones are only ever added, so the graph has no cycles.
"""

from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import TURN_KEY, at, place, take_back
from wuzi.engine.proof_graph import find_node, must_stop, settle
from wuzi.engine.proof_moves import add_quicker_attacks, attack_node, defense_node
from wuzi.engine.proof_state import ANY_LENGTH, ATTACK, DEFEND, INFINITE, NO_NODE, NO_THREAT, Proof
from wuzi.engine.state import NO_CELL, State


@inlined
def _child_of(p: Proof, spot: int) -> int:
    """This widens the index, which in a recursive call would otherwise make a second signature."""
    return int(p.edges[at(spot)].child)


@inlined
def _move_to_front(p: Proof, first: int, spot: int) -> None:
    front, other = p.edges[at(first)], p.edges[at(spot)]
    front.child, other.child = other.child, front.child
    front.cell, other.cell = other.cell, front.cell
    front.guess, other.guess = other.guess, front.guess


@kernel
def _update(s: State, p: Proof, index: int) -> int:
    """Compute an open node from its children. Returns the most promising edge."""
    node = p.nodes[at(index)]
    least, most, total, longest, best = INFINITE, 0, 0, 0, node.first_edge
    for spot in range(node.first_edge, node.first_edge + node.edge_count):
        edge = p.edges[at(spot)]
        child = p.nodes[at(edge.child)]
        to_fail = edge.guess if edge.child == NO_NODE else child.to_fail
        total += child.to_succeed
        most, longest = max(most, child.to_succeed), max(longest, child.plies)
        if to_fail < least:
            least, best = to_fail, spot
    s.nodes += node.edge_count // 16
    if least == 0:
        edge = p.edges[at(best)]
        settle(p, index, True, edge.cell, p.nodes[at(edge.child)].plies + 1 if node.attacks else 0)
        _move_to_front(p, node.first_edge, best)
    elif total == 0:
        settle(p, index, False, NO_CELL, 0 if node.attacks else max(node.at_least, longest + 1))
    else:
        # Moves transpose so often that a plain sum would count the same work many times.
        node.to_succeed, node.to_fail = least, min(most + (total - most + 7) // 8, INFINITE // 2)
    return int(best)


@kernel
def prove(s: State, p: Proof, index: int, succeed_limit: int, fail_limit: int) -> None:
    """Search the node of this position until one of its proof numbers reaches its limit."""
    node = p.nodes[at(index)]
    if not node.to_succeed or not node.to_fail:
        return
    first, end = node.first_edge, node.first_edge + node.edge_count
    key = s.key ^ TURN_KEY ^ (DEFEND if node.attacks else ATTACK)
    for spot in range(first, end):
        edge = p.edges[at(spot)]
        if edge.child == NO_NODE:
            edge.child = find_node(p, key ^ s.zobrist_keys[at(s.turn), at(edge.cell)])
    s.nodes += node.edge_count // 8

    while True:
        best = _update(s, p, index)
        if node.to_succeed >= succeed_limit or node.to_fail >= fail_limit or must_stop(s, p):
            return
        second = INFINITE
        for spot in range(first, end):
            edge = p.edges[at(spot)]
            if spot != best:
                second = min(second, edge.guess if edge.child == NO_NODE else p.nodes[at(edge.child)].to_fail)
        edge = p.edges[at(best)]
        spare = fail_limit - node.to_fail + p.nodes[at(edge.child)].to_succeed
        place(s, edge.cell)
        if edge.child == NO_NODE:
            edge.child = defense_node(s, p, ANY_LENGTH) if node.attacks else attack_node(s, p)
        if edge.child != NO_NODE:
            # Staying somewhat past the second best child saves going back and forth between the two.
            limit = min(succeed_limit, second + second // 8 + 1)
            prove(s, p, _child_of(p, best), min(spare, INFINITE), limit)
        take_back(s)


@kernel
def wins_within(s: State, p: Proof, index: int, plies: int) -> bool:
    """Whether the attacker makes five within `plies` from the node of this position."""
    node = p.nodes[at(index)]
    if node.attacks and node.plies > plies and not node.at_least:
        add_quicker_attacks(s, p, index)
    if node.plies and node.plies <= plies:
        return True
    is_disproved = not (node.to_fail if node.attacks else node.to_succeed)
    if is_disproved or node.at_least > plies or must_stop(s, p):
        return False

    longest = 0
    for spot in range(node.first_edge, node.first_edge + node.edge_count):
        edge = p.edges[at(spot)]
        child, wins = _child_of(p, spot), False
        if child != NO_THREAT:
            place(s, edge.cell)
            if child == NO_NODE:
                child = defense_node(s, p, plies - 2) if node.attacks else attack_node(s, p)
            # A move with no quick threat may still have a slow one.
            if child > NO_THREAT:
                edge.child = child
                wins = wins_within(s, p, child, plies - 1)
            take_back(s)
        if s.stopped:
            return False
        longest = max(longest, p.nodes[at(child)].plies)
        if wins and node.attacks:
            settle(p, index, True, edge.cell, p.nodes[at(child)].plies + 1)
            _move_to_front(p, node.first_edge, spot)
            return True
        if not wins and not node.attacks:
            _move_to_front(p, node.first_edge, spot)
            node.at_least = plies + 2
            return False
    if node.attacks:
        node.at_least = plies + 2
        return False
    settle(p, index, False, NO_CELL, max(node.at_least, longest + 1))
    return True
