"""Whether the computer's opening choices are sound. docs/openings.md holds the figures."""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import typer

from wuzi import rules
from wuzi.players import LevelPlayer, Player, Turn
from wuzi.rules import Color, Command, Game, Move, Opening, Point, Rule, Settings, Started

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)

PLAY_OUTS, JUDGES_LEVEL = 12, 6
# Few games are won after this many moves, so they count as drawn.
MAX_MOVES = 120


def _after(game: Game, command: Command) -> Game:
    for event in rules.decide(game, game.to_move, command, 0):
        game = rules.apply(game, event)
    return game


def _new_game(opening: Opening, rule: Rule = Rule.STANDARD) -> Game:
    return rules.start(Started(at=0, settings=Settings(rule=rule, opening=opening, clock=None), solo=False))


def _play(game: Game, players: list[Player]) -> Game:
    while game.result is None and len(game.plies) < MAX_MOVES:
        game = _after(game, players[game.to_move].act(Turn.of(game, game.to_move, 0)))
    return game


@app.command()
def colors(count: int = 100, milliseconds: int = 200, jobs: int = 1) -> None:
    """Offer level 8 random Swap2 layouts that one color wins in all of 12 games at level 6, half for each."""
    with ProcessPoolExecutor(jobs) as pool:
        outcomes = Counter(pool.map(partial(_offer, milliseconds), range(count)))
    for color in Color:
        print(f"won by {color}: taken {outcomes[color, True]} times, missed {outcomes[color, False]}")


def _offer(milliseconds: int, seed: int) -> tuple[Color, bool]:
    rng, winner = random.Random(seed), list(Color)[seed % 2]
    judges: list[Player] = [LevelPlayer(JUDGES_LEVEL, rng.getrandbits(32))] * 2
    while True:
        x, y, spread = rng.randrange(4, 11), rng.randrange(4, 11), rng.randint(2, 4)
        nearby = [
            Point(x + across, y + up)
            for across in range(-spread, spread + 1)
            for up in range(-spread, spread + 1)
        ]
        layout, free = _new_game(Opening.SWAP2), _new_game(Opening.FREE)
        for point in rng.sample(nearby, rng.choice([3, 5])):
            layout, free = (_after(game, Move(game.version, point)) for game in (layout, free))
        endings = (_play(free, judges).result for _ in range(PLAY_OUTS))
        if all(ending and ending.winner == list(Color).index(winner) for ending in endings):
            player = LevelPlayer(8, seed, seconds=milliseconds / 1000)
            return winner, player.choose_color(Turn.of(layout, layout.to_move, 0)) is winner


@app.command()
def self_play(
    opening: Opening = Opening.SWAP2,
    rule: Rule = Rule.STANDARD,
    games: int = 100,
    milliseconds: int = 200,
    jobs: int = 1,
) -> None:
    """Play level 8 against itself, and give the score of the seat that opens."""
    with ProcessPoolExecutor(jobs) as pool:
        played = list(pool.map(partial(_self_play, opening, rule, milliseconds), range(games)))
    winners = Counter(game.result and game.result.winner for game in played)
    layouts = len({tuple(game.moves[:3]) for game in played})
    print(
        f"the opening seat scores {(winners[0] + winners[None] / 2) / games:.1%}"
        f" (+{winners[0]} ={winners[None]} -{winners[1]}), from {layouts} different layouts"
    )


def _self_play(opening: Opening, rule: Rule, milliseconds: int, seed: int) -> Game:
    return _play(
        _new_game(opening, rule),
        [LevelPlayer(8, 2 * seed + seat, seconds=milliseconds / 1000) for seat in (0, 1)],
    )


if __name__ == "__main__":
    app()
