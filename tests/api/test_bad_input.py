import json
import socket

import pytest
from websockets import ConnectionClosed, InvalidStatus

from tests.support.player import Match
from tests.support.site import failure


def seek(**fields):
    return json.dumps({"type": "seek", "id": 7, **fields})


FRAMES = [
    ("{", None, "malformed_json"),
    ("", None, "malformed_json"),
    (b"{}", None, "malformed_json"),
    ("[" * 5000, None, "malformed_json"),
    ('{"type": "watch", "id": 7, "game": "\\ud800"}', None, "malformed_json"),
    (seek(padding="x" * 20_000), 7, "too_large"),
    (seek(padding="x" * 2_000_000), 7, "too_large"),
    ('{"type": "dance", "id": "a"}', "a", "unknown_type"),
    ('{"type": 5, "id": 7}', 7, "unknown_type"),
    ("[]", None, "invalid_request"),
    ('{"id": 7}', 7, "invalid_request"),
    ('{"type": "ping"}', None, "invalid_request"),
    ('{"type": "move", "id": 7, "game": "g", "point": "h8"}', 7, "invalid_request"),
    ('{"type": "move", "id": 7, "game": "g", "version": true, "point": "h8"}', 7, "invalid_request"),
    ('{"type": "move", "id": 7, "game": "g", "version": 0, "point": [7, 7]}', 7, "invalid_point"),
    (seek(setings={}), 7, "invalid_request"),
    (seek(seat=2), 7, "invalid_request"),
    (seek(opponent={"kind": "alien"}), 7, "invalid_request"),
    (seek(opponent={"kind": "user", "name": "\0"}), 7, "user_not_found"),
    (seek(settings={"size": 23}), 7, "invalid_settings"),
    (seek(settings={"size": 10**30}), 7, "invalid_settings"),
    (seek(settings={"rule": "chess"}), 7, "invalid_settings"),
    (seek(settings={"rules": "renju"}), 7, "invalid_settings"),
    (seek(settings={"clock": {"initial": -1}}), 7, "invalid_settings"),
]


async def test_each_bad_frame_gets_one_error_and_disturbs_nothing(site):
    match = await site.match("h8 a1")
    await match.black.ok("ping")
    for frame, id, code in FRAMES:
        await match.black.socket.send(frame)
        reply = await match.black.receive()
        assert (reply["type"], reply["id"], reply["code"]) == ("error", id, code), frame[:80]
        assert 10 < len(reply["message"]) < 300
    await match.play("i8 a2 j8 a3 k8 a4 l8")
    assert (await match.view())["result"]["reason"] == "five"


async def test_an_error_names_the_field(site):
    reply = await (await site.guest()).request("seek", settings={"clock": {"initial": "ten"}})
    assert reply["message"] == "settings.clock.initial: Input should be a valid integer."


async def test_a_frame_beyond_all_reason_closes_only_its_own_socket(site):
    match, vandal = await site.match(), await site.guest()
    with pytest.raises(ConnectionClosed):  # noqa: PT012  (the close may come during either step)
        await vandal.socket.send("x" * 5_000_000)
        await vandal.receive()
    await match.play(Match.BLACK_WINS)


async def test_bad_bodies(site):
    for body, expected in [
        (b"{", (400, "malformed_json")),
        (b"\xff\xfe\xfd", (400, "malformed_json")),
        (b"[" * 15_000, (400, "malformed_json")),
        (b"", (422, "invalid_request")),
        (b'{"name": 5, "password": "hunter2hunter2"}', (422, "invalid_request")),
        (b'{"name": "a\\ud800", "password": "hunter2hunter2"}', (422, "invalid_name")),
        (b" " * 20_000, (413, "too_large")),
    ]:
        response = await site.http.post(
            "/api/v1/users", content=body, headers={"Content-Type": "application/json"}
        )
        assert failure(response) == expected, body[:40]
        assert "hunter2" not in response.text


async def test_a_flood_of_messages_is_refused_but_moves_never_are(site):
    match = await site.match()
    replies = [await match.black.request("ping") for _ in range(300)]
    assert (replies[0]["type"], replies[-1]["code"]) == ("ok", "rate_limited")
    await match.black.ok("move", game=match.id, version=0, point="h8")


async def test_sockets_are_limited(site):
    session = (await site.guest()).session
    for _ in range(19):
        await site.connect(session)
    with pytest.raises(InvalidStatus, match="429"):
        await site.connect(session)


async def test_a_client_that_never_reads_is_dropped_and_delays_nobody(site):
    await site.restart(rate_limits=False)
    match, deaf = await site.match(clock=None), await site.guest()
    await match.play(" ".join(f"{column}{row}" for row in (1, 3, 5, 7) for column in "abcdefghijklmn"))
    link = site.link_to(deaf)
    link.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    deaf.socket.transport.pause_reading()
    async with site.dropping_one_socket():
        for _ in range(200):
            await deaf.socket.send(json.dumps({"type": "watch", "id": 1, "game": match.id, "after": 0}))
        await match.play("o3")
    assert link.disconnected
    deaf.socket.transport.abort()
    await match.play("o15")
