"""Games of the engine against itself, from random starts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wuzi.engine.engine import Engine
from wuzi.engine.terms import Handicap, Position, SearchLimits
from wuzi.rules import Board, Color, Point, Rule

RULE_SHARES = {Rule.FREESTYLE: 11, Rule.RENJU: 6, Rule.STANDARD: 2, Rule.RENJU_BOTH: 1}
MAX_PLIES = 130
# A start that the engine thinks is more lopsided than this is drawn again.
MAX_HEAD_START = 250


class ScoredPly(NamedTuple):
    """`is_best` is false for a move that was made worse on purpose. Its score is then of no use either."""

    point: Point
    score: int
    is_best: bool


@dataclass
class SelfPlayGame:
    """`outcome` is the score of whoever moves first from `start`."""

    start: Position
    plies: list[ScoredPly]
    outcome: float


def random_start(rng: random.Random, rule: Rule, judge: Engine) -> Position:
    size = rng.choice([15] * 8 + [13, 20])
    while True:
        position = Position(Board(size), Color.BLACK, rule)
        x, y, spread = (
            rng.randrange(2, size - 2),
            rng.randrange(2, size - 2),
            rng.choice([2, 3, 3, 4]),
        )
        nearby = [p for p in position.board.empty_points() if max(abs(p.x - x), abs(p.y - y)) <= spread]
        for point in rng.sample(nearby, rng.randint(2, 7)):
            position = position.after(point)
        if abs(judge.analyze(position, SearchLimits(nodes=1500)).lines[0].score) <= MAX_HEAD_START:
            return position


def play(
    start: Position, engines: Sequence[Engine], nodes: int, rng: random.Random, mistake_rate: float = 0
) -> SelfPlayGame:
    """Play one game, in which `engines` move in turn.

    A share `mistake_rate` of the moves get heavy noise, so that training also sees the bad positions that a
    search must judge.
    """
    position, plies = start, list[ScoredPly]()
    while len(plies) < MAX_PLIES:
        is_mistake = rng.random() < mistake_rate
        handicap = Handicap(seed=rng.getrandbits(32), noise=600 if is_mistake else 0)
        lines = engines[len(plies) % 2].analyze(position, SearchLimits(nodes=nodes), handicap=handicap).lines
        if not lines:
            break
        line = lines[0]
        plies.append(ScoredPly(line.moves[0], line.score, not is_mistake))
        # A match can stop at the first proof. Training wants to see how the win is carried out.
        if line.wins_in is not None and (not mistake_rate or abs(line.wins_in) <= 5):
            return SelfPlayGame(start, plies, float((line.wins_in > 0) == (len(plies) % 2 == 1)))
        position = position.after(line.moves[0])
    return SelfPlayGame(start, plies, 0.5)


def training_games(engine: Engine, seed: int, count: int, nodes: int) -> Iterator[SelfPlayGame]:
    rng = random.Random(seed)
    for rule, share in RULE_SHARES.items():
        for _ in range(count * share // sum(RULE_SHARES.values())):
            yield play(random_start(rng, rule, engine), [engine, engine], nodes, rng, mistake_rate=0.06)
