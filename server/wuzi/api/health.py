"""Routes for supervisors and load balancers."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from wuzi.api.context import Use
from wuzi.api.routers import operation_id
from wuzi.protocol.errors import Rejection

router = APIRouter(tags=["health"], generate_unique_id_function=operation_id)


@router.get("/healthz")
async def alive() -> dict[str, str]:
    """The process is running."""
    return {"status": "ok"}


@router.get("/readyz")
async def ready(services: Use) -> dict[str, str]:
    """The database is taking writes."""
    if not services.heartbeat.healthy or services.games.is_stalled:
        raise Rejection("unavailable", "The database is not taking writes.", retry_after=1)
    return {"status": "ok"}


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(services: Use) -> PlainTextResponse:
    """The figures of this node, or of each that shares its port, for Prometheus."""
    of_all_nodes = services.metrics.of_all_nodes
    text = await of_all_nodes() if of_all_nodes else services.metrics.text()
    return PlainTextResponse(text, media_type="text/plain; version=0.0.4")
