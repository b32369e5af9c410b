"""Making puzzles of the wins that reviews show were missed. The database holds what is still to do."""

import asyncio
import logging
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from wuzi.engine.review import Review
from wuzi.protocol.puzzles import RULES
from wuzi.puzzles.calls import examine
from wuzi.puzzles.stock import puzzle_id
from wuzi.puzzles.terms import Goal, Problem, Puzzle
from wuzi.rules import Color, Game, Setup
from wuzi.runners.pool import Pool
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.puzzles.library import Library
from wuzi.services.study.reviews import Subject
from wuzi.store.db.database import Unavailable
from wuzi.store.puzzles.misses import FoundWin, MissStore
from wuzi.store.puzzles.rows import StoredPuzzle
from wuzi.store.reviews import ReviewStore

logger = logging.getLogger(__name__)

MAX_EXAMINED = 8
# Milliseconds. Whoever asked for a review has it before any of this work begins.
_DELAY = 500
_POLL = 60_000
_PAGE = 20


@dataclass(kw_only=True)
class MissedWins:
    """A node searches one game at a time: after its own users' requests and, if it leads, every minute."""

    pool: Pool
    store: MissStore
    reviews: ReviewStore
    library: Library
    games: GameCache
    heartbeat: Heartbeat
    time: TimeSource
    _is_woken: bool = field(default=False, init=False)
    _running: asyncio.Task[None] | None = field(default=None, init=False)

    def start(self) -> None:
        self.time.every(_POLL, self._poll)

    def stop(self) -> None:
        if self._running:
            self._running.cancel()

    def on_review_asked(self, game_id: str, review_key: str) -> None:
        async def note() -> None:
            await self.store.await_review(game_id, review_key)
            self.wake()

        self.time.spawn(note)

    def wake(self) -> None:
        if not self._is_woken:
            self._is_woken = True
            self.time.call_at(self.time.now() + _DELAY, self._run)

    async def _poll(self) -> None:
        if self.heartbeat.is_leader:
            self.wake()

    async def _run(self) -> None:
        self._is_woken = False
        if self._running:  # which may have found nothing to do, just before this wake's game was added
            self.wake()
            return
        self._running = asyncio.current_task()
        try:
            while due := await self.store.due(_PAGE):
                for game_id in due:
                    await self._search(game_id)
        finally:
            self._running = None

    async def _search(self, game_id: str) -> None:
        try:
            game = (await self.games.current(game_id)).game
            key = Subject.of(game).key
            if (review := await self.reviews.get(key)) is None:
                await self.store.await_review(game_id, key)
                return
            found = await self._puzzles_in(game, review)
        except Unavailable:
            raise
        except Exception:  # such as a damaged log, which would otherwise hold up every later game
            logger.warning(
                "A game could not be searched for missed wins.", exc_info=True, extra={"game": game_id}
            )
            found = []
        await self.store.finish(game_id, found, self.time.now())

    async def _puzzles_in(self, game: Game, review: Review) -> list[FoundWin]:
        found, examined = list[FoundWin](), 0
        # Missing a win again on the next move is nearly always missing the same win.
        repeats = set[int]()
        for index in _missed(game, review):
            if index in repeats:
                repeats.add(index + 2)
            elif examined < MAX_EXAMINED:
                examined += 1
                if puzzle := await self._examine(game, index):
                    found.append(
                        FoundWin(index + 1, game.plies[index].seat, await self._to_store(game, puzzle))
                    )
                    repeats.add(index + 2)
        return found

    async def _examine(self, game: Game, index: int) -> Puzzle | None:
        setup = _position_before(game, index)
        for goal in Goal.FOURS, Goal.THREATS:
            problem = Problem(game.settings.rule, game.settings.size, setup, goal)
            if isinstance(
                puzzle := await self.pool.solve(partial(examine, problem), background=True), Puzzle
            ):
                return puzzle
        return None

    async def _to_store(self, game: Game, puzzle: Puzzle) -> StoredPuzzle:
        """An overlooked five, or a win from a set-up or under a rare rule, is only for its own player."""
        id = puzzle_id(puzzle.problem)
        offered = len(puzzle.solution) > 1 and game.settings.setup is None and game.settings.rule in RULES
        return await self.library.in_stock(id) or StoredPuzzle(
            id=id, puzzle=puzzle, source="game", offered=offered, turned=True
        )


def _missed(game: Game, review: Review) -> Iterator[int]:
    """The indexes of the plies that missed a win. Those that came with a set-up were nobody's."""
    for index, (ply, judgment) in enumerate(zip(game.plies, review.moves, strict=False)):
        if judgment.mark == "missed_win" and ply.version >= 0 and ply.point == judgment.point:
            yield index


def _position_before(game: Game, index: int) -> Setup:
    """As stones and the opponent's last move, which does not tell what game it comes from."""
    whole = game.as_setup()
    last = whole.moves[max(0, index - 1) : index]
    earlier = replace(whole, moves=whole.moves[: index - len(last)])
    board = earlier.board(game.settings.size)
    return Setup(tuple(board.stones(Color.BLACK)), tuple(board.stones(Color.WHITE)), earlier.to_move, last)
