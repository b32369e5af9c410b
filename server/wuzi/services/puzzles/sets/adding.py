"""Adding to a set: puzzles that the site has, and positions that have yet to be checked."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from wuzi.protocol.conversions import file_to_problems
from wuzi.protocol.errors import Rejection
from wuzi.protocol.homework import MAX_ENTRIES, NewSetPosition, SetAddition, SetFileOptions, StockPick
from wuzi.puzzles.terms import Puzzle
from wuzi.runners.pool import Pool
from wuzi.services.node.limits import Limits
from wuzi.services.node.long_work import LongWork
from wuzi.services.node.workers import require_pool
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.puzzles.library import Library, not_found
from wuzi.services.puzzles.sets.access import SetAccess
from wuzi.services.puzzles.sets.checking import Checking
from wuzi.services.puzzles.sets.entries import drawn_entry, entry_name, found_entry, is_finished, sound_entry
from wuzi.services.puzzles.showing import Showing
from wuzi.services.social.chat import Chat
from wuzi.store.db.rows import User
from wuzi.store.puzzle_sets import Entry, SetChange
from wuzi.system.pacing import paced


@dataclass(kw_only=True)
class Adding:
    access: SetAccess
    checking: Checking
    library: Library
    showing: Showing
    pool: Pool | None
    fair_play: FairPlay
    work: LongWork
    chat: Chat
    limits: Limits

    async def puzzles(self, user: User, id: str, puzzle_ids: Sequence[str]) -> SetAddition:
        """Those that the set has already are passed over."""
        await self._check_may_add(user, id)
        self.limits.set_puzzles.check(user.id)
        by_id = await self.library.many(puzzle_ids)
        # A lesson's position has no solution or rating of its own.
        if any(each not in by_id or by_id[each].source == "lesson" for each in puzzle_ids):
            raise not_found()
        found = [by_id[each] for each in dict.fromkeys(puzzle_ids)]
        # A copy would show the solution at no cost: to a rating, or to a pupil's row in the table.
        for view in await self.showing.views(user, puzzle_ids):
            if view.rated or (view.source == "set" and not is_finished(view)):
                raise Rejection("puzzle_unfinished", "Finish this puzzle before you copy it.")
        return await self._copy(user, id, [(each.puzzle, each.turned) for each in found])

    async def from_stock(self, user: User, id: str, pick: StockPick) -> SetAddition:
        await self._check_may_add(user, id)
        self.limits.set_puzzles.check(user.id)
        known = set((await self.access.store.likenesses(id)).values())
        stock = (await self.library.stock()).items()
        fitting = [puzzle async for key, puzzle in paced(stock) if key not in known and _fits(puzzle, pick)]
        if not fitting:
            raise Rejection("no_such_puzzles", "The stock has no more puzzles of that kind.")
        drawn = sorted(random.sample(fitting, min(pick.count, len(fitting))), key=lambda each: each.rating)
        return await self._copy(user, id, [(puzzle, True) for puzzle in drawn])

    async def position(self, user: User, id: str, form: NewSetPosition) -> SetAddition:
        await self._check_may_add(user, id)
        if name := entry_name(form.name):
            await self.chat.check_not_muted(user)
        position = form.position
        self.limits.set_checks.take(user.id)
        await self.fair_play.check(user.id, position.size, position.setup)
        entry = drawn_entry(position.rule, position.size, position.setup, form.goal)
        return await self._queue(user, id, [replace(entry, name=name)])

    async def file(
        self, user: User, id: str, content: bytes, options: SetFileOptions, address: str
    ) -> SetAddition:
        """As many of its positions as there is room for."""
        await self._check_may_add(user, id)
        await self.chat.check_not_muted(user)  # a file brings names and comments
        self.limits.set_checks.check(user.id)
        await self.fair_play.check_own_games(user.id)
        room = MAX_ENTRIES - len(await self.access.store.likenesses(id))
        if room <= 0:
            raise _full()
        limit, rule = self.limits.settings.file_bytes, options.rule
        call = partial(file_to_problems, content, rule=rule, skip=options.skip, most=room, max_bytes=limit)
        found, left_out = await self.work.run(call, address, size=len(content))
        numbered = enumerate(found, options.skip + 1)
        entries = [found_entry(each, number, rule, options.goal) async for number, each in paced(numbered)]
        self.limits.set_checks.spend(user.id, max(1, len(entries)))
        return (await self._queue(user, id, entries)).model_copy(update={"left_out": left_out})

    async def _check_may_add(self, user: User, id: str) -> None:
        await self.access.as_maker(id, user)
        require_pool(self.pool)

    async def _queue(self, user: User, id: str, entries: Sequence[Entry]) -> SetAddition:
        async with self.access.changing(id, user) as change:
            await _check_room(change, len(entries))
            added = await change.append(entries)
        self.checking.begin(user.id)
        return SetAddition(entries=added)

    async def _copy(self, user: User, id: str, puzzles: Sequence[tuple[Puzzle, bool]]) -> SetAddition:
        """Each comes with whether it is shown in an orientation of the solver's own."""
        self.limits.set_puzzles.spend(user.id, len(puzzles))
        made = [(sound_entry(Entry(drawn=not turned), it), it) async for it, turned in paced(puzzles)]
        async with self.access.changing(id, user) as change:
            known = set((await change.likenesses()).values())
            new = {entry.likeness: (entry, puzzle) for entry, puzzle in made if entry.likeness not in known}
            await _check_room(change, len(new))
            added = await change.append(await change.with_puzzles(new.values()))
            if added:
                await change.touch()
        return SetAddition(entries=added)


def _fits(puzzle: Puzzle, pick: StockPick) -> bool:
    return (
        pick.min_rating <= puzzle.rating <= pick.max_rating
        and pick.rule in (None, puzzle.problem.rule)
        and pick.goal in (None, puzzle.problem.goal)
        and (pick.theme is None or pick.theme in puzzle.themes)
    )


async def _check_room(change: SetChange, more: int) -> None:
    if len(await change.likenesses()) + more > MAX_ENTRIES:
        raise _full()


def _full() -> Rejection:
    return Rejection("set_full", f"A set has room for {MAX_ENTRIES} positions.")
