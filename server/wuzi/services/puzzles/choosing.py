"""Choosing the next puzzle."""

import random
from dataclasses import dataclass, replace

from wuzi.protocol.errors import Rejection
from wuzi.protocol.puzzles import PuzzleQuery, PuzzleView
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.puzzles.library import Library
from wuzi.services.puzzles.showing import Showing
from wuzi.store.db.rows import User
from wuzi.store.puzzles.library import PuzzleStore
from wuzi.store.puzzles.misses import MissStore
from wuzi.store.puzzles.progress import ProgressStore
from wuzi.store.puzzles.rows import Kind

# The choice is among this many, nearest to a rating that strays this far from the user's.
_CANDIDATES, _SPREAD = 12, 50


@dataclass(kw_only=True)
class Choosing:
    library: Library
    showing: Showing
    store: PuzzleStore
    progress: ProgressStore
    misses: MissStore
    limits: Limits
    time: TimeSource

    async def next(self, user: User, query: PuzzleQuery) -> PuzzleView:
        self.limits.puzzles.take(user.id)
        puzzle_id = await (self._mistake(user, query) if query.mistakes else self._untried(user, query))
        if query.theme:
            stored = await self.library.find(puzzle_id)
            await self.progress.change(
                user.id, stored, self.time.now(), lambda progress: replace(progress, chosen_theme=query.theme)
            )
        return await self.showing.view(user, puzzle_id)

    async def _untried(self, user: User, query: PuzzleQuery) -> str:
        await self.library.stock_up()
        rating = (await self.progress.solver(user.id)).rating.rating
        target = rating + query.difficulty + random.uniform(-_SPREAD, _SPREAD)
        near = await self.store.nearest(
            user.id, target, _CANDIDATES, Kind(query.rule, query.goal, query.theme)
        )
        if not near:
            raise Rejection("no_puzzle_left", "There is no puzzle of that kind that you have not tried.")
        return random.choice(near)

    async def _mistake(self, user: User, query: PuzzleQuery) -> str:
        if found := await self.misses.next_unsolved(user.id, Kind(query.rule, query.goal, query.theme)):
            return found
        raise Rejection(
            "no_puzzle_left", "No unsolved win of that kind has been found in your reviewed games."
        )
