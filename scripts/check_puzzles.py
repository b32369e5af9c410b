"""Check the stock of puzzles without trusting the solver. docs/puzzle-stock.md says what each check shows."""

import random
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path

import typer

from puzzle_checks.confirming import confirm, confirm_by_peer
from puzzle_checks.position import Unsound
from wuzi.gomocup.brain_player import BrainPlayer
from wuzi.puzzles import stock
from wuzi.puzzles.terms import Goal, Puzzle

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def rules(threats: int = 80, defend: int = 30, seed: int = 0, path: Path = stock.SHIPPED) -> None:
    """Confirm every win by fours, and a sample of each other goal, by the rules alone."""
    puzzles, failures = stock.read(path), 0
    for goal, count in (Goal.FOURS, len(puzzles)), (Goal.THREATS, threats), (Goal.DEFEND, defend):
        failures += _check(goal, _sample(puzzles, {goal}, count, seed), confirm)
    raise typer.Exit(bool(failures))


@app.command()
def peer(
    engine: Path, count: int = 200, milliseconds: int = 1000, seed: int = 0, path: Path = stock.SHIPPED
) -> None:
    """Have a Gomocup engine win a sample of the attacking puzzles."""
    sample = _sample(stock.read(path), {Goal.FOURS, Goal.THREATS}, count, seed)
    # A change of rule starts the engine again.
    by_rule = dict(sorted(sample.items(), key=lambda item: item[1].problem.rule))
    with closing(BrainPlayer(str(engine))) as player:
        failures = _check(
            engine.name, by_rule, lambda puzzle: confirm_by_peer(puzzle, player, milliseconds / 1000)
        )
    raise typer.Exit(bool(failures))


def _sample(puzzles: dict[str, Puzzle], goals: Collection[Goal], count: int, seed: int) -> dict[str, Puzzle]:
    """A larger sample begins with the smaller one of the same seed."""
    names = sorted(name for name, puzzle in puzzles.items() if puzzle.problem.goal in goals)
    random.Random(seed).shuffle(names)
    return {name: puzzles[name] for name in names[:count]}


def _check(title: str, puzzles: dict[str, Puzzle], check: Callable[[Puzzle], int | None]) -> int:
    failures = replies = 0
    for name, puzzle in puzzles.items():
        try:
            replies += check(puzzle) or 0
        except Unsound as cause:
            failures += 1
            print(f"{name}: {cause}", flush=True)
    tried = f", against {replies:,} replies" if replies else ""
    print(f"{title}: {len(puzzles) - failures:,} of {len(puzzles):,} confirmed{tried}", flush=True)
    return failures


if __name__ == "__main__":
    app()
