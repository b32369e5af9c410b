"""The players' processes, which are kept from one game to the next, and the person at the console."""

import asyncio
from collections.abc import Callable
from functools import partial

from wuzi.arena.plan import HUMAN, Plan
from wuzi.players import HumanPlayer, Turn
from wuzi.rules import Command, Rule
from wuzi.runners.player_process import PlayerProcess, PlayerTimeout

# A large round robin starts some players again rather than keep them all in memory.
_MOST_IDLE = 16


class Console:
    """A person, with what the arena needs of a `PlayerProcess`."""

    async def new_game(self, rule: Rule, size: int, seed: int) -> None:
        pass

    async def act(self, turn: Turn, patience: float) -> Command:
        typing = asyncio.create_task(asyncio.to_thread(HumanPlayer().act, turn))
        try:
            await asyncio.wait([typing], timeout=patience)
            if not typing.done():
                raise PlayerTimeout(HUMAN, "the clock ran out")
            return typing.result()
        finally:
            turn.stop.set()
            await asyncio.wait([typing])  # or it could take a line that was meant for the next game

    async def close(self) -> None:
        pass


Contestant = PlayerProcess | Console


class Bench:
    def __init__(self, plan: Plan, say: Callable[[str], None]) -> None:
        self._plan, self._say = plan, say
        self._idle: list[tuple[int, Contestant]] = []
        self._everyone = set[Contestant]()

    def take(self, entrant: int) -> Contestant:
        for waiting in reversed(self._idle):
            if waiting[0] == entrant:
                self._idle.remove(waiting)
                return waiting[1]
        spec, relay = self._plan.players[entrant], partial(self._relay, entrant)
        new = (
            Console()
            if spec == HUMAN
            else PlayerProcess(spec, move_time=self._plan.move_time, on_output=relay)
        )
        self._everyone.add(new)
        return new

    async def give_back(self, entrant: int, contestant: Contestant) -> None:
        self._idle.append((entrant, contestant))
        if len(self._idle) > _MOST_IDLE:
            _, oldest = self._idle.pop(0)
            await oldest.close()
            self._everyone.remove(oldest)

    async def close(self) -> None:
        await asyncio.gather(*(contestant.close() for contestant in self._everyone))

    def _relay(self, entrant: int, line: str) -> None:
        self._say(f"{self._plan.names[entrant]}| {line}")
