"""The engine's opening decisions. Scores are for Black, whoever holds it."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil, log
from typing import TYPE_CHECKING

from wuzi.engine.terms import MAX_DEPTH, Handicap, Line, Position, SearchLimits, Stop
from wuzi.rules import Color, Point, distinct_points
from wuzi.rules.openings import Steps

if TYPE_CHECKING:
    from wuzi.engine.engine import Engine

# A position whose score is within this of zero counts as even.
EVEN_MARGIN = 25
_MAX_CANDIDATES = 36
_FOURTH_MOVES = 3
# While the number of fifth moves is yet to be declared, the stones are balanced for this many.
_USUAL_COUNT = 3


@dataclass(kw_only=True)
class OpeningSearch:
    """One decision, within `nodes` and `seconds` in all."""

    engine: "Engine"
    rng: random.Random
    nodes: int
    seconds: float
    stop: Stop
    depth: int = MAX_DEPTH
    _began: float = field(default_factory=time.perf_counter)

    def best(self, position: Position, legal: Sequence[Point], noise: int) -> Point:
        handicap = Handicap(seed=self.rng.getrandbits(32), noise=noise)
        return self._lines(position, 1, 1, legal, handicap)[0].moves[0]

    def scatter(self, position: Position, legal: Sequence[Point]) -> Point:
        """A random stone, for a later one to balance: near the others or, if it is the first, off center."""
        size = position.board.size
        if not position.recent:
            near_edge = [
                point for point in legal if 2 <= min(*point, size - 1 - point.x, size - 1 - point.y) <= 4
            ]
            return self.rng.choice(near_edge or legal)
        return self.rng.choice(_near(position, legal, 3))

    def balance(self, position: Position, legal: Sequence[Point], count: int | None) -> Point:
        """The stone after which there is least to choose between the colors."""
        candidates = distinct_points(position.board, _near(position, legal, 4))
        candidates = self.rng.sample(candidates, min(len(candidates), _MAX_CANDIDATES))
        return self._cheapest(
            candidates,
            lambda point, share: max(EVEN_MARGIN, abs(self.score(position.after(point), count, share))),
        )

    def score(self, position: Position, count: int | None, share: float = 1) -> int:
        """The position's worth, if Black will have to propose `count` fifth moves."""
        if count is None or _stones(position) < 3:
            score = self._lines(position, 1, share)[0].score
            return score if position.color is Color.BLACK else -score
        return self.fifth_move_scores(position, count, share)[-1]

    def fifth_move_scores(self, position: Position, count: int, share: float = 1) -> list[int]:
        """The worth of three or four stones with one proposal, with two, and so on up to `count`."""
        if _stones(position) == 4:
            return [line.score for line in self.fifth_moves(position, count, share)]
        part = share / (_FOURTH_MOVES + 1)
        fourths = self._lines(position, _FOURTH_MOVES, part, _distinct(position))
        by_fourth = [self.fifth_move_scores(position.after(line.moves[0]), count, part) for line in fourths]
        return [min(scores) for scores in zip(*by_fourth, strict=True)]

    def fifth_moves(self, position: Position, count: int, share: float = 1) -> tuple[Line, ...]:
        return self._lines(position, count, share, _distinct(position))

    def fair_count(self, position: Position, most: int) -> int:
        """The number of fifth moves that leaves the colors most nearly equal."""
        scores = self.fifth_move_scores(position, most)
        return min(range(1, most + 1), key=lambda count: abs(scores[count - 1]))

    def worst(self, position: Position, proposals: Sequence[Point]) -> Point:
        return self._cheapest(proposals, lambda point, share: self.score(position.after(point), None, share))

    def _cheapest(self, candidates: Sequence[Point], cost: Callable[[Point, float], int]) -> Point:
        """The candidate of least cost. Ties keep their order.

        All are searched briefly, then the best third for longer, and so on.
        """
        rounds = ceil(log(len(candidates), 3) - 1e-9)
        while len(candidates) > 1:
            share = 1 / (rounds * len(candidates))
            costs = {point: cost(point, share) for point in candidates}
            candidates = sorted(candidates, key=costs.__getitem__)[: ceil(len(candidates) / 3)]
        return candidates[0]

    def _lines(
        self,
        position: Position,
        count: int,
        share: float,
        among: Sequence[Point] | None = None,
        handicap: Handicap = Handicap(),  # noqa: B008  (it is immutable)
    ) -> tuple[Line, ...]:
        left = max(0.0, self.seconds - (time.perf_counter() - self._began))
        limits = SearchLimits(
            nodes=ceil(self.nodes * share), seconds=min(left, self.seconds * share), depth=self.depth
        )
        return self.engine.analyze(
            position, limits, lines=count, among=among, handicap=handicap, stop=self.stop
        ).lines


def proposals_ahead(steps: Steps, declared: int | None) -> int | None:
    """How many fifth moves Black must propose in what is left of an opening, or None if it need not."""
    return next((step.number or declared or _USUAL_COUNT for step in steps if step.action == "propose"), None)


def _stones(position: Position) -> int:
    return position.board.size**2 - position.board.empty_bits.bit_count()


def _distinct(position: Position) -> list[Point]:
    return distinct_points(position.board, position.board.empty_points())


def _near(position: Position, legal: Sequence[Point], distance: int) -> Sequence[Point]:
    stones = [stone for color in Color for stone in position.board.stones(color)]
    return [p for p in legal if any(max(abs(p.x - x), abs(p.y - y)) <= distance for x, y in stones)] or legal
