"""As much of a chapter's tree as one request needs, read as it is needed, with the changes made to it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import MAX_CONTINUATIONS
from wuzi.records import Node
from wuzi.records.pages import Linked, to_move_after
from wuzi.rules import Color, Point
from wuzi.rules.position_keys import Images
from wuzi.system.pacing import paced

ROOT = 0
# How many nodes with one position are taken together.
MAX_PLACES = 24
# What one request may read, in plain nodes.
MAX_WORK = 100_000
_LOOKUP_WORK, _NODES_AT_ONCE = 100, 64
# Looking for many keys costs this much for each, or for each so many nodes of a tree that is small.
_KEY_WORK, _NODES_PER_KEY = 20, 2000


class Source(Protocol):
    async def nodes(self, ids: Sequence[int]) -> Mapping[int, Linked]: ...

    async def with_key(self, key: int, most: int) -> list[int]:
        """Nodes that may have that position. Some may be in deleted variations."""

    async def keys_among(self, keys: Collection[int]) -> set[int]:
        """Those for which `with_key` would give a node."""


class Changed(Exception):
    """The chapter was edited while it was being read."""


class OverBudget(Rejection):
    def __init__(self) -> None:
        super().__init__("too_much_work", f"One request may read {MAX_WORK:,} nodes, and that needs more.")


@dataclass
class Budget:
    left: int = MAX_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudget


class State(NamedTuple):
    """The position after a node, which is `depth` nodes below the root."""

    images: Images
    to_move: Color
    depth: int = 0

    @property
    def key(self) -> int:
        return self.images.key(self.to_move)


class Tree:
    def __init__(self, source: Source, size: int, next_id: int, budget: Budget | None = None) -> None:
        self.size = size
        self.next_id = next_id
        self.changed = set[int]()
        # The first nodes of the variations that were deleted.
        self.cut = list[int]()
        self._source = source
        self._budget = budget or Budget()
        self._nodes = dict[int, Linked]()
        self._states = dict[int, State]()
        self._alive = set[int]()
        self._by_key = dict[int, list[int]]()

    def __getitem__(self, id: int) -> Linked:
        """A node that has been read. So have its ancestors, if `children` or `at_position` gave it."""
        return self._nodes[id]

    async def load(self, ids: Collection[int]) -> None:
        if await self._read(ids):
            raise Changed

    async def children(self, id: int) -> Sequence[int]:
        children = self[id].children[:MAX_CONTINUATIONS]
        self._budget.spend(1 + len(children) // 8)
        await self.load(children)
        return children

    async def at_position(self, key: int) -> list[int]:
        """The nodes that have the position and are not deleted, oldest first."""
        if key not in self._by_key:
            self._budget.spend(_LOOKUP_WORK)
            self._by_key[key] = await self._source.with_key(key, MAX_PLACES)
        found = level = set(self._by_key[key])
        while level:
            # A deleted variation is cleared away from the top down, so an ancestor may be gone.
            parents = {self[id].node.parent for id in level - await self._read(level)}
            level = {parent for parent in parents if parent is not None and parent not in self._states}
        return [id async for id in paced(sorted(found)) if self._is_alive(id) and self.state(id).key == key]

    async def likely(self, keys: Collection[int]) -> set[int]:
        """Those that are worth asking `at_position` about."""
        self._budget.spend(_LOOKUP_WORK + _KEY_WORK * min(len(keys), self.next_id // _NODES_PER_KEY))
        return await self._source.keys_among(keys)

    def line_to(self, id: int) -> list[int]:
        """From the root."""
        line = [id]
        while (parent := self[line[-1]].node.parent) is not None:
            line.append(parent)
        self._budget.spend(len(line) // 16)
        return line[::-1]

    def stones(self, id: int) -> dict[Point, Color]:
        stones = dict[Point, Color]()
        for each in self.line_to(id):
            node = self[each].node
            for point in node.cleared:
                stones.pop(point, None)
            stones.update(_placed(node))
        return stones

    def state(self, id: int) -> State:
        unknown, at = list[int](), id
        while at not in self._states:
            unknown.append(at)
            if (parent := self[at].node.parent) is None:
                break
            at = parent
        for each in reversed(unknown):
            self._states[each] = self._state_after(each)
        return self._states[id]

    def change(self, id: int, **fields: Any) -> None:
        """Only fields that leave the position as it is."""
        node, children = self[id]
        self._put(id, Linked(replace(node, **fields), children))

    def set_children(self, id: int, children: Iterable[int]) -> None:
        self._put(id, Linked(self[id].node, tuple(children)))

    def add(self, parent: int, color: Color, point: Point | None) -> int:
        id, self.next_id = self.next_id, self.next_id + 1
        self._put(id, Linked(Node(parent=parent, color=color, point=point), ()))
        self.set_children(parent, (*self[parent].children, id))
        return id

    def remove(self, parent: int, child: int) -> None:
        self.set_children(parent, (each for each in self[parent].children if each != child))
        self.cut.append(child)
        self._alive.clear()

    async def _read(self, ids: Collection[int]) -> set[int]:
        """Gives those that the chapter does not have."""
        unread = sorted({id for id in ids if id not in self._nodes})
        async for start in paced(range(0, len(unread), _NODES_AT_ONCE)):
            found = await self._source.nodes(unread[start : start + _NODES_AT_ONCE])
            self._budget.spend(sum(map(_weight, found.values())))
            self._nodes |= found
        return {id for id in unread if id not in self._nodes}

    def _put(self, id: int, linked: Linked) -> None:
        old = self._nodes.get(id)
        if old is None or (old.node, tuple(old.children)) != (linked.node, tuple(linked.children)):
            self._nodes[id] = linked
            self.changed.add(id)

    def _is_alive(self, id: int) -> bool:
        if id not in self._nodes:
            return False
        line = list[int]()
        while id not in self._alive and (parent := self[id].node.parent) is not None:
            if parent not in self._nodes or id not in self[parent].children:
                self._budget.spend(len(line) // 16)
                return False
            line.append(id)
            id = parent
        self._alive.update(line)
        return True

    def _state_after(self, id: int) -> State:
        node = self[id].node
        before = None if node.parent is None else self._states[node.parent]
        images, to_move, depth = before or (Images(self.size), None, -1)
        if node.cleared:
            images = Images.of(self.size, self.stones(id).items())
            self._budget.spend(self.size**2 // 8)
        else:
            for point, color in _placed(node):
                images = images.with_stone(point, color)
        return State(images, to_move_after(node, to_move), depth + 1)


def _placed(node: Node) -> list[tuple[Point, Color]]:
    played = [(node.point, node.color)] if node.point and node.color else []
    return (
        [(each, Color.BLACK) for each in node.black] + [(each, Color.WHITE) for each in node.white] + played
    )


def _weight(linked: Linked) -> int:
    node = linked.node
    stones = len(node.black) + len(node.white) + len(node.cleared) + len(node.choices)
    return 1 + stones + len(node.comment) // 500 + (len(node.labels) + len(linked.children)) // 16
