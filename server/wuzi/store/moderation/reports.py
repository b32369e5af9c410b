"""Reports. All complaints about one thing share a report, which keeps its own copy of the evidence."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Row, RowMapping, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import Place, place_columns, read_place
from wuzi.store.chat import ChatRow
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import User, read_user, user_columns
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.moderation import complaints, reports
from wuzi.store.db.tables.play import games
from wuzi.system.pacing import paced

_IS_OPEN = reports.c.outcome_id.is_(None)
_PLAIN = "subject", "kind", "created_at", "user_id", "user_name", "line_id"

# A whole gallery may report at once, and building a statement costs more than running it.
_COUNT_OPEN = select(func.count()).select_from(reports).where(_IS_OPEN)
_COUNT_OPEN_BY = _COUNT_OPEN.where(
    reports.c.id.in_(select(complaints.c.report_id).where(complaints.c.user_id == bindparam("user")))
)
_LOCK = (
    select(reports.c.id, reports.c.outcome_id)
    .where(reports.c.subject == bindparam("subject"))
    .with_for_update()
)
_COMPLAINERS = (
    select(complaints.c.user_id)
    .where(complaints.c.report_id == bindparam("report"))
    .order_by(complaints.c.at, complaints.c.user_id)
)
_COMPLAIN = insert(complaints)
_TOUCH = update(reports).where(reports.c.id == bindparam("report"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """`subject` is equal for all reports of one thing. `outcome_id` is the audit's entry that closed it."""

    subject: str
    kind: str
    created_at: int
    user_id: int | None
    user_name: str | None
    place: Place | None = None
    line_id: int | None = None
    lines: Sequence[ChatRow] = ()
    id: int = 0
    outcome_id: int | None = None

    @property
    def line(self) -> ChatRow | None:
        return next((line for line in self.lines if line.id == self.line_id), None)


class ComplaintRow(NamedTuple):
    by: User
    reason: str
    note: str
    at: int


class ReportStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, report: Report, complaint: ComplaintRow, *, most: int, reopens: bool) -> None:
        """A person's second complaint changes nothing.

        Nor does one past the `most` for a report, unless it reopens it. It then replaces the oldest.
        """
        by, reason, note, at = complaint
        async with self._database.write() as connection:
            found = (await connection.execute(_LOCK, {"subject": report.subject})).first()
            id, outcome_id = found or await _open(connection, report)
            so_far = (await connection.scalars(_COMPLAINERS, {"report": id})).all()
            is_reopened = reopens and outcome_id is not None
            if by.id in so_far or (len(so_far) >= most and not is_reopened):
                return
            if len(so_far) >= most:
                oldest = (complaints.c.report_id == id) & (complaints.c.user_id == so_far[0])
                await connection.execute(delete(complaints).where(oldest))
            await connection.execute(
                _COMPLAIN, {"report_id": id, "user_id": by.id, "reason": reason, "note": note, "at": at}
            )
            await connection.execute(
                _TOUCH, {"report": id, "updated_at": at, "outcome_id": None if reopens else outcome_id}
            )

    async def get(self, id: int, viewer_id: int | None) -> Report | None:
        query = select(reports).where(reports.c.id == id, _is_shown_to(viewer_id or 0))
        async with self._database.read() as connection:
            row = (await connection.execute(query)).mappings().first()
        return None if row is None else _read(row)

    async def page(
        self, viewer_id: int, *, is_open: bool, user_id: int | None, past: int | None, limit: int
    ) -> list[Report]:
        """Open ones by rising id, and closed ones by falling outcome id, from `past` that number on."""
        query = select(reports).where(_is_shown_to(viewer_id)).limit(limit)
        if user_id:
            query = query.where(reports.c.user_id == user_id)
        if is_open:
            query = query.where(_IS_OPEN, reports.c.id > (past or 0)).order_by(reports.c.id)
        else:
            outcome = reports.c.outcome_id
            query = query.where(outcome < past if past else outcome.is_not(None)).order_by(outcome.desc())
        async with self._database.read() as connection:
            return [_read(row) for row in (await connection.execute(query)).mappings()]

    async def count_open(self, viewer_id: int) -> int:
        async with self._database.read() as connection:
            return (await connection.execute(_COUNT_OPEN.where(_is_shown_to(viewer_id)))).scalar_one()

    async def count_open_by(self, user: User) -> int:
        async with self._database.read() as connection:
            return (await connection.execute(_COUNT_OPEN_BY, {"user": user.id})).scalar_one()

    async def complaints(self, report_ids: Collection[int]) -> dict[int, list[ComplaintRow]]:
        query = select(complaints, *user_columns(users, "by")).join(users)
        query = query.where(complaints.c.report_id.in_(report_ids)).order_by(complaints.c.at, users.c.id)
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        found = defaultdict[int, list[ComplaintRow]](list)
        async for row in paced(rows):
            complaint = ComplaintRow(read_user(row, "by"), row["reason"], row["note"], row["at"])
            found[row["report_id"]].append(complaint)
        return found


async def _open(connection: AsyncConnection, report: Report) -> Row[int, int | None]:
    """Its id and outcome. If another node has just made it, the update only locks that row."""
    row = {name: getattr(report, name) for name in _PLAIN} | place_columns(report.place)
    row["line_text"] = report.line and report.line.text
    row |= {"lines": [line._asdict() for line in report.lines], "updated_at": report.created_at}
    add = upsert(connection, reports).on_conflict_do_update(
        index_elements=["subject"], set_={"kind": reports.c.kind}
    )
    return (await connection.execute(add.returning(reports.c.id, reports.c.outcome_id), row)).one()


def _is_shown_to(viewer_id: int) -> ColumnElement[bool]:
    """A moderator does not see reports of them or their bots, or those of their games that accuse nobody."""
    is_own = (users.c.id == viewer_id) | (users.c.owner_id == viewer_id)
    in_own_game = exists().where(
        reports.c.user_id.is_(None),
        games.c.id == reports.c.place_id,
        users.c.id.in_([games.c.seat0_user_id, games.c.seat1_user_id]),
        is_own,
    )
    return ~exists().where(users.c.id == reports.c.user_id, is_own) & ~in_own_game


def _read(row: RowMapping) -> Report:
    return Report(
        **{name: row[name] for name in (*_PLAIN, "id", "outcome_id")},
        place=read_place(row),
        lines=[ChatRow(**line) for line in row["lines"]],
    )
