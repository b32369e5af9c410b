"""How far an engine's line can be trusted: each of its moves is judged by a search of its own.

python bench/lines.py [POSITIONS]
"""

import random
import sys
from collections.abc import Iterator

from wuzi.engine.analyst import Analyst
from wuzi.engine.terms import Line, Position, SearchRequest
from wuzi.rules import Board, Color, Point, Rule

NODES, JUDGING_NODES, MOVES = 600_000, 300_000, 10
INACCURACY = 0.1


def open_lines(analyst: Analyst) -> Iterator[tuple[Position, Line]]:
    """The best line from random starts in which either side could still win."""
    rng, center = random.Random(1), [Point(x, y) for x in range(4, 11) for y in range(4, 11)]
    while True:
        position = Position(Board(15), Color.BLACK, rng.choice([Rule.FREESTYLE, Rule.RENJU]))
        for point in rng.sample(center, rng.randint(4, 8)):
            position = position.after(point)
        if 0.25 < analyst.analyze(SearchRequest(position, 20_000)).lines[0].winning_chance < 0.75:
            yield position, analyst.analyze(SearchRequest(position, NODES)).lines[0]


def cost(judge: Analyst, position: Position, point: Point) -> float:
    """The winning chance that a move gives away."""
    best = judge.analyze(SearchRequest(position, JUDGING_NODES)).lines[0].moves[0]
    if best == point:
        return 0
    # Each is searched alone, so that both get as deep.
    ideal, played = (
        judge.analyze(SearchRequest(position, JUDGING_NODES, among=(move,))).lines[0]
        for move in (best, point)
    )
    return ideal.winning_chance - played.winning_chance


def main(count: int) -> None:
    judge, lines, first_faults = Analyst(), open_lines(Analyst()), list[int]()
    for _ in range(count):
        position, line = next(lines)
        for number, point in enumerate(line.moves[:MOVES], 1):
            if cost(judge, position, point) >= INACCURACY:
                first_faults.append(number)
                break
            position = position.after(point)
    for length in range(1, MOVES + 1):
        faulty = sum(number <= length for number in first_faults)
        print(f"{faulty} of {count} lines have an inaccuracy or worse by move {length}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
