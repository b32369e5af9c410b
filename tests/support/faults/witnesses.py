"""Players who go on through any fault, and note all that the server tells them."""

import asyncio
import os
import random
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import count

from tests.support.player import PATIENCE
from wuzi.protocol.messages import GameStarted
from wuzi.rules import Settings, TimeControl
from wuzi_client import Client, GameEvent, Refused, Rest, WuziError

SEED = int(os.environ.get("WUZI_TEST_SEED", "1"))
# On so few points, games are short and have every kind of result.
POINTS = [f"{column}{row}" for column in "fghijk" for row in range(6, 11)]
LIVE = Settings(rated=True, clock=TimeControl(120))
_PASSING = "offline", "unavailable"


async def new_client(address, name):
    async with Rest(address) as rest:
        return Client(address, (await rest.register(name, "correct horse")).token)


class Witnesses:
    """They seek games in the lobby, without end. Their names are `name` and a number."""

    def __init__(self, name="player", size=8, settings=LIVE):
        self.name, self.size, self.settings = name, size, settings
        self.clients = []
        self.acknowledged, self.started, self.shown = set(), set(), []
        self._progress = asyncio.Event()

    async def connect(self, address, stack):
        for number in range(self.size):
            client = await stack.enter_async_context(await new_client(address, f"{self.name}{number}"))
            client.listen(self._hear)
            self.clients.append(client)

    def jobs(self):
        return [self._play(it, random.Random(f"{SEED} {it.user.name}")) for it in self.clients]

    async def moves(self, count):
        target = len(self.acknowledged) + count
        try:
            async with asyncio.timeout(PATIENCE):
                while len(self.acknowledged) < target:
                    self._progress.clear()
                    await self._progress.wait()
        except TimeoutError:
            raise AssertionError(f"The games of {self.name}0 and the others have stalled.") from None

    def _hear(self, update):
        if isinstance(update, GameEvent):
            told = update.model_dump(mode="json", include={"event", "rating_changes"})
            self.shown.append((update.game, update.seq, told))
        elif isinstance(update, GameStarted):
            self.started.add(update.game.id)

    async def _find_games(self, client):
        if not client.lobby.games:
            await client.seek(self.settings)
        async with asyncio.timeout(3):
            return await client.until(lambda: client.lobby.games)

    async def _play(self, client, chance):
        while True:
            try:
                # Everybody takes their games in one order, or players could wait for each other in a ring.
                first = min(await self._find_games(client), key=lambda game: (game.started_at, game.id))
                await self._play_game(await client.watch(first.id), chance)
            except (WuziError, TimeoutError) as error:
                assert getattr(error, "code", "offline") in _PASSING, error  # noqa: PT017
            await client.watch_lobby(False)

    async def _play_game(self, game, chance):
        while await game.my_turn():
            free = [point for point in POINTS if point not in game.view.moves]
            if not free:
                with suppress(Refused):
                    await game.resign()
                return
            number, point = len(game.view.moves), chance.choice(free)
            await asyncio.sleep(chance.uniform(0, 0.05))
            await game.move(point)
            self.acknowledged.add((game.id, number, point))
            self._progress.set()


class Entrants(Witnesses):
    """They play whatever game they are given, and rely on the server to tell them of it."""

    async def _find_games(self, client):
        return await client.until(lambda: client.lobby.games)


class Series(Entrants):
    """One tournament after another, made with this `form`, whose director watches each to its end."""

    def __init__(self, name, size, settings, **form):
        super().__init__(name, size, settings)
        self._form = form | {"settings": settings}
        # Each is a tuple that starts with its tournament's id.
        self.entries, self.pairings, self.results = set(), set(), set()
        self.final_standings = {}
        self._is_last, self._is_over = False, asyncio.Event()

    async def connect(self, address, stack):
        await super().connect(address, stack)
        self._director = await stack.enter_async_context(await new_client(address, f"{self.name}-director"))
        self._director.listen(self._look_at_boards)

    def jobs(self):
        return [*super().jobs(), self._direct()]

    async def finish(self):
        """Play the present tournament to its end, and start no other."""
        self._is_last = True
        await asyncio.wait_for(self._is_over.wait(), PATIENCE)

    async def _direct(self):
        for number in count(1):
            id = await _until_answered(self._create, f"{self.name} {number}")
            for client in self.clients:
                await _until_answered(client.rest.join_tournament, id, done="already_joined")
                self.entries.add((id, client.user.id))
            tournament = await self._director.watch_tournament(id)
            await _until_answered(self._director.rest.start_round, id, 1, done="wrong_round tournament_over")
            self.final_standings[id] = await tournament.finished()
            await self._director.unwatch_tournament(id)
            if self._is_last:
                self._is_over.set()
                return

    async def _create(self, name):
        """A try whose answer was lost may have made it."""
        rest = self._director.rest
        made = [each.tournament for each in await rest.own_tournaments()]
        return (made[0] if made else await rest.create_tournament(name, **self._form)).id

    def _look_at_boards(self, _update):
        for id, tournament in self._director.tournaments.items():
            view = getattr(tournament, "view", None)
            for board in [*view.earlier_boards, *view.boards] if view else []:
                place = id, board.round or view.round, board.board
                self.pairings.add((*place, *board.player_ids, board.game))
                if board.scores:
                    self.results.add((*place, *board.scores))


async def _until_answered(request, *arguments, done=""):
    """`done` has the refusals which mean that an earlier try was carried out."""
    harmless = []
    while True:
        try:
            return await request(*arguments)
        except WuziError as error:
            if error.code in harmless:
                return None
            if error.code not in _PASSING:
                raise
        harmless = done.split()
        await asyncio.sleep(0.1)


@asynccontextmanager
async def playing(address, *groups):
    async with AsyncExitStack() as stack:
        await asyncio.gather(*(group.connect(address, stack) for group in groups))
        async with asyncio.TaskGroup() as tasks:
            running = [tasks.create_task(job) for group in groups for job in group.jobs()]
            yield
            for task in running:
                task.cancel()
