"""The engine at full strength, for analysis and reviews. It plays its forced wins out to the five."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import cast

from wuzi.engine.engine import Engine
from wuzi.engine.review import Review, ReviewStep
from wuzi.engine.terms import Analysis, Line, Position, SearchLimits, SearchRequest, Stop
from wuzi.rules import Point, winning_line

# A won line is completed by these searches, tried in turn. The first is nearly always enough, because the
# transposition table still holds the proof.
_PLAY_OUT_LIMITS = SearchLimits(nodes=30_000), SearchLimits(nodes=1_000_000)


class Analyst:
    def __init__(self) -> None:
        self._engine = Engine()

    def analyze(self, request: SearchRequest, stop: Stop | None = None) -> Analysis:
        position = request.position
        among = None if request.excluded is None else set(position.board.empty_points()) - {request.excluded}
        found = self._engine.analyze(
            position, SearchLimits(nodes=request.nodes), lines=request.lines, among=among, stop=stop
        )
        return replace(found, lines=tuple(self._played_out(position, line, stop) for line in found.lines))

    def review(
        self,
        steps: Generator[ReviewStep, Analysis, Review],
        on_progress: Callable[[int, int], None] | None = None,
    ) -> Review:
        """Carry out a review in this process."""
        try:
            step = next(steps)
            while True:
                if on_progress:
                    on_progress(step.done, step.total)
                step = steps.send(self.analyze(step.request))
        except StopIteration as end:
            return cast(Review, end.value)

    def _played_out(self, position: Position, line: Line, stop: Stop | None) -> Line:
        """Extend a proven line to the five. The search itself stops some stones earlier, once it is sure."""
        if line.wins_in is None:
            return line
        moves, ahead = list[Point](), line.moves
        while ahead:
            for point in ahead:
                moves.append(point)
                if winning_line(position.board, point, position.color, position.rule):
                    return replace(line, moves=tuple(moves))
                position = position.after(point)
            searches = (
                self._engine.analyze(position, limits, stop=stop).lines for limits in _PLAY_OUT_LIMITS
            )
            ahead = next((rest[0].moves for rest in searches if rest and rest[0].wins_in), ())
        return replace(line, moves=tuple(moves))
