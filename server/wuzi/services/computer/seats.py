"""The computer's seats. To a game it is one more player who sends commands."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, cast

from wuzi.players import GreedyPlayer, Turn
from wuzi.protocol.errors import Rejection
from wuzi.rules import SEATS, Abort, Answer, Command, Game, Point, Resign, Seat, Settings, other
from wuzi.runners.messages import Question
from wuzi.runners.player_process import PlayerFailure
from wuzi.runners.pool import Pool
from wuzi.runners.runner import WorkerLost
from wuzi.services.computer.external_engine import Engine
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import Games
from wuzi.services.play.fair_play import check_fair
from wuzi.services.play.live_game import LiveGame
from wuzi.store.db.database import Unavailable
from wuzi.store.db.rows import User
from wuzi.store.games import Summary

logger = logging.getLogger(__name__)

# Seconds. Well above the engine's first compilation on a slow machine.
_LONGEST_WAIT = 180
_HINT_WAIT = 5
# A hint is level 8's move on a clock of this many seconds, which makes it think for about half of one.
_HINT_CLOCK = 10
_RETRY = 1000
_PACE = 700
_EXHIBITIONS_PER_WORKER = 30


class _Duty(NamedTuple):
    kind: Literal["undo", "draw", "act"]
    seat: Seat
    version: int


class Computer:
    """Without a pool it is turned off, and its unfinished games wait. An engine that is gone is None."""

    def __init__(
        self,
        levels: dict[int, User],
        engines: dict[User, Engine | None],
        pool: Pool | None,
        games: Games,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        self._levels = levels
        self._engines = engines
        self._users = {user.id: user for user in (*levels.values(), *engines)}
        self.pool = pool
        self._games = games
        self._limits = limits
        self._time = time
        self._busy: dict[str, tuple[_Duty, asyncio.Task[None]]] = {}
        self._exhibitions: set[str] = set()

    @property
    def levels(self) -> list[int]:
        return list(self._levels) if self.pool else []

    @property
    def engines(self) -> list[str]:
        return [engine.name for engine in self._engines.values() if engine]

    def check_games(self, unfinished: list[Summary]) -> None:
        if (
            sum(any(player.user.is_computer for player in game.players) for game in unfinished)
            >= self._limits.computer_games
        ):
            raise over_cap(
                "too_many_games",
                f"Finish one of your {self._limits.computer_games} games against the computer first.",
            )

    def at_level(self, level: int) -> User:
        self.require_pool()
        return self._levels[level]

    async def engine(self, name: str, settings: Settings) -> User:
        """The user of an engine, once it has shown that it can play by these settings."""
        self.require_pool()
        for user, engine in self._engines.items():
            if engine and engine.name == name:
                try:
                    await engine.check(settings.rule, settings.size)
                except PlayerFailure as failure:
                    raise Rejection("engine_failed", str(failure)) from None
                return user
        raise Rejection("user_not_found", "This server has no engine by that name.")

    def admit_exhibition(self, user: User) -> None:
        """Refuse one more game of computer against computer if there are too many."""
        if len(self._exhibitions) >= self.require_pool().size * _EXHIBITIONS_PER_WORKER:
            raise Rejection("computer_busy", "Too many games between computers are running.", retry_after=30)
        self._limits.exhibitions.take(user.id)

    async def hint(self, user: User, game_id: str) -> tuple[int, Point | None]:
        """The game's version, and a good move in it."""
        pool, live = self.require_pool(), await self._games.current(game_id)
        game, seat = live.game, live.seat_for(user.id, None)
        if not game.solo:
            raise Rejection("no_hints", "Hints are only for games against the computer or on one device.")
        if game.result is not None:
            raise Rejection("game_over", "The game is over.")
        if game.to_move != seat:
            raise Rejection("not_your_turn", "A hint is for your own move.")
        turn = Turn.of(game, seat, self._time.now())
        if turn.actions[0] != "move":
            raise Rejection("wrong_action", "A hint is for placing a stone.")
        await check_fair(self._games, user.id, game.settings.size, game.as_setup())
        self._limits.hints.take(user.id)
        question = Question(
            "level:8", "place", replace(turn, time_left=min(turn.time_left, _HINT_CLOCK), increment=0)
        )
        if pool.ready:
            with suppress(TimeoutError, WorkerLost):
                return game.version, cast(
                    Point | None, await asyncio.wait_for(pool.ask(question), _HINT_WAIT)
                )
        raise Rejection("computer_not_ready", "The computer is warming up.", retry_after=2)

    def observe(self, live: LiveGame) -> None:
        """Start on whatever the game now asks of the computer, and drop what it no longer does."""
        seats = [seat for seat in SEATS if live.user_ids[seat] in self._users]
        if not seats or self.pool is None:
            return
        if len(seats) == 2:
            is_running = live.game.result is None and live.is_kept
            (self._exhibitions.add if is_running else self._exhibitions.discard)(live.id)
        duty = next(filter(None, (_duty(live.game, seat) for seat in seats)), None) if live.is_kept else None
        if duty and len(seats) == 2 and self._time.now() < (due := _paced(live.game)):
            self._time.call_at(due, partial(self._look_again, live.id))
            duty = None
        if live.id in self._busy:
            old_duty, task = self._busy[live.id]
            if old_duty == duty:
                return
            del self._busy[live.id]
            if task is not asyncio.current_task():
                task.cancel()
        if duty and (started := self._time.spawn(partial(self._do, live, duty))):
            self._busy[live.id] = duty, started

    async def _do(self, live: LiveGame, duty: _Duty) -> None:
        seat = duty.seat
        try:
            await live.settle()  # after an outage, the clock is wrong until it has had its refund
            if _duty(live.game, seat) == duty:
                user = self._users[live.user_ids[seat]]
                await (self._play_engine if user.engine else self._play_level)(live, user, duty)
        except Rejection as rejection:
            # Usually the game has moved on, and `observe` has heard of it.
            if rejection.code not in ("game_over", "stale_version", "no_offer"):
                logger.error("The computer's %s was refused in game %s: %s", duty.kind, live.id, rejection)
        except Unavailable:
            self._time.call_at(self._time.now() + _RETRY, partial(self._look_again, live.id))
        finally:
            if live.id in self._busy and self._busy[live.id][1] is asyncio.current_task():
                del self._busy[live.id]

    async def _look_again(self, game_id: str) -> None:
        # If the game has left memory and cannot be read yet, whoever next opens it wakes the computer.
        self.observe(await self._games.open(game_id))

    async def _play_level(self, live: LiveGame, user: User, duty: _Duty) -> None:
        await live.command(
            user.id, duty.seat, await self._decide(live, f"level:{user.computer_level}", duty), 0
        )

    async def _play_engine(self, live: LiveGame, user: User, duty: _Duty) -> None:
        """An engine plays under its own name, so nothing moves for it. One that breaks down gives up."""
        command: Command = Answer("undo", True) if duty.kind == "undo" else Answer("draw", False)
        try:
            if duty.kind == "act":
                if (engine := self._engines[user]) is None:
                    raise PlayerFailure(user.name, "it is no longer in the configuration")
                command = await engine.act(Turn.of(live.game, duty.seat, self._time.now()))
            await live.command(user.id, duty.seat, command, 0)
        except (PlayerFailure, Rejection) as failure:
            if _duty(live.game, duty.seat) == duty:
                logger.warning("The engine %s gives up game %s: %s", user.engine, live.id, failure)
                await live.command(user.id, duty.seat, Abort() if live.game.can_abort else Resign(), 0)

    async def _decide(self, live: LiveGame, player: str, duty: _Duty) -> Command:
        if duty.kind == "undo":
            return Answer("undo", True)
        turn = Turn.of(live.game, duty.seat, self._time.now())
        question = Question(player, "act" if duty.kind == "act" else "accepts_draw", turn)
        patience = min(_LONGEST_WAIT, turn.time_left * 0.7) if live.game.under_way else _LONGEST_WAIT
        try:
            answer = await asyncio.wait_for(self.require_pool().ask(question), patience)
        except (TimeoutError, WorkerLost):
            logger.warning("No worker answered in game %s, so the computer plays without searching.", live.id)
            answer = getattr(GreedyPlayer(), question.method)(turn)
        return cast(Command, answer) if duty.kind == "act" else Answer("draw", bool(answer))

    def require_pool(self) -> Pool:
        if self.pool is None:
            raise Rejection("computer_off", "This server's computer opponent is turned off.")
        return self.pool


def _duty(game: Game, seat: Seat) -> _Duty | None:
    for kind, asker in game.offers:
        if asker == other(seat):
            return _Duty(kind, seat, game.version)
    return _Duty("act", seat, game.version) if game.result is None and game.to_move == seat else None


def _paced(game: Game) -> int:
    """When a computer may answer another, so that people can follow. The pause never strains a clock."""
    return game.turn_began + min(_PACE, game.clocks[game.to_move] // 100 if game.clocks else _PACE)
