"""The players' processes, which are kept from one game to the next, and the person at the console."""

import asyncio
from collections.abc import Callable
from functools import partial

from wuzi.arena.plan import HUMAN, Plan
from wuzi.players import HumanPlayer, Turn
from wuzi.rules import Command, Rule
from wuzi.runners.player_process import PlayerProcess, PlayerTimeout

# A large round robin starts some players again rather than keep them all in memory.
_MAX_IDLE = 16


class ConsoleContestant:
    """A person at the console, behind the methods of `PlayerProcess` that the arena uses."""

    async def new_game(self, rule: Rule, size: int, seed: int) -> None:
        pass

    async def act(self, turn: Turn, time_limit: float) -> Command:
        typing = asyncio.create_task(asyncio.to_thread(HumanPlayer().act, turn))
        try:
            await asyncio.wait([typing], timeout=time_limit)
            if not typing.done():
                raise PlayerTimeout(HUMAN, "the clock ran out")
            return typing.result()
        finally:
            turn.stop.set()
            # Wait for the reading thread, which could otherwise take a line meant for the next game.
            await asyncio.wait([typing])

    async def close(self) -> None:
        pass


Contestant = PlayerProcess | ConsoleContestant


class Contestants:
    """Lends out a contestant for each game, and starts a new one only if none of that player's is idle."""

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
            ConsoleContestant()
            if spec == HUMAN
            else PlayerProcess(spec, move_time=self._plan.move_time, on_output=relay)
        )
        self._everyone.add(new)
        return new

    async def give_back(self, entrant: int, contestant: Contestant) -> None:
        self._idle.append((entrant, contestant))
        if len(self._idle) > _MAX_IDLE:
            _, oldest = self._idle.pop(0)
            await oldest.close()
            self._everyone.remove(oldest)

    async def close(self) -> None:
        await asyncio.gather(*(contestant.close() for contestant in self._everyone))

    def _relay(self, entrant: int, line: str) -> None:
        self._say(f"{self._plan.names[entrant]}| {line}")
