"""Joining and leaving a club, by one's own wish or a leader's. A club always keeps a leader."""

from dataclasses import dataclass

from wuzi.protocol.clubs import MAX_LEADERS, MAX_MEMBERS, ClubRole
from wuzi.protocol.errors import Rejection
from wuzi.services.accounts.entry_codes import is_code, read_code
from wuzi.services.accounts.pupils import check_no_pupil, not_for_pupils
from wuzi.services.clubs.access import Access, not_member
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.tournaments.club_entries import ClubEntering
from wuzi.store.clubs.changes import ClubChange
from wuzi.store.clubs.lists import ClubLists
from wuzi.store.clubs.values import Club, Member
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore


@dataclass(kw_only=True)
class Members:
    access: Access
    lists: ClubLists
    membership: MembershipStore
    entering: ClubEntering
    limits: Limits

    async def find(self, user: User, code: str, address: str) -> Club:
        """For somebody who has only the code, since a class is in no list."""
        _check_registered(user)
        self.limits.entry_codes.check(address)
        self.limits.club_acts.take(user.id)
        if club := await self.lists.with_code(read_code(code)):
            return club
        self.limits.entry_codes.spend(address)
        raise Rejection("wrong_club_code", "No club has that code.")

    async def join(self, user: User, id: str, code: str | None, address: str) -> None:
        _check_registered(user)
        self.limits.club_acts.take(user.id)
        rules = await self.membership.rules(user.id)
        if rules and rules.kept and rules.club != id:
            raise not_for_pupils("join another club while it is kept to its class")
        await self.check_room_for_one_more(user)
        async with self.access.changing(id) as change:
            if await change.member(user.id):
                raise Rejection("already_member", "You are in this club already.")
            if await change.has_removed(user.id):
                raise Rejection("removed_from_club", "A leader has removed you from this club.")
            if change.club.entry != "open":
                self._check_code(code, change.club.code, address)
            if change.club.member_count >= MAX_MEMBERS:
                raise club_full()
            await change.put(user.id, "member")
        self.access.tell(id, [user.id])

    async def leave(self, user: User, id: str) -> None:
        self.limits.club_acts.take(user.id)
        async with self.access.changing(id) as change:
            member = await change.member(user.id)
            if member is None:
                raise not_member()
            if member.class_id == id:
                raise not_for_pupils("leave its class")
            await _check_another_leads(change, member)
            await change.drop(user.id)
        await self._note_departure(id, user)

    async def set_role(self, leader: User, id: str, name: str, role: ClubRole) -> None:
        async with self.access.leading(id, leader) as change:
            member = await _named(change, name)
            if member.role == role:
                return
            if role == "leader" and not member.can_lead:
                raise Rejection("cannot_lead", "A pupil, a bot or a banned user cannot be a leader.")
            if role == "leader" and len(await change.leaders()) >= MAX_LEADERS:
                raise Rejection("club_full", f"A club may have {MAX_LEADERS} leaders.")
            await _check_another_leads(change, member)
            await change.put(member.user.id, role)
            await change.record(leader, "club_role", [member.user], role)
        self.access.tell(id, [member.user.id])

    async def remove(self, leader: User, id: str, name: str) -> None:
        """They cannot join again until a leader readmits them."""
        async with self.access.leading(id, leader) as change:
            member = await _named(change, name)
            if member.class_id == id:
                raise Rejection("has_pupils", "That is a pupil. Delete the account, or release it first.")
            await _check_another_leads(change, member)
            await change.drop(member.user.id, for_good=True)
            await change.record(leader, "remove_member", [member.user])
        await self._note_departure(id, member.user)

    async def readmit(self, leader: User, id: str, name: str) -> None:
        """They may join again, by themselves."""
        async with self.access.leading(id, leader) as change:
            user = await change.readmit(name)
            if user is None:
                raise Rejection("member_not_found", "Nobody by that name has been removed from this club.")
            await change.record(leader, "readmit_member", [user])

    async def before_deletion(self, user: User) -> None:
        """A club passes to its oldest member, or closes. A class does not: it would hand over children."""
        await check_no_pupil(self.membership, user, "delete itself")
        led = [club for club, role in await self.lists.of_user(user.id) if role == "leader"]
        # Classes come first, so that a refusal has changed nothing.
        for club in led:
            if club.pupil_count and not _has_other(await self.lists.members(club.id, role="leader"), user):
                raise _last_leader()
        for club in led:
            async with self.access.changing(club.id) as change:
                if not _has_other(await change.leaders(), user):
                    await _hand_over(change, user)
                await change.drop(user.id)
            self.access.tell(club.id, await self.membership.member_ids(club.id))

    async def check_room_for_one_more(self, user: User) -> None:
        if len(await self.lists.of_user(user.id)) >= self.limits.clubs:
            raise over_cap("too_many_clubs", f"You may be in {self.limits.clubs} clubs. Leave one first.")

    def _check_code(self, typed: str | None, code: str, address: str) -> None:
        if not typed:
            raise Rejection("wrong_club_code", "This club needs its code. Ask a leader for it.")
        self.limits.entry_codes.check(address)
        if not is_code(typed, code):
            self.limits.entry_codes.spend(address)
            raise Rejection("wrong_club_code", "That is not this club's code.")

    async def _note_departure(self, id: str, user: User) -> None:
        self.access.tell(id, [user.id])
        await self.entering.withdraw_outsiders()


def club_full() -> Rejection:
    return Rejection("club_full", f"A club may have {MAX_MEMBERS} members.")


def _check_registered(user: User) -> None:
    if user.guest:
        raise Rejection("account_required", "Register to join a club.")


async def _named(change: ClubChange, name: str) -> Member:
    for member in await change.named([name]):
        return member
    raise Rejection("member_not_found", "Nobody by that name is in this club.")


async def _check_another_leads(change: ClubChange, member: Member) -> None:
    if member.role == "leader" and not _has_other(await change.leaders(), member.user):
        raise _last_leader()


def _has_other(leaders: list[Member], user: User) -> bool:
    return any(leader.user.id != user.id and not leader.banned for leader in leaders)


async def _hand_over(change: ClubChange, leader: User) -> None:
    if change.club.pupil_count:
        raise _last_leader()
    for member in await change.members():
        if member.can_lead and member.user.id != leader.id:
            await change.put(member.user.id, "leader")
            await change.record(leader, "club_role", [member.user], "leader")
            return
    await change.record(leader, "close_club")
    await change.close()


def _last_leader() -> Rejection:
    return Rejection("last_leader", "A club needs a leader. Make somebody else one first, or close the club.")
