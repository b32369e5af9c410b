"""One position of a tree and the line through it, as the user's board has them."""

from dataclasses import replace
from typing import Any, NamedTuple

from wuzi.protocol.studies import (
    ChapterPath,
    ChapterView,
    Continuation,
    LineStep,
    StudyChoice,
    StudyLabel,
    StudyMark,
    StudyMove,
    Transposition,
)
from wuzi.records import Node, Record
from wuzi.records.size_limits import MAX_TREE_DEPTH
from wuzi.rules import Point, Setup
from wuzi.services.study.saved.notes import SHAPES, Notes
from wuzi.services.study.saved.tree import Tree
from wuzi.services.study.saved.walking import Spot, Walk, Way, path_to, turns, ways_from
from wuzi.system.pacing import paced

# Steps of the main line past the end of the path.
MAX_AHEAD = 250
# Each fork within this many steps of the position has so many alternatives.
NEAR, MAX_ALTERNATIVES = 60, 12
MAX_TRANSPOSITIONS, MAX_EXCERPT = 8, 2000


class Heading(NamedTuple):
    """What a view says of the chapter as a whole."""

    chapter: str
    version: int
    undo: str | None
    redo: str | None


async def show(tree: Tree, asked: ChapterPath, heading: Heading) -> ChapterView:
    walk = await Walk.along(tree, asked.path, asked.symmetry)
    depth = len(walk.path[: asked.depth])
    here = walk.back_at(depth)
    goes_on = await walk.go_on(min(MAX_AHEAD, MAX_TREE_DEPTH - len(walk.path)))
    line = [await _step(walk, index, depth) async for index in paced(range(len(walk.ways)))]
    places = await here.places()
    notes = Notes(tree, places)
    # The next step of the line may be a continuation's mirror image, and is then listed as it was played.
    ahead = {way.spot.id: way for way in walk.ways[depth + 1 : depth + 2]}
    return ChapterView(
        **heading._asdict(),
        symmetry=asked.symmetry,
        line=line,
        depth=depth,
        goes_on=goes_on,
        setup=_setup(here, line[: depth + 1]),
        comment=notes.comment,
        labels=[StudyLabel(point=point, text=text) for point, text in notes.texts(marks=False).items()],
        marks=[StudyMark(point=point, shape=SHAPES[text]) for point, text in notes.texts(marks=True).items()],
        continuations=[
            _continuation(here, ahead.get(way.spot.id, way)) async for way in paced(await here.all_ways())
        ],
        transpositions=await _transpositions(tree, places, notes.comment),
    )


def move_view(tree: Tree, way: Way) -> StudyMove:
    return StudyMove(**_move(tree, way))


def _move(tree: Tree, way: Way) -> dict[str, Any]:
    node, shown = tree[way.spot.id].node, turns(tree.size)[way.spot.symmetry].shown
    point = node.point and shown[node.point]
    return {"step": way.step, "color": node.color, "point": point, "commented": bool(node.comment)}


async def _step(walk: Walk, index: int, depth: int) -> LineStep:
    tree, way = walk.tree, walk.ways[index]
    node, shown = tree[way.spot.id].node, walk.turn(way.spot).shown

    def turned(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(shown[point] for point in points)

    fork = [way]
    if node.parent is not None:
        before = Spot(node.parent, way.spot.symmetry) if way.transposed else walk.ways[index - 1].spot
        fork = await ways_from(tree, before)
        if way.transposed:
            own = await walk.back_at(index - 1).all_ways()
            fork = own if any(each.spot.id == way.spot.id for each in own) else fork
    others = [each for each in fork if each.spot.id != way.spot.id] if abs(index - depth) <= NEAR else []
    return LineStep(
        **_move(tree, way),
        black=turned(node.black),
        white=turned(node.white),
        cleared=turned(node.cleared),
        to_move=node.to_move,
        choices=[
            StudyChoice(seat=each.seat, color=each.color, count=each.count, points=turned(each.points))
            for each in node.choices
        ],
        alternatives=[move_view(tree, each) for each in others[:MAX_ALTERNATIVES]],
        fork=len(fork),
        place=[each.spot.id for each in fork].index(way.spot.id),
    )


def _setup(walk: Walk, line: list[LineStep]) -> Setup:
    nodes = [
        Node(
            parent=index - 1 if index else None,
            color=step.color,
            point=step.point,
            black=step.black,
            white=step.white,
            cleared=step.cleared,
            to_move=step.to_move,
        )
        for index, step in enumerate(line)
    ]
    nodes[-1] = replace(nodes[-1], to_move=walk.tree.state(walk.spot.id).to_move)
    return Record(size=walk.tree.size, nodes=tuple(nodes)).setup()


def _continuation(walk: Walk, way: Way) -> Continuation:
    move, twins = _move(walk.tree, way), set[Point]()
    if point := move["point"]:
        stored = walk.turn(walk.spot).stored[point]
        twins = {walk.turn(image).shown[stored] for image in walk.images_of(walk.spot.id)} - {point}
    return Continuation(**move, twins=sorted(twins), transposed=way.transposed)


async def _transpositions(tree: Tree, places: list[Spot], shown: str) -> list[Transposition]:
    """Those with something else to say come first."""

    def comment(place: Spot) -> str:
        text = tree[place.id].node.comment
        return "" if text == shown else text[:MAX_EXCERPT]

    others = [place for place in places[1:] if places[0].id not in tree.line_to(place.id)]
    return [
        Transposition(path=await path_to(tree, place), symmetry=place.symmetry, comment=comment(place))
        for place in sorted(others, key=lambda place: not comment(place))[:MAX_TRANSPOSITIONS]
    ]
