"""A lobby with many seeks or many watchers."""

import asyncio
import random
from collections import Counter
from itertools import combinations

import pytest

from tests.support.club import Club
from wuzi.rules import Rating, Settings
from wuzi.services.lobby import batches, pairing, pool
from wuzi.services.lobby.pairing import MAX_ALIKE, best_pairs, first_fit, fit
from wuzi.store.db.rows import User
from wuzi.store.membership import Circles
from wuzi.store.seeks import Match, Seek


def gap(pair):
    return abs(pair[0].rating.rating - pair[1].rating.rating)


def one_pair_at_a_time(seeks, blocked, circles, now):
    """The rule, with every pair compared afresh for each game."""

    def fits(a, b):
        waited = (now - min(a.created_at, b.created_at)) / 1000
        return (
            gap((a, b)) <= 100 + (a.rating.deviation + b.rating.deviation) / 2 + 20 * waited
            and a.user != b.user
            and (a.seat is None or a.seat != b.seat)
            and a.welcomes(b.user)
            and b.welcomes(a.user)
            and frozenset((a.user.id, b.user.id)) not in blocked
            and circles.may_meet(a.user.id, b.user.id)
        )

    while True:
        pools, alike = {}, Counter()
        for seek in seeks:
            pool = pools.setdefault(seek.settings, [])
            kind = id(pool), seek.seat, seek.bots, seek.user.bot, id(circles.members.get(seek.user.id))
            alike[kind] += 1
            if alike[kind] <= MAX_ALIKE:
                pool.append(seek)
        pairs = sorted((pair for pool in pools.values() for pair in combinations(pool, 2)), key=gap)
        if not (best := next((pair for pair in pairs if fits(*pair)), None)):
            return
        yield best
        seeks = [seek for seek in seeks if seek.user not in (best[0].user, best[1].user)]


def random_seeks(dice, count):
    odd, step = dice.choice([0, 0.1, 0.5]), dice.choice([0, 50, 333.3])
    users = [User(id, f"u{id}", False, bot=dice.random() < odd) for id in range(count)]
    settings = [Settings(size=size) for size in (15, 9, 19)[: dice.randint(1, 3)]]
    return [
        Seek(
            id=str(place),
            kind="anyone",
            user=dice.choice(users),
            rating=Rating(1500 + step * dice.randrange(40), dice.choice([50, 350])),
            settings=dice.choice(settings),
            created_at=place * 100,
            seat=dice.randrange(2) if dice.random() < odd else None,
            bots=dice.random() < odd,
        )
        for place in range(count)
    ]


def test_a_round_chooses_the_pairs_that_choosing_one_at_a_time_would():
    for seed in range(60):
        dice = random.Random(seed)
        count = dice.choice([3, 20, 110])
        seeks, now = random_seeks(dice, count), count * 100
        blocked = {frozenset(dice.sample(range(count), 2)) for _ in range(dice.choice([0, 5 * count]))}
        club = set(dice.sample(range(count), count // 3))
        circles = Circles({id: club for id in club if seed % 2 and id % 4})
        case = seeks, blocked, circles, now
        assert [*best_pairs(*case)] == [*one_pair_at_a_time(*case)], seed


def test_no_seeks_fit_before_the_time_until_which_they_are_left_alone():
    for seed in range(200):
        seeks = random_seeks(random.Random(seed), 4)
        at = min(first_fit(seeks), 10**9)
        fitting = [any(fit(*pair, now) for pair in combinations(seeks, 2)) for now in (at - 1, at + 3)]
        assert fitting == [False, at < 10**9], seed


async def test_seeks_that_fit_nobody_are_not_read_by_a_newcomer_or_by_the_sweep(site):
    ada, bo = await site.rated_user("ada", 1000), await site.rated_user("bo", 2000)
    cy, di = await site.guest(), await site.guest()
    await site.http.put(f"/api/v1/me/blocks/{di.name}", headers=cy.headers)
    for player in cy, di:
        await player.ok("seek", settings={"size": 9})
    await site.time.advance(1000)
    reads = []
    store = site.services.seeks.store
    find = store._find

    async def counting(query, **values):
        reads.extend(found := await find(query, **values))
        return found

    store._find = counting
    for player in ada, bo:
        await player.ok("seek", settings={"rated": True})
    await site.time.advance(3000)
    assert (reads, await ada.pushed("game_started"), await cy.pushed("game_started")) == ([], [], [])


async def test_pairs_start_together_except_one_whose_seek_another_node_has_taken(site):
    players = [await site.guest() for _ in range(6)]
    ids = [(await it.ok("seek", seat=0))["seek"] for it in players]
    seeks = [await site.services.seeks.store.get(id) for id in ids]
    await site.sql(f"DELETE FROM seeks WHERE id = '{ids[3]}'")
    await site.services.seeks.pair(
        [Match(a, b.user, (a, b)) for a, b in zip(seeks[::2], seeks[1::2], strict=True)]
    )
    assert [len(await it.pushed("game_started")) for it in players] == [1, 1, 0, 0, 1, 1]
    assert await site.sql("SELECT id FROM seeks") == [{"id": ids[2]}]


async def test_a_seek_or_a_start_that_is_refused_fails_none_that_share_its_transaction(site):
    match = await site.match()
    players = [await site.guest(), match.black, await site.guest()]
    hosts = [await site.guest() for _ in players]
    link = {"opponent": {"kind": "link"}, "alongside": []}
    links = [(await host.ok("seek", **link))["seek"] for host in hosts]
    for requests in (
        [it.request("seek", **link) for it in players],
        [it.request("accept", seek=id, alongside=[]) for it, id in zip(players, links, strict=True)],
    ):
        assert [it.get("code") for it in await asyncio.gather(*requests)] == [None, "already_playing", None]
    assert await site.sql("SELECT id FROM seeks") == [{"id": links[1]}]
    assert [len(await it.pushed("game_started")) for it in hosts] == [1, 0, 1]


async def test_a_sweep_starts_games_under_the_names_that_users_have_by_then(site):
    ada, guest = await site.rated_user("ada", 1950), await site.guest()
    for player in ada, guest:
        await player.ok("seek")
    assert (await site.register("bo", headers=guest.headers)).is_success
    await site.time.advance(8000)
    assert {player["name"] for player in (await ada.started_game())["players"]} == {"ada", "bo"}


async def test_seeks_that_cannot_meet_each_other_make_way_for_later_ones(site, monkeypatch):
    for module in pairing, pool:
        monkeypatch.setattr(module, "MAX_ALIKE", 2)
    *foes, ada, bo = [await site.guest() for _ in range(5)]
    for foe in foes:
        for other in {*foes, ada, bo} - {foe}:
            await site.http.put(f"/api/v1/me/blocks/{other.name}", headers=foe.headers)
    for player in *foes, ada, bo:
        await player.ok("seek")
    await site.time.advance(4000)
    assert [len(await it.pushed("game_started")) for it in (*foes, ada, bo)] == [0, 0, 0, 1, 1]


@pytest.mark.parametrize("closed", ["banned", "deleted"])
async def test_a_request_that_outlasts_its_account_opens_no_seek_and_starts_no_game(site, closed):
    ada, bo = await site.user("ada"), await site.guest()
    open_seek = (await bo.ok("seek"))["seek"]
    await site.sql(f"UPDATE users SET {closed} = true WHERE name = 'ada'")
    refusals = [
        await ada.request("seek", settings={"clock": None}),
        await ada.request("accept", seek=open_seek),
    ]
    assert [it.get("code") for it in refusals] == ["not_signed_in"] * 2
    assert await site.sql("SELECT id FROM seeks") == [{"id": open_seek}]


async def test_all_who_wait_for_a_slow_list_of_activity_share_it(site, monkeypatch):
    activity, compiled = site.services.activity, []
    compile = activity._compile

    async def slowly(now):
        compiled.append(now)
        site.time.jump(4000)
        return await compile(now)

    monkeypatch.setattr(activity, "_compile", slowly)
    await asyncio.gather(*(activity.current() for _ in range(3)))
    assert len(compiled) == 1


@pytest.fixture
def crowded(monkeypatch):
    monkeypatch.setattr(batches, "FEW_WATCHERS", 0)


async def news(player):
    await player.ok("ping")
    frames, player.inbox = player.inbox, []
    return [
        ("+", it["seek"]["id"]) if it["type"] == "seek_opened" else ("-", it["seek"])
        for it in frames
        if it["type"] in ("seek_opened", "seek_closed")
    ]


async def seek(player, size):
    return (await player.ok("seek", settings={"size": size}))["seek"]


async def test_many_watchers_hear_the_first_change_at_once_and_the_next_in_one_batch(site, crowded):
    ada, fan, foe, late = [await site.guest() for _ in range(4)]
    for player in ada, fan, foe:
        await player.ok("watch_lobby")
    first, brief, kept = [await seek(ada, size) for size in (9, 11, 13)]
    assert len((await late.ok("watch_lobby"))["lobby"]["seeks"]) == 3
    await ada.ok("cancel", seek=brief)
    assert await news(fan) == await news(foe) == [("+", first)]
    assert await news(ada) == [("+", first), ("+", brief), ("+", kept), ("-", brief)]
    await site.http.put(f"/api/v1/me/blocks/{ada.name}", headers=foe.headers)
    assert set(await news(foe)) == {("-", first), ("-", kept)}

    await site.time.advance(batches.LONGEST_REST)
    assert await news(fan) == await news(late) == [("-", brief), ("+", kept)]
    assert (await news(ada), await news(foe)) == ([], [("-", brief)])


async def test_a_seek_that_waits_for_its_batch_takes_its_users_new_name(site, crowded):
    guest, fan = await site.guest(), await site.guest()
    former = guest.name
    await fan.ok("watch_lobby")
    for size in 9, 11:
        await seek(guest, size)
    assert (await site.register("ada", headers=guest.headers)).is_success
    await site.time.advance(batches.LONGEST_REST)
    assert [it["seek"]["user"]["name"] for it in await fan.pushed("seek_opened")] == [former, "ada"]


async def test_a_batch_keeps_pupils_and_strangers_apart(site, crowded):
    club, zed, fan = await Club.found(site), await site.guest(), await site.guest()
    ada, bo = await club.enroll("ada\nbo")
    await club.do("PATCH", "", {"pupils_kept": True})
    for player in bo, club.leader, fan:
        await player.ok("watch_lobby")
    asked = (zed, 9), (ada, 11), (zed, 13), (club.leader, 15)
    first, pupils, strangers, teachers = [("+", await seek(*each)) for each in asked]
    await site.time.advance(batches.LONGEST_REST)
    assert await news(bo) == [pupils, teachers]
    assert await news(fan) == [first, strangers, teachers]
    assert set(await news(club.leader)) == {first, pupils, strangers, teachers}
