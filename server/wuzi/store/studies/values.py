"""Studies and chapters, and the queries that read them."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import RowMapping, ScalarSelect, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.records import Record
from wuzi.store.db.rows import User, is_id, read_user, user_columns
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members, clubs
from wuzi.store.db.tables.studies import studies, study_chapters, study_clubs, study_edits

_study, _chapter, _edit = studies.c, study_chapters.c, study_edits.c

HEADING = TypeAdapter(Record)


@dataclass(frozen=True, slots=True, kw_only=True)
class Study:
    """`editors` is None unless it is shared with a club."""

    id: str
    owner: User
    owner_banned: bool
    name: str
    description: str
    by_link: bool
    club_id: str | None
    club_name: str | None
    editors: str | None
    version: int
    chapter_count: int
    bytes: int
    updated_at: int

    @property
    def is_shared(self) -> bool:
        return self.by_link or self.club_id is not None


@dataclass(frozen=True, slots=True, kw_only=True)
class Chapter:
    """`undo` and `redo` are the kinds of edit that each would act on."""

    id: str
    study_id: str
    name: str
    rule: str
    size: int
    opening: str
    tree_id: str
    version: int
    next_node: int
    edited_nodes: int
    last_edit: int
    recent_ids: list[str]
    bytes: int
    undo: str | None
    redo: str | None


class AddedChapter(NamedTuple):
    """A tree that is stored already, with its number of `nodes` and the `bytes` that it takes."""

    name: str
    heading: Record
    tree_id: str
    nodes: int
    bytes: int


class Contents(NamedTuple):
    """A whole chapter. `edits` are the rows that hide its tree's nodes, for `read_linked`."""

    name: str
    heading: Record
    tree_id: str
    edits: dict[int, str]


def _op(offset: int) -> ScalarSelect[str]:
    that_edit = _edit.chapter_id == _chapter.id, _edit.number == _chapter.last_edit + offset
    return select(_edit.op).where(*that_edit).scalar_subquery()


_COUNT = select(func.count()).where(_chapter.study_id == _study.id).scalar_subquery()
STUDIES = (
    select(
        studies,
        *user_columns(users, "owner"),
        users.c.banned.label("owner_banned"),
        study_clubs.c.club_id,
        study_clubs.c.editors,
        clubs.c.name.label("club_name"),
        _COUNT.label("chapter_count"),
    )
    .join(users, users.c.id == _study.user_id)
    .outerjoin(study_clubs, study_clubs.c.study_id == _study.id)
    .outerjoin(clubs, clubs.c.id == study_clubs.c.club_id)
)
CHAPTERS = select(
    *(column for column in _chapter if column.name != "heading"), _op(0).label("undo"), _op(1).label("redo")
)


async def find_study(connection: AsyncConnection, id: str) -> Study | None:
    if not is_id(id):
        return None
    return next(map(read_study, (await connection.execute(STUDIES.where(_study.id == id))).mappings()), None)


async def find_chapter(connection: AsyncConnection, study_id: str, id: str) -> Chapter | None:
    if not is_id(id):
        return None
    rows = await connection.execute(CHAPTERS.where(_chapter.id == id, _chapter.study_id == study_id))
    return next(map(read_chapter, rows.mappings()), None)


async def role_in(connection: AsyncConnection, club_id: str | None, user: User | None) -> str | None:
    if user is None or club_id is None or not is_id(club_id):
        return None
    member = club_members.c
    query = select(member.role).where(member.club_id == club_id, member.user_id == user.id)
    role: str | None = await connection.scalar(query)
    return role


async def bytes_used(connection: AsyncConnection, user: User | None) -> int:
    """By that user, or by all."""
    query = select(func.sum(_study.bytes))
    return int(await connection.scalar(query.where(_study.user_id == user.id) if user else query) or 0)


def read_study(row: RowMapping) -> Study:
    plain = {each.name: row[each.name] for each in fields(Study) if each.name != "owner"}
    return Study(owner=read_user(row, "owner"), **plain)


def read_chapter(row: RowMapping) -> Chapter:
    return Chapter(**{each.name: row[each.name] for each in fields(Chapter)})
