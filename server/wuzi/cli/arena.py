"""`wuzi arena`."""

import io
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal, NoReturn

from typer import Argument, Exit, Option

from wuzi.arena.archive import Archive
from wuzi.arena.entries import other_files, read_entries
from wuzi.arena.plan import HUMAN, Plan
from wuzi.arena.sprt import Sprt
from wuzi.arena.starts import read_starts
from wuzi.records.text import one_line
from wuzi.rules import Opening, Rule, Settings, TimeControl
from wuzi.rules.settings import MAX_INITIAL

_MOST_JOBS_UNASKED = 8
_SPRT_GAMES, _SPRT_ELO = 20_000, 1000


def arena(
    players: Annotated[
        list[str] | None,
        Argument(
            metavar="PLAYER PLAYER...",
            help="human, random, attacker, greedy, level:N, file.py:Class, entry:PATH or gomocup:PATH.",
        ),
    ] = None,
    games: Annotated[
        int | None, Option(min=1, help="Games between each two players.", show_default="1, or 2 an opening")
    ] = None,
    rule: Annotated[Rule, Option(case_sensitive=False, help="What wins.")] = Rule.FREESTYLE,
    size: Annotated[int, Option(help="The board's size.")] = 15,
    opening: Annotated[Opening, Option(case_sensitive=False, help="The opening rule.")] = Opening.FREE,
    fouls: Annotated[Literal["refuse", "lose", "claim"], Option(help="What a Renju foul does.")] = "refuse",
    openings: Annotated[
        Path | None, Option(help="A file of positions to start from, each played with both colors.")
    ] = None,
    time: Annotated[int, Option(metavar="SECONDS", help="Each player's time for a game.")] = 600,
    increment: Annotated[int, Option(metavar="SECONDS", help="Added after each move.")] = 0,
    move_time: Annotated[float | None, Option(metavar="SECONDS", help="A bot's time for each move.")] = None,
    tolerance: Annotated[
        float, Option(metavar="SECONDS", help="How far a bot may overrun --move-time before it loses.")
    ] = 1,
    illegal: Annotated[Literal["retry", "lose"], Option(help="What an illegal move does.")] = "retry",
    sprt: Annotated[
        tuple[float, float] | None,
        Option(metavar="LOW HIGH", help="Stop once the first player is shown to lead by LOW or by HIGH Elo."),
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, max=256, help="Games at a time.", show_default="one a core, up to 8")
    ] = None,
    seed: Annotated[int | None, Option(help="Repeat an earlier contest.", show_default="a new one")] = None,
    output: Annotated[
        Path, Option("--output", "-o", help="A new .sgf file for the games, or a folder to make one in.")
    ] = Path(),
    as_json: Annotated[bool, Option("--json", help="End with one line of JSON.")] = False,
    entries: Annotated[
        Path | None, Option(metavar="FOLDER", help="Enter each NAME.py and each subfolder, under its name.")
    ] = None,
    broken: Annotated[
        Literal["stop", "lose"], Option(help="What a player that does not load does.")
    ] = "stop",
    own_folder: Annotated[bool, Option(help="Run each bot in the folder that it lies in.")] = True,
    memory: Annotated[
        int | None, Option(metavar="MB", min=200, max=1_000_000, help="The most that a bot may use.")
    ] = None,
    logs: Annotated[
        Path | None, Option(metavar="FOLDER", help="Keep each player's output and results in a file there.")
    ] = None,
    page: Annotated[
        Path | None, Option(metavar="FILE", help="A new .html file, with the crosstable and every game.")
    ] = None,
) -> None:
    """Play a match or a round robin between bots, engines and people."""
    try:
        settings = Settings(
            rule=rule, size=size, opening=opening, fouls=fouls, clock=TimeControl(time, increment)
        )
        if openings and opening is not Opening.FREE:
            _fail("Give either --opening, a rule, or --openings, a file of positions.")
        starts = tuple(read_starts(openings, rule, size)) if openings else ()
        players = [*(players or ()), *(read_entries(entries) if entries else ())]
    except ValueError as error:
        _fail(str(error))
    if entries and (others := other_files(entries)):
        print(f"Left out, being neither a Python file nor a folder: {', '.join(others)}.", file=sys.stderr)
    plan = Plan(
        players=tuple(players),
        games=games or (_SPRT_GAMES if sprt else 2 * len(starts) or 1),
        settings=settings,
        starts=starts,
        move_time=move_time,
        tolerance=tolerance,
        illegal_loses=illegal == "lose",
        seed=random.randrange(1_000_000) if seed is None else seed,
        jobs=1 if HUMAN in players else jobs or min(_cores(), _MOST_JOBS_UNASKED),
        sprt=Sprt(*sprt) if sprt else None,
        broken_loses=broken == "lose",
        own_folder=own_folder,
        memory=memory,
    )
    _check(plan)
    # Imported only now, so that the other commands do not wait for NumPy.
    from wuzi.arena.contest import CannotStart
    from wuzi.arena.logs import Logs
    from wuzi.arena.page import MAX_GAMES, ResultsPage
    from wuzi.arena.terminal import run_in_terminal

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if page and plan.total > MAX_GAMES:
        _fail(f"A page holds {MAX_GAMES:,} games, and this contest has {plan.total:,}.")
    with _saving("--page", page):
        results_page = ResultsPage(page, plan) if page else None
    with _saving("--logs", logs):
        log_files = Logs(logs, plan.names) if logs else None
    try:
        raise Exit(
            run_in_terminal(plan, _archive(output), as_json=as_json, logs=log_files, page=results_page)
        )
    except CannotStart as failures:
        _fail(*failures.args)


def _check(plan: Plan) -> None:
    if len(plan.players) < 2:
        _fail("Name at least two players, as in: wuzi arena human greedy")
    if plan.move_time is not None and not 0 < plan.move_time <= MAX_INITIAL:
        _fail(f"--move-time must be more than 0 and at most {MAX_INITIAL} seconds.")
    if not 0 <= plan.tolerance <= MAX_INITIAL:
        _fail(f"--tolerance must be from 0 to {MAX_INITIAL} seconds.")
    if plan.sprt and len(plan.players) > 2:
        _fail("--sprt is for a match between two players.")
    if plan.sprt and not -_SPRT_ELO <= plan.sprt.low < plan.sprt.high <= _SPRT_ELO:
        _fail(f"--sprt takes a lower and then a higher Elo, each within {_SPRT_ELO} of 0, as in --sprt 0 20.")


def _archive(output: Path) -> Archive:
    if output.suffix.lower() not in ("", ".sgf") and not output.is_dir():
        _fail(f"Games are saved as SGF, so --output is a .sgf file or a folder, not {output}.")
    with _saving("--output", output):
        return Archive(output)


@contextmanager
def _saving(option: str, path: Path | None) -> Iterator[None]:
    try:
        yield
    except FileExistsError as error:
        _fail(f"{error.filename} exists, and is never replaced. Choose another {option}.")
    except OSError as error:
        what = {"--output": "games", "--logs": "logs", "--page": "page"}[option]
        _fail(f"The {what} cannot be saved in {path}: {error.strerror}. Choose another {option}.")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _fail(*messages: str) -> NoReturn:
    sys.exit("\n".join(f"wuzi: {one_line(message)}" for message in messages))
