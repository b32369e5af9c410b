"""The methods of `Rest` for puzzles. `moves` are all so far, with the server's replies."""

from collections.abc import Iterable

from wuzi.protocol.puzzles import (
    AttemptResult,
    DailyPuzzle,
    LessonPuzzles,
    MistakePage,
    PuzzleHint,
    PuzzleRecord,
    PuzzleSolution,
    PuzzleView,
)
from wuzi.rules import Point, Rule
from wuzi_client.base_rest import BaseRest, path_of, read_json
from wuzi_client.wire import parse


class PuzzleRoutes(BaseRest):
    async def next_puzzle(
        self,
        *,
        rule: Rule | None = None,
        goal: str | None = None,
        theme: str | None = None,
        difficulty: int = 0,
        mistakes: bool = False,
    ) -> PuzzleView:
        """One that you have not tried, near your rating plus `difficulty`, or one of your own `mistakes`."""
        query = {"rule": rule, "goal": goal, "theme": theme, "difficulty": difficulty, "mistakes": mistakes}
        return parse(PuzzleView, read_json(await self._call("GET", "/puzzles/next", query)))

    async def puzzle(self, puzzle_id: str) -> PuzzleView:
        return await self._get(PuzzleView, path_of("puzzles", puzzle_id))

    async def daily_puzzle(self) -> DailyPuzzle:
        return await self._get(DailyPuzzle, "/puzzles/daily")

    async def lesson_puzzles(self) -> list[PuzzleView]:
        return (await self._get(LessonPuzzles, "/puzzles/lessons")).items

    async def attempt_puzzle(self, puzzle_id: str, moves: Iterable[Point | str]) -> AttemptResult:
        """Have the last of the moves judged. To retry, send an earlier part of the line and a new move."""
        return await self._post(AttemptResult, path_of("puzzles", puzzle_id, "attempts"), _line(moves))

    async def puzzle_hint(self, puzzle_id: str, moves: Iterable[Point | str] = ()) -> PuzzleHint:
        """It makes a first attempt count as failed."""
        return await self._post(PuzzleHint, path_of("puzzles", puzzle_id, "hint"), _line(moves))

    async def puzzle_solution(self, puzzle_id: str, moves: Iterable[Point | str] = ()) -> PuzzleSolution:
        """It makes a first attempt count as failed."""
        return await self._post(PuzzleSolution, path_of("puzzles", puzzle_id, "solution"), _line(moves))

    async def puzzle_record(self) -> PuzzleRecord:
        return await self._get(PuzzleRecord, "/puzzles/record")

    async def mistakes(self, *, cursor: str | None = None) -> MistakePage:
        """A page of the wins that you missed in reviewed games. Ask again while any games are `waiting`."""
        return parse(MistakePage, read_json(await self._call("GET", "/puzzles/mistakes", {"cursor": cursor})))


def _line(moves: Iterable[Point | str]) -> dict[str, object]:
    return {"moves": [str(move) for move in moves]}
