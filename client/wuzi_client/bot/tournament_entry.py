"""A bot's place in one tournament."""

import logging
from dataclasses import dataclass
from typing import Self

from wuzi_client import Client, Refused, Tournament
from wuzi_client.bot.player_pool import PlayerPool

logger = logging.getLogger(__name__)


@dataclass
class TournamentEntry:
    """A view from before the version `_joined_at` says nothing of the bot's place."""

    _client: Client
    _tournament: Tournament
    _joined_at: int = 0

    @classmethod
    async def enter(
        cls, client: Client, pool: PlayerPool, id: str, code: str | None, slow: bool = False
    ) -> Self:
        """A player that could not play the games does not enter. One that is in already just goes on."""
        entry = cls(client, await client.watch_tournament(id))
        view = entry._tournament.view
        if view.settings.rated and not (client.user.bot or pool.spec == "human"):
            raise Refused("account_required", "A program needs a bot's token for a rated tournament.")
        if view.status == "finished" and entry._tournament.own_standing:
            return entry
        if view.settings.pace == "slow" and not slow:
            raise Refused(
                "invalid_settings", "That tournament has days for each move. To enter it, add --slow."
            )
        await pool.check(view.settings)
        await entry._join(code)
        logger.info("Entered %s. %s/tournaments/%s", view.name, client.rest.url, id)
        return entry

    @property
    def is_over(self) -> bool:
        """Whether the tournament has ended, or the bot has been withdrawn or removed."""
        return self._tournament.view.status == "finished" or self._status not in ("active", "paused")

    async def come_back(self) -> None:
        """A bot that missed a game, for instance while the network was down, is paused until it says so."""
        if self._status == "paused" and not self.is_over:
            logger.warning("A game was missed. Back for the next round.")
            await self._join(None)

    def report(self) -> None:
        view, own = self._tournament.view, self._tournament.own_standing
        if view.status != "finished" or own is None:
            logger.info("No longer in %s.", view.name)
        elif view.round == 0:
            logger.info("%s was called off.", view.name)
        else:
            place = f"place {own.rank} of {len(view.standings)}, with a score of {own.score:g}"
            logger.info("%s is over: %s.", view.name, place)

    @property
    def _status(self) -> str | None:
        if self._tournament.view.version < self._joined_at:
            return "active"
        own = self._tournament.own_standing
        return own.status if own else None

    async def _join(self, code: str | None) -> None:
        rest, id = self._client.rest, self._tournament.id
        try:
            self._joined_at = (await rest.join_tournament(id, code)).version
        except Refused as refusal:
            if refusal.code != "already_joined":
                raise
            self._joined_at = (await rest.tournament(id)).version
