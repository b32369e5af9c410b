"""Playing one game to its end."""

import asyncio
import logging
from dataclasses import replace
from math import inf

from wuzi import rules
from wuzi.players import Turn
from wuzi.runners.player_process import PlayerFailure
from wuzi_client import Client, Game, Refused, Unreachable
from wuzi_client.bot.stable import Stable

logger = logging.getLogger(__name__)

# Seconds kept back from the clock for the way to the server, and the most to wait for a player without one.
_MARGIN = 0.1
_UNTIMED_PATIENCE = 600
_MISSTEPS = 5
_OVERTAKEN = "stale_version", "game_over", "no_offer", "not_your_turn"


class Seat:
    def __init__(self, client: Client, game: Game, stable: Stable) -> None:
        self._client = client
        self._game = game
        self._stable = stable
        self._missteps = 0

    async def play(self) -> None:
        game = self._game
        try:
            while await self._client.until(lambda: game.view.result or self._duty()) and not game.view.result:
                try:
                    await self._unless_overtaken()
                except (PlayerFailure, Refused) as failure:
                    await self._failed(failure)
                except Unreachable:
                    await self._client.insist("ping")
                    await asyncio.sleep(0.2)  # the socket may be back while REST is not
        finally:
            self._stable.release(game.id)

    def _duty(self) -> tuple[str, int] | None:
        game = self._game
        offers = [offer.kind for offer in game.view.offers if offer.seat not in game.seats]
        return (
            (offers[0], game.view.version)
            if offers
            else ("act", game.view.version)
            if game.is_my_turn
            else None
        )

    async def _unless_overtaken(self) -> None:
        """Do what the game asks, but stop thinking as soon as it asks something else."""
        duty = self._duty()
        assert duty
        doing = asyncio.create_task(self._do(duty[0]))
        overtaken = asyncio.create_task(self._client.until(lambda: self._duty() != duty))
        try:
            done, _ = await asyncio.wait([doing, overtaken], return_when=asyncio.FIRST_COMPLETED)
        finally:
            doing.cancel()
            overtaken.cancel()
            outcomes = await asyncio.gather(doing, overtaken, return_exceptions=True)
        for task, outcome in zip((doing, overtaken), outcomes, strict=True):
            if task in done and isinstance(outcome, Exception):
                raise outcome
        self._missteps = 0

    async def _do(self, duty: str) -> None:
        game = self._game
        if duty == "undo":
            await game.answer("undo", not game.view.settings.rated)
            return
        state = rules.replay(await game.events())
        async with self._stable.borrow(game.id, game.view.settings) as thinker:
            seconds = self._seconds()
            turn = replace(
                Turn.of(state, game.seats[0], state.updated_at), time_left=max(0, seconds - _MARGIN)
            )
            patience = min(seconds + 1, _UNTIMED_PATIENCE if seconds == inf else inf)
            if duty == "draw":
                command: rules.Command = rules.Answer("draw", await thinker.accepts_draw(turn, patience))
            else:
                command = await thinker.act(turn, patience)
        await (
            game.answer("draw", command.accept) if isinstance(command, rules.Answer) else game.submit(command)
        )

    def _seconds(self) -> float:
        game, (seat, *_) = self._game, self._game.seats
        limits = [
            each.remaining - game.age
            for each in game.view.countdowns
            if (each.kind, each.seat) == ("first_move", seat)
        ]
        return min([*limits, game.clocks[seat] if game.clocks else inf]) / 1000

    async def _failed(self, failure: PlayerFailure | Refused) -> None:
        game, code = self._game, getattr(failure, "code", None)
        if code == "not_signed_in":
            raise failure
        if code in ("unavailable", "rate_limited", *_OVERTAKEN):
            await asyncio.sleep(getattr(failure, "retry_after", None) or 0.05)
            return
        self._missteps += 1
        logger.warning(
            "Game %s: %s", game.id, f"{self._stable.spec} broke a rule: {failure}" if code else failure
        )
        if self._missteps >= _MISSTEPS and not game.view.result:
            logger.warning("Game %s: giving up after %d failures in one position.", game.id, self._missteps)
            await self._client.insist("abort" if game.view.can_abort else "resign", game=game.id)
            await game.result()
