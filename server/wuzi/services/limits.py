"""How much one user or address may do. docs/hosting.md lists these figures."""

import sys
from collections.abc import Hashable
from math import ceil

from wuzi.protocol.errors import Rejection
from wuzi.services.hub import Client
from wuzi.services.time_source import TimeSource


class Rate:
    """A burst of `burst` actions for each key, and then one every `interval` milliseconds."""

    def __init__(self, what: str, burst: int, interval: int, time: TimeSource) -> None:
        self._what = what
        self._burst = burst
        self._interval = interval
        self._time = time
        self._paid_until: dict[Hashable, int] = {}

    def check(self, key: Hashable) -> None:
        wait = self._paid_until.get(key, 0) - (self._burst - 1) * self._interval - self._time.now()
        if wait > 0:
            seconds = ceil(wait / 1000)
            raise Rejection("rate_limited", f"Too many {self._what}. Try again in {seconds} s.", seconds)

    def spend(self, key: Hashable, actions: int = 1) -> None:
        self._paid_until[key] = max(self._paid_until.get(key, 0), self._time.now()) + actions * self._interval

    def take(self, key: Hashable) -> None:
        self.check(key)
        self.spend(key)

    def forgive(self, key: Hashable) -> None:
        self._paid_until.pop(key, None)

    def forget_idle(self) -> None:
        now = self._time.now()
        self._paid_until = {key: until for key, until in self._paid_until.items() if until > now}


class Limits:
    def __init__(self, time: TimeSource, *, enabled: bool) -> None:
        def cap(number: int) -> int:
            return number if enabled else sys.maxsize

        self.sockets = cap(20)
        self.seeks = cap(10)
        self.games = cap(100)
        self.watched = cap(200)

        self.sign_ups = Rate("new accounts from this address", cap(300), 10_000, time)
        self.sign_ins = Rate("sign-ins from this address", cap(300), 1000, time)
        self.guesses = Rate("wrong passwords", cap(10), 30_000, time)
        self.http = Rate("requests from this address", cap(3000), 5, time)
        self.messages = Rate("messages", cap(300), 50, time)
        self.rebuffs = Rate("unaccepted offers to this player", cap(3), 60_000, time)
        self.chat = Rate("chat lines", cap(5), 2000, time)
        self.hints = Rate("hints", cap(30), 2000, time)
        self.exhibitions = Rate("games between computers", cap(5), 30_000, time)
        self.analyses = Rate("positions to analyze", cap(200), 200, time)
        self.reviews = Rate("reviews", cap(10), 60_000, time)
        self.files = Rate("game files from this address", cap(600), 500, time)
        self.downloads = Rate("downloads of all games from this address", cap(60), 60_000, time)

    def check_watching(self, client: Client, topic: str) -> None:
        if topic not in client.topics and len(client.topics) > self.watched:
            raise Rejection("too_many_watched", f"A socket may watch {self.watched} games and chats at once.")

    async def forget_idle(self) -> None:
        for limit in vars(self).values():
            if isinstance(limit, Rate):
                limit.forget_idle()
