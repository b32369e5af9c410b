"""The bot's main loop: answer challenges, keep a seek open, and run each game."""

import asyncio
import logging
import time
from dataclasses import dataclass, field

from wuzi.rules import Settings
from wuzi.runners.player_process import PlayerFailure
from wuzi_client import Client, Game, Refused, SeekView, Unreachable, WuziError
from wuzi_client.bot.challenge_filter import ChallengeFilter
from wuzi_client.bot.game_runner import GameRunner
from wuzi_client.bot.player_pool import PlayerPool
from wuzi_client.bot.tournament_entry import TournamentEntry

logger = logging.getLogger(__name__)

# An untimed game may be abandoned. After this many idle milliseconds it stops counting against the limit.
_IDLE_AFTER = 10 * 60_000
_SEEK_RETRY = 5
_FATAL = "not_signed_in", "account_required", "invalid_settings"


@dataclass(kw_only=True)
class Bot:
    """With `seeking`, it keeps a public seek open. With `max_games`, it stops after that many games.

    With an `entry`, it takes no challenges, and stops when that is over. It plays slow games only with a
    `slow_pool`, where their thinking holds up no live game.
    """

    client: Client
    pool: PlayerPool
    challenge_filter: ChallengeFilter
    seeking: Settings | None = None
    max_games: int | None = None
    entry: TournamentEntry | None = None
    slow_pool: PlayerPool | None = None
    _playing: dict[str, Game] = field(default_factory=dict, init=False)
    _finished: set[str] = field(default_factory=set, init=False)
    _played: int = field(default=0, init=False)
    _seek_after: float = field(default=0, init=False)
    _wake: asyncio.Event = field(default_factory=asyncio.Event, init=False)

    async def run(self) -> None:
        self.client.listen(lambda _: self._wake.set())
        if left := sum(not self._takes(game.settings) for game in self.client.lobby.games):
            logger.warning("Unfinished slow games, which are played only with --slow: %d.", left)
        async with asyncio.TaskGroup() as games:
            while self._playing or not self._is_done:
                self._wake.clear()
                await self.client.until(lambda: self.client.connected)
                try:
                    await self._start_games(games)
                    await self._answer_challenges()
                    await self._keep_seeking()
                    if self.entry:
                        await self.entry.come_back()
                except (Refused, Unreachable) as error:
                    if error.code in _FATAL:
                        raise
                    logger.debug("%s", error)
                    await asyncio.sleep(0.2)
                    continue
                timer = asyncio.get_running_loop().call_later(_SEEK_RETRY, self._wake.set)
                await self._wake.wait()
                timer.cancel()

    @property
    def _is_done(self) -> bool:
        if self.entry:
            return self.entry.is_over and not self._unfinished() - self._finished
        return self.max_games is not None and self._played >= self.max_games

    @property
    def _has_room(self) -> bool:
        """Whether it can take another game that is not slow."""
        paces = ((game.view.settings.pace, game.age) for game in self._playing.values())
        active = sum(pace == "live" or (pace == "untimed" and age < _IDLE_AFTER) for pace, age in paces)
        return active < self.pool.size and self._wants_more

    @property
    def _wants_more(self) -> bool:
        return self.max_games is None or self._played + len(self._playing) < self.max_games

    def _takes(self, settings: Settings) -> bool:
        return settings.pace != "slow" or self.slow_pool is not None

    def _pool_for(self, settings: Settings) -> PlayerPool:
        return self.slow_pool if self.slow_pool and settings.pace == "slow" else self.pool

    async def _start_games(self, games: asyncio.TaskGroup) -> None:
        """Run every unfinished game that is not running yet, including those from before a restart."""
        unfinished = self._unfinished()
        self._finished &= unfinished
        for id in unfinished - self._playing.keys() - self._finished:
            game = self._playing[id] = self.client.games.get(id) or await self.client.watch(id)
            logger.info("Game %s: %s. %s/game/%s", id, _describe(game), self.client.rest.url, id)
            games.create_task(self._play(game))

    def _unfinished(self) -> set[str]:
        """The ids of the games to play. A program with a person's token leaves their rated games alone."""
        may_be_rated = self.client.user.bot or self.pool.spec == "human"
        games = (game for game in self.client.lobby.games if self._takes(game.settings))
        return {game.id for game in games if may_be_rated or not game.settings.rated}

    async def _play(self, game: Game) -> None:
        await GameRunner(self.client, game, self._pool_for(game.view.settings)).play()
        result = await game.result()
        outcome = "drawn" if result.winner is None else "won" if result.winner in game.seats else "lost"
        logger.info("Game %s: %s (%s).", game.id, outcome if result.counts else "void", result.reason)
        del self._playing[game.id]
        self._finished.add(game.id)
        self._played += result.counts
        self._wake.set()

    async def _answer_challenges(self) -> None:
        """Answer only the first, because accepting it may leave no room for the next."""
        # With a person's token, slow challenges are left for the person.
        if challenges := [seek for seek in self.client.challenges if self._takes(seek.settings)]:
            await self._answer(challenges[0])
            await self.client.request_with_retry("ping")

    async def _answer(self, seek: SeekView) -> None:
        has_room = self._wants_more if seek.settings.pace == "slow" else self._has_room
        reason = self.challenge_filter.reason_to_decline(seek) or (
            None if has_room else "there is no room for another game"
        )
        if self.entry:
            reason = "it is playing in a tournament"
        if reason is None:
            try:
                # Not in the slow pool, whose queue may be minutes long. No game starts during this wait.
                await self.pool.check(seek.settings)
                await self.client.request("accept", seek=seek.id)
                return
            except (PlayerFailure, Refused) as refusal:
                reason = str(refusal)
        logger.info("Declining %s: %s", seek.user.name, reason)
        await self.client.decline(seek.id)

    async def _keep_seeking(self) -> None:
        client = self.client
        if self._unfinished() - self._playing.keys():
            return
        own = [seek for seek in client.own_seeks if seek.kind == "anyone" and not seek.expires_at]
        # A seek may be left from an earlier run, with other flags.
        if unwanted := [seek for seek in own if seek.settings != self.seeking or not self._has_room]:
            await client.cancel(unwanted[0].id)
        elif self.seeking and not own and self._has_room and time.monotonic() >= self._seek_after:
            try:
                await client.seek(self.seeking)
            except WuziError as error:
                self._seek_after = time.monotonic() + _SEEK_RETRY
                if error.code in _FATAL:
                    raise
                logger.warning("Cannot seek a game: %s", error)
        else:
            return
        await client.request_with_retry("ping")


def _describe(game: Game) -> str:
    settings = game.view.settings
    names = " against ".join(player.name for player in game.view.players)
    return f"{names}, {'rated' if settings.rated else 'casual'} {settings.rule}"
