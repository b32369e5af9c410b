"""The processes in which a bot thinks."""

import asyncio
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager

from wuzi.players import HumanPlayer, Turn
from wuzi.rules import Command, Resign
from wuzi.runners.player_process import PlayerProcess


class _Console:
    """A person at the terminal. Their thread is a daemon, since nothing can interrupt a prompt."""

    def __init__(self) -> None:
        self._asking: tuple[int, Future[Command]] | None = None

    async def start(self) -> None:
        """There is nothing to load."""

    async def act(self, turn: Turn, patience: float) -> Command:
        if self._asking is None or (self._asking[1].done() and self._asking[0] != turn.version):
            self._asking = turn.version, Future()
            threading.Thread(target=self._ask, args=(turn, self._asking[1]), daemon=True).start()
        command = await asyncio.shield(asyncio.wrap_future(self._asking[1]))
        self._asking = None
        return command

    async def accepts_draw(self, turn: Turn, patience: float) -> bool:
        return False

    async def close(self) -> None:
        """There is nothing to end."""

    def _ask(self, turn: Turn, answer: Future[Command]) -> None:
        try:
            answer.set_result(HumanPlayer().act(turn))
        except EOFError:
            answer.set_result(Resign())


Thinker = PlayerProcess | _Console


class Stable:
    """Up to `size` copies of a player. A game gets the one that it had last, which may remember it."""

    def __init__(self, spec: str, size: int, move_time: float | None) -> None:
        self._all: list[Thinker] = (
            [_Console()]
            if spec == "human"
            else [PlayerProcess(spec, move_time=move_time) for _ in range(size)]
        )
        self.spec = spec
        self.size = len(self._all)
        self._idle: dict[Thinker, str | None] = dict.fromkeys(self._all)  # with the game that each had last
        self._free = asyncio.Semaphore(self.size)

    async def start(self) -> None:
        """Load one copy, so that a player that cannot be loaded never goes online."""
        await self._all[0].start()

    async def close(self) -> None:
        await asyncio.gather(*(thinker.close() for thinker in self._all))

    @asynccontextmanager
    async def borrow(self, game_id: str) -> AsyncIterator[Thinker]:
        async with self._free:
            thinker = min(
                self._idle,
                key=lambda each: (
                    self._idle[each] != game_id,
                    self._idle[each] is not None,
                    self._all.index(each),
                ),
            )
            del self._idle[thinker]
            try:
                yield thinker
            finally:
                self._idle[thinker] = game_id

    def release(self, game_id: str) -> None:
        self._idle.update({thinker: None for thinker, last in self._idle.items() if last == game_id})
