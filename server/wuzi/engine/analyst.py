"""The engine as a study partner: it answers probes, and plays its forced wins out to the five."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import cast

from wuzi.engine.engine import Engine
from wuzi.engine.review import Review, Step
from wuzi.engine.terms import Analysis, Limits, Line, Position, Probe, Stop
from wuzi.rules import Point, winning_line

# The table still holds the proof, so finding the rest of it again is nearly always quick.
_FINISHING = Limits(nodes=30_000), Limits(nodes=1_000_000)


class Analyst:
    def __init__(self) -> None:
        self._engine = Engine()

    def study(self, probe: Probe, stop: Stop | None = None) -> Analysis:
        position = probe.position
        among = None if probe.but is None else set(position.board.empty_points()) - {probe.but}
        found = self._engine.analyze(
            position, Limits(nodes=probe.nodes), lines=probe.lines, among=among, stop=stop
        )
        return replace(found, lines=tuple(self._played_out(position, line, stop) for line in found.lines))

    def review(
        self, steps: Generator[Step, Analysis, Review], on_progress: Callable[[int, int], None] | None = None
    ) -> Review:
        """Carry out a review in this process."""
        try:
            step = next(steps)
            while True:
                if on_progress:
                    on_progress(step.done, step.total)
                step = steps.send(self.study(step.probe))
        except StopIteration as end:
            return cast(Review, end.value)

    def _played_out(self, position: Position, line: Line, stop: Stop | None) -> Line:
        """A search stops as soon as a win is certain, which is some stones short of the five."""
        if line.wins_in is None:
            return line
        moves, ahead = list[Point](), line.moves
        while ahead:
            for point in ahead:
                moves.append(point)
                if winning_line(position.board, point, position.color, position.rule):
                    return replace(line, moves=tuple(moves))
                position = position.after(point)
            searches = (self._engine.analyze(position, limits, stop=stop).lines for limits in _FINISHING)
            ahead = next((rest[0].moves for rest in searches if rest and rest[0].wins_in), ())
        return replace(line, moves=tuple(moves))
