"""The window's connection: which server it uses, and as which user."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from wuzi_client import (
    Catalog,
    Client,
    ConnectionChanged,
    LobbyView,
    Refused,
    Rest,
    Session,
    Unreachable,
    Update,
    WuziError,
)
from wuzi_client.base_rest import server_url
from wuzi_client.desktop.catalog import builtin_catalog, fetch_catalog
from wuzi_client.desktop.system import network
from wuzi_client.desktop.system.errors import LocalError
from wuzi_client.desktop.system.local_server import Hosting, LocalServer
from wuzi_client.desktop.system.preferences import PreferenceFile
from wuzi_client.desktop.system.tasks import Pending, Tasks, in_thread
from wuzi_client.desktop.system.tokens import Tokens
from wuzi_client.desktop.ui.i18n import t

_SERVERS_KEPT = 8
_RETRY_SECONDS = 2
# Refusals that signing in, or signing in as somebody else, gets past.
_TURNED_AWAY = "guests_off", "banned"


class Connection(QObject):
    """`server` is None offline. There is no `client` at the start, or after a `failure`.

    The signals say that `client` or `hosting` has changed, that the stored token was no longer valid, and
    that the client has an update, with the lobby as it stood just then.
    """

    client_changed = Signal()
    hosting_changed = Signal()
    signed_out = Signal()
    updated = Signal(object, object)

    def __init__(self, folder: Path, tasks: Tasks, preferences: PreferenceFile) -> None:
        super().__init__(tasks)
        self.server = preferences.current.server
        self.client: Client | None = None
        self.catalog = builtin_catalog()
        self.failure: WuziError | None = None
        self._tasks = tasks
        self._preferences = preferences
        self._tokens = Tokens(folder)
        self._local = LocalServer(folder, Hosting(preferences.current.engines))
        self._lan_address = ""
        self._attempts, self._latest = count(1), 0
        self._is_changing_user = False
        self._ended: Client | None = None

    @property
    def may_play_rated(self) -> bool:
        lacks_account = self.client is None or (
            self.client.user.guest and not self.catalog.rated.allows_guests
        )
        return self.is_multiuser and not lacks_account

    @property
    def needs_account(self) -> bool:
        """Whether the server has turned the user away, and waits for a sign-in."""
        return self.failure is not None and self.failure.code in _TURNED_AWAY

    @property
    def site_name(self) -> str:
        return self.catalog.site.name or t("app.name")

    @property
    def hosting(self) -> Hosting:
        return Hosting() if self.server else self._local.hosting

    @property
    def is_multiuser(self) -> bool:
        """Whether other people can be on this server."""
        return self.server is not None or self.hosting.is_shared

    @property
    def public_url(self) -> str:
        """The server's address, for other people."""
        url = self.client.rest.url if self.client else ""
        return url.replace("127.0.0.1", self._lan_address) if self.hosting.is_shared else url

    async def start(self) -> None:
        """Connect to the remembered server. An error is stored in `failure`, not raised."""
        latest = self._latest
        self._set_client(None)
        try:
            await self.go_to(self.server)
        except WuziError as error:
            if latest == self._latest:
                self._set_client(None, error)
                if self.server and isinstance(error, Unreachable):
                    self._tasks.start(self._start_when_reachable(self.server, error))

    async def go_to(self, address: str | None, token: str | None = None) -> None:
        """Change servers, or with None go offline. If that fails, nothing has changed.

        A server that turns the user away is changed to all the same, with no `client` until a sign-in.
        """
        attempt, server = next(self._attempts), None if address is None else server_url(address)
        token = token or await Pending(in_thread(lambda: self._tokens.get(server)))
        client, catalog = await self._tasks.run(self._connect(server, token))
        if attempt < self._latest:  # The user has chosen another server meanwhile.
            if isinstance(client, Client):
                self._tasks.send(client.close())
            return
        self.server, self.catalog, self._latest = server, catalog, attempt
        known = dict.fromkeys(filter(None, [server, *self._preferences.current.known_servers]))
        self._preferences.change(server=server, known_servers=tuple(known)[:_SERVERS_KEPT])
        if isinstance(client, Refused):
            self._set_client(None, client)
        else:
            self._set_client(client)
            if token and token != client.rest.token:
                self.signed_out.emit()
        if server:
            self._tasks.send(self._local.stop())

    async def change_user(self, change: Callable[[Rest], Coroutine[Any, Any, Session | None]]) -> None:
        """Run `change`, which signs in, out or up, and reconnect with the token that it gets, if any."""
        client, server = self.client, self.server
        if not (url := client.rest.url if client else server):
            return

        async def sign_in() -> Session | None:
            # A guest who is no longer let in still has a token, and games to take along.
            held = (
                client.rest.token
                if client
                else await asyncio.wrap_future(in_thread(partial(self._tokens.get, server)))
            )
            async with Rest(url, held) as rest:
                return await change(rest)

        self._is_changing_user = True
        try:
            if session := await self._tasks.run(sign_in()):
                await Pending(in_thread(partial(self._tokens.put, server, session.token)))
            if server == self.server:
                await self.go_to(server, session.token if session else None)
        finally:
            self._is_changing_user = False
            if self.client and self.client is self._ended:
                self._tasks.start(self.start())

    async def set_engines(self, engines: dict[str, str]) -> None:
        await self._tasks.run(self._local.restart(replace(self.hosting, engines=engines)))
        self._preferences.change(engines=engines)
        self.hosting_changed.emit()

    async def share(self, is_shared: bool) -> None:
        """Let the local network in, or shut it out."""
        if is_shared:
            if not (address := await Pending(in_thread(network.lan_address))):
                raise LocalError("no_network")
            self._lan_address = address
        await self._tasks.run(self._local.restart(replace(self.hosting, is_shared=is_shared)))
        self.hosting_changed.emit()

    async def close(self) -> None:
        """This runs on the asyncio loop, not on the Qt thread."""
        if self.client:
            await self.client.close()
        await self._local.stop()

    async def _connect(self, server: str | None, token: str | None) -> tuple[Client | Refused, Catalog]:
        """If the server turns the user away, this gives that refusal. It runs on the asyncio loop."""
        url = server or await self._local.ensure()
        async with Rest(url) as rest:
            catalog = await fetch_catalog(rest)
        try:
            return await self._open_client(server, url, token), catalog
        except Refused as refusal:
            if refusal.code not in _TURNED_AWAY:
                raise
            return refusal, catalog

    async def _open_client(self, server: str | None, url: str, token: str | None) -> Client:
        """As a new guest, if the token is refused."""
        try:
            client = await Client(url, token, attend=True).__aenter__()
        except Refused as refusal:
            if not token or refusal.code != "not_signed_in":
                raise
            client = await Client(url, attend=True).__aenter__()
        if client.rest.token and client.rest.token != token:
            await asyncio.wrap_future(in_thread(partial(self._tokens.put, server, client.rest.token)))
        client.listen(lambda update: self._tasks.post(partial(self._receive, client, update, client.lobby)))
        return client

    def _set_client(self, client: Client | None, failure: WuziError | None = None) -> None:
        if self.client:
            self._tasks.send(self.client.close())
        self.client, self.failure = client, failure
        self.client_changed.emit()

    def _receive(self, client: Client, update: Update, lobby: LobbyView) -> None:
        if client is not self.client:
            return
        self.updated.emit(update, lobby)
        if isinstance(update, ConnectionChanged) and not update.connected:
            if update.error:
                self._ended = client
                if not self._is_changing_user:  # Changing users revokes the old token on purpose.
                    self._tasks.start(self.start())
            elif self.server is None:
                self._tasks.start(self._recover_local_server(client))

    async def _start_when_reachable(self, server: str, failure: WuziError) -> None:
        async def is_reachable() -> bool:
            await asyncio.sleep(_RETRY_SECONDS)
            try:
                async with Rest(server) as rest:
                    await rest.me()
            except WuziError:
                return False
            return True

        while self.failure is failure:
            if await self._tasks.run(is_reachable()) and self.failure is failure:
                await self.start()

    async def _recover_local_server(self, client: Client) -> None:
        """Bring the local server back after a restart, a crash, or the closing of the window that ran it."""
        try:
            while client is self.client and not client.connected:
                if await self._tasks.run(self._local.ensure()) != client.rest.url:
                    await self.go_to(None)
                await self._tasks.run(asyncio.sleep(0.5))
        except WuziError as error:
            if client is self.client:
                self._set_client(None, error)
