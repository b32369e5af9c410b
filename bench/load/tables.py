"""Two players and a game, for each kind of server."""

import asyncio
import json
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from typing import Any

from load.wire import SocketIoWire, Wire
from wuzi import rules
from wuzi.players import GreedyPlayer, Turn
from wuzi.rules import Point, Rule, Settings, Started

Script = list[Point]


@cache
def scripts(longer_than: int) -> list[Script]:
    """Games that `greedy` played against itself and won, full of threats and legal under any rule.

    Call it before sockets open. It takes long enough for them to miss their pings.
    """
    found = list[Script]()
    for seed in count():
        player = GreedyPlayer(seed)
        game = rules.start(Started(at=0, settings=Settings(rule=Rule.RENJU, clock=None), solo=True))
        while game.result is None and len(game.plies) < 2 * longer_than + 20:
            for event in rules.decide(game, game.to_move, player.act(Turn.of(game, game.to_move, 0)), 0):
                game = rules.apply(game, event)
        if len(game.plies) > longer_than and game.winning_line:
            found.append([ply.point for ply in game.plies if ply.point])
        if len(found) == 8:
            break
    return found


async def post(port: int, path: str, body: object = None, token: str = "", method: str = "POST") -> Any:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    content = json.dumps(body)
    writer.write(
        f"{method} {path} HTTP/1.0\r\nContent-Type: application/json\r\n".encode()
        + (f"Authorization: Bearer {token}\r\n".encode() if token else b"")
        + f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
    )
    answer = await reader.read()
    writer.close()
    return json.loads(answer.partition(b"\r\n\r\n")[2])


class Table(ABC):
    """`on_seen` gets the seconds from a move's being sent to its arrival at the opponent."""

    on_seen: Callable[[float], None]

    def __init__(self, *wires: Wire) -> None:
        self.wires = wires
        self.script: Script = []
        self.played = 0
        self._sent_at: float | None = None

    @property
    def is_waiting(self) -> bool:
        return self._sent_at is not None

    @abstractmethod
    async def new_game(self, settings: dict[str, object]) -> None: ...

    @abstractmethod
    def _frame(self, point: Point) -> str: ...

    @abstractmethod
    def _shows_the_move(self, text: bytes) -> bool: ...

    async def begin(self, settings: dict[str, object], longer_than: int) -> None:
        self.stop_following()
        await self.new_game(settings)
        self.follow(longer_than)

    def stop_following(self) -> None:
        for wire in self.wires:
            wire.on_text = wire.inbox.put_nowait

    def follow(self, longer_than: int) -> None:
        """Choose the moves for a game that has just started, and listen for them."""
        self.script, self.played = random.choice(scripts(longer_than)), 0
        for seat, wire in enumerate(self.wires):
            wire.on_text = partial(self._hear, seat)

    def move(self) -> None:
        self._sent_at = time.perf_counter()
        self.wires[self.played % 2].send(self._frame(self.script[self.played]).encode())

    async def play(self, moves: int) -> None:
        """Each move as soon as the one before is seen."""
        done, last = asyncio.get_running_loop().create_future(), min(len(self.script), self.played + moves)
        self.on_seen = lambda _: self.move() if self.played < last else done.set_result(None)
        self.move()
        await asyncio.wait_for(done, 120)

    def _hear(self, seat: int, text: bytes) -> None:
        if self._shows_the_move(text) and seat != self.played % 2 and self._sent_at:
            took, self._sent_at = time.perf_counter() - self._sent_at, None
            self.played += 1
            self.on_seen(took)


async def reply_to(wire: Wire, **request: object) -> Any:
    wire.send(json.dumps({"id": "ask", **request}).encode())
    while (frame := json.loads(await wire.inbox.get())).get("id") != "ask":
        pass
    if frame["type"] == "error":
        raise RuntimeError(frame)
    return frame


async def visitor(port: int, name: str | None = None) -> Wire:
    """A guest, or a new user."""
    body = {"name": name, "password": "correct horse"}
    session = await post(port, f"/api/v1/{'users' if name else 'guests'}", body)
    return await Wire.open(port, "/api/v1/ws", session["token"])


class WuziTable(Table):
    game = ""

    async def new_game(self, settings: dict[str, object]) -> None:
        seat = None if settings.get("rated") else 0
        seek = await reply_to(
            self.wires[0], type="seek", settings=settings, seat=seat, opponent={"kind": "link"}
        )
        self.game = seek["seek"]
        await reply_to(self.wires[1], type="accept", seek=self.game)
        if seat is None:  # nobody chooses seats in a rated game, so a move out of turn has to find out
            self.wires[0].send(
                json.dumps({"id": "seat", "type": "pass", "game": self.game, "version": 0}).encode()
            )
            while (frame := json.loads(await self.wires[0].inbox.get())).get("id") != "seat":
                pass
            self.wires = self.wires[::-1] if frame["code"] == "not_your_turn" else self.wires

    def _frame(self, point: Point) -> str:
        return f'{{"type":"move","id":1,"game":"{self.game}","version":{self.played},"point":"{point}"}}'

    def _shows_the_move(self, text: bytes) -> bool:
        if text.startswith(b'{"type":"error"'):
            raise RuntimeError(text)
        return b'"kind":"moved"' in text and f'"version":{self.played + 1},'.encode() in text


class RelayTable(WuziTable):
    async def new_game(self, settings: dict[str, object]) -> None:
        """It knows no games."""

    def _shows_the_move(self, text: bytes) -> bool:
        return f'"version": {self.played + 1},'.encode() in text


class BoardgameTable(Table):
    """It speaks Socket.IO, as boardgame.io's own client does."""

    _matches = count()

    async def new_game(self, settings: dict[str, object]) -> None:
        self._match = f"match{next(self._matches)}"
        for seat, wire in enumerate(self.wires):
            wire.send(f'42/gomoku,["sync","{self._match}","{seat}",null,2]'.encode())
            while not (await wire.inbox.get()).startswith(b'42/gomoku,["sync"'):
                pass

    def _frame(self, point: Point) -> str:
        seat = str(self.played % 2)
        action = {"type": "MAKE_MOVE", "payload": {"type": "place", "args": list(point), "playerID": seat}}
        return f"42/gomoku,{json.dumps(['update', action, self.played, self._match, seat])}"

    def _shows_the_move(self, text: bytes) -> bool:
        return (
            f'"_stateID":{self.played + 1},'.encode() in text
            or f'"_stateID":{self.played + 1}}}'.encode() in text
        )


async def wuzi_table(port: int, number: int, *, registered: bool = False) -> Table:
    return WuziTable(*[await visitor(port, f"player{number}{seat}" if registered else None) for seat in "ab"])


async def relay_table(port: int, number: int) -> Table:
    return RelayTable(*[await Wire.open(port, f"/{number}") for _ in "ab"])


async def boardgame_table(port: int, _number: int) -> Table:
    wires = [await SocketIoWire.open(port, "/socket.io/?EIO=4&transport=websocket") for _ in "ab"]
    for wire in wires:
        wire.send(b"40/gomoku,")
        while not (await wire.inbox.get()).startswith(b"40/gomoku"):
            pass
    return BoardgameTable(*wires)
