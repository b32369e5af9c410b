"""Puzzles as a user sees them before an attempt. No view holds a solution."""

from collections.abc import Sequence
from dataclasses import dataclass

from wuzi.protocol.puzzles import DailyPuzzle, PuzzlePosition, PuzzleProgress, PuzzleView
from wuzi.puzzles import lessons
from wuzi.services.node.time_source import TimeSource
from wuzi.services.puzzles import daily
from wuzi.services.puzzles.library import Library, not_found
from wuzi.services.puzzles.orientation import Shown
from wuzi.store.db.rows import User
from wuzi.store.puzzles.misses import MissStore
from wuzi.store.puzzles.progress import Progress, ProgressStore
from wuzi.store.puzzles.rows import StoredPuzzle
from wuzi.system.pacing import paced


@dataclass(kw_only=True)
class Showing:
    library: Library
    progress: ProgressStore
    misses: MissStore
    time: TimeSource

    async def view(self, user: User | None, puzzle_id: str) -> PuzzleView:
        if views := await self.views(user, [puzzle_id]):
            return views[0]
        raise not_found()

    async def daily(self, user: User | None) -> DailyPuzzle:
        day = daily.day_at(self.time.now()).isoformat()
        return DailyPuzzle(**dict(await self.view(user, daily.PREFIX + day)), day=day)

    async def lessons(self, user: User | None) -> list[PuzzleView]:
        return await self.views(user, [*lessons.load()])

    async def views(self, user: User | None, ids: Sequence[str]) -> list[PuzzleView]:
        """In the order of `ids`, without those that name no puzzle."""
        found = await self.library.many(ids)
        progress = await self.progress.many(user.id, [each.id for each in found.values()]) if user else {}
        may_be_own = [each.id for each in found.values() if each.has_row and each.source in ("stock", "game")]
        games = await self.misses.games_of(user.id, may_be_own) if user and may_be_own else {}
        return [
            _view(user, id, stored, progress.get(stored.id, Progress()), games.get(stored.id))
            async for id in paced(ids)
            if (stored := found.get(id))
        ]


def progress_view(progress: Progress) -> PuzzleProgress:
    return PuzzleProgress(
        tries=progress.tries,
        solved=progress.solved_at is not None,
        hinted=progress.hinted,
        revealed=progress.revealed,
        rating_change=progress.rating_change,
    )


def known_themes(stored: StoredPuzzle, progress: Progress) -> list[str]:
    is_over = progress.solved_at is not None or progress.revealed
    return sorted(theme for theme in stored.puzzle.themes if is_over or theme == progress.chosen_theme)


def _view(
    user: User | None, asked_id: str, stored: StoredPuzzle, progress: Progress, own_game: str | None
) -> PuzzleView:
    shown = Shown.to(user.id if user else None, asked_id, stored)
    problem = shown.problem
    return PuzzleView(
        id=asked_id,
        position=PuzzlePosition(rule=problem.rule, size=problem.size, setup=problem.setup),
        goal=problem.goal,
        rating=stored.puzzle.rating,
        source=stored.source,
        # One's own mistake is not rated, since the game's review shows the answer.
        rated=stored.offered and own_game is None and progress.is_first_attempt,
        forbidden=shown.forbidden(),
        themes=known_themes(stored, progress),
        progress=progress_view(progress),
        game=own_game,
    )
