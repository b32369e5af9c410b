"""A cursor in a record's tree of variations."""

from collections import defaultdict
from dataclasses import replace

from wuzi.records import Node, Record
from wuzi.rules import Setup
from wuzi.rules.setup import Decision, OpeningSoFar


class RecordCursor:
    """Holds one line of nodes from the root to a leaf, and how many of its steps are `shown`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._children: dict[int | None, list[int]] = defaultdict(list)
        for index, node in enumerate(record.nodes):
            self._children[node.parent].append(index)
        self._line = self._to_the_end([0])
        self.shown = len(self._line) - 1

    @property
    def node(self) -> Node:
        return self.record.nodes[self._line[self.shown]]

    @property
    def steps(self) -> list[str]:
        """The line's moves as text. A node that only sets stones up, or only comments, is a dash."""
        nodes = (self.record.nodes[index] for index in self._line[1:])
        return [str(node.point or "pass") if node.color else "–" for node in nodes]

    @property
    def position(self) -> Setup:
        nodes = [self.record.nodes[index] for index in self._line[: self.shown + 1]]
        chain = (replace(node, parent=depth - 1 if depth else None) for depth, node in enumerate(nodes))
        return Record(nodes=tuple(chain)).setup()

    @property
    def opening(self) -> OpeningSoFar:
        """What was decided before the last stone shown. What came after it is left open."""
        nodes = (self.record.nodes[index] for index in self._line[: self.shown + 1])
        stones = [node for node in nodes if node.color]
        decisions = (
            Decision(after, choice.color, choice.count, choice.points)
            for after, node in enumerate(stones[:-1], 1)
            for choice in node.choices
        )
        return OpeningSoFar(self.record.opening, tuple(decisions))

    @property
    def branches(self) -> dict[int, Node]:
        """The children of the current node, by their index in the record."""
        return {index: self.record.nodes[index] for index in self._children[self._line[self.shown]]}

    def take(self, branch: int) -> None:
        self._line = self._to_the_end([*self._line[: self.shown + 1], branch])
        self.shown += 1

    def _to_the_end(self, line: list[int]) -> list[int]:
        while children := self._children[line[-1]]:
            line.append(children[0])
        return line
