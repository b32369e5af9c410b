"""The app factory: the one place where objects are wired together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from wuzi import __version__
from wuzi.api import accounts, bots, errors, health, history, records, socket, web
from wuzi.api.context import Services
from wuzi.api.guard import Guard
from wuzi.config import Config
from wuzi.protocol.rest import ErrorBody
from wuzi.runners.pool import Pool
from wuzi.services.accounts import Accounts
from wuzi.services.analysis import Analysis
from wuzi.services.archive import Archive
from wuzi.services.bots import BotAccounts
from wuzi.services.bulletin import Bulletin
from wuzi.services.chat import Chat
from wuzi.services.computer import Computer
from wuzi.services.engines import Engine
from wuzi.services.games import Games
from wuzi.services.heartbeat import Heartbeat
from wuzi.services.history import History
from wuzi.services.hub import Hub
from wuzi.services.limits import Limits
from wuzi.services.live_game import Surroundings
from wuzi.services.lobby import Lobby
from wuzi.services.names import COMPUTER_PREFIX
from wuzi.services.presence import Presence
from wuzi.services.studies import Studies
from wuzi.services.time_source import TimeSource
from wuzi.store.database import Database
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore
from wuzi.store.heartbeats import HeartbeatStore
from wuzi.store.migrate import upgrade
from wuzi.store.ratings import RatingStore
from wuzi.store.reviews import ReviewStore
from wuzi.store.seeks import SeekStore
from wuzi.store.social import SocialStore
from wuzi.store.tallies import TallyStore
from wuzi.store.users import UserStore


@asynccontextmanager
async def open_app(config: Config, database: Database, time: TimeSource) -> AsyncIterator[FastAPI]:
    """The app, with its database migrated and its unfinished games running again."""
    log = EventLog(database)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(database.close)
        stack.push_async_callback(log.flush)
        await upgrade(database)
        pool = Pool(config.computer_workers) if config.computer else None
        if pool:
            stack.push_async_callback(pool.close)
        engines = [Engine(*each, config.computer_workers) for each in config.engines.items() if pool]
        for engine in engines:
            stack.push_async_callback(engine.close)
        stack.push_async_callback(time.stop)
        services = await _wire(config, database, log, pool, engines, time)
        await services.games.start()
        services.lobby.start()
        time.every(60_000, services.limits.forget_idle)
        yield _build(config, services)


async def _wire(
    config: Config,
    database: Database,
    log: EventLog,
    pool: Pool | None,
    engines: list[Engine],
    time: TimeSource,
) -> Services:
    user_store, game_store = UserStore(database), GameStore(database)
    seek_store, rating_store = SeekStore(database), RatingStore(database)
    social_store = SocialStore(database)
    hub, limits = Hub(), Limits(time, enabled=config.rate_limits)
    presence = Presence(hub, limits, time)
    heartbeat = Heartbeat(HeartbeatStore(database), time)
    around = Surroundings(time, log, game_store, hub, presence, heartbeat)
    games = Games(around, seek_store, limits)
    engine_users = {
        await user_store.engine(engine.name, COMPUTER_PREFIX + engine.name, time.now()): engine
        for engine in engines
    }
    computer = Computer(await user_store.computers(), engine_users, pool, games, limits, time)
    analysis = Analysis(
        computer=computer,
        games=games,
        studies=Studies(time),
        reviews=ReviewStore(database),
        limits=limits,
        time=time,
    )
    around.observers.extend([computer.observe, analysis.observe])
    lobby = Lobby(
        time=time,
        hub=hub,
        presence=presence,
        limits=limits,
        games=games,
        computer=computer,
        seek_store=seek_store,
        game_store=game_store,
        user_store=user_store,
        rating_store=rating_store,
        social_store=social_store,
    )
    people = Accounts(user_store, lobby, hub, limits, time)
    return Services(
        accounts=people,
        bots=BotAccounts(store=user_store, accounts=people, limits=limits, time=time),
        history=History(user_store, game_store, rating_store, TallyStore(database), time),
        archive=Archive(games=games, store=game_store, log=log, limits=limits),
        analysis=analysis,
        chat=Chat(games, social_store, user_store, hub, limits, time),
        bulletin=Bulletin(games, presence, time),
        games=games,
        computer=computer,
        lobby=lobby,
        presence=presence,
        heartbeat=heartbeat,
        limits=limits,
    )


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
    for router in accounts.router, bots.router, history.router, records.router, socket.router:
        app.include_router(router, prefix="/api/v1", responses={"4XX": {"model": ErrorBody}})
    app.include_router(health.router)
    app.include_router(web.router)
    errors.install(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, allowed_origins=config.allowed_origins, requests=services.limits.http)
    return app
