"""FastAPI sending as many frames as Wuzi does, about as large, with no rules and nothing stored."""

import json
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect

app = FastAPI()
rooms: dict[str, list[WebSocket]] = {}
PADDING = "x" * 450


@app.websocket("/{room}")
async def relay(socket: WebSocket, room: str) -> None:
    await socket.accept()
    rooms.setdefault(room, []).append(socket)
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            move = json.loads(await socket.receive_text())
            await socket.send_text(json.dumps({"type": "ok", "id": move["id"]}))
            event = json.dumps(
                {"type": "event", "version": move["version"] + 1, "point": move["point"], "padding": PADDING}
            )
            for player in rooms[room]:
                await player.send_text(event)


if __name__ == "__main__":
    uvicorn.run(
        app, port=int(sys.argv[1]), log_level="critical", ws="websockets-sansio", ws_per_message_deflate=False
    )
