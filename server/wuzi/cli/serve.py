"""`wuzi serve`."""

import gc
import os
import socket
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Annotated

from typer import Option

from wuzi.cli.logs import start_logging
from wuzi.cli.options import DatabaseUrl, configure, with_database
from wuzi.config import MAX_WORKERS, Config
from wuzi.system.streams import take_standard_input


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
    workers: Annotated[
        int | None,
        Option(
            min=1,
            max=MAX_WORKERS,
            help="How many nodes share the port, at a core each. Several need Linux, PostgreSQL and Redis.",
            show_default="1",
        ),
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
    config = configure(
        host=host,
        port=port,
        database_url=database_url,
        redis_url=redis_url,
        workers=workers,
        computer=computer,
        engines=engine,
    )
    _import_the_server()
    from wuzi.cli.node import run_alone

    start_logging(config)
    _allow_many_sockets()
    if config.workers > 1:
        _supervise(config, attached=attached)
    else:
        with _listen(config) as listener:
            run_alone(config, listener, attached=attached)


def _supervise(config: Config, *, attached: bool) -> None:
    from wuzi.cli.node import announce, run_supervised
    from wuzi.cli.supervising.requirements import check_and_migrate, check_settings
    from wuzi.cli.supervising.supervisor import Supervisor
    from wuzi.store.db.database import Database

    check_settings(config)
    with suppress(ImportError):  # once, for all nodes. Whatever opens the database reports a failure
        import_module("psycopg")
    gc.freeze()  # or each node's first collection would copy the memory that they share
    with _listen(config) as listener:
        attached_to = take_standard_input() if attached else None
        Supervisor(listener, config.workers, partial(run_supervised, config), attached_to).run(
            prepare=lambda: with_database(config.database_url, partial(check_and_migrate, config)),
            announce=lambda: announce(listener, Database(config.database_url), config.workers),
        )


def _listen(config: Config) -> socket.socket:
    from wuzi.api.server import listen

    try:
        return listen(config.host, config.port)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "That is not a host name"
        sys.exit(f"wuzi: cannot listen on {config.host} port {config.port}: {cause}.")


def _import_the_server() -> None:
    """Only now, so that --help and the other commands start quickly."""
    # Nearly all that imports make is there to stay, so looking for garbage among it is wasted.
    gc.disable()
    import_module("wuzi.cli.node")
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
