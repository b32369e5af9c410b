"""Sharing out the port's connections.

Nodes that all accept on one socket get very uneven shares. With SO_REUSEPORT a second server could join the
port unnoticed, and a stalled node would go on getting its share. So the supervisor accepts, and hands over.
"""

import random
import socket
from collections.abc import Sequence

from wuzi.api.link import CONNECTION
from wuzi.cli.supervising.child import Child

_CONNECTIONS_PER_TURN = 100


class Port:
    def __init__(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        self.listener = listener
        self._round: list[Child] = []
        # Accepted, but no node could take it yet. Others wait in the listener's backlog meanwhile.
        self._held: socket.socket | None = None

    @property
    def is_backed_up(self) -> bool:
        return self._held is not None

    def hand_out(self, nodes: Sequence[Child]) -> None:
        for _ in range(_CONNECTIONS_PER_TURN):
            try:
                self._held = self._held or self.listener.accept()[0]
            except OSError:  # none is waiting, or its client has gone
                return
            if not self._hand_over(self._held, nodes):
                return
            self._held.close()
            self._held = None

    def close(self) -> None:
        self.listener.close()
        if self._held:
            self._held.close()

    def _hand_over(self, connection: socket.socket, nodes: Sequence[Child]) -> bool:
        for _ in range(len(self._round) + len(nodes)):
            # Each round has a new order. In a fixed one, clients that always make a request and then open a
            # socket would put all their sockets on every second node.
            self._round = self._round or random.sample(nodes, len(nodes))
            node = self._round.pop()
            if node in nodes and node.send(CONNECTION, connection.fileno()):
                return True
        return False
