"""What a node tells Prometheus."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

_SECONDS = 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.moves = Histogram(
            "wuzi_move_seconds", "From a move's arrival to its answer.", buckets=_SECONDS, registry=registry
        )
        self.errors = Counter(
            "wuzi_errors", "Requests that were refused or failed.", ["code"], registry=registry
        )
        self._commits = Histogram(
            "wuzi_commit_seconds", "One group commit to the log.", buckets=_SECONDS, registry=registry
        )
        self._commands = Counter("wuzi_committed_commands", "Commands in those commits.", registry=registry)

    def committed(self, seconds: float, commands: int) -> None:
        self._commits.observe(seconds)
        self._commands.inc(commands)

    def gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"wuzi_{name}", meaning, registry=self._registry).set_function(read)

    def text(self) -> bytes:
        return generate_latest(self._registry)
