import pytest
from sqlalchemy import insert, select

from tests.support.player import Match
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.play import reviews

MINUTE, DAY = 60_000, 24 * 60 * 60_000
UNTIMED = {"clock": None}


async def clean_up(site, *, days, meanwhile=None):
    """Start again after some days, with everyone offline, and run the clean-up that follows a start."""
    await site.restart(after=int(days * DAY))
    if meanwhile:
        await meanwhile()
    site.time.jump(MINUTE)
    await site.time.advance(0)


async def guest_ids(site):
    async with site.database.read() as connection:
        return set(await connection.scalars(select(users.c.id).where(users.c.guest)))


async def column(site, query):
    return sorted(value for row in await site.sql(query) for value in row.values())


async def test_old_guests_go_unless_they_have_played_or_are_online(site):
    idle, online, *players = [await site.guest() for _ in range(4)]
    await Match.between(*players, "h8 h9", **UNTIMED)
    await site.user("ada")
    await clean_up(site, days=6.9)
    assert idle.id in await guest_ids(site)

    await clean_up(site, days=0.2, meanwhile=lambda: site.connect(online.session))
    assert await guest_ids(site) == {online.id, *(player.id for player in players)}
    assert (await site.get("/users/ada"))["name"] == "ada"


async def test_a_guest_stays_while_a_challenge_by_or_to_them_waits(site):
    asking, asked, _idle = [await site.guest() for _ in range(3)]
    ada = await site.user("ada")
    await asking.ok("seek", settings=UNTIMED, opponent={"kind": "link"})
    await ada.ok("seek", settings={"clock": {"days": 3}}, opponent={"kind": "user", "name": asked.name})
    await clean_up(site, days=13)
    assert await guest_ids(site) == {asking.id, asked.id}
    await clean_up(site, days=2, meanwhile=lambda: site.time.advance(1000))
    assert await guest_ids(site) == set()


async def test_the_newest_user_is_spared_so_that_no_id_is_given_out_twice(site):
    older, newest = await site.guest(), await site.guest()
    await clean_up(site, days=8)
    assert await guest_ids(site) == {newest.id}
    later = await site.guest()
    assert later.id > newest.id > older.id
    await clean_up(site, days=8)
    assert await guest_ids(site) == {later.id}


async def test_chat_and_tokens_go_when_their_time_is_up(site):
    match = await site.match("h8 h9", **UNTIMED)
    await match.black.ok("chat", game=match.id, text="old")
    await site.restart(after=2 * DAY)
    await (await site.connect(match.white.session)).ok("chat", game=match.id, text="new")
    cy = await site.user("cy")
    await clean_up(site, days=89)
    assert await column(site, "SELECT text FROM chat_lines") == ["new"]
    assert len(await column(site, "SELECT user_id FROM tokens")) == 3
    await clean_up(site, days=275)
    assert await column(site, "SELECT user_id FROM tokens") == [cy.id]
    assert (await site.get(f"/games/{match.id}"))["result"] is None


async def add_reviews(site, ages):
    rows = [{"key": f"{age:03}", "review": {}, "created_at": site.time.now() - age * DAY} for age in ages]
    async with site.database.write() as connection:
        await connection.execute(insert(reviews), rows)


async def test_reviews_go_after_90_days_or_when_there_are_too_many(site, monkeypatch):
    await add_reviews(site, [1, 2, 89, 91])
    await clean_up(site, days=0)
    assert await column(site, "SELECT key FROM reviews") == ["001", "002", "089"]
    monkeypatch.setattr("wuzi.services.admin.cleanup.MAX_REVIEWS", 2)
    await clean_up(site, days=0)
    assert await column(site, "SELECT key FROM reviews") == ["001", "002"]


async def test_one_clean_up_removes_a_bounded_number_of_rows_and_the_next_goes_on(site, monkeypatch):
    monkeypatch.setattr("wuzi.store.cleanup.BATCH_ROWS", 3)
    monkeypatch.setattr("wuzi.store.cleanup.MAX_BATCHES", 2)
    await add_reviews(site, range(100, 110))
    for left in 4, 0:
        await clean_up(site, days=0)
        assert len(await column(site, "SELECT key FROM reviews")) == left


async def outcome(site, game_id):
    game = await site.get(f"/games/{game_id}")
    result = game["result"]
    winner = result and result["winner"] is not None and game["players"][result["winner"]]["name"]
    return result and (winner or None, result["reason"], " ".join(game["moves"]))


async def test_games_end_once_a_guest_can_never_return_and_the_opponent_keeps_the_win(site):
    ada, bo, gone, also_gone = (
        await site.user("ada"),
        await site.user("bo"),
        await site.guest(),
        await site.guest(),
    )
    under_way = await Match.between(ada, gone, "h8 h9", **UNTIMED)
    not_begun = await Match.between(ada, gone, "h8", **UNTIMED)
    of_guests = await Match.between(gone, also_gone, "h8 h9", **UNTIMED)
    of_members = await Match.between(ada, bo, "h8 h9", **UNTIMED)
    await gone.ok("seek", opponent={"kind": "self"}, settings=UNTIMED)
    ids = [under_way.id, not_begun.id, of_guests.id, (await gone.started_game())["id"], of_members.id]

    await clean_up(site, days=364)
    assert [await outcome(site, id) for id in ids] == [None] * 5
    await clean_up(site, days=2)
    assert [await outcome(site, id) for id in ids] == [
        ("ada", "resignation", "h8 h9"),
        (None, "aborted", "h8"),
        (None, "aborted", "h8 h9"),
        (None, "aborted", ""),
        None,
    ]
    assert await guest_ids(site) == {gone.id, also_gone.id}


async def test_a_guest_whose_socket_outlives_the_token_plays_on(site):
    guest = await site.guest()
    match = await Match.between(guest, await site.user("ada"), "h8 h9", **UNTIMED)

    async def connect_and_lose_the_token():
        await site.connect(guest.session)
        await site.sql("DELETE FROM tokens")

    await clean_up(site, days=8, meanwhile=connect_and_lose_the_token)
    assert await outcome(site, match.id) is None
    await clean_up(site, days=0)
    assert await outcome(site, match.id) == ("ada", "resignation", "h8 h9")


@pytest.mark.parametrize("is_damaged", [False, True])
async def test_the_oldest_games_end_first_and_a_damaged_one_stops_no_other(site, monkeypatch, is_damaged):
    monkeypatch.setattr("wuzi.services.admin.cleanup.MAX_GAMES_ENDED", 2)
    guest, ids = await site.guest(), []
    for _ in range(3):
        await guest.ok("seek", opponent={"kind": "self"}, settings=UNTIMED)
        ids.append((await guest.started_game())["id"])
        await site.time.advance(10)
    if is_damaged:
        await site.sql(
            "INSERT INTO maintenance VALUES ('test');"
            f"UPDATE game_events SET event = '{{}}' WHERE game_id = '{ids[0]}'; DELETE FROM maintenance"
        )
    await clean_up(site, days=366)
    assert await column(site, "SELECT id FROM games WHERE ended_at IS NOT NULL") == sorted(ids[is_damaged:2])
