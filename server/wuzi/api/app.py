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
from wuzi.api.description import Description
from wuzi.api.guard import Guard
from wuzi.api.wiring import running_services
from wuzi.config import Config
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


def with_routes() -> FastAPI:
    """An app that has no services yet, and can only describe itself."""
    app = FastAPI(
        title="Wuzi",
        version=__version__,
        summary="Accounts, history and leaderboards. Games are played over the WebSocket at /api/v1/ws.",
        openapi_url=None,  # this also turns off FastAPI's page, which loads scripts from another host
    )
    app.add_route("/openapi.json", Description().serve, include_in_schema=False)
    # Routes are tried in order, and after a restart everybody wants the socket.
    for feature in (
        socket,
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
        health,
        web,
    ):
        app.router.routes.extend(feature.router.routes)
    return app


def _build(config: Config, services: Services) -> FastAPI:
    app = with_routes()
    app.state.services = services
    errors.install(app)
    # A larger piece takes a millisecond or more, so a thread does it, and a download slows no move.
    app.add_middleware(GZipMiddleware, compresslevel=6, thread_minimum_size=32 * 1024)
    app.add_middleware(Guard, allowed_origins=config.allowed_origins, limits=services.limits)
    return app
