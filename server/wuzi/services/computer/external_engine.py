"""A Gomocup engine from the server's configuration. No request can name a program, only one of these."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from wuzi.players import Turn
from wuzi.rules import Board, Color, Command, Rule
from wuzi.runners.player_process import PlayerFailure, PlayerProcess

# Seconds, as for level 8.
_MOVE_TIME = 3
_PATIENCE = 15


class ExternalEngine:
    """Up to `copies` processes of one engine, each of which can take a move of any game."""

    def __init__(self, name: str, path: Path, copies: int) -> None:
        self.name = name
        self._path = path
        self._all = [
            PlayerProcess(f"gomocup:{path}", move_time=_MOVE_TIME, low_priority=True) for _ in range(copies)
        ]
        # Last in, first out, so that a second copy starts only when the first is busy.
        self._idle = asyncio.LifoQueue[PlayerProcess]()
        for process in self._all:
            self._idle.put_nowait(process)
        self._games_known: set[tuple[Rule, int]] = set()

    async def check(self, rule: Rule, size: int) -> None:
        """Raise `PlayerFailure` unless it plays that game. The protocol has no way to ask but to try."""
        if (rule, size) not in self._games_known:
            await self.act(
                Turn(board=Board(size), color=Color.BLACK, to_move=Color.BLACK, rule=rule, time_left=2)
            )
            self._games_known.add((rule, size))

    async def act(self, turn: Turn) -> Command:
        began = asyncio.get_running_loop().time()
        async with self._borrow() as process:
            waited = asyncio.get_running_loop().time() - began
            return await process.act(replace(turn, time_left=turn.time_left - waited), _PATIENCE)

    async def close(self) -> None:
        await asyncio.gather(*(process.close() for process in self._all))

    @asynccontextmanager
    async def _borrow(self) -> AsyncIterator[PlayerProcess]:
        process = await self._idle.get()
        try:
            yield process
        except PlayerFailure as failure:
            # Users may see the cause, and the server's paths are none of their business.
            raise PlayerFailure(self.name, failure.cause.replace(str(self._path), self.name)) from failure
        finally:
            self._idle.put_nowait(process)
