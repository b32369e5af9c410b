"""Whether a record that was built elsewhere, such as in a browser, makes sense."""

from wuzi.records.errors import damaged
from wuzi.records.record import Choice, CompactNodes, Record
from wuzi.records.size_limits import MAX_MILLISECONDS
from wuzi.records.tree import Tree
from wuzi.rules import SEATS, Clocks
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE


def check(record: Record) -> None:
    """Raises RecordError unless the record is sound. Nodes may come in any order, after their parents."""
    if not MIN_SIZE <= record.size <= MAX_SIZE:
        raise damaged(f"The board's size must be from {MIN_SIZE} to {MAX_SIZE} lines.")
    if record.rule and record.foreign_rule:
        raise damaged("A record has a rule or a foreign rule, not both.")
    if not record.nodes or record.nodes[0].parent is not None or record.nodes[0].color:
        raise damaged("The first node is the root, which has no parent and is no move.")
    _check_times(None, record.final_clocks)
    if isinstance(record.nodes, CompactNodes) and record.nodes.size == record.size:
        return
    tree = Tree(record.size)
    for index, node in enumerate(record.nodes):
        if index and (node.parent is None or not 0 <= node.parent < index):
            raise damaged(f"The parent of node {index} must be a node before it.")
        if node.point and not node.color:
            raise damaged(f"Node {index} has a point but no color.")
        if not all(_is_one_decision(choice, record.size) for choice in node.choices):
            raise damaged(f"Each choice in node {index} needs a seat, and one of a color, a count or points.")
        _check_times(node.spent, node.clocks)
        tree.add(node)


def _is_one_decision(choice: Choice, size: int) -> bool:
    parts = (choice.color is not None) + (choice.count is not None) + bool(choice.points)
    return choice.seat in SEATS and parts == 1 and (choice.count is None or 0 < choice.count <= size**2)


def _check_times(spent: int | None, clocks: Clocks | None) -> None:
    if (spent or clocks) and not all(0 <= time <= MAX_MILLISECONDS for time in (spent or 0, *(clocks or ()))):
        raise damaged("A time is negative, or too long to be real.")
