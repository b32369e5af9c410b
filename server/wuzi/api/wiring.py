"""The one place where services are made and introduced to each other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from wuzi.api.context import Services
from wuzi.config import Config
from wuzi.runners.pool import Pool
from wuzi.services.accounts.accounts import Accounts
from wuzi.services.accounts.bots import BotAccounts
from wuzi.services.accounts.names import COMPUTER_PREFIX
from wuzi.services.admin.operator import Operator
from wuzi.services.computer.external_engine import Engine
from wuzi.services.computer.seats import Computer
from wuzi.services.history.game_files import Archive
from wuzi.services.history.history import History
from wuzi.services.lobby.activity import Bulletin
from wuzi.services.lobby.feed import SeekBoard
from wuzi.services.lobby.lobby import Lobby
from wuzi.services.lobby.seeks import Matchmaker
from wuzi.services.node.bus import Bus, RedisBus
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.hub import Hub
from wuzi.services.node.limits import Limits
from wuzi.services.node.metrics import Metrics
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import Games
from wuzi.services.play.keeper import Keeper
from wuzi.services.play.live_game import Surroundings
from wuzi.services.social.chat import Chat
from wuzi.services.study.analysis import Analysis
from wuzi.services.study.jobs import Studies
from wuzi.store.chat import SocialStore
from wuzi.store.cleanup import Cleanup
from wuzi.store.db.database import Database
from wuzi.store.db.migrate import upgrade
from wuzi.store.db.rows import User
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore
from wuzi.store.heartbeats import HeartbeatStore
from wuzi.store.operator import OrderStore
from wuzi.store.ratings import RatingStore
from wuzi.store.reviews import ReviewStore
from wuzi.store.seeks import SeekStore
from wuzi.store.tallies import TallyStore
from wuzi.store.users import UserStore

# Seconds. Last words to a database that has frozen must not hold up a stop.
_TO_LEAVE = 2


@asynccontextmanager
async def running_services(config: Config, database: Database, time: TimeSource) -> AsyncIterator[Services]:
    """With the database migrated, and unfinished games running again."""
    async with AsyncExitStack() as stack:
        stack.push_async_callback(database.close)
        await upgrade(database)
        bus, metrics = RedisBus(config.redis_url) if config.redis_url else Bus(), Metrics()
        stack.push_async_callback(bus.close)
        hub, limits = Hub(bus), Limits(config.limits, time, bus, enabled=config.rate_limits)
        heartbeat = Heartbeat(HeartbeatStore(database), bus, time)
        presence = Presence(hub, bus, heartbeat, limits, time)
        log = EventLog(database, metrics.committed)
        around = Surroundings(time, log, GameStore(database), hub, bus, presence, heartbeat)
        await heartbeat.join()
        stack.push_async_callback(_leave, around, database)
        games = Games(around, SeekStore(database), limits)
        computer = await _computer(config, database, games, limits, time, stack)
        stack.push_async_callback(time.stop)
        yield await _start(config, database, around, games, computer, limits, metrics)


async def _computer(
    config: Config, database: Database, games: Games, limits: Limits, time: TimeSource, stack: AsyncExitStack
) -> Computer:
    users, pool = UserStore(database), None
    engines: dict[User, Engine | None] = dict.fromkeys(await users.engines())
    if config.computer:
        pool = Pool(config.computer_workers)
        stack.push_async_callback(pool.close)
        for name, path in config.engines.items():
            engine = Engine(name, path, config.computer_workers)
            stack.push_async_callback(engine.close)
            engines[await users.engine(name, COMPUTER_PREFIX + name, time.now())] = engine
    return Computer(await users.computers(), engines, pool, games, limits, time)


async def _start(
    config: Config,
    database: Database,
    around: Surroundings,
    games: Games,
    computer: Computer,
    limits: Limits,
    metrics: Metrics,
) -> Services:
    time, hub, presence = around.time, around.hub, around.presence
    users, seeks, ratings, social = (
        UserStore(database),
        SeekStore(database),
        RatingStore(database),
        SocialStore(database),
    )
    analysis = Analysis(
        computer=computer,
        games=games,
        studies=Studies(time),
        reviews=ReviewStore(database),
        limits=limits,
        time=time,
    )
    around.observers.extend([computer.observe, analysis.observe])
    matchmaker = Matchmaker(
        time=time,
        board=SeekBoard(hub, around.bus, social),
        presence=presence,
        heartbeat=around.heartbeat,
        limits=limits,
        games=games,
        computer=computer,
        seek_store=seeks,
        game_store=around.store,
        rating_store=ratings,
        social_store=social,
    )
    lobby = Lobby(
        time=time,
        hub=hub,
        matchmaker=matchmaker,
        computer=computer,
        seek_store=seeks,
        game_store=around.store,
        user_store=users,
        rating_store=ratings,
        social_store=social,
    )
    accounts = Accounts(users, lobby, games, hub, limits, time)
    operator = Operator(
        config=config,
        around=around,
        accounts=accounts,
        games=games,
        lobby=lobby,
        orders=OrderStore(database),
        users=users,
        cleanup=Cleanup(database),
    )
    _measure(metrics, around, games, computer)

    around.bus.start()
    await presence.start()
    await Keeper(games, around).start()
    await operator.start()
    games.start()
    matchmaker.start()
    time.every(60_000, limits.forget_idle)
    return Services(
        accounts=accounts,
        bots=BotAccounts(store=users, accounts=accounts, limits=limits, time=time),
        history=History(users, around.store, ratings, TallyStore(database), time),
        archive=Archive(games=games, store=around.store, log=around.log, limits=limits),
        analysis=analysis,
        chat=Chat(games, social, users, hub, limits, time),
        bulletin=Bulletin(games, around),
        games=games,
        computer=computer,
        lobby=lobby,
        presence=presence,
        heartbeat=around.heartbeat,
        limits=limits,
        metrics=metrics,
    )


def _measure(metrics: Metrics, around: Surroundings, games: Games, computer: Computer) -> None:
    heartbeat, pool = around.heartbeat, computer.pool
    metrics.gauge("sockets", "Open sockets.", lambda: around.presence.sockets)
    metrics.gauge("games", "Unfinished games in memory.", lambda: len(games.in_memory))
    metrics.gauge(
        "games_kept",
        "Games whose clocks run here.",
        lambda: sum(live.keeper == heartbeat.node for live in games.in_memory),
    )
    metrics.gauge("database_up", "1 while the database takes writes.", lambda: heartbeat.healthy)
    metrics.gauge("nodes", "Nodes running, with this one.", lambda: 1 + len(heartbeat.peers))
    metrics.gauge("polling", "1 while some node cannot be heard through Redis.", lambda: heartbeat.is_cut_off)
    metrics.gauge("engine_workers", "Engine workers that are ready.", lambda: len(pool.ready) if pool else 0)
    metrics.gauge("engine_queue", "Moves waiting for a worker.", lambda: pool.waiting[0] if pool else 0)
    metrics.gauge("analysis_queue", "Studies waiting for a worker.", lambda: pool.waiting[1] if pool else 0)


async def _leave(around: Surroundings, database: Database) -> None:
    watchdog = asyncio.get_running_loop().call_later(_TO_LEAVE, database.hang_up)
    try:
        async with asyncio.timeout(_TO_LEAVE + 0.5):
            await around.log.flush()
            await around.heartbeat.leave()
    except TimeoutError:
        pass  # the next node to start will notice that this one has gone
    finally:
        watchdog.cancel()
