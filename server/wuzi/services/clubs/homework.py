"""Assigning a set to a club, and showing each member how far they have got with it."""

from dataclasses import dataclass, replace

from wuzi.protocol.errors import Rejection
from wuzi.protocol.homework import (
    MAX_DUE_DAYS,
    MAX_HOMEWORK,
    HomeworkChanges,
    HomeworkList,
    HomeworkSummary,
    HomeworkView,
    NewHomework,
)
from wuzi.services.clubs.access import Access, not_member
from wuzi.services.history.cursors import ID, NUMBER, next_cursor, read_cursor
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.puzzles.sets.access import set_not_found
from wuzi.services.puzzles.sets.browsing import SetBrowsing
from wuzi.services.social.chat import Chat
from wuzi.store.clubs.changes import ClubChange
from wuzi.store.clubs.homework import Homework, HomeworkStore
from wuzi.store.db.rows import User, new_id
from wuzi.store.puzzle_sets import PuzzleSet

_DAY = 24 * 3600 * 1000
# Unfinished homework stays in a member's own list for this long after it was due.
_OVERDUE_DAYS = 14
_MOST_TO_DO = 50


@dataclass(kw_only=True)
class ClubHomework:
    access: Access
    store: HomeworkStore
    sets: SetBrowsing
    chat: Chat
    limits: Limits
    time: TimeSource

    async def assign(self, leader: User, club_id: str, form: NewHomework) -> str:
        """Gives its id. A request that is sent twice assigns it once."""
        await self.access.as_leader(club_id, leader)
        self.sets.check_available()
        self._check_due(form.due)
        await self.chat.check_not_muted(leader)  # every member is sent its title
        self.limits.homework.take(leader.id)
        async with self.access.leading(club_id, leader) as change:
            source = await _source(change, form.set)
            if same := await change.homework.copy_of(source, form.due):
                return same
            if await change.homework.count() >= MAX_HOMEWORK:
                message = f"A club may keep {MAX_HOMEWORK} pieces of homework. Withdraw an old one first."
                raise Rejection("too_much_homework", message)
            await change.homework.assign(id := new_id(), source, form.due)
            await change.homework.tell(leader, "homework", _found(await change.homework.get(id)))
        await self._announce(club_id)
        return id

    async def change(self, leader: User, id: str, form: HomeworkChanges) -> None:
        known = await self.as_leader(leader, id)
        if form.due is not None and form.due != known.due:
            self._check_due(form.due)
        if form.update:
            await self.chat.check_not_muted(leader)
        self.limits.homework.take(leader.id)
        async with self.access.leading(known.club_id, leader) as change:
            before = _found(await change.homework.get(id))
            if form.update:  # first: deleting the set also locks its row before the homework's
                await change.homework.copy_again(id, await _source(change, before.set_id or ""))
            if form.due is not None:
                await change.homework.set_due(id, form.due)
            if (after := _found(await change.homework.get(id))) != before:
                await change.homework.tell(leader, "homework_changed", after)
        await self._announce(known.club_id)

    async def withdraw(self, leader: User, id: str) -> None:
        known = await self.as_leader(leader, id)
        async with self.access.leading(known.club_id, leader) as change:
            homework = _found(await change.homework.get(id))
            await change.homework.withdraw(id)
            # Clearing away last year's is no news.
            if homework.due >= self.time.now() - _OVERDUE_DAYS * _DAY:
                await change.homework.tell(leader, "homework_withdrawn", homework)
        await self._announce(known.club_id)

    async def as_leader(self, user: User, id: str) -> Homework:
        homework = _found(await self.store.get(id, user))
        await self.access.as_leader(homework.club_id, user)
        return homework

    async def view(self, user: User, id: str) -> HomeworkView:
        homework = _found(await self.store.get(id, user))
        _, role = await self.access.find(homework.club_id, user)
        if role is None:
            raise not_member()
        if role != "leader":
            # The set's own link would show them the solutions, and the table would not know.
            homework = replace(homework, set_id=None, outdated=False)
        return HomeworkView(
            **dict(_summary(homework)),
            description=homework.description,
            set=homework.set_id,
            outdated=bool(homework.outdated),
            puzzles=await self.sets.puzzles(user, await self.store.puzzles(id)),
        )

    async def of_club(self, user: User, club_id: str, cursor: str | None, limit: int) -> HomeworkList:
        await self.access.as_member(club_id, user)
        last = read_cursor(cursor, NUMBER, ID)
        found = await self.store.of_club(club_id, user, (int(last[0]), last[1]) if last else None, limit + 1)
        return HomeworkList(
            items=[*map(_summary, found[:limit])],
            next_cursor=next_cursor(found, limit, lambda each: (each.due, each.id)),
        )

    async def to_do(self, user: User) -> HomeworkList:
        now = self.time.now()
        found = await self.store.to_do(user, now, now - _OVERDUE_DAYS * _DAY, _MOST_TO_DO)
        return HomeworkList(items=[*map(_summary, found)], next_cursor=None)

    def _check_due(self, due: int) -> None:
        if not 0 < due - self.time.now() <= MAX_DUE_DAYS * _DAY:
            raise Rejection("bad_due_date", f"The due date must lie ahead, by at most {MAX_DUE_DAYS} days.")

    async def _announce(self, club_id: str) -> None:
        self.access.tell(club_id, await self.access.membership.member_ids(club_id))


async def _source(change: ClubChange, set_id: str) -> PuzzleSet:
    source = await change.homework.lock_set(set_id)
    if source is None or source.maker_banned:
        raise set_not_found()
    if not source.count:
        raise Rejection("empty_set", "That set has no puzzles yet.")
    return source


def _found(homework: Homework | None) -> Homework:
    if homework is None:
        raise Rejection(
            "homework_not_found", "There is no homework with that id. It may have been withdrawn."
        )
    return homework


def _summary(homework: Homework) -> HomeworkSummary:
    plain = {name: getattr(homework, name) for name in HomeworkSummary.model_fields if name != "club"}
    return HomeworkSummary(club=homework.club_id, **plain)
