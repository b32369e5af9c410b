"""Making a set, changing it and its entries, and deleting it."""

from dataclasses import dataclass, replace
from typing import Any

from wuzi.protocol.errors import Rejection
from wuzi.protocol.homework import MAX_SETS, MAX_TITLE, NewSet, SetChanges, SetEntryChanges
from wuzi.runners.pool import Pool
from wuzi.services.accounts.accounts import Identity
from wuzi.services.accounts.user_text import tidy
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.workers import require_pool
from wuzi.services.puzzles.sets.access import SetAccess
from wuzi.services.puzzles.sets.checking import Checking
from wuzi.services.puzzles.sets.entries import drawn_entry, entry_name, paragraphs, position_of, with_side
from wuzi.services.social.chat import Chat
from wuzi.store.db.rows import User, new_id
from wuzi.store.puzzle_sets import Entry, SetChange, SetStore

# A change to any of these has the entry checked again.
_PROBLEM = {"goal", "rule", "to_move"}


@dataclass(kw_only=True)
class Editing:
    access: SetAccess
    store: SetStore
    checking: Checking
    pool: Pool | None
    chat: Chat
    limits: Limits
    time: TimeSource

    async def make(self, user: User, form: NewSet) -> str:
        """Gives its id."""
        require_pool(self.pool)
        await self.chat.check_not_muted(user)  # whoever has the link reads its title
        text = _tidied(form.model_dump())
        self.limits.set_acts.take(user.id)
        if len(await self.store.of_user(user.id, MAX_SETS)) >= MAX_SETS:
            raise Rejection("too_many_sets", f"You may have {MAX_SETS} sets. Delete one first.")
        await self.store.make(id := new_id(), user, self.time.now(), **text)
        return id

    async def edit(self, user: User, id: str, form: SetChanges) -> None:
        known = await self.access.as_maker(id, user)
        given = _tidied(form.model_dump(exclude_unset=True, exclude={"order"}))
        if changed := {name: text for name, text in given.items() if text != getattr(known, name)}:
            await self.chat.check_not_muted(user)
        async with self.access.changing(id, user) as change:
            before = list(await change.likenesses())
            order = [each for each in dict.fromkeys([*form.order, *before]) if each in before]
            if order != before:
                await change.reorder(order)
            if changed or order != before:
                await change.touch(**changed)

    async def edit_entry(self, user: User, id: str, entry_id: int, form: SetEntryChanges) -> None:
        await self.access.as_maker(id, user)
        given = form.model_fields_set
        tidied = {"name": entry_name(form.name), "comment": paragraphs(form.comment)}
        text = {name: tidied[name] for name in given & tidied.keys()}
        if any(text.values()):
            await self.chat.check_not_muted(user)
        if given & _PROBLEM:
            require_pool(self.pool)
            self.limits.set_checks.take(user.id)
        async with self.access.changing(id, user) as change:
            before = await _entry(change, entry_id)
            entry = replace(
                before, name=text.get("name", before.name), comment=text.get("comment", before.comment)
            )
            if given & _PROBLEM:
                await change.renew(entry := _posed_anew(entry, form))
            else:
                await change.save(entry)
            if before.puzzle_id and entry != before:
                await change.touch()
        if given & _PROBLEM:
            self.checking.begin(user.id)

    async def remove_entry(self, user: User, id: str, entry_id: int) -> None:
        async with self.access.changing(id, user) as change:
            if (await _entry(change, entry_id)).puzzle_id:
                await change.touch()
            await change.remove(entry_id)

    async def delete(self, caller: Identity, id: str, reason: str) -> None:
        """A moderator may delete anybody's. That is audited, and its maker is told the `reason`."""
        async with self.access.changing(id, caller.user, by_moderator=caller.is_moderator) as change:
            if change.set.maker.id != caller.user.id:
                await change.record_removal(caller.user, tidy(reason))
            await change.delete()


async def _entry(change: SetChange, id: int) -> Entry:
    entry = await change.entry(id)
    if entry is None:
        raise Rejection("entry_not_found", "The set has no such entry. It may have been changed or removed.")
    return entry


def _posed_anew(entry: Entry, form: SetEntryChanges) -> Entry:
    position, given = position_of(entry), form.model_fields_set
    if position is None or not entry.drawn:
        raise Rejection("invalid_request", "Only a position that you brought yourself can be checked again.")
    fresh = drawn_entry(
        form.rule if "rule" in given else position.rule,
        position.size,
        with_side(position, form.to_move) if "to_move" in given else position.setup,
        None,
    )
    return replace(
        fresh,
        goal=form.goal if "goal" in given else entry.goal,
        name=entry.name,
        comment=entry.comment,
        id=entry.id,
        number=entry.number,
        side_guessed=entry.side_guessed and "to_move" not in given,
    )


def _tidied(text: dict[str, Any]) -> dict[str, Any]:
    if "description" in text:
        text["description"] = paragraphs(text["description"])
    if "title" in text:
        text["title"] = tidy(text["title"])
        if not 1 <= len(text["title"]) <= MAX_TITLE:
            raise Rejection("invalid_set_title", f"A set's title has from 1 to {MAX_TITLE} characters.")
    return text
