"""Routes that read: profiles, games, invitations and leaderboards. They need no token."""

from typing import Annotated

from fastapi import APIRouter, Query

from wuzi.api.context import Use
from wuzi.protocol.rest import GamePage, Leaderboard, Profile, RatingPage
from wuzi.protocol.views import GameView, SeekView
from wuzi.rules import Rule

router = APIRouter()

Limit = Annotated[int, Query(ge=1, le=200)]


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
async def leaderboard(rule: Rule, services: Use, cursor: str | None = None, limit: Limit = 50) -> Leaderboard:
    """Everyone who has finished a rated game under the rule, highest rating first."""
    return await services.history.leaderboard(rule, cursor, limit)


@router.get("/games", tags=["games"])
async def finished_games(
    services: Use, player: str | None = None, cursor: str | None = None, limit: Limit = 20
) -> GamePage:
    """Finished games, newest first: one player's, or everyone's."""
    return await services.history.games(player, cursor, limit)


@router.get("/games/{id}", tags=["games"])
async def game(id: str, services: Use) -> GameView:
    return await services.games.view(id)


@router.get("/seeks/{id}", tags=["games"])
async def invitation(id: str, services: Use) -> SeekView:
    """An open invite link or public seek. Once it is accepted, the same id names the game."""
    return await services.lobby.invitation(id)
