"""The exact solver's tables and its budget. A node is never evicted, so what was proved stays proved."""

from wuzi.engine.forcing import is_told_to_stop
from wuzi.engine.intrinsics import flagged_cells
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import at
from wuzi.engine.proof_state import INFINITE, MAX_EDGES, MAX_NODES, NO_NODE, SLOTS, ZONE_WORDS, Proof
from wuzi.engine.shapes import CERTAIN_FOUL
from wuzi.engine.state import CELLS, EMPTY, FIRST_CELL, MAX_PLY, NO_CELL, STEPS, State

# Adding a node is charged as this many moves, so that a budget also bounds the memory.
_NODE_COST = 8


@inlined
def must_stop(s: State, p: Proof) -> bool:
    """Once this is true, searches unwind and record nothing more."""
    is_full = p.node_count > MAX_NODES - 2 * MAX_PLY or p.edge_count > MAX_EDGES - CELLS
    if s.nodes > s.node_limit or s.ply >= MAX_PLY - 4 or is_full or is_told_to_stop(s):
        s.stopped = 1
    return bool(s.stopped)


@inlined
def _slot_for(p: Proof, key: int) -> int:
    """The slot of the key's node or, as a negative number less one, the free slot for it.

    A slot counts only if its node points back at it, so the table never needs to be cleared.
    """
    slot = key & (SLOTS - 1)
    while True:
        index = p.slots[at(slot)]
        if index >= p.node_count or p.nodes[at(index)].slot != slot:
            return -slot - 1
        if p.nodes[at(index)].key == key:
            return slot
        slot = (slot + 1) & (SLOTS - 1)


@kernel
def find_node(p: Proof, key: int) -> int:
    slot = _slot_for(p, key)
    return NO_NODE if slot < 0 else int(p.slots[at(slot)])


@kernel
def add_node(s: State, p: Proof, key: int, attacks: bool) -> int:
    """A node with no edges, for a key that has none yet."""
    index, slot = p.node_count, -_slot_for(p, key) - 1
    p.node_count += 1
    p.slots[at(slot)] = index
    node = p.nodes[at(index)]
    node.key, node.slot, node.attacks = key, slot, attacks
    node.to_succeed = node.to_fail = 1
    node.first_edge = node.edge_count = node.plies = node.at_least = 0
    node.best = NO_CELL
    s.nodes += _NODE_COST
    return int(index)


@inlined
def settle(p: Proof, index: int, succeeds: bool, best: int, plies: int) -> None:
    node = p.nodes[at(index)]
    node.to_succeed, node.to_fail = (0, INFINITE) if succeeds else (INFINITE, 0)
    node.best, node.plies = best, plies


@inlined
def fill_zone(p: Proof, bits: int) -> None:
    for word in range(ZONE_WORDS):
        p.zone[word] = bits


@inlined
def add_to_zone(p: Proof, cell: int) -> None:
    p.zone[at((cell - FIRST_CELL) >> 6)] |= 1 << ((cell - FIRST_CELL) & 63)


@kernel
def add_threats_to_zone(s: State, p: Proof, color: int, wanted: int) -> None:
    for word in range(ZONE_WORDS):
        p.zone[word] |= flagged_cells(s.threats[at(color)], FIRST_CELL + 64 * word, wanted)


@kernel
def add_foul_to_zone(s: State, p: Proof, cell: int, color: int) -> None:
    """Add every cell where a stone could change whether `cell`, which has a foul's pattern, is a foul.

    An overline or a double-four depends on the cell's own rows. A double-three can depend on any cell.
    """
    if s.foul_table[s.patterns[at(color), at(cell)]] != CERTAIN_FOUL:
        fill_zone(p, -1)
        return
    for direction in range(4):
        for distance in range(-5, 6):
            other = cell + distance * STEPS[direction]
            if s.stones[at(other)] == EMPTY:
                add_to_zone(p, other)


@inlined
def may_be_foul(s: State, cell: int, color: int) -> bool:
    """If not, no stone of the other color can make it one, since such a stone only lessens shapes."""
    return bool(s.has_fouls[at(color)] and s.foul_table[s.patterns[at(color), at(cell)]])
