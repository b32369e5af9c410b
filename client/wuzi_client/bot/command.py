"""The `wuzi-bot` command."""

import asyncio
import logging
import re
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer
from typer import Argument, BadParameter, Option

from wuzi.rules import Opening, Refusal, Rule, Settings, TimeControl
from wuzi.rules.settings import RATED_SIZE
from wuzi.runners.player_process import PlayerFailure
from wuzi.system.streams import escape_what_cannot_be_printed
from wuzi_client import Client, ConnectionChanged, Update, WuziError
from wuzi_client.bot.bot import Bot
from wuzi_client.bot.challenge_filter import ChallengeFilter
from wuzi_client.bot.player_pool import PlayerPool
from wuzi_client.bot.tournament_entry import TournamentEntry

logger = logging.getLogger(__name__)

_SLOW_MOVE_TIME = 10


def put_online(
    player: Annotated[
        str, Argument(help="file.py:Class, gomocup:PATH, level:N, greedy, attacker, random or human.")
    ],
    token: Annotated[
        str, Option(envvar="WUZI_TOKEN", help="A bot's token, from the server's settings page.")
    ],
    server: Annotated[
        str, Option(envvar="WUZI_SERVER", help="The server's address.")
    ] = "http://127.0.0.1:8000",
    rule: Annotated[list[Rule] | None, Option(help="Play only this rule. May be repeated.")] = None,
    size: Annotated[list[int] | None, Option(help="Play only this size. May be repeated.")] = None,
    opening: Annotated[list[Opening] | None, Option(help="Play only this opening. May be repeated.")] = None,
    opponent: Annotated[
        list[str] | None, Option("--from", help="Accept only this user's challenges. May be repeated.")
    ] = None,
    rated: Annotated[
        bool | None, Option("--rated/--casual", help="Play only such games.", show_default="both")
    ] = None,
    min_time: Annotated[int, Option(min=0, help="The least initial time to accept, in seconds.")] = 0,
    max_time: Annotated[
        int | None, Option(min=1, help="The most. With it, games without a clock are declined.")
    ] = None,
    seek: Annotated[
        bool, Option("--seek", help="Keep a public seek open, with the first rule, size and opening.")
    ] = False,
    clock: Annotated[str, Option(help="The seek's minutes, and seconds added each move.")] = "5+3",
    at_once: Annotated[int, Option(min=1, max=100, help="How many games to play at a time.")] = 4,
    games: Annotated[
        int | None, Option(min=1, help="Stop after this many games.", show_default="never")
    ] = None,
    move_time: Annotated[
        float | None, Option(min=0.001, help="Seconds a move, for a level or a Gomocup engine.")
    ] = None,
    tournament: Annotated[
        str | None,
        Option(metavar="ID", help="Enter this tournament, by its id or link, and stop when it ends."),
    ] = None,
    code: Annotated[str | None, Option(help="The tournament's entry code, if it has one.")] = None,
    slow: Annotated[
        bool,
        Option("--slow", help=f"Play slow games too, thinking {_SLOW_MOVE_TIME} s a move, or --move-time."),
    ] = False,
) -> None:
    """Put a player online. It accepts challenges, and picks up its unfinished games."""
    if tournament is None and code is not None:
        raise BadParameter("it needs --tournament.", param_hint="--code")
    if tournament is not None and (seek or games):
        raise BadParameter("it goes with neither --seek nor --games.", param_hint="--tournament")
    challenge_filter = ChallengeFilter(
        rules=rule or [],
        sizes=size or [],
        openings=opening or [],
        opponents=opponent or [],
        rated=rated,
        min_time=min_time,
        max_time=max_time,
    )
    seeking = _settings(challenge_filter, clock) if seek else None
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("wuzi_client").setLevel(logging.INFO)
    pool = PlayerPool(player, at_once, move_time)
    # A person has one keyboard for all games.
    slow_pool = pool if player == "human" else PlayerPool(player, 1, move_time or _SLOW_MOVE_TIME)
    failure: BaseException | None = None
    try:
        asyncio.run(
            _run(
                server,
                token,
                pool,
                challenge_filter,
                seeking,
                games,
                tournament,
                code,
                slow_pool if slow else None,
            )
        )
    except* (KeyboardInterrupt, asyncio.CancelledError):
        logger.info("Stopped. Any unfinished games go on at the next start, if their clocks allow.")
    except* (PlayerFailure, WuziError) as failures:
        failure = failures.exceptions[0]
    if failure:  # before Python 3.11.4, an exit inside `except*` would be wrapped in a group
        sys.exit(
            f"wuzi-bot: {failure}" if isinstance(failure, PlayerFailure) else f"wuzi-bot: {player}: {failure}"
        )


def _settings(challenge_filter: ChallengeFilter, clock: str) -> Settings:
    parts = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]+)?)(?:\+([0-9]{1,4}))?", clock.replace(" ", ""))
    if parts is None:
        raise BadParameter("write minutes and seconds, like 5+3.", param_hint="--clock")
    size = next(iter(challenge_filter.sizes), 15)
    try:
        return Settings(
            rule=next(iter(challenge_filter.rules), Rule.FREESTYLE),
            size=size,
            opening=next(iter(challenge_filter.openings), Opening.FREE),
            clock=TimeControl(round(60 * float(parts[1])), int(parts[2] or 0)),
            rated=size == RATED_SIZE if challenge_filter.rated is None else challenge_filter.rated,
        )
    except Refusal as refusal:
        raise BadParameter(str(refusal), param_hint="--seek") from None


async def _run(
    server: str,
    token: str,
    pool: PlayerPool,
    challenge_filter: ChallengeFilter,
    seeking: Settings | None,
    max_games: int | None,
    tournament: str | None,
    code: str | None,
    slow_pool: PlayerPool | None,
) -> None:
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        await (pool.check(seeking) if seeking else pool.start())
        async with Client(server, token or "missing", slow=bool(slow_pool)) as client:
            if not client.user.bot and pool.spec != "human":
                logger.warning("That is no bot's token, so only casual games will be played. See Settings.")
                challenge_filter = replace(challenge_filter, rated=False)
                seeking = seeking and replace(seeking, rated=False)
            client.listen(_report_connection)
            logger.info("%s is online at %s as %s.", pool.spec, client.rest.url, client.user.name)
            entry = None
            if tournament is not None:
                entry = await TournamentEntry.enter(client, pool, _id_in(tournament), code, bool(slow_pool))
            await Bot(
                client=client,
                pool=pool,
                challenge_filter=challenge_filter,
                seeking=seeking,
                max_games=max_games,
                entry=entry,
                slow_pool=slow_pool,
            ).run()
            if entry:
                entry.report()
    finally:
        await asyncio.gather(*(each.close() for each in {pool, slow_pool or pool}))


def _id_in(text: str) -> str:
    link = re.search(r"/tournaments/([^/?#]+)", text)
    return link[1] if link else text.strip()


def _report_connection(update: Update) -> None:
    if isinstance(update, ConnectionChanged) and update.error is None:
        logger.warning("Connected again." if update.connected else "The connection is lost. Reconnecting.")


def main() -> None:
    escape_what_cannot_be_printed()
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(put_online)
    app(prog_name="wuzi-bot")
