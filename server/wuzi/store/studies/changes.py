"""Changing studies. A study's row is locked while it changes, so what was checked holds at the commit."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.records.pages import Packed
from wuzi.rules import Rule
from wuzi.store import audit
from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.rows import User, is_id, new_id
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.studies import studies, study_chapters, study_clubs, study_edits, study_nodes
from wuzi.store.studies.history import History
from wuzi.store.studies.values import (
    HEADING,
    AddedChapter,
    Chapter,
    Study,
    bytes_used,
    find_chapter,
    find_study,
    role_in,
)
from wuzi.store.study_trees import add_tree, delete_some_pages, delete_tree
from wuzi.store.user_notices import tell

_study, _chapter = studies.c, study_chapters.c
_SET_PLACE = update(study_chapters).where(_chapter.id == bindparam("chapter"))
# Rows that one transaction sweeps away. An edit can be much larger than a node.
_SWEPT = (study_nodes, study_nodes.c.id, 1000), (study_edits, study_edits.c.number, 20)


class StudyChange:
    """One transaction. `study` is as it was at its start."""

    def __init__(self, connection: AsyncConnection, study: Study, now: int) -> None:
        self._connection = connection
        self._own = _chapter.study_id == study.id
        self.study = study
        self.now = now

    async def role_in(self, club_id: str | None, user: User) -> str | None:
        return await role_in(self._connection, club_id, user)

    async def owners_bytes(self) -> int:
        return await bytes_used(self._connection, self.study.owner)

    async def chapter(self, id: str) -> Chapter | None:
        return await find_chapter(self._connection, self.study.id, id)

    def history(self, chapter: Chapter) -> History:
        return History(self._connection, chapter)

    async def touch(self, **columns: object) -> None:
        changed = columns | {"version": _study.version + 1, "updated_at": self.now}
        await self._connection.execute(update(studies).where(_study.id == self.study.id).values(changed))

    async def share_with(self, club_id: str | None, editors: str) -> None:
        await self._connection.execute(delete(study_clubs).where(study_clubs.c.study_id == self.study.id))
        if club_id:
            row = {"study_id": self.study.id, "club_id": club_id, "user_id": self.study.owner.id}
            await self._connection.execute(insert(study_clubs).values(**row, editors=editors))

    async def store_tree(self, name: str, packed: Packed) -> AddedChapter:
        tree_id = await add_tree(self._connection, packed)
        return AddedChapter(name, packed.heading, tree_id, packed.nodes, packed.bytes)

    async def add_chapters(self, chapters: Sequence[AddedChapter]) -> list[str]:
        last = await self._connection.scalar(select(func.max(_chapter.place)).where(self._own)) or 0
        rows: list[dict[str, Any]] = [
            _chapter_values(each) | {"study_id": self.study.id, "place": place}
            for place, each in enumerate(chapters, last + 1)
        ]
        await in_pages(self._connection, insert(study_chapters), rows)
        await self.touch(bytes=_study.bytes + sum(row["bytes"] for row in rows))
        return [row["id"] for row in rows]

    async def change_chapter(self, chapter: Chapter, name: str, **fields: Any) -> None:
        """`fields` are those of its record."""
        that = _chapter.id == chapter.id
        heading = HEADING.validate_json(
            (await self._connection.execute(select(_chapter.heading).where(that))).one()[0]
        )
        heading = replace(heading, **fields, foreign_rule="" if "rule" in fields else heading.foreign_rule)
        text = HEADING.dump_json(heading, exclude_defaults=True).decode()
        await self._connection.execute(
            update(study_chapters).where(that).values(name=name, heading=text, **fields)
        )
        await self.touch()

    async def order(self) -> list[str]:
        return list(
            await self._connection.scalars(select(_chapter.id).where(self._own).order_by(_chapter.place))
        )

    async def reorder(self, ids: Sequence[str]) -> None:
        places = ({"chapter": id, "place": place} for place, id in enumerate(ids, 1))
        await in_pages(self._connection, _SET_PLACE, places)

    async def delete_chapter(self, chapter: Chapter) -> None:
        await self._connection.execute(
            update(study_chapters).where(_chapter.id == chapter.id).values(study_id=None)
        )
        await self.touch(bytes=_study.bytes - chapter.bytes)

    async def delete(self) -> None:
        await self._connection.execute(delete(studies).where(_study.id == self.study.id))

    async def record_removal(self, moderator: User, reason: str) -> None:
        actor, owner = audit.Actor.of(moderator), self.study.owner
        entry = audit.Entry(
            at=self.now, actor=actor, act="remove_study", detail=self.study.name, reason=reason
        )
        await tell(self._connection, [owner.id], await audit.record(self._connection, entry.about(owner)))


class StudyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def make(self, owner: User, name: str, description: str, now: int, most: int) -> str | None:
        """Its id, or None if the user has `most` already."""
        id, count = new_id(), select(func.count()).where(_study.user_id == owner.id)
        row = {"id": id, "user_id": owner.id, "name": name, "description": description, "updated_at": now}
        async with self._database.write() as connection:
            await connection.execute(
                select(users.c.id).where(users.c.id == owner.id).with_for_update(key_share=True)
            )
            if (await connection.scalar(count) or 0) >= most:
                return None
            await connection.execute(insert(studies).values(**row, by_link=False, version=0, bytes=0))
        return id

    @asynccontextmanager
    async def changing(self, id: str, now: int) -> AsyncIterator[StudyChange | None]:
        """None if there is no such study. Its owner is locked first, since their studies share a quota."""
        async with self._database.write() as connection:
            if is_id(id) and not self._database.is_sqlite:
                owner = select(_study.user_id).where(_study.id == id).scalar_subquery()
                for lock in (
                    select(users.c.id).where(users.c.id == owner),
                    select(_study.id).where(_study.id == id),
                ):
                    await connection.execute(lock.with_for_update(key_share=True))
            found = await find_study(connection, id)
            yield StudyChange(connection, found, now) if found else None

    async def sweep(self) -> None:
        """Removes the chapters that have been deleted, in short transactions."""
        deleted = select(_chapter.id).where(_chapter.study_id.is_(None)).limit(1)
        while True:
            async with self._database.read() as connection:
                id = await connection.scalar(deleted)
            if id is None:
                return
            async with self._database.write() as connection:
                await _sweep_some(connection, id)


async def move_studies(connection: AsyncConnection, guest: User, account: User) -> None:
    await connection.execute(delete(study_clubs).where(study_clubs.c.user_id == guest.id))
    await connection.execute(update(studies).where(_study.user_id == guest.id).values(user_id=account.id))


async def _sweep_some(connection: AsyncConnection, chapter_id: str) -> None:
    tree_id = await connection.scalar(
        select(_chapter.tree_id).where(_chapter.id == chapter_id).with_for_update()
    )
    if tree_id is None:
        return
    for table, key, most in _SWEPT:
        own = table.c.chapter_id == chapter_id
        some = select(key).where(own).limit(most).correlate(None)
        if (await connection.execute(delete(table).where(own, key.in_(some)))).rowcount == most:
            return
    if await delete_some_pages(connection, tree_id):
        await connection.execute(delete(study_chapters).where(_chapter.id == chapter_id))
        await delete_tree(connection, tree_id)


def _chapter_values(chapter: AddedChapter) -> dict[str, Any]:
    heading = HEADING.dump_json(chapter.heading, exclude_defaults=True)
    return {
        "id": new_id(),
        "name": chapter.name,
        "rule": chapter.heading.rule or Rule.FREESTYLE,
        "size": chapter.heading.size,
        "opening": chapter.heading.opening,
        "tree_id": chapter.tree_id,
        "version": 0,
        "next_node": chapter.nodes,
        "edited_nodes": 0,
        "last_edit": 0,
        "recent_ids": [],
        "bytes": chapter.bytes + len(heading),
        "heading": heading.decode(),
    }
