"""The times when no node was running, which slow games get back."""

from typing import NamedTuple

from sqlalchemy import BindParameter, ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.db.database import upsert
from wuzi.store.db.tables.operating import heartbeats, outages

_LATEST = select(outages.c.ended_at, outages.c.total).order_by(outages.c.ended_at.desc()).limit(1)


class Downtime(NamedTuple):
    """When the last outage ended, and the milliseconds of all of them."""

    until: int = 0
    total: int = 0


def total_downtime(by: BindParameter[int] | None = None) -> ColumnElement[int]:
    """The milliseconds of all outages, or of those that had ended `by` a time."""
    query = _LATEST.with_only_columns(outages.c.total)
    return func.coalesce(
        (query if by is None else query.where(outages.c.ended_at <= by)).scalar_subquery(), 0
    )


async def note_outage(connection: AsyncConnection, now: int, gap: int) -> Downtime:
    """Record that an outage ends `now`, if all nodes have stopped, or been silent for longer than `gap`.

    Nodes that come back together agree on when it began, which is the key. So it is recorded once.
    """
    beats = (await connection.execute(select(heartbeats.c.at, heartbeats.c.stopped))).all()
    before = await _latest(connection)
    began_at = max(before.until, max((at for at, _ in beats), default=now))
    if now - began_at <= (0 if all(stopped for _, stopped in beats) else gap):
        return before
    row = {"began_at": began_at, "ended_at": now, "total": before.total + now - began_at}
    await connection.execute(upsert(connection, outages).on_conflict_do_nothing(), row)
    return await _latest(connection)


async def _latest(connection: AsyncConnection) -> Downtime:
    return Downtime(*(await connection.execute(_LATEST)).first() or ())
