"""Evidence of engine use with all the games that it takes, and the guard on analysis."""

import asyncio
from itertools import pairwise

from sqlalchemy import update

from costly.case import case
from costly.positions import QUIET_MOVES, SIZE, longest
from costly.stage import Stage
from costly.visitor import Visitor
from wuzi.evidence.comparison import OWN_GAMES, PEER_GAMES
from wuzi.store.db.database import Database
from wuzi.store.db.tables.accounts import users
from wuzi.store.evidence import MOST_PLIES

_RATED_GAMES = 100
_OPENING = ["h8", "i9", "j8", "i8", "i7", "g9", "h9", "k6", "h10"]


async def _play(first: Visitor, second: Visitor, moves: list[str], **settings: object) -> str:
    game: str = (await first.ask("seek", opponent={"kind": "link"}, settings=settings))["seek"]
    await second.ask("accept", seek=game)
    is_first_black = (await first.ask("watch", game=game))["game"]["players"][0]["name"] == first.name
    black, white = (first, second) if is_first_black else (second, first)
    for version, point in enumerate(moves):
        await (black, white)[version % 2].ask("move", game=game, version=version, point=point)
    return game


@case(computer=True)
async def evidence(stage: Stage) -> None:
    moderator, player = await stage.user(), await stage.guest()
    database = Database(stage.database_url)
    async with database.write() as connection:
        await connection.execute(update(users).where(users.c.name == moderator.name).values(role="moderator"))
    await database.close()
    peers = [await stage.guest() for _ in range(PEER_GAMES + 1)]
    # Black has an open four from the start and never uses it, so the one review that all share is quick.
    setup = {"black": ["b21", "c21", "d21", "e21"], "moves": QUIET_MOVES[: MOST_PLIES - 2]}
    for first, second in *pairwise(peers), *[(player, peers[0])] * OWN_GAMES:
        game = await _play(first, second, QUIET_MOVES[MOST_PLIES - 2 : MOST_PLIES], size=SIZE, setup=setup)
        await second.ask("resign", game=game)
    async with stage.measure(f"evidence from {OWN_GAMES + PEER_GAMES} games of {MOST_PLIES} moves"):
        shown = await stage.call("POST /users/{name}/evidence", {}, by=moderator, name=player.name)
        while shown.json()["report"]["status"] != "done":
            await asyncio.sleep(0.5)
            shown = await stage.call("GET /users/{name}/evidence", by=moderator, name=player.name)


@case(computer=True)
async def guard(stage: Stage) -> None:
    ada, bo, fan = await stage.user(), await stage.user(), await stage.guest()
    for number in range(_RATED_GAMES):
        last = f"{'abcdefghij'[number % 10]}{(1, 2, 3, 4, 5, 11, 12, 13, 14, 15)[number // 10]}"
        await _play(ada, bo, [*_OPENING, last], rated=True)
    async with stage.measure(f"the guard on analysis, beside {_RATED_GAMES} rated games"):
        for position in longest(), {"size": SIZE, "setup": {"moves": QUIET_MOVES[:120]}}:
            await fan.ask("analyze", position=position)
        await fan.ask("analyze", position={"setup": {"moves": _OPENING}}, expect="rated_game_running")
        await fan.ask("stop_analysis")
