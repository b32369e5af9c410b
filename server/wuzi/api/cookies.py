"""The cookie that holds a browser's token.

Browsers share cookies between the ports of a host, so each server writes one that is named for its port. It
reads them all, and goes by the one whose token it knows. So a cookie from before the names had ports still
works, and a server that moves to another port keeps its guests.
"""

import re
from dataclasses import dataclass

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from wuzi.protocol.errors import Rejection
from wuzi.services.accounts.accounts import TOKEN_SECONDS, Accounts, Identity

_NAME = "wuzi_token"
# Each costs a query.
MAX_COOKIES = 8


async def identify_by_cookie(connection: HTTPConnection, accounts: Accounts) -> Identity | None:
    for name in _names_sent(connection):
        if identity := await accounts.identify(connection.cookies[name]):
            return identity
    return None


@dataclass(frozen=True)
class TokenCookie:
    """Changing it drops this server's cookies of other names, or an earlier user could come back."""

    request: Request
    response: Response
    outdated: list[str]

    @classmethod
    async def of(cls, request: Request, response: Response, accounts: Accounts) -> "TokenCookie":
        others = [name for name in _names_sent(request) if name != _own_name(request)]
        outdated = [name for name in others if await _is_known(request.cookies[name], accounts)]
        return cls(request, response, outdated)

    def set(self, token: str) -> None:
        request = self.request
        secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
        self.response.set_cookie(
            _own_name(request), token, max_age=TOKEN_SECONDS, httponly=True, samesite="lax", secure=secure
        )
        for name in self.outdated:
            self.response.delete_cookie(name)

    def delete(self) -> None:
        for name in _own_name(self.request), *self.outdated:
            self.response.delete_cookie(name)


def _own_name(connection: HTTPConnection) -> str:
    """By the port that the browser sees. A proxy may change Host, but not Origin."""
    site = connection.headers.get("origin") or connection.headers.get("host", "")
    port = re.search(r":([0-9]{1,5})\Z", site)
    return f"{_NAME}_{port[1]}" if port else _NAME


def _names_sent(connection: HTTPConnection) -> list[str]:
    """The likeliest first. Browsers send the oldest cookie first."""
    names = [name for name in reversed(connection.cookies) if re.fullmatch(rf"{_NAME}(_[0-9]{{1,5}})?", name)]
    own = _own_name(connection)
    return sorted(names, key=lambda name: (name != own, name != _NAME))[:MAX_COOKIES]


async def _is_known(token: str, accounts: Accounts) -> bool:
    try:
        return await accounts.identify(token) is not None
    except Rejection:  # its user is banned
        return True
