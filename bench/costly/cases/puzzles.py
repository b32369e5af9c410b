"""Puzzles on a site that has very many, for a user who has tried thousands."""

import asyncio
from itertools import cycle, islice

from sqlalchemy import insert

from costly.case import case
from costly.positions import QUIET_MOVES, SIZE
from costly.stage import Stage
from wuzi.protocol.puzzles import MAX_LINE
from wuzi.puzzles import stock
from wuzi.services.puzzles.judging import MAX_WAITING_PER_USER
from wuzi.services.puzzles.mistakes import GAMES_LOOKED_BACK
from wuzi.store.db.database import Database
from wuzi.store.db.tables.puzzles import puzzle_progress, puzzles
from wuzi.store.puzzles.rows import StoredPuzzle, puzzle_values

_PUZZLES, _TRIED = 30_000, 10_000
_LOST = {"lines": "", "last_failure": "", "tries": 1, "hinted": False, "revealed": False, "won": False}
_RATED = {"tried_at": 0, "rated_at": 0, "puzzle_rating": 1500, "rating_after": 1500, "rating_change": 0}


async def _fill(stage: Stage, user_id: int) -> None:
    """The user has tried the puzzles that are nearest to their rating, which a search must all pass over."""
    copies = sorted(islice(cycle(stock.load().values()), _PUZZLES), key=lambda each: abs(each.rating - 1500))
    rows = [
        puzzle_values(StoredPuzzle(id=f"copy{n}", puzzle=puzzle, source="game", offered=True, turned=True), 0)
        for n, puzzle in enumerate(copies)
    ]
    tries = [
        {"user_id": user_id, "puzzle_id": f"copy{n}", "number": n + 1} | _LOST | _RATED for n in range(_TRIED)
    ]
    database = Database(stage.database_url)
    for table, all_rows in (puzzles, rows), (puzzle_progress, tries):
        for start in range(0, len(all_rows), 1000):
            async with database.write() as connection:
                await connection.execute(insert(table), all_rows[start : start + 1000])
    await database.close()


@case(computer=True)
async def choosing(stage: Stage) -> None:
    ada = await stage.guest()
    async with stage.measure("the first puzzle of the day, which reads the stock"):
        await stage.call("GET /puzzles/daily")
    async with stage.measure("the first next puzzle, which stores the stock"):
        await stage.call("GET /puzzles/next", by=ada)
    await _fill(stage, ada.session["user"]["id"])
    async with stage.measure(f"20 next puzzles of {_PUZZLES:,}, with {_TRIED:,} tried"):
        for query in [{}, {"rule": "freestyle", "theme": "forced_foul"}] * 10:
            await stage.call("GET /puzzles/next", by=ada, query=query, expect="ok no_puzzle_left")
    async with stage.measure(f"a record of {_TRIED:,} puzzles, and the lessons"):
        await stage.call("GET /puzzles/record", by=ada)
        await stage.call("GET /puzzles/lessons", by=ada)


@case(computer=True)
async def solving(stage: Stage) -> None:
    ada, hardest = await stage.guest(), [*stock.load()][-1]
    async with stage.measure("every point of the hardest puzzle, as many at once as may wait"):
        await stage.call("GET /puzzles/{puzzle_id}", by=ada, puzzle_id=hardest)
        lines = [[f"{column}{row}"] for column in "abcdefghijklmno" for row in range(1, 16)] + [
            ["a1"] * MAX_LINE
        ]
        refusals = "move_unsettled wrong_line occupied foul_overline foul_double_four foul_double_three"
        for start in range(0, len(lines), MAX_WAITING_PER_USER):
            await asyncio.gather(
                *(
                    stage.call(
                        "POST /puzzles/{puzzle_id}/attempts",
                        {"moves": line},
                        by=ada,
                        puzzle_id=hardest,
                        expect=f"ok {refusals}",
                    )
                    for line in lines[start : start + MAX_WAITING_PER_USER]
                )
            )
        await stage.call("POST /puzzles/{puzzle_id}/hint", {}, by=ada, puzzle_id=hardest)
        await stage.call("POST /puzzles/{puzzle_id}/solution", {}, by=ada, puzzle_id=hardest)


@case(computer=True)
async def mistakes(stage: Stage) -> None:
    ada = await stage.guest()
    for _ in range(GAMES_LOOKED_BACK):
        game = await ada.solo_game(size=SIZE, setup={"moves": QUIET_MOVES})
        await ada.ask("resign", game=game)
    async with stage.measure(f"looking for mistakes in {GAMES_LOOKED_BACK} long games"):
        while (await stage.call("GET /puzzles/mistakes", by=ada)).json()["waiting"]:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
