"""The home page: those who watch it, those whose seeks nobody takes, and those who only look in."""

import asyncio
import json
import random
import re
from collections import defaultdict
from itertools import count

from load.evening.site import Person, Site
from load.evening.tally import Act

# Seconds. The first is the browser client's.
_ACTIVITY_EVERY, _SEEK_LASTS, _VISIT_LASTS = 5, 20, 10
_ID = re.compile(rb'"id":"([^"]+)"')


class Lobby:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._shown = defaultdict[bytes, asyncio.Event](asyncio.Event)
        self._clocks = count(1000)

    async def add_watcher(self, *, times_seeks: bool = False) -> None:
        person = await self._site.person()
        if times_seeks:
            person.on_push = self._note_seeks
        await person.ask("watch_lobby")
        self._site.spawn(self._watch(person))

    async def add_seeker(self) -> None:
        person = await self._site.person()
        await person.ask("watch_lobby")
        self._site.spawn(self._seek_in_vain(person))

    async def visit(self) -> None:
        """A new guest, with the requests of a first page."""
        async with self._site.tally.timed(Act.ARRIVAL):
            await asyncio.gather(*map(self._site.http.call, ["/me", "/catalog", "/puzzles/daily"]))
            session = json.loads(await self._site.http.call("/guests", body={}))
            person = await Person(self._site, session["user"]["name"], session["token"]).connect()
            pages = "/me/inbox", "/me/notices", "/activity", "/tournaments?status=running"
            await asyncio.gather(person.ask("watch_lobby"), *map(person.call, pages))
        await asyncio.sleep(random.expovariate(1 / _VISIT_LASTS))
        person.leave()

    async def _watch(self, person: Person) -> None:
        """The page shows the first game of the activity, live."""
        watched = None
        await asyncio.sleep(random.uniform(0, _ACTIVITY_EVERY))
        while True:
            async with self._site.tally.timed(Act.ACTIVITY):
                found = _ID.search(await person.call("/activity"))
            if found and (game := found[1].decode()) != watched:
                if watched:
                    await person.ask("unwatch", game=watched)
                await person.ask("watch", game=game)
                watched = game
            await asyncio.sleep(_ACTIVITY_EVERY)

    async def _seek_in_vain(self, person: Person) -> None:
        """Nobody else wants this clock."""
        tally, settings = self._site.tally, {"clock": {"initial": next(self._clocks), "increment": 0}}
        await asyncio.sleep(random.uniform(0, 5))
        while True:
            async with tally.timed(Act.SEEK_SHOWN):
                async with tally.timed(Act.SEEK):
                    reply = await person.ask("seek", settings=settings, computer_fallback=False, alongside=[])
                seek = json.loads(reply)["seek"]
                await self._shown[seek.encode()].wait()
            await asyncio.sleep(random.expovariate(1 / _SEEK_LASTS))
            async with tally.timed(Act.CANCEL):
                await person.ask("cancel", seek=seek)

    def _note_seeks(self, push: bytes) -> None:
        for id in _ID.findall(push):
            self._shown[id].set()
