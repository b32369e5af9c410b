"""The REST API."""

import re
from collections.abc import AsyncIterator
from typing import Any, Literal, Self, TypeVar
from urllib.parse import quote

import httpx

from wuzi.protocol.catalog import Catalog
from wuzi.protocol.rest import (
    Activity,
    Blocks,
    Bots,
    BotView,
    GamePage,
    Leaderboard,
    Log,
    NewBotToken,
    Profile,
    RatingPage,
    RatingPoint,
    Results,
    Session,
    Standing,
    WhoAmI,
)
from wuzi.protocol.study import Position, PositionView, Records
from wuzi.protocol.views import GameSummary, GameView, SeekView, UserView
from wuzi.records import Format, Phrase, Record
from wuzi.rules import Event, Rule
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


class Rest:
    """Signing in, as a guest too, sets `token` for the calls that follow."""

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

    async def become_guest(self) -> Session:
        return await self._session("/guests", None)

    async def register(self, name: str, password: str) -> Session:
        """A guest becomes the new user, and keeps their games."""
        return await self._session("/users", {"name": name, "password": password})

    async def sign_in(self, name: str, password: str, *, take_guest_games: bool = False) -> Session:
        """With `take_guest_games`, a guest's games become the account's, and the guest's token ends."""
        body = {"name": name, "password": password, "take_guest_games": take_guest_games}
        return await self._session("/login", body)

    async def sign_out(self) -> None:
        await self._call("POST", "/logout")
        self.token = None

    async def sign_out_everywhere(self) -> None:
        await self._call("POST", "/me/logout-everywhere")
        self.token = None

    async def change_password(self, password: str, new_password: str) -> None:
        """Every other token of the user is revoked."""
        await self._call(
            "POST", "/me/password", content=encode({"password": password, "new_password": new_password})
        )

    async def delete_account(self, password: str = "") -> None:
        """A guest has no password, and needs none."""
        await self._call("POST", "/me/delete", content=encode({"password": password}))
        self.token = None

    async def me(self) -> UserView | None:
        """The user that the token belongs to, or None without a valid token."""
        return (await self._get(WhoAmI, "/me")).user

    async def catalog(self) -> Catalog:
        """The rules, openings, presets and limits of this server, and what goes with what."""
        return await self._get(Catalog, "/catalog")

    async def profile(self, name: str) -> Profile:
        return await self._get(Profile, _path("users", name))

    async def head_to_head(self, name: str, opponent: str) -> Results:
        return await self._get(Results, _path("users", name, "against", opponent))

    async def game(self, id: str) -> GameView:
        return await self._get(GameView, _path("games", id))

    async def events(self, id: str) -> list[Event]:
        return (await self._get(Log, _path("games", id, "events"))).items

    async def invitation(self, id: str) -> SeekView:
        return await self._get(SeekView, _path("seeks", id))

    async def activity(self) -> Activity:
        return await self._get(Activity, "/activity")

    def games(
        self,
        player: str | None = None,
        *,
        opponent: str | None = None,
        outcome: Literal["won", "drawn", "lost"] | None = None,
        rule: Rule | None = None,
        rated: bool | None = None,
    ) -> AsyncIterator[GameSummary]:
        """Finished games, newest first. Pages are fetched as they are needed."""
        query = {"player": player, "opponent": opponent, "outcome": outcome, "rule": rule, "rated": rated}
        return self._pages(GamePage, "/games", query)

    def leaderboard(self, rule: Rule, *, bots: bool = False) -> AsyncIterator[Standing]:
        return self._pages(Leaderboard, _path("leaderboards", rule), {"bots": bots})

    def ratings(self, name: str, rule: Rule) -> AsyncIterator[RatingPoint]:
        return self._pages(RatingPage, _path("users", name, "ratings", rule), {})

    async def game_file(self, id: str, format: Format = "sgf") -> str:
        return (await self._call("GET", _path("games", id, "record"), {"format": format})).text

    async def user_file(self, name: str) -> str:
        """Every finished game of a user, newest first, as one SGF collection."""
        return (await self._call("GET", _path("users", name, "record"))).text

    async def read_records(
        self,
        content: bytes,
        *,
        size: int | None = None,
        rule: Rule | None = None,
        rows_from_top: bool = False,
    ) -> list[Record]:
        """The games in a file of any format that the server knows."""
        query = {"size": size, "rule": rule, "rows_from_top": rows_from_top}
        return parse(Records, _json(await self._call("POST", "/records", query, content))).games

    async def write_record(self, record: Record, format: Format = "sgf") -> str:
        return (await self._call("POST", _path("records", format), content=encode(record))).text

    async def judge(self, position: Position) -> PositionView:
        return await self._post(PositionView, "/positions", position)

    async def blocked(self) -> list[str]:
        return (await self._get(Blocks, "/me/blocks")).names

    async def block(self, name: str, blocked: bool = True) -> None:
        await self._call("PUT" if blocked else "DELETE", _path("me", "blocks", name))

    async def unblock(self, name: str) -> None:
        await self.block(name, False)

    async def bots(self) -> list[BotView]:
        return (await self._get(Bots, "/me/bots")).items

    async def create_bot(self, name: str) -> NewBotToken:
        return await self._post(NewBotToken, "/me/bots", {"name": name})

    async def delete_bot(self, name: str) -> None:
        await self._call("DELETE", _path("me", "bots", name))

    async def create_bot_token(self, name: str) -> NewBotToken:
        return await self._post(NewBotToken, _path("me", "bots", name, "tokens"), None)

    async def revoke_bot_token(self, name: str, id: str) -> None:
        await self._call("DELETE", _path("me", "bots", name, "tokens", id))

    async def check_alive(self) -> None:
        """Raise unless the server's process is running."""
        await self._call("GET", f"{self.url}/healthz")

    async def check_ready(self) -> None:
        """Raise unless the server's database is taking writes."""
        await self._call("GET", f"{self.url}/readyz")

    async def metrics(self) -> str:
        """The figures of the node that answers, in Prometheus's format."""
        return (await self._call("GET", f"{self.url}/metrics")).text

    async def _session(self, path: str, body: object) -> Session:
        session = await self._post(Session, path, body)
        self.token = session.token
        return session

    async def _pages(
        self, kind: type[GamePage | Leaderboard | RatingPage], path: str, query: dict[str, Any]
    ) -> AsyncIterator[Any]:
        while True:
            page = parse(kind, _json(await self._call("GET", path, query | {"limit": 100})))
            for item in page.items:
                yield item
            if not page.next_cursor:
                return
            query = query | {"cursor": page.next_cursor}

    async def _get(self, kind: type[T], path: str) -> T:
        return parse(kind, _json(await self._call("GET", path)))

    async def _post(self, kind: type[T], path: str, body: object) -> T:
        return parse(kind, _json(await self._call("POST", path, content=encode(body))))

    async def _call(
        self, method: str, path: str, query: dict[str, Any] | None = None, content: bytes | None = None
    ) -> httpx.Response:
        params = given(**query or {})
        headers = self.headers | {"Content-Type": "application/json"}
        response = await self.transport.request(method, path, params=params, content=content, headers=headers)
        if response.is_success:
            return response
        raise _failure(response)


def _path(*parts: str) -> str:
    # Dots are escaped too, or a name like ".." would be read as the parent directory.
    return "".join(f"/{quote(part, safe='').replace('.', '%2E')}" for part in parts)


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        raise _incompatible(response) from None


def _failure(response: httpx.Response) -> Exception:
    try:
        error, wait = response.json()["error"], response.headers.get("retry-after", "")
        phrases = tuple(Phrase(each["key"], each["values"]) for each in error.get("phrases", ()))
        return Refused(error["code"], error["message"], int(wait) if wait.isdecimal() else None, phrases)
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
