"""Routes that show what is going on in the lobby. They need no token."""

from wuzi.api.context import Use
from wuzi.api.routers import api_router
from wuzi.protocol.rest import Activity
from wuzi.protocol.views import SeekView
from wuzi.services.lobby.views import seek_view

router = api_router("games")


@router.get("/activity")
async def activity(services: Use) -> Activity:
    """Who is online, and games to watch, the best first. It may be a few seconds old."""
    return await services.activity.current()


@router.get("/seeks/{id}")
async def invitation(id: str, services: Use) -> SeekView:
    """An open invite link or public seek. Once it is accepted, the same id names the game."""
    return seek_view(await services.seeks.find(id, None))
