"""What follows a guest who takes their games along to an account."""

from dataclasses import replace

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store.audit import Actor, Entry, read_entry
from wuzi.store.db.rows import User
from wuzi.store.db.tables.moderation import audit, reports, walkouts
from wuzi.store.moderation.acting import Acting
from wuzi.store.silences import copy_silences


async def carry_sanctions(connection: AsyncConnection, guest: User, account: User, now: int) -> None:
    await copy_silences(connection, guest, account, now)
    await connection.execute(
        update(walkouts).where(walkouts.c.user_id == guest.id).values(user_id=account.id)
    )
    is_open = (reports.c.user_id == guest.id) & reports.c.outcome_id.is_(None) & (reports.c.kind != "name")
    await connection.execute(update(reports).where(is_open).values(user_id=account.id))

    acting = Acting(connection)
    old, new = await acting.lock(guest.id), await acting.lock(account.id)
    if old and new and old.is_muted(now) and not new.is_muted_through(old.muted_until):
        await acting.set_muted(account, True, old.muted_until)
        mutes = select(audit).where(audit.c.user_id == guest.id, audit.c.act == "mute")
        row = (await connection.execute(mutes.order_by(audit.c.id.desc()).limit(1))).mappings().first()
        # A mute from before there was an audit was an operator's.
        entry = read_entry(row) if row else Entry(at=now, actor=Actor("sql", None), act="mute")
        entry = replace(entry.about(account), at=now, detail=guest.name, report_id=None)
        await acting.finish(entry, [account.id])
