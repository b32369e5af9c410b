"""Gathering every node's metrics for whichever one is asked for /metrics."""

import os
import time
from collections.abc import Iterable

from wuzi.api.link import ASK, METRICS
from wuzi.cli.supervising.child import Child
from wuzi.services.node.metrics import merged

# Seconds. For a node that takes longer, its last report stands in.
_PATIENCE = 1


class Scrapes:
    def __init__(self) -> None:
        self._reports: dict[Child, bytes] = {}
        self._askers: set[Child] = set()
        self._awaited: set[Child] = set()
        self._deadline = 0.0

    def begin(self, asker: Child, nodes: Iterable[Child]) -> None:
        if not self._askers:
            self._awaited = {node for node in nodes if node.send(ASK)}
            self._deadline = time.monotonic() + _PATIENCE
        self._askers.add(asker)

    def take_report(self, node: Child, report: bytes) -> None:
        self._reports[node] = report
        self._awaited.discard(node)

    def forget(self, node: Child) -> None:
        self._reports.pop(node, None)
        self._askers.discard(node)
        self._awaited.discard(node)

    def answer_if_due(self) -> None:
        if self._askers and (not self._awaited or time.monotonic() > self._deadline):
            # As a file in memory, since it may be more than one message can hold.
            with os.fdopen(os.memfd_create("metrics"), "wb") as file:
                file.write(merged(self._reports.values()))
                file.flush()
                while self._askers:
                    self._askers.pop().send(METRICS, file.fileno())
