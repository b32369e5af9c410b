import pytest

from tests.support.club import Club
from tests.support.inbox import begin, challenge, inbox, kinds, told
from tests.support.moderator import Moderator, call, notices, skip
from tests.support.sets import PuzzleSet
from tests.support.site import PASSWORD, failure
from tests.support.slow import DAY
from tests.support.tournament import Event, problems, users
from wuzi.services.inbox import inboxes
from wuzi.store import inbox as store
from wuzi_client import Refused, Rest

LIVE = {"clock": {"initial": 600}}
MINUTE = 60_000


async def test_a_challenge_becomes_turns_and_then_a_result_and_each_goes_when_dealt_with(site):
    ada, bo = await users(site, "ada", "bo")
    seek = await challenge(ada, bo)
    assert await told(site, bo) == ["challenge"]
    await site.restart(after=MINUTE)
    ada, bo = await site.connect(ada.session), await site.connect(bo.session)
    (item,) = (await inbox(site, bo))["items"]
    assert (item["challenge"]["id"], item["challenge"]["user"]["name"]) == (seek, "ada")
    assert failure(await call(site, bo, "DELETE", f"/me/inbox/{item['id']}")) == (422, "invalid_request")

    await bo.ok("accept", seek=seek)
    assert (await told(site, ada), await told(site, bo)) == (["turn"], [])
    await ada.ok("move", game=seek, version=(await ada.ok("watch", game=seek))["version"], point="h8")
    assert (await told(site, ada), await told(site, bo)) == ([], ["turn"])
    now, found = site.time.now(), await inbox(site, bo)
    assert [(item["at"], item["due"]) for item in found["items"]] == [(now, now + 5 * DAY)]
    assert found["changes_at"] == now + 4 * DAY

    await bo.ok("move", game=seek, version=(await bo.ok("watch", game=seek))["version"], point="a1")
    await ada.ok("resign", game=seek)
    assert (await told(site, ada), await told(site, bo)) == ([], ["result"])
    async with Rest(site.url, bo.session["token"]) as rest, Rest(site.url, ada.session["token"]) as other:
        (result,) = (await rest.inbox()).items
        assert (result.game.id, result.game.result.reason) == (seek, "resignation")
        await other.dismiss_from_inbox(result.id)
        assert await kinds(site, bo) == ["result"]
        for _ in range(2):
            await rest.dismiss_from_inbox(result.id)
        for nonsense in "news", "notice-²", "notice-" + "9" * 30:
            with pytest.raises(Refused, match="not the id of an item"):
                await rest.dismiss_from_inbox(nonsense)
        await rest.dismiss_from_inbox("news-\0")
    assert await told(site, bo) == []


async def test_an_offer_that_no_turn_leads_to_waits_for_its_answer(site):
    ada, bo = await users(site, "ada", "bo")
    match = await begin(ada, bo)
    await match.play("h8 a1")
    await told(site, bo)
    await ada.ok("offer", game=match.id, kind="undo")
    assert (await told(site, ada), await told(site, bo)) == (["turn"], ["undo_offer"])
    await bo.ok("answer", game=match.id, kind="undo", accept=False)
    assert await told(site, bo) == []

    await ada.ok("offer", game=match.id, kind="draw")
    assert await told(site, bo) == ["draw_offer"]
    await match.play("i8")
    assert (await told(site, ada), await told(site, bo)) == ([], ["turn"])


async def test_the_last_fifth_of_the_time_is_low_and_the_most_pressing_turn_is_first(site):
    ada, bo = await users(site, "ada", "bo")
    untimed = await begin(ada, bo, {"clock": None})
    long, short = await begin(ada, bo), await begin(ada, bo, {"clock": {"days": 1}})
    await ada.ok("seek", opponent={"kind": "self"})

    async def turns():
        return [(item["kind"], item["game"]["id"]) for item in (await inbox(site, ada))["items"]]

    site.time.jump((await inbox(site, ada))["changes_at"] - site.time.now() - 1)
    assert await turns() == [("turn", short.id), ("turn", long.id), ("turn", untimed.id)]
    site.time.jump(1)
    assert await turns() == [("time_low", short.id), ("turn", long.id), ("turn", untimed.id)]


async def test_a_turn_is_not_new_after_a_refund_and_a_game_of_the_last_release_has_one_too(site):
    ada, bo = await users(site, "ada", "bo")
    slow, old = await begin(ada, bo), await begin(ada, bo, {"clock": None})
    before = (await inbox(site, ada))["items"]
    await site.sql("DELETE FROM turns WHERE due IS NULL")
    await site.time.advance(1000)
    await site.restart(after=DAY)
    await site.get(f"/games/{slow.id}")
    after = (await inbox(site, ada))["items"]
    assert [(it["game"]["id"], it["at"]) for it in after] == [
        (slow.id, before[0]["at"]),
        (old.id, before[1]["at"]),
    ]
    assert (after[0]["due"], await problems(site)) == (before[0]["due"] + DAY, [])


async def test_games_are_listed_without_their_moves_and_set_ups(site):
    ada, bo = await users(site, "ada", "bo")
    settings = {"clock": {"days": 1}, "setup": {"moves": ["h8", "i9"]}}
    _, ended = await begin(ada, bo, settings), await begin(ada, bo, settings)
    await bo.ok("resign", game=ended.id)
    assert await told(site, ada) == ["turn", "result"]
    games = [item["game"] for item in (await inbox(site, ada))["items"]]
    assert [(game["moves"], game["settings"].get("setup")) for game in games] == [([], None)] * 2
    assert (await site.get(f"/games/{ended.id}"))["moves"] == ["h8", "i9"]


async def test_a_live_game_tells_the_inbox_nothing_but_a_result_that_a_player_missed(site):
    ada, bo = await users(site, "ada", "bo")
    match = await begin(ada, bo, LIVE)
    assert await told(site, ada) == await told(site, bo) == []
    await match.play("h8 a1 i8 a2")
    assert await ada.pushed("inbox_changed") == await bo.pushed("inbox_changed") == []
    assert await kinds(site, ada) == []
    await site.leave(bo)
    await ada.ok("resign", game=match.id)
    await site.time.advance(0)
    assert (await kinds(site, ada), await kinds(site, bo)) == ([], ["result"])


async def test_a_challenger_learns_why_once_for_each_opponent(site):
    ada, (bo, cy, di) = await site.user("ada"), await users(site, "bo", "cy", "di")
    for _ in range(2):
        await bo.ok("decline", seek=await challenge(ada, bo))
    await bo.ok("decline", seek=await challenge(cy, bo, LIVE))  # cy is there to hear of it
    await ada.ok("cancel", seek=await challenge(ada, di))
    assert await told(site, ada) == ["seek_closed"]
    assert await kinds(site, bo) == await kinds(site, cy) == await kinds(site, di) == []

    seen = (await inbox(site, ada))["at"]
    await challenge(ada, cy, {"clock": {"days": 9}})
    await site.skip(15 * DAY)
    await site.time.advance(2000)
    closed = [item["closed"] for item in (await inbox(site, ada))["items"]]
    assert [(it["opponent"]["name"], it["reason"], it["cause"]) for it in closed] == [
        ("cy", "expired", "old"),
        ("bo", "declined", None),
    ]
    assert [it["settings"]["clock"] for it in closed] == [{"days": 9}, {"days": 5}]
    await call(site, ada, "DELETE", f"/me/inbox?until={seen}")
    assert await told(site, ada) == ["seek_closed"]
    await call(site, ada, "DELETE", "/me/inbox")
    assert await told(site, ada) == []


async def test_nobody_can_fill_an_inbox_with_challenges(site, monkeypatch):
    monkeypatch.setattr(inboxes, "MAX_CHALLENGES", 5)
    ada, pest, cy, di = await users(site, "ada", "pest", "cy", "di")
    friend = await site.guest()
    await begin(friend, ada)
    await challenge(friend, ada)
    for _ in range(2):
        await pest.ok("cancel", seek=await challenge(pest, ada))
    for days in 1, 2, 3:
        site.time.jump(1)
        await challenge(pest, ada, {"clock": {"days": days}})
    guests = [await site.guest() for _ in range(5)]
    for guest in guests:
        site.time.jump(1)
        await challenge(guest, ada)

    async def challengers():
        found = await inbox(site, ada)
        return {item["challenge"]["user"]["name"] for item in found["items"]}, found["more_challenges"]

    assert await challengers() == ({friend.name, "pest", *(guest.name for guest in guests[-3:])}, 4)
    for user in cy, di:
        await challenge(user, ada)
    assert await challengers() == ({friend.name, "pest", "cy", "di", guests[-1].name}, 6)


async def test_a_round_is_listed_for_its_last_quarter_of_an_hour(site):
    start = site.time.now() + 20 * MINUTE
    event = await Event.create(site, "ada bo cy", starts_at=start, rounds=1, format="swiss")
    ada, cy = event["ada"], event["cy"]
    assert await told(site, ada) == await told(site, cy) == []
    assert (await inbox(site, ada))["changes_at"] == start - 15 * MINUTE
    await skip(site, 5 * MINUTE)
    (item,) = (await inbox(site, ada))["items"]
    assert (item["kind"], item["due"], item["tournament"]["id"]) == ("round", start, event.id)
    await event.do("POST", "/withdraw", by=cy)
    assert (await told(site, cy), await ada.pushed("inbox_changed")) == ([], [])
    await event.do("POST", "/start")
    assert await told(site, ada) == ["round"]
    assert (await inbox(site, ada))["items"][0]["tournament"] is None


async def test_a_round_that_is_started_by_hand_is_listed_until_its_game_ends(site):
    event = await Event.create(site, "ada bo", rounds=1, format="swiss")
    ada, bo = event["ada"], event["bo"]
    await ada.pushed("inbox_changed")
    await event.do("POST", "/start")
    assert await told(site, ada) == await told(site, bo) == ["round"]
    game = (await inbox(site, ada))["items"][0]["game"]
    assert (game["tournament"]["id"], game["tournament"]["round"]) == (event.id, 1)
    await ada.ok("resign", game=game["id"])
    assert await told(site, ada) == await told(site, bo) == []


@pytest.mark.slow
@pytest.mark.parametrize("settings", [{"computer": True}])
async def test_homework_and_notices_are_the_released_ones_and_homework_buries_no_warning(site, monkeypatch):
    monkeypatch.setattr(inboxes, "MAX_NOTICES", 1)
    club, mod = await Club.found(site), await Moderator.appoint(site)
    (ada,) = await club.enroll("name\nada7")
    await mod.do("warn", user=ada.id, reason="Be kind")
    assert await told(site, ada) == ["notice"]
    made, due = await PuzzleSet.make(site, club.leader, rows=(7,)), site.time.now() + DAY
    for later in 0, 1:
        await club.do("POST", "/homework", {"set": made.id, "due": due + later})
    await site.time.advance(1000)
    assert await told(site, ada) == ["notice", "homework"]
    warning, homework = (await inbox(site, ada))["items"]
    assert (warning["notice"]["reason"], homework["due"]) == ("Be kind", due + 1)

    await call(site, ada, "DELETE", f"/me/inbox/{homework['id']}")
    assert await notices(site, ada) == [("warn", "Be kind"), ("homework", "")]
    await ada.pushed("inbox_changed")
    await call(site, ada, "DELETE", f"/me/notices/{warning['notice']['id']}")
    assert await told(site, ada) == ["homework"]


async def test_news_is_bounded_follows_a_guest_to_an_account_and_goes_with_it(site):
    ada, (bo,), guest = await site.user("ada"), await users(site, "bo"), await site.guest()
    rows = ", ".join(
        f"({ada.id}, 's{n}', '2020-01-01 00:00:{n:02}', 'link', 'expired')" for n in range(store.MAX_NEWS)
    )
    await site.sql(f"INSERT INTO inbox_news (user_id, subject_id, at, seek_kind, reason) VALUES {rows}")
    await bo.ok("decline", seek=await challenge(ada, bo))
    assert await site.sql("SELECT count(*) AS n FROM inbox_news") == [{"n": store.MAX_NEWS}]

    match = await begin(guest, bo)
    await match.play("h8 a1")
    site.time.jump(1)
    await bo.ok("resign", game=match.id)
    assert await told(site, guest) == ["result"]
    await ada.pushed("inbox_changed")
    body = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
    await site.post("/login", body, headers=guest.headers)
    assert await told(site, ada) == ["result"] + ["seek_closed"] * (store.MAX_NEWS - 1)
    assert await site.sql("SELECT count(*) AS n FROM inbox_news") == [{"n": store.MAX_NEWS}]

    async with Rest(site.url, ada.session["token"]) as rest:
        await rest.delete_account(PASSWORD)
    assert await site.sql("SELECT * FROM inbox_news") == []
