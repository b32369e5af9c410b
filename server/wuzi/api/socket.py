"""The WebSocket, whose requests are answered one at a time."""

import asyncio
import time
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect, status
from pydantic import TypeAdapter, ValidationError

from wuzi.api.context import Services, address_of, identify, required, services_of
from wuzi.api.dispatch import Timing, dispatch
from wuzi.api.errors import as_rejection, error_response
from wuzi.api.oversized import oversized_id
from wuzi.api.routers import API_PREFIX, api_router
from wuzi.api.transport import Transport
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import ErrorReply
from wuzi.protocol.requests import Request, RequestId, TurnRequest, parse_request, salvage_id
from wuzi.protocol.views import View
from wuzi.services.node.hub import Client
from wuzi.store.db.database import Unavailable

router = api_router()

# Seconds. Even a refusal costs something, so a socket that is past its limit waits this long after each.
_PAUSE = 0.02
# A large answer counts as one more message for each so many bytes.
_BYTES_PER_CHARGE = 32 * 1024
_FLAG = TypeAdapter(bool)


async def connect(socket: WebSocket) -> None:
    try:
        attend = _FLAG.validate_python(socket.query_params.get("attend", False))
    except ValidationError:
        return await socket.close(status.WS_1008_POLICY_VIOLATION, "attend: Say true or false.")
    services, transport = await services_of(socket), Transport.of(socket)
    transport.time_arrivals(services.time.arrival)
    try:
        identity = required(await identify(socket))
        client = Client(identity.user, identity.token_hash, address_of(socket), transport)
        client.attends = frozenset() if attend else None
        services.presence.connect(client)
    except (Rejection, Unavailable) as error:
        denial = error_response(rejection := as_rejection(error))
        if rejection.code == "guests_off":
            denial.status_code = 401  # after a 403, a released client would go on reconnecting for ever
        return await socket.send_denial_response(denial)
    try:
        with suppress(WebSocketDisconnect, OSError):
            await socket.accept()
            client.reply([])
            # In a task of its own, or each request would be woken through every layer of middleware, twice.
            await asyncio.create_task(_answer_all(transport, client, services))
    finally:
        services.engine_jobs.leave_all(client)
        services.presence.disconnect(client)


# A plain route, since FastAPI would spend as long on its one parameter as the sign-in takes.
router.add_websocket_route(f"{API_PREFIX}/ws", connect)


async def _answer_all(transport: Transport, client: Client, services: Services) -> None:
    while (frame := await transport.receive())["type"] == "websocket.receive":
        client.hold()
        timing = Timing(transport.arrivals[0], transport.lag)
        replies = await _answer(frame.get("text"), client, timing, services)
        del transport.arrivals[0]
        frames = [reply.frame() for reply in replies]
        client.reply(frames)
        if len(frames[-1]) >= _BYTES_PER_CHARGE:
            services.limits.messages.spend(client.user.id, len(frames[-1]) // _BYTES_PER_CHARGE)
        if isinstance(replies[-1], ErrorReply) and services.limits.messages.is_spent(client.user.id):
            await asyncio.sleep(_PAUSE)
        elif not transport.queue.empty():  # a flood of quick requests must not starve other sockets
            await asyncio.sleep(0)


async def _answer(text: str | None, client: Client, timing: Timing, services: Services) -> list[View]:
    began = time.perf_counter()
    try:
        request = _parse(text, client, services)
        replies = await _dispatch_within_limit(request, client, timing, services)
    except Exception as error:
        rejection = as_rejection(error)
        services.metrics.errors.labels(rejection.code).inc()
        return [
            ErrorReply(
                id=_id_of(text, services.limits.settings.message_bytes),
                code=rejection.code,
                message=str(rejection),
                retry_after=rejection.retry_after,
            )
        ]
    if request.type == "move":
        services.metrics.moves.observe(time.perf_counter() - began)
    return replies


def _id_of(text: str | None, max_bytes: int) -> RequestId | None:
    return oversized_id(text) if text and len(text.encode()) > max_bytes else salvage_id(text)


def _parse(text: str | None, client: Client, services: Services) -> Request:
    try:
        return parse_request(text, services.limits.settings.message_bytes)
    except Rejection:
        services.limits.messages.take(client.user.id)
        raise


async def _dispatch_within_limit(
    request: Request, client: Client, timing: Timing, services: Services
) -> list[View]:
    """A legal move is never limited, since the clock would go on running. A refused one counts."""
    if not isinstance(request, TurnRequest):
        services.limits.messages.take(client.user.id)
        return await dispatch(request, client, timing, services)
    try:
        return await dispatch(request, client, timing, services)
    except Rejection:
        services.limits.messages.take(client.user.id)
        raise
