"""What a route can ask for: the services, and who is calling."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from wuzi.api.cookies import TokenCookie, identify_by_cookie
from wuzi.protocol.catalog import SiteView
from wuzi.protocol.errors import Rejection
from wuzi.services.accounts.accounts import Accounts, Identity
from wuzi.services.accounts.bots import BotAccounts
from wuzi.services.admin.guest_games import GuestGames
from wuzi.services.admin.removal import UserRemoval
from wuzi.services.clubs.clubs import Clubs
from wuzi.services.computer.hints import Hints
from wuzi.services.evidence.inquiries import Inquiries
from wuzi.services.explorer.explorer import Explorer
from wuzi.services.history.game_files import GameFiles
from wuzi.services.history.history import History
from wuzi.services.inbox.inboxes import Inboxes
from wuzi.services.lobby.activity import ActivityList
from wuzi.services.lobby.lobby import Lobby
from wuzi.services.lobby.rematches import Rematches
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.moderation.moderation import Moderation
from wuzi.services.moderation.user_notices import UserNotices
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.limits import Limits
from wuzi.services.node.metrics import Metrics
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.notices import GameNotices
from wuzi.services.play.starter import GameStarter
from wuzi.services.play.watching import Watching
from wuzi.services.puzzles.puzzles import Puzzles
from wuzi.services.puzzles.sets.sets import Sets
from wuzi.services.social.blocks import Blocking
from wuzi.services.social.chat import Chat
from wuzi.services.social.following import Following
from wuzi.services.study.analysis import Analysis
from wuzi.services.study.jobs import EngineJobs
from wuzi.services.study.reviews import Reviews
from wuzi.services.study.saved.studies import Studies
from wuzi.services.tournaments.tournaments import Tournaments
from wuzi.store.db.rows import User


@dataclass(frozen=True, kw_only=True)
class Services:
    """For routes only. A service is never given this, but the few others that it uses."""

    site: SiteView
    has_computer: bool
    time: TimeSource
    heartbeat: Heartbeat
    presence: Presence
    limits: Limits
    metrics: Metrics
    accounts: Accounts
    bots: BotAccounts
    games: GameCache
    starter: GameStarter
    watching: Watching
    notices: GameNotices
    history: History
    game_files: GameFiles
    explorer: Explorer
    chat: Chat
    blocking: Blocking
    following: Following
    hints: Hints
    engine_jobs: EngineJobs
    analysis: Analysis
    reviews: Reviews
    studies: Studies
    puzzles: Puzzles
    sets: Sets
    lobby: Lobby
    seeks: Seeks
    rematches: Rematches
    activity: ActivityList
    tournaments: Tournaments
    moderation: Moderation
    user_notices: UserNotices
    inboxes: Inboxes
    inquiries: Inquiries
    clubs: Clubs
    removal: UserRemoval
    guest_games: GuestGames


async def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def address_of(connection: HTTPConnection) -> str:
    return limited_as(connection.client.host if connection.client else "unknown")


def limited_as(host: str) -> str:
    """Whom limits apply to. An IPv6 customer has a whole /64 to choose from."""
    if ":" in host:
        with suppress(ValueError):
            return str(IPv6Address(host).ipv4_mapped or IPv6Network((host, 64), strict=False))
    return host


async def identify(connection: HTTPConnection) -> Identity | None:
    identity = await token_holder(connection)
    if identity and identity.user.guest:
        (await services_of(connection)).accounts.check_takes_guests()
    return identity


async def token_holder(connection: HTTPConnection) -> Identity | None:
    """Even a guest of a site that no longer takes guests, who may still bring their games to an account."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    accounts = (await services_of(connection)).accounts
    if scheme.lower() == "bearer":
        return await accounts.identify(bearer.strip())
    return await identify_by_cookie(connection, accounts)


def required(identity: Identity | None) -> Identity:
    if identity is None:
        raise Rejection(
            "not_signed_in", "Sign in, or where guests are let in, get a token from POST /api/v1/guests."
        )
    return identity


# The second parameter only tells OpenAPI that a bearer token is accepted.
async def _caller(
    request: Request, _: Annotated[object, Depends(HTTPBearer(auto_error=False))]
) -> Identity | None:
    return await identify(request)


async def _holder(
    request: Request, _: Annotated[object, Depends(HTTPBearer(auto_error=False))]
) -> Identity | None:
    return await token_holder(request)


async def _cookie(request: Request, response: Response) -> TokenCookie:
    return await TokenCookie.of(request, response, (await services_of(request)).accounts)


Use = Annotated[Services, Depends(services_of)]
Caller = Annotated[Identity | None, Depends(_caller)]
TokenHolder = Annotated[Identity | None, Depends(_holder)]
Cookie = Annotated[TokenCookie, Depends(_cookie)]


async def _moderator(caller: Caller) -> User:
    if not required(caller).is_moderator:
        raise Rejection("not_moderator", "Only a moderator can do that.")
    return required(caller).user


Moderator = Annotated[User, Depends(_moderator)]
