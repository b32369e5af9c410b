import re

import pytest

from tests.support.player import guests_at
from tests.support.visitor import play

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]

COMPUTER = True
# Stones far apart, so that every position takes a full search.
LONG = [f"{column}{row}" for column in "bfjn" for row in (2, 6, 10, 14)]


async def test_a_waiting_review_shows_its_place_and_then_runs(server, visit):
    player = await visit()
    await player.press("Two on this device")
    await play([player], "h8 a1 i8 a2 j8 a3 k8 a4 l8")
    ahead = await guests_at(server.url, 12)
    for number, guest in enumerate(ahead):
        await guest.ok("review", position={"setup": {"moves": LONG[number:] + LONG[:number]}})

    await player.follow("Review")
    await player.sees(re.compile(r"Waiting for the engine: number \d+ in the queue"))
    for guest in ahead:
        await guest.socket.close()
    await player.sees(re.compile("Reviewing the game|White lost the game at move"))
