"""The app factory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from wuzi import __version__
from wuzi.api import (
    accounts,
    blocks,
    bots,
    catalog,
    clubs,
    errors,
    evidence,
    explorer,
    following,
    games,
    health,
    history,
    homework,
    inbox,
    lobby,
    moderation,
    puzzles,
    records,
    socket,
    studies,
    study_files,
    tournaments,
    web,
)
from wuzi.api.context import Services
from wuzi.api.guard import Guard
from wuzi.api.wiring import running_services
from wuzi.config import Config
from wuzi.protocol.rest import ErrorBody
from wuzi.runners.pool import Pool
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.database import Database


@asynccontextmanager
async def open_app(
    config: Config, database: Database, time: TimeSource, pool: Pool | None = None
) -> AsyncIterator[FastAPI]:
    """The app, with its database migrated and its unfinished games running again."""
    async with running_services(config, database, time, pool) as services:
        database.logs_failures = True
        yield _build(config, services)


def _build(config: Config, services: Services) -> FastAPI:
    app = FastAPI(
        title="Wuzi",
        version=__version__,
        summary="Accounts, history and leaderboards. Games are played over the WebSocket at /api/v1/ws.",
        docs_url=None,  # FastAPI's own page loads scripts from another host; `web` serves ours
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    for routes in (
        accounts,
        blocks,
        bots,
        catalog,
        clubs,
        evidence,
        explorer,
        following,
        games,
        history,
        inbox,
        lobby,
        moderation,
        puzzles,
        homework,
        records,
        studies,
        study_files,
        tournaments,
        socket,
    ):
        app.include_router(routes.router, prefix="/api/v1", responses={"4XX": {"model": ErrorBody}})
    app.include_router(health.router)
    app.include_router(web.router)
    errors.install(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, allowed_origins=config.allowed_origins, limits=services.limits)
    return app
