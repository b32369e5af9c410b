"""The explorer. bench/explorer.py measures how its queries grow with the database."""

import asyncio

from costly.case import case
from costly.positions import longest
from costly.stage import Stage
from wuzi.records import Node, Record
from wuzi.rules import Color, Point, Rule
from wuzi.services.explorer.importing import MAX_NODES, Importing, imported_game
from wuzi.store.db.database import Database
from wuzi.store.explorer.imported import ImportedGames
from wuzi.store.explorer.player_games import MAX_PLAYER_GAMES


def _record(number: int, rule: Rule, variations: int = 0) -> Record:
    """One move, on each point in turn."""
    move = Node(parent=0, color=Color.BLACK, point=Point(number % 22, number // 22 % 22))
    others = [Node(parent=0, color=Color.BLACK, point=Point(0, 1), comment="x" * 140)] * variations
    return Record(
        size=22,
        rule=rule,
        winner="black",
        black="Prolific",
        white="棋" * 100,
        event=f"{number:0100}",
        date=f"{1900 + number % 120}-{1 + number % 11}",
        nodes=(Node(), move, *others),
    )


@case()
async def queries(stage: Stage) -> None:
    records = [_record(0, Rule.RENJU, MAX_NODES - 2)]
    records += [_record(number, rule) for rule in Rule for number in range(1, MAX_PLAYER_GAMES + 2)]
    database = Database(stage.database_url)
    async for _ in Importing(store=ImportedGames(database), rests=True).add(
        "many", map(imported_game, records)
    ):
        pass
    await database.close()
    widest = {"size": 22, "rules": [*Rule], "since": "1900-02", "until": "2019-11", "limit": 100}
    async with stage.measure("every move on the largest board, over 120 years, under every rule"):
        await stage.call("POST /explorer", widest)
    async with stage.measure("the same, of a player with the most games that are looked at"):
        await stage.call("POST /explorer", widest | {"player": "prolific"})
    async with stage.measure("a position of 1,000 moves"):
        await stage.call("POST /explorer", longest())
    async with stage.measure("the largest imported record"):
        await stage.call("GET /explorer/imported/{number}", number="1")


@case()
async def longest_game(stage: Stage) -> None:
    ada, bo, position = await stage.user(), await stage.user(), longest()
    game = (await ada.ask("seek", settings=position, opponent={"kind": "link"}, seat=0))["seek"]
    await bo.ask("accept", seek=game)
    for player, point in (ada, "a22"), (bo, "v22"):
        version = (await player.ask("watch", game=game))["game"]["version"]
        await player.ask("move", game=game, version=version, point=point)
    async with stage.measure("indexing a game of 1,000 moves"):
        await bo.ask("resign", game=game)
        while not (await stage.call("POST /explorer", {"size": 22, "rule": "renju"})).json()["total"]:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
