"""A server on loopback that speaks like another release: the real one, with what it says rewritten."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

import uvicorn
from starlette.requests import Request
from starlette.responses import JSONResponse
from websockets.asyncio.client import connect


class OtherRelease:
    """An ASGI app. `rewrite(path, body)` changes each JSON body and frame, or gives None for a 404."""

    def __init__(self, site, rewrite):
        self._site, self._rewrite = site, rewrite
        self._sockets = []

    async def push(self, frame):
        for send in self._sockets:
            await send({"type": "websocket.send", "text": json.dumps(frame)})

    async def __call__(self, scope, receive, send):
        await (self._http if scope["type"] == "http" else self._socket)(scope, receive, send)

    async def _http(self, scope, receive, send):
        request = Request(scope, receive)
        answer = await self._site.http.request(
            request.method,
            f"{request.url.path}?{request.url.query}",
            content=await request.body(),
            headers={name: value for name, value in request.headers.items() if name != "host"},
        )
        self._site.http.cookies.clear()
        body = self._rewrite(request.url.path, answer.json())
        if body is None:
            body, status = {"error": {"code": "not_found", "message": "There is no such route."}}, 404
        else:
            status = answer.status_code if "error" in body else 200
        await JSONResponse(body, status)(scope, receive, send)

    async def _socket(self, scope, receive, send):
        async def forward():
            async for text in upstream:
                frame = self._rewrite(scope["path"], json.loads(text))
                await send({"type": "websocket.send", "text": json.dumps(frame)})

        headers = {"Authorization": dict(scope["headers"])[b"authorization"].decode()}
        url = f"ws://127.0.0.1:{self._site.port}{scope['path']}"
        async with connect(url, additional_headers=headers, proxy=None) as upstream:
            await receive()
            await send({"type": "websocket.accept"})
            self._sockets.append(send)
            forwarding = asyncio.create_task(forward())
            while text := (await receive()).get("text"):
                await upstream.send(text)
            self._sockets.remove(send)
            forwarding.cancel()
            await asyncio.gather(forwarding, return_exceptions=True)


@asynccontextmanager
async def other_release(site, rewrite):
    app = OtherRelease(site, rewrite)
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        app.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield app
        finally:
            server.should_exit = True
            await serving


def each_object(change):
    """A `rewrite` that passes every JSON object, however deep, through `change`."""

    def rewrite(path, value):
        if isinstance(value, list):
            return [rewrite(path, item) for item in value]
        if isinstance(value, dict):
            return change({key: rewrite(path, item) for key, item in value.items()})
        return value

    return rewrite
