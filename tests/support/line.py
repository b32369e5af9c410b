"""A page's socket, which a test can cut or silence."""

import json
import re
from contextlib import contextmanager


class Line:
    """A page's socket, which a test can cut, or make swallow what the page sends."""

    def __init__(self):
        self.is_cut = self.swallows = False
        self._ends = []
        self._held = None

    @classmethod
    async def visit(cls, visit, **options):
        line, visitor = cls(), await visit("/healthz", **options)
        await visitor.page.route_web_socket(re.compile("/ws"), line._connect)
        await visitor.page.goto("/")
        return visitor, line

    async def _connect(self, page):
        if self.is_cut:
            await page.close()
        else:
            server = page.connect_to_server()
            page.on_message(lambda message: self.swallows or server.send(message))
            server.on_message(lambda message: self._pass_on(message, page))
            self._ends = [server, page]

    def _pass_on(self, message, page):
        if self._held is not None and json.loads(message)["type"] == "event":
            self._held.append(message)
        else:
            page.send(message)

    @contextmanager
    def holding_events(self):
        """Replies get through meanwhile."""
        self._held = held = []
        yield held
        self._held = None
        for message in held:
            self._ends[1].send(message)

    async def cut(self):
        self.is_cut = True
        for end in self._ends:
            await end.close()

    def mend(self):
        self.is_cut = self.swallows = False
