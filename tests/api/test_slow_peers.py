"""Requests that stop halfway, answers that are never read, and floods below the level of messages."""

import asyncio
import json
import socket
from contextlib import suppress

import httpx
import pytest
from websockets import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.player import PATIENCE, Match
from tests.support.process import ServerProcess
from tests.support.site import failure

KB = 1024
GET = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
async def send(site):
    """Opens a connection of its own, sends the bytes, and gives its two ends."""
    writers = []

    async def send(data):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writers.append(writer)
        writer.write(data)
        return reader, writer

    yield send
    for writer in writers:
        writer.transport.abort()


def upload(length, *headers, path="/api/v1/records"):
    lines = f"POST {path} HTTP/1.1", "Host: x", f"Content-Length: {length}", *headers, "", ""
    return "\r\n".join(lines).encode()


async def refusal(reader):
    async with asyncio.timeout(PATIENCE):
        status = int((await reader.readuntil(b"\r\n\r\n")).split()[1])
        return status, json.loads(await reader.readuntil(b"}}"))["error"]["code"]


async def rest(reader):
    """All that comes until the server hangs up."""
    with suppress(ConnectionResetError):
        return await asyncio.wait_for(reader.read(), PATIENCE)
    return b""


async def until(is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():  # noqa: ASYNC110  (the server offers no event for these)
            await asyncio.sleep(0.005)


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.mark.parametrize("settings", [{"limits": {"slow_seconds": 0.3}}])
async def test_whatever_stops_halfway_is_closed_and_a_socket_is_not(site, send):
    match = await site.match()
    halves = [(await send(data))[0] for data in (b"GET / HTTP/1.1\r\nHost", upload(9000) + b"(;", b"\r\n")]
    silent, _ = await send(b"")
    refused, late = await send(upload(2, path="/nowhere"))
    assert await refusal(refused) == (404, "not_found")
    late.write(b"{}")
    assert [await refusal(reader) for reader in halves] == [(408, "too_slow")] * 3
    assert [await rest(reader) for reader in (*halves, silent, refused)] == [b""] * 5
    await match.play(Match.BLACK_WINS)


async def test_limits_are_judged_before_the_rest_is_sent(send):
    chunked = b"POST /api/v1/records HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    for start in [
        upload(5_000_000),
        upload(20_000, path="/api/v1/users"),
        b"GET /" + b"a" * 33 * KB,
        b"GET / HTTP/1.1\r\nCookie: " + b"a" * 33 * KB,
        b"GET / HTTP/1.1\r\n" + b"a: b\r\n" * 200,
        chunked + b"1\r\n \r\n" * 7000,
    ]:
        assert await refusal((await send(start))[0]) == (413, "too_large"), start[:50]
    assert (await rest((await send(GET * 1000))[0])).count(b"200 OK") < 20
    few, _ = await send(GET * 9 + GET.replace(b"Host", b"Connection: close\r\nHost"))
    assert (await rest(few)).count(b"200 OK") == 10


@pytest.mark.parametrize(
    "settings",
    [{"limits": {"address_bytes": 100 * KB, "node_bytes": 200 * KB}, "trusted_proxies": "127.0.0.1"}],
)
async def test_half_sent_bodies_are_bounded_for_an_address_and_for_all(site, send):
    buffers = site.services.limits.buffers

    async def half(address):
        return await send(upload(1000 * KB, f"X-Forwarded-For: {address}") + b" " * 100 * KB)

    _, first = await half("203.0.113.1")
    await until(lambda: buffers.total == 100 * KB)
    assert await refusal((await half("203.0.113.1"))[0]) == (429, "rate_limited")
    _, second = await half("203.0.113.2")
    await until(lambda: buffers.total == 200 * KB)
    assert await refusal((await half("203.0.113.3"))[0]) == (503, "server_busy")
    await site.match(Match.BLACK_WINS)
    first.close()
    second.close()
    await until(lambda: buffers.total == 0)


@pytest.mark.parametrize("settings", [{"limits": {"address_connections": 2, "node_connections": 2}}])
async def test_connections_are_capped_and_a_full_node_drops_the_stalest(site, send):
    await send(b"GET")
    await send(b"GET")
    assert failure(await site.http.get("/healthz")) == (429, "too_many_sockets")

    await site.restart(limits={"address_connections": 2, "node_connections": 3}, trusted_proxies="127.0.0.1")
    (stalest, _), (next_reader, next_writer), _ = [await send(GET[:9]) for _ in range(3)]
    assert (await site.http.get("/healthz")).status_code == 200
    assert await rest(stalest) == b""
    next_writer.write(GET[9:])
    assert b"200 OK" in await next_reader.readline()


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"limits": {"slow_seconds": 1}}])
async def test_an_answer_that_is_not_read_is_counted_and_then_dropped(site, send):
    body = json.dumps({"nodes": [{"comment": "x" * 15_000_000}]}).encode()
    reader, writer = await send(upload(len(body), path="/api/v1/records/sgf") + body)
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * KB)
    assert b"200 OK" in await reader.readline()
    await until(lambda: 0 < site.services.limits.buffers.total < 15_000_000)
    await until(lambda: site.services.limits.buffers.total == 0)
    assert len(await rest(reader)) < 15_000_000


@pytest.mark.parametrize("settings", [{"limits": {"address_bytes": 500 * KB}}])
async def test_half_sent_frames_are_bounded_and_floods_of_small_ones_close_their_socket(site):
    async def close_code(player, data):
        player.socket.transport.write(data)
        with pytest.raises(ConnectionClosed) as closed:
            await player.receive()
        return closed.value.rcvd.code

    buffers, half = site.services.limits.buffers, frame(Opcode.TEXT, b" " * 1000 * KB)[: 600 * KB]
    match, holder = await site.match(), await site.guest()
    holder.socket.transport.write(half)
    await until(lambda: buffers.total > 599 * KB)
    assert await close_code(await site.guest(), half[: 65 * KB]) == 1013
    holder.socket.transport.abort()
    await until(lambda: buffers.total == 0)

    begun = frame(Opcode.TEXT, b"{", fin=False)
    for flood in frame(Opcode.PING), frame(Opcode.PONG), frame(Opcode.CONT, fin=False):
        assert await close_code(await site.guest(), begun + flood * 250) == 1008

    dawdler = await site.guest()
    link = site.link_to(dawdler)
    dawdler.socket.transport.write(begun)
    await until(lambda: link.frames)
    for _ in range(2):
        link.stop_keepalive()
        link.send_keepalive_ping()
    assert await close_code(dawdler, b"") == 1008
    await match.play(Match.BLACK_WINS)


async def test_a_burst_is_answered_in_order_and_nonsense_counts_toward_the_limit(site):
    player = await site.guest()
    pings = [json.dumps({"type": "ping", "id": id, "padding": "x" * id * 9}).encode() for id in range(200)]
    too_large = json.dumps({"padding": "五" * 100_000, "id": "last"}, ensure_ascii=False).encode()
    player.socket.transport.write(b"".join(frame(Opcode.TEXT, data) for data in [*pings, too_large]))
    replies = [await player.receive() for _ in range(201)]
    assert [reply["id"] for reply in replies] == [*range(200), "last"]
    assert (replies[-2]["type"], replies[-1]["code"]) == ("ok", "too_large")
    codes = [await player.error("dance") for _ in range(100)]
    assert codes == ["unknown_type"] * 99 + ["rate_limited"]


@pytest.mark.slow
def test_too_many_requests_sent_ahead_close_the_connection_and_log_no_error(sqlite_url):
    # In a process of its own, since only uvloop minds a write to a connection that has closed.
    with ServerProcess(sqlite_url) as server:
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
            connection.sendall(GET * 100)
            assert connection.recv(KB) == b""
        assert httpx.get(f"{server.url}/healthz", trust_env=False).is_success
    assert server.log == ""
