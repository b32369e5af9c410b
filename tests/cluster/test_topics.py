"""A node hears only of its own games and users, and still misses nothing of those."""

from tests.support.player import Match
from tests.support.stalls import until
from wuzi.services.node.hub import Broadcast
from wuzi.services.node.presence import PresenceChanged
from wuzi.services.play.feed import Committed, GameCreated
from wuzi.services.social.rooms import RoomLine
from wuzi.store.game_starts import GameStarts


def bus_of(node):
    return node.services.heartbeat._bus


async def start(ada, bo):
    """A game that `ada`'s node starts, in which she moves first."""
    seek = await bo.ok("seek", opponent={"kind": "link"}, seat=1)
    await ada.ok("accept", seek=seek["seek"])
    return await ada.started_game()


async def test_a_node_hears_of_a_game_only_once_it_has_a_part_in_it(cluster):
    ada, bo, fan = await cluster.a.user("ada"), await cluster.a.user("bo"), await cluster.b.guest()
    await ada.ok("attend", game=None)
    await until(lambda: not cluster.b.services.presence.is_online(ada.id, "any game"))
    await cluster.until_online(bo)
    heard = []
    for kind in GameCreated, Committed, RoomLine, PresenceChanged, Broadcast:
        bus_of(cluster.b).listen(kind, lambda message, _: heard.append(message))

    ended = Match(await start(ada, bo), ada, bo)
    await ada.ok("attend", game=ended.id)
    await ended.play("h8 a1")
    await ada.ok("chat", game=ended.id, text="hi")
    await bo.ok("resign", game=ended.id)
    watched = Match(await start(ada, bo), ada, bo)
    await watched.play("h8")
    await fan.ok("watch", game=watched.id)
    await bo.ok("move", game=watched.id, version=1, point="a1")
    await until(lambda: heard)
    assert [(type(it), it.game_id, it.after) for it in heard] == [(Committed, watched.id, 2)]


async def test_a_move_made_before_the_other_node_has_subscribed_is_shown_without_a_poll(cluster, monkeypatch):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    await cluster.until_online(bo)
    subscriber, held = bus_of(cluster.b)._subscriber, []
    monkeypatch.setattr(subscriber, "write", held.append)
    game = await start(ada, bo)
    await bo.until("game_started")
    await ada.ok("move", game=game["id"], version=0, point="h8")
    await cluster.until_online(await cluster.a.guest())  # so the move has been through Redis
    assert await bo.pushed("event") == []
    monkeypatch.undo()
    subscriber.write(b"".join(held))
    await bo.until_event(lambda frame: frame["event"].get("point") == "h8")


async def test_a_lost_start_is_announced_but_not_to_one_who_came_later(cluster, monkeypatch):
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    await cluster.until_online(bo)
    await cluster.advance(250)
    cy = await cluster.a.user("cy")
    await start(ada, cy)
    cy = await cluster.b.connect(cy.session)
    monkeypatch.setattr(bus_of(cluster.a), "send", lambda *_, **__: None)
    lost = await start(ada, bo)
    await cluster.advance(2250)
    assert (await bo.until("game_started"))["game"]["id"] == lost["id"]
    assert await cy.pushed("game_started") == []


async def test_a_start_is_announced_even_to_one_who_came_later_when_redis_has_been_away(cluster):
    ada, bo = await cluster.a.user("ada"), await cluster.a.user("bo")
    back = []
    for node in cluster.nodes:
        bus_of(node).on_connect(lambda: back.append(None))
    cluster.redis.kill()
    lost = await start(ada, bo)
    bo = await cluster.b.connect(bo.session)
    cluster.redis.start()
    await until(lambda: len(back) == 2 and not cluster.b.services.heartbeat.is_cut_off)
    await cluster.advance(250)
    assert [push["game"]["id"] for push in await bo.pushed("game_started")] == [lost["id"]]


async def test_a_node_outside_a_game_learns_within_a_second_who_attends_it(cluster):
    ada, presence = await cluster.a.user("ada"), cluster.b.services.presence
    await ada.ok("attend", game="first")
    await until(lambda: not presence.is_online(ada.id, "second"))
    await ada.ok("attend", game="second")
    await cluster.advance(1000)
    await until(lambda: presence.is_known_online(ada.id, "second"))
    assert not presence.is_known_online(ada.id, "first")


async def test_the_poll_for_starts_reads_only_the_games_of_the_given_users(site):
    ada, bo, cy, di = [await site.guest() for _ in range(4)]
    game = await start(ada, bo)
    await start(cy, di)
    starts, now = GameStarts(site.database), site.time.now()
    for user in ada, bo:
        assert await starts.since(now, [user.id, *range(1000, 50_000)]) == [
            (game["id"], now, (ada.id, bo.id))
        ]
    assert await starts.since(now + 1, [ada.id]) == []
