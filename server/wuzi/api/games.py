"""Routes that show one game, running or finished. They need no token."""

from fastapi import Request

from wuzi.api.context import Services, Use, address_of
from wuzi.api.routers import api_router
from wuzi.protocol.rest import Log
from wuzi.protocol.views import GameView
from wuzi.services.play.replay import EVENTS_PER_CHARGE

router = api_router("games")


@router.get("/games/{id}")
async def game(id: str, request: Request, services: Use) -> GameView:
    view = await services.watching.view(id)
    _charge(request, services, view.seq)
    return view


@router.get("/games/{id}/events")
async def game_events(id: str, request: Request, services: Use) -> Log:
    events = await services.watching.events(id)
    _charge(request, services, len(events))
    return Log(items=events)


def _charge(request: Request, services: Services, events: int) -> None:
    if events >= EVENTS_PER_CHARGE:
        services.limits.requests.spend(address_of(request), events // EVENTS_PER_CHARGE)
