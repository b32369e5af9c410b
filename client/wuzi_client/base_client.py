"""The part of `Client` that `Game` uses too: the signed-in user, requests, and waiting for updates."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from wuzi.protocol.views import UserView
from wuzi_client.errors import Refused, WuziError
from wuzi_client.reconnecting_socket import Frame, ReconnectingSocket
from wuzi_client.rest import Rest
from wuzi_client.updates import Update
from wuzi_client.users import is_same_user

logger = logging.getLogger(__name__)

T = TypeVar("T")


class BaseClient(ABC):
    """It knows nothing of the lobby or of games. The subclass decides what each push means."""

    user: UserView

    def __init__(self, url: str, token: str | None, patience: float, attend: bool) -> None:
        self.rest = Rest(url, token)
        self._patience = patience
        self._socket = ReconnectingSocket(self.rest, self._receive, self._connection_changed, attend=attend)
        self._listeners: list[Callable[[Update], None]] = []
        self._changed = asyncio.Event()

    @property
    def connected(self) -> bool:
        return self._socket.connected

    def is_me(self, user: UserView) -> bool:
        """Whether `user` is this client's own, even if one of the two shows an earlier name."""
        return is_same_user(self.user, user)

    def listen(self, listener: Callable[[Update], None]) -> Callable[[], None]:
        """Call `listener` with each update, once `lobby` and `games` show it. Call the result to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def until(self, condition: Callable[[], T | None]) -> T:
        """Wait until `condition`, which is tried after each update, gives something true."""
        while not (found := condition()):
            if self._socket.fatal_error:
                raise self._socket.fatal_error
            await self._changed.wait()
        return found

    async def request(self, type: str, **fields: object) -> Frame:
        """Send any request of the protocol once, and return the `ok` reply."""
        return await self._socket.request({"type": type, **fields}, self._patience)

    async def request_with_retry(
        self, type: str, on_reply: Callable[[Frame], None] | None = None, **fields: object
    ) -> Frame:
        """Send a request that is safe to repeat, retrying until the server has dealt with it."""
        while True:
            try:
                return await self._socket.request({"type": type, **fields}, None, on_reply)
            except WuziError as error:
                if self._socket.fatal_error or error.code not in ("offline", "unavailable", "rate_limited"):
                    raise
                await asyncio.sleep(getattr(error, "retry_after", None) or 0)

    insist = request_with_retry  # The name under which it was released.

    async def _open(self) -> None:
        user = await self.rest.me()
        if user is None and self.rest.token:
            raise Refused("not_signed_in", "The token is wrong, has expired, or was revoked.")
        self.user = user or (await self.rest.become_guest()).user
        await self._socket.open()

    def _notify(self, update: Update) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
        for listener in list(self._listeners):
            try:
                listener(update)
            except Exception:
                logger.exception("A listener failed")

    @abstractmethod
    def _receive(self, frame: Frame) -> None:
        """Called with each push."""

    @abstractmethod
    def _connection_changed(self, connected: bool, error: WuziError | None) -> None:
        """Called when the socket opens or closes. After an `error` it stays closed."""
