"""A server seldom looks for cycles among old objects, so what lives long must die by its reference count."""

import asyncio
import gc
from collections import Counter
from contextlib import asynccontextmanager

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.player import Match, Player
from tests.support.studies import Study
from tests.support.tournament import Event

# The test's own clients and SQLAlchemy's statements leave cycles, of other classes than these.
_SERVERS = "wuzi.api.", "wuzi.services.", "wuzi.store.", "uvicorn.", "starlette.", "websockets.server"


def census():
    return Counter(kind for kind in map(type, gc.get_objects()) if str(kind.__module__).startswith(_SERVERS))


@asynccontextmanager
async def no_cycles(site):
    gc.collect()
    gc.disable()
    try:
        yield
        await site.time.advance(0)
        before = census()
        gc.collect()
        assert before - census() == {}
    finally:
        gc.enable()


async def test_sockets_leave_none_however_they_end(site):
    async with no_cycles(site):
        polite, rude, garbled = [await site.guest() for _ in range(3)]
        await polite.error("no_such_request")
        await polite.ok("watch_lobby")
        await site.leave(polite)
        async with site.dropping_one_socket():
            rude.socket.transport.abort()
        async with site.dropping_one_socket():
            garbled.socket.transport.write(b"\xff" * 20)
        with pytest.raises(InvalidStatus):
            await Player.connect(site.url, {"token": "wrong"})
        await site.get("/catalog")


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n",
        b"GET /api/v1/games/none HTTP/1.1\r\nHost: a\r\n\r\n" * 3,
        b"POST /api/v1/users HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\n{",
        b"GET /api/v1/ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n",
    ],
    ids=["whole", "sent ahead", "half a body", "bad handshake"],
)
async def test_connections_leave_none(site, sent):
    async with no_cycles(site):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(sent)
        writer.write_eof()
        await reader.read()
        writer.close()
        await site.get("/games")


async def test_games_leave_none_when_they_end_or_are_evicted(site):
    async with no_cycles(site):
        match = await site.match(Match.BLACK_WINS, rated=True)
        await match.white.error("resign", game=match.id)
        await Match.between(*match.seats, "h8 i9", clock=None)
        for player in match.seats:
            await site.leave(player)
        await site.skip(65_000)
        await site.time.advance(0)
        assert not site.services.games.in_memory


async def test_a_tournament_leaves_none(site):
    async with no_cycles(site):
        event, fan = await Event.create(site, "ada bo", rounds=1), await site.guest()
        for type in "watch_tournament", "watch_wall":
            await fan.ok(type, tournament=event.id)
        await event.start()
        await event.play_round()
        await site.leave(fan)
        await site.time.advance(5000)
        assert (await event.view())["status"] == "finished"


@pytest.mark.parametrize("settings", [{"computer": True, "computer_workers": 1}])
async def test_reviews_and_analyses_leave_none_when_they_end_or_are_stopped(site):
    ada = await site.guest()
    position = {"setup": {"black": ["f8", "g8", "h8"], "white": ["a1"], "moves": ["i8", "pass"]}}
    async with no_cycles(site):
        await ada.ok("review", position=position)
        await ada.until("review")
        await ada.ok("analyze", position={"setup": {"moves": ["h8", "i9"]}})
        await site.leave(ada)


@pytest.mark.slow
async def test_imports_leave_none_whether_or_not_they_fail(site):
    study = await Study.make(site, await site.guest())
    path = f"/api/v1/studies/{study.id}"
    async with no_cycles(site):
        for content, status in (b"(;SZ[15];B[hh])", 201), (b"(;SZ[99", 422):
            response = await site.http.post(f"{path}/import", content=content, headers=study.owner.headers)
            assert response.status_code == status
        assert (await site.http.get(f"{path}/record", headers=study.owner.headers)).text.startswith("(;")
