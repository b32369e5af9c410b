import asyncio
import re
from contextlib import AsyncExitStack

import pytest

from tests.support.machine import ROOT
from tests.support.site import PASSWORD
from wuzi.rules import Color, Opening, Point, Rule, Settings, Setup, replay
from wuzi.services.node.hub import game_topic
from wuzi_client import Client, GamePaused, IncompatibleServer, Opponent, Position, Refused, Rest, Unreachable
from wuzi_client.base_rest import server_url
from wuzi_client.wire import parse


@pytest.fixture
async def connect(site):
    async with AsyncExitStack() as stack:

        async def connect(name=None):
            token = name and (await site.register(name)).json()["token"]
            return await stack.enter_async_context(Client(site.url, token))

        yield connect


async def paired(first, second, **settings):
    games = await asyncio.gather(*(client.play(Settings(**settings)) for client in (first, second)))
    return sorted(games, key=lambda game: game.seats)


async def play(games, moves):
    for point in moves.split():
        game = games[len(games[0].view.moves) % 2]
        assert await game.my_turn()
        await game.move(point)
        for other in games:
            await other._client.until(lambda other=other, game=game: other.view.seq >= game.view.seq)


async def test_the_clocks_stand_while_the_server_says_that_the_game_is_paused(site, connect):
    ada, bo = await connect("ada"), await connect("bo")
    black, _ = games = await paired(ada, bo)
    await play(games, "h8 a1")
    site.services.watching.hub.publish([game_topic(black.id)], GamePaused(game=black.id))
    await black._client.until(lambda: black.is_paused)
    clocks = black.clocks
    await ada.rest.me()
    assert black.clocks == clocks
    await play(games, "i9")
    assert not black.is_paused


async def test_a_rated_game_with_an_undo_leaves_the_view_that_the_server_has(connect):
    ada, bo = await connect("ada"), await connect("bo")
    black, white = games = await paired(ada, bo, rated=True)
    await play(games, "h8 a1 c3")
    await black.offer("undo")
    await white.answer("undo", True)
    await black.my_turn()
    with pytest.raises(Refused, match="already a stone") as refusal:
        await black.move("h8")
    assert refusal.value.code == "occupied"
    await play(games, "i8 a2 j8 a3 k8 a4 l8")
    assert (await white.my_turn(), (await black.result()).reason) == (False, "five")
    assert black.view == white.view == await ada.rest.game(black.id)
    assert replay(await black.events()).moves == black.view.moves
    assert (ada.games, ada.lobby.games) == ({}, [])
    assert [game.id async for game in ada.rest.games("bo", rated=True)] == [black.id]
    assert len([row async for row in ada.rest.leaderboard(Rule.FREESTYLE)]) == 2
    (record,) = await ada.rest.read_records((await ada.rest.game_file(black.id)).encode())
    assert await ada.rest.write_record(record) == await ada.rest.game_file(black.id)


async def test_a_move_made_while_the_server_is_away_lands_once_and_missed_events_arrive(site, connect):
    ada, bo = await connect(), await connect()
    black, white = games = await paired(ada, bo, clock=None)
    await play(games, "h8 a1")
    await site.stop()
    await ada.until(lambda: not ada.connected)
    moving = asyncio.create_task(black.move(Point.parse("i8")))
    await site.restart(stopped=True)
    await moving
    assert await white.my_turn()
    assert white.view.moves == black.view.moves == ["h8", "a1", "i8"]


async def test_challenges_openings_and_set_up_positions(connect):
    ada, bo = await connect("ada"), await connect("bo")
    asking = asyncio.create_task(ada.play(opponent=Opponent("user", name="bo")))
    await bo.decline((await bo.until(lambda: bo.lobby.seeks))[0].id)
    with pytest.raises(Refused, match="declined"):
        await asking

    game = await ada.play(Settings(rule=Rule.RENJU, opening=Opening.RIF), Opponent("self"))
    for point in "h8", "h9", "j10":
        await game.move(point)
    await game.choose_color(Color.BLACK)
    await game.move("g7")
    await game.propose("a1", Point.parse("b3"))
    await game.select("b3")
    assert (game.view.moves[-1], game.view.black_seat, game.view.players[1].color) == ("b3", 1, "black")

    setup = Setup(white=(Point(0, 0),), moves=(Point(7, 7), "pass"))
    assert (
        await bo.accept(await ada.seek(Settings(setup=setup), Opponent("link")))
    ).view.settings.setup == setup
    assert (await bo.rest.judge(Position(setup=setup))).next.color is Color.BLACK


async def test_failures_name_their_cause(site, connect):
    with pytest.raises(Refused, match="token is wrong"):
        await Client(site.url, "棋\nnonsense").__aenter__()
    with pytest.raises(Unreachable, match="is not an address"):
        Rest("ftp://example.org")

    async def not_wuzi(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.0 200 OK\r\n\r\n<html>")
        writer.close()

    async with await asyncio.start_server(not_wuzi, "127.0.0.1", 0) as server:
        address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(IncompatibleServer, match="does not answer like a Wuzi server"):
            await Client(address).__aenter__()
    with pytest.raises(Unreachable, match="Cannot reach"):
        await Client(address).__aenter__()

    ada = await connect("ada")
    game = await ada.play(opponent=Opponent("self"))
    async with Rest(site.url) as elsewhere:
        headers = {"Authorization": f"Bearer {(await elsewhere.sign_in('ada', PASSWORD)).token}"}
        assert (await site.post("/me/logout-everywhere", headers=headers)).status_code == 204
    with pytest.raises(Refused, match="revoked"):
        await game.result()


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" example.org ", "https://example.org"),
        ("example.org:8000", "http://example.org:8000"),
        ("192.168.0.5:8000/game/abc", "http://192.168.0.5:8000"),
        ("localhost", "http://localhost"),
        ("wss://example.org/api/v1/ws", "https://example.org"),
        ("[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_addresses_as_people_type_them(typed, url):
    assert server_url(typed) == url


def test_fields_from_a_later_server_are_ignored():
    assert parse(Settings, {"size": 19, "komi": 3, "clock": {"delay": 2}}) == Settings(size=19)


class TestWithTheComputer:
    @pytest.fixture
    def settings(self):
        return {"computer": True, "computer_workers": 1}

    async def test_the_example_in_the_guide_plays_and_reviews_a_game(self, site, capsys):
        code = re.search(r"```python\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.DOTALL)[1]
        example = {"__name__": "example"}
        exec(code.replace("http://127.0.0.1:8000", site.url), example)
        await example["main"]()
        assert re.fullmatch(r"Result\(winner=1, reason='five'\)\nLost at move \d+\n", capsys.readouterr().out)
