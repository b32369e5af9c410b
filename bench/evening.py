"""A busy evening: everything that people do on a site, all at once. Linux only.

docs/performance.md has the figures.
"""

import asyncio
import re
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import httpx
import typer

from load import past, servers
from load.driving import Postgres, each, run
from load.evening.games import Regulars, prepare_scripts
from load.evening.lobby import Lobby
from load.evening.site import Site
from load.evening.study import Study
from load.evening.tally import Act, Tally
from load.evening.tournament import PLAYERS, Tournament
from load.meters import Usage, usage

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

# At scale 1: how many there are,
GAMES, WATCHERS, SEEKERS, SPECTATORS, SOLVERS, USERS, PAST_GAMES = 250, 150, 40, 300, 25, 2000, 20_000
# and how many come in a second.
VISITS, HISTORY_PAGES, REVIEWS = 2, 2, 0.05
ROUNDS = 3
WARM_UP = 8
_HAS_ENGINE = re.compile(r"^wuzi_engine_workers\S* [1-9]", re.MULTILINE)


@app.command()
def main(
    postgres: Postgres,
    scale: Annotated[
        float, typer.Option(min=0.25, max=10, help="Multiplies all but the Swiss's players.")
    ] = 1,
    seconds: Annotated[int, typer.Option(min=40, max=600)] = 80,
    workers: Annotated[
        int, typer.Option(min=1, max=16, help="Nodes on one port. It needs redis-server.")
    ] = 1,
    other: Annotated[Path | None, typer.Option(help="Another checkout's Python, to measure instead.")] = None,
) -> None:
    """Live games, the lobby, a Swiss with spectators, puzzles, reviews, history pages and visits, together.

    It fails if anything is refused, takes a minute, or is not done in both halves of the time.
    """

    async def measure() -> None:
        prepare_scripts()
        async with AsyncExitStack() as stack:
            url = stack.enter_context(servers.scratch_database(postgres, "evening"))
            redis = (
                servers.redis_url(await stack.enter_async_context(servers.redis())) if workers > 1 else None
            )
            server = await stack.enter_async_context(
                servers.wuzi_on(url, computer=True, python=other, redis_url=redis, workers=workers)
            )
            await _engines_are_ready(server.port, workers)
            users = round(scale * USERS) + PLAYERS
            past.fill(url, users=users, games=round(scale * PAST_GAMES))
            site = Site(server.port, past.sign_in(url, users))
            stack.push_async_callback(site.close)
            used, sockets = await _evening(site, partial(usage, server.pid, url), scale, seconds)
        _report(site.tally, used, sockets)

    run(measure())


async def _engines_are_ready(port: int, nodes: int) -> None:
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        while len(_HAS_ENGINE.findall((await http.get(f"http://127.0.0.1:{port}/metrics")).text)) < nodes:  # noqa: ASYNC110
            await asyncio.sleep(0.5)


async def _evening(site: Site, meter: Callable[[], Usage], scale: float, seconds: int) -> tuple[Usage, int]:
    """What it used, and how many sockets were open at the end. The first error ends it."""
    swiss, study = await _gather_people(site, scale, seconds)
    site.all_here.set()
    await asyncio.sleep(WARM_UP)
    before = await asyncio.to_thread(meter)
    site.tally.open(seconds)
    site.spawn(swiss.play(seconds / ROUNDS))
    site.spawn(study.review_within(seconds))
    with suppress(TimeoutError):
        await asyncio.wait_for(site.has_failed.wait(), seconds)
    used, sockets = await asyncio.to_thread(meter) - before, len(site.online)
    await site.tally.finish()
    return used, sockets


async def _gather_people(site: Site, scale: float, seconds: int) -> tuple[Tournament, Study]:
    swiss, regulars, lobby = await Tournament.create(site), Regulars(site), Lobby(site)
    study = Study(site, regulars.finished)
    await lobby.add_watcher(times_seeks=True)
    for add, count in (
        (study.add_game_to_review, REVIEWS * seconds),
        (regulars.add_pair, GAMES),
        (swiss.add_spectator, SPECTATORS),
        (lobby.add_watcher, WATCHERS),
        (lobby.add_seeker, SEEKERS),
        (study.add_solver, SOLVERS),
    ):
        await each([add] * max(3, round(scale * count)), at_once=50)
    site.spawn(site.at_random(scale * VISITS, lobby.visit))
    site.spawn(site.at_random(scale * HISTORY_PAGES, study.read_history))
    return swiss, study


def _report(tally: Tally, used: Usage, sockets: int) -> None:
    print(f"{'':38}{'done':>8}{'a second':>10}{'p50 ms':>10}{'p99 ms':>10}{'longest':>10}")
    for act, waits in tally.waits.items():
        figures = [1000 * tally.percentile(act, share) for share in (0.5, 0.99, 1)] if waits else []
        print(f"{act:38}{len(waits):8,}{len(waits) / used.seconds:10.1f}", *(f"{it:9,.1f}" for it in figures))
    pushes = (f"{count / used.seconds:,.0f} {type.decode()}" for type, count in tally.pushes.most_common(6))
    print(f"{sockets:,} sockets got these pushes a second: {', '.join(pushes)}.")
    rate = used / used.seconds
    print(
        f"Share of a core: server {rate.server_cpu:.0%}, engine {rate.engine_cpu:.0%},"
        f" PostgreSQL {rate.postgres_cpu:.0%}, load generator {rate.generator_cpu:.0%}."
        f" {rate.commits:.0f} commits and {rate.wal_bytes / 1000:,.0f} KB of WAL a second."
    )
    failures = [f"{count} times, {error}" for error, count in tally.errors.most_common()]
    stalled = [*tally.stalled(), *([] if tally.pushes[b"wall"] else ["The tournament's wall"])]
    failures = failures or [f"Stalled: {part}" for part in stalled]
    if failures:
        sys.exit("\n".join(failures))
    print(f"No errors. The p99 of a move is {1000 * tally.percentile(Act.MOVE, 0.99):.1f} ms.")


if __name__ == "__main__":
    app()
