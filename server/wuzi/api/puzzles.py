"""Routes for solving puzzles. Where the computer is off, all but the user's record give `computer_off`."""

from typing import Annotated

from fastapi import Depends, Query

from wuzi.api.context import Caller, Use, required
from wuzi.api.routers import api_router
from wuzi.protocol.puzzles import (
    AttemptResult,
    DailyPuzzle,
    LessonPuzzles,
    MistakePage,
    PuzzleAttempt,
    PuzzleHint,
    PuzzleLine,
    PuzzleQuery,
    PuzzleRecord,
    PuzzleSolution,
    PuzzleView,
)
from wuzi.services.puzzles.library import looks_the_same_to_all
from wuzi.services.puzzles.puzzles import Puzzles

router = api_router("puzzles")


async def _available(services: Use) -> Puzzles:
    services.puzzles.judging.check_available()
    return services.puzzles


Available = Annotated[Puzzles, Depends(_available)]


@router.get("/puzzles/next")
async def next_puzzle(
    query: Annotated[PuzzleQuery, Query()], caller: Caller, puzzles: Available
) -> PuzzleView:
    """A puzzle near the user's puzzle rating that they have not tried. An empty parameter means any."""
    return await puzzles.choosing.next(required(caller).user, query)


@router.get("/puzzles/daily")
async def daily_puzzle(caller: Caller, puzzles: Available) -> DailyPuzzle:
    """The same for everybody until midnight in UTC. It needs no token."""
    return await puzzles.showing.daily(caller and caller.user)


@router.get("/puzzles/lessons")
async def lesson_puzzles(caller: Caller, puzzles: Available) -> LessonPuzzles:
    """The positions with which the lessons end, in order. They need no token."""
    return LessonPuzzles(items=await puzzles.showing.lessons(caller and caller.user))


@router.get("/puzzles/record")
async def puzzle_record(caller: Caller, services: Use) -> PuzzleRecord:
    """The user's puzzle rating, streaks, latest puzzles, and strengths by goal and theme."""
    return await services.puzzles.records.of(required(caller).user)


@router.get("/puzzles/mistakes")
async def mistakes(caller: Caller, puzzles: Available, cursor: str | None = None) -> MistakePage:
    """The wins that reviews of the user's games show they missed, the latest first."""
    return await puzzles.mistakes.page(required(caller).user, cursor)


@router.get("/puzzles/{puzzle_id}")
async def puzzle(puzzle_id: str, caller: Caller, puzzles: Available) -> PuzzleView:
    """A day's puzzle or a lesson's needs no token."""
    identity = caller if looks_the_same_to_all(puzzle_id) else required(caller)
    return await puzzles.showing.view(identity and identity.user, puzzle_id)


@router.post("/puzzles/{puzzle_id}/attempts")
async def attempt_puzzle(
    puzzle_id: str, form: PuzzleAttempt, caller: Caller, puzzles: Available
) -> AttemptResult:
    """Judge the last of the moves. Only the first attempt at a puzzle is rated."""
    return await puzzles.solving.attempt(required(caller).user, puzzle_id, form.moves)


@router.post("/puzzles/{puzzle_id}/hint")
async def puzzle_hint(
    puzzle_id: str, caller: Caller, puzzles: Available, form: PuzzleLine | None = None
) -> PuzzleHint:
    """A sound next move. It makes a first attempt count as failed."""
    return await puzzles.solving.hint(required(caller).user, puzzle_id, form.moves if form else ())


@router.post("/puzzles/{puzzle_id}/solution")
async def puzzle_solution(
    puzzle_id: str, caller: Caller, puzzles: Available, form: PuzzleLine | None = None
) -> PuzzleSolution:
    """A line to the end. It makes a first attempt count as failed."""
    return await puzzles.solving.solution(required(caller).user, puzzle_id, form.moves if form else ())
