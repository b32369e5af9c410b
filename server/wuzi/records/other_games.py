"""Signs that a record is of Go, Pente or Connect6, which share boards and file formats with five in a row."""

from collections.abc import Callable, Iterator, Sequence

from wuzi.records.errors import RecordError
from wuzi.records.phrases import phrase
from wuzi.records.record import Node
from wuzi.rules import Color, Point

Stones = dict[Point, Color]
Captures = Callable[[Stones, Point, int], list[Point]]


def other_game(name: str, line: int | None = None) -> RecordError:
    return RecordError("other_game", phrase("other_game", game=name), line)


def capture_that_frees(line: Sequence[Node], point: Point, size: int) -> str | None:
    """The game under whose rules the stone on `point` would have been captured, if there is one."""
    for name, captures in ("Go", _go_captures), ("Pente", _pente_captures):
        if point in _captured(line, size, captures):
            return name
    return None


def has_go_capture(line: Sequence[Node], size: int) -> bool:
    return any(_captured(line, size, _go_captures))


def is_connect6(line: Sequence[Node]) -> bool:
    """One black stone, and then two stones at every turn."""
    colors = [node.color for node in line if node.color]
    return len(colors) >= 5 and all(
        (color is Color.BLACK) == (index % 4 in (0, 3)) for index, color in enumerate(colors)
    )


def _captured(line: Sequence[Node], size: int, captures: Captures) -> Iterator[Point]:
    stones = Stones()
    for node in line:
        # Stop at set-up stones after the root. They could surround the same large group again and again,
        # which would take quadratic time.
        if node.parent is not None and (node.cleared or node.black or node.white):
            return
        stones |= dict.fromkeys(node.black, Color.BLACK) | dict.fromkeys(node.white, Color.WHITE)
        if node.color and node.point:
            stones[node.point] = node.color
            for point in captures(stones, node.point, size):
                stones.pop(point, None)
                yield point


def _go_captures(stones: Stones, played: Point, size: int) -> list[Point]:
    enemies = (point for point in _neighbors(played, size) if stones.get(point) is stones[played].opponent)
    return [point for enemy in enemies for point in _group_if_dead(stones, enemy, size)]


def _group_if_dead(stones: Stones, start: Point, size: int) -> set[Point]:
    group, edge = {start}, [start]
    while edge:
        for point in _neighbors(edge.pop(), size):
            if point not in stones:
                return set()
            if stones[point] is stones[start] and point not in group:
                group.add(point)
                edge.append(point)
    return group


def _neighbors(point: Point, size: int) -> list[Point]:
    x, y = point
    around = (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
    return [Point(x, y) for x, y in around if 0 <= x < size and 0 <= y < size]


def _pente_captures(stones: Stones, played: Point, _size: int) -> list[Point]:
    color, captured = stones[played], list[Point]()
    for across in -1, 0, 1:
        for up in -1, 0, 1:
            ray = [Point(played.x + across * step, played.y + up * step) for step in (1, 2, 3)]
            if [stones.get(point) for point in ray] == [color.opponent, color.opponent, color]:
                captured += ray[:2]
    return captured
