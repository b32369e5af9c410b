"""A tree as columns: a few bytes for each node, and no object until one is asked for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, overload

import numpy as np

from wuzi.records.large.shape import Array, Shape
from wuzi.records.move_codes import codes_by_move, moves_by_code, point_code, points_by_code
from wuzi.records.record import CompactNodes, Label, Node

_AT_A_TIME = 4096


class Texts(NamedTuple):
    """Comments or labels, in the order of their `nodes`. A comment's point is 0."""

    nodes: Array
    points: Array
    texts: Array

    @classmethod
    def of(cls, nodes: Sequence[int] | Array, points: Sequence[int] | Array, texts: Iterable[str]) -> Self:
        strings = np.fromiter(texts, object, len(nodes))
        return cls(np.asarray(nodes, np.int32), np.asarray(points, np.uint16), strings)

    @classmethod
    def joined(cls, parts: Sequence["Texts"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def taken(self, which: Array | slice) -> "Texts":
        return Texts(self.nodes[which], self.points[which], self.texts[which])

    def between(self, start: int, stop: int) -> "Texts":
        # Bounds of a wider type would make NumPy convert the whole column.
        return self.taken(slice(*self.nodes.searchsorted(np.array([start, stop], np.int32))))

    def moved(self, numbers: Array) -> "Texts":
        """The same texts once node i has become `numbers[i]`, or has gone if that is negative."""
        nodes = numbers[self.nodes]
        order = np.argsort(nodes, kind="stable")
        return self._replace(nodes=nodes).taken(order[np.count_nonzero(nodes < 0) :])


class Annotations(NamedTuple):
    """All that nodes hold but their moves. `rare` has whatever is neither a comment nor a label."""

    comments: Texts
    labels: Texts
    rare: dict[int, Node]

    @classmethod
    def of(cls, nodes: Iterable[tuple[int, Node]], size: int) -> Self:
        comments, rare = dict[int, str](), dict[int, Node]()
        labeled, points, labels = list[int](), list[int](), list[str]()
        for index, node in nodes:
            if node.comment:
                comments[index] = node.comment
            for label in node.labels:
                labeled.append(index)
                points.append(point_code(label.point, size))
                labels.append(label.text)
            if has_rare_parts(node):
                rare[index] = replace(node, parent=None, color=None, point=None, comment="", labels=())
        commented = Texts.of(list(comments), [0] * len(comments), comments.values())
        return cls(commented, Texts.of(labeled, points, labels), rare)

    @classmethod
    def joined(cls, parts: Sequence["Annotations"]) -> Self:
        rare = {index: node for part in parts for index, node in part.rare.items()}
        comments, labels = [part.comments for part in parts], [part.labels for part in parts]
        return cls(Texts.joined(comments), Texts.joined(labels), rare)

    def moved(self, numbers: Array) -> "Annotations":
        rare = {int(numbers[index]): node for index, node in self.rare.items() if numbers[index] >= 0}
        return Annotations(self.comments.moved(numbers), self.labels.moved(numbers), rare)


def has_rare_parts(node: Node) -> bool:
    parts = node.black, node.white, node.cleared, node.to_move, node.choices, node.clocks, node.properties
    return any(parts) or node.spent is not None


@dataclass(frozen=True, eq=False, repr=False)
class Columns(CompactNodes):
    """The nodes are depth first and main line first. `moves` are their codes."""

    size: int
    shape: Shape
    moves: Array
    annotations: Annotations

    @classmethod
    def of(cls, nodes: Sequence[Node], size: int) -> "Columns":
        """`nodes` must be sound. They may come in any order, after their parents."""
        if isinstance(nodes, Columns):
            return nodes
        children: list[list[int]] = [[] for _ in nodes]
        for index, node in enumerate(nodes[1:], 1):
            children[node.parent or 0].append(index)
        ordered, depths, pending = list[Node](), list[int](), [(0, 0)]
        while pending:
            index, depth = pending.pop()
            ordered.append(nodes[index])
            depths.append(depth)
            pending += [(child, depth + 1) for child in reversed(children[index])]
        codes = codes_by_move(size)
        moves = np.array([codes[node.color, node.point] for node in ordered], np.uint16)
        return cls(size, Shape(np.array(depths, np.uint16)), moves, Annotations.of(enumerate(ordered), size))

    @property
    def items(self) -> int:
        return len(self) + len(self.annotations.labels.nodes)

    def main_line(self) -> list[Node]:
        return self._between(0, self.shape.main_line)

    def only(self, kept: Array) -> "Columns":
        """`kept` is a mask that has the parent of each node that it has."""
        numbers = np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)
        return Columns(
            self.size, Shape(self.shape.depths[kept]), self.moves[kept], self.annotations.moved(numbers)
        )

    def __len__(self) -> int:
        return len(self.moves)

    def __iter__(self) -> Iterator[Node]:
        for start in range(0, len(self), _AT_A_TIME):
            yield from self._between(start, start + _AT_A_TIME)

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Node, ...]: ...
    def __getitem__(self, index: int | slice) -> Node | tuple[Node, ...]:
        chosen = range(len(self))[index]
        if isinstance(chosen, int):
            return self._between(chosen, chosen + 1)[0]
        if chosen.step == 1:
            return tuple(self._between(chosen.start, chosen.stop))
        return tuple(self[each] for each in chosen)

    def _between(self, start: int, stop: int) -> list[Node]:
        moves, points = moves_by_code(self.size), points_by_code(self.size)
        commented, labeled, rare = self.annotations
        commented, labeled = commented.between(start, stop), labeled.between(start, stop)
        comments = dict(zip(commented.nodes.tolist(), commented.texts, strict=True))
        labels = dict[int, list[Label]]()
        for index, code, text in zip(*(column.tolist() for column in labeled), strict=True):
            labels.setdefault(index, []).append(Label(points[code], text))
        nodes = list[Node]()
        rows = zip(self.shape.parents[start:stop].tolist(), self.moves[start:stop].tolist(), strict=True)
        for index, (above, code) in enumerate(rows, start):
            parent, (color, point) = above if index else None, moves[code]
            comment, marks = comments.get(index, ""), tuple(labels.get(index, ()))
            nodes.append(
                replace(rare[index], parent=parent, color=color, point=point, comment=comment, labels=marks)
                if index in rare
                else Node(parent=parent, color=color, point=point, comment=comment, labels=marks)
            )
        return nodes
