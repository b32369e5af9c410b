"""What features attach to, on two nodes."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, make_dataclass

import pytest

from tests.support.follower import CREATE_SEEN, Follower
from tests.support.organizer import BOARD, organize
from tests.support.player import PATIENCE
from tests.support.redis import Redis
from wuzi.config import LimitSettings
from wuzi.protocol.errors import Rejection
from wuzi.services.node.bus import Bus, RedisBus
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource


@dataclass
class Greeting:
    text: str


async def test_a_policy_holds_on_the_other_node_and_the_node_that_ends_the_game_handles_it_at_once(cluster):
    leader, other = sorted(cluster.nodes, key=lambda node: not node.services.heartbeat.is_leader)
    await leader.sql(CREATE_SEEN)
    handled = asyncio.Queue()
    for node in cluster.nodes:

        async def at(stage, notice, node=node):
            if stage == "after":
                handled.put_nowait((node, notice.game.id, notice.game.origin))

        await node.services.notices.follow("follower", Follower(node.database, at=at))
    ada, bo = await leader.user("ada"), await other.user("bo")
    await cluster.until_online(bo)
    match = await organize(leader, ada, bo, may_abort=False, may_undo=False, first_move_wait=90_000)
    await match.play("h8")
    view = (await bo.ok("watch", game=match.id))["game"]
    assert (view["can_abort"], view["countdowns"][0]["remaining"]) == (False, 90_000)
    assert await bo.error("abort", game=match.id) == "too_late_to_abort"
    await match.play("a1")
    assert await bo.error("offer", game=match.id, kind="undo") == "nothing_to_undo"

    await bo.ok("resign", game=match.id)
    assert await asyncio.wait_for(handled.get(), PATIENCE) == (other, match.id, BOARD)  # with no poll
    await cluster.advance(2000)
    assert await other.sql("SELECT game FROM seen") == [{"game": match.id}]


@pytest.fixture
async def buses():
    with Redis() as redis:
        both, connected = [RedisBus(redis.url), RedisBus(redis.url)], asyncio.Queue()
        for bus in both:
            bus.on_connect(lambda: connected.put_nowait(None))
            bus.start()
            await connected.get()
        yield both
        for bus in both:
            await bus.close()


async def test_every_listener_gets_a_message_even_after_one_that_fails(buses):
    (sender, receiver), heard = buses, asyncio.Queue()
    sender.listen(Greeting, lambda *_: heard.put_nowait("its own sender"))
    receiver.listen(Greeting, lambda message, _: heard.put_nowait(f"first: {message.text}"))
    receiver.listen(Greeting, lambda *_: 1 / 0)
    receiver.listen(Greeting, lambda message, _: heard.put_nowait(f"third: {message.text}"))
    sender.send(Greeting("hi"))
    async with asyncio.timeout(PATIENCE):
        assert [await heard.get(), await heard.get()] == ["first: hi", "third: hi"]


async def test_a_wait_that_ends_early_as_after_a_pause_of_the_node_is_not_taken_for_silence(buses):
    bus = buses[0]
    async with bus._redis.pubsub() as subscription:
        await subscription.subscribe("quiet")
        await bus._next(subscription)
        get_message, waits = subscription.get_message, iter([0, PATIENCE])

        async def cut_short_once(**_):
            message = await get_message(timeout=next(waits))
            await bus._redis.publish("quiet", "at last")
            return message

        subscription.get_message = cut_short_once
        assert (await bus._next(subscription))["data"] == b"at last"


def test_two_kinds_of_message_cannot_share_a_name():
    bus = Bus()
    bus.listen(Greeting, print)
    with pytest.raises(TypeError, match="Two kinds of message are called Greeting"):
        bus.listen(make_dataclass("Greeting", ["words"]), print)


async def test_a_bus_closes_even_if_a_publish_that_ends_at_that_moment_loses_the_cancel(buses, monkeypatch):
    bus, publishing = buses[0], asyncio.Event()

    async def publish(*_):
        if not publishing.is_set():
            publishing.set()
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()

    monkeypatch.setattr(bus._redis, "publish", publish)
    await asyncio.wait_for(publishing.wait(), PATIENCE)
    await asyncio.wait_for(bus.close(), PATIENCE)
    assert bus._task.cancelled()


async def test_nodes_count_a_rate_together_however_each_words_its_refusal(buses):
    settings, heard = LimitSettings(), asyncio.Event()
    here, there = (Limits(settings, TimeSource(), bus, enabled=True) for bus in buses)
    # As if a later release had given this limit the words of another.
    here.guesses._what = here.sign_ins._what
    for bus in buses:
        bus.listen(Greeting, lambda *_: heard.set())
    here.guesses.spend("ada", 1000)
    buses[0].send(Greeting("that was all"))
    await asyncio.wait_for(heard.wait(), PATIENCE)
    there.sign_ins.check("ada")
    with pytest.raises(Rejection, match="Too many wrong passwords"):
        there.guesses.check("ada")
