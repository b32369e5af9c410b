"""`wuzi serve`."""

import asyncio
import gc
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

from typer import Option

from wuzi.cli.garbage import collect_in_small_steps
from wuzi.cli.logs import start_logging
from wuzi.cli.options import DatabaseUrl, configure, with_database
from wuzi.config import Config
from wuzi.system.streams import take_standard_input

if TYPE_CHECKING:
    from wuzi.store.db.database import Database


def serve(
    host: Annotated[
        str | None,
        Option(help="Where to listen. 0.0.0.0 opens Wuzi to your network.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="0 picks a free port.", show_default="8000")
    ] = None,
    database_url: DatabaseUrl = None,
    redis_url: Annotated[
        str | None, Option(help="redis://host:6379/0, to be one node of several on the same PostgreSQL.")
    ] = None,
    computer: Annotated[
        bool | None,
        Option("--computer/--no-computer", help="Offer the computer as an opponent.", show_default="on"),
    ] = None,
    engine: Annotated[
        list[str] | None,
        Option(metavar="[NAME=]PATH", help="A Gomocup engine to offer beside the levels. May be repeated."),
    ] = None,
    attached: Annotated[
        bool, Option("--attached", help="Stop when standard input ends, so as never to outlive a parent.")
    ] = False,
) -> None:
    """Run the server. Each option is also a variable, such as WUZI_PORT."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would sit idle
    _import_the_server()
    from wuzi.api.server import listen

    config = configure(
        host=host,
        port=port,
        database_url=database_url,
        redis_url=redis_url,
        computer=computer,
        engines=engine,
    )
    start_logging(config)
    _allow_many_sockets()
    try:
        listener = listen(config.host, config.port)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "That is not a host name"
        sys.exit(f"wuzi: cannot listen on {config.host} port {config.port}: {cause}.")
    with listener:
        with_database(config.database_url, partial(_serve, config, listener, attached), create=True)


async def _serve(config: Config, listener: socket.socket, attached: bool, database: "Database") -> None:
    from wuzi.api.app import open_app
    from wuzi.api.server import Server
    from wuzi.services.node.time_source import TimeSource

    def announce() -> None:
        host, port = listener.getsockname()[:2]
        address = f"[{host}]" if ":" in host else host
        print(f"Wuzi is ready at http://{address}:{port} (database: {database.name})", flush=True)

    if config.redis_url and database.is_sqlite:
        sys.exit("wuzi: a cluster needs PostgreSQL. Give --database-url too, or leave out --redis-url.")
    time = TimeSource()
    async with open_app(config, database, time) as app:
        server = Server(app, config, time, announce)
        if attached:
            threading.Thread(target=_at_end_of_input, args=(server.stop,), daemon=True).start()
        # The loop waits this long after each system call for a busy thread. The default is 5 ms.
        sys.setswitchinterval(0.0005)
        services = app.state.services
        collector = asyncio.create_task(
            collect_in_small_steps(
                lambda: services.presence.sockets + len(services.games.in_memory), services.metrics
            )
        )
        await server.serve([listener])
        collector.cancel()


def _import_the_server() -> None:
    """Only now, so that --help and the other commands start quickly."""
    # Nearly all that imports make is there to stay, so looking for garbage among it is wasted.
    gc.disable()
    import_module("wuzi.api.app")
    import_module("wuzi.api.server")
    gc.freeze()
    gc.enable()


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is only a soft one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in hard, 10_240:  # macOS refuses its own hard limit
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (wanted if wanted == hard else max(soft, wanted), hard)
                )
                return


def _at_end_of_input(action: Callable[[], None]) -> None:
    with suppress(OSError), take_standard_input() as source:
        while source.read(4096):
            pass
    action()
