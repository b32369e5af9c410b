"""A user's puzzle rating, and how they do at each goal and theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log10

from wuzi.protocol.puzzles import PuzzleRating, PuzzleRecord, PuzzleStrength, RecentPuzzle
from wuzi.puzzles.terms import Goal, Theme
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.puzzles.scoring import present_rating
from wuzi.store.db.rows import User
from wuzi.store.puzzles.progress import ProgressStore, Solver
from wuzi.store.puzzles.records import Group, RecordStore

RECENT = 30


@dataclass(kw_only=True)
class Records:
    store: RecordStore
    progress: ProgressStore
    limits: Limits
    time: TimeSource

    async def of(self, user: User) -> PuzzleRecord:
        self.limits.puzzles.take(user.id)
        solver = await self.progress.solver(user.id)
        recent, groups = await self.store.latest(user.id, RECENT), await self.store.groups(user.id)
        by_goal = {goal: [each for each in groups if each.goal == goal] for goal in Goal}
        by_theme = {theme: [each for each in groups if theme in each.themes.split()] for theme in Theme}
        return PuzzleRecord(
            **dict(rating_view(solver, self.time.now())),
            has_tried_any=solver.tried > 0 or await self.store.has_tried_any(user.id),
            tried=solver.tried,
            solved=solver.solved,
            rating_change=sum(each.rating_change for each in recent),
            recent=[RecentPuzzle(**each._asdict()) for each in recent],
            goals=[_strength(goal, own) for goal, own in by_goal.items() if own],
            themes=[_strength(theme, own) for theme, own in by_theme.items() if own],
        )


def rating_view(solver: Solver, now: int) -> PuzzleRating:
    rating = present_rating(solver, now)
    return PuzzleRating(
        rating=round(rating.rating),
        deviation=round(rating.deviation),
        provisional=rating.provisional,
        streak=solver.streak,
        best_streak=solver.best_streak,
    )


def _strength(name: str, groups: Sequence[Group]) -> PuzzleStrength:
    tried, solved = sum(each.tried for each in groups), sum(each.solved for each in groups)
    # Half a win and half a loss are added, or a perfect score would be worth an infinite rating.
    lead = 400 * log10((solved + 0.5) / (tried - solved + 0.5))
    performance = round(sum(each.ratings for each in groups) / tried + lead)
    return PuzzleStrength(id=name, tried=tried, solved=solved, performance=performance)
