"""The fullest set, assigned to the largest club, and the table when everybody has done it."""

import asyncio
import random
import time
from typing import Any

from costly.case import case
from costly.cases.clubs import Club, add_members, run_sql
from costly.stage import Stage
from costly.visitor import Json, Visitor
from wuzi.protocol import homework as most
from wuzi.protocol.clubs import MAX_MEMBERS

_WIDE = "\ufdfa"
_FORM: Json = {"title": _WIDE * most.MAX_TITLE, "description": _WIDE * most.MAX_DESCRIPTION}


class _Set:
    def __init__(self, stage: Stage, maker: Visitor, id: str) -> None:
        self.stage, self.maker, self.id = stage, maker, id

    @classmethod
    async def make(cls, stage: Stage, maker: Visitor) -> "_Set":
        return cls(stage, maker, (await stage.call("POST /puzzle-sets", _FORM, by=maker)).json()["id"])

    async def do(self, action: str, body: Json | bytes | None = None, **options: Any) -> Any:
        method, _, path = action.partition(" ")
        route = f"{method} /puzzle-sets/{{id}}{path}"
        response = await self.stage.call(route, body, by=self.maker, id=self.id, **options)
        return response.json() if response.content else None


def _crowded_game(chance: random.Random) -> str:
    """As many stones as a puzzle may have, and the longest name and comment."""
    letters = "abcdefghijklmnopqrst"
    points = chance.sample([f"[{x}{y}]" for x in letters for y in letters], most.MAX_STONES)
    stones = f"AB{''.join(points[::2])}AW{''.join(points[1::2])}"
    return f"(;SZ[20]GN[{_WIDE * most.MAX_ENTRY_NAME}]C[{_WIDE * most.MAX_COMMENT}]{stones})"


@case(computer=True)
async def fullest_file(stage: Stage) -> None:
    made, chance = await _Set.make(stage, await stage.user()), random.Random(1)
    file = "".join(_crowded_game(chance) for _ in range(900)).encode()
    async with stage.measure("a file of 900 crowded positions"):
        entry = str((await made.do("POST /file", file))["entries"][-1])
    async with stage.measure("the first 100 being checked and listed"):
        for _ in range(5):
            await made.do("GET /entries")
            await asyncio.sleep(1)
    async with stage.measure("one of them edited, removed, and another position added"):
        await made.do("PATCH /entries/{entry}", {"comment": _WIDE * most.MAX_COMMENT}, entry=entry)
        await made.do("DELETE /entries/{entry}", entry=entry)
        await made.do("POST /positions", {"position": {"setup": {"black": ["h8"]}}})


@case(computer=True)
async def most_homework(stage: Stage) -> None:
    ada = await stage.user()
    club, made = await Club.found(stage, ada), await _Set.make(stage, ada)
    await add_members(club, "m", MAX_MEMBERS - 1)
    daily = (await stage.call("GET /puzzles/daily")).json()["id"]
    await stage.call("POST /puzzles/{id}/solution", {}, by=ada, id=daily)
    async with stage.measure("a set of 100 renju puzzles made, reordered and shown"):
        await stage.call("GET /catalog/puzzle-sets")
        await _Set.make(stage, ada)
        await made.do("POST /puzzles", {"ids": [daily]})
        added = await made.do("POST /stock", {"count": most.MAX_ENTRIES - 1, "rule": "renju"})
        await made.do("PATCH", {"order": added["entries"][::-1]})
        await made.do("GET")
        await stage.call("GET /me/puzzle-sets", by=ada)
    async with stage.measure("assigned to a club of 1,000"):
        due = int(time.time() + 86_400) * 1000
        id = (await club.do("POST /homework", {"set": made.id, "due": due}))["id"]
        await stage.call("PATCH /homework/{id}", {"due": due + 1, "update": True}, by=ada, id=id)
        await asyncio.sleep(3)
    for start in range(10):
        await run_sql(
            stage,
            f"""INSERT INTO puzzle_progress
                    (user_id, puzzle_id, lines, last_failure, tries, hinted, revealed, tried_at, solved_at)
                SELECT user_id, puzzle_id, '', '', 2, true, false, CURRENT_TIMESTAMP, CURRENT_TIMESTAMP
                FROM club_members, homework_puzzles WHERE (place - 1) / 10 = {start}""",
        )
    async with stage.measure("its page, table and CSV, when all have done it"):
        for path in "", "/table", "/table.csv":
            await stage.call(f"GET /homework/{{id}}{path}", by=ada, id=id)
        await club.do("GET /homework")
        await stage.call("GET /me/homework", by=ada)
    async with stage.measure("withdrawn, and its set deleted"):
        await stage.call("DELETE /homework/{id}", by=ada, id=id)
        await made.do("DELETE")
