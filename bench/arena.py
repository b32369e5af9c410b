"""The arena's own cost a move. docs/arena.md holds the figure."""

import asyncio
import tempfile
import time
from pathlib import Path

import typer

from wuzi.arena.archive import Archive
from wuzi.arena.contest import Contest, Observer
from wuzi.arena.plan import Plan
from wuzi.rules import Rule, Settings


def main(games: int = 100, rule: Rule = Rule.FREESTYLE) -> None:
    """Play random against random, and charge all of the time to the arena: starts, moves and records."""
    plan = Plan(players=("random", "random"), games=games, settings=Settings(rule=rule))
    with tempfile.TemporaryDirectory() as folder:
        archive, began = Archive(Path(folder)), time.perf_counter()
        contest = Contest(plan, Observer(), lambda played: archive.add(played.record()))
        asyncio.run(contest.run())
        seconds = time.perf_counter() - began
        archive.close()
    moves = sum(standing.answers for standing in contest.standings.players)
    print(f"{1000 * seconds / moves:.2f} ms a move: {moves} moves in {games} games took {seconds:.1f} s")


if __name__ == "__main__":
    typer.run(main)
