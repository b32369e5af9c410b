"""Routes for the inbox."""

from typing import Annotated

from fastapi import Query

from wuzi.api.context import Caller, Use, required
from wuzi.api.routers import api_router
from wuzi.protocol.inbox import Inbox

router = api_router("inbox")


@router.get("/me/inbox")
async def inbox(caller: Caller, services: Use) -> Inbox:
    """What waits for you. The push `inbox_changed` says when to ask again."""
    return await services.inboxes.of(required(caller).user)


@router.delete("/me/inbox", status_code=204)
async def clear_inbox(
    caller: Caller, services: Use, until: Annotated[int | None, Query(ge=0)] = None
) -> None:
    """Dismiss all results and closed seeks. With an inbox's `at` as `until`, those that came later stay."""
    await services.inboxes.clear(required(caller).user, until)


@router.delete("/me/inbox/{id}", status_code=204)
async def dismiss_inbox_item(id: str, caller: Caller, services: Use) -> None:
    """Dismiss a result, a closed seek, homework or a notice. Doing so twice changes nothing."""
    await services.inboxes.dismiss(required(caller).user, id)
