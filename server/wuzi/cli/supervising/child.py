"""A process forked from the supervisor. It shares what that has imported, and cannot outlive it."""

import logging
import os
import select
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from wuzi.api.link import ALIVE_EVERY

logger = logging.getLogger(__name__)

STOP_SECONDS = 9
# A child that has said nothing for this long is passed over.
STALL_SECONDS = 3 * ALIVE_EVERY
_LONGEST_MESSAGE = 128 * 1024


class Child:
    def __init__(self, work: Callable[[socket.socket], None], close_inherited: Callable[[], None]) -> None:
        """`work` runs in the new process, with its end of the channel. The caller must have no threads."""
        self.channel, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            try:
                self.pid = os.fork()
            except OSError:
                self.channel.close()
                raise
            if self.pid == 0:
                self._run(work, theirs, close_inherited)
        self.channel.setblocking(False)
        self.started_at = self.heard_at = time.monotonic()
        self.is_ready = False

    @property
    def is_responsive(self) -> bool:
        return self.is_ready and time.monotonic() - self.heard_at < STALL_SECONDS

    def send(self, kind: bytes, *descriptors: int) -> bool:
        """False if the child is stopping, or too far behind to take more."""
        try:
            socket.send_fds(self.channel, [kind], descriptors)
        except OSError:
            return False
        return True

    def receive(self) -> bytes:
        """Call this when the channel is readable. The message is empty if the child has ended."""
        self.heard_at = time.monotonic()
        try:
            return self.channel.recv(_LONGEST_MESSAGE)
        except ConnectionError:
            return b""

    def stop(self) -> None:
        if self.is_ready:
            self.channel.shutdown(socket.SHUT_WR)
        else:
            self.kill()  # it is not reading yet, and has no players to see off

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def reap(self) -> int:
        """Its exit status, or minus the signal that killed it."""
        self.channel.close()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def _run(
        self, work: Callable[[socket.socket], None], channel: socket.socket, close: Callable[[], None]
    ) -> NoReturn:
        status = 1
        try:
            os.setsid()  # Ctrl-C reaches only the supervisor, which stops its children in good order
            for number in signal.SIGINT, signal.SIGTERM:
                signal.signal(number, signal.SIG_DFL)
            self.channel.close()
            close()
            threading.Thread(target=_exit_when_overdue, args=(channel,), daemon=True).start()
            work(channel)
            status = 0
        except SystemExit as refusal:
            with suppress(OSError):
                print(refusal, file=sys.stderr, flush=True)
        except Exception:
            logger.exception("This process has failed.")
        finally:
            os._exit(status)  # the rest of the stack is the supervisor's


def _exit_when_overdue(channel: socket.socket) -> None:
    """If the supervisor has died, nothing else would end a child that is stuck."""
    hang_up = select.poll()
    hang_up.register(channel, select.POLLRDHUP)
    hang_up.poll()
    time.sleep(STOP_SECONDS)
    os._exit(1)
