"""Making pupils' accounts from a class list: all of them, or none."""

import asyncio
from dataclasses import dataclass

from wuzi.protocol.clubs import MAX_MEMBERS, MAX_PUPILS, ListOptions, ListPreview, ListRow, Slip, Slips
from wuzi.protocol.errors import Rejection
from wuzi.records import Phrase
from wuzi.services.clubs.access import Access
from wuzi.services.clubs.class_list.problems import refusal
from wuzi.services.clubs.class_list.reading import read_class_list
from wuzi.services.clubs.easy_words import made_up_name
from wuzi.services.clubs.members import club_full
from wuzi.services.clubs.passwords import Passwords
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import Chat
from wuzi.store.clubs.changes import NewPupil
from wuzi.store.clubs.pupils import PupilStore
from wuzi.store.clubs.values import Club
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User
from wuzi.store.users import name_key

_YEAR = 365 * 24 * 60 * 60_000


@dataclass(kw_only=True)
class Enrolling:
    access: Access
    store: PupilStore
    passwords: Passwords
    chat: Chat
    limits: Limits
    time: TimeSource

    async def preview(self, leader: User, id: str, data: bytes, options: ListOptions) -> ListPreview:
        """It is refused for whatever else would keep the accounts from being made."""
        club = await self.access.as_leader(id, leader)
        await self.chat.check_not_muted(leader)  # or they could talk through an account of their making
        self.limits.class_lists.take(leader.id)
        read = await asyncio.to_thread(read_class_list, data, options)
        _check_room(club, len(read.items))
        await self._check_leader_has_room(leader, len(read.items))
        problems = [*read.problems, *await self._taken(read.items)]
        read.problems = sorted(problems, key=lambda problem: problem.values.get("row", 0))
        return read

    async def enroll(self, leader: User, id: str, data: bytes, options: ListOptions, address: str) -> Slips:
        read = await self.preview(leader, id, data, options)
        if read.problems:
            raise refusal(read.problems)
        passwords = await self.passwords.make(len(read.items), leader, address)
        await self._check_leader_has_room(leader, len(read.items))  # another list may have been quicker
        rows = await self._with_names(read.items)
        new = [
            NewPupil(row.name, row.real_name, hash) for row, (_, hash) in zip(rows, passwords, strict=True)
        ]
        try:
            async with self.access.leading(id, leader) as change:
                _check_room(change.club, len(new))
                await change.record(leader, "make_account", await change.add_pupils(new))
        except Conflict:  # somebody took a name while the passwords were made
            if taken := await self._taken(rows):
                raise refusal(taken) from None
            raise Rejection("name_taken", "Somebody had one of those names just now. Try again.") from None
        self.access.tell(id)
        return Slips(
            items=[
                Slip(name=row.name, real_name=row.real_name, password=password)
                for row, (password, _) in zip(rows, passwords, strict=True)
            ]
        )

    async def _taken(self, rows: list[ListRow]) -> list[Phrase]:
        taken = await self.store.taken([name_key(row.name) for row in rows if row.name.isprintable()])
        return [Phrase("name_taken", {"row": row.row}) for row in rows if name_key(row.name) in taken]

    async def _with_names(self, rows: list[ListRow]) -> list[ListRow]:
        """A list of real names alone gets names that give nothing away."""
        if rows[0].name:
            return rows
        free: set[str] = set()
        while len(free) < len(rows):
            tried = {made_up_name() for _ in rows}
            free |= tried - await self.store.taken(tried)
        return [row.model_copy(update={"name": name}) for row, name in zip(rows, free, strict=False)]

    async def _check_leader_has_room(self, leader: User, count: int) -> None:
        if await self.store.count_made_by(leader.id, self.time.now() - _YEAR) + count > self.limits.pupils:
            raise over_cap("too_many_pupils", f"One leader may make {self.limits.pupils} pupils a year.")


def needs_code() -> Rejection:
    return Rejection(
        "class_needs_code", 'A club with pupils cannot be open to all. Its entry must be "code".'
    )


def _check_room(club: Club, count: int) -> None:
    if club.entry == "open":
        raise needs_code()
    if club.pupil_count + count > MAX_PUPILS:
        raise over_cap(
            "too_many_pupils", f"A class may have {MAX_PUPILS} pupils, and has {club.pupil_count}."
        )
    if club.member_count + count > MAX_MEMBERS:
        raise club_full()
