"""The position key of every node of a tree at once, as `wuzi.rules.position_keys` defines it."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from wuzi.records.large.columns import Columns
from wuzi.records.large.shape import Array
from wuzi.records.move_codes import moves_by_code, point_code
from wuzi.records.pages import to_move_after
from wuzi.records.record import Node
from wuzi.rules import Color, Point
from wuzi.rules.position_keys import KEY_MASK, stone_codes, turn_code

_AT_A_TIME = 1 << 15


def position_keys(tree: Columns) -> Iterator[Array]:
    """The keys in the order of the nodes, some thousands at a time.

    The stones at a node are those of all nodes up to it, less those of the nodes that a depth-first walk has
    left behind by then. Both are running sums.
    """
    depths = tree.shape.depths
    table, entered = _changes(tree)
    left = np.empty_like(entered)
    left[tree.shape.ends - 1 - depths] = entered
    turns = np.array([turn_code(tree.size, color) for color in (Color.BLACK, Color.WHITE)], np.uint64)
    whites_turn = _whites_turn(tree)
    added = removed = np.zeros((8, 1), np.uint64)
    gone = 0
    for start in range(0, len(tree), _AT_A_TIME):
        part = slice(start, start + _AT_A_TIME)
        added = added[:, -1:] + table.take(entered[part], axis=1).cumsum(axis=1)
        behind = np.arange(start, start + added.shape[1]) - depths[part]
        removed = np.hstack([removed[:, -1:], table.take(left[gone : behind[-1]], axis=1)]).cumsum(axis=1)
        images = added - removed.take(behind - gone, axis=1) + turns[whites_turn[part]]
        gone = behind[-1]
        yield (images & np.uint64(KEY_MASK)).min(axis=0)


@cache
def _move_table(size: int) -> Array:
    codes, nothing = stone_codes(size), (0,) * 8
    rows = [codes[point, color] if point and color else nothing for color, point in moves_by_code(size)]
    return np.array(rows, np.uint64)


def _changes(tree: Columns) -> tuple[Array, Array]:
    """A table of what a node may add to each image, and each node's column in it."""
    table, codes = _move_table(tree.size), stone_codes(tree.size)
    rows, columns, cleared = [table], tree.moves.astype(np.int32), _cleared_stones(tree)
    for index, node in tree.annotations.rare.items():
        if stones := _set_up(node, cleared.get(index, [])):
            sums = table[tree.moves[index]].tolist()
            for point, color, sign in stones:
                sums = [total + sign * code for total, code in zip(sums, codes[point, color], strict=True)]
            columns[index] = len(table) + len(rows) - 1
            rows.append(np.array([[total & KEY_MASK for total in sums]], np.uint64))
    return np.ascontiguousarray(np.vstack(rows).T), columns


def _set_up(node: Node, cleared: list[tuple[Point, Color]]) -> list[tuple[Point, Color, int]]:
    return [
        *((point, color, -1) for point, color in cleared),
        *((point, Color.BLACK, 1) for point in node.black),
        *((point, Color.WHITE, 1) for point in node.white),
    ]


def _cleared_stones(tree: Columns) -> dict[int, list[tuple[Point, Color]]]:
    """The stones that each node takes off the board."""
    if not any(node.cleared for index, node in tree.annotations.rare.items() if index):
        return {}
    found, line = dict[int, list[tuple[Point, Color]]](), [dict.fromkeys(Color, 0)]
    for index, (node, depth) in enumerate(zip(tree, tree.shape.depths.tolist(), strict=True)):
        boards = line[depth].copy()
        for point in node.cleared:
            bit = 1 << point_code(point, tree.size)
            for color in Color:
                if boards[color] & bit:
                    boards[color] ^= bit
                    found.setdefault(index, []).append((point, color))
        played = [(node.point, node.color, 1)] if node.point and node.color else []
        for point, color, _ in _set_up(node, []) + played:
            boards[color] |= 1 << point_code(point, tree.size)
        line[depth + 1 :] = [boards]
    return found


def _whites_turn(tree: Columns) -> Array:
    turns, rare = (tree.moves & 1).astype(np.uint8), tree.annotations.rare
    stated = [index for index, node in rare.items() if node.to_move]
    no_move = Node()
    for index in sorted({*np.flatnonzero(tree.moves == 0).tolist(), *stated}):
        before = (Color.BLACK, Color.WHITE)[turns[tree.shape.parents[index]]] if index else None
        turns[index] = to_move_after(rare.get(index, no_move), before) is Color.WHITE
    return turns
