"""Builds a tree of variations in which no stone lands on another, or off the board."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from wuzi.records.errors import RecordError, damaged, too_large
from wuzi.records.phrases import Phrase, phrase
from wuzi.records.record import Choice, Node, Note, note
from wuzi.records.size_limits import MAX_ITEMS, MAX_TREE_DEPTH
from wuzi.rules import Color, Point

COLORS = Color.BLACK, Color.WHITE

_TOO_MANY_ITEMS = phrase("limit_items", most=MAX_ITEMS)


class ListedMove(NamedTuple):
    """A move as a file lists it. With no `point` it is a pass."""

    point: Point | None
    line: int | None = None
    spent: int | None = None


@cache
def _bits(size: int) -> dict[Point, int]:
    return {Point(x, y): 1 << (y * size + x) for x in range(size) for y in range(size)}


def _off_board(point: Point, size: int) -> Phrase:
    has_name = 0 <= point.x < 26 and 0 <= point.y < 99
    return phrase("off_board", point=point, size=size) if has_name else phrase("far_off_board", size=size)


class Tree:
    def __init__(self, size: int) -> None:
        self.size = size
        self.nodes = list[Node]()
        self._bits = _bits(size)
        # For each node: the points that are taken, its depth, and the moves that lead to it.
        self._states = list[tuple[int, int, int]]()
        self._tip: int | None = None
        self._max_nodes = MAX_ITEMS
        self._cuts = 0
        self._first_cut = tuple[Phrase, ...]()

    def add(self, node: Node) -> int:
        """Appends a node whose parent is in the tree, and gives its index."""
        parent, point = node.parent, node.point
        taken, depth, moves = (0, 0, 0) if parent is None else self._states[parent]
        if node.color:
            moves += 1
        if node.black or node.white or node.cleared or node.labels or node.choices:
            taken = self._set_up(node, taken, moves)
        if point:
            bit = self._bits.get(point) or self._bit(point, moves)
            if taken & bit:
                raise damaged(phrase("occupied", point=point), move=moves)
            taken |= bit
        index = len(self.nodes)
        if index >= self._max_nodes:
            raise too_large(_TOO_MANY_ITEMS)
        if depth > MAX_TREE_DEPTH:
            raise too_large(phrase("limit_line", most=MAX_TREE_DEPTH))
        if parent == self._tip:
            self._tip = index
        self.nodes.append(node)
        self._states.append((taken, depth + 1, moves))
        return index

    def add_move(self, parent: int, color: Color, point: Point | None) -> int:
        """As `add`, for a node that is only a move. Most of a large tree is legal moves on side lines."""
        node, index = Node(parent=parent, color=color, point=point), len(self.nodes)
        taken, depth, moves = self._states[parent]
        bit = self._bits.get(point) if point else None
        if (
            not bit
            or taken & bit
            or parent == self._tip
            or index >= self._max_nodes
            or depth > MAX_TREE_DEPTH
        ):
            return self.add(node)
        self.nodes.append(node)
        self._states.append((taken | bit, depth + 1, moves + 1))
        return index

    def reserve(self, items: int) -> None:
        """Count set-up stones, labels and choices against the limit, which leaves less room for nodes."""
        self._max_nodes -= items
        if self._max_nodes < 0:
            raise too_large(_TOO_MANY_ITEMS)

    def has_stone(self, index: int, point: Point) -> bool:
        return bool(self._states[index][0] & self._bits.get(point, 0))

    def next_move(self, index: int) -> int:
        """The number of the move that would follow that node."""
        return self._states[index][2] + 1

    def cut(self, parent: int | None, error: RecordError) -> None:
        """Drop a side line from a bad node on. If the node is on the main line, raise the error instead."""
        if parent is None or parent == self._tip or error.code != "damaged_record":
            raise error
        self._cuts += 1
        self._first_cut = self._first_cut or error.phrases

    @property
    def notes(self) -> tuple[Note, ...]:
        return cut_notes(self._cuts, self._first_cut)

    def _set_up(self, node: Node, taken: int, move: int) -> int:
        marked = [label.point for label in node.labels]
        marked += [point for choice in node.choices for point in choice.points]
        self.reserve(sum(map(len, (marked, node.choices, node.cleared, node.black, node.white))))
        for point in marked:
            self._bit(point, move)
        for point in node.cleared:
            taken &= ~self._bit(point, move)
        for point in (*node.black, *node.white):
            bit = self._bit(point, move)
            if taken & bit:
                raise damaged(phrase("set_up_on_stone", point=point), move=move or None)
            taken |= bit
        return taken

    def _bit(self, point: Point, move: int) -> int:
        if point not in self._bits:
            raise damaged(_off_board(point, self.size), move=move or None)
        return self._bits[point]


def cut_notes(count: int, first_cause: tuple[Phrase, ...]) -> tuple[Note, ...]:
    cut = phrase("line_cut") if count == 1 else phrase("lines_cut", count=count)
    return (note("variation_cut", cut, *first_cause),) if count else ()


def line_of_play(size: int, moves: Iterable[ListedMove]) -> tuple[Node, ...]:
    """The nodes of a game whose colors alternate from Black."""
    tree = Tree(size)
    tree.add(Node())
    for index, (point, line, spent) in enumerate(moves):
        try:
            node = _alternate_move(index, point)
            tree.add(node if spent is None else replace(node, spent=spent))
        except RecordError as error:
            error.line = line
            raise
    return tuple(tree.nodes)


@lru_cache(1 << 14)
def _alternate_move(parent: int, point: Point | None) -> Node:
    """Nodes are immutable and slow to make, so the games of a database share those that are equal."""
    return Node(parent=parent, color=COLORS[parent % 2], point=point)


def with_fifth_moves(nodes: tuple[Node, ...], rejected: Iterable[Point]) -> tuple[Node, ...]:
    """Puts the fifth moves that White turned down, and the one played, after the fourth move."""
    opening = nodes[:6]
    if [node.parent for node in opening if node.point] != [0, 1, 2, 3, 4]:
        return nodes
    played = {node.point for node in opening}
    others = dict.fromkeys(point for point in rejected if point not in played)
    if not others or nodes[5].point is None:
        return nodes
    fourth = replace(nodes[4], choices=(Choice(0, points=(nodes[5].point, *others)),))
    return (*nodes[:4], fourth, *nodes[5:])
