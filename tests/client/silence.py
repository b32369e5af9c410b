"""A network that can go silent: it swallows all traffic and closes nothing."""

import asyncio
import threading
from contextlib import suppress


class SilenceableNetwork:
    """A relay to a local port, on a thread of its own. A connection that it has swallowed never recovers."""

    def __init__(self, port):
        self._port = port
        self._is_silent = False
        self._deaf = set()
        self._writers = set()
        self.swallowed = 0

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run(ready)), daemon=True)
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def go_silent(self):
        self._is_silent = True
        self._deaf |= self._writers.copy()

    def swallow_replies(self):
        """Requests on the open connections still arrive, and new connections work."""
        self._deaf |= {writer for writer in self._writers.copy() if writer.is_to_client}

    def come_back(self):
        self._is_silent = False

    async def _run(self, ready):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        ready.set()
        await self._stop.wait()
        server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _serve(self, requests, to_client):
        try:
            replies, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        except OSError:
            to_client.close()
            return
        to_client.is_to_client, to_server.is_to_client = True, False
        self._writers |= {to_client, to_server}
        if self._is_silent:
            self._deaf |= {to_client, to_server}
            self.swallowed += 1
        if self._stop.is_set():
            to_client.close()
            to_server.close()
        await asyncio.gather(self._copy(requests, to_server), self._copy(replies, to_client))

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer not in self._deaf:
                    writer.write(data)
        if writer not in self._deaf:
            writer.close()


def notice_silence_sooner(monkeypatch):
    monkeypatch.setattr("wuzi_client.transport._PING_SECONDS", 0.1)
    monkeypatch.setattr("wuzi_client.transport._PONG_SECONDS", 1)
    monkeypatch.setattr("wuzi_client.transport._FIRST_TRY_SECONDS", 0.5)
    monkeypatch.setattr("wuzi_client.reconnecting_socket._LONGEST_RETRY", 0.3)
