"""Live games, and the players who go from one to the next."""

import asyncio
import json
import random
import time
from collections import deque
from functools import cache
from itertools import product
from math import inf

from load.driving import MOVES
from load.evening.site import Person, Site
from load.evening.tally import Act
from load.tables import Script, scripts
from wuzi.rules import Point
from wuzi.rules.symmetry import symmetries

SIZE = 15
KINDS: list[dict[str, object]] = [
    {"rule": rule, "rated": True, "clock": {"initial": 600, "increment": 5}}
    for rule in ("freestyle", "renju")
]
# The mean seconds for a move, and between two games.
THINKING, REST = 5, 8
_OPENING = 4


@cache
def prepare_scripts() -> list[tuple[Script, list[Point]]]:
    """Each with the points that are too far from its stones to matter. Call it before sockets open."""
    found = []
    for script, turn in product(scripts(MOVES), symmetries(SIZE)):
        stones = [*map(turn, script)]
        near = {(x + dx, y + dy) for x, y in stones for dx, dy in product(range(-2, 3), repeat=2)}
        far = [Point(x, y) for x, y in product(range(SIZE), repeat=2) if (x, y) not in near]
        if len(far) >= 10:
            found.append((stones, far))
    return found


class Game:
    """Half of all games are resigned before their five. `players` are in seat order."""

    def __init__(self, site: Site, id: str, players: list[Person]) -> None:
        self.id, self.players, self.played = id, players, 0
        self._tally = site.tally
        script, far = random.choice(prepare_scripts())
        # Two stray stones make it unlike other games, so that no cache has its positions or its review.
        self._script = [*script[:_OPENING], *random.sample(far, 2), *script[_OPENING:]]
        self.length = random.choice([len(self._script), random.randrange(25, len(self._script))])

    async def open(self) -> None:
        """Both players' screens show it."""
        screen = "attend", "watch", "watch_chat"
        await asyncio.gather(*(player.ask(type, game=self.id) for player in self.players for type in screen))

    async def play(self, moves: int, thinking: float, until: float = inf) -> None:
        """Stop after so many moves in all, or when the next would be due after `until`."""
        while self.played < moves:
            due = time.perf_counter() + (random.expovariate(1 / thinking) if thinking else 0)
            if due > until:
                return
            await asyncio.sleep(due - time.perf_counter())
            self._tally.note(Act.TIMER, due)
            async with self._tally.timed(Act.MOVE, min(due, time.perf_counter())):
                await self._move()

    async def end(self) -> None:
        """With the five if that is next, or else by resigning."""
        mover, other = self.players[self.played % 2], self.players[1 - self.played % 2]
        async with self._tally.timed(Act.RESULT):
            ended = other.expect(self.id, '"kind":"ended"')
            await (
                self._move() if self.played == len(self._script) - 1 else mover.ask("resign", game=self.id)
            )
            await ended
        await asyncio.gather(*(player.ask("unwatch", game=self.id) for player in self.players))

    async def _move(self) -> None:
        mover, other = self.players[self.played % 2], self.players[1 - self.played % 2]
        seen = other.expect(self.id, '"kind":"moved"', f'"version":{self.played + 1},')
        await mover.ask("move", game=self.id, version=self.played, point=str(self._script[self.played]))
        await seen
        self.played += 1


async def game_by_link(site: Site, host: Person, guest: Person) -> Game:
    started = host.expect('"type":"game_started"')
    seek = await host.ask("seek", settings=random.choice(KINDS), opponent={"kind": "link"})
    await guest.ask("accept", seek=json.loads(seek)["seek"])
    id, names = _seating(await started)
    return Game(site, id, [host, guest] if names[0] == host.name else [guest, host])


def _seating(started: bytes) -> tuple[str, list[str]]:
    view = json.loads(started)["game"]
    return view["id"], [player["name"] for player in view["players"]]


class Regulars:
    """They play rated games, rest, and seek the next in the lobby."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._people: dict[str, Person] = {}
        self.finished = deque[str](maxlen=100)

    async def add_pair(self) -> None:
        """Their first game is under way, so that games end at a steady rate from the start."""
        pair = [await self._site.person() for _ in range(2)]
        self._people |= {person.name: person for person in pair}
        game = await game_by_link(self._site, *pair)
        await game.play(random.randrange(2, game.length), thinking=0)
        self._site.spawn(self._play(game))

    async def _play(self, game: Game) -> None:
        await game.play(game.length - 1, THINKING)
        await asyncio.sleep(random.expovariate(1 / THINKING))
        await game.end()
        self.finished.append(game.id)
        for player in game.players:
            self._site.spawn(self._seek(player))

    async def _seek(self, person: Person) -> None:
        tally = self._site.tally
        await person.ask("watch_lobby")
        await asyncio.sleep(random.expovariate(1 / REST))
        started = person.expect('"type":"game_started"')
        async with tally.timed(Act.PAIRING):
            async with tally.timed(Act.SEEK):
                await person.ask("seek", settings=random.choice(KINDS), computer_fallback=False, alongside=[])
            id, names = _seating(await started)
        await person.ask("unwatch_lobby")
        if names[0] == person.name:  # one task plays both sides
            game = Game(self._site, id, [self._people[name] for name in names])
            await game.open()
            await self._play(game)
