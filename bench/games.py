"""Refereeing games between players, on the server's own state machine."""

import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import log10, sqrt
from pathlib import Path

from wuzi import rules
from wuzi.players import Player, Turn
from wuzi.rules import Move, Point, Refusal, Rule, Settings, Started

# Gomocup's referee also calls a long game a draw.
MAX_MOVES = 200

Recruit = Callable[[int], Player]


class Forfeit(Exception):
    """A player broke down, and loses this game."""


@dataclass
class Tally:
    """From the first player's side. `forfeits` and `seconds` are for each of the two."""

    pairs: list[tuple[float, float]]
    forfeits: list[int]
    seconds: list[list[float]]

    def __str__(self) -> str:
        games = [score for pair in self.pairs for score in pair]
        share = sum(games) / len(games)
        # The two games from one start are not independent, so the error is taken over pairs.
        error = 2 * sqrt(sum((sum(pair) / 2 - share) ** 2 for pair in self.pairs)) / len(self.pairs)
        elo = f", {400 * log10(share / (1 - share)):+.0f} Elo" if 0 < share < 1 else ""
        pace = " and ".join(f"{1000 * sum(own) / len(own):.0f}" for own in self.seconds)
        return (
            f"{share:.1%} ± {error:.1%} (+{games.count(1)} ={games.count(0.5)} -{games.count(0)}{elo});"
            f" {pace} ms a move; forfeits {self.forfeits[0]} and {self.forfeits[1]}"
        )


def read_moves(text: str) -> list[Point]:
    return [Point.parse(word) for word in re.findall(r"[a-z][0-9]+", text.lower())]


def read_openings(path: Path) -> list[list[Point]]:
    return [read_moves(line) for line in path.read_text().splitlines() if line.strip()]


def match(
    recruits: Sequence[Recruit], rule: Rule, openings: list[list[Point]], games: int, jobs: int
) -> Tally:
    """Each opening in turn, with both colors. A recruit makes a player from a seed."""
    starts = [openings[number % len(openings)] for number in range(games // 2)]
    with ProcessPoolExecutor(jobs) as pool:
        parts = list(
            pool.map(
                partial(_play_share, recruits, rule), range(jobs), [starts[job::jobs] for job in range(jobs)]
            )
        )
    return Tally(
        [pair for part in parts for pair in part.pairs],
        [sum(part.forfeits[side] for part in parts) for side in (0, 1)],
        [[took for part in parts for took in part.seconds[side]] for side in (0, 1)],
    )


def _play_share(recruits: Sequence[Recruit], rule: Rule, job: int, starts: list[list[Point]]) -> Tally:
    players = [recruit(2 * job + side) for side, recruit in enumerate(recruits)]
    tally = Tally([], [0, 0], [[], []])
    try:
        for start in starts:
            tally.pairs.append((_play(players, 0, rule, start, tally), _play(players, 1, rule, start, tally)))
    finally:
        for player in players:
            getattr(player, "close", lambda: None)()
    return tally


def _play(players: list[Player], black: int, rule: Rule, opening: list[Point], tally: Tally) -> float:
    game = rules.start(Started(at=0, settings=Settings(rule=rule, clock=None), solo=False))
    while game.result is None and len(game.plies) < MAX_MOVES:
        side = game.to_move ^ black
        try:
            if len(game.plies) < len(opening):
                point: Point | None = opening[len(game.plies)]
            else:
                began = time.perf_counter()
                point = players[side].play(Turn.of(game, game.to_move, 0))
                tally.seconds[side].append(time.perf_counter() - began)
            for event in rules.decide(game, game.to_move, Move(game.version, point), 0):
                game = rules.apply(game, event)
        except (Forfeit, Refusal) as cause:
            # Playing the only block, when that is a foul, is an ordinary way to lose.
            if not (isinstance(cause, Refusal) and _is_doomed(game)):
                tally.forfeits[side] += 1
                print(f"player {side + 1} forfeits: {cause} after {' '.join(game.moves)}", flush=True)
            return float(side)
    if game.result is None or game.result.winner is None:
        return 0.5
    return float(game.result.winner == black)


def _is_doomed(game: rules.Game) -> bool:
    color, rule = game.color_of(game.to_move), game.settings.rule
    fouls = rules.foul_points(game.board, color)
    return any(rules.winning_line(game.board, point, color.opponent, rule) for point in fouls)
