"""What a node tells Prometheus."""

import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.metrics_core import Metric

_SECONDS = 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10


class Metrics:
    def __init__(self) -> None:
        # Set on a shared port, where a scrape reaches any one of the nodes.
        self.of_all_nodes: Callable[[], Awaitable[bytes]] | None = None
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
        collections = Histogram(
            "wuzi_collection_seconds",
            "One garbage collection, for which every game waits.",
            ["kind"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._young, self._full = collections.labels("young"), collections.labels("full")
        self._longest_collection = 0.0
        self.gauge("longest_collection_seconds", "Since the start.", lambda: self._longest_collection)
        self.gauge("heap_blocks", "Blocks of memory that Python's objects take.", sys.getallocatedblocks)

    def collected(self, seconds: float, *, is_full: bool) -> None:
        (self._full if is_full else self._young).observe(seconds)
        self._longest_collection = max(self._longest_collection, seconds)

    def committed(self, seconds: float, commands: int) -> None:
        self._commits.observe(seconds)
        self._commands.inc(commands)

    def gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"wuzi_{name}", meaning, registry=self._registry).set_function(read)

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def labeled_text(self, node: int) -> bytes:
        return generate_latest(_Labeled(self._registry, {"node": str(node)}))


@dataclass(frozen=True)
class _Labeled:
    registry: CollectorRegistry
    labels: dict[str, str]

    def collect(self) -> Iterator[Metric]:
        for metric in self.registry.collect():
            metric.samples = [each._replace(labels=each.labels | self.labels) for each in metric.samples]
            yield metric


def merged(texts: Iterable[bytes]) -> bytes:
    """Several nodes' labeled texts as one. Prometheus wants each metric under one heading."""
    samples: dict[bytes, list[bytes]] = {}
    for text in texts:
        for metric in text.split(b"# HELP ")[1:]:
            meaning, kind, lines = metric.split(b"\n", 2)
            samples.setdefault(b"# HELP %b\n%b\n" % (meaning, kind), []).append(lines)
    return b"".join(heading + b"".join(lines) for heading, lines in samples.items())
