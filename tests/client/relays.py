"""Small proxies on loopback. Whatever host a client asks for, they lead to one local port."""

import asyncio
import base64
import os
import socket
from contextlib import asynccontextmanager, suppress


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


class Relay:
    """`asked` lists the hosts that clients asked for. With a `login`, a proxy wants that "name:password"."""

    def __init__(self, target_port, login=None):
        self._target_port, self._login = target_port, login
        self.asked = []

    @asynccontextmanager
    async def serving(self, kind, ssl=None):
        """Gives the port on which it speaks as `kind`: "socks", "http" or "plain"."""

        async def serve(reader, writer):
            try:
                first_bytes = await getattr(self, f"_{kind}")(reader, writer)
                if first_bytes is not None:
                    answers, requests = await asyncio.open_connection("127.0.0.1", self._target_port)
                    requests.write(first_bytes)
                    await asyncio.gather(_copy(reader, requests), _copy(answers, writer))
            except (asyncio.IncompleteReadError, OSError):
                pass
            finally:
                writer.close()

        async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=ssl) as server:
            yield server.sockets[0].getsockname()[1]

    async def _plain(self, reader, writer):
        return b""

    async def _socks(self, reader, writer):
        """RFC 1928, with the login of RFC 1929."""

        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        if await reader.readexactly(1) != b"\5":
            return None
        await counted()
        writer.write(b"\5\2" if self._login else b"\5\0")
        if self._login:
            await reader.readexactly(1)
            is_right = (await counted() + b":" + await counted()).decode() == self._login
            writer.write(b"\1\0" if is_right else b"\1\1")
            if not is_right:
                return None
        assert await reader.readexactly(4) == b"\5\1\0\3", "The client should send a name, not an address."
        self.asked.append((await counted()).decode())
        await reader.readexactly(2)
        writer.write(b"\5\0\0\1" + bytes(6))
        return b""

    async def _http(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if self._login and base64.b64encode(self._login.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            return None
        method, target, rest = head.split(b" ", 2)
        authority, _, path = target.removeprefix(b"http://").partition(b"/")
        self.asked.append(authority.partition(b":")[0].decode())
        if method == b"CONNECT":
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            return b""
        # The server closes after one answer, so that the next request passes through here too.
        return b"%s /%s %s" % (method, path, rest.replace(b"keep-alive", b"close"))


def forget_proxies(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


def resolve_only_loopback(monkeypatch):
    """A client that wrongly skips its proxy then fails at once, and asks no real DNS server."""
    resolve = socket.getaddrinfo

    def getaddrinfo(host, *arguments, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            raise socket.gaierror(f"{host!r} is known only to the proxy")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
