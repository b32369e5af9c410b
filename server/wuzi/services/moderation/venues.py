"""Tournaments and clubs: places that have a chat, and hosts of their own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from wuzi.protocol.errors import Rejection
from wuzi.services.tournaments.chat import is_inside
from wuzi.services.tournaments.edit import check_director
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.audit import Place
from wuzi.store.clubs.lists import ClubLists
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore


class Venue(Protocol):
    """One kind of place. Each method raises a `Rejection` if there is none with that id."""

    async def as_host(self, user: User | None, id: str) -> Place:
        """Refuses a user who is no host there. None is the operator."""

    async def as_reader(self, user: User, id: str) -> Place | None:
        """None if the user may not read its chat."""

    async def is_host(self, user: User, id: str) -> bool: ...

    async def takes_part(self, user: User, id: str) -> bool: ...


Venues = Mapping[str, Venue]


@dataclass
class TournamentVenue:
    states: TournamentStates
    members: MembershipStore

    async def as_host(self, user: User | None, id: str) -> Place:
        tournament = (await self.states.current(id)).tournament
        if user:
            check_director(tournament, user)
        return Place("tournament", id, tournament.plan.name)

    async def as_reader(self, user: User, id: str) -> Place | None:
        tournament = (await self.states.current(id)).tournament
        return await self.as_host(None, id) if await is_inside(self.members, tournament, user) else None

    async def is_host(self, user: User, id: str) -> bool:
        return (await self.states.current(id)).tournament.is_directed_by(user)

    async def takes_part(self, user: User, id: str) -> bool:
        return user.id in (await self.states.current(id)).tournament.entrants


@dataclass
class ClubVenue:
    clubs: ClubLists
    members: MembershipStore

    async def as_host(self, user: User | None, id: str) -> Place:
        if (club := await self.clubs.get(id)) is None:
            raise Rejection("club_not_found", "There is no club with that id.")
        if user and not await self.is_host(user, id):
            raise Rejection("not_leader", "Only the club's leaders can do that.")
        return Place("club", id, club.name)

    async def as_reader(self, user: User, id: str) -> Place | None:
        return await self.as_host(None, id) if await self.takes_part(user, id) else None

    async def is_host(self, user: User, id: str) -> bool:
        return await self.members.role(id, user.id) == "leader"

    async def takes_part(self, user: User, id: str) -> bool:
        return await self.members.role(id, user.id) is not None
