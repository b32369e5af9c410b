"""The bus by itself, on a real Redis."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, make_dataclass
from tempfile import TemporaryDirectory

import pytest
from redis import Redis as Client

from tests.support.player import PATIENCE
from tests.support.redis import Redis
from tests.support.stalls import until
from wuzi.config import LimitSettings
from wuzi.protocol.errors import Rejection
from wuzi.services.node import redis_bus
from wuzi.services.node.bus import Bus
from wuzi.services.node.limits import Limits
from wuzi.services.node.redis_bus import RedisBus
from wuzi.services.node.redis_connection import RedisConnection
from wuzi.services.node.time_source import TimeSource


@dataclass
class Greeting:
    text: str


@pytest.fixture(autouse=True)
def quick_signs(monkeypatch):
    monkeypatch.setattr(redis_bus, "_SIGN_EVERY", 0.05)
    monkeypatch.setattr(redis_bus, "_MAX_UNHEARD_SIGNS", 20 * PATIENCE)


@asynccontextmanager
async def connected(*urls):
    buses, connections = [*map(RedisBus, urls)], asyncio.Queue()
    for bus in buses:
        bus.on_connect(lambda: connections.put_nowait(None))
        bus.start()
        await asyncio.wait_for(connections.get(), PATIENCE)
    yield buses
    for bus in buses:
        await bus.close()


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
async def buses(redis):
    async with connected(redis.url, redis.url) as both:
        yield both


async def subscribe(bus, *topics):
    confirmed = set()
    bus.on_subscribed(confirmed.add)
    for topic in topics:
        bus.subscribe(topic)
    await until(lambda: confirmed >= set(topics))


async def heard_of(sender, receiver, **topics_by_text):
    """Which of these greetings arrive before one that is sent last, to every node."""
    heard = []
    receiver.listen(Greeting, lambda message, _: heard.append(message.text))
    for text, topics in topics_by_text.items():
        sender.send(Greeting(text), to=topics)
    sender.send(Greeting("last"))
    await until(lambda: "last" in heard)
    return heard[:-1]


async def test_a_message_arrives_once_and_in_order_where_any_of_its_topics_is_wanted(buses):
    await subscribe(buses[1], "a", "b")
    crowd = ["a", "b", *map(str, range(5000))]
    heard = await heard_of(*buses, one=["a"], other=["c"], both=["a", "c", "b"], none=[], crowd=crowd)
    assert heard == ["one", "both", "crowd"]


async def test_a_topic_is_heard_until_the_last_who_wanted_it_lets_go(buses):
    sender, receiver = buses
    await subscribe(receiver, "shared", "shared", "again", "dropped")
    for topic in "shared", "again", "dropped":
        receiver.unsubscribe(topic)
    receiver.subscribe("again")
    await until(lambda: "dropped" not in receiver._topics)
    await subscribe(receiver, "so that Redis has caught up")
    assert await heard_of(sender, receiver, a=["shared"], b=["again"], c=["dropped"]) == ["a", "b"]


async def test_ten_thousand_topics_are_heard_again_when_redis_returns(redis, buses):
    receiver = buses[1]
    await subscribe(receiver, *map(str, range(10_000)))
    back = []
    for bus in buses:
        bus.on_connect(lambda: back.append(None))
    redis.kill()
    receiver.subscribe("meanwhile")
    receiver.unsubscribe("5")
    redis.start()
    await until(lambda: len(back) == 2)
    assert await heard_of(*buses, a=["0"], b=["5"], c=["9999"], d=["meanwhile"]) == ["a", "c", "d"]


async def test_a_frozen_redis_counts_as_away(redis, buses, monkeypatch, caplog):
    await until(buses[0].heard_lately)
    redis.freeze()
    monkeypatch.setattr(redis_bus, "_MAX_UNHEARD_SIGNS", 3)
    await until(lambda: caplog.text.count("it does not answer") == 2)
    assert buses[0].heard_lately() == set()


async def test_a_password_is_sent_and_a_wrong_one_is_named(caplog):
    with Redis("--requirepass", "p@ss") as redis:
        urls = [redis.url.replace("//", f"//{user}:p%40ss@") for user in ("", "default")]
        async with connected(*urls) as buses:
            assert await heard_of(*buses, hello=["all"]) == ["hello"]
        refused = RedisBus(redis.url.replace("//", "//:wrong@"))
        refused.start()
        await until(lambda: "WRONGPASS" in caplog.text)
        await refused.close()


async def test_a_unix_socket_a_name_and_the_acl_that_the_manual_asks_for_will_do():
    commands = "+publish", "+subscribe", "+unsubscribe", "+ping", "+client|setname"
    acl = "--user", "node", "on", ">secret", "&wuzi:3:*", *commands
    with TemporaryDirectory() as folder, Redis("--unixsocket", f"{folder}/redis", *acl) as redis:
        url = f"unix://node:secret@{folder}/redis?db=3&client_name=wuzi"
        async with connected(url, url) as buses:
            assert await heard_of(*buses, hello=["all"]) == ["hello"]
            with Client.from_url(redis.url) as client:
                assert [each["name"] for each in client.client_list()].count("wuzi") == 4


async def test_sites_with_different_database_numbers_do_not_hear_each_other(redis):
    async with connected(f"{redis.url}/1", f"{redis.url}/1", f"{redis.url}/2") as (first, second, stranger):
        await until(lambda: stranger._number > 3 and first.heard_lately())
        assert (first.heard_lately(), stranger.heard_lately()) == ({second.node}, set())


async def test_what_was_sent_just_before_closing_arrives_as_does_a_large_message(buses):
    (sender, receiver), heard = buses, asyncio.Queue()
    receiver.listen(Greeting, lambda message, _: heard.put_nowait(message.text))
    long = "五\r\n" * 300_000
    sender.send(Greeting(long))
    assert await asyncio.wait_for(heard.get(), PATIENCE) == long
    sender.send(Greeting("bye"))
    await sender.close()
    assert await asyncio.wait_for(heard.get(), PATIENCE) == "bye"


def test_pushes_may_be_cut_anywhere():
    data = b"*3\r\n$9\r\nsubscribe\r\n$1\r\na\r\n:1\r\n*3\r\n$7\r\nmessage\r\n$1\r\na\r\n$4\r\nx\r\ny\r\n"
    connection, pushes = RedisConnection(), []
    connection.on_push = pushes.append
    for byte in data:
        connection.data_received(bytes([byte]))
    assert pushes == [[b"subscribe", b"a", 1], [b"message", b"a", b"x\r\ny"]]


async def test_every_listener_gets_a_message_even_after_one_that_fails(buses):
    (sender, receiver), heard = buses, asyncio.Queue()
    sender.listen(Greeting, lambda *_: heard.put_nowait("its own sender"))
    receiver.listen(Greeting, lambda message, _: heard.put_nowait(f"first: {message.text}"))
    receiver.listen(Greeting, lambda *_: 1 / 0)
    receiver.listen(Greeting, lambda message, _: heard.put_nowait(f"third: {message.text}"))
    sender.send(Greeting("hi"))
    async with asyncio.timeout(PATIENCE):
        assert [await heard.get(), await heard.get()] == ["first: hi", "third: hi"]


def test_two_kinds_of_message_cannot_share_a_name():
    bus = Bus()
    bus.listen(Greeting, print)
    with pytest.raises(TypeError, match="Two kinds of message are called Greeting"):
        bus.listen(make_dataclass("Greeting", ["words"]), print)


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
