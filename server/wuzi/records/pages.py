"""A tree as pages that can be read one at a time. Databases store them, so the layout must never change.

The root is node 0. A node's children have consecutive ids, and these families come in the depth-first order
of their parents. So a line, with the alternatives at each fork, lies on few pages.

Page 0 lists the others. The pages of nodes follow it, and then those of an index of positions. Each is
compressed. A column of numbers is laid out a byte at a time, lowest first, which compresses better.
"""

import json
import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple, Self

from pydantic import TypeAdapter

from wuzi.records.move_codes import moves_by_code, points_by_code
from wuzi.records.record import Label, Node, Record
from wuzi.rules import Color

ID_BYTES, KEY_BYTES = 3, 5
# The index drops this many low bits of a key.
DROPPED_BITS = 63 - 8 * KEY_BYTES
# The widths of a node's columns: how far back its parent is and how far on its first child, the number of
# its children, and its move.
NODE_COLUMNS = 3, 3, 3, 2
RARE = TypeAdapter(dict[int, Node])


@dataclass(frozen=True)
class Packed:
    """`heading` is the record with only an empty root. `nodes` is how many there are."""

    heading: Record
    nodes: int
    pages: list[bytes]

    @property
    def bytes(self) -> int:
        return sum(map(len, self.pages))


class Linked(NamedTuple):
    """A node whose `parent`, like its `children`, is an id."""

    node: Node
    children: Sequence[int]


def to_move_after(node: Node, before: Color | None) -> Color:
    """Who is to move in a node's position. `before` is who was in its parent's, and None at the root."""
    by_count = Color.WHITE if len(node.black) == len(node.white) + 1 else Color.BLACK
    return node.to_move or (node.color.opponent if node.color else before or by_count)


class Contents(NamedTuple):
    """Page 0. It has the first id on each page of nodes, and the first key on each page of the index."""

    size: int
    nodes: int
    first_ids: list[int]
    first_keys: list[int]

    @classmethod
    def read(cls, page: bytes) -> Self:
        return cls(**json.loads(zlib.decompress(page)))

    def written(self) -> bytes:
        return zlib.compress(json.dumps(self._asdict()).encode())

    @property
    def node_pages(self) -> range:
        return range(1, 1 + len(self.first_ids))

    def page_of(self, id: int) -> int:
        return bisect_right(self.first_ids, id)

    def ids_on(self, page: int) -> range:
        return range(
            self.first_ids[page - 1], self.first_ids[page] if page < len(self.first_ids) else self.nodes
        )

    def pages_with(self, key: int) -> range:
        """The pages of the index on which the key may be."""
        keys, short, start = self.first_keys, key >> DROPPED_BITS, self.node_pages.stop
        return range(start + max(0, bisect_left(keys, short) - 1), start + bisect_right(keys, short))


class NodePage:
    """The columns, a line of JSON with the comments and labels, and one with all else that nodes have."""

    def __init__(self, page: bytes, ids: range, size: int) -> None:
        data, length = zlib.decompress(page), sum(NODE_COLUMNS) * len(ids)
        texts, _, rare = data[length:].partition(b"\n")
        self.ids, self._size, self.columns = ids, size, data[:length]
        self.commented: list[int]
        self.comments: list[str]
        self.labeled: list[int]
        self.points: list[int]
        self.labels: list[str]
        # Nodes are counted from the page's first.
        self.commented, self.comments, self.labeled, self.points, self.labels = json.loads(texts)
        self.rare = RARE.validate_json(rare)
        # Roughly the memory that this takes.
        self.weight = 2 * len(data) + 100 * (len(self.comments) + len(self.labels)) + 1000 * len(self.rare)

    def node(self, id: int) -> Linked:
        at = id - self.ids.start
        row = self.columns[at :: len(self.ids)]
        back, ahead, count, code = (
            int.from_bytes(row[start : start + 3], "little") for start in (0, 3, 6, 9)
        )
        parent, (color, point) = id - back if id else None, moves_by_code(self._size)[code]
        comment = "".join(self.comments[_places(self.commented, at)])
        points, mine = points_by_code(self._size), _places(self.labeled, at)
        labels = tuple(map(Label, map(points.__getitem__, self.points[mine]), self.labels[mine]))
        node = (
            replace(self.rare[at], parent=parent, color=color, point=point, comment=comment, labels=labels)
            if at in self.rare
            else Node(parent=parent, color=color, point=point, comment=comment, labels=labels)
        )
        return Linked(node, range(id + ahead, id + ahead + count))


class IndexPage:
    """Two columns: each key less the one before it, and the ids."""

    def __init__(self, page: bytes) -> None:
        data = zlib.decompress(page)
        count = len(data) // (KEY_BYTES + ID_BYTES)
        steps = bytearray(8 * count)
        for place in range(KEY_BYTES):
            steps[place::8] = data[place * count : (place + 1) * count]
        self._keys = list(accumulate(struct.unpack(f"<{count}Q", steps)))
        self._ids = data[KEY_BYTES * count :]

    def ids_with(self, key: int) -> list[int]:
        """The nodes that have the key, but for its dropped bits."""
        count, places = len(self._keys), _places(self._keys, key >> DROPPED_BITS)
        return [int.from_bytes(self._ids[at::count], "little") for at in range(count)[places]]


def _places(ordered: list[int], value: int) -> slice:
    return slice(bisect_left(ordered, value), bisect_right(ordered, value))
