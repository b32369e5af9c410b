"""Founding a club, changing it, and closing it."""

from dataclasses import dataclass
from typing import Any

from wuzi.protocol.clubs import MAX_NAME, ClubChanges, ClubClosing, NewClub
from wuzi.protocol.errors import Rejection
from wuzi.services.accounts.entry_codes import new_code
from wuzi.services.accounts.pupils import check_no_pupil
from wuzi.services.accounts.user_text import tidy
from wuzi.services.clubs.access import Access
from wuzi.services.clubs.enrolling import needs_code
from wuzi.services.clubs.members import Members
from wuzi.services.clubs.pupil_accounts import PupilAccounts
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import Chat
from wuzi.services.tournaments.club_entries import ClubEntering
from wuzi.store.clubs.changes import ClubStore
from wuzi.store.db.rows import User, new_id
from wuzi.store.membership import MembershipStore

_CLASS_RULES = "pupils_chat", "pupils_kept"


@dataclass(kw_only=True)
class Founding:
    access: Access
    store: ClubStore
    membership: MembershipStore
    members: Members
    pupils: PupilAccounts
    entering: ClubEntering
    chat: Chat
    limits: Limits
    time: TimeSource

    async def found(self, user: User, form: NewClub) -> str:
        """Gives its id."""
        if user.guest or user.bot:
            raise Rejection("account_required", "Only a registered user can found a club.")
        await check_no_pupil(self.membership, user, "found a club")
        await self.chat.check_not_muted(user)  # everybody reads its name
        columns = _tidied(form.model_dump())
        await self.members.check_room_for_one_more(user)
        self.limits.new_clubs.take(user.id)
        await self.store.found(id := new_id(), user, self.time.now(), code=new_code(), **columns)
        self.access.tell(id, [user.id])
        return id

    async def edit(self, user: User, id: str, form: ClubChanges) -> None:
        known = await self.access.as_leader(id, user)
        given = _tidied(form.model_dump(exclude_unset=True))
        if any(given[name] != getattr(known, name) for name in given.keys() & {"name", "description"}):
            await self.chat.check_not_muted(user)
        async with self.access.leading(id, user) as change:
            changed = {name: value for name, value in given.items() if value != getattr(change.club, name)}
            if changed.get("entry") == "open" and change.club.pupil_count:
                raise needs_code()
            await change.set(**changed)
            rules = [f"{name} {'on' if changed[name] else 'off'}" for name in _CLASS_RULES if name in changed]
            if rules:
                await change.record(user, "class_rules", detail=", ".join(rules))
        if changed:
            self.access.tell(id, await self.membership.member_ids(id))
        if changed.get("pupils_kept"):
            await self.entering.withdraw_outsiders()

    async def code(self, user: User, id: str) -> str:
        return (await self.access.as_leader(id, user)).code

    async def change_code(self, user: User, id: str) -> str:
        """For when the old one has got out. Those who joined with it stay."""
        async with self.access.leading(id, user) as change:
            await change.set(code=(code := new_code()))
        return code

    async def close(self, user: User, id: str, closing: ClubClosing) -> None:
        """Its tournaments go on with those who have entered."""
        if closing.pupils == "delete":
            await self.pupils.delete(user, id, None)
        member_ids = await self.membership.member_ids(id)
        async with self.access.leading(id, user) as change:
            if change.club.pupil_count and closing.pupils != "release":
                raise Rejection("has_pupils", "Say whether the pupils' accounts are released or deleted.")
            if change.club.pupil_count:
                await change.record(user, "release_account", await change.pupils())
            await change.record(user, "close_club")
            await change.close()
        self.access.tell(id, member_ids)


def _tidied(columns: dict[str, Any]) -> dict[str, Any]:
    if "description" in columns:
        columns["description"] = "\n".join(map(tidy, columns["description"].splitlines())).strip()
    if "name" in columns:
        columns["name"] = tidy(columns["name"])
        if not 1 <= len(columns["name"]) <= MAX_NAME:
            raise Rejection("invalid_club_name", f"A club's name has from 1 to {MAX_NAME} characters.")
    return columns
