"""The WebSocket: requests are read and answered one at a time, while a second task writes."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from wuzi.api.context import Services, Use, identify, required
from wuzi.api.dispatch import dispatch
from wuzi.api.errors import as_rejection, error_response
from wuzi.api.transport import Link
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import ErrorReply
from wuzi.protocol.requests import TurnRequest, parse_request, salvage_id
from wuzi.protocol.views import View
from wuzi.services.hub import Client
from wuzi.store.database import Unavailable

router = APIRouter()


@router.websocket("/ws")
async def connect(socket: WebSocket, services: Use) -> None:
    link = Link.of(socket)
    try:
        identity = required(await identify(socket))
        client = Client(identity.user, identity.token_hash, link.cut)
        services.presence.connect(client)
    except (Rejection, Unavailable) as error:
        return await socket.send_denial_response(error_response(as_rejection(error)))
    try:
        with suppress(WebSocketDisconnect, OSError):
            await socket.accept()
            await _converse(socket, link, client, services)
    finally:
        services.analysis.leave(client)
        services.presence.disconnect(client)


async def _converse(socket: WebSocket, link: Link, client: Client, services: Services) -> None:
    writer = asyncio.create_task(_write(socket, client))
    try:
        while (frame := await socket.receive())["type"] == "websocket.receive":
            client.hold()
            replies = await _answer(frame.get("text"), client, link.lag, services)
            client.reply([reply.model_dump_json() for reply in replies])
            await asyncio.sleep(0)  # a flood of frames that need no waiting must not starve other sockets
    finally:
        writer.cancel()


async def _write(socket: WebSocket, client: Client) -> None:
    # The reader learns of a closed socket too, and cleans up.
    with suppress(WebSocketDisconnect, OSError, RuntimeError):
        while True:
            for frame in await client.take():
                await socket.send_text(frame)


async def _answer(text: str | None, client: Client, lag: int, services: Services) -> list[View]:
    try:
        request = parse_request(text)
        if not isinstance(request, TurnRequest):
            services.limits.messages.take(client.user.id)
        return await dispatch(request, client, lag, services)
    except Exception as error:
        rejection = as_rejection(error)
        return [
            ErrorReply(
                id=salvage_id(text),
                code=rejection.code,
                message=str(rejection),
                retry_after=rejection.retry_after,
            )
        ]
