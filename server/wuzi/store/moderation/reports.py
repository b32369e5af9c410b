"""Reports. All complaints about one thing share a report, which keeps its own copy of the evidence."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, RowMapping, exists, func, select, update

from wuzi.store.audit import Place, place_columns, read_place
from wuzi.store.chat import ChatRow
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import User, read_user, user_columns
from wuzi.store.db.tables import complaints, reports, users
from wuzi.system.pacing import paced

_IS_OPEN = reports.c.outcome_id.is_(None)
_PLAIN = "subject", "kind", "created_at", "user_id", "user_name", "line_id"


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
        """A person's second complaint changes nothing, and nor does one past the `most` for a report."""
        row = {name: getattr(report, name) for name in _PLAIN} | place_columns(report.place)
        row["line_text"] = report.line and report.line.text
        row |= {"lines": [line._asdict() for line in report.lines], "updated_at": report.created_at}
        async with self._database.write() as connection:
            # The update changes nothing. It locks the row that is there, and gives its id.
            add = upsert(connection, reports).values(row)
            add = add.on_conflict_do_update(index_elements=["subject"], set_={"kind": report.kind})
            id = (await connection.execute(add.returning(reports.c.id))).scalar_one()
            so_far = select(func.count()).where(complaints.c.report_id == id)
            if (await connection.execute(so_far)).scalar_one() >= most:
                return
            by, reason, note, at = complaint
            said = upsert(connection, complaints).values(
                report_id=id, user_id=by.id, reason=reason, note=note, at=at
            )
            if await connection.scalar(said.on_conflict_do_nothing().returning(complaints.c.report_id)):
                fresh = {"updated_at": at} | ({"outcome_id": None} if reopens else {})
                await connection.execute(update(reports).where(reports.c.id == id).values(fresh))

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
        return await self._count(_is_shown_to(viewer_id))

    async def count_open_by(self, user: User) -> int:
        own = select(complaints.c.report_id).where(complaints.c.user_id == user.id)
        return await self._count(reports.c.id.in_(own))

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

    async def _count(self, which: ColumnElement[bool]) -> int:
        query = select(func.count()).select_from(reports).where(_IS_OPEN, which)
        async with self._database.read() as connection:
            return (await connection.execute(query)).scalar_one()


def _is_shown_to(viewer_id: int) -> ColumnElement[bool]:
    """A moderator does not learn who has reported them or their bots."""
    is_own = (users.c.id == viewer_id) | (users.c.owner_id == viewer_id)
    return ~exists().where(users.c.id == reports.c.user_id, is_own)


def _read(row: RowMapping) -> Report:
    return Report(
        **{name: row[name] for name in (*_PLAIN, "id", "outcome_id")},
        place=read_place(row),
        lines=[ChatRow(**line) for line in row["lines"]],
    )
