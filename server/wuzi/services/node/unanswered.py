"""Requests that have arrived and have no answer yet, on any node. One may be a move that was in time."""

from collections.abc import Iterable
from dataclasses import dataclass

from wuzi.services.node.bus import Bus
from wuzi.services.node.hub import Hub, user_topic
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource

_SLOW = 100
_REPORT_EVERY = 250
# A slow request on another node has been reported this long after it arrived.
_REPORTED_WITHIN = 500
_REPORT_LASTS = 1000


@dataclass(frozen=True, slots=True)
class SlowRequests:
    """For other nodes: since when each of these users has been waiting for the sending node."""

    since: dict[int, int]


class Unanswered:
    def __init__(self, *, hub: Hub, bus: Bus, presence: Presence, time: TimeSource) -> None:
        self._hub = hub
        self._bus = bus
        self._presence = presence
        self._time = time
        self._reports: dict[str, tuple[int, SlowRequests]] = {}
        bus.listen(SlowRequests, self._on_report)

    def start(self) -> None:
        if self._bus.is_shared:
            self._time.every(_REPORT_EVERY, self._report)

    def heard_until(self, user_ids: Iterable[int]) -> int:
        """Whatever these users sent before this time has been dealt with."""
        times = [self._time.arrival()]
        for user_id in user_ids:
            clients = self._hub.clients(user_topic(user_id))
            times += [since for client in clients if (since := client.socket.waiting_since) is not None]
            times += [slow.since[user_id] for _, slow in self._reports.values() if user_id in slow.since]
            if self._presence.is_elsewhere(user_id):
                times.append(self._time.now() - _REPORTED_WITHIN)
        return min(times)

    async def _report(self) -> None:
        now, slow = self._time.now(), dict[int, int]()
        for client in self._presence.clients():
            if (since := client.socket.waiting_since) is not None and now - since >= _SLOW:
                slow[client.user.id] = min(since, slow.get(client.user.id, since))
        if slow:
            self._bus.send(SlowRequests(slow))
        self._reports = {
            node: (at, report) for node, (at, report) in self._reports.items() if now - at < _REPORT_LASTS
        }

    def _on_report(self, report: SlowRequests, node: str) -> None:
        self._reports[node] = self._time.now(), report
