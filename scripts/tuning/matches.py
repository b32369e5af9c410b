"""Short matches between two sets of weights, at the same number of nodes a move."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from wuzi.engine.engine import Engine
from wuzi.engine.terms import WIN, Position, SearchLimits
from wuzi.engine.weights import Weights
from wuzi.rules import Board, Color, Rule

SIZE = 15
MAX_PLIES = 100
# A duel's game is over once both engines give one side a score like this, which is 98%.
DECISIVE = 750
# A start that the engine thinks is more lopsided than this would be won by the same color twice.
MAX_HEAD_START = 120


class ScoredGame(NamedTuple):
    """`scores` and `outcome` are for whoever moves first. A proven score ends the game, and is left out."""

    scores: list[int]
    outcome: float


def duel(first: Weights, second: Weights, seed: int, pairs: int, nodes: int) -> list[float]:
    """The first's share of the points in each pair of games, played from one start with both colors."""
    rng, rule = random.Random(seed), rule_for(seed)
    engines = [Engine(table_megabytes=2, tuned=tuned) for tuned in (first, second)]
    starts = (random_start(rng, rule, rng.choice(engines)) for _ in range(pairs))
    pairs_played = (
        [play(start, order, nodes, DECISIVE) for order in (engines, engines[::-1])] for start in starts
    )
    return [(begun.outcome + 1 - answered.outcome) / 2 for begun, answered in pairs_played]


def rule_for(seed: int) -> Rule:
    return Rule.RENJU if seed % 4 == 3 else Rule.FREESTYLE


def random_start(rng: random.Random, rule: Rule, judge: Engine, head_start: int = MAX_HEAD_START) -> Position:
    while True:
        position = Position(Board(SIZE), Color.BLACK, rule)
        x, y, spread = rng.randrange(2, SIZE - 2), rng.randrange(2, SIZE - 2), rng.choice([2, 3, 3])
        nearby = [p for p in position.board.empty_points() if max(abs(p.x - x), abs(p.y - y)) <= spread]
        for point in rng.sample(nearby, rng.randint(3, 6)):
            position = position.after(point)
        if abs(judge.analyze(position, SearchLimits(nodes=1000)).lines[0].score) <= head_start:
            return position


def play(position: Position, engines: Sequence[Engine], nodes: int, decisive: int = WIN) -> ScoredGame:
    """Play one game, in which `engines` move in turn."""
    scores = list[int]()
    for engine in engines:
        engine.clear()
    for ply in range(MAX_PLIES):
        lines = engines[ply % 2].analyze(position, SearchLimits(nodes=nodes)).lines
        if not lines:
            break
        if lines[0].wins_in is not None:
            return ScoredGame(scores, float((lines[0].wins_in > 0) == (ply % 2 == 0)))
        scores.append(-lines[0].score if ply % 2 else lines[0].score)
        if ply and (min(scores[-2:]) > decisive or max(scores[-2:]) < -decisive):
            return ScoredGame(scores, float(scores[-1] > 0))
        position = position.after(lines[0].moves[0])
    return ScoredGame(scores, 0.5)
