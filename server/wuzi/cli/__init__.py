"""Internal: the `wuzi` command. Its subcommands and flags are public."""

from typing import Annotated

import typer

from wuzi import __version__
from wuzi.cli.admin import admin_commands
from wuzi.cli.analyze import analyze
from wuzi.cli.arena import arena
from wuzi.cli.convert import convert
from wuzi.cli.db import db_commands
from wuzi.cli.explorer import explorer_commands
from wuzi.cli.serve import serve
from wuzi.system.streams import escape_what_cannot_be_printed


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wuzi {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Wuzi (五子): online Gomoku and Renju."""


def main() -> None:
    escape_what_cannot_be_printed()
    app = typer.Typer(
        callback=_options, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for command in serve, convert, analyze, arena:
        app.command()(command)
    app.add_typer(db_commands, name="db")
    app.add_typer(admin_commands, name="admin")
    app.add_typer(explorer_commands, name="explorer")
    app(prog_name="wuzi")
