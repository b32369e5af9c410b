"""How to reach one server. REST and the socket both connect through this, so they share a proxy and TLS."""

import asyncio
import ssl
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from wuzi_client.errors import ProxyFailed, Unreachable, UntrustedCertificate
from wuzi_client.proxy import choose_proxy
from wuzi_client.tls import create_tls_context, verification_failure

_CONNECT_SECONDS = 10
_TIMEOUT = httpx.Timeout(30, connect=_CONNECT_SECONDS)
# A GET is safe to repeat, so its first try gives up early. The second gets a new connection.
_FIRST_TRY_SECONDS = 5
# A socket on which the network has gone silent is given up within the sum of these.
_PING_SECONDS, _PONG_SECONDS = 3, 6


class Transport:
    def __init__(self, url: str) -> None:
        self._url = url
        self._proxy = choose_proxy(url)
        self._is_secure = url.startswith("https:")
        self._is_proxy_secure = self._proxy is not None and self._proxy.url.startswith("https:")
        # Loading the authorities is slow, so a connection without TLS gets a context that trusts nobody.
        uses_tls = self._is_secure or self._is_proxy_secure
        self._tls = create_tls_context() if uses_tls else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        proxy_tls = self._tls if self._is_proxy_secure else None
        self._http = httpx.AsyncClient(
            base_url=f"{url}/api/v1",
            timeout=_TIMEOUT,
            trust_env=False,
            verify=self._tls,
            proxy=httpx.Proxy(self._proxy.url, ssl_context=proxy_tls) if self._proxy else None,
        )

    async def close(self) -> None:
        await self._http.aclose()

    async def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """`path` is under /api/v1, unless it is a whole URL."""
        if method == "GET" and "timeout" not in options:
            try:
                return await self._request_once(method, path, timeout=_FIRST_TRY_SECONDS, **options)
            except Unreachable as error:
                if not isinstance(error.__cause__, httpx.TimeoutException):
                    raise
        return await self._request_once(method, path, **options)

    async def _request_once(self, method: str, path: str, **options: Any) -> httpx.Response:
        async def guard_socks_handshake(event: str, info: dict[str, Any]) -> None:
            # httpx gives this handshake no timeout, and lets the errors of its SOCKS library through.
            if event == "socks.setup_socks5_connection.started":
                deadline.reschedule(asyncio.get_running_loop().time() + _CONNECT_SECONDS)
            elif event == "socks.setup_socks5_connection.complete":
                deadline.reschedule(None)
            elif event == "socks.setup_socks5_connection.failed" and isinstance(info["exception"], Exception):
                raise httpx.ProxyError(str(info["exception"]))

        try:
            async with asyncio.timeout(None) as deadline:
                response = await self._http.request(
                    method, path, extensions={"trace": guard_socks_handshake}, **options
                )
        except (httpx.HTTPError, TimeoutError) as error:
            raise self.failure("reach", error) from error
        # A stored cookie would keep the client signed in after its token was removed.
        self._http.cookies.clear()
        if self._proxy and response.status_code == httpx.codes.PROXY_AUTHENTICATION_REQUIRED:
            raise self.failure("reach", httpx.ProxyError("407 Proxy Authentication Required"))
        return response

    async def open_socket(self, headers: dict[str, str], *, attend: bool) -> ClientConnection:
        # websockets refuses these options where there is no TLS.
        tls: dict[str, Any] = {"ssl": self._tls} if self._is_secure else {}
        if self._is_proxy_secure:
            tls["proxy_ssl"] = self._tls
        return await connect(
            f"ws{self._url.removeprefix('http')}/api/v1/ws{'?attend=true' if attend else ''}",
            additional_headers=headers,
            proxy=self._proxy.url if self._proxy else None,
            compression=None,
            open_timeout=_CONNECT_SECONDS,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PONG_SECONDS,
            close_timeout=1,
            **tls,
        )

    def failure(self, attempt: str, error: Exception) -> Unreachable:
        """The error to raise when the `attempt`, such as "reach", has failed with a library's `error`."""
        what = f"Cannot {attempt} {self._url}" + (f" through {self._proxy.setting}" if self._proxy else "")
        if reason := verification_failure(error):
            return UntrustedCertificate(
                f"{what}: the certificate is not trusted ({reason}). "
                "Add a private authority to the system's store, or name its file in SSL_CERT_FILE."
            )
        kind = ProxyFailed if self._proxy else Unreachable
        return kind(f"{what}: {str(error) or 'it does not answer'}")
