"""Attempts, hints and solutions. Nothing is told to the user until what it costs them has been committed."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from wuzi.protocol.errors import Rejection
from wuzi.protocol.puzzles import AttemptResult, PuzzleHint, PuzzleSolution
from wuzi.puzzles.terms import Goal, Judgment, Puzzle
from wuzi.rules import Point
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.puzzles import scoring
from wuzi.services.puzzles.judging import Judging
from wuzi.services.puzzles.library import Library, not_found
from wuzi.services.puzzles.orientation import Shown
from wuzi.services.puzzles.records import rating_view
from wuzi.services.puzzles.showing import known_themes, progress_view
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User
from wuzi.store.puzzles.progress import Progress, ProgressStore, Solver
from wuzi.store.puzzles.rows import Line, StoredPuzzle


class _Opened(NamedTuple):
    user: User
    stored: StoredPuzzle
    shown: Shown
    solver: Solver


@dataclass(kw_only=True)
class Solving:
    library: Library
    judging: Judging
    progress: ProgressStore
    fair_play: FairPlay
    limits: Limits
    time: TimeSource

    async def attempt(self, user: User, puzzle_id: str, moves: Line) -> AttemptResult:
        async with self._open(user, puzzle_id, moves[:-1]) as opened:
            stored, shown = opened.stored, opened.shown
            shown.check_last_move(moves)
            await self._check_fair_play(opened, moves)
            line = shown.stored_line(moves)
            judgment = await self.judging.judge(stored.puzzle.problem, line)
            if judgment.status == "unsettled":
                raise Rejection(
                    "move_unsettled",
                    f"{moves[-1]} could not be proved right or wrong, and does not count. Try another move.",
                )
            standing = await self._record(opened, partial(scoring.after_move, line, judgment))
        reply = judgment.reply and shown.point(judgment.reply)
        refutation = _refutation_to_show(stored.puzzle, judgment)
        return AttemptResult(
            status=judgment.status,
            reply=reply,
            forbidden=shown.forbidden((*moves, reply)) if reply else (),
            fault=judgment.fault,
            refutation=refutation and shown.point(refutation),
            winning_line=shown.winning_line(moves),
            **standing,
        )

    async def hint(self, user: User, puzzle_id: str, moves: Line) -> PuzzleHint:
        async with self._open(user, puzzle_id, moves) as opened:
            rest = await self._rest_of_line(opened, moves)
            standing = await self._record(opened, scoring.after_hint)
        return PuzzleHint(point=opened.shown.point(rest[0]), **standing)

    async def solution(self, user: User, puzzle_id: str, moves: Line) -> PuzzleSolution:
        async with self._open(user, puzzle_id, moves) as opened:
            line = (*opened.shown.stored_line(moves), *await self._rest_of_line(opened, moves))
            standing = await self._record(opened, partial(scoring.after_solution, line))
        whole = opened.shown.line(line)
        return PuzzleSolution(moves=whole, winning_line=opened.shown.winning_line(whole), **standing)

    @asynccontextmanager
    async def _open(self, user: User, puzzle_id: str, moves: Line) -> AsyncIterator[_Opened]:
        """Refuse any `moves` but those that the server has answered, so that no line is tried for free."""
        self.limits.attempts.take(user.id)
        async with self.judging.turn(user.id):
            stored = await self.library.find(puzzle_id)
            shown = Shown.to(user.id, puzzle_id, stored)
            progress, solver = await self.progress.standing(user.id, stored.id)
            if not scoring.was_given(progress, shown.stored_line(moves)):
                raise Rejection(
                    "wrong_line", "moves: Send your earlier moves, each with the reply that the server gave."
                )
            yield _Opened(user, stored, shown, solver)

    async def _check_fair_play(self, opened: _Opened, moves: Line) -> None:
        """Solving a position that somebody drew is help from the engine, like analysis."""
        if opened.stored.source == "set" and not opened.stored.turned:
            await self.fair_play.check(opened.user.id, opened.shown.problem.size, opened.shown.after(moves))

    async def _rest_of_line(self, opened: _Opened, moves: Line) -> Line:
        await self._check_fair_play(opened, moves)
        puzzle, line = opened.stored.puzzle, opened.shown.stored_line(moves)
        if puzzle.solution[: len(line)] == line and (rest := puzzle.solution[len(line) :]):
            return rest
        if found := await self.judging.solve(puzzle.problem, line):
            return found
        raise Rejection("move_unsettled", "No line could be found from here. Ask again from an earlier move.")

    async def _record(self, opened: _Opened, step: Callable[[int, Progress], Progress]) -> dict[str, Any]:
        """Commit a step, and give the fields of `PuzzleStanding`."""
        user, stored, now = opened.user, opened.stored, self.time.now()
        rate = partial(scoring.rate, user, now) if stored.offered else None
        try:
            progress, rated = await self.progress.change(user.id, stored, now, partial(step, now), rate)
        except Conflict:
            raise not_found() from None
        return {
            "progress": progress_view(progress),
            "solver": rating_view(rated or opened.solver, now),
            "themes": known_themes(stored, progress),
        }


def _refutation_to_show(puzzle: Puzzle, judgment: Judgment) -> Point | None:
    """The attacker often wins on the very point of the only defense, which would give the answer away."""
    is_the_answer = puzzle.problem.goal is Goal.DEFEND and judgment.refutation == puzzle.solution[-1]
    return None if is_the_answer else judgment.refutation
