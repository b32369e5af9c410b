"""Routes for blocking other users."""

from wuzi.api.context import Caller, Use, required
from wuzi.api.routers import api_router
from wuzi.protocol.rest import Blocks

router = api_router("accounts")


@router.get("/me/blocks")
async def blocked_users(caller: Caller, services: Use) -> Blocks:
    return Blocks(names=await services.blocking.blocked_names(required(caller).user))


@router.put("/me/blocks/{name}", status_code=204)
async def block(name: str, caller: Caller, services: Use) -> None:
    """You will not see that user's chat, and neither of you can play or follow the other."""
    await services.blocking.block(required(caller).user, name)


@router.delete("/me/blocks/{name}", status_code=204)
async def unblock(name: str, caller: Caller, services: Use) -> None:
    await services.blocking.unblock(required(caller).user, name)
