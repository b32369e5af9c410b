import pytest

from tests.support.player import Match
from tests.support.walks import THREE, WALKS, WHITE_WINS, seat_of, steps_of


@pytest.fixture
def settings():
    return {"rate_limits": False}


@pytest.mark.slow
async def test_every_branch_of_every_opening_survives_a_restart_at_each_step(site, settings):
    """All the games advance side by side, so that one restart serves a step of each."""
    ada, bo = await site.user("ada"), await site.user("bo")
    games = []
    for opening, walk, black, mover in WALKS:
        match = await Match.between(ada, bo, rule="renju", opening=opening, rated=True)
        games.append((match, list(steps_of(walk)), seat_of(black), seat_of(mover)))

    for number in range(max(len(steps) for _, steps, *_ in games) + 1):
        before = [await site.get(f"/games/{match.id}") for match, *_ in games]
        await site.restart(after=120_000, **settings)
        players = {player.name: await site.connect(player.session) for player in (ada, bo)}
        for (match, steps, *_), old in zip(games, before, strict=True):
            match.seats = [players[player.name] for player in match.seats]
            for player in match.seats:  # the clock is held until they are back
                await player.ok("watch", game=match.id)
            await site.time.advance(0)
            game = await site.get(f"/games/{match.id}")
            assert game | {"seq": 0} == old | {"seq": 0}
            if number < len(steps):
                seat, request = steps[number]
                assert game["next"]["seat"] == seat
                assert game["running"] in (seat, None)
                await match.seats[seat].ok(game=match.id, version=game["version"], **request)

    for match, _, black, mover in games:
        version = (await site.get(f"/games/{match.id}"))["version"]
        for ply, point in enumerate(WHITE_WINS.split()):
            version = (
                await match.seats[(mover + ply) % 2].ok("move", game=match.id, version=version, point=point)
            )["version"]
        game = await site.get(f"/games/{match.id}")
        assert (game["result"], game["players"][black]["color"]) == (
            {"winner": mover, "reason": "five"},
            "black",
        )
        assert game["players"][mover]["rating_change"] > 0 > game["players"][black]["rating_change"]


async def test_events_and_history_show_the_swap_the_proposals_and_the_openings_name(site):
    match = await site.match(rule="renju", opening="rif")
    for version, (seat, request) in enumerate(
        steps_of(f"{THREE}, B black, A a1, B propose b1 c1, A select c1")
    ):
        await match.seats[seat].ok(game=match.id, version=version, **request)
    *_, chosen, _, proposed, selected = await match.seats[0].pushed("event")
    assert (chosen["black_seat"], chosen["may_swap"], chosen["opening_name"]) == (1, False, "I4")
    assert (proposed["proposals"], proposed["next"]["actions"]) == (["b1", "c1"], ["select"])
    assert (selected["event"]["point"], selected["proposals"], selected["in_opening"]) == ("c1", [], False)
    assert await match.seats[0].error("offer", game=match.id, kind="undo") == "opening_is_final"

    await match.seats[0].ok("resign", game=match.id)
    (game,) = (await site.get("/games"))["items"]
    assert ([player["color"] for player in game["players"]], game["opening_name"]) == (
        ["white", "black"],
        "I4",
    )
    assert (game["moves"], game["result"]["winner"]) == (["h8", "i9", "j7", "a1", "c1"], 1)


async def test_a_foul_is_hidden_until_it_is_claimed(site):
    match = await site.match("f8 a1 g8 a3 h9 a5 h10", rule="renju", fouls="claim")
    version = (await match.white.ok("claim_foul", game=match.id, version=7))["version"]
    assert (await match.view())["clocks"] == [600_000, 570_000]
    await match.play("a7 h8")
    assert {tuple(frame["next"]["forbidden"]) for frame in await match.white.pushed("event")} == {()}
    await match.white.ok("claim_foul", game=match.id, version=version + 2)
    assert (await match.view())["result"] == {"winner": 1, "reason": "foul"}


async def test_settings_that_do_not_go_together_say_why(site):
    reply = await (await site.guest()).request("seek", settings={"opening": "taraguchi10", "size": 7})
    assert reply["message"] == "The taraguchi10 opening needs an odd number of lines, at least 9."
