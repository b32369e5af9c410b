"""The methods of `Rest` for sets of puzzles, and for homework."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from wuzi.protocol.homework import (
    HomeworkList,
    HomeworkRow,
    HomeworkSummary,
    HomeworkTable,
    HomeworkView,
    SetAddition,
    SetCatalog,
    SetEntries,
    SetEntry,
    SetList,
    SetSummary,
    SetView,
)
from wuzi.protocol.study import Position
from wuzi.puzzles.terms import Goal
from wuzi.rules import Rule
from wuzi_client.base_rest import BaseRest, path_of, read_json
from wuzi_client.wire import encode, given, parse


class HomeworkRoutes(BaseRest):
    async def set_catalog(self) -> SetCatalog:
        """The limits."""
        return await self._get(SetCatalog, "/catalog/puzzle-sets")

    async def own_sets(self) -> list[SetSummary]:
        return (await self._get(SetList, "/me/puzzle-sets")).items

    async def make_set(self, title: str, description: str = "") -> SetView:
        return await self._post(SetView, "/puzzle-sets", {"title": title, "description": description})

    async def puzzle_set(self, id: str) -> SetView:
        return await self._get(SetView, _set(id))

    async def edit_set(
        self,
        id: str,
        *,
        title: str | None = None,
        description: str | None = None,
        order: Sequence[int] | None = None,
    ) -> None:
        """The entries whose ids are in `order` come first."""
        changes = given(title=title, description=description, order=order)
        await self._call("PATCH", _set(id), content=encode(changes))

    async def delete_set(self, id: str, *, reason: str | None = None) -> None:
        """A `reason` is a moderator's, for the set's maker."""
        await self._call("DELETE", _set(id), {"reason": reason})

    async def set_entries(self, id: str) -> list[SetEntry]:
        """One with neither a `puzzle` nor a `flaw` is still being checked."""
        return (await self._get(SetEntries, _set(id, "entries"))).items

    async def edit_set_entry(self, id: str, entry: int, **changes: Any) -> None:
        """`name`, `comment`, and `goal`, `rule` or `to_move`, any of which has it checked again."""
        await self._call("PATCH", _set(id, "entries", entry), content=encode(changes))

    async def remove_set_entry(self, id: str, entry: int) -> None:
        await self._call("DELETE", _set(id, "entries", entry))

    async def add_puzzles(self, id: str, puzzles: Sequence[str]) -> SetAddition:
        return await self._post(SetAddition, _set(id, "puzzles"), {"ids": puzzles})

    async def add_from_stock(self, id: str, count: int = 10, **wanted: Any) -> SetAddition:
        """`wanted` are `rule`, `goal`, `theme`, `min_rating` and `max_rating`."""
        return await self._post(SetAddition, _set(id, "stock"), {"count": count, **wanted})

    async def add_position(
        self, id: str, position: Position, *, goal: Goal | str | None = None, name: str = ""
    ) -> SetAddition:
        """It is checked afterwards: see `set_entries`. With no `goal`, the server finds one."""
        body = {"position": position, "goal": goal, "name": name}
        return await self._post(SetAddition, _set(id, "positions"), body)

    async def add_file(
        self,
        id: str,
        content: bytes | str,
        *,
        rule: Rule | str | None = None,
        goal: Goal | str | None = None,
        skip: int = 0,
    ) -> SetAddition:
        """The positions of an SGF file, after the first `skip`. `rule` answers a file that names none."""
        body = content.encode() if isinstance(content, str) else content
        options = {"rule": rule, "goal": goal, "skip": skip}
        return parse(SetAddition, read_json(await self._call("POST", _set(id, "file"), options, body)))

    async def own_homework(self) -> list[HomeworkSummary]:
        """What is not yet due, and what is unfinished and lately overdue."""
        return (await self._get(HomeworkList, "/me/homework")).items

    def club_homework(self, club: str) -> AsyncIterator[HomeworkSummary]:
        return self._pages(HomeworkList, path_of("clubs", club, "homework"), {})

    async def assign_homework(self, club: str, set_id: str, due: int) -> HomeworkView:
        """`due` is in milliseconds since the epoch."""
        return await self._post(HomeworkView, path_of("clubs", club, "homework"), {"set": set_id, "due": due})

    async def homework(self, id: str) -> HomeworkView:
        return await self._get(HomeworkView, path_of("homework", id))

    async def change_homework(self, id: str, *, due: int | None = None, update: bool = False) -> None:
        """With `update`, it is copied from its set again."""
        await self._call("PATCH", path_of("homework", id), content=encode({"due": due, "update": update}))

    async def withdraw_homework(self, id: str) -> None:
        await self._call("DELETE", path_of("homework", id))

    def homework_table(self, id: str) -> AsyncIterator[HomeworkRow]:
        """A row for each member, whose `work` is in the order of the homework's puzzles."""
        return self._pages(HomeworkTable, path_of("homework", id, "table"), {})

    async def homework_file(self, id: str) -> bytes:
        """CSV. Write the bytes as they are, since Excel needs the byte order mark."""
        return (await self._call("GET", f"{path_of('homework', id)}/table.csv")).content


def _set(id: str, *parts: str | int) -> str:
    return path_of("puzzle-sets", id, *parts)
