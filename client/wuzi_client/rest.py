"""The REST API."""

from collections.abc import AsyncIterator
from typing import Literal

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
from wuzi.records import Format, Record
from wuzi.rules import Event, Rule
from wuzi_client.base_rest import path_of, read_json
from wuzi_client.club_routes import ClubRoutes
from wuzi_client.evidence_routes import EvidenceRoutes
from wuzi_client.explorer_routes import ExplorerRoutes
from wuzi_client.following_routes import FollowingRoutes
from wuzi_client.homework_routes import HomeworkRoutes
from wuzi_client.inbox_routes import InboxRoutes
from wuzi_client.moderation_routes import ModerationRoutes
from wuzi_client.puzzle_routes import PuzzleRoutes
from wuzi_client.study_file_routes import StudyFileRoutes
from wuzi_client.study_routes import StudyRoutes
from wuzi_client.tournament_routes import TournamentRoutes
from wuzi_client.wire import encode, parse


class Rest(
    ClubRoutes,
    EvidenceRoutes,
    FollowingRoutes,
    ExplorerRoutes,
    HomeworkRoutes,
    InboxRoutes,
    ModerationRoutes,
    PuzzleRoutes,
    StudyFileRoutes,
    StudyRoutes,
    TournamentRoutes,
):
    """Signing in, as a guest too, sets `token` for the calls that follow."""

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
        return await self._get(Profile, path_of("users", name))

    async def head_to_head(self, name: str, opponent: str) -> Results:
        return await self._get(Results, path_of("users", name, "against", opponent))

    async def game(self, id: str) -> GameView:
        return await self._get(GameView, path_of("games", id))

    async def events(self, id: str) -> list[Event]:
        return (await self._get(Log, path_of("games", id, "events"))).items

    async def invitation(self, id: str) -> SeekView:
        return await self._get(SeekView, path_of("seeks", id))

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
        opening_name: str | None = None,
    ) -> AsyncIterator[GameSummary]:
        """Finished games, newest first. Pages are fetched as they are needed."""
        query = {"player": player, "opponent": opponent, "outcome": outcome, "rule": rule, "rated": rated}
        return self._pages(GamePage, "/games", query | {"opening_name": opening_name})

    def leaderboard(self, rule: Rule, *, bots: bool = False, slow: bool = False) -> AsyncIterator[Standing]:
        return self._pages(Leaderboard, path_of("leaderboards", rule), {"bots": bots, "slow": slow})

    def ratings(self, name: str, rule: Rule, *, slow: bool = False) -> AsyncIterator[RatingPoint]:
        return self._pages(RatingPage, path_of("users", name, "ratings", rule), {"slow": slow})

    async def game_file(self, id: str, format: Format = "sgf") -> str:
        return (await self._call("GET", path_of("games", id, "record"), {"format": format})).text

    async def user_file(self, name: str) -> str:
        """Every finished game of a user, newest first, as one SGF collection."""
        return (await self._call("GET", path_of("users", name, "record"))).text

    async def read_records(
        self,
        content: bytes,
        *,
        size: int | None = None,
        rule: Rule | None = None,
        rows_from_top: bool = False,
        encoding: str | None = None,
    ) -> list[Record]:
        """The games in a file of any format that the server knows."""
        query = {"size": size, "rule": rule, "rows_from_top": rows_from_top, "encoding": encoding}
        return parse(Records, read_json(await self._call("POST", "/records", query, content))).games

    async def write_record(self, record: Record, format: Format = "sgf") -> str:
        return (await self._call("POST", path_of("records", format), content=encode(record))).text

    async def judge(self, position: Position) -> PositionView:
        return await self._post(PositionView, "/positions", position)

    async def blocked(self) -> list[str]:
        return (await self._get(Blocks, "/me/blocks")).names

    async def block(self, name: str, blocked: bool = True) -> None:
        await self._call("PUT" if blocked else "DELETE", path_of("me", "blocks", name))

    async def unblock(self, name: str) -> None:
        await self.block(name, False)

    async def bots(self) -> list[BotView]:
        return (await self._get(Bots, "/me/bots")).items

    async def create_bot(self, name: str) -> NewBotToken:
        return await self._post(NewBotToken, "/me/bots", {"name": name})

    async def delete_bot(self, name: str) -> None:
        await self._call("DELETE", path_of("me", "bots", name))

    async def create_bot_token(self, name: str) -> NewBotToken:
        return await self._post(NewBotToken, path_of("me", "bots", name, "tokens"), None)

    async def revoke_bot_token(self, name: str, id: str) -> None:
        await self._call("DELETE", path_of("me", "bots", name, "tokens", id))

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
