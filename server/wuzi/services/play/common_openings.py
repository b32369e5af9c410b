"""The openings that are often played here. Whoever studies one need not have copied it."""

import asyncio
from collections import Counter
from collections.abc import Set

from wuzi.rules import Board, Color, Point
from wuzi.rules.likeness import fingerprint
from wuzi.services.node.time_source import TimeSource
from wuzi.store.guarded_positions import GuardedPositionStore
from wuzi.system.pacing import paced

# A position is common if this many of the last games to end reached it within their first moves.
_TIMES, _GAMES, _MOVES = 3, 1000, 14
_GOOD_FOR = 300_000


class CommonOpenings:
    def __init__(self, store: GuardedPositionStore, time: TimeSource) -> None:
        self._store = store
        self._time = time
        self._known: Set[int] = set()
        self._good_until = 0
        self._counting = asyncio.Lock()

    async def fingerprints(self) -> Set[int]:
        async with self._counting:
            if self._time.now() >= self._good_until:
                counts = Counter[int]()
                async for size, moves in paced(await self._store.recent_openings(_GAMES, _MOVES)):
                    counts.update(_reached(size, moves))
                self._known = {each for each, times in counts.items() if times >= _TIMES}
                self._good_until = self._time.now() + _GOOD_FOR
        return self._known


def _reached(size: int, moves: list[str]) -> set[int]:
    board, color, found = Board(size), Color.BLACK, set[int]()
    for move in moves:
        if move != "pass":
            board = board.place(Point.parse(move), color)
            if (each := fingerprint(board)) is not None:
                found.add(each)
        color = color.opponent
    return found
