"""The game beside the cases, in a process of its own so that their work does not count as its wait.

For each move it prints when it was sent, how long the answer took, and the event loop's CPU time meanwhile.
"""

import asyncio
import sys
import time
from pathlib import Path

import httpx

from costly.positions import QUIET_MOVES, SIZE
from costly.visitor import Visitor

_PAUSE = 0.01


def loop_cpu_seconds(pid: int) -> float:
    """Of the main thread alone."""
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9


async def play(url: str, pid: int) -> None:
    async with httpx.AsyncClient(trust_env=False) as http:
        player = await Visitor.connect(url, (await http.post(f"{url}/api/v1/guests")).json(), set())

    while True:
        game = await player.solo_game(size=SIZE, clock={"initial": 600})
        for version, point in enumerate(QUIET_MOVES):
            began, cpu = time.monotonic(), loop_cpu_seconds(pid)
            await player.ask("move", game=game, version=version, point=point)
            print(began, time.monotonic() - began, loop_cpu_seconds(pid) - cpu, flush=True)
            await asyncio.sleep(_PAUSE)
        await player.ask("resign", game=game)


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1], int(sys.argv[2])))
