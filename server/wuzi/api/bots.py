"""Routes for a user's bots and their tokens."""

from fastapi import Request

from wuzi.api.context import Caller, Use, address_of, required
from wuzi.api.routers import api_router
from wuzi.protocol.rest import Bots, NewBot, NewBotToken

router = api_router("bots", prefix="/me/bots")


@router.get("")
async def my_bots(caller: Caller, services: Use) -> Bots:
    return await services.bots.owned_by(required(caller).user)


@router.post("", status_code=201)
async def create_bot(bot: NewBot, request: Request, caller: Caller, services: Use) -> NewBotToken:
    """Make a bot account, and give its first token."""
    return await services.bots.create(required(caller).user, bot.name, address_of(request))


@router.delete("/{name}", status_code=204)
async def delete_bot(name: str, caller: Caller, services: Use) -> None:
    """Its unfinished games are given up. Opponents keep their games, with the name removed."""
    await services.removal.erase(await services.bots.find(required(caller).user, name))


@router.post("/{name}/tokens", status_code=201)
async def create_bot_token(name: str, caller: Caller, services: Use) -> NewBotToken:
    return await services.bots.add_token(required(caller).user, name)


@router.delete("/{name}/tokens/{id}", status_code=204)
async def revoke_bot_token(name: str, id: str, caller: Caller, services: Use) -> None:
    """The sockets that were opened with it close."""
    await services.bots.revoke(required(caller).user, name, id)
