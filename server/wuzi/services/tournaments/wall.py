"""The wall: every game of a round, or of a slow tournament, in as few bytes as will draw it."""

from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from wuzi import rules
from wuzi.protocol.tournaments import Wall, WallBoard
from wuzi.rules import Game
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.batches import pages
from wuzi.services.play.cache import GameCache
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.games import GameStore
from wuzi.store.tournaments.values import Board
from wuzi.system.pacing import gently

_REST_PER_BOARD = 4
# This many games are loaded at a time.
_AT_ONCE = 20


class _Position(NamedTuple):
    """`game` is None for one that had ended when it was read."""

    board: WallBoard
    game: Game | None


class WallState(NamedTuple):
    """`positions` are by the id of their game."""

    tournament: str
    round: int
    positions: dict[str, _Position]


@dataclass(kw_only=True)
class Walls:
    states: TournamentStates
    games: GameCache
    store: GameStore
    time: TimeSource

    async def read(self, id: str, shown: WallState | None) -> WallState:
        tournament = (await self.states.current(id)).tournament
        boards = {board.game: board for board in tournament.current_boards() if board.game}
        known = shown.positions if shown and shown.round == tournament.head.round else {}
        found = {id: position for id, position in known.items() if position.game is None}
        unsettled = [id for id in boards if id not in found]
        running = []
        for start in range(0, len(unsettled), _AT_ONCE):
            page = unsettled[start : start + _AT_ONCE]
            held = [live for id in page if (live := self.games.get(id))]
            running += held if len(held) == len(page) else await self.games.open_many(page)
        async for live in gently(running):
            old = known.get(live.id)
            is_same = old and old.game is live.game
            if not is_same:
                await live.refund_outages()
            found[live.id] = old if old and is_same else _running(boards[live.id], live.id, live.game)
        for ids in pages([id for id in unsettled if id not in found]):
            for summary in await self.store.many(ids):
                board = WallBoard(
                    round=boards[summary.id].round,
                    board=boards[summary.id].number,
                    game=summary.id,
                    keep=0,
                    moves=list(summary.moves),
                    black_seat=summary.black_seat,
                    clocks=None,
                    running=None,
                    result=summary.result,
                )
                found[summary.id] = _Position(board, None)
        if shown and shown.round == tournament.head.round and all(found[id] is known.get(id) for id in found):
            return shown
        return WallState(id, tournament.head.round, {id: found[id] for id in boards if id in found})

    async def whole(self, state: WallState) -> bytes:
        return await self._frame(state, {})

    async def change(self, before: WallState, after: WallState) -> bytes | None:
        return await self._frame(after, before.positions if before.round == after.round else {})

    def cost(self, state: WallState) -> int:
        return _REST_PER_BOARD * len(state.positions)

    async def _frame(self, state: WallState, known: dict[str, _Position]) -> bytes:
        now, boards = self.time.now(), []
        async for id, position in gently(state.positions.items()):
            if position is not (old := known.get(id)):
                board, game = position
                keep = _moves_in_common(old.board.moves, board.moves) if old else 0
                clocks = game and rules.clocks_at(game, now)
                boards.append(
                    board.model_copy(update={"keep": keep, "moves": board.moves[keep:], "clocks": clocks})
                )
        return Wall(
            tournament=state.tournament,
            round=state.round,
            whole=not known,
            at=now,
            boards=[board for board in boards if board.round == state.round],
            earlier_boards=[board for board in boards if board.round != state.round],
        ).frame()


def _running(place: Board, id: str, game: Game) -> _Position:
    board = WallBoard(
        round=place.round,
        board=place.number,
        game=id,
        keep=0,
        moves=game.moves,
        black_seat=game.black_seat,
        clocks=None,
        running=rules.running_clock(game),
        result=game.result,
    )
    return _Position(board, game)


def _moves_in_common(old: list[str], new: list[str]) -> int:
    if new[: len(old)] == old:
        return len(old)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
