"""Playing one game to its end."""

import asyncio
import logging
from dataclasses import replace
from math import inf

from wuzi import rules
from wuzi.players import Turn
from wuzi.runners.player_process import PlayerFailure
from wuzi_client import Client, Game, Refused, Unreachable
from wuzi_client.bot.player_pool import PlayerPool

logger = logging.getLogger(__name__)

# The player is told that it has this many seconds less, so that its move has time to reach the server.
_NETWORK_MARGIN = 0.1
# The most seconds to wait for a move in a slow game, or one without a clock.
_UNTIMED_TIMEOUT = 600
_MAX_FAILURES = 5
# These refusals mean that the game moved on before the request arrived.
_TOO_LATE = "stale_version", "game_over", "no_offer", "not_your_turn"


class GameRunner:
    def __init__(self, client: Client, game: Game, pool: PlayerPool) -> None:
        self._client = client
        self._game = game
        self._pool = pool
        self._failures = 0

    async def play(self) -> None:
        game = self._game
        try:
            while (
                await self._client.until(lambda: game.view.result or self._pending_action())
                and not game.view.result
            ):
                try:
                    await self._act_until_outdated()
                except (PlayerFailure, Refused) as failure:
                    await self._failed(failure)
                except Unreachable:
                    await self._client.request_with_retry("ping")
                    await asyncio.sleep(0.2)  # The socket may be back before REST is.
        finally:
            self._pool.release(game.id)

    def _pending_action(self) -> tuple[str, int] | None:
        """The kind of offer to answer or "act" for a turn, with the game's version. None means wait."""
        game = self._game
        offers = [offer.kind for offer in game.view.offers if offer.seat not in game.seats]
        if offers:
            return offers[0], game.view.version
        return ("act", game.view.version) if game.is_my_turn else None

    async def _act_until_outdated(self) -> None:
        """Take the pending action, but cancel it as soon as the game needs a different one."""
        action = self._pending_action()
        assert action
        doing = asyncio.create_task(self._do(action[0]))
        outdated = asyncio.create_task(self._client.until(lambda: self._pending_action() != action))
        try:
            done, _ = await asyncio.wait([doing, outdated], return_when=asyncio.FIRST_COMPLETED)
        finally:
            doing.cancel()
            outdated.cancel()
            outcomes = await asyncio.gather(doing, outdated, return_exceptions=True)
        for task, outcome in zip((doing, outdated), outcomes, strict=True):
            if task in done and isinstance(outcome, Exception):
                raise outcome
        self._failures = 0

    async def _do(self, action: str) -> None:
        game = self._game
        if action == "undo":
            await game.answer("undo", not (game.view.settings.rated or game.view.tournament))
            return
        state = rules.replay(await game.events())
        async with self._pool.borrow(game.id, game.view.settings) as player:
            seconds = self._seconds_left()
            turn = replace(
                Turn.of(state, game.seats[0], state.updated_at), time_left=max(0, seconds - _NETWORK_MARGIN)
            )
            timeout = min(seconds + 1, _UNTIMED_TIMEOUT if seconds == inf else inf)
            if action == "draw":
                command: rules.Command = rules.Answer("draw", await player.accepts_draw(turn, timeout))
            else:
                command = await player.act(turn, timeout)
        await (
            game.answer("draw", command.accept) if isinstance(command, rules.Answer) else game.submit(command)
        )

    def _seconds_left(self) -> float:
        game, (seat, *_) = self._game, self._game.seats
        limits = [
            each.remaining - game.age
            for each in game.view.countdowns
            if (each.kind, each.seat) == ("first_move", seat)
        ]
        if game.view.settings.pace == "slow":  # A player that shares out its clock would think for hours.
            limits.append(1000 * _UNTIMED_TIMEOUT)
        return min([*limits, game.clocks[seat] if game.clocks else inf]) / 1000

    async def _failed(self, failure: PlayerFailure | Refused) -> None:
        game, code = self._game, getattr(failure, "code", None)
        if code == "not_signed_in":
            raise failure
        if code in ("unavailable", "rate_limited", *_TOO_LATE):
            await asyncio.sleep(getattr(failure, "retry_after", None) or 0.05)
            return
        self._failures += 1
        logger.warning(
            "Game %s: %s", game.id, f"{self._pool.spec} broke a rule: {failure}" if code else failure
        )
        if self._failures >= _MAX_FAILURES and not game.view.result:
            logger.warning("Game %s: giving up after %d failures in one position.", game.id, self._failures)
            await self._client.request_with_retry("abort" if game.view.can_abort else "resign", game=game.id)
            await game.result()
