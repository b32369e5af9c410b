"""The list of the wins that a user has missed in their own games."""

from dataclasses import dataclass

from wuzi.protocol.puzzles import Mistake, MistakePage
from wuzi.services.history.cursors import ID, NUMBER, next_cursor, read_cursor
from wuzi.services.node.limits import Limits
from wuzi.services.puzzles.missed_wins import MissedWins
from wuzi.services.puzzles.showing import Showing
from wuzi.store.db.rows import User
from wuzi.store.puzzles.misses import MissStore

PAGE = 20
# A review is filed by its moves, so finding a game's earlier review means replaying the game.
GAMES_LOOKED_BACK = 200


@dataclass(kw_only=True)
class Mistakes:
    store: MissStore
    search: MissedWins | None
    showing: Showing
    limits: Limits

    async def page(self, user: User, cursor: str | None) -> MistakePage:
        self.limits.puzzles.take(user.id)
        before = read_cursor(cursor, NUMBER, ID, "([0-9]{1,4})")
        if not before:
            await self._look_back(user)
        # Counted first, so that a page with nothing `waiting` lacks nothing.
        waiting = await self.store.waiting(user.id)
        found = await self.store.page(
            user.id, (int(before[0]), before[1], int(before[2])) if before else None, PAGE + 1
        )
        views = await self.showing.views(user, [miss.puzzle_id for miss in found[:PAGE]])
        return MistakePage(
            items=[
                Mistake(puzzle=view, game=miss.game, move=miss.move, opponent=miss.opponent, at=miss.at)
                for miss, view in zip(found, views, strict=False)
            ],
            next_cursor=next_cursor(found, PAGE, lambda miss: (miss.at, miss.game, miss.move)),
            unsolved=await self.store.count_unsolved(user.id),
            waiting=waiting,
        )

    async def _look_back(self, user: User) -> None:
        """Catch up with reviews that are older than puzzles, or that were asked for by their moves."""
        if self.search:
            await self.store.add_latest_games(user.id, GAMES_LOOKED_BACK)
            self.search.wake()
