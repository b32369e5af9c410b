"""The most studies and chapters, and the longest and most tangled lines in one."""

import asyncio
from itertools import permutations
from typing import Any

from costly.case import case
from costly.stage import Stage
from costly.visitor import Json, Visitor
from wuzi.protocol import studies as most
from wuzi.records.size_limits import MAX_TREE_DEPTH

_WIDE = "\ufdfa"
_FORM: Json = {"name": _WIDE * most.MAX_NAME, "description": _WIDE * most.MAX_DESCRIPTION}
_CHAPTER = "/chapters/{chapter}"


class _Study:
    def __init__(self, stage: Stage, owner: Visitor, id: str) -> None:
        self.stage, self.owner, self.id, self.chapter = stage, owner, id, ""

    @classmethod
    async def make(cls, stage: Stage, owner: Visitor) -> "_Study":
        return cls(stage, owner, (await stage.call("POST /studies", _FORM, by=owner)).json()["id"])

    async def do(self, action: str, body: Json | None = None) -> Any:
        method, _, path = action.partition(" ")
        route = f"{method} /studies/{{id}}{path}"
        response = await self.stage.call(route, body, by=self.owner, id=self.id, chapter=self.chapter)
        return response.json() if response.content else None

    async def add_chapter(self, position: Json) -> None:
        self.chapter = (await self.do("POST /chapters", {"name": _FORM["name"], "position": position}))["id"]

    async def edit(self, op: str, path: list[str], **fields: Any) -> Any:
        return await self.do(f"POST {_CHAPTER}/edits", {"op": op, "path": path, **fields})


@case()
async def most_studies(stage: Stage) -> None:
    ada, position = await stage.user(), {"setup": {"moves": ["h8", "h9", "j10"]}}
    async with stage.measure("200 studies made, and 200 chapters in one"):
        study = [await _Study.make(stage, ada) for _ in range(most.MAX_STUDIES)][-1]
        for _ in range(most.MAX_CHAPTERS):
            await study.add_chapter(position)
    async with stage.measure("200 studies listed, and one of 200 chapters searched and reordered"):
        await stage.call("GET /catalog/studies")
        await stage.call("GET /me/studies", by=ada)
        await ada.ask("watch_study", study=study.id)
        await stage.call("POST /studies/search", {"position": position}, by=ada)
        await study.do("PATCH", {"order": [each["id"] for each in (await study.do("GET"))["chapters"]][::-1]})
        await study.do(f"PATCH {_CHAPTER}", {"rule": "renju"})
        await study.do("DELETE /club")
        await ada.ask("unwatch_study", study=study.id)
    async with stage.measure("that study deleted"):
        await study.do(f"DELETE {_CHAPTER}")
        await study.do("DELETE")
        await asyncio.sleep(2)


@case()
async def longest_lines(stage: Stage) -> None:
    study = await _Study.make(stage, await stage.user())
    points = [f"{column}{row}" for column in "abcdefghijklmnopqrstuv" for row in range(1, 23)]
    line = [*points[:400], *["pass"] * 600]
    await study.add_chapter({"size": 22, "setup": {"moves": line}})
    async with stage.measure("a line of 2,000 steps played, commented, shown, deleted and brought back"):
        while len(line) < MAX_TREE_DEPTH:
            await study.edit("play", line, moves=(moves := ["pass"] * most.MAX_PLAYED))
            line += moves
        view = await study.edit("comment", line, text=_WIDE * most.MAX_COMMENT, was="")
        await study.do(f"POST {_CHAPTER}/view", {"path": line})
        view = await study.edit("delete", line[:1], version=view["version"])
        await study.edit("undo", [], version=view["version"])

    await study.add_chapter({"size": 22})
    async with stage.measure("one position reached by 120 orders of moves"):
        for black in permutations(points[:10:2]):
            line = [step for pair in zip(black, points[30:35], strict=True) for step in pair]
            await study.edit("play", [], moves=line)
        await study.edit("promote", line)
        await study.do(f"POST {_CHAPTER}/transposing", {"size": 22, "setup": {"moves": line[:-2]}})
