"""Who may see and change a set."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.rows import User
from wuzi.store.puzzle_sets import PuzzleSet, SetChange, SetStore


@dataclass(kw_only=True)
class SetAccess:
    store: SetStore
    limits: Limits
    time: TimeSource

    async def find(self, id: str) -> PuzzleSet:
        """For anybody who has the link. A banned user's sets are hidden for as long as the ban lasts."""
        found = await self.store.get(id)
        if found is None or found.maker_banned:
            raise set_not_found()
        return found

    async def as_maker(self, id: str, user: User) -> PuzzleSet:
        found = await self.find(id)
        check_made(found, user)
        return found

    @asynccontextmanager
    async def changing(self, id: str, user: User, *, by_moderator: bool = False) -> AsyncIterator[SetChange]:
        """Whatever is raised inside undoes the whole change."""
        self.limits.set_acts.take(user.id)
        async with self.store.changing(id, self.time.now()) as change:
            if change is None:
                raise set_not_found()
            if not by_moderator:
                check_made(change.set, user)
            yield change


def check_made(found: PuzzleSet, user: User) -> None:
    if found.maker.id != user.id:
        raise Rejection("not_set_maker", "Only whoever made the set can do that.")


def set_not_found() -> Rejection:
    return Rejection("set_not_found", "There is no set with that id. It may have been deleted.")
