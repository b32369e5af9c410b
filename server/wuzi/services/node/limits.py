"""Holding each user and address to the configured limits."""

import hashlib
import sys
from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil

from wuzi.config import Allowance, LimitSettings
from wuzi.protocol.errors import ErrorCode, Rejection
from wuzi.services.node.buffers import Buffers
from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Client
from wuzi.services.node.time_source import TimeSource

# Seconds. Room under a cap comes when something else ends, so this is only a fair time to look again.
_CAP_RETRY = 10


def over_cap(code: ErrorCode, message: str) -> Rejection:
    return Rejection(code, message, _CAP_RETRY)


@dataclass(frozen=True, slots=True)
class RateSpent:
    """For other nodes. `limit` is a setting's name. With no `actions`, the key's count starts afresh."""

    limit: str
    key: str
    actions: int


class Rate:
    """A burst of actions for each key, and then a steady trickle. With a `bus`, all nodes count together."""

    def __init__(
        self, name: str, what: str, allowance: Allowance | None, time: TimeSource, bus: Bus | None
    ) -> None:
        self._name = name
        self._what = what
        self._burst = allowance.burst if allowance else 0
        self._interval = max(1, round(1000 * allowance.seconds)) if allowance else 0
        self._time = time
        self._bus = bus
        self._paid_until: dict[Hashable, int] = {}

    def check(self, key: Hashable) -> None:
        if (wait := self._wait(key)) > 0:
            seconds = ceil(wait / 1000)
            raise Rejection("rate_limited", f"Too many {self._what}. Try again in {seconds} s.", seconds)

    def is_spent(self, key: Hashable) -> bool:
        return self._wait(key) > 0

    def spend(self, key: Hashable, actions: int = 1) -> None:
        if self._interval:
            self.count(self._hashed(key), actions)
            if self._bus:
                self._bus.send(RateSpent(self._name, str(self._hashed(key)), actions))

    def take(self, key: Hashable) -> None:
        self.check(key)
        self.spend(key)

    def reset(self, key: Hashable) -> None:
        self.spend(key, 0)

    def count(self, name: Hashable, actions: int) -> None:
        since = max(self._paid_until.get(name, 0), self._time.now()) if actions else 0
        self._paid_until[name] = since + actions * self._interval

    def forget_idle(self) -> None:
        now = self._time.now()
        self._paid_until = {key: until for key, until in self._paid_until.items() if until > now}

    def _wait(self, key: Hashable) -> int:
        paid_until = self._paid_until.get(self._hashed(key), 0)
        return paid_until - (self._burst - 1) * self._interval - self._time.now()

    def _hashed(self, key: Hashable) -> Hashable:
        """Keys that leave this node are hashed: one may hold a password that was typed as a name."""
        return hashlib.blake2b(ascii(key).encode(), digest_size=12).hexdigest() if self._bus else key


class Limits:
    def __init__(self, settings: LimitSettings, time: TimeSource, bus: Bus, *, enabled: bool) -> None:
        self._rates: dict[str, Rate] = {}
        bus.listen(RateSpent, self._on_spent)

        def cap(number: int) -> int:
            return number if enabled else sys.maxsize

        def rate(name: str, what: str, *, shared: bool = True) -> Rate:
            """`name` is the setting, by which nodes know the rate. `what` is for the refusal's message."""
            allowance = getattr(settings, name) if enabled else None
            self._rates[name] = Rate(name, what, allowance, time, bus if shared else None)
            return self._rates[name]

        self._time = time
        self.settings = settings
        self.seeks = cap(settings.seeks)
        self.waiting_seeks = cap(settings.waiting_seeks)
        self.games = cap(settings.games)
        self.slow_games = cap(settings.slow_games)
        self.computer_games = cap(settings.computer_games)
        self.address_connections = cap(settings.address_connections)
        self.buffers = Buffers(per_address=cap(settings.address_bytes), in_all=settings.node_bytes)
        self.tournaments = cap(settings.tournaments)
        self.open_reports = cap(settings.open_reports)
        self.walkouts = cap(settings.walkouts)
        self.clubs = cap(settings.clubs)
        self.pupils = cap(settings.pupils)
        self._watched = cap(settings.watched)
        self._socket_caps = {
            "A user": cap(settings.sockets),
            "One address": cap(settings.address_sockets),
            "This server": settings.node_sockets,
        }

        # These three protect a node's own processor, so each node counts for itself.
        self.requests = rate("requests", "requests from this address", shared=False)
        self.messages = rate("messages", "messages", shared=False)
        self.analyses = rate("analyses", "positions to analyze", shared=False)
        self.sign_ups = rate("sign_ups", "new accounts from this address")
        self.sign_ins = rate("sign_ins", "sign-ins from this address")
        self.guesses = rate("guesses", "wrong passwords")
        self.rebuffs = rate("rebuffs", "unaccepted offers to this player")
        self.chat = rate("chat", "chat lines")
        self.hints = rate("hints", "hints")
        self.exhibitions = rate("exhibitions", "games between computers")
        self.reviews = rate("reviews", "reviews")
        self.puzzles = rate("puzzles", "requests for puzzles")
        self.attempts = rate("attempts", "moves in puzzles")
        self.files = rate("files", "game files from this address")
        self.downloads = rate("downloads", "downloads of all games from this address")
        self.new_clubs = rate("new_clubs", "new clubs")
        self.club_acts = rate("club_acts", "changes to clubs")
        self.club_chat = rate("club_chat", "lines in this chat")
        self.class_lists = rate("class_lists", "class lists and tables")
        self.pupil_passwords = rate("pupil_passwords", "new passwords for pupils")
        self.set_acts = rate("set_acts", "changes to sets")
        self.set_puzzles = rate("set_puzzles", "puzzles added to sets")
        self.set_checks = rate("set_checks", "positions to check")
        self.homework = rate("homework", "changes to homework")
        self.study_views = rate("study_views", "positions of studies", shared=False)
        self.study_edits = rate("study_edits", "edits of chapters")
        self.study_acts = rate("study_acts", "changes to studies")
        self.new_tournaments = rate("new_tournaments", "new tournaments")
        self.tournament_acts = rate("tournament_acts", "changes to tournaments")
        self.tournament_chat = rate("tournament_chat", "lines in this chat")
        self.evidence = rate("evidence", "requests for evidence")
        self.entry_codes = rate("entry_codes", "wrong entry codes from this address")
        self.reports = rate("reports", "reports")
        self.address_reports = rate("address_reports", "reports from this address")
        self.moderator_acts = rate("moderator_acts", "acts as a moderator")
        self.silences = rate("silences", "silences")

    def start(self) -> None:
        self._time.every(60_000, self._forget_idle)

    def check_sockets(self, of_user: int, of_address: int, in_all: int) -> None:
        for (who, cap), count in zip(self._socket_caps.items(), (of_user, of_address, in_all), strict=True):
            if count >= cap:
                raise over_cap("too_many_sockets", f"{who} may have {cap} sockets open.")

    def check_watching(self, client: Client, topic: str) -> None:
        if topic not in client.topics and len(client.topics) > self._watched:
            raise over_cap("too_many_watched", f"A socket may watch {self._watched} games and chats at once.")

    async def _forget_idle(self) -> None:
        for rate in self._rates.values():
            rate.forget_idle()

    def _on_spent(self, spent: RateSpent, _node: str) -> None:
        if spent.limit in self._rates:
            self._rates[spent.limit].count(spent.key, spent.actions)
