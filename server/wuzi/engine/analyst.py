"""The engine at full strength, for analysis and reviews. It plays its forced wins out to the five."""

from collections.abc import Callable, Collection, Generator
from dataclasses import replace
from typing import cast

from wuzi.engine.engine import Engine
from wuzi.engine.review import Review, ReviewStep
from wuzi.engine.terms import Analysis, Line, Position, SearchLimits, SearchRequest, Stop
from wuzi.rules import Point, winning_line

# A won line is completed by these searches, tried in turn. The first is nearly always enough, because the
# transposition table still holds the proof.
_PLAY_OUT_LIMITS = SearchLimits(nodes=30_000), SearchLimits(nodes=1_000_000)
# This search is so short that nothing needs to stop it. The transposition table holds most of its work.
_REPLY_LIMITS = SearchLimits(nodes=3_000)


class Analyst:
    def __init__(self) -> None:
        self._engine = Engine()

    def analyze(self, request: SearchRequest, stop: Stop | None = None) -> Analysis:
        position = request.position
        among: Collection[Point] | None = request.among
        if request.excluded is not None:
            among = set(position.board.empty_points() if among is None else among) - {request.excluded}
        limits = SearchLimits(nodes=request.nodes)
        found = self._engine.analyze(
            position, limits, lines=request.lines, among=among, stop=stop, level=request.level
        )
        lines = [self._played_out(position, line, stop) for line in found.lines]
        if request.replies:
            lines = [self._with_reply(position, line) for line in lines]
        return replace(found, lines=tuple(lines))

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

    def _with_reply(self, position: Position, line: Line) -> Line:
        """A move that became the best just before the search ended has no line yet, so find it one."""
        point = line.moves[0]
        if len(line.moves) > 1 or winning_line(position.board, point, position.color, position.rule):
            return line
        replies = self._engine.analyze(position.after(point), _REPLY_LIMITS).lines
        return replace(line, moves=(point, *replies[0].moves)) if replies else line
