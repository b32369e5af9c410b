"""A rated Swiss with spectators. Its rounds are cut short, so that several start and end in one run."""

import asyncio
import random
import time
from functools import partial

from load.driving import each
from load.evening.games import KINDS, Game
from load.evening.site import Person, Site
from load.evening.tally import Act
from load.swiss import Swiss

PLAYERS = 200
# The mean seconds for a move, and the seconds between rounds.
_THINKING, _BREAK = 3, 2


class Tournament:
    def __init__(self, site: Site, swiss: Swiss, director: Person) -> None:
        self._site, self._swiss, self._director = site, swiss, director
        self._players: dict[str, Person] = {}

    @classmethod
    async def create(cls, site: Site) -> "Tournament":
        director = await site.person()
        swiss = await Swiss.create(site.port, site.tokens[director.name], 9, KINDS[-1])
        tournament = cls(site, swiss, director)
        await each([tournament._add_player] * PLAYERS)
        await director.ask("watch_tournament", tournament=swiss.id)
        return tournament

    async def add_spectator(self) -> None:
        person = await self._site.person()
        for type in "watch_tournament", "watch_wall":
            await person.ask(type, tournament=self._swiss.id)

    async def play(self, round_seconds: float) -> None:
        while True:
            await self._play_round(time.perf_counter() + round_seconds - _BREAK)
            await asyncio.sleep(_BREAK)

    async def _add_player(self) -> None:
        person = await self._site.person()
        self._players[person.name] = person
        await person.call(f"/tournaments/{self._swiss.id}/join", {})

    async def _play_round(self, until: float) -> None:
        async with self._site.tally.timed(Act.ROUND):
            told = [player.expect('"type":"game_started"') for player in self._players.values()]
            boards = await self._swiss.start_round()
            await asyncio.gather(*told)
        over = self._director.expect('"type":"tournament_changed"', '"playing":0,')
        games = [Game(self._site, id, [self._players[it] for it in names]) for id, names in boards.items()]
        await asyncio.gather(*map(partial(self._play_game, until), games))
        async with self._site.tally.timed(Act.STANDINGS):
            await over

    async def _play_game(self, round_ends: float, game: Game) -> None:
        await game.open()
        now = time.perf_counter()
        until = random.uniform((now + round_ends) / 2, round_ends)
        await game.play(game.length - 1, _THINKING, until)
        await asyncio.sleep(until - time.perf_counter())
        await game.end()
