"""What can be sent below the level of routes and messages, and floods."""

import asyncio
import json

from websockets.frames import Frame, Opcode

from costly.case import case
from costly.stage import Stage

_MB = 1_000_000


def _frame(opcode: Opcode, data: bytes = b"", fin: bool = True) -> bytes:
    return Frame(opcode, data, fin).serialize(mask=True)


@case(limits=True)
async def http(stage: Stage) -> None:
    start = b"POST /api/v1/records/sgf HTTP/1.1\r\nHost: x\r\n"
    async with stage.measure("sixty half-sent bodies of 16 MB"):
        half = start + b"Content-Length: 16000000\r\n\r\n" + b" " * 15 * _MB
        await asyncio.gather(*(stage.send_raw(half) for _ in range(60)))
    async with stage.measure("1,100 half-sent heads of 31 KB"):
        writers = [(await stage.send_raw(start + b"Cookie: " + b"a" * 31_000))[1] for _ in range(1100)]
        for writer in writers:
            writer.close()
    for name, data in {
        "a head of 16 MB": start + b"a:b\r\n" * 3 * _MB,
        "a body in a million chunks": start + b"Transfer-Encoding: chunked\r\n\r\n" + b"1\r\n \r\n" * _MB,
        "100,000 pipelined requests": b"GET /healthz HTTP/1.1\r\n\r\n" * 100_000,
    }.items():
        async with stage.measure(name):
            await stage.send_raw(data)
    async with stage.measure("30 KB of query, and of cookies"):
        await stage.send_raw(b"GET /api/v1/games?" + b"a=&" * 10_000 + b" HTTP/1.1\r\n\r\n")
        await stage.call("GET /me", headers={"Cookie": ";".join(f"wuzi_token_{n}=a" for n in range(1500))})
        await asyncio.sleep(0.5)
    async with stage.measure("30 KB of distinct query parameters"):
        query = b"&".join(b"%x" % number for number in range(7000))
        await (await stage.send_raw(b"GET /api/v1/games?" + query + b" HTTP/1.1\r\n\r\n"))[0].readline()


@case(limits=True)
async def sockets(stage: Stage) -> None:
    huge = b'{"id":1,"type":"ping","padding":[%b]}' % b",".join([b"1"] * 2 * _MB)
    for name, data in {
        "messages of 4 MB": _frame(Opcode.TEXT, huge) * 2,
        "half-sent frames of 4 MB": _frame(Opcode.TEXT, huge)[:-1],
        "200,000 pings": _frame(Opcode.PING) * 200_000,
        "200,000 empty fragments": _frame(Opcode.TEXT, fin=False) + _frame(Opcode.CONT, fin=False) * 200_000,
        "200,000 empty messages": _frame(Opcode.TEXT) * 200_000,
        "20,000 requests": _frame(Opcode.TEXT, json.dumps({"type": "watch_lobby", "id": 1}).encode())
        * 20_000,
    }.items():
        session = (await stage.call("POST /guests")).json()
        visitors = [await stage.connect(session) for _ in range(20)]
        async with stage.measure(f"{name} on each of a user's 20 sockets"):
            for visitor in visitors:
                visitor.socket.transport.write(data)
            await asyncio.sleep(2)
        for visitor in visitors:
            visitor.socket.transport.abort()


@case()
async def complaints(stage: Stage) -> None:
    guest, wrong = await stage.guest(), [1] * 8000
    async with stage.measure("a message with 8,000 mistakes"):
        await guest.ask("seek", settings={"setup": {"moves": wrong}}, expect="invalid_point")
        await guest.ask("propose", game="g", version=0, points=wrong, expect="invalid_point")
    async with stage.measure("a body with 8,000 mistakes"):
        await stage.call("POST /positions", {"setup": {"moves": wrong}}, expect="invalid_point")
    async with stage.measure("a body with 1,700 unknown fields"):
        await stage.call("POST /positions", dict.fromkeys(map(str, range(1700)), 1), expect="invalid_request")
