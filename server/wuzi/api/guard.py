"""What every request must pass, and what every response carries."""

import logging
import time
from collections.abc import Iterable

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wuzi.api.context import address_of
from wuzi.api.errors import error_response
from wuzi.api.routers import API_PREFIX
from wuzi.protocol.clubs import MAX_LIST_BYTES
from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import MAX_BODY_BYTES
from wuzi.services.node.buffers import Buffer
from wuzi.services.node.limits import Limits
from wuzi.system.pacing import OnePerTurn

logger = logging.getLogger(__name__)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, allowed_origins: Iterable[str], limits: Limits) -> None:
        self._app = app
        self._allowed_origins = {origin.rstrip("/").lower() for origin in allowed_origins}
        self._limits = limits
        self._large_bodies = OnePerTurn()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        try:
            self._limits.requests.take(address_of(connection))
            if scope.get("method") not in ("GET", "HEAD"):
                self._check_origin(connection)
        except Rejection as rejection:
            await error_response(rejection)(scope, receive, send)
            return None
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        # A body is in memory until its request has been answered.
        buffer = Buffer(self._limits.buffers, address_of(connection))
        try:
            await self._app(scope, self._limit_body(connection, receive, buffer), _finish(send, connection))
        finally:
            buffer.resize(0)

    def _limit_body(self, connection: HTTPConnection, receive: Receive, buffer: Buffer) -> Receive:
        """The length that is announced is judged before any of the body is read."""
        limit, small = self._body_limit(connection.scope["path"]), self._limits.settings.message_bytes
        announced, received = int(connection.headers.get("content-length", 0)), 0

        async def limited() -> Message:
            nonlocal received
            if announced > limit:
                raise _too_large(limit)
            if announced > small and not received:
                self._limits.buffers.check(address_of(connection))
            if received > small:
                await self._large_bodies.wait()
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            if received > small:  # so that signing in works however many files are under way
                buffer.resize(received)
            return message

        return limited

    def _body_limit(self, path: str) -> int:
        settings = self._limits.settings
        if path.startswith("/api/v1/records"):
            # The same tree takes several times the room in JSON that it does in a file.
            return settings.file_bytes * (1 if path == "/api/v1/records" else 4)
        if path.startswith("/api/v1/tournaments"):
            return 16 * settings.message_bytes  # room for a list of a thousand names
        if path.startswith("/api/v1/puzzle-sets") and path.endswith("/file"):
            return settings.file_bytes
        if path.startswith("/api/v1/studies") and path.endswith("/import"):
            return settings.library_bytes
        if path.startswith("/api/v1/studies"):
            return MAX_BODY_BYTES
        if path.startswith("/api/v1/clubs"):
            return MAX_LIST_BYTES
        return settings.message_bytes

    def _check_origin(self, connection: HTTPConnection) -> None:
        """Keep other sites from acting with a visitor's cookie. Only browsers send an Origin."""
        origin, host = connection.headers.get("origin"), connection.headers.get("host", "").lower()
        if origin is not None and origin.lower() not in {
            f"http://{host}",
            f"https://{host}",
            *self._allowed_origins,
        }:
            raise Rejection(
                "bad_origin", "This server takes no requests from that site. See WUZI_ALLOWED_ORIGINS."
            )


def _too_large(limit: int) -> HTTPException:
    """FastAPI turns any other exception into a 400, when it reads a body itself."""
    return HTTPException(413, f"A body may have at most {limit} bytes")


def _finish(send: Send, connection: HTTPConnection) -> Send:
    """Add the headers, and log the request by its route. Its path could hold the id of an invitation."""
    began, scope = time.perf_counter(), connection.scope

    async def finishing(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
            path = getattr(scope.get("route"), "path", None)
            fields = {"route": path and path.removeprefix(API_PREFIX), "status": message["status"]}
            took = round(1000 * (time.perf_counter() - began), 1)
            logger.info(scope["method"], extra=fields | {"ms": took, "address": address_of(connection)})
        await send(message)

    return finishing
