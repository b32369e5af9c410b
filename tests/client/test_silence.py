"""The SDK on a network that goes silent with nothing closed."""

import asyncio

import pytest

from tests.client.silence import SilenceableNetwork, notice_silence_sooner
from tests.support.player import PATIENCE
from wuzi.rules import Settings
from wuzi_client import Client, Opponent, Refused, Rest, Unreachable


@pytest.fixture
def network(site, monkeypatch):
    notice_silence_sooner(monkeypatch)
    with SilenceableNetwork(site.port) as network:
        yield network


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_move_and_a_cancel_are_sent_late_though_attempts_to_connect_hang(site, network, monkeypatch):
    monkeypatch.setattr("wuzi_client.transport._CONNECT_SECONDS", 10 * PATIENCE)
    async with Client(network.url, patience=0) as client, asyncio.timeout(PATIENCE):
        game, link = await client.play(opponent=Opponent("self")), await client.seek(None, Opponent("link"))
        network.go_silent()
        moving = asyncio.create_task(game.move("h8"))
        with pytest.raises(Unreachable):
            await client.cancel(link)
        await until(lambda: network.swallowed >= 2)
        network.come_back()
        await moving
        await client.until(lambda: not client.own_seeks)
    assert (await site.get(f"/games/{game.id}"))["moves"] == ["h8"]
    assert await site.sql("SELECT * FROM seeks") == []


async def test_a_read_is_tried_again_on_a_new_connection(network):
    async with Rest(network.url) as rest:
        session = await rest.become_guest()
        network.swallow_replies()
        assert await rest.me() == session.user


async def test_a_request_that_is_never_answered_fails_and_the_client_connects_again(site, monkeypatch):
    async with Client(site.url) as client, asyncio.timeout(PATIENCE):
        with monkeypatch.context() as patch:
            patch.setattr("wuzi_client.reconnecting_socket._REPLY_SECONDS", 0.2)
            async with site.database.write():  # the seek waits for this, while pings are answered
                with pytest.raises(Unreachable):
                    await client.seek()
        await client.request_with_retry("ping")


async def test_giving_up_on_play_withdraws_the_seek(site):
    async with Client(site.url) as client, asyncio.timeout(PATIENCE):
        waiting = asyncio.create_task(client.play())
        await client.until(lambda: client.own_seeks)
        await client.request("ping")
        waiting.cancel()
        await client.until(lambda: not client.own_seeks)


async def test_alongside_keeps_a_second_live_game_from_starting_unasked(site):
    async with Client(site.url) as ada, Client(site.url) as bo:
        first = await bo.accept(await ada.seek(Settings(), Opponent("link"), alongside=[]), alongside=[])
        link = await ada.seek(Settings(), Opponent("link"), alongside=[first.id])
        for asking in ada.seek(alongside=[]), bo.accept(link, alongside=[]):
            with pytest.raises(Refused) as refusal:
                await asking
            assert refusal.value.code == "already_playing"
        assert (await bo.accept(link, alongside=(first.id,))).id == link
