"""The transaction in which a sanction is imposed or lifted, audited, and told to the person."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import replace

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.store import silences
from wuzi.store.audit import Entry, Place, record, record_all, without_triggers
from wuzi.store.chat import ChatRow
from wuzi.store.db.database import Database, Step, upsert
from wuzi.store.db.rows import User, read_user
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members, pupils
from wuzi.store.db.tables.moderation import audit, held_names, reports
from wuzi.store.moderation import lines
from wuzi.store.user_notices import tell
from wuzi.store.users import Account, name_key, read_account, replace_password


class ReportClosed(Exception):
    """Somebody else has dealt with the report, and nothing was written."""


class Acting:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def lock(self, user_id: int) -> Account | None:
        """Deleted or not. Nobody else can change the user, or their role, until this transaction ends."""
        # Not FOR UPDATE, which would also hold up rows that only refer to the user, such as a new game.
        query = select(users).where(users.c.id == user_id).with_for_update(key_share=True)
        row = (await self.connection.execute(query)).mappings().first()
        return None if row is None else read_account(row)

    async def owner_of(self, account: Account) -> Account | None:
        rows = await self.connection.execute(select(users).where(users.c.id == (account.owner_id or 0)))
        return next(map(read_account, rows.mappings()), None)

    async def sees_real_names(self, user: User) -> bool:
        """A pupil sees their own, and a leader those of their pupils."""
        member = club_members.c
        led = select(member.club_id).where(member.user_id == user.id, member.role == "leader")
        seen = exists().where((pupils.c.user_id == user.id) | pupils.c.club_id.in_(led))
        return bool(await self.connection.scalar(select(seen)))

    async def silence(self, place: Place, user: User, until: int) -> None:
        await silences.impose(self.connection, place, user, until)

    async def unsilence(self, place: Place, user: User, now: int) -> bool:
        """False if the user was not silenced there."""
        return await silences.lift(self.connection, place, user, now)

    async def remove_line(self, place: Place, line: ChatRow) -> bool:
        """False if it is gone already."""
        return await lines.remove_line(self.connection, place.kind, line)

    async def set_muted(self, user: User, muted: bool, until: int | None = None) -> None:
        await self._set(user, muted=muted, muted_until=until)

    async def set_role(self, user: User, role: str) -> None:
        await self._set(user, role=role)

    async def set_banned(self, user: User, banned: bool, entry: Entry) -> None:
        """A ban takes the user's bots along, each with a copy of `entry`. Its end lets only those go."""
        query = update(users).where(users.c.owner_id == user.id, ~users.c.deleted, users.c.banned != banned)
        if not banned:
            bans = select(audit.c.detail).where(audit.c.user_id == users.c.id, audit.c.act == "ban")
            query = query.where(bans.order_by(audit.c.id.desc()).limit(1).scalar_subquery().is_not(None))
        async with without_triggers(self.connection):
            await self.connection.execute(update(users).where(users.c.id == user.id).values(banned=banned))
            bots = await self.connection.execute(query.values(banned=banned).returning(users))
        passed_on = replace(entry, detail=user.name, report_id=None)
        await record_all(self.connection, [passed_on.about(read_user(row)) for row in bots.mappings()])

    async def rename(self, user: User, name: str) -> None:
        """Raises `Conflict` if the name is taken or held."""
        await self._set(user, name=name, name_key=name_key(name))

    async def hold_name(self, user: User, now: int) -> None:
        hold = upsert(self.connection, held_names).values(
            name_key=name_key(user.name), user_id=user.id, since=now
        )
        await self.connection.execute(hold.on_conflict_do_nothing())

    async def set_password(self, user: User, password_hash: str) -> None:
        await replace_password(self.connection, user, password_hash, keeping="")

    async def finish(self, entry: Entry, told: Collection[int], *, closes: bool = True) -> Entry:
        """Audit the act, tell those users, and close the entry's report."""
        entry = await record(self.connection, entry)
        await tell(self.connection, told, entry)
        if entry.report_id and closes:
            report = update(reports).where(reports.c.id == entry.report_id)
            await self.connection.execute(report.values(outcome_id=entry.id, updated_at=entry.at))
        return entry

    async def free_name_if_cleared(self, user_id: int) -> None:
        """A user who deleted their account while reported loses the name only if a report was upheld."""
        dismissed = exists().where(audit.c.id == reports.c.outcome_id, audit.c.act == "dismiss")
        await self.connection.execute(
            delete(held_names).where(
                held_names.c.user_id == user_id,
                exists().where(users.c.id == user_id, users.c.deleted, ~users.c.muted, ~users.c.banned),
                ~exists().where(reports.c.user_id == user_id, ~dismissed),
                ~exists().where(audit.c.user_id == user_id, audit.c.act.in_(["rename", "mute", "ban"])),
            )
        )

    async def _set(self, user: User, **values: object) -> None:
        async with without_triggers(self.connection):
            await self.connection.execute(update(users).where(users.c.id == user.id).values(values))


class SanctionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    @asynccontextmanager
    async def acting(
        self, report_id: int | None = None, claim: Step[None] | None = None
    ) -> AsyncIterator[Acting]:
        """Raises `ReportClosed` unless the report is open. `claim` runs first, and may refuse by raising."""
        async with self._database.write() as connection:
            if claim:
                await claim(connection)
            if report_id:
                is_open = select(reports.c.id).where(
                    reports.c.id == report_id, reports.c.outcome_id.is_(None)
                )
                if await connection.scalar(is_open.with_for_update()) is None:
                    raise ReportClosed
            yield Acting(connection)

    async def end_mutes(self, now: int) -> None:
        """Clear the flag of mutes that have run out, which is no act. They had no effect any more."""
        over = users.c.muted_until <= now
        async with self._database.read() as connection:
            user_ids = (await connection.scalars(select(users.c.id).where(over).limit(200))).all()
        if user_ids:
            async with self._database.write() as connection, without_triggers(connection):
                lift = update(users).where(users.c.id.in_(user_ids), over)
                await connection.execute(lift.values(muted=False, muted_until=None))
