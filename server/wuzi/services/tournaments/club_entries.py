"""A whole club entering at once, and taking out whoever a club's rules no longer let play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wuzi.protocol.clubs import ClubEntries
from wuzi.protocol.errors import Rejection
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.tournaments.admission import check_kind, needs_consent
from wuzi.services.tournaments.edit import Edit, check_director, check_unfinished
from wuzi.services.tournaments.entries import bring_in, take_out
from wuzi.services.tournaments.forfeits import Forfeits
from wuzi.services.tournaments.people import People
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.db.rows import User
from wuzi.store.tournaments.lists import TournamentLists
from wuzi.store.tournaments.values import Tournament

_SWEEP = 5000


@dataclass(kw_only=True)
class ClubEntering:
    states: TournamentStates
    lists: TournamentLists
    people: People
    forfeits: Forfeits
    heartbeat: Heartbeat
    limits: Limits
    time: TimeSource

    def start(self) -> None:
        self.time.every(_SWEEP, self._sweep)

    async def enter(self, leader: User, id: str, club_id: str, members: Sequence[User]) -> ClubEntries:
        """Into a tournament of the club's, or one that its leader directs. Whoever cannot is skipped."""
        self.limits.tournament_acts.take(leader.id)
        known = (await self.states.current(id)).tournament
        is_own = known.plan.club == club_id
        if not is_own:
            check_director(known, leader)
        own = await self.people.own_ids(leader)
        unwilling = await self.people.blocks.blockers_of(leader.id) - own
        barred = unwilling | (await self.people.outsiders(known.plan, members)).keys()
        rated = await self.people.with_ratings(
            [user for user in members if user.id not in barred], known.plan.settings
        )
        entered = invited = 0

        def act(edit: Edit) -> None:
            nonlocal entered, invited
            check_unfinished(edit.tournament)
            edit.by = leader
            newcomers = [(user, rating) for user, rating in rated if _is_new(edit.tournament, user, own)]
            invited = len(bring_in(edit, newcomers, own))
            entered = len(newcomers) - invited

        changed = await self.states.change(id, act, by=None if is_own else leader)
        skipped = len(members) - entered - invited
        return ClubEntries(tournament=changed.summary, entered=entered, invited=invited, skipped=skipped)

    async def withdraw_outsiders(self) -> None:
        """Those who have left a tournament's club, and pupils who are now kept to their own."""
        for id, user_ids in (await self.lists.outsiders()).items():
            await self.forfeits.after_leaving(await self.states.change(id, partial(_withdraw_all, user_ids)))
        membership = self.people.membership
        for id, club_id in (await self.lists.directed_from_outside()).items():
            member_ids, leader = await membership.member_ids(club_id), await membership.first_leader(club_id)
            await self.states.change(id, partial(_keep_directors_inside, member_ids, leader))

    async def _sweep(self) -> None:
        """For what an operator has done in SQL, and for an entry that raced with a removal."""
        if self.heartbeat.is_leader:
            await self.withdraw_outsiders()


def _is_new(tournament: Tournament, user: User, own: set[int]) -> bool:
    """Somebody who has withdrawn, or was taken out, is brought back only by name."""
    known = tournament.entrants.get(user.id)
    is_asked_again = needs_consent(tournament.plan) and user.id not in own
    if known is None or (known.status == "invited" and not is_asked_again):
        with suppress(Rejection):
            check_kind(tournament.plan, user)
            return True
    return False


def _withdraw_all(user_ids: Sequence[int], edit: Edit) -> None:
    if edit.head.status != "finished":
        for user_id in user_ids:
            take_out(edit, user_id)


def _keep_directors_inside(member_ids: set[int], leader: User | None, edit: Edit) -> None:
    """Or somebody who was removed from a class could go on writing to its pupils."""
    if leader and edit.head.director.id not in member_ids:
        edit.set(director=leader)
        edit.note("edited", text="director")
    helpers = [it for it in edit.tournament.helpers if it.id in member_ids - {edit.head.director.id}]
    if len(helpers) != len(edit.tournament.helpers):
        edit.set_helpers(helpers)
