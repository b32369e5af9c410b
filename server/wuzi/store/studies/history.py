"""Saving an edit of a chapter's tree, and taking it back."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.tables.studies import studies, study_chapters, study_edits
from wuzi.store.studies.nodes import Growth, NodeRow, NodeRows, purge, swap
from wuzi.store.studies.values import Chapter

_edit = study_edits.c
_ROWS = TypeAdapter(dict[int, NodeRow | None])
# How many edits can be undone, and how many are recognized if they are sent again.
MAX_UNDO, RECENT_IDS = 100, 50


class Place(NamedTuple):
    """Where the user was `before` an edit, and `after` it."""

    before: list[str]
    after: list[str]
    symmetry: int


class History:
    """Part of a transaction that has locked the chapter's study. Nothing counts until `finish`."""

    def __init__(self, connection: AsyncConnection, chapter: Chapter) -> None:
        self._connection = connection
        self._chapter = chapter
        self._own = _edit.chapter_id == chapter.id
        self._last = chapter.last_edit
        self.growth = Growth(0, 0)

    async def add(self, op: str, place: Place, rows: NodeRows, cut: Sequence[int], *, joins: bool) -> None:
        """If it `joins` the last edit, which was the same at the same place, one undo takes back both."""
        old, growth = await swap(self._connection, self._chapter.id, rows)
        self._grow(*growth)
        if joins and self._chapter.undo == op and self._chapter.redo is None:
            last_place, last_rows = await self._read(self._last)
            if last_place == place and old.keys() <= last_rows.keys():
                return
        await self._forget(_edit.number > self._last)
        self._last += 1
        text = _ROWS.dump_json(dict(old))
        size = len(text) + len(json.dumps([place, cut]))
        entry = {"op": op, "place": list(place), "cut": list(cut), "nodes": text.decode(), "bytes": size}
        await self._connection.execute(
            insert(study_edits).values(chapter_id=self._chapter.id, number=self._last, **entry)
        )
        self._grow(0, size)
        if self._last > MAX_UNDO:
            lost = await self._forget(_edit.number <= self._last - MAX_UNDO)
            self._grow(*await purge(self._connection, self._chapter.id, lost))

    async def undo(self) -> Place:
        self._last -= 1
        return await self._turn_over(self._last + 1)

    async def redo(self) -> Place:
        self._last += 1
        return await self._turn_over(self._last)

    async def finish(self, edit_id: str | None, next_node: int, now: int) -> None:
        chapter = self._chapter
        changed = {
            "version": chapter.version + 1,
            "next_node": next_node,
            "edited_nodes": chapter.edited_nodes + self.growth.rows,
            "last_edit": self._last,
            "recent_ids": [*chapter.recent_ids, edit_id][-RECENT_IDS:] if edit_id else chapter.recent_ids,
            "bytes": chapter.bytes + self.growth.bytes,
        }
        await self._connection.execute(
            update(study_chapters).where(study_chapters.c.id == chapter.id).values(changed)
        )
        await self._connection.execute(
            update(studies)
            .where(studies.c.id == chapter.study_id)
            .values(bytes=studies.c.bytes + self.growth.bytes, updated_at=now)
        )

    async def _turn_over(self, number: int) -> Place:
        """The rows that an edit holds change places with the chapter's."""
        place, rows = await self._read(number)
        old, growth = await swap(self._connection, self._chapter.id, rows)
        text = _ROWS.dump_json(dict(old))
        entry = update(study_edits).where(self._own, _edit.number == number)
        added = len(text) - len(_ROWS.dump_json(rows))
        await self._connection.execute(entry.values(nodes=text.decode(), bytes=_edit.bytes + added))
        self._grow(growth.rows, growth.bytes + added)
        return place

    async def _read(self, number: int) -> tuple[Place, dict[int, NodeRow | None]]:
        query = select(_edit.place, _edit.nodes).where(self._own, _edit.number == number)
        place, text = (await self._connection.execute(query)).one()
        return Place(*place), _ROWS.validate_json(text)

    async def _forget(self, which: ColumnElement[bool]) -> list[int]:
        """Gives what those edits had cut."""
        gone = delete(study_edits).where(self._own, which).returning(_edit.bytes, _edit.cut)
        rows = (await self._connection.execute(gone)).all()
        self._grow(0, -sum(size for size, _ in rows))
        return [id for _, cut in rows for id in cut]

    def _grow(self, rows: int, size: int) -> None:
        self.growth = Growth(self.growth.rows + rows, self.growth.bytes + size)
