"""What moderators read: reports in their context, a user's conduct, and the audit."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from wuzi.protocol.errors import Rejection
from wuzi.protocol.moderation import (
    AuditPage,
    AuditQuery,
    Complaint,
    Conduct,
    ReportPage,
    ReportQuery,
    ReportView,
    Sanction,
)
from wuzi.protocol.views import ChatLine
from wuzi.services.accounts.user_text import tidy
from wuzi.services.accounts.views import user_view
from wuzi.services.history.cursors import NUMBER, next_cursor, read_cursor
from wuzi.services.moderation.protection import is_staff, owner_of
from wuzi.services.moderation.views import entry_view, place_view
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.views import summary_view
from wuzi.store.audit import AuditStore
from wuzi.store.chat import ChatRow
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore
from wuzi.store.moderation.lines import LineStore
from wuzi.store.moderation.reports import Report, ReportStore
from wuzi.store.users import Account, UserStore
from wuzi.system.pacing import paced

SANCTIONS_SHOWN = 20
# Not silences. Anybody can open a tournament, and so could stain a stranger's record or bury a friend's.
_SANCTIONS = (*get_args(Sanction), "remove_set", "remove_study")


@dataclass(kw_only=True)
class ReportQueue:
    store: ReportStore
    lines: LineStore
    audit: AuditStore
    users: UserStore
    games: GameStore
    time: TimeSource

    async def page(self, moderator: User, query: ReportQuery) -> ReportPage:
        is_open, limit = query.status == "open", query.limit
        found = await self.store.page(
            moderator.id, is_open=is_open, user_id=query.user, past=_number(query.cursor), limit=limit + 1
        )
        return ReportPage(
            items=await self._views(found[:limit]),
            next_cursor=next_cursor(found, limit, lambda report: (report.outcome_id or report.id,)),
            open=await self.store.count_open(moderator.id),
        )

    async def one(self, moderator: User, id: int) -> ReportView:
        return (await self._views([await self.find(id, moderator.id)]))[0]

    async def find(self, id: int, moderator_id: int | None) -> Report:
        """A report about a moderator is hidden from them. The operator, who has no id, finds any."""
        if (report := await self.store.get(id, moderator_id)) is None:
            raise Rejection("report_not_found", "There is no such report.")
        return report

    async def conduct(self, name: str) -> Conduct:
        """Also by a held name, or by `#` and an id, to find somebody who was renamed or has gone."""
        name = name.strip()
        if number := re.fullmatch("#([0-9]{1,18})", name):
            account = next(iter(await self.users.even_if_deleted([int(number[1])])), None)
        else:
            account = await self.users.by_name(name) or await self.users.by_held_name(name)
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        return await self._conduct(account)

    async def audit_page(self, query: AuditQuery) -> AuditPage:
        found = await self.audit.latest(
            query.limit + 1, user_id=query.user, actor_id=query.actor, before=_number(query.cursor)
        )
        return AuditPage(
            items=[entry_view(entry) for entry in found[: query.limit]],
            next_cursor=next_cursor(found, query.limit, lambda entry: (entry.id,)),
        )

    async def _conduct(self, account: Account) -> Conduct:
        user, owner = account.user, await owner_of(self.users, account)
        is_muted = account.is_muted(self.time.now())
        sanctions = await self.audit.latest(SANCTIONS_SHOWN, user_id=user.id, acts=_SANCTIONS)
        return Conduct(
            user=user_view(user),
            role=account.role_in_force,
            protected=user.is_computer or is_staff(account, owner),
            deleted=account.deleted,
            banned=account.banned,
            muted=is_muted,
            muted_until=account.muted_until if is_muted else None,
            created_at=account.created_at,
            owner=user_view(owner.user) if owner else None,
            bots=[user_view(bot) for bot in await self.users.bots_of(user)],
            sanctions=[entry_view(entry) for entry in sanctions],
        )

    async def _views(self, reports: Sequence[Report]) -> list[ReportView]:
        complaints = await self.store.complaints([report.id for report in reports])
        outcomes = await self.audit.by_ids([report.outcome_id for report in reports if report.outcome_id])
        accused = await self.users.even_if_deleted([report.user_id for report in reports if report.user_id])
        conduct = {account.user.id: await self._conduct(account) for account in accused}
        game_ids = {each.id: each.place.id for each in reports if each.place and each.place.kind == "game"}
        games = {
            game.id: summary_view(game) async for game in paced(await self.games.many(game_ids.values()))
        }
        in_chat = await self._still_in_chat(reports)
        return [
            ReportView(
                id=report.id,
                kind=report.kind,
                created_at=report.created_at,
                name=report.user_name,
                accused=conduct.get(report.user_id or 0),
                place=place_view(report.place),
                line=report.line_id,
                line_in_chat=report.id in in_chat,
                lines=[ChatLine(**line._replace(text=tidy(line.text))._asdict()) for line in report.lines],
                game=games.get(game_ids.get(report.id, "")),
                complaints=[
                    Complaint(by=user_view(by), reason=reason, note=note, at=at)
                    for by, reason, note, at in complaints[report.id]
                ],
                outcome=entry_view(outcomes[report.outcome_id]) if report.outcome_id else None,
            )
            async for report in paced(reports)
        ]

    async def _still_in_chat(self, reports: Sequence[Report]) -> set[int]:
        """The ids of the reports whose line can still be removed."""
        by_kind = defaultdict[str, dict[ChatRow, int]](dict)
        for report in reports:
            if report.place and report.line:
                by_kind[report.place.kind][report.line] = report.id
        return {
            ids[line] for kind, ids in by_kind.items() for line in await self.lines.still_there(kind, ids)
        }


def _number(cursor: str | None) -> int | None:
    return next(map(int, read_cursor(cursor, NUMBER)), None)
