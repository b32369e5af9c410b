"""The engine does not help with a position that is on the board in a rated game, however it is disguised."""

import pytest

from tests.support.player import Match
from tests.support.tournament import users
from wuzi.rules import Point
from wuzi.rules.symmetry import symmetries
from wuzi.services.play.common_openings import CommonOpenings

MOVES = ["h8", "i9", "j8", "i8", "i7", "g9", "h9", "k6", "h10", "h7"]
BLACK, WHITE = MOVES[::2], MOVES[1::2]
REFUSED = "rated_game_running"


@pytest.fixture
def settings():
    return {"computer": True, "rate_limits": False}


def moved(move):
    return [str(move(Point.parse(point))) for point in MOVES]


async def outcome(player, setup, **position):
    """What analysis answers. It is stopped at once, since only the answer matters."""
    reply = await player.request("analyze", position={"setup": setup, **position})
    await player.ok("stop_analysis")
    return reply.get("code", "ok")


async def test_disguises_are_seen_through_on_every_path_to_the_engine(site):
    ada, bo, fan = await users(site, "ada", "bo", "fan")
    match = await Match.between(ada, bo, " ".join(MOVES[:7]), rated=True)
    assert await outcome(fan, {"moves": MOVES[:7]}) == "ok"
    await match.play(" ".join(MOVES[7:]))

    for turn in symmetries(15):
        assert await outcome(fan, {"moves": moved(turn)}) == REFUSED
    in_the_corner = moved(lambda point: Point(point.y - 5, point.x - 6))
    for name, setup, size, expected in (
        ("shifted", {"moves": in_the_corner}, 15, REFUSED),
        ("on a smaller board", {"moves": in_the_corner}, 9, REFUSED),
        ("on a larger board", {"moves": moved(lambda point: Point(point.x + 11, point.y))}, 22, REFUSED),
        ("the other colors", {"moves": MOVES, "first": "white"}, 15, REFUSED),
        ("another order", {"moves": MOVES[::-1], "first": "white"}, 15, REFUSED),
        ("stray stones", {"black": [*BLACK, "a1", "o15"], "white": [*WHITE, "a2", "o1"]}, 15, REFUSED),
        ("stray moves", {"moves": ["a1", "o15", *MOVES]}, 15, REFUSED),
        ("a move tried", {"black": [*BLACK, "h11"], "white": WHITE}, 15, REFUSED),
        ("played on", {"moves": [*MOVES, "h11", "h12", "g7"]}, 15, REFUSED),
        ("an earlier position", {"moves": MOVES[:8]}, 15, "ok"),
        ("another last move", {"moves": [*MOVES[:9], "h11"]}, 15, "ok"),
        ("two stones exchanged", {"moves": [MOVES[1], MOVES[0], *MOVES[2:]]}, 15, "ok"),
    ):
        assert await outcome(fan, setup, size=size) == expected, name

    copy = {"setup": {"moves": in_the_corner}}
    assert await fan.error("review", position=copy) == REFUSED
    assert await fan.error("seek", settings=copy, opponent={"kind": "computer"}) == REFUSED
    assert await fan.error("seek", settings=copy, computer_fallback=True) == REFUSED
    alone = (await fan.ok("seek", settings=copy | {"clock": None}, opponent={"kind": "self"}))["seek"]
    assert await fan.error("hint", game=alone) == REFUSED
    await fan.ok("resign", game=alone)
    assert await fan.error("review", game=alone) == REFUSED

    await site.restart(computer=True, rate_limits=False)
    ada, fan = await site.connect(ada.session), await site.connect(fan.session)
    assert await outcome(fan, **copy) == REFUSED
    await site.time.advance(250)
    assert await site.sql("SELECT * FROM guarded_positions") == []  # there is no other node to tell
    await ada.ok("resign", game=match.id)
    assert await outcome(fan, **copy) == "ok"


async def test_a_slow_check_of_a_set_up_keeps_nobody_else_from_seeking(site, monkeypatch):
    ada, bo, fan, cy = await users(site, "ada", "bo", "fan", "cy")
    await Match.between(ada, bo, " ".join(MOVES), rated=True)

    async def counted_while_cy_seeks(_self):
        await cy.ok("seek", opponent={"kind": "link"})
        return set()

    monkeypatch.setattr(CommonOpenings, "fingerprints", counted_while_cy_seeks)
    copy = {"setup": {"moves": MOVES}}
    assert await fan.error("seek", settings=copy, opponent={"kind": "computer"}) == REFUSED


@pytest.mark.slow
async def test_an_opening_that_is_common_here_and_a_game_that_came_first_may_be_studied(site):
    (fan,), earlier = await users(site, "fan"), []
    for number, expected in enumerate([REFUSED, REFUSED, REFUSED, "ok"]):
        site.time.jump(300_000)
        await site.time.advance(0)
        ada, bo = await users(site, f"ada{number}", f"bo{number}")
        match = await Match.between(ada, bo, " ".join(MOVES), rated=True)
        assert await outcome(fan, {"moves": MOVES}) == expected
        for game in earlier[:1]:
            await fan.ok("review", game=game)
            await fan.ok("stop_review")
        await ada.ok("resign", game=match.id)
        earlier.append(match.id)
