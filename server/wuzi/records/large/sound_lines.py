"""The checks that `Tree` makes a node at a time, for a whole tree at once."""

from collections.abc import Callable

import numpy as np

from wuzi.records.errors import RecordError, damaged, too_large
from wuzi.records.large.columns import Columns
from wuzi.records.large.shape import Array, Shape, groups
from wuzi.records.move_codes import FIRST_STONE, moves_by_code, point_code
from wuzi.records.phrases import phrase
from wuzi.records.record import Note
from wuzi.records.size_limits import MAX_LARGE_NODES, MAX_TREE_DEPTH
from wuzi.records.tree import cut_notes


def check_count(count: int) -> None:
    if count > MAX_LARGE_NODES:
        raise too_large(phrase("limit_large", most=MAX_LARGE_NODES))


def checked_depths(depths: Array) -> Array:
    """The same numbers in 16 bits."""
    if depths.max(initial=0) > MAX_TREE_DEPTH:
        raise too_large(phrase("limit_line", most=MAX_TREE_DEPTH))
    return depths.astype(np.uint16)


def without_bad_lines(
    tree: Columns, unreadable: Array, error_at: Callable[[int], RecordError]
) -> tuple[Columns, tuple[Note, ...]]:
    """Drops each side line from its first bad node on. A bad node on the main line is an error.

    `unreadable` masks the nodes that the format could not read. Only the root may set up stones.
    """
    bad = unreadable | _on_a_stone(tree)
    if not bad.any():
        return tree, ()
    first = int(bad.argmax())
    point = moves_by_code(tree.size)[tree.moves[first]][1]
    error = error_at(first) if unreadable[first] else damaged(phrase("occupied", point=point))
    error.move = _move_number(tree.shape, tree.moves, first)
    if first < tree.shape.main_line:
        raise error
    dropped = tree.shape.with_descendants(bad)
    cuts = np.count_nonzero(~dropped[tree.shape.parents[bad]])
    return tree.only(~dropped), cut_notes(int(cuts), error.phrases)


def _on_a_stone(tree: Columns) -> Array:
    root, bad = tree[0], np.zeros(len(tree), bool)
    set_up = {point_code(point, tree.size) for point in root.black + root.white}
    # A move's code and the other color's for the same point are one group.
    for code, nodes in enumerate(groups((tree.moves + 1) // 2)[(FIRST_STONE + 1) // 2 :]):
        if code in set_up:
            bad[nodes] = True
        elif len(nodes) > 1:
            bad[nodes[1:]] = np.maximum.accumulate(tree.shape.ends[nodes[:-1]]) > nodes[1:]
    return bad


def _move_number(shape: Shape, moves: Array, index: int) -> int:
    number = 1
    while (index := shape.parents[index]) > 0:
        number += bool(moves[index])
    return number
