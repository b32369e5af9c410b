import asyncio

from tests.support.player import Match
from tests.support.site import failure


def names(game):
    return [player["name"] for player in game["players"]]


async def test_only_equal_settings_pair_and_defaults_count_as_equal(site):
    ada, bo, cy = [await site.guest() for _ in range(3)]
    await ada.ok("seek")
    await bo.ok("seek", settings={"clock": {"initial": 600, "increment": 1}})
    await cy.ok("seek", settings={"rule": "freestyle", "clock": {"initial": 600}})
    assert set(names(await ada.started_game())) == {ada.name, cy.name}
    assert await bo.pushed("game_started") == []


async def test_a_newcomer_gets_the_nearest_rating(site):
    for name, rating in ("low", 1400), ("high", 1620), ("newcomer", 1530):
        player = await site.rated_user(name, rating)
        await player.ok("seek")
    assert set(names(await player.started_game())) == {"high", "newcomer"}


async def test_the_window_widens_with_waiting(site):
    ada, bo = await site.rated_user("ada", 1500), await site.rated_user("bo", 1840)
    await ada.ok("seek")
    await bo.ok("seek")
    await site.time.advance(9000)
    assert await ada.pushed("game_started") == []
    await site.time.advance(1000)
    assert set(names(await ada.started_game())) == {"ada", "bo"}


async def test_nobody_meets_themselves(site):
    ada = await site.user("ada")
    tab = await site.connect(ada.session)
    seek = (await ada.ok("seek"))["seek"]
    assert (await tab.ok("seek"))["seek"] == seek
    await tab.ok("seek", seat=1)
    await site.time.advance(2000)
    assert await tab.error("accept", seek=seek) == "own_seek"
    assert await tab.error("seek", opponent={"kind": "user", "name": "ADA"}) == "own_seek"
    assert await ada.pushed("game_started") == []


async def test_one_seek_gives_one_game_however_many_want_it(site):
    ada = await site.guest()
    crowd = [await site.guest() for _ in range(5)]
    seek = (await ada.ok("seek"))["seek"]
    replies = await asyncio.gather(*(player.request("accept", seek=seek) for player in crowd))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok"] + ["seek_not_found"] * 4
    await ada.started_game()


async def test_a_crowd_is_paired_off_exactly(site):
    crowd = [await site.guest() for _ in range(12)]
    await asyncio.gather(*(player.ok("seek") for player in crowd))
    assert len({(await player.started_game())["id"] for player in crowd}) == 6


async def test_the_list_of_seeks_is_live_and_a_game_withdraws_the_rest(site):
    ada, bo, onlooker = await site.user("ada"), await site.guest(), await site.guest()
    renju = (await ada.ok("seek", settings={"rule": "renju"}))["seek"]
    await ada.ok("seek", opponent={"kind": "link"})
    (listed,) = (await onlooker.ok("watch_lobby"))["lobby"]["seeks"]
    assert (listed["id"], listed["user"]["name"], listed["rating"]) == (renju, "ada", 1500)

    freestyle = (await ada.ok("seek"))["seek"]
    assert [frame["seek"]["id"] for frame in await onlooker.pushed("seek_opened")] == [freestyle]
    assert await bo.error("cancel", seek=freestyle) == "seek_not_found"
    await bo.ok("accept", seek=freestyle)
    closed = {frame["seek"]: frame["reason"] for frame in await onlooker.pushed("seek_closed")}
    assert closed == {freestyle: "accepted", renju: "canceled"}
    assert (await onlooker.ok("watch_lobby"))["lobby"]["seeks"] == []


async def test_a_canceled_seek_or_one_whose_owner_left_is_not_paired(site):
    ada, bo, cy = [await site.guest() for _ in range(3)]
    await ada.ok("cancel", seek=(await ada.ok("seek"))["seek"])
    left_behind = (await bo.ok("seek"))["seek"]
    await site.leave(bo)
    own = (await cy.ok("seek"))["seek"]
    assert await cy.error("accept", seek=left_behind) == "seek_not_found"
    await site.time.advance(6000)
    assert [seek["id"] for seek in (await cy.ok("watch_lobby"))["lobby"]["seeks"]] == [own]


async def test_a_challenge_is_for_one_user_to_accept_or_decline(site):
    ada, bo, cy = await site.user("ada"), await site.user("棋圣"), await site.user("cy")
    challenge = {"opponent": {"kind": "user", "name": "棋圣"}, "seat": 1}
    seek = (await ada.ok("seek", **challenge))["seek"]
    assert [frame["seek"]["id"] for frame in await bo.pushed("seek_opened")] == [seek]
    assert (await cy.ok("watch_lobby"))["lobby"]["seeks"] == []
    assert await cy.error("accept", seek=seek) == await ada.error("decline", seek=seek) == "seek_not_found"
    assert failure(await site.http.get(f"/api/v1/seeks/{seek}")) == (404, "seek_not_found")

    await bo.ok("decline", seek=seek)
    assert (await ada.pushed("seek_closed"))[0]["reason"] == "declined"
    await bo.ok("accept", seek=(await ada.ok("seek", **challenge))["seek"])
    assert names(await ada.started_game()) == ["棋圣", "ada"]
    assert await ada.error("seek", opponent={"kind": "user", "name": "nobody"}) == "user_not_found"


async def test_challenges_cannot_pester(site):
    ada, bo = await site.user("ada"), await site.user("bo")
    for _ in range(3):
        await bo.ok("decline", seek=(await ada.ok("seek", opponent={"kind": "user", "name": "bo"}))["seek"])
    reply = await ada.request("seek", opponent={"kind": "user", "name": "bo"})
    assert (reply["code"], reply["retry_after"]) == ("rate_limited", 60)


async def test_an_invite_link_outlives_a_restart_and_then_names_its_game(site):
    ada = await site.user("ada")
    link, unused = [(await ada.ok("seek", opponent={"kind": "link"}, seat=0))["seek"] for _ in range(2)]
    await site.restart()
    await site.time.advance(10_000)
    assert (await site.get(f"/seeks/{link}"))["user"]["name"] == "ada"
    friend = await site.guest()
    assert await friend.error("accept", seek=link) == "opponent_offline"
    await site.connect(ada.session)
    await friend.ok("accept", seek=link)
    assert names(await site.get(f"/games/{link}")) == ["ada", friend.name]

    site.time.jump(86_400_000)
    await site.time.advance(0)
    assert await friend.error("accept", seek=unused) == "seek_not_found"


async def test_seats_are_random_unless_chosen(site):
    ada, bo, cy = [await site.guest() for _ in range(3)]
    openers = set()
    while len(openers) < 2:  # the limit on unfinished games ends this if seats are not random
        openers.add((await Match.between(ada, bo)).black.name)

    await ada.ok("seek", seat=1)
    await bo.ok("seek", seat=1)
    await cy.ok("seek")
    assert names(await cy.started_game())[0] == cy.name


async def test_what_a_rated_game_needs(site):
    ada, guest = await site.user("ada"), await site.guest()
    rated = {"rated": True}
    assert await guest.error("seek", settings=rated) == "account_required"
    assert (
        await guest.error("accept", seek=(await ada.ok("seek", settings=rated))["seek"]) == "account_required"
    )
    assert (
        await ada.error("seek", settings=rated, opponent={"kind": "user", "name": guest.name})
        == "account_required"
    )
    for request in {"seat": 0}, {"opponent": {"kind": "self"}}, {"settings": rated | {"size": 19}}:
        assert await ada.error("seek", **{"settings": rated} | request) == "invalid_settings"


async def test_open_seeks_are_limited_unless_limits_are_off(site):
    ada = await site.guest()
    for _ in range(10):
        await ada.ok("seek", opponent={"kind": "link"})
    assert await ada.error("seek") == "too_many_seeks"
    await site.restart(rate_limits="off")
    await (await site.connect(ada.session)).ok("seek")


async def test_a_rematch_exchanges_the_seats_and_happens_once(site):
    match = await site.match("h8", rated=True, rule="renju")
    rematch = {"game": match.id, "kind": "rematch"}
    assert await match.black.error("offer", **rematch) == "game_not_over"
    await match.white.ok("resign", game=match.id)
    await match.black.ok("offer", **rematch)
    assert await match.black.error("answer", **rematch, accept=True) == "no_offer"
    assert (await match.view())["offers"] == [{"kind": "rematch", "seat": 0, "removes": []}]
    assert (await match.white.pushed("seek_opened"))[-1]["seek"]["rematch_of"] == match.id

    await match.white.ok("answer", **rematch, accept=True)
    old, new = await match.view(), await match.black.started_game()
    assert (names(new), new["settings"], old["rematch"]) == (names(old)[::-1], old["settings"], new["id"])
    assert await match.white.error("offer", **rematch) == "rematch_played"


async def test_a_rematch_can_be_declined_and_crossed_offers_agree(site):
    match = await site.match(Match.BLACK_WINS)
    rematch = {"game": match.id, "kind": "rematch"}
    await match.black.ok("offer", **rematch)
    await match.white.ok("answer", **rematch, accept=False)
    assert (await match.view())["offers"] == []
    await asyncio.gather(match.black.ok("offer", **rematch), match.white.ok("offer", **rematch))
    assert await match.black.started_game() == await match.white.started_game()


def challenge_to(player, **fields):
    return {"opponent": {"kind": "user", "name": player.name}} | fields


async def endings(player):
    return {frame["seek"]: (frame["reason"], frame["cause"]) for frame in await player.pushed("seek_closed")}


async def test_a_live_game_withdraws_the_exclusive_seeks_and_no_others(site):
    ada, bo, cy = [await site.guest() for _ in range(3)]
    link = {"opponent": {"kind": "link"}}
    requests = (
        challenge_to(cy, alongside=[]),
        link | {"alongside": []},
        link | {"alongside": [], "settings": {"clock": None}},
        link,
    )
    challenge, exclusive, untimed, plain = [(await ada.ok("seek", **request))["seek"] for request in requests]
    await ada.ok("seek", opponent={"kind": "self"}, alongside=[])
    await ada.ok("accept", seek=(await bo.ok("seek", **challenge_to(ada, settings={"clock": None})))["seek"])
    assert (await endings(ada)).keys().isdisjoint([challenge, exclusive])

    taken = (await bo.ok("seek", **challenge_to(ada)))["seek"]
    await ada.ok("accept", seek=taken)
    playing = "canceled", "playing"
    assert await endings(ada) == {taken: ("accepted", None), challenge: playing, exclusive: playing}
    assert await endings(cy) == {challenge: playing}
    assert {seek["id"] for seek in (await ada.ok("watch_lobby"))["lobby"]["seeks"]} == {untimed, plain}


async def test_a_second_live_game_is_refused_unless_the_first_is_named(site):
    match = await site.match(Match.BLACK_WINS)
    ada, bo, cy = match.black, match.white, await site.guest()
    running = (await cy.ok("seek", **challenge_to(ada)))["seek"]
    await ada.ok("accept", seek=running, alongside=[])
    waiting = (await cy.ok("seek", **challenge_to(ada)))["seek"]
    rematch = {"game": match.id, "kind": "rematch", "alongside": []}
    assert await ada.error("seek", alongside=[]) == "already_playing"
    assert await ada.error("accept", seek=waiting, alongside=[]) == "already_playing"
    assert await ada.error("offer", **rematch) == "already_playing"
    await bo.ok("offer", **rematch)
    assert await ada.error("offer", **rematch) == "already_playing"
    assert await ada.error("answer", **rematch, accept=True) == "already_playing"
    assert await ada.error("seek", alongside=["x"] * 101) == "invalid_request"

    await ada.ok("accept", seek=waiting, alongside=[running])
    assert {game["id"] for game in (await ada.ok("watch_lobby"))["lobby"]["games"]} == {running, waiting}


async def test_a_challenge_outlasts_the_connection_by_five_minutes_and_both_learn_why_it_lapsed(site):
    ada, bo = await site.guest(), await site.guest()
    challenge = (await ada.ok("seek", **challenge_to(bo)))["seek"]
    public = (await ada.ok("seek", computer_fallback=False))["seek"]

    async def be_away(seconds):
        await site.leave(ada)
        await site.time.advance(6000)
        site.time.jump(seconds * 1000 - 6000)
        await site.time.advance(0)
        return await site.connect(ada.session)

    for _ in range(2):  # coming back starts the count again
        ada = await be_away(300)
        await site.time.advance(1000)
    assert await endings(bo) == {}
    ada = await be_away(310)
    assert await endings(bo) == {challenge: ("expired", "away")}
    assert (await ada.ok("watch_lobby"))["lobby"]["closed_seeks"] == [
        {"seek": seek, "reason": "expired", "cause": "away", "game": None} for seek in (public, challenge)
    ]


async def test_a_challenger_is_told_whether_the_opponent_is_online(site):
    ada, bo, cy = [await site.guest() for _ in range(3)]
    await site.leave(cy)
    for request in challenge_to(bo), challenge_to(cy), {}:
        await ada.ok("seek", **request)
    assert [frame["opponent_online"] for frame in await ada.pushed("seek_opened")] == [True, False, None]


async def test_whoever_comes_back_has_a_second_to_cancel_before_being_paired(site):
    ada, bo = await site.guest(), await site.guest()
    await ada.ok("seek", alongside=[])
    await site.leave(ada)
    own = (await bo.ok("seek"))["seek"]
    await site.time.advance(1000)
    await site.connect(ada.session)
    await site.time.advance(1000)
    assert await bo.pushed("game_started") == []
    await site.time.advance(1000)
    game = await bo.started_game()
    assert [(frame["seek"], frame["game"]) for frame in await bo.pushed("seek_closed")] == [(own, game["id"])]


async def test_a_block_closes_what_is_open_between_the_two_and_nothing_else(site):
    match = await site.match(Match.BLACK_WINS)
    ada, bo, cy = match.black, match.white, await site.guest()
    await bo.ok("offer", game=match.id, kind="rematch")
    rematch = (await ada.pushed("seek_opened"))[-1]["seek"]["id"]
    challenge = (await ada.ok("seek", **challenge_to(bo)))["seek"]
    others = [(await bo.ok("seek", **request))["seek"] for request in ({}, challenge_to(cy))]
    await endings(ada), await endings(bo)

    await site.http.put(f"/api/v1/me/blocks/{bo.name}", headers=ada.headers)
    blocked = "canceled", "blocked"
    assert await endings(bo) == {rematch: blocked, challenge: blocked}
    assert await endings(ada) == {rematch: blocked, challenge: blocked, others[0]: blocked}
    assert {seek["id"] for seek in (await cy.ok("watch_lobby"))["lobby"]["seeks"]} == set(others)
