"""Keeping tournaments' games in step with their boards, whatever crash came between two commits."""

from contextlib import suppress
from dataclasses import dataclass

from wuzi.rules import Refusal
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.batches import for_each, pages
from wuzi.services.play.cache import GameCache
from wuzi.services.play.live_game import LiveGame
from wuzi.store.tournaments.lists import TournamentLists

_EVERY = 5000
# Other games' moves wait for a commit that ends this many.
_AT_ONCE = 20


@dataclass(kw_only=True)
class GameSweep:
    lists: TournamentLists
    games: GameCache
    heartbeat: Heartbeat
    time: TimeSource

    def start(self) -> None:
        self.time.every(_EVERY, self.run)

    async def run(self) -> None:
        running = await self.lists.running_games()
        await self._call_off([game.id for game in running if game.has_result])
        # If the answer to a round's commit was lost, its games exist, and nobody is timing them yet.
        own = [game.id for game in running if game.keeper == self.heartbeat.node and not game.has_result]
        for page in pages([id for id in own if self.games.get(id) is None]):
            await for_each(await self.games.open_many(page), LiveGame.tick)

    async def call_off_closed(self, id: str) -> None:
        """For one tournament. `run` leaves slow games out, so a slow tournament asks when it has changed."""
        await self._call_off(await self.lists.games_of_closed_boards(id))

    async def _call_off(self, game_ids: list[str]) -> None:
        for start in range(0, len(game_ids), _AT_ONCE):
            await for_each(await self.games.open_many(game_ids[start : start + _AT_ONCE]), _call_off)


async def _call_off(live: LiveGame) -> None:
    with suppress(Refusal):  # it has just ended by itself
        await live.call_off()
