"""The computer's seats. To a game it is one more player who sends commands."""

import asyncio
import logging
from functools import partial
from typing import Literal, NamedTuple, cast

from wuzi.players import GreedyPlayer, Turn
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import EngineStarting
from wuzi.rules import SEATS, Answer, Command, Game, Seat, other
from wuzi.runners.messages import Question
from wuzi.runners.player_process import PlayerFailure
from wuzi.runners.pool import Pool
from wuzi.runners.runner import WorkerLost
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.node.hub import Hub, game_topic
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.workers import require_pool
from wuzi.services.play.live_game import LiveGame
from wuzi.store.db.database import Unavailable
from wuzi.store.db.rows import User

logger = logging.getLogger(__name__)

# Seconds. Well above the engine's first compilation on a slow machine.
_LONGEST_WAIT = 180
_RETRY = 1000
_TELL_EVERY = 1000
_PACE = 700
_EXHIBITIONS_PER_WORKER = 30


class _Pending(NamedTuple):
    """What a game is waiting for: an answer to an offer, or the seat's turn."""

    kind: Literal["undo", "draw", "act"]
    seat: Seat
    version: int


class ComputerSeats:
    """Without a pool the computer is turned off, and its unfinished games wait."""

    def __init__(
        self, *, opponents: ComputerOpponents, pool: Pool | None, hub: Hub, limits: Limits, time: TimeSource
    ) -> None:
        self._opponents = opponents
        self._users = opponents.users
        self._pool = pool
        self._hub = hub
        self._limits = limits
        self._time = time
        self._busy: dict[str, tuple[_Pending, asyncio.Task[None]]] = {}
        self._exhibitions: set[str] = set()

    def admit_exhibition(self, user: User) -> None:
        """Refuse one more game of computer against computer if there are too many."""
        if len(self._exhibitions) >= require_pool(self._pool).size * _EXHIBITIONS_PER_WORKER:
            raise Rejection("computer_busy", "Too many games between computers are running.", retry_after=30)
        self._limits.exhibitions.take(user.id)

    def observe(self, live: LiveGame) -> None:
        """Start on whatever the game now asks of the computer, and drop what it no longer does."""
        seats = [seat for seat in SEATS if live.user_ids[seat] in self._users]
        if not seats or self._pool is None:
            return
        if len(seats) == 2:
            is_running = live.game.result is None and live.is_kept
            (self._exhibitions.add if is_running else self._exhibitions.discard)(live.id)
        pending = (
            next(filter(None, (_pending(live.game, seat) for seat in seats)), None) if live.is_kept else None
        )
        if pending and len(seats) == 2 and self._time.now() < (due := _paced(live.game)):
            self._time.call_at(due, partial(self._look_again, live))
            pending = None
        if live.id in self._busy:
            old, task = self._busy[live.id]
            if old == pending:
                return
            del self._busy[live.id]
            if task is not asyncio.current_task():
                task.cancel()
        if pending and (started := self._time.spawn(partial(self._respond, live, pending))):
            self._busy[live.id] = pending, started

    async def _respond(self, live: LiveGame, pending: _Pending) -> None:
        seat = pending.seat
        try:
            await live.tick()  # after an outage, the clock is wrong until it has had its refund
            if _pending(live.game, seat) == pending:
                user = self._users[live.user_ids[seat]]
                await (self._play_engine if user.engine else self._play_level)(live, user, pending)
        except Rejection as rejection:
            # Usually the game has moved on, and `observe` has heard of it.
            if rejection.code not in ("game_over", "stale_version", "no_offer"):
                logger.error("The computer's %s was refused in game %s: %s", pending.kind, live.id, rejection)
        except Unavailable:
            self._time.call_at(self._time.now() + _RETRY, partial(self._look_again, live))
        finally:
            if live.id in self._busy and self._busy[live.id][1] is asyncio.current_task():
                del self._busy[live.id]

    async def _look_again(self, live: LiveGame) -> None:
        if live.is_kept:  # if the game has left memory, whoever next opens it wakes the computer
            self.observe(live)

    async def _play_level(self, live: LiveGame, user: User, pending: _Pending) -> None:
        await live.command(
            user.id, pending.seat, await self._decide(live, f"level:{user.computer_level}", pending)
        )

    async def _play_engine(self, live: LiveGame, user: User, pending: _Pending) -> None:
        """An external engine plays under its own name, so nothing stands in for it: it fails by giving up."""
        command: Command = Answer("undo", True) if pending.kind == "undo" else Answer("draw", False)
        try:
            if pending.kind == "act":
                if (engine := self._opponents.engines.get(user.engine or "")) is None:
                    raise PlayerFailure(user.name, "it is no longer in the configuration")
                command = await engine.act(Turn.of(live.game, pending.seat, self._time.now()))
            await live.command(user.id, pending.seat, command)
        except (PlayerFailure, Rejection) as failure:
            if _pending(live.game, pending.seat) == pending:
                logger.warning("The engine %s gives up game %s: %s", user.engine, live.id, failure)
                await live.give_up(user.id, pending.seat)

    async def _decide(self, live: LiveGame, player: str, pending: _Pending) -> Command:
        if pending.kind == "undo":
            return Answer("undo", True)
        turn = Turn.of(live.game, pending.seat, self._time.now())
        question = Question(player, "act" if pending.kind == "act" else "accepts_draw", turn)
        self._tell_if_engine_is_starting(live, pending)
        timeout = min(_LONGEST_WAIT, turn.time_left * 0.7) if live.game.under_way else _LONGEST_WAIT
        try:
            async with asyncio.timeout(timeout):
                answer = await require_pool(self._pool).ask(question)
        except (TimeoutError, WorkerLost):
            logger.warning("No worker answered in game %s, so the computer plays without searching.", live.id)
            answer = getattr(GreedyPlayer(), question.method)(turn)
        return cast(Command, answer) if pending.kind == "act" else Answer("draw", bool(answer))

    def _tell_if_engine_is_starting(self, live: LiveGame, pending: _Pending) -> None:
        """Say why the computer is late. It is repeated, for those who open the game afterwards."""

        async def tell() -> None:
            if not pool.ready and live.id in self._busy and self._busy[live.id][0] is pending:
                starting = EngineStarting(game=live.id, version=pending.version)
                self._hub.broadcast([game_topic(live.id)], starting, except_users=set())
                self._tell_if_engine_is_starting(live, pending)

        if not (pool := require_pool(self._pool)).ready:
            self._time.call_at(self._time.now() + _TELL_EVERY, tell)


def _pending(game: Game, seat: Seat) -> _Pending | None:
    for kind, asker in game.offers:
        if asker == other(seat):
            return _Pending(kind, seat, game.version)
    return _Pending("act", seat, game.version) if game.result is None and game.to_move == seat else None


def _paced(game: Game) -> int:
    """When a computer may answer another, so that people can follow. The pause never strains a clock."""
    return game.turn_began + min(_PACE, game.clocks[game.to_move] // 100 if game.clocks else _PACE)
