"""How long an attempt at a puzzle takes, over HTTP, on a server of its own that has judged nothing yet.

    python bench/puzzles.py [--puzzles 100] [--seed 1] [--postgres postgresql://me@127.0.0.1]

A guest plays a seeded sample of the stock, of each goal, to the end. Before each right move they try
another, on a point near the stones. No move is sent twice, so no judgment comes from the cache.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from math import ceil

from load.servers import scratch_database, wuzi_on
from wuzi.puzzles import stock
from wuzi.puzzles.terms import Goal
from wuzi.rules import Board, Color, Point
from wuzi.rules.symmetry import symmetries
from wuzi.rules.threats import has_four, has_open_three
from wuzi_client import AttemptResult, PuzzleView, Refused, Rest

# Milliseconds for each attempt, by goal and by what came of it.
Times = dict[tuple[str, str], list[float]]


def tempting_move(board: Board, color: Color, barred: set[Point], chance: random.Random) -> Point:
    """Half the time a four or a three, if there is one: those take a search to refute, and others do not."""
    stones = [stone for each in Color for stone in board.stones(each)]
    near = [
        point
        for point in board.empty_points()
        if point not in barred and any(max(abs(point.x - x), abs(point.y - y)) <= 2 for x, y in stones)
    ]
    forcing = [
        point
        for point in near
        if any(
            has(board.place(point, color), color) and not has(board, color)
            for has in (has_four, has_open_three)
        )
    ]
    return chance.choice(forcing if forcing and chance.random() < 0.5 else near)


async def timed(rest: Rest, puzzle: PuzzleView, moves: list[Point], times: Times) -> AttemptResult | None:
    result, began = None, time.perf_counter()
    try:
        result = await rest.attempt_puzzle(puzzle.id, moves)
    except Refused as refusal:
        if refusal.code != "move_unsettled":
            raise
    times[puzzle.goal, result.status if result else "unsettled"].append(1000 * (time.perf_counter() - began))
    return result


async def play(rest: Rest, puzzle_id: str, chance: random.Random, times: Times) -> None:
    puzzle, moves = await rest.puzzle(puzzle_id), list[Point]()
    setup, forbidden = puzzle.position.setup, puzzle.forbidden
    while True:
        right = await right_move(rest, puzzle, moves)
        board = replace(setup, moves=(*setup.moves, *moves)).board(puzzle.position.size)
        other = tempting_move(board, setup.to_move, {right, *forbidden}, chance)
        await timed(rest, puzzle, [*moves, other], times)
        result = await timed(rest, puzzle, [*moves, right], times)
        if result and result.status == "failed":
            raise RuntimeError(f"The server's own hint failed in puzzle {puzzle_id}.")
        if not (result and result.reply):
            return
        moves += right, result.reply
        forbidden = result.forbidden


async def right_move(rest: Rest, puzzle: PuzzleView, moves: list[Point]) -> Point:
    """The first comes from the stock, since a hint would end the rated attempt before it had been timed."""
    if moves:
        return (await rest.puzzle_hint(puzzle.id, moves)).point
    shipped = stock.load()[puzzle.id]
    return next(
        turn(shipped.solution[0])
        for turn in symmetries(shipped.problem.size)
        if stock.turned(shipped.problem, turn).setup == puzzle.position.setup
    )


def show(name: str, times: list[float]) -> None:
    ordered = sorted(times)
    figures = (ordered[ceil(share * len(ordered)) - 1] for share in (0.5, 0.95, 0.99, 1))
    print(f"{name:20}{len(ordered):9}" + "".join(f"{figure:9.1f}" for figure in figures))


async def main(count: int, seed: int, postgres: str | None) -> None:
    chance, times = random.Random(seed), defaultdict[tuple[str, str], list[float]](list)
    sample = [
        id
        for goal in Goal
        for id in chance.sample(
            [id for id, puzzle in stock.load().items() if puzzle.problem.goal is goal], count
        )
    ]
    chance.shuffle(sample)
    with ExitStack() as stack:
        if postgres:
            url = stack.enter_context(scratch_database(postgres, "puzzles"))
        else:
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/wuzi.db"
        async with wuzi_on(url, computer=True) as server, Rest(f"127.0.0.1:{server.port}") as rest:
            await rest.become_guest()
            while "wuzi_engine_workers 0" in await rest.metrics():  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            await rest.next_puzzle()
            for id in sample:
                await play(rest, id, chance, times)
    print(f"{'milliseconds':20}{'attempts':>9}{'median':>9}{'95%':>9}{'99%':>9}{'longest':>9}")
    for (goal, status), own in sorted(times.items()):
        show(f"{goal}, {status}", own)
    show("all", [each for own in times.values() for each in own])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--puzzles", type=int, default=100, help="how many of each goal")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", help="a server's URL, without a database. The default is SQLite")
    options = parser.parse_args()
    asyncio.run(main(options.puzzles, options.seed, options.postgres))
