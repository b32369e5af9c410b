from tests.support.player import Match
from tests.support.site import failure


async def heard(player):
    return [(frame["line"]["name"], frame["line"]["text"]) for frame in await player.pushed("chat")]


async def block(site, player, name, method="PUT"):
    return await site.http.request(method, f"/api/v1/me/blocks/{name}", headers=player.headers)


async def test_players_and_spectators_talk_in_separate_rooms_that_are_kept(site):
    match, fan, other_fan = await site.match(), await site.guest(), await site.guest()
    rooms = [
        (await player.ok("watch_chat", game=match.id))["room"] for player in (*match.seats, fan, other_fan)
    ]
    assert rooms == ["players", "players", "spectators", "spectators"]
    await match.black.ok("chat", game=match.id, text="  <b>你好</b>\n\0 gl ")
    await fan.ok("chat", game=match.id, text="play h8")
    assert await heard(match.white) == await heard(match.black) == [(match.black.name, "<b>你好</b> gl")]
    assert await heard(other_fan) == [(fan.name, "play h8")]

    await site.restart()
    white = await site.connect(match.white.session)
    assert [line["text"] for line in (await white.ok("watch_chat", game=match.id))["lines"]] == [
        "<b>你好</b> gl"
    ]


async def test_chat_is_limited_in_length_and_pace(site):
    match = await site.match()
    for text in "", " \0 ", "x" * 301:
        assert await match.black.error("chat", game=match.id, text=text) == "invalid_chat"
    for _ in range(5):
        await match.black.ok("chat", game=match.id, text="x" * 300)
    assert await match.black.error("chat", game=match.id, text="more") == "rate_limited"
    assert await match.black.error("chat", game="nothing", text="hello") == "game_not_found"


async def test_a_block_declines_open_offers_and_refuses_new_ones_one_way_only(site):
    match = await site.match("h8 i9")
    annoyed, pest = match.seats
    for kind in "draw", "undo":
        await pest.ok("offer", game=match.id, kind=kind)
    await block(site, annoyed, pest.name)
    assert (await site.get(f"/games/{match.id}"))["offers"] == []
    await match.play("j10 k11")
    await site.time.advance(20_000)
    assert await pest.error("offer", game=match.id, kind="draw") == "offers_blocked"
    await annoyed.ok("offer", game=match.id, kind="draw")


async def test_a_blocked_user_is_not_heard_and_never_played(site):
    match = await site.match(Match.BLACK_WINS)
    annoyed, pest = match.seats
    await pest.ok("chat", game=match.id, text="before")
    assert (await block(site, annoyed, pest.name.upper())).status_code == 204
    assert (await site.http.get("/api/v1/me/blocks", headers=annoyed.headers)).json() == {
        "names": [pest.name]
    }
    assert (await annoyed.ok("watch_chat", game=match.id))["lines"] == []
    await pest.ok("chat", game=match.id, text="after")
    assert await heard(annoyed) == []

    seeks = [(await player.ok("seek"))["seek"] for player in (annoyed, pest)]
    await site.time.advance(3000)
    assert [seek["id"] for seek in (await annoyed.ok("watch_lobby"))["lobby"]["seeks"]] == seeks[:1]
    await annoyed.pushed("seek_opened")
    await pest.ok("seek", settings={"size": 9})
    assert await annoyed.pushed("seek_opened") == []
    for player, rival, seek in (pest, annoyed, seeks[0]), (annoyed, pest, seeks[1]):
        assert await player.error("accept", seek=seek) == "blocked"
        assert await player.error("seek", opponent={"kind": "user", "name": rival.name}) == "blocked"
        assert await player.error("offer", game=match.id, kind="rematch") == "blocked"
    assert await annoyed.pushed("game_started") == []

    await block(site, annoyed, pest.name, "DELETE")
    await site.time.advance(1000)
    await annoyed.started_game()
    assert failure(await block(site, annoyed, annoyed.name)) == (422, "invalid_request")


async def test_activity_puts_the_strongest_game_first_for_as_long_as_it_moves(site):
    matches = []
    for number, ratings in enumerate([(1650, 1730), (2000, 1990), (1680, 1680)]):
        players = [await site.rated_user(f"p{number}-{seat}", ratings[seat]) for seat in (0, 1)]
        matches.append(await Match.between(*players, "h8 i9", clock=None))
    uneven, strong, middling = matches

    async def listed():
        return [game["id"] for game in (await site.get("/activity"))["games"]]

    assert await listed() == [strong.id, middling.id, uneven.id]
    await site.time.advance(120_000)
    await uneven.play("g7")
    assert await listed() == [uneven.id, strong.id, middling.id]


async def test_activity_lists_who_is_online_and_games_that_have_begun(site):
    guest = await site.guest()
    match = await site.match("h8 i9")
    await Match.between(*match.seats)
    await site.connect(guest.session)
    activity = await site.get("/activity")
    assert (activity["online"], [user["name"] for user in activity["users"]]) == (
        3,
        ["ada", "bo", guest.name],
    )
    assert [(game["id"], game["moves"]) for game in activity["games"]] == [(match.id, ["h8", "i9"])]

    await match.black.ok("resign", game=match.id)
    await site.leave(match.white)
    await site.time.advance(3000)
    activity = await site.get("/activity")
    assert (activity["online"], activity["games"]) == (2, [])
