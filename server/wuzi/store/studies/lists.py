"""Reading studies."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Select, bindparam, select

from wuzi.store.db.database import Database
from wuzi.store.db.rows import User
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members
from wuzi.store.db.tables.studies import studies, study_chapters, study_clubs, study_nodes
from wuzi.store.studies.values import (
    CHAPTERS,
    HEADING,
    STUDIES,
    Chapter,
    Contents,
    Study,
    bytes_used,
    find_chapter,
    find_study,
    read_chapter,
    read_study,
    role_in,
)
from wuzi.system.pacing import paced

_study, _chapter, _node = studies.c, study_chapters.c, study_nodes.c
_NEWEST = _study.updated_at.desc(), _study.id
_ROWS_AT_ONCE = 2000

# Each step of a line may need these, and building a statement costs more than running it.
_OWN_NODES = _node.chapter_id == bindparam("chapter")
_NODES = select(_node.id, _node.node).where(_OWN_NODES, _node.id.in_(bindparam("ids", expanding=True)))
_WITH_KEY = (
    select(_node.id)
    .where(_OWN_NODES, _node.position_key == bindparam("key"))
    .order_by(_node.id)
    .limit(bindparam("most"))
)


class StudyLists:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, id: str, user: User | None) -> tuple[Study | None, str | None]:
        """With the user's role in the club that it is shared with."""
        async with self._database.read() as connection:
            study = await find_study(connection, id)
            return study, await role_in(connection, study.club_id if study else None, user)

    async def of_user(self, user: User) -> list[Study]:
        return await self._studies(STUDIES.where(_study.user_id == user.id).order_by(*_NEWEST))

    async def shared_with(self, user: User, most: int) -> list[Study]:
        own_clubs = select(club_members.c.club_id).where(club_members.c.user_id == user.id)
        shared = study_clubs.c.club_id.in_(own_clubs), _study.user_id != user.id, ~users.c.banned
        return await self._studies(STUDIES.where(*shared).order_by(*_NEWEST).limit(most))

    async def bytes_used(self, user: User | None) -> int:
        async with self._database.read() as connection:
            return await bytes_used(connection, user)

    async def chapter(self, study_id: str, id: str) -> Chapter | None:
        async with self._database.read() as connection:
            return await find_chapter(connection, study_id, id)

    async def chapters(self, study_id: str) -> list[Chapter]:
        return await self._chapters(CHAPTERS.where(_chapter.study_id == study_id).order_by(_chapter.place))

    async def chapters_of_size(self, study_ids: Collection[str], size: int, most: int) -> list[Chapter]:
        """Those of the study that was changed last come first."""
        query = CHAPTERS.join_from(study_chapters, studies).where(
            _study.id.in_(study_ids), _chapter.size == size
        )
        return await self._chapters(query.order_by(*_NEWEST, _chapter.place).limit(most))

    async def nodes(self, chapter_id: str, ids: Sequence[int]) -> dict[int, str]:
        async with self._database.read() as connection:
            return dict((await connection.execute(_NODES, {"chapter": chapter_id, "ids": ids})).all())

    async def with_key(self, chapter_id: str, key: int, most: int) -> list[int]:
        async with self._database.read() as connection:
            return list(
                await connection.scalars(_WITH_KEY, {"chapter": chapter_id, "key": key, "most": most})
            )

    async def keys_among(self, chapter_id: str, keys: Collection[int]) -> set[int]:
        """Those that an edited node has."""
        query = select(_node.position_key).where(_node.chapter_id == chapter_id, _node.position_key.in_(keys))
        async with self._database.read() as connection:
            return set(await connection.scalars(query.distinct()))

    async def chapters_with_key(self, ids: Collection[str], key: int) -> set[str]:
        """Those in which an edited node has the position."""
        has_key = select(_node.id).where(_node.chapter_id == _chapter.id, _node.position_key == key).exists()
        async with self._database.read() as connection:
            return set(await connection.scalars(select(_chapter.id).where(_chapter.id.in_(ids), has_key)))

    async def contents(self, chapter_id: str) -> Contents | None:
        """As it is at one moment. None if it has been deleted."""
        head = select(_chapter.name, _chapter.heading, _chapter.tree_id)
        page = select(_node.id, _node.node).where(_node.chapter_id == chapter_id).order_by(_node.id)
        async with self._database.snapshot() as connection:
            found = await connection.execute(
                head.where(_chapter.id == chapter_id, _chapter.study_id.is_not(None))
            )
            if (row := found.first()) is None:
                return None
            edits, last = dict[int, str](), -1
            while rows := (await connection.execute(page.where(_node.id > last).limit(_ROWS_AT_ONCE))).all():
                edits.update((id, text) for id, text in rows)
                last = rows[-1].id
        return Contents(row.name, HEADING.validate_json(row.heading), row.tree_id, edits)

    async def _studies(self, query: Select[Any]) -> list[Study]:
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        return [read_study(row) async for row in paced(rows)]

    async def _chapters(self, query: Select[Any]) -> list[Chapter]:
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        return [read_chapter(row) async for row in paced(rows)]
