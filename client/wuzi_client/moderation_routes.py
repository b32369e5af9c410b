"""The methods of `Rest` for reports, notices, moderators, and those who run a tournament or a club."""

from collections.abc import AsyncIterator
from typing import Literal

from wuzi.protocol.moderation import (
    MAX_REPORTS_PAGE,
    ActDone,
    ActKind,
    AuditEntry,
    AuditPage,
    Conduct,
    Notices,
    PlaceKind,
    ReportKind,
    ReportPage,
    ReportReason,
    ReportView,
    Silences,
    SilenceView,
)
from wuzi_client.base_rest import BaseRest, path_of
from wuzi_client.wire import encode, given


class ModerationRoutes(BaseRest):
    async def report(
        self,
        kind: ReportKind,
        reason: ReportReason,
        *,
        note: str = "",
        place: PlaceKind | None = None,
        line: int | None = None,
        name: str | None = None,
        game: str | None = None,
    ) -> None:
        """A line needs `place` and `line`, its id. A name needs `name`, and a game `game`."""
        body = given(kind=kind, reason=reason, note=note, place=place, line=line, name=name, game=game)
        await self._call("POST", "/reports", content=encode(body))

    async def notices(self) -> Notices:
        """What you have not acknowledged, and where you may not speak now."""
        return await self._get(Notices, "/me/notices")

    async def acknowledge(self, notice: int) -> None:
        await self._call("DELETE", path_of("me", "notices", notice))

    def reports(
        self, status: Literal["open", "closed"] = "open", *, user: int | None = None
    ) -> AsyncIterator[ReportView]:
        """For moderators. Open ones come oldest first, and closed ones newest first."""
        return self._pages(
            ReportPage, "/moderation/reports", {"status": status, "user": user}, MAX_REPORTS_PAGE
        )

    async def one_report(self, id: int) -> ReportView:
        return await self._get(ReportView, path_of("moderation", "reports", id))

    async def conduct(self, name: str) -> Conduct:
        """For moderators: a user's id, flags, bots and earlier sanctions."""
        return await self._get(Conduct, path_of("moderation", "users", name))

    def audit(self, *, user: int | None = None, actor: int | None = None) -> AsyncIterator[AuditEntry]:
        """For moderators. Newest first."""
        return self._pages(AuditPage, "/moderation/audit", {"user": user, "actor": actor})

    async def moderate(
        self,
        act: ActKind,
        *,
        reason: str = "",
        user: int | None = None,
        game: str | None = None,
        report: int | None = None,
        minutes: int | None = None,
        name: str | None = None,
    ) -> ActDone:
        """`user` is an id. A `report` is closed by any act but `remove_line`."""
        body = given(act=act, reason=reason, user=user, game=game, report=report, minutes=minutes, name=name)
        return await self._post(ActDone, "/moderation/acts", body)

    async def tournament_silences(self, id: str) -> list[SilenceView]:
        return (await self._get(Silences, path_of("tournaments", id, "silences"))).items

    async def silence_in_tournament(self, id: str, name: str, minutes: int = 15, reason: str = "") -> None:
        await self._silence("tournaments", id, name, minutes, reason)

    async def unsilence_in_tournament(self, id: str, name: str) -> None:
        await self._call("DELETE", path_of("tournaments", id, "silences", name))

    async def club_silences(self, id: str) -> list[SilenceView]:
        return (await self._get(Silences, path_of("clubs", id, "silences"))).items

    async def silence_in_club(self, id: str, name: str, minutes: int = 15, reason: str = "") -> None:
        await self._silence("clubs", id, name, minutes, reason)

    async def unsilence_in_club(self, id: str, name: str) -> None:
        await self._call("DELETE", path_of("clubs", id, "silences", name))

    async def _silence(self, places: str, id: str, name: str, minutes: int, reason: str) -> None:
        body = encode({"minutes": minutes, "reason": reason})
        await self._call("PUT", path_of(places, id, "silences", name), content=body)
