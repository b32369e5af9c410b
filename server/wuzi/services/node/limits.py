"""Holding each user and address to the configured limits."""

import hashlib
import sys
from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil

from wuzi.config import Allowance, LimitSettings
from wuzi.protocol.errors import ErrorCode, Rejection
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Client
from wuzi.services.node.time_source import TimeSource

# Seconds. Room under a cap comes when something else ends, so this is only a fair time to look again.
_CAP_RETRY = 10


def over_cap(code: ErrorCode, message: str) -> Rejection:
    return Rejection(code, message, _CAP_RETRY)


@dataclass(frozen=True, slots=True)
class Spent:
    """For other nodes. With no `actions`, the key's count starts afresh."""

    what: str
    key: str
    actions: int


class Rate:
    """A burst of actions for each key, and then a steady trickle. With a `bus`, all nodes count together."""

    def __init__(self, what: str, allowance: Allowance | None, time: TimeSource, bus: Bus | None) -> None:
        self.what = what
        self._burst = allowance.burst if allowance else 0
        self._interval = max(1, round(1000 * allowance.seconds)) if allowance else 0
        self._time = time
        self._bus = bus
        self._paid_until: dict[Hashable, int] = {}

    def check(self, key: Hashable) -> None:
        wait = (
            self._paid_until.get(self._name(key), 0) - (self._burst - 1) * self._interval - self._time.now()
        )
        if wait > 0:
            seconds = ceil(wait / 1000)
            raise Rejection("rate_limited", f"Too many {self.what}. Try again in {seconds} s.", seconds)

    def spend(self, key: Hashable, actions: int = 1) -> None:
        if self._interval:
            self.count(self._name(key), actions)
            if self._bus:
                self._bus.send(Spent(self.what, str(self._name(key)), actions))

    def take(self, key: Hashable) -> None:
        self.check(key)
        self.spend(key)

    def forgive(self, key: Hashable) -> None:
        self.spend(key, 0)

    def count(self, name: Hashable, actions: int) -> None:
        since = max(self._paid_until.get(name, 0), self._time.now()) if actions else 0
        self._paid_until[name] = since + actions * self._interval

    def forget_idle(self) -> None:
        now = self._time.now()
        self._paid_until = {key: until for key, until in self._paid_until.items() if until > now}

    def _name(self, key: Hashable) -> Hashable:
        """A key may hold what somebody typed as their name, which is sometimes their password."""
        return hashlib.blake2b(ascii(key).encode(), digest_size=12).hexdigest() if self._bus else key


class Limits:
    def __init__(self, settings: LimitSettings, time: TimeSource, bus: Bus, *, enabled: bool) -> None:
        self._rates: dict[str, Rate] = {}
        bus.listen(Spent, lambda spent, _: self._hear(spent))

        def cap(number: int) -> int:
            return number if enabled else sys.maxsize

        def rate(what: str, allowance: Allowance, *, shared: bool = True) -> Rate:
            self._rates[what] = Rate(what, allowance if enabled else None, time, bus if shared else None)
            return self._rates[what]

        self.settings = settings
        self.seeks = cap(settings.seeks)
        self.games = cap(settings.games)
        self.computer_games = cap(settings.computer_games)
        self._watched = cap(settings.watched)
        self._socket_caps = {
            "A user": cap(settings.sockets),
            "One address": cap(settings.address_sockets),
            "This server": settings.node_sockets,
        }

        # These three guard a node's own time, so each node counts for itself.
        self.http = rate("requests from this address", settings.requests, shared=False)
        self.messages = rate("messages", settings.messages, shared=False)
        self.analyses = rate("positions to analyze", settings.analyses, shared=False)
        self.sign_ups = rate("new accounts from this address", settings.sign_ups)
        self.sign_ins = rate("sign-ins from this address", settings.sign_ins)
        self.guesses = rate("wrong passwords", settings.guesses)
        self.rebuffs = rate("unaccepted offers to this player", settings.rebuffs)
        self.chat = rate("chat lines", settings.chat)
        self.hints = rate("hints", settings.hints)
        self.exhibitions = rate("games between computers", settings.exhibitions)
        self.reviews = rate("reviews", settings.reviews)
        self.files = rate("game files from this address", settings.files)
        self.downloads = rate("downloads of all games from this address", settings.downloads)

    def check_sockets(self, of_user: int, of_address: int, in_all: int) -> None:
        for (who, cap), count in zip(self._socket_caps.items(), (of_user, of_address, in_all), strict=True):
            if count >= cap:
                raise over_cap("too_many_sockets", f"{who} may have {cap} sockets open.")

    def check_watching(self, client: Client, topic: str) -> None:
        if topic not in client.topics and len(client.topics) > self._watched:
            raise over_cap("too_many_watched", f"A socket may watch {self._watched} games and chats at once.")

    async def forget_idle(self) -> None:
        for rate in self._rates.values():
            rate.forget_idle()

    def _hear(self, spent: Spent) -> None:
        if spent.what in self._rates:
            self._rates[spent.what].count(spent.key, spent.actions)
