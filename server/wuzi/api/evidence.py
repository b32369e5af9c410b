"""Routes for evidence of engine use. They are for moderators and, with a `tournament`, for its directors."""

from wuzi.api.context import Caller, Use, required
from wuzi.api.routers import api_router
from wuzi.protocol.evidence import Evidence, EvidenceRequest

router = api_router("moderation")


@router.get("/users/{name}/evidence")
async def evidence(name: str, caller: Caller, services: Use, tournament: str | None = None) -> Evidence:
    """The latest report, or how far it has come."""
    return await services.inquiries.show(required(caller), name, tournament)


@router.post("/users/{name}/evidence", status_code=202)
async def ask_for_evidence(
    name: str, caller: Caller, services: Use, form: EvidenceRequest | None = None
) -> Evidence:
    """Have the player's recent games measured, which can take minutes. Asking is written to the audit."""
    return await services.inquiries.ask(required(caller), name, form or EvidenceRequest())
