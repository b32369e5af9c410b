"""The SDK against a server that knows things that it does not. There, Renju is called "pente"."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from tests.client.other_release import each_object, other_release
from wuzi.rules import Rule, Settings
from wuzi_client import Client, IncompatibleServer, Opponent, Position, Refused

UNKNOWN = Settings(rule=Rule.RENJU)


def with_pente(path, body):
    return json.loads(json.dumps(body).replace('"renju"', '"pente"'))


@pytest.fixture
def behind(site):
    """ada's client, which hears the server through `rewrite`, that server, and bo's ordinary client."""

    @asynccontextmanager
    async def behind(rewrite):
        tokens = [(await site.register(name)).json()["token"] for name in ("ada", "bo")]
        async with AsyncExitStack() as stack:
            later = await stack.enter_async_context(other_release(site, rewrite))
            ada = await stack.enter_async_context(Client(later.url, tokens[0]))
            yield ada, later, await stack.enter_async_context(Client(site.url, tokens[1]))

    return behind


def log_of(caplog):
    return [record.getMessage() for record in caplog.records if record.name.startswith("wuzi_client")]


async def test_seeks_and_games_with_an_unknown_rule_are_left_out_of_the_lobby(behind, caplog):
    async with behind(with_pente) as (ada, later, bo):
        await ada.seek(UNKNOWN, Opponent("self"))
        known_game = await ada.play(opponent=Opponent("self"))
        await bo.seek(UNKNOWN, Opponent("user", name="ada"))
        known_seek = await bo.seek()
        await ada.watch_lobby()
        async with Client(later.url, ada.rest.token) as newcomer:
            for client in ada, newcomer:
                assert [seek.id for seek in client.lobby.seeks] == [known_seek]
                assert [game.id for game in client.lobby.games] == [known_game.id]
        await known_game.move("h8")
    assert {
        "Skipping a push. The server's GameStarted cannot be read, at 'game.settings.rule'.",
        "Skipping a push. The server's SeekOpened cannot be read, at 'seek.settings.rule'.",
    } < set(log_of(caplog))
    assert any(
        line.startswith("Skipping 2 of the entries in the server's LobbyView") for line in log_of(caplog)
    )


async def test_history_profiles_and_activity_keep_what_can_be_read(behind):
    async with behind(with_pente) as (ada, _, bo), Client(bo.rest.url, ada.rest.token) as direct:
        ids = []
        for rule in Rule.FREESTYLE, Rule.RENJU, Rule.STANDARD, Rule.RENJU:
            seek = await bo.seek(Settings(rule=rule, rated=True), Opponent("user", name="ada"))
            games = await direct.accept(seek), await bo.watch(seek)
            black, white = sorted(games, key=lambda game: game.seats)
            await black.move("h8")
            await white.my_turn()
            await white.move("a1")
            ids.append(seek)
            if len(ids) < 3:
                await white.resign()
        assert [game.id async for game in ada.rest.games("bo")] == ids[:1]
        assert len([game async for game in bo.rest.games("bo")]) == 2
        profile = await ada.rest.profile("bo")
        assert list(profile.ratings) == list(profile.results) == [Rule.FREESTYLE]
        assert [game.id for game in (await ada.rest.activity()).games] == [ids[2]]
        with pytest.raises(IncompatibleServer, match=r"settings\.rule"):
            await ada.watch(ids[3])
        assert ada.connected


async def test_a_page_with_nothing_readable_does_not_end_the_list(behind):
    def with_a_page_in_front(path, body):
        if path.endswith("/games") and not pages:
            pages.append(body)
            return {"items": [{"id": "of another kind"}], "next_cursor": "next"}
        return pages[0] if path.endswith("/games") else body

    pages = []
    async with behind(with_a_page_in_front) as (ada, _, bo):
        black = await ada.accept(await bo.seek(opponent=Opponent("link"), seat=1))
        await black.move("h8")
        white = await bo.watch(black.id)
        await white.move("a1")
        await white.resign()
        assert [game.id async for game in ada.rest.games("bo")] == [black.id]


@pytest.mark.parametrize(
    ("field", "read"), [("players", "game"), ("stones", "game"), ("moves", "game"), ("items", "events")]
)
async def test_nothing_is_skipped_inside_a_game(behind, field, read):
    def with_an_odd_entry(path, body):
        return body | {field: [*body[field], {"kind": "teleported"}]} if "/games/" in path else body

    async with behind(with_an_odd_entry) as (ada, _, _):
        game = await ada.play(opponent=Opponent("self"))
        with pytest.raises(IncompatibleServer, match=field):
            await getattr(ada.rest, read)(game.id)


async def test_unknown_pushes_events_and_reasons_leave_nobody_waiting(behind, caplog):
    new_words = {"moved": "slid", "declined": "frowned_at"}

    def reworded(value):
        return value | {
            key: new_words[value[key]] for key in ("kind", "reason") if value.get(key) in new_words
        }

    async with behind(each_object(reworded)) as (ada, later, bo):
        for _ in range(2):
            await later.push({"type": "fireworks"})
        game = await ada.play(opponent=Opponent("self"))
        await game.move("h8")
        assert game.view.moves == ["h8"]

        asking = asyncio.create_task(ada.play(opponent=Opponent("user", name="bo")))
        await ada.until(lambda: ada.lobby.seeks)
        await bo.decline(ada.lobby.seeks[0].id)
        with pytest.raises(Refused, match="declined"):
            await asking
    assert log_of(caplog).count("Skipping the server's pushes of the unknown type 'fireworks'.") == 1


async def test_an_analysis_that_stops_for_an_unknown_reason_raises(behind):
    def accepting(path, body):
        if body.get("code") != "computer_off":
            return body
        accepted.put_nowait(body["id"])
        return {"type": "ok", "id": body["id"]}

    accepted = asyncio.Queue()
    async with behind(accepting) as (ada, later, _):
        analysis = asyncio.ensure_future(anext(ada.analyze(Position())))
        await later.push({"type": "study_stopped", "request": await accepted.get(), "code": "too_sleepy"})
        with pytest.raises(Refused, match="too_sleepy"):
            await analysis


async def test_a_game_that_becomes_unreadable_raises_and_the_others_go_on(behind):
    def reworded(value):
        return value | {"reason": "eclipse"} if value.get("reason") == "aborted" else value

    async with behind(each_object(reworded)) as (ada, _, _):
        lost, other = [await ada.play(opponent=Opponent("self")) for _ in range(2)]
        await lost.abort()
        with pytest.raises(IncompatibleServer, match=r"result\.reason"):
            await lost.result()
        await other.move("h8")
        assert list(ada.games) == [other.id]
