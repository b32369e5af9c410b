"""Running one node in this process: on a port of its own, or behind a supervisor."""

import asyncio
import logging
import os
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from fastapi import FastAPI

from wuzi.api.app import open_app
from wuzi.api.context import Services
from wuzi.api.link import Link
from wuzi.api.server import Server, SupervisedServer
from wuzi.cli.garbage import collect_in_small_steps
from wuzi.cli.logs import label_log
from wuzi.cli.options import with_database
from wuzi.config import Config
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.database import Database
from wuzi.system.streams import take_standard_input

logger = logging.getLogger(__name__)


def run_alone(config: Config, listener: socket.socket, *, attached: bool) -> None:
    async def serve(database: Database) -> None:
        if config.redis_url and database.is_sqlite:
            sys.exit("wuzi: a cluster needs PostgreSQL. Give --database-url too, or leave out --redis-url.")
        time = TimeSource()
        async with _running(config, database, time) as app:
            server = Server(app, config, time, partial(announce, listener, database))
            if attached:
                threading.Thread(target=_at_end_of_input, args=(server.stop,), daemon=True).start()
            await server.serve([listener])

    with_database(config.database_url, serve, create=True)


def run_supervised(config: Config, number: int, channel: socket.socket) -> None:
    async def serve(database: Database) -> None:
        time = TimeSource()
        async with _running(config.of_node(number), database, time) as app:
            services: Services = app.state.services
            link = Link(channel, partial(services.metrics.labeled_text, number))
            services.metrics.of_all_nodes = link.all_metrics
            logger.info("Started.", extra={"pid": os.getpid(), "keeper": services.heartbeat.node})
            await SupervisedServer(app, config, time, link).serve([])

    label_log(node=number)
    with_database(config.database_url, serve)


def announce(listener: socket.socket, database: Database, nodes: int = 1) -> None:
    host, port = listener.getsockname()[:2]
    address = f"[{host}]" if ":" in host else host
    count = f" with {nodes} nodes" if nodes > 1 else ""
    print(f"Wuzi is ready at http://{address}:{port}{count} (database: {database.name})", flush=True)


@asynccontextmanager
async def _running(config: Config, database: Database, time: TimeSource) -> AsyncIterator[FastAPI]:
    async with open_app(config, database, time) as app:
        # The loop waits this long after each system call for a busy thread. The default is 5 ms.
        sys.setswitchinterval(0.0005)
        services: Services = app.state.services
        collector = asyncio.create_task(
            collect_in_small_steps(
                lambda: services.presence.sockets + len(services.games.in_memory), services.metrics
            )
        )
        try:
            yield app
        finally:
            collector.cancel()


def _at_end_of_input(action: Callable[[], None]) -> None:
    with suppress(OSError), take_standard_input() as source:
        while source.read(4096):
            pass
    action()
