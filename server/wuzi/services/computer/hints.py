"""A good move or opening choice on request, for somebody who plays the computer or plays on one device."""

import asyncio
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import cast

from wuzi.players import Turn
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import HintOk
from wuzi.protocol.requests import HintRequest
from wuzi.rules import Move
from wuzi.rules.commands import Choice
from wuzi.rules.openings import OpeningAction
from wuzi.runners.messages import Question
from wuzi.runners.pool import Pool
from wuzi.runners.runner import WorkerLost
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.workers import require_pool
from wuzi.services.play.cache import GameCache
from wuzi.services.play.fair_play import FairPlay
from wuzi.store.db.rows import User

# Seconds. A hint is level 8's move on this much clock, which makes it think for about half a second.
_CLOCK = 10
_TIMEOUT = 5


@dataclass(kw_only=True)
class Hints:
    pool: Pool | None
    games: GameCache
    fair_play: FairPlay
    limits: Limits
    time: TimeSource

    async def hint(self, user: User, request: HintRequest) -> HintOk:
        pool, live = require_pool(self.pool), await self.games.current(request.game)
        game, seat = live.game, live.seat_for(user.id, None)
        if not game.solo:
            raise Rejection("no_hints", "Hints are only for games against the computer or on one device.")
        if game.result is not None:
            raise Rejection("game_over", "The game is over.")
        if game.to_move != seat:
            raise Rejection("not_your_turn", "A hint is for your own move.")
        turn = _narrowed(Turn.of(game, seat, self.time.now()), request.action)
        await self.fair_play.check(user.id, game.settings.size, game.as_setup())
        self.limits.hints.take(user.id)
        question = Question(
            "level:8", "act", replace(turn, time_left=min(turn.time_left, _CLOCK), increment=0)
        )
        if pool.ready:
            with suppress(TimeoutError, WorkerLost):
                async with asyncio.timeout(_TIMEOUT):
                    command = cast(Move | Choice, await pool.ask(question))
                action = "move" if isinstance(command, Move) else command.action
                return HintOk(id=request.id, action=action, **{"point": None} | asdict(command))
        raise Rejection("computer_not_ready", "The computer is warming up.", retry_after=2)


def _narrowed(turn: Turn, action: OpeningAction | None) -> Turn:
    """The turn with only what the hint may suggest. A choice of color keeps the opening's other option."""
    if action is None and turn.actions[0] != "move":
        raise Rejection("wrong_action", "A hint is for placing a stone, unless it names another action.")
    if action is not None and action not in turn.actions:
        raise Rejection("wrong_action", f"The game does not ask for {action} now.")
    return turn if action == "choose_color" else replace(turn, actions=(action or "move",))
