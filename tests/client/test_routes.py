import asyncio
import inspect
import re
from contextlib import suppress

import pytest

from tests.support.site import PASSWORD
from wuzi.rules import Rule
from wuzi_client import Client, Opponent, Refused, Rest, WuziError


async def test_every_route_has_a_method(site):
    """Each method is called with "x" for every argument that it needs, against a server that only listens."""
    requested = set()

    async def note_the_request(reader, writer):
        method, target, _ = (await reader.readuntil(b"\r\n\r\n")).decode().split(maxsplit=2)
        requested.add((method, target.partition("?")[0]))
        writer.close()

    async with await asyncio.start_server(note_the_request, "127.0.0.1", 0) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        for name, function in inspect.getmembers(Rest, inspect.isfunction):
            if not name.startswith("_"):
                _, *parameters = inspect.signature(function).parameters.values()
                async with Rest(address) as rest:
                    call = function(
                        rest, **{each.name: "x" for each in parameters if each.default is each.empty}
                    )
                    with suppress(WuziError):
                        await (call if inspect.isawaitable(call) else anext(call))

    paths = (await site.http.get("/openapi.json")).json()["paths"]
    routes = {(method.upper(), re.sub(r"{\w+}", "x", path)) for path in paths for method in paths[path]}
    assert ("DELETE", "/api/v1/me/bots/x/tokens/x") in routes
    # `write_record` has a default for the format in its path.
    assert routes - {(method, path.replace("/sgf", "/x")) for method, path in requested} == set()


async def test_the_catalog_and_the_health_routes(site):
    async with Rest(site.url) as rest:
        catalog = await rest.catalog()
        assert catalog.model_dump() == await site.get("/catalog")
        assert [rule.id for rule in catalog.rules] == list(Rule)
        await rest.check_alive()
        await rest.check_ready()
        assert "# TYPE wuzi_" in await rest.metrics()


async def test_an_account_from_its_first_game_to_its_deletion(site):
    async with Rest(site.url) as ada, Rest(site.url) as elsewhere:
        await ada.register("ada", PASSWORD)
        async with Client(site.url, ada.token) as client, Client(site.url) as guest:
            white = await guest.accept(await client.seek(opponent=Opponent("link"), seat=0))
            await (await client.watch(white.id)).move("h8")
            await white.my_turn()
            await white.move("a1")
            await white.resign()
        assert "PB[ada]" in await ada.user_file("ada")

        await ada.block(guest.user.name)
        assert await ada.blocked() == [guest.user.name]
        await ada.unblock(guest.user.name)
        assert await ada.blocked() == []

        await ada.change_password(PASSWORD, "another horse")
        await elsewhere.sign_in("ada", "another horse")
        await elsewhere.sign_out_everywhere()
        assert (elsewhere.token, await ada.me()) == (None, None)

        await elsewhere.sign_in("ada", "another horse")
        await elsewhere.delete_account("another horse")
        with pytest.raises(Refused) as refusal:
            await elsewhere.profile("ada")
        assert refusal.value.code == "user_not_found"
