"""Routes of the explorer. They need no token."""

from fastapi import Response

from wuzi.api.context import Use
from wuzi.api.routers import api_router
from wuzi.protocol.explorer import Explored, ExplorerQuery
from wuzi.protocol.study import Records

router = api_router("explorer")


@router.post("/explorer")
async def explore(query: ExplorerQuery, services: Use) -> Explored:
    """The finished games that reached a position, under any symmetry and move order, and what followed."""
    return await services.explorer.explore(query)


@router.get("/explorer/imported/{number}", response_model=Records)
async def imported_game(number: str, services: Use) -> Response:
    """A game of an imported collection, as `POST /records` would give it."""
    return Response(await services.explorer.record(number), media_type="application/json")
