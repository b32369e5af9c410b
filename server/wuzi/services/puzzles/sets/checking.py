"""Finding out whether a maker's positions are sound.

The waiting entries are in the database, so a check that a restart or its maker's rated game cut short goes
on when they next look. Two nodes may check the same entry, and the first to finish counts.
"""

import asyncio
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from wuzi.protocol.errors import Rejection
from wuzi.protocol.homework import EntryFlaw
from wuzi.protocol.puzzles import PuzzlePosition
from wuzi.puzzles.calls import examine
from wuzi.puzzles.terms import Goal, Problem, Puzzle
from wuzi.rules import Refusal
from wuzi.runners.pool import Pool
from wuzi.runners.runner import WorkerLost
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.workers import require_pool
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.play.setups import check_fouls_can_be_judged
from wuzi.services.puzzles.sets.entries import position_of, sound_entry, with_side
from wuzi.store.puzzle_sets import Entry, SetStore

logger = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Checking:
    store: SetStore
    pool: Pool | None
    fair_play: FairPlay
    time: TimeSource
    # For each user whose entries are being checked, whether more may have come since the last look.
    _asked: dict[int, bool] = field(default_factory=dict, init=False)
    # One position at a time on this node, so makers take turns and never fill more than one worker.
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    def begin(self, user_id: int) -> None:
        """Check all that waits in the user's sets, unless this node is doing so already."""
        is_running, self._asked[user_id] = user_id in self._asked, True
        if not is_running:
            self.time.spawn(partial(self._check_all, user_id))

    async def _check_all(self, user_id: int) -> None:
        try:
            while self._asked[user_id]:
                self._asked[user_id] = False
                while await self._check_next(user_id):
                    pass
        finally:
            del self._asked[user_id]

    async def _check_next(self, user_id: int) -> bool:
        async with self._turn:
            if not (waiting := await self.store.next_waiting(user_id)):
                return False
            try:
                await self.fair_play.check_own_games(user_id)
            except Rejection:
                return False
            set_id, entry = waiting
            await self._settle(set_id, entry.id, await self._examine(user_id, entry))
        return True

    async def _examine(self, user_id: int, entry: Entry) -> Puzzle | EntryFlaw:
        pool, position, flaws = require_pool(self.pool), position_of(entry), list[EntryFlaw]()
        if position is None:
            return "empty"
        try:
            await self.fair_play.check_position(user_id, position.size, position.setup)
        except Rejection:
            return "rated_game_running"
        for problem in _readings(entry, position):
            found = await _examined(pool, problem)
            if isinstance(found, Puzzle) or found == "game_over":
                return found
            flaws.append(found)
        return flaws[0] if entry.goal else _flaw_of_any_goal(flaws)

    async def _settle(self, set_id: str, entry_id: int, found: Puzzle | EntryFlaw) -> None:
        async with self.store.changing(set_id, self.time.now()) as change:
            entry = await change.entry(entry_id) if change else None
            if change is None or entry is None or entry.puzzle_id or entry.flaw:
                return
            if not isinstance(found, Puzzle):
                await change.save(replace(entry, flaw=found))
            elif (sound := sound_entry(entry, found)).likeness in (await change.likenesses()).values():
                await change.save(replace(entry, flaw="duplicate"))
            else:
                await change.save(*await change.with_puzzles([(sound, found)]))
                await change.touch()


async def _examined(pool: Pool, problem: Problem) -> Puzzle | EntryFlaw:
    """One position that cannot be examined must not hold up those behind it."""
    try:
        found = await pool.solve(partial(examine, problem), background=True)
        if isinstance(found, Puzzle):
            check_fouls_can_be_judged(problem.rule, problem.size, problem.setup)
    except (WorkerLost, TimeoutError, Refusal, Rejection):
        return "unsettled"
    except Exception:
        logger.exception("A position of a set could not be examined.")
        return "unsettled"
    return found


def _readings(entry: Entry, position: PuzzlePosition) -> Iterator[Problem]:
    """What the maker may have meant, likeliest first. Most problems are wins, whoever is to move."""
    likelier = position.setup.to_move
    sides = (likelier, likelier.opponent) if entry.side_guessed else (likelier,)
    for goals in [[Goal(entry.goal)]] if entry.goal else [[Goal.FOURS, Goal.THREATS], [Goal.DEFEND]]:
        for side in sides:
            yield from (
                Problem(position.rule, position.size, with_side(position, side), goal) for goal in goals
            )


def _flaw_of_any_goal(flaws: list[EntryFlaw]) -> EntryFlaw:
    telling: tuple[EntryFlaw, ...] = "unsettled", "several_defenses", "no_defense"
    return next((flaw for flaw in telling if flaw in flaws), "no_goal")
