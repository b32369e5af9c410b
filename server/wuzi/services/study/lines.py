"""What an analysis asks of the engine, and how its lines are shown. Mirror images count as one move."""

from wuzi.engine.terms import Analysis, Outlook, Position, SearchRequest, reliable_moves
from wuzi.protocol.study import LineView
from wuzi.rules import Point
from wuzi.rules.symmetry import first_twins


class LineSearch:
    """For the best moves or the most `level`, anywhere or `within` the central square that has this side."""

    def __init__(
        self, position: Position, lines: int, level: bool = False, within: int | None = None
    ) -> None:
        self._position, self._lines, self._level = position, lines, level
        center, reach = position.board.size // 2, (within or 2 * position.board.size) // 2
        points = [
            p for p in position.board.empty_points() if max(abs(p.x - center), abs(p.y - center)) <= reach
        ]
        # Of mirror images, players name the one above the center, or else the one to its right: h9 and i9.
        points.sort(key=lambda point: (point.y, point.x), reverse=True)
        self._images: dict[Point, list[Point]] = {}
        for point, first in first_twins(position.board, points).items():
            self._images.setdefault(first, []).append(point)

    def request(self, nodes: int) -> SearchRequest:
        among = tuple(self._images)
        return SearchRequest(self._position, nodes, self._lines, among=among, level=self._level, replies=True)

    def views(self, found: Analysis) -> list[LineView]:
        return [
            LineView(
                moves=line.moves,
                outlook=Outlook.of(line.score, self._position.color),
                mirrors=tuple(self._images[line.moves[0]][1:]),
                reliable=reliable_moves(len(line.moves), line.wins_in is not None),
            )
            for line in found.lines
        ]
