"""Serving /openapi.json.

Working it out takes a second, which would hold up either the start or every game. So another process does
that, when somebody first asks.
"""

import asyncio
import logging

from starlette.requests import Request
from starlette.responses import Response

from wuzi.protocol.errors import Rejection
from wuzi.runners.runner import Runner, WorkerLost

logger = logging.getLogger(__name__)

_SECONDS = 120


class Description:
    def __init__(self) -> None:
        self._json: object = None
        self._working = asyncio.Lock()

    async def serve(self, _request: Request) -> Response:
        async with self._working:
            try:
                self._json = self._json or await _ask_a_worker()
            except (WorkerLost, OSError) as cause:
                logger.warning("The API could not be described: %r", cause)
                raise Rejection("unavailable", "The API could not be described.", retry_after=10) from None
        return Response(self._json, media_type="application/json")


async def _ask_a_worker() -> object:
    runner = Runner("wuzi.api.description_worker")
    try:
        async with asyncio.timeout(_SECONDS):
            return await runner.receive()
    finally:
        await runner.close()
