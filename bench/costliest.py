"""What the costliest input to each route and socket request does to a game beside it. It needs Linux.

    python bench/costliest.py [--postgres postgresql://me@127.0.0.1] [CASE ...]

It fails if a move waits over 100 ms, if the server and its workers outgrow 2 GB, or if a route or request has
no case. A feature adds its cases as one more module in costly/cases.
"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import ExitStack

from costly.case import all_cases
from costly.stage import MEMORY_CAP, Measure, open_stage
from costly.surface import surface
from load.servers import scratch_database

LONGEST_DELAY = 0.1


def show(measure: Measure) -> None:
    figures = measure.delay, measure.busy, measure.cpu
    columns = "".join(f"{1000 * figure:9.0f}" for figure in figures)
    mark = "  TOO SLOW" if measure.delay > LONGEST_DELAY else ""
    print(f"  {measure.name:66}{columns}{measure.memory / 2**20:9.0f}{mark}", flush=True)


async def main(postgres: str | None, names: list[str]) -> list[str]:
    """What fell short."""
    cases, measures = all_cases(), list[Measure]()
    if unknown := set(names) - cases.keys():
        return [f"There is no case {', '.join(unknown)}. The cases are {', '.join(cases)}."]
    print(
        "delay: the longest wait for a move. busy: the most CPU time that the event loop spent in one wait."
    )
    print(
        "cpu: the event loop's CPU time in all, with the game's. peak: the server's and its workers' memory."
    )
    print(f"{'':68}{'delay ms':>9}{'busy ms':>9}{'cpu ms':>9}{'peak MB':>9}")
    for name in names or cases:
        print(name, flush=True)
        with ExitStack() as stack:
            if postgres:
                url = stack.enter_context(scratch_database(postgres, "costliest"))
            else:
                url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/wuzi.db"
            async with open_stage(
                url, show, computer=cases[name].computer, limits=cases[name].limits
            ) as stage:
                await cases[name].run(stage)
        measures += stage.measures
    failures = [f"A move waited too long: {each.name}" for each in measures if each.delay > LONGEST_DELAY]
    failures += [f"Too much memory: {each.name}" for each in measures if each.memory > MEMORY_CAP]
    if not names:
        missing = surface().difference(*(each.sent for each in measures))
        failures += [f"No case sends {each}" for each in sorted(missing)]
    return failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--postgres", help="a server's URL, without a database. The default is SQLite")
    parser.add_argument("cases", nargs="*", metavar="CASE", help="all, by default")
    options = parser.parse_args()
    sys.exit("\n".join(asyncio.run(main(options.postgres, options.cases))) or None)
