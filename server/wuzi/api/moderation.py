"""Routes for reports, moderators, hosts who silence somebody, and the notices that come of it."""

from typing import Annotated

from fastapi import Path, Query, Request

from wuzi.api.context import Caller, Moderator, Use, address_of, required
from wuzi.api.routers import api_router
from wuzi.protocol.moderation import (
    Act,
    ActDone,
    AuditPage,
    AuditQuery,
    Conduct,
    NewReport,
    NewSilence,
    Notices,
    ReportPage,
    ReportQuery,
    ReportView,
    Silences,
)
from wuzi.store.audit import Actor

router = api_router("moderation")

RowId = Annotated[int, Path(ge=0, lt=2**63)]


@router.post("/reports", status_code=204)
async def report(form: NewReport, request: Request, caller: Caller, services: Use) -> None:
    """Tell the moderators of a line of chat, a name or a game. Doing so twice changes nothing."""
    await services.moderation.reporting.report(required(caller).user, address_of(request), form)


@router.get("/me/notices")
async def notices(caller: Caller, services: Use) -> Notices:
    return await services.user_notices.of(required(caller).user.id)


@router.delete("/me/notices/{id}", status_code=204)
async def acknowledge_notice(id: RowId, caller: Caller, services: Use) -> None:
    await services.user_notices.acknowledge(required(caller).user.id, id)


@router.get("/moderation/reports")
async def reports(moderator: Moderator, query: Annotated[ReportQuery, Query()], services: Use) -> ReportPage:
    return await services.moderation.queue.page(moderator, query)


@router.get("/moderation/reports/{id}")
async def one_report(moderator: Moderator, id: RowId, services: Use) -> ReportView:
    return await services.moderation.queue.one(moderator, id)


@router.get("/moderation/users/{name}")
async def conduct(_: Moderator, name: str, services: Use) -> Conduct:
    return await services.moderation.queue.conduct(name)


@router.get("/moderation/audit")
async def audit(_: Moderator, query: Annotated[AuditQuery, Query()], services: Use) -> AuditPage:
    return await services.moderation.queue.audit_page(query)


@router.post("/moderation/acts")
async def moderate(moderator: Moderator, act: Act, services: Use) -> ActDone:
    """Act on a user, a game, a reported line or a report."""
    services.limits.moderator_acts.take(moderator.id)
    return await services.moderation.acts.carry_out(Actor.of(moderator), act)


def _add_silence_routes(kind: str) -> None:
    path = f"/{kind}s/{{id}}/silences"

    @router.get(path, name=f"{kind}_silences")
    async def silences(id: str, caller: Caller, services: Use) -> Silences:
        """Who may not speak there now. Only for those who run it."""
        return await services.moderation.silencing.listed(required(caller).user, kind, id)

    @router.put(f"{path}/{{name}}", name=f"silence_in_{kind}", status_code=204)
    async def silence(
        id: str, name: str, caller: Caller, services: Use, form: NewSilence | None = None
    ) -> None:
        """It replaces any silence of that user there."""
        await services.moderation.silencing.by_host(
            required(caller).user, kind, id, name, form or NewSilence()
        )

    @router.delete(f"{path}/{{name}}", name=f"unsilence_in_{kind}", status_code=204)
    async def unsilence(id: str, name: str, caller: Caller, services: Use) -> None:
        await services.moderation.silencing.by_host(required(caller).user, kind, id, name, None)


_add_silence_routes("tournament")
_add_silence_routes("club")
