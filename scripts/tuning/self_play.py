"""Games of the engine against itself, from random starts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wuzi.engine.engine import Engine
from wuzi.engine.terms import Limits, Position, Quirks
from wuzi.rules import Board, Color, Point, Rule

RULE_SHARES = {Rule.FREESTYLE: 11, Rule.RENJU: 6, Rule.STANDARD: 2, Rule.RENJU_BOTH: 1}
MAX_PLIES = 130
# A start that the engine thinks is more lopsided than this is drawn again.
MAX_HEAD_START = 250


class Ply(NamedTuple):
    """`is_best` is false for a move that was made worse on purpose. Its score is then of no use either."""

    point: Point
    score: int
    is_best: bool


@dataclass
class Record:
    """`outcome` is the score of whoever moves first from `start`."""

    start: Position
    plies: list[Ply]
    outcome: float


def random_start(chance: random.Random, rule: Rule, judge: Engine) -> Position:
    size = chance.choice([15] * 8 + [13, 20])
    while True:
        position = Position(Board(size), Color.BLACK, rule)
        x, y, spread = (
            chance.randrange(2, size - 2),
            chance.randrange(2, size - 2),
            chance.choice([2, 3, 3, 4]),
        )
        nearby = [p for p in position.board.empty_points() if max(abs(p.x - x), abs(p.y - y)) <= spread]
        for point in chance.sample(nearby, chance.randint(2, 7)):
            position = position.after(point)
        if abs(judge.analyze(position, Limits(nodes=1500)).lines[0].score) <= MAX_HEAD_START:
            return position


def play(
    start: Position, engines: Sequence[Engine], nodes: int, chance: random.Random, slips: float = 0
) -> Record:
    """`engines` move in turn. With the probability `slips` a move is whimsical, as many in a search are."""
    position, plies = start, list[Ply]()
    while len(plies) < MAX_PLIES:
        slipping = chance.random() < slips
        quirks = Quirks(seed=chance.getrandbits(32), whim=600 if slipping else 0)
        lines = engines[len(plies) % 2].analyze(position, Limits(nodes=nodes), quirks=quirks).lines
        if not lines:
            break
        line = lines[0]
        plies.append(Ply(line.moves[0], line.score, not slipping))
        # A match can stop at the first proof. Training wants to see how the win is carried out.
        if line.wins_in is not None and (not slips or abs(line.wins_in) <= 5):
            return Record(start, plies, float((line.wins_in > 0) == (len(plies) % 2 == 1)))
        position = position.after(line.moves[0])
    return Record(start, plies, 0.5)


def training_games(engine: Engine, seed: int, count: int, nodes: int) -> Iterator[Record]:
    chance = random.Random(seed)
    for rule, share in RULE_SHARES.items():
        for _ in range(count * share // sum(RULE_SHARES.values())):
            yield play(random_start(chance, rule, engine), [engine, engine], nodes, chance, slips=0.06)
