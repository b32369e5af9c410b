"""Games that a feature starts, with an origin and a policy."""

import pytest

from tests.support.organizer import BOARD, organize, start_game
from tests.support.player import Match
from wuzi.store.db.database import Conflict
from wuzi.store.games import LOBBY_ORIGIN


@pytest.fixture
async def players(site):
    return await site.user("ada"), await site.user("bo")


async def restarted(site, match):
    await site.restart()
    players = [await site.connect(player.session) for player in match.seats]
    return Match(await site.get(f"/games/{match.id}"), *players)


async def test_a_game_that_may_not_be_aborted_can_still_be_resigned_or_called_off(site, players):
    match = await organize(site, *players, may_abort=False)
    for _ in range(2):
        assert (await match.view())["can_abort"] is False
        assert await match.white.error("abort", game=match.id) == "too_late_to_abort"
        match = await restarted(site, match)
    await match.white.ok("resign", game=match.id)
    assert (await match.view())["result"] == {"winner": 0, "reason": "resignation"}

    match = await organize(site, *match.seats, may_abort=False)
    await site.sql(f"INSERT INTO commands (command, target) VALUES ('abort', '{match.id}')")
    await site.time.advance(1000)
    assert (await match.view())["result"] == {"winner": None, "reason": "aborted"}


async def test_a_game_without_undo_offers_none_and_refuses_it(site, players):
    match = await organize(site, *players, may_undo=False)
    assert (await match.view())["can_abort"] is True
    await match.play("h8 a1 i8")
    for _ in range(2):
        assert (await match.view())["can_undo"] == [False, False]
        assert await match.black.error("offer", game=match.id, kind="undo") == "nothing_to_undo"
        match = await restarted(site, match)
    await match.black.ok("offer", game=match.id, kind="draw")


async def test_each_first_move_is_awaited_for_as_long_as_the_policy_says(site, players):
    match = await organize(site, *players, first_move_wait=45_000, may_abort=False)
    await site.time.advance(44_000)
    assert (await match.view())["countdowns"] == [{"kind": "first_move", "seat": 0, "remaining": 1000}]
    await match.play("h8")
    match = await restarted(site, match)
    assert (await match.view())["countdowns"] == [{"kind": "first_move", "seat": 1, "remaining": 45_000}]
    await site.time.advance(45_000)
    assert (await match.view())["result"] == {"winner": None, "reason": "aborted"}


async def test_the_log_has_the_policy_and_the_notice_has_the_origin(site, players):
    casual = await Match.between(*players)
    match = await organize(site, *players, may_undo=False)
    started = (await site.get(f"/games/{match.id}/events"))["items"][0]
    assert started["policy"] == {
        "may_abort": True,
        "may_undo": False,
        "first_move_wait": 30_000,
        "may_rematch": True,
        "may_use_engine": True,
        "must_attend": False,
        "prescribed_turns": 0,
    }

    match, origins = await restarted(site, match), {}

    async def note(notice):
        origins[notice.game.id] = notice.game.origin

    await site.services.notices.follow("noting", note)
    for game in match, casual:
        await match.black.ok("abort", game=game.id)
    await site.time.advance(0)
    assert origins == {match.id: BOARD, casual.id: LOBBY_ORIGIN}


async def test_a_game_starts_only_with_its_callers_record_and_only_once(site, players):
    async def refuse(_connection):
        raise LookupError("the round is over")

    async def record(_connection):
        return "recorded"

    with pytest.raises(LookupError):
        await start_game(site, players, "board7", along_with=refuse)
    assert (await site.sql("SELECT id FROM games"), await players[0].pushed("game_started")) == ([], [])
    assert await start_game(site, players, "board7", along_with=record) == "recorded"
    with pytest.raises(Conflict):
        await start_game(site, players, "board7")
    assert [(await player.started_game())["id"] for player in players] == ["board7"] * 2


async def test_an_observer_that_raises_fails_no_committed_move(site, players, monkeypatch, caplog):
    def observe(_self, _live):
        raise RuntimeError("a bug in the feature")

    monkeypatch.setattr(type(site.services.engine_jobs), "observe", observe)
    await site.restart()
    match = await Match.between(*[await site.connect(player.session) for player in players], Match.BLACK_WINS)
    assert (await match.white.event_kinds()).count("moved") == 9
    assert site.services.games.in_memory == []  # the cache is the observer after it
    assert set(caplog.messages) == {"A listener failed."}
    caplog.clear()
