"""How long a review of 40 moves takes on one core: python bench/review.py [GAMES]."""

import sys
import time
from collections.abc import Iterator
from itertools import count, islice

from wuzi import rules
from wuzi.engine.analyst import Analyst
from wuzi.engine.review import review
from wuzi.players import Turn, player_named
from wuzi.rules import Rule, Settings, Setup, Started

MOVES = 40
# Careless players, since every mistake gets a second, deeper search.
PLAYERS = "greedy", "level:2", "level:4"


def games() -> Iterator[tuple[str, Rule, Setup]]:
    for seed in count():
        name, rule = PLAYERS[seed % len(PLAYERS)], (Rule.FREESTYLE, Rule.RENJU)[seed % 2]
        player = player_named(name, seed)
        game = rules.start(Started(at=0, settings=Settings(rule=rule, clock=None), solo=True))
        while game.result is None and len(game.plies) < MOVES:
            for event in rules.decide(game, game.to_move, player.act(Turn.of(game, game.to_move, 0)), 0):
                game = rules.apply(game, event)
        if len(game.plies) == MOVES:
            yield name, rule, game.as_setup()


def main() -> None:
    times = []
    for name, rule, setup in islice(games(), int(sys.argv[1]) if sys.argv[1:] else 10):
        began = time.perf_counter()
        found = Analyst().review(review(rule, 15, setup))
        times.append(time.perf_counter() - began)
        print(f"{name:8} {rule:10} {sum(bool(move.mark) for move in found.moves):2} marks {times[-1]:5.1f} s")
    print(f"mean {sum(times) / len(times):.1f} s, longest {max(times):.1f} s")


if __name__ == "__main__":
    main()
