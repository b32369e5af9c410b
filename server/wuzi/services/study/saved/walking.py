"""Finds the nodes that a user's moves stand for, in any mirror image and order of moves."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from wuzi.records import Node
from wuzi.rules import Point
from wuzi.rules.symmetry import symmetries
from wuzi.services.study.saved.tree import ROOT, State, Tree
from wuzi.system.pacing import paced


class Turn(NamedTuple):
    """A symmetry as two tables: from a node's points to the user's, and back."""

    shown: dict[Point, Point]
    stored: dict[Point, Point]


@cache
def turns(size: int) -> list[Turn]:
    points = [Point(x, y) for x in range(size) for y in range(size)]
    return [
        Turn({point: move(point) for point in points}, {move(point): point for point in points})
        for move in symmetries(size)
    ]


class Spot(NamedTuple):
    """A node, and the symmetry that makes the user's board of its position."""

    id: int
    symmetry: int


class Way(NamedTuple):
    """A step to a spot. If it is `transposed`, the node's parent is another with the position before."""

    step: str
    spot: Spot
    transposed: bool = False


def is_only_a_move(node: Node) -> bool:
    return node.color is not None and not (node.black or node.white or node.cleared)


def fits(state: State, board: int) -> list[int]:
    """The symmetries that make a position into the board with that sum of codes."""
    return [symmetry for symmetry, total in enumerate(state.images.sums) if total == board]


class Walk:
    """A user's way through a tree. `ways` starts with the root, and ends where the user is."""

    def __init__(self, tree: Tree, ways: list[Way]) -> None:
        self.tree = tree
        self.ways = ways
        self._passed = {way.spot.id for way in ways}

    @classmethod
    async def along(cls, tree: Tree, path: Sequence[str], symmetry: int) -> "Walk":
        """As far as the tree has the path."""
        await tree.load([ROOT])
        walk = cls(tree, [Way("", Spot(ROOT, symmetry))])
        async for step in paced(path):
            if (way := await walk.find(step)) is None:
                break
            walk.go(way)
        return walk

    @property
    def spot(self) -> Spot:
        return self.ways[-1].spot

    @property
    def path(self) -> list[str]:
        return [way.step for way in self.ways[1:]]

    def go(self, way: Way) -> None:
        self.ways.append(way)
        self._passed.add(way.spot.id)

    def back_at(self, depth: int) -> "Walk":
        return Walk(self.tree, self.ways[: depth + 1])

    def turn(self, spot: Spot) -> Turn:
        return turns(self.tree.size)[spot.symmetry]

    def images_of(self, id: int) -> list[Spot]:
        """Each way in which a node's position is the user's board. The board's present turn comes first."""
        here = self.spot
        found = fits(self.tree.state(id), self.tree.state(here.id).images.sums[here.symmetry])
        return [Spot(id, symmetry) for symmetry in sorted(found, key=lambda each: each != here.symmetry)]

    async def places(self) -> list[Spot]:
        """The user's own node, and then the others with its position. Passes could lead back, and do not."""
        others = await self.tree.at_position(self.tree.state(self.spot.id).key)
        return [
            self.spot,
            *(spot for id in others if id not in self._passed for spot in self.images_of(id)[:1]),
        ]

    async def own_ways(self) -> list[Way]:
        return await ways_from(self.tree, self.spot)

    async def all_ways(self) -> list[Way]:
        """The node's own children, and then the moves that only other nodes with its position have."""
        ways = await self.own_ways()
        known = {self.tree.state(way.spot.id).key for way in ways}
        steps = {way.step for way in ways}
        async for place in paced((await self.places())[1:]):
            for way in await ways_from(self.tree, place):
                key = self.tree.state(way.spot.id).key
                if self._may_cross(way) and key not in known and way.step not in steps:
                    known.add(key)
                    steps.add(way.step)
                    ways.append(way._replace(transposed=True))
        return ways

    async def find(self, step: str) -> Way | None:
        """Where a step leads: to a child, a child's mirror image, or a node of another order of moves."""
        if way := await self._child(self.spot.id, step):
            return way
        async for place in paced((await self.places())[1:]):
            if (way := await self._child(place.id, step)) and self._may_cross(way):
                return way._replace(transposed=True)
        return None

    async def go_on(self, most: int) -> bool:
        """Follows the main line for up to `most` steps. Says whether it goes further."""
        async for count in paced(range(most + 1)):
            ways = await self.own_ways() or await self.all_ways()
            if not ways or ways[0].spot.id in self._passed:
                return False
            if count < most:
                self.go(ways[0])
        return True

    async def _child(self, id: int, step: str) -> Way | None:
        for image in self.images_of(id):
            for way in await ways_from(self.tree, image):
                if step in (way.step, f"#{way.spot.id}"):
                    return way
        return None

    def _may_cross(self, way: Way) -> bool:
        return not way.step.startswith("#") and way.spot.id not in self._passed


async def ways_from(tree: Tree, spot: Spot) -> list[Way]:
    """A node's children. One that is no move, or repeats an earlier one's, goes by its number."""
    names, ways, taken = _names(tree.size, spot.symmetry), [], set[str]()
    for child in await tree.children(spot.id):
        node = tree[child].node
        step = names[node.point]
        if step in taken or not is_only_a_move(node):
            step = f"#{child}"
        taken.add(step)
        ways.append(Way(step, Spot(child, spot.symmetry)))
    return ways


async def path_to(tree: Tree, spot: Spot) -> list[str]:
    """The steps from the root, when the whole chapter is turned by the spot's symmetry."""
    path, line = [], tree.line_to(spot.id)
    async for parent, child in paced(pairwise(line)):
        steps = {way.spot.id: way.step for way in await ways_from(tree, Spot(parent, spot.symmetry))}
        path.append(steps.get(child, f"#{child}"))
    return path


def in_front(first: Collection[int], all: Sequence[int]) -> list[int]:
    return list(dict.fromkeys([*first, *all]))


@cache
def _names(size: int, symmetry: int) -> dict[Point | None, str]:
    return {None: "pass"} | {point: str(image) for point, image in turns(size)[symmetry].shown.items()}
