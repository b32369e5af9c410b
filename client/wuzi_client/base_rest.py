"""The part of `Rest` that knows no routes: the server's address, the token, and one request."""

import re
from collections.abc import AsyncIterator
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx

from wuzi.records import Phrase
from wuzi_client.errors import IncompatibleServer, Refused, Unreachable
from wuzi_client.transport import Transport
from wuzi_client.wire import encode, given, parse

T = TypeVar("T")


def server_url(address: str) -> str:
    """The server's root, from an address as people type it. Only a bare domain is taken to be https."""
    text = re.sub(r"^ws(s?)://", r"http\1://", address.strip())
    if "://" not in text:
        is_domain = re.fullmatch(r"([^:/.]+\.)+(?!local\b)[A-Za-z][^:/.]*(/.*)?", text)
        text = f"{'https' if is_domain else 'http'}://{text}"
    try:
        url = httpx.URL(text)
        if (
            url.scheme in ("http", "https")
            and url.host
            and "%" not in url.host
            and 0 <= (url.port or 0) < 65536
        ):
            return f"{url.scheme}://{url.netloc.decode()}"
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise Unreachable(
        f"{address!r} is not an address. Write one like https://example.org or 192.168.0.5:8000."
    )


class BaseRest:
    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = server_url(url)
        self.token = token and token.strip()
        self.transport = Transport(self.url)  # Internal. The socket connects through it too.

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.transport.close()

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {quote(self.token)}"} if self.token else {}

    async def _pages(
        self, kind: type[Any], path: str, query: dict[str, Any], size: int = 100
    ) -> AsyncIterator[Any]:
        while True:
            page = parse(kind, read_json(await self._call("GET", path, query | {"limit": size})))
            for item in page.items:
                yield item
            if not page.next_cursor:
                return
            query = query | {"cursor": page.next_cursor}

    async def _get(self, kind: type[T], path: str) -> T:
        return parse(kind, read_json(await self._call("GET", path)))

    async def _post(self, kind: type[T], path: str, body: object) -> T:
        return await self._send(kind, "POST", path, body)

    async def _send(self, kind: type[T], method: str, path: str, body: object) -> T:
        return parse(kind, read_json(await self._call(method, path, content=encode(body))))

    async def _call(
        self,
        method: str,
        path: str,
        query: dict[str, Any] | None = None,
        content: bytes | None = None,
        seconds: float | None = None,
    ) -> httpx.Response:
        """`seconds` is how long to wait, for a route that may take longer than most."""
        params = given(**query or {})
        headers = self.headers | {"Content-Type": "application/json"}
        response = await self.transport.request(
            method, path, params=params, content=content, headers=headers, **given(timeout=seconds)
        )
        if response.is_success:
            return response
        raise _failure(response)


def path_of(*parts: str | int) -> str:
    # Dots are escaped too, or a name like ".." would be read as the parent directory.
    return "".join(f"/{quote(str(part), safe='').replace('.', '%2E')}" for part in parts)


def read_json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        raise _incompatible(response) from None


def _failure(response: httpx.Response) -> Exception:
    try:
        error, wait = response.json()["error"], response.headers.get("retry-after", "")
        phrases = tuple(Phrase(each["key"], each["values"]) for each in error.get("phrases", ()))
        retry_after = int(wait) if wait.isdecimal() else None
        return Refused(error["code"], error["message"], retry_after, phrases, error.get("reason"))
    except (ValueError, KeyError, TypeError, AttributeError):
        if response.status_code in (502, 503, 504):  # A reverse proxy answered for a server that is down.
            return Unreachable(f"{response.url.host} is down for now (HTTP {response.status_code}).")
        return _incompatible(response)


def _incompatible(response: httpx.Response) -> IncompatibleServer:
    host = response.url.netloc.decode()
    moved = f" It points to {response.headers['location']!r}." if response.has_redirect_location else ""
    return IncompatibleServer(
        f"{host} does not answer like a Wuzi server (HTTP {response.status_code}).{moved}"
    )
