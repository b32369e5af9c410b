"""Routes for profiles, finished games and leaderboards. They need no token."""

from typing import Annotated

from fastapi import Query

from wuzi.api.context import Use
from wuzi.api.routers import api_router
from wuzi.protocol.rest import (
    MAX_PAGE,
    GamePage,
    GameQuery,
    Leaderboard,
    Profile,
    RatingPage,
    Results,
)
from wuzi.rules import Rule

router = api_router()

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]


@router.get("/users/{name}", tags=["users"])
async def profile(name: str, services: Use) -> Profile:
    return await services.history.profile(name)


@router.get("/users/{name}/ratings/{rule}", tags=["users"])
async def rating_history(
    name: str, rule: Rule, services: Use, cursor: str | None = None, limit: Limit = 100, slow: bool = False
) -> RatingPage:
    """The user's rating after each rated live game, or else each slow one, newest first."""
    return await services.history.ratings(name, rule, cursor, limit, slow=slow)


@router.get("/leaderboards/{rule}", tags=["users"])
async def leaderboard(
    rule: Rule,
    services: Use,
    bots: bool = False,
    cursor: str | None = None,
    limit: Limit = 50,
    slow: bool = False,
) -> Leaderboard:
    """The people, or else the bots, who have finished a rated game under the rule, highest rating first.

    With `slow`, by their slow ratings.
    """
    return await services.history.leaderboard(rule, bots, cursor, limit, slow=slow)


@router.get("/games", tags=["games"])
async def finished_games(query: Annotated[GameQuery, Query()], services: Use) -> GamePage:
    """Finished games, newest first: one player's, or everyone's."""
    return await services.history.games(query)


@router.get("/users/{name}/against/{opponent}", tags=["users"])
async def head_to_head(name: str, opponent: str, services: Use) -> Results:
    """The first user's results against the second."""
    return await services.history.head_to_head(name, opponent)
