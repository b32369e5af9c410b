"""Routes that show one game, running or finished. They need no token."""

from fastapi import APIRouter

from wuzi.api.context import Use
from wuzi.protocol.rest import Log
from wuzi.protocol.views import GameView

router = APIRouter(tags=["games"])


@router.get("/games/{id}")
async def game(id: str, services: Use) -> GameView:
    return await services.watching.view(id)


@router.get("/games/{id}/events")
async def game_events(id: str, services: Use) -> Log:
    return Log(items=await services.watching.events(id))
