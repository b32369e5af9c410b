"""The engine's benchmarks. docs/engine.md holds the figures and the commands that gave them."""

import asyncio
import gc
import json
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from math import sqrt
from pathlib import Path

import typer

from wuzi.arena.contest import Contest, Observer
from wuzi.arena.plan import Plan
from wuzi.arena.starts import read_starts
from wuzi.engine.terms import Analysis, Position, SearchLimits, Stop
from wuzi.gomocup.brain_player import BrainPlayer
from wuzi.players import LEVELS, LevelPlayer, Turn
from wuzi.puzzles.calls import examine
from wuzi.puzzles.terms import Goal, Problem
from wuzi.records.typed_moves import points_in
from wuzi.rules import Board, Color, Point, Rule, Settings, Setup, TimeControl
from wuzi.rules.settings import MAX_INITIAL
from wuzi.runners.messages import Question, Solve
from wuzi.runners.runner import Runner

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)

OURS = Path(shutil.which("pbrain-wuzi", path=Path(sys.executable).parent) or "pbrain-wuzi")
# Seconds over its time that a move may take: a noisy machine should not decide a game.
TOLERANCE = 10
# Few games are won after this many moves, and playing them out would take most of a match's time.
DRAW_AFTER = 120


@app.command()
def peers(
    openings: Path,
    engines: list[Path],
    rule: Rule = Rule.FREESTYLE,
    games: int = 100,
    milliseconds: int = 200,
    jobs: int = 1,
    ours: Path = OURS,
    odds: float = 1,
    draw_after: int = DRAW_AFTER,
) -> None:
    """Play pbrain-wuzi against Gomocup engines, which get `odds` times its time."""
    for engine in engines:
        players = f"gomocup:{ours}", f"gomocup:{engine}"
        result = _match(players, rule, openings, games, milliseconds, jobs, odds, draw_after)
        print(f"{rule} against {engine.name}: {result}", flush=True)


@app.command()
def levels(
    openings: Path,
    games: int = 100,
    milliseconds: int = 200,
    jobs: int = 1,
    lowest: int = 1,
    highest: int = 8,
) -> None:
    """Play each level against the one below, and the first and the last against greedy."""
    pairings = [(f"level:{level}", f"level:{level - 1}") for level in LEVELS if lowest < level <= highest]
    pairings += [(f"level:{level}", "greedy") for level in (1, 8) if lowest <= level <= highest]
    for names in pairings:
        result = _match(names, Rule.FREESTYLE, openings, games, milliseconds, jobs)
        print(f"{' against '.join(names)}: {result}", flush=True)


def _match(
    players: tuple[str, str],
    rule: Rule,
    openings: Path,
    games: int,
    milliseconds: int,
    jobs: int,
    odds: float = 1,
    draw_after: int = DRAW_AFTER,
) -> str:
    """The first player's score, with twice its standard error."""
    settings = Settings(rule=rule, clock=TimeControl(MAX_INITIAL))
    plan = Plan(
        players=players,
        games=games + games % 2,
        settings=settings,
        starts=tuple(read_starts(openings, rule, settings.size)),
        move_time=milliseconds / 1000,
        tolerance=TOLERANCE,
        illegal_loses=True,
        jobs=jobs,
        time_odds=odds,
        draw_after=draw_after,
    )
    contest = Contest(plan, Observer())
    asyncio.run(contest.run())
    (first, second), pairs = contest.standings.players, contest.standings.pairs
    share = first.points[1] / plan.games
    # The two games from one start are not independent, so the error is taken over pairs.
    error = 2 * sqrt(sum((score - share) ** 2 for score in pairs.elements())) / pairs.total()
    wins, draws, losses = first.wins_draws_losses
    return (
        f"{share:.1%} ± {error:.1%} (+{wins} ={draws} -{losses});"
        f" {first.milliseconds_a_move:.0f} and {second.milliseconds_a_move:.0f} ms a move;"
        f" forfeits {first.forfeits} and {second.forfeits}"
    )


@app.command()
def forced_wins(positions: Path, seconds: float = 1) -> None:
    """Count the wins that the engine proves. Each line of the file is {"rule", "moves"}."""
    from wuzi.engine.engine import Engine

    engine, times = Engine(), []
    problems = [json.loads(line) for line in positions.read_text().splitlines()]
    for problem in problems:
        position, stop = _position(points_in(problem["moves"]), Rule(problem["rule"])), Stop()
        engine.prepare(position.rule)
        engine.clear()
        analysis = engine.analyze(
            position, SearchLimits(seconds=seconds), stop=stop, on_progress=partial(_stop_if_won, stop)
        )
        if _is_won(analysis):
            times.append(analysis.seconds)
    print(f"proved {len(times)} of {len(problems)}, in a median of {1000 * statistics.median(times):.1f} ms")


@app.command()
def agreement(positions: Path, milliseconds: int = 200) -> None:
    """Count how often the engine plays another's move. Each line of the file is {"moves", "played"}."""
    from wuzi.engine.engine import Engine

    engine, same = Engine(), []
    engine.prepare(Rule.FREESTYLE)
    for problem in map(json.loads, positions.read_text().splitlines()):
        engine.clear()
        position = _position(points_in(problem["moves"]), Rule.FREESTYLE)
        (line,) = engine.analyze(position, SearchLimits(seconds=milliseconds / 1000)).lines
        same.append(str(line.moves[0]) in problem["played"])
    share = statistics.mean(same)
    print(f"{share:.1%} ± {2 * sqrt(share * (1 - share) / len(same)):.1%} of {len(same)}")


@app.command()
def threads(openings: Path, games: int = 100, milliseconds: int = 200) -> None:
    """Play two threads against one. It needs two idle cores."""
    from wuzi.engine.engine import Engine

    engines, shares = [Engine(threads=2), Engine()], []

    def first_movers_score(position: Position, movers: list[Engine]) -> float:
        for ply in range(100):
            line = movers[ply % 2].analyze(position, SearchLimits(seconds=milliseconds / 1000)).lines[0]
            if line.wins_in is not None:
                return float((line.wins_in > 0) == (ply % 2 == 0))
            position = position.after(line.moves[0])
        return 0.5

    for start in islice(cycle(read_starts(openings, Rule.FREESTYLE, Settings().size)), games // 2):
        position = _position([point for _, point in start.plies() if point], Rule.FREESTYLE)
        shares.append(
            (first_movers_score(position, engines) + 1 - first_movers_score(position, engines[::-1])) / 2
        )
    error = 2 * statistics.stdev(shares) / sqrt(len(shares))
    print(f"two threads score {statistics.mean(shares):.1%} ± {error:.1%}")


def _is_won(analysis: Analysis) -> bool:
    return (analysis.lines[0].wins_in or 0) > 0


def _stop_if_won(stop: Stop, analysis: Analysis) -> None:
    if _is_won(analysis):
        stop.set()


@app.command()
def speed(openings: Path, rapfi: Path) -> None:
    """Compare nodes a second with Rapfi, each by its own count, on ten middle games at 1 s."""
    found: dict[Path, list[float]] = {OURS: [], rapfi: []}
    for number, start in enumerate(read_starts(openings, Rule.FREESTYLE, Settings().size)[:10]):
        moves, player = [point for _, point in start.plies() if point], LevelPlayer(6, number)
        while len(moves) < 12 and (point := player.play(_turn(moves))):
            moves.append(point)
        for path, speeds in found.items():
            brain = BrainPlayer(str(path))
            brain.play(replace(_turn(moves), move_time=1))
            log_lines = " ".join(brain.log_lines)
            brain.close()
            if reports := re.findall(r"(?i)speed (\d+)([KM]?)", log_lines):
                speeds.append(int(reports[-1][0]) * {"": 1, "K": 1e3, "M": 1e6}[reports[-1][1]])
    for path, speeds in found.items():
        print(
            f"{path.name}: median {statistics.median(speeds):,.0f} nodes a second in {len(speeds)} positions"
        )


@app.command()
def costs() -> None:
    """Measure pbrain-wuzi's start, the time to stop a search, and (on Linux) a worker's memory."""
    from wuzi.engine.engine import Engine

    starts = []
    for _ in range(5):
        began = time.perf_counter()
        with subprocess.Popen(
            [OURS], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        ) as brain:
            print("START 15", file=brain.stdin)
            assert next(brain.stdout or iter(())) == "OK\n"
            starts.append(time.perf_counter() - began)
    print(f"from launch to OK: median {statistics.median(starts):.2f} s")

    engine, delays = Engine(threads=2), []
    engine.prepare(Rule.FREESTYLE)
    gc.freeze()  # as pbrain-wuzi and the workers do
    for number in range(50):
        stop, thinking = Stop(), 0.02 + number / 1000
        position = _position(points_in("m13 j12 i11"), Rule.FREESTYLE)
        search = threading.Thread(target=partial(engine.analyze, position, SearchLimits(), stop=stop))
        search.start()
        time.sleep(thinking)
        began = time.perf_counter()
        stop.set()
        search.join()
        delays.append(time.perf_counter() - began)
    print(f"to stop two threads: longest {1000 * max(delays):.1f} ms")
    playing, solving = asyncio.run(_worker_megabytes())
    print(f"a worker's peak memory, after every level under every rule: {playing} MB")
    print(f"and after the exact solver has spent its budget on an open position: {solving} MB")


async def _worker_megabytes() -> tuple[int, int]:
    runner = Runner()
    await runner.ready()
    for level in LEVELS:
        for rule in Rule:
            await runner.ask(Question(f"level:{level}", "play", _turn(points_in("m13 j12 i11"), rule)), 60)
    playing = _peak_megabytes(runner.pid)
    twos = Setup(black=tuple(points_in("d4 e4 l4 l5 d11 e12 k11 l11")), white=(Point(0, 0),))
    for rule in Rule:
        await runner.ask(Solve(partial(examine, Problem(rule, 15, twos, Goal.THREATS))), 60)
    solving = _peak_megabytes(runner.pid)
    await runner.close()
    return playing, solving


def _peak_megabytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) >> 10


def _position(moves: list[Point], rule: Rule) -> Position:
    board = Board.of(black=moves[::2], white=moves[1::2])
    return Position(board, Color.WHITE if len(moves) % 2 else Color.BLACK, rule, tuple(moves[-2:]))


def _turn(moves: list[Point], rule: Rule = Rule.FREESTYLE) -> Turn:
    position = _position(moves, rule)
    return Turn(
        board=position.board, color=position.color, to_move=position.color, rule=rule, moves=tuple(moves)
    )


if __name__ == "__main__":
    app()
