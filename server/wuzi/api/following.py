"""Routes for following players, finding them, and choosing whose challenges to accept."""

from typing import Annotated

from fastapi import Query

from wuzi.api.context import Caller, Use, required
from wuzi.api.routers import api_router
from wuzi.protocol.following import ChallengeSettings, FoundPlayers, PlayerStatus, PlayerStatuses

router = api_router("following")


@router.get("/users")
async def find_players(
    prefix: Annotated[str, Query(min_length=1, max_length=64)], caller: Caller, services: Use
) -> FoundPlayers:
    """The first players whose names start with `prefix`, in any case or width."""
    return await services.following.find(required(caller).user, prefix)


@router.get("/users/{name}/status")
async def player_status(name: str, caller: Caller, services: Use) -> PlayerStatus:
    return await services.following.status(required(caller).user, name)


@router.get("/me/following")
async def followed_players(caller: Caller, services: Use) -> PlayerStatuses:
    """Those who are online come first. Nothing is pushed, so ask again while you show the list."""
    return await services.following.followed(required(caller).user)


@router.put("/me/following/{name}", status_code=204)
async def follow(name: str, caller: Caller, services: Use) -> None:
    """The player is not told. Doing so twice changes nothing."""
    await services.following.follow(required(caller).user, name)


@router.delete("/me/following/{name}", status_code=204)
async def unfollow(name: str, caller: Caller, services: Use) -> None:
    await services.following.unfollow(required(caller).user, name)


@router.get("/me/challenge-settings")
async def challenge_settings(caller: Caller, services: Use) -> ChallengeSettings:
    return await services.following.challenge_settings(required(caller).user)


@router.put("/me/challenge-settings", status_code=204)
async def set_challenge_settings(settings: ChallengeSettings, caller: Caller, services: Use) -> None:
    """Waiting challenges that the new setting would refuse are declined."""
    await services.following.set_challenge_settings(required(caller).user, settings)
