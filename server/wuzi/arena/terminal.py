"""A contest at the terminal, from loading the players to the crosstable."""

import asyncio
import signal
from contextlib import suppress

from wuzi.arena import report
from wuzi.arena.archive import Archive
from wuzi.arena.contest import Contest
from wuzi.arena.display import Display
from wuzi.arena.logs import Logs
from wuzi.arena.page import ResultsPage
from wuzi.arena.plan import HUMAN, Plan
from wuzi.arena.referee import Referee
from wuzi.records.text import one_line

_INTERRUPTED = 130


def run_in_terminal(
    plan: Plan, archive: Archive, *, as_json: bool, logs: Logs | None = None, page: ResultsPage | None = None
) -> int:
    """Run the contest, print its results, and give the exit status. Raises CannotStart."""
    display, endings = Display(plan), list[str]()

    def on_game(played: Referee) -> None:
        archive.add(played.record())
        if page:
            page.add(played)
        if HUMAN in plan.players:
            print(f"\n{report.ending(played)}", flush=True)
        elif plan.total == 1:
            # It is printed later, once the live board has been erased.
            endings.append(report.ending(played))

    contest, status = Contest(plan, display, on_game, logs), 0
    try:
        with display.showing():
            asyncio.run(_run(contest))
    except (KeyboardInterrupt, asyncio.CancelledError):
        status = _INTERRUPTED
    finally:
        archive.close()

    standings, path = contest.standings, str(archive.path) if archive.games else None
    print(*endings, report.crosstable(standings), sep="\n")
    if plan.sprt:
        print(report.sprt_line(plan, standings))
    games = f"{standings.games} game{'s' * (standings.games != 1)}"
    saved = f" Saved in {one_line(path)}." if path else ""
    print(f"{'Stopped after ' if status else ''}{games}, with --seed {plan.seed}.{saved}", flush=True)
    failures = []
    if archive.error:
        failures.append(f"only {archive.games} of the games could be saved: {archive.error.strerror}")
    if logs and logs.error:
        failures.append(f"the logs are not whole: {logs.error.strerror}")
    if page and standings.games:
        try:
            page.write(standings)
        except OSError as error:
            failures.append(f"the page could not be written: {error.strerror}")
    for failure in failures:
        display.say(f"wuzi: {failure}.")
    if as_json:
        print(report.as_json(plan, standings, path))
    return status or int(bool(failures))


async def _run(contest: Contest) -> None:
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    await contest.run()
