"""Those who are not playing: they solve puzzles, have games reviewed, and read history."""

import asyncio
import json
import random
from collections import deque
from typing import Any

from load.evening.games import KINDS, SIZE, Game, game_by_link
from load.evening.http import Refused
from load.evening.site import Person, Site
from load.evening.tally import Act
from wuzi.rules import Point

# The mean seconds for a move in a puzzle.
_THINKING = 6
# A solver gives up after this many, or fewer.
_MOST_MOVES = 3


class Study:
    """`finished` has the ids of games that have just ended."""

    def __init__(self, site: Site, finished: deque[str]) -> None:
        self._site, self._finished = site, finished
        self._names = list(site.tokens)
        self._to_review: list[Game] = []

    async def add_solver(self) -> None:
        self._site.spawn(self._solve(await self._site.person()))

    async def add_game_to_review(self) -> None:
        """Call it before other games start. They follow the same scripts, so its review would be barred."""
        game = await game_by_link(self._site, await self._site.person(), await self._site.person())
        await game.play(game.length - 1, thinking=0)
        await game.end()
        self._to_review.append(game)

    async def review_within(self, seconds: float) -> None:
        for game in self._to_review:
            self._site.spawn(self._review(game))
            await asyncio.sleep(seconds / len(self._to_review))

    async def read_history(self) -> None:
        """One page, with the requests that the browser client makes for it."""
        name, rule = random.choice(self._names), random.choice(KINDS)["rule"]
        user = f"/users/{name}"
        profile = [user, f"/games?player={name}", f"{user}/ratings/{rule}", f"{user}/tournaments"]
        pages = [profile, profile, [f"/leaderboards/{rule}"]]
        if self._finished:
            pages.append([f"/games/{random.choice(self._finished)}"])
        async with self._site.tally.timed(Act.HISTORY):
            await asyncio.gather(*map(self._site.http.call, random.choice(pages)))

    async def _review(self, game: Game) -> None:
        person = game.players[0]
        async with self._site.tally.timed(Act.REVIEW):
            ends = [person.expect(f'"type":"{type}"') for type in ("review", "study_stopped")]
            await person.ask("review", game=game.id)
            if b'"study_stopped"' in (end := await next(asyncio.as_completed(ends))):
                raise Refused("review", end)

    async def _solve(self, person: Person) -> None:
        await asyncio.sleep(random.uniform(0, _THINKING))
        while True:
            async with self._site.tally.timed(Act.NEXT_PUZZLE):
                puzzle = json.loads(await person.call("/puzzles/next"))
            moves = list[str]()
            if random.random() < 0.5:
                await self._guess(person, puzzle)
            for _ in range(random.randint(1, _MOST_MOVES)):
                await asyncio.sleep(random.expovariate(1 / _THINKING))
                moves.append((await self._send(person, puzzle, "hint", moves))["point"])
                answer = await self._send(person, puzzle, "attempts", moves)
                if answer["status"] == "failed":
                    raise RuntimeError(f"The server's own hint failed in puzzle {puzzle['id']}.")
                if answer["status"] == "solved":
                    break
                moves.append(answer["reply"])

    async def _guess(self, person: Person, puzzle: Any) -> None:
        """Any point in the middle of the board that may be played."""
        setup, middle = puzzle["position"]["setup"], range(3, SIZE - 3)
        taken = {*setup["black"], *setup["white"], *setup["moves"], *puzzle["forbidden"]}
        free = [point for x in middle for y in middle if (point := str(Point(x, y))) not in taken]
        await asyncio.sleep(random.expovariate(1 / _THINKING))
        try:
            await self._send(person, puzzle, "attempts", [random.choice(free)])
        except Refused as refusal:
            if refusal.code != "move_unsettled":  # which is an answer like any other
                raise

    async def _send(self, person: Person, puzzle: Any, route: str, moves: list[str]) -> Any:
        async with self._site.tally.timed(Act.ATTEMPT):
            return json.loads(await person.call(f"/puzzles/{puzzle['id']}/{route}", {"moves": moves}))
