"""Starting the nodes, replacing any that ends, and stopping them all.

The supervisor has no threads, no event loop and no connection to a database, so it is always safe to fork.
"""

import logging
import os
import select
import signal
import socket
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from wuzi.api.link import ALIVE, REPORT, SCRAPE
from wuzi.cli.supervising.child import STALL_SECONDS, STOP_SECONDS, Child
from wuzi.cli.supervising.port import Port
from wuzi.cli.supervising.scrapes import Scrapes

logger = logging.getLogger(__name__)

# All in seconds.
_TURN, _TURN_WHEN_BACKED_UP = 0.1, 0.005
_LONGEST_SILENCE = 60
_LONGEST_DELAY = 30
# A node that has run for this long is replaced at once, however often those before it failed.
_STEADY = 60
# When no node is serving and each has failed so many starts in a row, the supervisor gives up.
_STARTS = 5


@dataclass
class _Slot:
    """A node's number, which passes to the process that replaces it."""

    number: int
    child: Child | None = None
    start_at: float = 0
    delay: float = 0
    failed_starts: int = 0


class Supervisor:
    def __init__(
        self,
        listener: socket.socket,
        nodes: int,
        run_node: Callable[[int, socket.socket], None],
        attached_to: BinaryIO | None = None,
    ) -> None:
        """`run_node` is called in each new process, with the node's number and its end of the channel."""
        self._port, self._scrapes = Port(listener), Scrapes()
        self._slots = [_Slot(number) for number in range(1, nodes + 1)]
        self._run_node, self._input = run_node, attached_to
        self._children: list[Child] = []
        self._stop_requests = 0
        self._is_open = False

    def run(self, prepare: Callable[[], None], announce: Callable[[], None]) -> None:
        """`prepare` runs first, in a process of its own. `announce` is called when every node is serving."""
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, self._request_stop)
        try:
            self._prepare(prepare)
            while not self._stop_requests:
                self._start_due_nodes()
                self._take_turn()
                # Opening earlier would give the whole waiting crowd to the first node.
                if not self._is_open and sum(child.is_ready for child in self._children) == len(self._slots):
                    self._is_open = True
                    announce()
        finally:
            self._stop_all()

    def _request_stop(self, *_: object) -> None:
        self._stop_requests += 1

    def _prepare(self, prepare: Callable[[], None]) -> None:
        try:
            child = self._fork(lambda _: prepare())
        except OSError as error:
            sys.exit(f"wuzi: cannot start a process: {error.strerror}.")
        while not self._stop_requests:
            if self._wait(_TURN):
                status = self._reap(child)
                if status and not self._stop_requests:  # unless it was killed, it has said why
                    sys.exit(1 if status > 0 else f"wuzi: preparing the database {_ending(status)}.")
                return

    def _start_due_nodes(self) -> None:
        for slot in self._slots:
            if slot.child is None and slot.start_at <= time.monotonic():
                try:
                    slot.child = self._fork(partial(self._run_node, slot.number))
                except OSError as error:
                    self._replace(slot, f"got no process ({error.strerror})", had_started=False)

    def _take_turn(self) -> None:
        began = time.monotonic()
        readable = self._wait(_TURN_WHEN_BACKED_UP if self._port.is_backed_up else _TURN)
        for slot in self._slots:
            if slot.child and slot.child in readable:
                self._hear(slot, slot.child)
        if self._is_open:
            self._port.hand_out(self._responsive())
        self._scrapes.answer_if_due()
        now = time.monotonic()
        for slot in self._slots:
            if slot.child and now - began > STALL_SECONDS:
                slot.child.heard_at = now  # this process was paused, and perhaps the nodes with it
            elif slot.child and slot.child.is_ready and now - slot.child.heard_at > _LONGEST_SILENCE:
                logger.error("A node was silent for %d s.", _LONGEST_SILENCE, extra={"node": slot.number})
                slot.child.heard_at = now
                slot.child.kill()

    def _hear(self, slot: _Slot, child: Child) -> None:
        message = child.receive()
        if message == ALIVE and not child.is_ready:
            child.is_ready, slot.failed_starts = True, 0
        elif message == SCRAPE:
            self._scrapes.begin(child, self._responsive())
        elif message.startswith(REPORT):
            self._scrapes.take_report(child, message[1:])
        elif not message:
            slot.child = None
            if child.is_ready and time.monotonic() - child.started_at > _STEADY:
                slot.delay = 0
            self._replace(slot, _ending(self._reap(child)), had_started=child.is_ready)

    def _replace(self, slot: _Slot, ending: str, *, had_started: bool) -> None:
        if self._stop_requests:
            return
        if not self._is_open:
            sys.exit(f"wuzi: node {slot.number} {ending} before all nodes had started.")
        slot.failed_starts += not had_started
        if all(each.failed_starts >= _STARTS for each in self._slots):
            sys.exit(f"wuzi: no node is left, and each has failed to start {_STARTS} times.")
        when = f"in {slot.delay:g} s" if slot.delay else "at once"
        logger.error("A node %s, and is replaced %s.", ending, when, extra={"node": slot.number})
        slot.start_at = time.monotonic() + slot.delay
        slot.delay = min(_LONGEST_DELAY, 2 * slot.delay + 0.5)

    def _stop_all(self) -> None:
        """A second request to stop does not wait."""
        self._is_open, deadline = False, time.monotonic() + STOP_SECONDS
        self._close_port_and_input()
        for child in self._children:
            child.stop()
        while self._children and self._stop_requests < 2 and time.monotonic() < deadline:
            for child in self._wait(_TURN):
                if not child.receive():
                    self._reap(child)
        for child in list(self._children):
            logger.warning("A node had not stopped, and is killed.", extra={"pid": child.pid})
            child.kill()
            self._reap(child)

    def _wait(self, seconds: float) -> list[Child]:
        """Until something happens. Gives the children whose channels are readable."""
        poll = select.poll()
        for child in self._children:
            poll.register(child.channel, select.POLLIN)
        if self._is_open and not self._port.is_backed_up:
            poll.register(self._port.listener, select.POLLIN)
        if self._input:
            poll.register(self._input, select.POLLIN)
        readable = dict(poll.poll(1000 * seconds))
        if self._input and self._input.fileno() in readable and _has_ended(self._input):
            self._stop_requests = max(1, self._stop_requests)
        return [child for child in self._children if child.channel.fileno() in readable]

    def _responsive(self) -> list[Child]:
        return [child for child in self._children if child.is_responsive]

    def _fork(self, work: Callable[[socket.socket], None]) -> Child:
        self._children.append(Child(work, self._close_inherited))
        return self._children[-1]

    def _reap(self, child: Child) -> int:
        self._children.remove(child)
        self._scrapes.forget(child)
        return child.reap()

    def _close_inherited(self) -> None:
        """In a new child. If it kept these, the port and the other nodes would outlive the supervisor."""
        self._close_port_and_input()
        for child in self._children:
            child.channel.close()

    def _close_port_and_input(self) -> None:
        self._port.close()
        if self._input:
            self._input.close()
            self._input = None


def _has_ended(source: BinaryIO) -> bool:
    try:
        return not os.read(source.fileno(), 4096)
    except OSError:
        return True


def _ending(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
