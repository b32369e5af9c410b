"""Makes the commonest node, a move and nothing else, several times faster than `Node(...)` can.

A frozen dataclass sets each field through a function call, which would be half of the time that a large tree
takes to open. So a plain class with the same slots is filled, and then becomes a Node.
"""

from dataclasses import field, fields, make_dataclass

from wuzi.records.record import Node
from wuzi.rules import Color, Point

_Unfrozen = make_dataclass(
    "_Unfrozen", [(each.name, each.type, field(default=each.default)) for each in fields(Node)], slots=True
)


def bare_node(parent: int | None, color: Color | None, point: Point | None) -> Node:
    node: Node = _Unfrozen(parent, color, point)
    node.__class__ = Node
    return node
