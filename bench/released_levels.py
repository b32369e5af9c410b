"""Whether each level plays as well as it did in an earlier release. docs/engine.md holds the figures."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import mean, stdev
from typing import Annotated

import typer

from wuzi.arena.starts import read_starts
from wuzi.players import LEVELS
from wuzi.rules import Board, Color, Point, Rule, winning_line

SIZE, MAX_MOVES = 15, 150

# Each release runs this in a process of its own, so it uses only what the first one offered.
PLAYER = """
import json, sys
from wuzi.players import LevelPlayer, Turn
from wuzi.rules import Board, Color, Point, Rule

players = {}
for line in sys.stdin:
    level, seed, rule, moves = json.loads(line)
    player = players[level] = players.get(level) or LevelPlayer(level)
    player.random.seed(seed)
    moves = tuple(Point(*move) for move in moves)
    board, color = Board.of(black=moves[::2], white=moves[1::2]), list(Color)[len(moves) % 2]
    turn = Turn(board=board, color=color, to_move=color, rule=Rule(rule), moves=moves)
    print(json.dumps(player.play(turn)), flush=True)
"""


def main(
    checkout: Path,
    openings: Path,
    levels: Annotated[list[int] | None, typer.Option("--level")] = None,
    rule: Rule = Rule.FREESTYLE,
    games: int = 200,
    jobs: int = 1,
) -> None:
    """Play the levels that count nodes against those of the release in `checkout`."""
    if not (checkout / "server" / "wuzi").is_dir():
        raise typer.BadParameter(f"{checkout} is no checkout of Wuzi: it has no server/wuzi.")
    starts = [[point for _, point in start.plies() if point] for start in read_starts(openings, rule, SIZE)]
    numbered = [(number, starts[number % len(starts)]) for number in range(games // 2)]
    with ProcessPoolExecutor(jobs) as pool:
        for level in levels or [number for number, level in LEVELS.items() if level.nodes]:
            shares = list(pool.map(partial(_pair, checkout, level, rule), numbered))
            print(
                f"level {level}: {mean(shares):.1%} ± {2 * stdev(shares) / len(shares) ** 0.5:.1%}",
                flush=True,
            )


def _pair(checkout: Path, level: int, rule: Rule, numbered: tuple[int, list[Point]]) -> float:
    """Our share of two games from one start."""
    number, start = numbered
    ours, theirs = (
        partial(_ask, tree, level, number, rule) for tree in (Path(__file__).parents[1], checkout)
    )
    return (_blacks_score(rule, start, ours, theirs) + 1 - _blacks_score(rule, start, theirs, ours)) / 2


def _blacks_score(rule: Rule, start: list[Point], *players: Callable[[list[Point]], Point | None]) -> float:
    moves, board = list(start), Board.of(black=start[::2], white=start[1::2])
    while len(moves) < MAX_MOVES and (point := players[len(moves) % 2](moves)):
        color = list(Color)[len(moves) % 2]
        if winning_line(board, point, color, rule):
            return float(color is Color.BLACK)
        board = board.place(point, color)
        moves.append(point)
    return 0.5


def _ask(tree: Path, level: int, number: int, rule: Rule, moves: list[Point]) -> Point | None:
    process = _player(tree)
    print(json.dumps([level, f"{number} {moves}", rule, moves]), file=process.stdin, flush=True)
    answer = json.loads(next(process.stdout or iter(())))
    return Point(*answer) if answer else None


@cache
def _player(tree: Path) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-c", PLAYER],
        env=os.environ | {"PYTHONPATH": str(tree / "server")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


if __name__ == "__main__":
    typer.run(main)
