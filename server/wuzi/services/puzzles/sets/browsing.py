"""Sets as their solvers and their makers see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from wuzi.protocol.homework import MAX_SETS, SetEntries, SetList, SetPuzzle, SetSummary, SetView
from wuzi.runners.pool import Pool
from wuzi.services.accounts.views import user_view
from wuzi.services.node.workers import require_pool
from wuzi.services.puzzles.sets.access import SetAccess
from wuzi.services.puzzles.sets.checking import Checking
from wuzi.services.puzzles.sets.entries import entry_view, is_finished
from wuzi.services.puzzles.showing import Showing
from wuzi.store.db.rows import User
from wuzi.store.puzzle_sets import Listed, PuzzleSet, SetStore
from wuzi.system.pacing import paced


@dataclass(kw_only=True)
class SetBrowsing:
    access: SetAccess
    store: SetStore
    checking: Checking
    showing: Showing
    pool: Pool | None

    def check_available(self) -> None:
        require_pool(self.pool)

    async def own(self, user: User) -> SetList:
        # A guest's sets may come on top of an account's.
        return SetList(items=[*map(_summary, await self.store.of_user(user.id, 2 * MAX_SETS))])

    async def view(self, user: User | None, id: str) -> SetView:
        found = await self.access.find(id)
        return SetView(
            **dict(_summary(found)),
            description=found.description,
            maker=user_view(found.maker),
            puzzles=await self.puzzles(user, await self.store.puzzles(id)),
        )

    async def puzzles(self, user: User | None, listed: Sequence[Listed]) -> list[SetPuzzle]:
        self.check_available()
        views = await self.showing.views(user, [each.puzzle_id for each in listed])
        return [
            SetPuzzle(name=each.name, comment=each.comment if is_finished(view) else "", puzzle=view)
            for each, view in zip(listed, views, strict=True)
        ]

    async def entries(self, user: User, id: str) -> SetEntries:
        await self.access.as_maker(id, user)
        entries = await self.store.entries(id)
        if self.pool and any(not (entry.puzzle_id or entry.flaw) for entry in entries):
            self.checking.begin(user.id)
        return SetEntries(items=[entry_view(entry) async for entry in paced(entries)])


def _summary(found: PuzzleSet) -> SetSummary:
    return SetSummary(id=found.id, title=found.title, count=found.count, updated_at=found.updated_at)
