"""What each edit does to a tree."""

from collections.abc import Sequence
from typing import assert_never

from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import (
    MAX_CONTINUATIONS,
    CommentEdit,
    Edit,
    LabelEdit,
    MarkEdit,
    PlayEdit,
    PromoteEdit,
    ReorderEdit,
    VersionedEdit,
)
from wuzi.records.size_limits import MAX_TREE_DEPTH
from wuzi.records.text import one_line, paragraphs
from wuzi.rules import Point
from wuzi.services.study.saved.notes import MARK_TEXTS, SHAPES, Notes
from wuzi.services.study.saved.tree import Tree
from wuzi.services.study.saved.walking import Spot, Walk, Way, in_front, ways_from
from wuzi.system.pacing import paced


class Stale(Exception):
    """The edit was made on something that has changed since. The message says what."""


async def apply(tree: Tree, edit: Edit) -> list[str]:
    """Any edit but undo and redo. Gives the path to where it leaves the user."""
    path = edit.path[: edit.depth]
    walk = await Walk.along(tree, path, edit.symmetry)
    if len(walk.path) < len(path):
        raise Stale("That line is no longer in the chapter.")
    match edit:
        case PlayEdit():
            async for step in paced(edit.moves):
                await _play(walk, step)
        case CommentEdit():
            notes, text = Notes(tree, await walk.places()), paragraphs(edit.text)
            if _differs(paragraphs(notes.comment), paragraphs(edit.was), text, "comment"):
                notes.set_comment(text)
        case LabelEdit():
            if (text := one_line(edit.text)) in SHAPES:
                raise Rejection("invalid_request", f"{text} is a mark. Set it as a {SHAPES[text]}.")
            await _write(walk, edit.point, edit.was, text, marks=False)
        case MarkEdit():
            was, text = (MARK_TEXTS[shape] if shape else "" for shape in (edit.was, edit.shape))
            await _write(walk, edit.point, was, text, marks=True)
        case PromoteEdit():
            await _promote(walk.back_at(0), path)
        case ReorderEdit():
            await _reorder(walk, edit.steps)
        case VersionedEdit():
            await _delete(walk)
            return path[:-1]
        case _:
            assert_never(edit)
    return walk.path


async def _play(walk: Walk, step: str) -> None:
    if len(walk.ways) > MAX_TREE_DEPTH:
        raise _too_long()
    walk.go(await walk.find(step) or _add(walk, step))


def _add(walk: Walk, step: str) -> Way:
    tree, here = walk.tree, walk.spot
    if step.startswith("#"):
        raise Stale("That line is no longer in the chapter.")
    point = None if step == "pass" else walk.turn(here).stored[_on_board(tree, Point.parse(step))]
    if point and point in tree.stones(here.id):
        raise Rejection("occupied", f"There is already a stone on {step}.")
    if tree.state(here.id).depth >= MAX_TREE_DEPTH:
        raise _too_long()
    if len(tree[here.id].children) >= MAX_CONTINUATIONS:
        raise Rejection("too_large", f"A position may have {MAX_CONTINUATIONS} continuations.")
    return Way(step, Spot(tree.add(here.id, tree.state(here.id).to_move, point), here.symmetry))


async def _write(walk: Walk, point: Point, was: str, text: str, *, marks: bool) -> None:
    notes = Notes(walk.tree, await walk.places())
    there = notes.texts(marks=marks).get(_on_board(walk.tree, point), "")
    if _differs(there, was, text, "mark" if marks else "label"):
        notes.set_text(point, text, marks=marks)


def _differs(there: str, was: str, wanted: str, what: str) -> bool:
    """Whether there is anything to write. Nothing is written over what the user has not seen."""
    if there not in (was, wanted):
        raise Stale(f"That {what} has been changed elsewhere.")
    return there != wanted


async def _promote(walk: Walk, path: Sequence[str]) -> None:
    async for step in paced(path):
        way = await _known(walk, step)
        if way.transposed:
            await _reorder(walk, [step])
            way = await _known(walk, step)
        else:
            walk.tree.set_children(walk.spot.id, in_front([way.spot.id], walk.tree[walk.spot.id].children))
        walk.go(way)


async def _reorder(walk: Walk, steps: Sequence[str]) -> None:
    tree = walk.tree
    ways = {way.spot.id: way for way in await walk.all_ways()}
    # A mirror image may have led to a twin that is not listed.
    by_key = {tree.state(id).key: id for id in reversed(ways)}
    found = [(await _known(walk, step)).spot.id async for step in paced(dict.fromkeys(steps))]
    first = [id if id in ways else by_key.get(tree.state(id).key) for id in found]
    order = in_front([id for id in first if id is not None], list(ways))
    if order == list(ways):
        return
    parents = {tree[id].node.parent for id in ways}
    if len(parents) == 1 and (parent := parents.pop()) is not None:
        tree.set_children(parent, in_front(order, tree[parent].children))
        return
    # One node must hold the order, so the user's own gets the moves of the others, as far as it has to.
    rank = {id: index for index, id in enumerate(ways)}
    later = len(order)
    while ways[order[-1]].transposed and rank[order[-1]] < later:
        later = rank[order.pop()]
    own = [_add(walk, ways[id].step).spot.id if ways[id].transposed else id for id in order]
    tree.set_children(walk.spot.id, in_front(own, tree[walk.spot.id].children))


async def _delete(walk: Walk) -> None:
    """A move is shown once however many orders have it, so it goes from all of them."""
    if len(walk.ways) == 1:
        raise Rejection("invalid_request", "The start of a chapter cannot be deleted. Delete the chapter.")
    tree, last, before = walk.tree, walk.ways[-1], walk.back_at(len(walk.ways) - 2)
    key, places = tree.state(last.spot.id).key, await before.places()
    if not last.transposed:
        tree.remove(before.spot.id, last.spot.id)
        has_twin = any(tree.state(way.spot.id).key == key for way in await before.own_ways())
        if has_twin or last.step.startswith("#"):
            return
    async for place in paced(places[1:]):
        for way in await ways_from(tree, place):
            if tree[way.spot.id].node.color and tree.state(way.spot.id).key == key:
                tree.remove(place.id, way.spot.id)


async def _known(walk: Walk, step: str) -> Way:
    if (way := await walk.find(step)) is None:
        raise Stale(f"The continuation {step} is no longer in the chapter.")
    return way


def _on_board(tree: Tree, point: Point) -> Point:
    if not (0 <= point.x < tree.size and 0 <= point.y < tree.size):
        raise Rejection("off_board", f"{point} is not on a board of {tree.size} lines.")
    return point


def _too_long() -> Rejection:
    return Rejection("too_large", f"A line may have {MAX_TREE_DEPTH:,} moves.")
