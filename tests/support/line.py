"""A page's socket, which a test can cut or silence."""

import re


class Line:
    """A page's socket, which a test can cut, or make swallow what the page sends."""

    def __init__(self):
        self.is_cut = self.swallows = False
        self._ends = []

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
            self._ends = [server, page]

    async def cut(self):
        self.is_cut = True
        for end in self._ends:
            await end.close()

    def mend(self):
        self.is_cut = self.swallows = False
