"""Make the stock of puzzles from the engine's own games. docs/puzzle-stock.md gives the recipe.

Each stage keeps its results in a folder and skips those that are there, so it can be stopped at any time.
"""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from puzzle_making.finding import finds
from puzzle_making.games import PlayedGame, play_batch
from puzzle_making.sifting import Candidate, best_of
from puzzle_making.twins import without_twins
from wuzi.puzzles import stock
from wuzi.puzzles.examine import measure
from wuzi.puzzles.terms import Goal, Puzzle

# Which batches of games are searched for each goal. Long wins by fours are rare, but quick to look for.
BATCHES = {Goal.DEFEND: range(48), Goal.THREATS: range(96, 128), Goal.FOURS: range(128)}

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)
Goals = Annotated[list[Goal] | None, typer.Option("--goal", help="Only this goal.")]


@app.command()
def play(folder: Path) -> None:
    """Play the games."""
    folder.mkdir(parents=True, exist_ok=True)
    for batch in BATCHES[Goal.FOURS]:
        _keep(folder / f"{batch}.games", partial(play_batch, batch))


@app.command()
def find(folder: Path, goals: Goals = None) -> None:
    """Find the positions in which a goal can be reached."""
    for goal in goals or Goal:
        for batch in BATCHES[goal]:
            _keep(folder / f"{batch}.{goal}.finds", partial(_found, folder, batch, goal))


@app.command()
def sift(folder: Path, goals: Goals = None) -> None:
    """Solve and measure the best find of each game."""
    for goal in goals or Goal:
        for batch in BATCHES[goal]:
            _keep(folder / f"{batch}.{goal}.sifted", partial(_sifted, folder, batch, goal))


@app.command()
def choose(folder: Path, path: Path = stock.SHIPPED) -> None:
    """Write the stock. A game gives one puzzle at most, so that no two show the same win."""
    chosen, used_games = dict[str, Puzzle](), set[tuple[int, int]]()
    for goal, batches in BATCHES.items():
        for batch in batches:
            games = _games(folder, batch)
            for candidate in map(Candidate.parse, _lines(folder / f"{batch}.{goal}.sifted")):
                if (batch, candidate.game) not in used_games:
                    used_games.add((batch, candidate.game))
                    puzzle = candidate.puzzle(games[candidate.game], goal)
                    chosen.setdefault(stock.puzzle_id(puzzle.problem), puzzle)
    _write(path, without_twins(chosen.values()))


@app.command()
def rate(path: Path = stock.SHIPPED, jobs: int = os.cpu_count() or 1) -> None:
    """Rate the stock's puzzles again, as any change to the engine's levels calls for."""
    with ProcessPoolExecutor(jobs) as pool:
        puzzles = list(pool.map(_rated, stock.read(path).values(), chunksize=20))
    _write(path, puzzles)


def _write(path: Path, found: Iterable[Puzzle]) -> None:
    puzzles = sorted(found, key=lambda puzzle: puzzle.rating)
    stock.write(path, puzzles)
    for counts in (
        Counter(f"{puzzle.problem.goal} {puzzle.problem.rule}" for puzzle in puzzles),
        Counter(theme for puzzle in puzzles for theme in puzzle.themes),
        Counter(f"from {puzzle.rating // 300 * 300:4}" for puzzle in puzzles),
    ):
        print(", ".join(f"{name}: {count}" for name, count in sorted(counts.items())))
    print(len(puzzles), "puzzles")


def _rated(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, rating=measure(puzzle.problem, puzzle.solution)[1].rating)


def _sifted(folder: Path, batch: int, goal: Goal) -> Iterator[Candidate]:
    found = map(json.loads, _lines(folder / f"{batch}.{goal}.finds"))
    for number, (game, own_finds) in enumerate(zip(_games(folder, batch), found, strict=True)):
        if candidate := best_of(number, game, goal, own_finds):
            yield candidate


def _found(folder: Path, batch: int, goal: Goal) -> Iterator[str]:
    return (json.dumps(list(finds(game, goal))) for game in _games(folder, batch))


def _games(folder: Path, batch: int) -> list[PlayedGame]:
    return [PlayedGame.parse(line) for line in _lines(folder / f"{batch}.games")]


def _lines(path: Path) -> list[str]:
    if not path.exists():
        raise typer.BadParameter(f"{path} is missing. Run the stages in order: play, find, sift, choose.")
    return path.read_text("ascii").splitlines()


def _keep(path: Path, make: Callable[[], Iterable[object]]) -> None:
    """The file appears only when it is whole."""
    if not path.exists():
        unfinished = path.with_name(f"{path.name}.unfinished")
        unfinished.write_text("".join(f"{line}\n" for line in make()), "ascii")
        print(unfinished.replace(path).name, flush=True)


if __name__ == "__main__":
    app()
