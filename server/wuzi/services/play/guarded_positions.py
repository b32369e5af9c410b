"""Which positions are on the board in live games that bar the engine, on any node.

A move only marks its game. Fingerprints are taken when somebody asks or, in a cluster, a few times a second,
when each game's keeper writes them to the database for the other nodes.
"""

import asyncio
from collections.abc import Set

from wuzi.rules import Board, Game
from wuzi.rules.likeness import fingerprint
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.batches import pages
from wuzi.services.play.live_game import LiveGame
from wuzi.store.guarded_positions import GuardedPositionStore
from wuzi.system.pacing import paced

_SHARE_EVERY, _SWEEP_EVERY = 250, 60_000


def bars_the_engine(game: Game) -> bool:
    """Whether its players may not use the engine at all. A slow game bars only its own position."""
    return (
        game.result is None and (game.settings.rated or not game.policy.may_use_engine) and not game.is_slow
    )


class GuardedPositions:
    def __init__(self, *, store: GuardedPositionStore, heartbeat: Heartbeat, time: TimeSource) -> None:
        self._store = store
        self._heartbeat = heartbeat
        self._time = time
        # The boards that have changed since their fingerprints were taken.
        self._changed: dict[str, Board] = {}
        self._by_game: dict[str, int] = {}
        self._by_fingerprint: dict[int, set[str]] = {}
        self._unshared: set[str] = set()
        self._indexing = asyncio.Lock()

    def start(self) -> None:
        self._time.every(_SHARE_EVERY, self._share)
        self._time.every(_SWEEP_EVERY, self._sweep)

    @property
    def may_be_any(self) -> bool:
        return bool(self._changed or self._by_game) or not self._heartbeat.is_alone

    def observe(self, live: LiveGame) -> None:
        """A game that leaves memory unfinished stays guarded."""
        game = live.game
        # A game without a clock may have left its keeper's memory, so every node that holds one guards it.
        if not bars_the_engine(game) or (game.clocks and live.keeper != self._heartbeat.node):
            self._forget(live.id)
        elif game.version > game.policy.prescribed_turns:
            self._changed[live.id] = game.board

    async def among(self, fingerprints: Set[int]) -> list[tuple[int, int]]:
        """Those of the fingerprints that an unfinished game shows, each with that game's start."""
        await self._index()
        found = {game_id: each for each in fingerprints for game_id in self._by_fingerprint.get(each, ())}
        if not self._heartbeat.is_alone:
            found |= await self._store.games_at(fingerprints)
        starts = await self._store.starts_of_unfinished(found) if found else {}
        return [(found[game_id], started_at) for game_id, started_at in starts.items()]

    async def _index(self) -> None:
        async with self._indexing:
            async for game_id in paced(list(self._changed)):
                board = self._changed.pop(game_id, None)
                if board and self._file(game_id, fingerprint(board)):
                    self._unshared.add(game_id)

    def _forget(self, game_id: str) -> None:
        self._changed.pop(game_id, None)
        self._unshared.discard(game_id)
        self._file(game_id, None)

    def _file(self, game_id: str, new: int | None) -> bool:
        """Whether the game's fingerprint has changed."""
        if (old := self._by_game.pop(game_id, None)) is not None:
            self._by_fingerprint[old].remove(game_id)
            if not self._by_fingerprint[old]:
                del self._by_fingerprint[old]
        if new is not None:
            self._by_game[game_id] = new
            self._by_fingerprint.setdefault(new, set()).add(game_id)
        return new != old

    async def _share(self) -> None:
        # Not `is_alone`, which is false for a lone node that has Redis, or that has just restarted.
        if not self._heartbeat.peers:
            return
        await self._index()
        for page in pages(list(self._unshared)):
            written = {game_id: self._by_game.get(game_id) for game_id in page}
            await self._store.share(written)
            self._unshared -= {id for id, each in written.items() if self._by_game.get(id) == each}

    async def _sweep(self) -> None:
        """Let go of the games that have ended on other nodes."""
        if self._heartbeat.is_alone:
            return
        for page in pages(list(self._by_game)):
            for game_id in set(page) - (await self._store.starts_of_unfinished(page)).keys():
                self._forget(game_id)
        if self._heartbeat.is_leader:
            await self._store.remove_ended()
