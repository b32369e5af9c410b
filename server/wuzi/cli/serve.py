"""`wuzi serve`."""

import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

from pydantic import ValidationError
from typer import Option

from wuzi.config import Config


def serve(
    host: Annotated[
        str | None,
        Option(help="Where to listen. 0.0.0.0 opens Wuzi to your network.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="0 picks a free port.", show_default="8000")
    ] = None,
    database_url: Annotated[
        str | None,
        Option(
            help="postgresql://user:password@host/name or sqlite:///path",
            show_default="SQLite in your data folder",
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
    # Imported here so that --help, and the other commands, start quickly.
    from wuzi.api.server import listen
    from wuzi.store.database import run

    config = _configure(host=host, port=port, database_url=database_url, computer=computer, engines=engine)
    logging.basicConfig(
        level=config.log_level.upper(), format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    try:
        listener = listen(config.host, config.port)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "That is not a host name"
        sys.exit(f"wuzi: cannot listen on {config.host} port {config.port}: {cause}.")
    with listener:
        run(_serve(config, listener, attached))


def _configure(**flags: Any) -> Config:
    try:
        return Config(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        cause = error["msg"].removeprefix("Value error, ")
        sys.exit(f"wuzi: WUZI_{str(error['loc'][0]).upper()} is wrong: {cause}.")


async def _serve(config: Config, listener: socket.socket, attached: bool) -> None:
    from wuzi.api.app import open_app
    from wuzi.api.server import Server
    from wuzi.services.time_source import TimeSource
    from wuzi.store.database import Database, Unavailable

    def announce() -> None:
        host, port = listener.getsockname()[:2]
        address = f"[{host}]" if ":" in host else host
        print(f"Wuzi is ready at http://{address}:{port} (database: {database.name})", flush=True)

    time, name = TimeSource(), ""
    try:
        database = Database(config.database_url)
        name = f" {database.name}"
        async with open_app(config, database, time) as app:
            server = Server(app, config, time, announce)
            if attached:
                threading.Thread(target=_at_end_of_input, args=(server.stop,), daemon=True).start()
            await server.serve([listener])
    except Unavailable as error:
        sys.exit(f"wuzi: cannot use the database{name}: {error}")


def _at_end_of_input(action: Callable[[], None]) -> None:
    with suppress(OSError):
        while os.read(0, 4096):
            pass
    action()
