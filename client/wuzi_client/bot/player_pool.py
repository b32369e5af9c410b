"""The pool of processes that run a bot's player."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from wuzi.players import HumanPlayer, Turn
from wuzi.rules import Command, Rule, Settings
from wuzi.runners.player_process import PlayerProcess

T = TypeVar("T")


class _Console:
    """A person at the terminal."""

    def __init__(self) -> None:
        self._keyboard = ThreadPoolExecutor(1)  # With one thread, prompts never overlap.

    async def start(self) -> None:
        """There is nothing to load."""

    async def new_game(self, rule: Rule, size: int) -> None:
        """A person can play anything."""

    async def act(self, turn: Turn, seconds: float) -> Command:
        return await self._ask(HumanPlayer().act, turn)

    async def accepts_draw(self, turn: Turn, seconds: float) -> bool:
        return await self._ask(HumanPlayer().accepts_draw, turn)

    async def close(self) -> None:
        self._keyboard.shutdown(wait=False)

    async def _ask(self, method: Callable[[Turn], T], turn: Turn) -> T:
        try:
            return await asyncio.wrap_future(self._keyboard.submit(method, turn))
        finally:
            turn.stop.set()


PooledPlayer = PlayerProcess | _Console


class PlayerPool:
    """Up to `size` copies of a player. As in the arena, each game gets a new instance of it."""

    def __init__(self, spec: str, size: int, move_time: float | None) -> None:
        self._all: list[PooledPlayer] = (
            [_Console()]
            if spec == "human"
            else [PlayerProcess(spec, move_time=move_time) for _ in range(size)]
        )
        self.spec = spec
        self.size = len(self._all)
        # Each idle player, with the id of the game that it played last.
        self._idle: dict[PooledPlayer, str | None] = dict.fromkeys(self._all)
        self._known: set[tuple[Rule, int]] = set()
        self._free = asyncio.Semaphore(self.size)

    async def start(self) -> None:
        """Load one copy, so that a player that cannot be loaded never goes online."""
        await self._all[0].start()

    async def check(self, settings: Settings) -> None:
        """Raise `PlayerFailure` unless the player can get ready for such a game."""
        if (settings.rule, settings.size) not in self._known:
            async with self.borrow(None, settings):
                self._known.add((settings.rule, settings.size))

    async def close(self) -> None:
        await asyncio.gather(*(player.close() for player in self._all))

    @asynccontextmanager
    async def borrow(self, game_id: str | None, settings: Settings) -> AsyncIterator[PooledPlayer]:
        async with self._free:
            player = min(
                self._idle,
                key=lambda each: (
                    self._idle[each] != game_id,
                    self._idle[each] is not None,
                    self._all.index(each),
                ),
            )
            last = self._idle.pop(player)
            try:
                if game_id is None or last != game_id:
                    last = None
                    await player.new_game(settings.rule, settings.size)
                    last = game_id
                yield player
            finally:
                self._idle[player] = last

    def release(self, game_id: str) -> None:
        self._idle.update({player: None for player, last in self._idle.items() if last == game_id})
