import asyncio

import pytest
from sqlalchemy import select
from websockets import ConnectionClosed, InvalidStatus

from tests.support.player import Match, bearer
from tests.support.site import PASSWORD, failure
from wuzi.store.db.tables.accounts import tokens, users


async def test_registering_and_signing_in_with_any_case(site):
    assert (await site.register("Ada")).json()["user"] == {
        "id": 9,  # after the computer's eight levels
        "name": "Ada",
        "guest": False,
        "computer_level": None,
        "engine": None,
        "bot": False,
    }
    session = (await site.post("/login", {"name": " ADA ", "password": PASSWORD})).json()
    assert (await site.http.get("/api/v1/me", headers=bearer(session))).json()["user"]["name"] == "Ada"
    assert await site.get("/me") == {"user": None, "role": "user"}


async def test_names_in_any_script_are_unique_whatever_their_case_or_width(site):
    for name, twin in (
        ("棋圣", "棋圣"),
        ("Ωμέγα", "ΩΜΈΓΑ"),
        ("Straße", "STRASSE"),
        ("bo_1", "ＢＯ＿１"),
        ("हिन्दी", "हिन्दी"),
    ):
        assert (await site.register(name)).status_code == 201
        assert failure(await site.register(twin)) == (409, "name_taken")
        assert (await site.get(f"/users/{twin}"))["name"] == name


async def test_two_people_who_want_one_name_at_once(site):
    responses = await asyncio.gather(site.register("ada"), site.register("ADA"))
    assert sorted(response.status_code for response in responses) == [201, 409]


async def test_bad_names_and_passwords(site):
    for name in (
        "",
        "a",
        "x" * 33,
        "a b",
        "<b>",
        "a/b",
        "..",
        "a\0b",
        "a\u200bb",
        "a\u3164",
        "a\ufe0f",
        "a\u202eb",
    ):
        assert failure(await site.register(name)) == (422, "invalid_name"), name
    for name in "guest-ABC", "COMPUTER-9":
        assert failure(await site.register(name)) == (409, "name_taken")
    for password in "short", "x" * 257:
        assert failure(await site.post("/users", {"name": "ada", "password": password})) == (
            422,
            "invalid_password",
        )


async def test_wrong_credentials(site):
    assert (await site.register("ada")).status_code == 201
    guest = await site.guest()
    for name, password in (
        ("ada", "wrong"),
        ("nobody", PASSWORD),
        (guest.name, ""),
        ("Computer-1", ""),
        ("a\0", "\0"),
    ):
        assert failure(await site.post("/login", {"name": name, "password": password})) == (
            401,
            "wrong_credentials",
        )


async def test_guessing_a_password_is_slowed_down(site):
    assert (await site.register("ada")).status_code == 201
    for _ in range(10):
        guess = await site.post("/login", {"name": "ada", "password": "guess"})
        assert failure(guess) == (401, "wrong_credentials")
    response = await site.post("/login", {"name": "ADA", "password": PASSWORD})
    assert (*failure(response), response.headers["Retry-After"]) == (429, "rate_limited", "30")
    site.time.jump(30_000)
    assert (await site.post("/login", {"name": "ada", "password": PASSWORD})).status_code == 200


async def test_secrets_are_stored_hashed(site):
    token = (await site.register("ada")).json()["token"]
    async with site.database.read() as connection:
        assert (
            await connection.scalar(select(users.c.password_hash).where(users.c.name == "ada"))
        ).startswith("$argon2id$")
        stored = await connection.scalar(select(tokens.c.hash))
    assert token not in stored
    assert (await site.http.get("/api/v1/me", headers=bearer({"token": stored}))).json() == {
        "user": None,
        "role": "user",
    }


async def test_the_cookie_signs_in_and_is_hidden_from_scripts(site):
    response = await site.http.post("/api/v1/guests")
    assert {"HttpOnly", "SameSite=lax"} <= set(response.headers["Set-Cookie"].split("; "))
    assert await site.get("/me") == {"user": response.json()["user"], "role": "user"}


async def test_a_token_expires_after_a_year(site):
    session = (await site.register("ada")).json()
    site.time.jump(365 * 86_400_000)
    assert (await site.http.get("/api/v1/me", headers=bearer(session))).json() == {
        "user": None,
        "role": "user",
    }


async def test_a_guest_who_registers_keeps_their_games_and_their_socket(site):
    guest, bo = await site.guest(), await site.user("bo")
    finished = await Match.between(guest, bo, Match.BLACK_WINS)
    playing = await Match.between(guest, bo, "h8")
    assert (await site.register("ada", headers=guest.headers)).status_code == 201

    assert [game["id"] for game in (await site.get("/games", player="ada"))["items"]] == [finished.id]
    assert {player["name"] for player in (await playing.view())["players"]} == {"ada", "bo"}
    await guest.ok("seek", settings={"rated": True})
    assert (await site.http.get("/api/v1/me", headers=guest.headers)).json() == {"user": None, "role": "user"}


async def test_signing_out_closes_that_sessions_sockets_only(site):
    laptop = await site.user("ada")
    phone = await site.connect((await site.post("/login", {"name": "ada", "password": PASSWORD})).json())
    assert (await site.post("/logout", headers=laptop.headers)).status_code == 204
    with pytest.raises(ConnectionClosed):
        await laptop.receive()
    with pytest.raises(InvalidStatus, match="401"):
        await site.connect(laptop.session)
    await phone.ok("ping")


async def test_other_sites_are_refused_unless_allowed(site):
    session = (await site.register("ada")).json()
    for origin in "https://elsewhere.example", "null", f"{site.url}.example", "http://127.0.0.1:1":
        assert failure(await site.post("/guests", headers={"Origin": origin})) == (403, "bad_origin")
        with pytest.raises(InvalidStatus, match="403"):
            await site.connect(session, origin=origin)
    await site.connect(session, origin=site.url)

    await site.restart(allowed_origins="https://club.example, https://elsewhere.example/")
    await site.connect(session, origin="https://elsewhere.example")
