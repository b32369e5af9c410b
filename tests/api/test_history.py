import asyncio

from tests.support.player import Match
from tests.support.site import failure


async def every_page(site, path, **params):
    items, cursor = [], ""
    while cursor is not None:
        page = await site.get(path, cursor=cursor, limit=2, **params)
        assert len(page["items"]) == 2 or page["next_cursor"] is None
        items, cursor = items + page["items"], page["next_cursor"]
    return items


async def test_a_rated_game_is_scored_once_and_kept_over_a_restart(site):
    match = await site.match(Match.BLACK_WINS, rated=True, rule="renju")
    assert (await match.white.pushed("event"))[-1]["rating_changes"] == [162, -162]
    assert await match.white.error("resign", game=match.id) == "game_over"
    await site.restart()

    winner, loser = match.black.name, match.white.name
    score = {
        "rating": 1662,
        "deviation": 290,
        "provisional": True,
        "games": 1,
        "wins": 1,
        "draws": 0,
        "losses": 0,
    }
    assert (await site.get(f"/users/{winner}"))["ratings"] == {"renju": score}
    assert (await site.get("/leaderboards/renju"))["items"] == [
        score | {"rank": 1, "user_id": match.black.id, "name": winner},
        score | {"rank": 2, "user_id": match.white.id, "name": loser, "rating": 1338, "wins": 0, "losses": 1},
    ]
    assert (await site.get("/leaderboards/freestyle"))["items"] == []
    assert (await site.get(f"/users/{loser}/ratings/renju"))["items"] == [
        {"game": match.id, "at": site.time.now(), "rating": 1338, "deviation": 290, "change": -162}
    ]
    (game,) = (await site.get("/games", player=loser))["items"]
    assert (game["moves"], game["result"]) == (Match.BLACK_WINS.split(), {"winner": 0, "reason": "five"})
    assert [(player["rating"], player["rating_change"]) for player in game["players"]] == [
        (1500, 162),
        (1500, -162),
    ]


async def test_a_draw_is_counted_and_a_casual_game_is_not(site):
    match = await site.match("h8 i9", rated=True)
    for player in match.seats:
        await player.ok("offer", game=match.id, kind="draw")
    await Match.between(*match.seats, Match.BLACK_WINS)
    score = (await site.get("/users/ada"))["ratings"]["freestyle"]
    assert (score["rating"], score["games"], score["draws"]) == (1500, 1, 1)


async def test_games_that_end_together_each_build_on_the_others_rating(site):
    ada = await site.user("ada")
    others = [await site.user(f"other{number}") for number in range(5)]
    matches = [await Match.between(ada, other, rated=True) for other in others]
    await asyncio.gather(
        *(other.ok("resign", game=match.id) for other, match in zip(others, matches, strict=True))
    )

    history = await every_page(site, "/users/ada/ratings/freestyle")
    score = (await site.get("/users/ada"))["ratings"]["freestyle"]
    assert (len(history), score["wins"]) == (5, 5)
    assert score["rating"] == history[0]["rating"] == 1500 + sum(entry["change"] for entry in history)


async def test_history_pages_newest_first_with_no_gap_even_among_ties(site):
    ada, bo, cy = [await site.guest() for _ in range(3)]
    finished = []
    for number in range(9):
        match = await Match.between(bo, ada if number else cy)
        await bo.ok("resign", game=match.id)
        finished.append((site.time.now(), match.id))
        await site.time.advance(number % 3 == 2)
    await Match.between(ada, bo)

    newest_first = [game_id for _, game_id in sorted(finished, reverse=True)]
    assert [game["id"] for game in await every_page(site, "/games")] == newest_first
    newest_first.remove(finished[0][1])
    assert [game["id"] for game in await every_page(site, "/games", player=ada.name)] == newest_first


async def test_the_leaderboard_pages_through_equal_ratings(site):
    for number in range(3):
        winner, loser = await site.user(f"winner{number}"), await site.user(f"loser{number}")
        await loser.ok("resign", game=(await Match.between(winner, loser, rated=True)).id)
    board = await every_page(site, "/leaderboards/freestyle")
    assert [(row["rank"], row["rating"]) for row in board] == list(enumerate([1662] * 3 + [1338] * 3, 1))
    assert len({row["name"] for row in board}) == 6


async def test_what_is_not_there_or_makes_no_sense(site):
    for path, expected in {
        "/users/nobody": (404, "user_not_found"),
        "/users/%00": (404, "user_not_found"),
        "/games?player=nobody": (404, "user_not_found"),
        "/games/nothing": (404, "game_not_found"),
        "/games/%00": (404, "game_not_found"),
        "/games?limit=0": (422, "invalid_request"),
        "/games?limit=201": (422, "invalid_request"),
        "/games?cursor=junk": (422, "invalid_request"),
        "/games?cursor=999999999999999999999_a": (422, "invalid_request"),
        "/leaderboards/chess": (422, "invalid_request"),
        "/leaderboards/renju?cursor=1_nan_1": (422, "invalid_request"),
        "/nothing": (404, "not_found"),
        "/guests": (405, "method_not_allowed"),
    }.items():
        assert failure(await site.http.get(f"/api/v1{path}")) == expected, path
    assert (await site.get("/games", cursor="99999999999999_a"))["items"] == []
    assert (await site.get("/leaderboards/renju", cursor="1_1.0_99999999999999"))["items"] == []


async def test_results_by_rule_and_color_head_to_head_and_filters(site):
    ada, bo, cy = [await site.user(name) for name in ("ada", "bo", "cy")]

    async def game(black, white, ending, **settings):
        seek = await black.ok("seek", opponent={"kind": "link"}, seat=0, settings=settings)
        await white.ok("accept", seek=seek["seek"])
        for player, request in ending:
            await player.ok(game=seek["seek"], **request)
        return seek["seek"]

    resign, draw = {"type": "resign"}, {"type": "offer", "kind": "draw"}
    won = await game(ada, bo, [(bo, resign)])
    lost = await game(bo, ada, [(ada, resign)], rule="renju")
    drawn = await game(ada, cy, [(ada, draw), (cy, draw)])
    aborted = await game(ada, bo, [(ada, {"type": "abort"})])

    assert (await site.get("/users/ada"))["results"] == {
        "freestyle": {"black": {"wins": 1, "draws": 1, "losses": 0}},
        "renju": {"white": {"wins": 0, "draws": 0, "losses": 1}},
    }
    assert await site.get("/users/ada/against/bo") == {"wins": 1, "draws": 0, "losses": 1}
    for wanted, ids in [
        ({"outcome": "won"}, {won}),
        ({"outcome": "lost"}, {lost}),
        ({"outcome": "drawn"}, {drawn}),
        ({"opponent": "bo", "rule": "freestyle"}, {won, aborted}),
        ({"rated": True}, set()),
    ]:
        assert {game["id"] for game in await every_page(site, "/games", player="ada", **wanted)} == ids
    assert failure(await site.http.get("/api/v1/games?outcome=won")) == (422, "invalid_request")
