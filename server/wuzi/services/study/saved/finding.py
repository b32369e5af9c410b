"""Finds a board's position in a tree, and the positions that are one move away from it."""

from collections.abc import AsyncIterator

from wuzi.protocol.studies import TransposingMove
from wuzi.protocol.study import Position
from wuzi.rules import Color, Point
from wuzi.rules.position_keys import Images
from wuzi.services.study.saved.notes import Notes
from wuzi.services.study.saved.tree import State, Tree
from wuzi.services.study.saved.walking import Spot, Walk, Way, fits, path_to, turns
from wuzi.system.pacing import paced


def state_of(position: Position) -> State:
    stones = _stones(position)
    return State(Images.of(position.size, stones.items()), position.setup.to_move)


async def walk_at(tree: Tree, wanted: State) -> Walk | None:
    """One that stands on a node with the position. If it can, it leaves the chapter unturned."""
    board = wanted.images.sums[0]
    spots = [
        Spot(id, each) for id in await tree.at_position(wanted.key) for each in fits(tree.state(id), board)
    ]
    return Walk(tree, [Way("", min(spots, key=lambda spot: spot.symmetry != 0))]) if spots else None


async def transposing_moves(tree: Tree, position: Position) -> AsyncIterator[TransposingMove]:
    """The moves that nobody has entered here, but that give a position which the tree has."""
    here, stones = state_of(position), _stones(position)

    def after(point: Point) -> State:
        return State(here.images.with_stone(point, here.to_move), here.to_move.opponent)

    points = dict[int, list[Point]]()
    async for point in paced(turns(tree.size)[0].shown):
        if point not in stones:
            points.setdefault(after(point).key, []).append(point)
    if walk := await walk_at(tree, here):
        for way in await walk.all_ways():
            points.pop(tree.state(way.spot.id).key, None)
    async for point, *twins in paced(sorted(points[key] for key in await tree.likely(points))):
        if walk := await walk_at(tree, after(point)):
            yield TransposingMove(
                step=str(point),
                color=here.to_move,
                point=point,
                commented=bool(Notes(tree, await walk.places()).comment),
                twins=twins,
                path=await path_to(tree, walk.spot),
                symmetry=walk.spot.symmetry,
            )


def _stones(position: Position) -> dict[Point, Color]:
    board = position.setup.board(position.size)
    return {point: color for color in Color for point in board.stones(color)}
