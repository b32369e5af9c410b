"""Routes that read: profiles, games, invitations and leaderboards. They need no token."""

from typing import Annotated

from fastapi import APIRouter, Query

from wuzi.api.context import Use
from wuzi.protocol.rest import (
    MAX_PAGE,
    Activity,
    GamePage,
    GameQuery,
    Leaderboard,
    Log,
    Profile,
    RatingPage,
    Results,
)
from wuzi.protocol.views import GameView, SeekView
from wuzi.rules import Rule

router = APIRouter()

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]


@router.get("/users/{name}", tags=["users"])
async def profile(name: str, services: Use) -> Profile:
    return await services.history.profile(name)


@router.get("/users/{name}/ratings/{rule}", tags=["users"])
async def rating_history(
    name: str, rule: Rule, services: Use, cursor: str | None = None, limit: Limit = 100
) -> RatingPage:
    """The user's rating after each rated game, newest first."""
    return await services.history.ratings(name, rule, cursor, limit)


@router.get("/leaderboards/{rule}", tags=["users"])
async def leaderboard(
    rule: Rule, services: Use, bots: bool = False, cursor: str | None = None, limit: Limit = 50
) -> Leaderboard:
    """The people, or else the bots, who have finished a rated game under the rule, highest rating first."""
    return await services.history.leaderboard(rule, bots, cursor, limit)


@router.get("/games", tags=["games"])
async def finished_games(query: Annotated[GameQuery, Query()], services: Use) -> GamePage:
    """Finished games, newest first: one player's, or everyone's."""
    return await services.history.games(query)


@router.get("/users/{name}/against/{opponent}", tags=["users"])
async def head_to_head(name: str, opponent: str, services: Use) -> Results:
    """The first user's results against the second."""
    return await services.history.head_to_head(name, opponent)


@router.get("/activity", tags=["games"])
async def activity(services: Use) -> Activity:
    """Who is online, and games to watch. It may be a few seconds old."""
    return await services.bulletin.current()


@router.get("/games/{id}", tags=["games"])
async def game(id: str, services: Use) -> GameView:
    return await services.games.view(id)


@router.get("/games/{id}/events", tags=["games"])
async def game_events(id: str, services: Use) -> Log:
    return Log(items=await services.games.log(id))


@router.get("/seeks/{id}", tags=["games"])
async def invitation(id: str, services: Use) -> SeekView:
    """An open invite link or public seek. Once it is accepted, the same id names the game."""
    return await services.lobby.invitation(id)
