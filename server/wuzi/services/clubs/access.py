"""Who may see and change a club, and telling its members that it has changed."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from wuzi.protocol.clubs import ClubChanged
from wuzi.protocol.errors import Rejection
from wuzi.services.node.hub import Hub, user_topic
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.store.clubs.changes import ClubChange, ClubStore
from wuzi.store.clubs.lists import ClubLists
from wuzi.store.clubs.values import Club
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore


@dataclass(kw_only=True)
class Access:
    store: ClubStore
    lists: ClubLists
    membership: MembershipStore
    hub: Hub
    limits: Limits
    time: TimeSource

    async def find(self, id: str, user: User | None) -> tuple[Club, str | None]:
        """With the user's role in it."""
        club = await self.lists.get(id)
        if club is None:
            raise _not_found()
        return club, await self.membership.role(id, user.id) if user else None

    async def as_visitor(self, id: str, user: User | None) -> Club:
        club, role = await self.find(id, user)
        if not may_look_inside(club, role):
            raise not_member()
        return club

    async def as_member(self, id: str, user: User) -> Club:
        club, role = await self.find(id, user)
        if role is None:
            raise not_member()
        return club

    async def as_leader(self, id: str, user: User) -> Club:
        club, role = await self.find(id, user)
        if role != "leader":
            raise _not_leader()
        return club

    @asynccontextmanager
    async def changing(self, id: str) -> AsyncIterator[ClubChange]:
        """Whatever is raised inside undoes the whole change."""
        async with self.store.changing(id, self.time.now()) as change:
            if change is None:
                raise _not_found()
            yield change

    @asynccontextmanager
    async def leading(self, id: str, user: User) -> AsyncIterator[ClubChange]:
        """A change that only a leader may make."""
        self.limits.club_acts.take(user.id)
        async with self.changing(id) as change:
            member = await change.member(user.id)
            if member is None or member.role != "leader":
                raise _not_leader()
            yield change

    def tell(self, id: str, user_ids: Iterable[int] = ()) -> None:
        """Whoever watches the club is told, and these users wherever they are."""
        topics = [club_topic(id), *map(user_topic, user_ids)]
        self.hub.broadcast(topics, ClubChanged(club=id), except_users=set())


def may_look_inside(club: Club, role: str | None) -> bool:
    return club.entry == "open" or role is not None


def club_topic(id: str) -> str:
    return f"club:{id}"


def not_member() -> Rejection:
    return Rejection("not_member", "That is only for the club's members.")


def _not_leader() -> Rejection:
    return Rejection("not_leader", "Only a leader of the club can do that.")


def _not_found() -> Rejection:
    return Rejection("club_not_found", "There is no club with that id.")
