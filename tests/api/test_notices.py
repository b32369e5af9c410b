"""How features learn that a game has ended."""

import asyncio

import pytest

from tests.support.follower import CREATE_SEEN, Follower
from tests.support.player import Match
from tests.support.site import Site
from wuzi.store.db.database import Database
from wuzi.store.maintenance.copy import copy_database
from wuzi.store.notices import AlreadyHandled, NoticeStore, acting_on


@pytest.fixture
async def ada(site):
    await site.sql(CREATE_SEEN)
    return await site.user("ada")


async def follow(site, name="follower", at=None):
    await site.services.notices.follow(name, Follower(site.database, name, at))


async def seen(site, name="follower"):
    rows = await site.sql(f"SELECT game, kind FROM seen WHERE handler = '{name}' ORDER BY notice")
    return [tuple(row.values()) for row in rows]


async def end_a_game(player, how="resign"):
    game = (await player.ok("seek", opponent={"kind": "self"}))["seek"]
    await player.ok(how, game=game)
    return game


async def test_every_kind_of_end_is_told_at_once_with_the_game_and_earlier_games_are_not(site, ada):
    await end_a_game(ada)
    told = []

    async def note(notice):
        told.append((notice.game.id, notice.game.result.reason, len(notice.game.moves)))

    await site.services.notices.follow("noting", note)
    bo = await site.user("bo")
    await ada.pushed("game_started")
    won = await Match.between(ada, bo, Match.BLACK_WINS, rated=True)
    aborted = await end_a_game(ada, "abort")
    await site.time.advance(0)
    assert told == [(won.id, "five", 9), (aborted, "aborted", 0)]

    await ada.pushed("game_started")
    flagged = await Match.between(ada, bo, "h8 a1", clock={"initial": 1})
    await site.time.advance(5000)
    assert told[2:] == [(flagged.id, "timeout", 2)]
    assert await site.sql("SELECT * FROM game_notices") == []  # though the handler wrote nothing


async def test_voiding_is_told_the_same_way(site, ada):
    await follow(site)
    match = await Match.between(ada, await site.user("bo"), Match.BLACK_WINS)
    await site.void(match.id)
    await site.time.advance(3000)
    assert await seen(site) == [(match.id, "ended"), (match.id, "voided")]


async def test_a_failing_handler_backs_off_keeps_a_games_order_and_delays_nothing_else(site, ada, caplog):
    match, tries = await Match.between(ada, await site.user("bo")), []

    async def fail_four_times(stage, notice):
        if (stage, notice.game.id, notice.kind) == ("during", match.id, "ended"):
            tries.append(site.time.now())
            if len(tries) <= 4:
                raise RuntimeError("a bug in the feature")

    await follow(site, "failing", fail_four_times)
    await follow(site, "sound")
    await match.play(Match.BLACK_WINS)
    await site.void(match.id)
    later = await end_a_game(ada)
    await site.time.advance(14_000)
    everything = [(match.id, "ended"), (match.id, "voided"), (later, "ended")]
    assert (await seen(site, "sound"), await seen(site, "failing")) == (everything, everything[2:])

    await site.time.advance(1000)
    assert [at - tries[0] for at in tries] == [0, 1000, 3000, 7000, 15_000]
    assert await seen(site, "failing") == everything
    assert caplog.messages == ["A game's notice could not be handled."] * 4
    caplog.clear()


async def test_a_handler_that_hangs_holds_up_no_move_and_no_other_feature(site, ada):
    may_go_on, told = asyncio.Event(), asyncio.Queue()
    await follow(site, "hanging", lambda *_: may_go_on.wait())
    await site.services.notices.follow("prompt", lambda notice: told.put(notice.game.id))
    games = [await end_a_game(ada), await end_a_game(ada)]
    assert [await told.get(), await told.get()] == games
    assert await seen(site, "hanging") == []
    may_go_on.set()
    await site.time.advance(0)
    assert await seen(site, "hanging") == [(game, "ended") for game in games]


async def test_a_notice_that_two_nodes_hold_is_acted_on_once(site, ada):
    store, follower = NoticeStore(site.database), Follower(site.database)
    await store.add_handler("follower")
    game = await end_a_game(ada)
    (notice,) = await store.due("follower", site.time.now(), 10, ended_by=site.time.now())
    outcomes = await asyncio.gather(follower(notice), follower(notice), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {type(None), AlreadyHandled}
    assert await seen(site) == [(game, "ended")]


async def test_a_notice_that_another_node_takes_from_a_bulk_does_not_take_the_rest_along(site, ada):
    await NoticeStore(site.database).add_handler("bulk")
    games, acted_on = [await end_a_game(ada), await end_a_game(ada)], []

    async def handle(notices):
        await site.sql(f"DELETE FROM game_notices WHERE handler = 'bulk' AND game_id = '{games[0]}'")
        async with acting_on(site.database, *notices):
            acted_on.extend(notice.game.id for notice in notices)

    await site.time.advance(0)
    await site.services.notices.follow_in_bulk("bulk", handle)
    await site.time.advance(2000)
    assert acted_on == games[1:]


async def test_two_handlers_cannot_share_a_name(site):
    await follow(site)
    with pytest.raises(ValueError, match="Two handlers are called follower"):
        await follow(site)


@pytest.mark.slow
async def test_a_backup_keeps_the_notices_that_are_waiting_and_makes_no_others(site, ada, postgres, tmp_path):
    await follow(site)
    await end_a_game(ada)
    await site.time.advance(0)
    await site.restart()  # without the feature, so its notices wait
    waiting = await end_a_game(await site.connect(ada.session))

    backup, url = Database(f"sqlite:///{tmp_path}/backup.db"), postgres.new_database(empty=True)
    target = Database(url)
    await copy_database(site.database, backup)
    await copy_database(backup, target)
    for database in backup, target:
        await database.close()

    restored = Site(url)
    await restored.start()
    await restored.sql(CREATE_SEEN)
    new = await end_a_game(await restored.connect(ada.session))
    await follow(restored)
    await restored.time.advance(1000)
    assert await seen(restored) == [(waiting, "ended"), (new, "ended")]
    await restored.stop()
