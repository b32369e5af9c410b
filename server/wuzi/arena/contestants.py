"""The players' processes, which are kept from one game to the next, and the person at the console."""

import asyncio
from collections.abc import Callable

from wuzi.arena.plan import HUMAN, Plan
from wuzi.players import HumanPlayer, Turn
from wuzi.rules import Command, Rule
from wuzi.runners.messages import Confinement
from wuzi.runners.player_process import PlayerProcess, PlayerTimeout

# A large round robin starts some players again rather than keep them all in memory.
_MAX_IDLE = 32

# Is given a player's index, its game's number or None while it loads, and a line that it printed.
OnOutput = Callable[[int, int | None, str], None]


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

    def __init__(self, plan: Plan, on_output: OnOutput) -> None:
        self._plan, self._on_output = plan, on_output
        self._idle: list[tuple[int, Contestant]] = []
        self._latest_game: dict[Contestant, int | None] = {}

    def take(self, entrant: int, game: int | None = None) -> Contestant:
        if waiting := next((waiting for waiting in reversed(self._idle) if waiting[0] == entrant), None):
            self._idle.remove(waiting)
        contestant = waiting[1] if waiting else self._new(entrant)
        self._latest_game[contestant] = game
        return contestant

    async def give_back(self, entrant: int, contestant: Contestant) -> None:
        # Everybody else plays before this one does again, so it is the one to do without.
        if len(self._idle) < _MAX_IDLE:
            self._idle.append((entrant, contestant))
        else:
            await contestant.close()
            del self._latest_game[contestant]

    async def close(self) -> None:
        await asyncio.gather(*(contestant.close() for contestant in self._latest_game))

    def _new(self, entrant: int) -> Contestant:
        plan = self._plan
        if plan.players[entrant] == HUMAN:
            return ConsoleContestant()
        process: PlayerProcess = PlayerProcess(
            plan.players[entrant],
            move_time=plan.move_time_of(entrant),
            on_output=lambda line: self._on_output(entrant, self._latest_game.get(process), line),
            confinement=Confinement(plan.own_folder, plan.memory),
        )
        return process
