import pytest

from tests.support.player import Match
from tests.support.puzzle_scene import Solver, ok, use_stock
from tests.support.site import failure
from tests.support.tournament import on_both_databases
from wuzi.engine.review import Judgment, Review
from wuzi.engine.terms import Outlook
from wuzi.services.puzzles import mistakes
from wuzi.services.study.reviews import Subject

# Black has an open three at move 7, and overlooks it. White then makes a five.
ONE_MISS = "h8 b2 i8 c2 j8 d2 a15 e2 c15 f2"
# Black overlooks the open three at moves 7 and 9, which is one mistake. White overlooks a five at move 14.
MANY_MISSES = "h8 b2 i8 c2 j8 o1 a15 o3 c15 d2 a2 e2 e15 g8"


@pytest.fixture(autouse=True)
def _no_stock(monkeypatch):
    use_stock(monkeypatch)


async def store_review(site, match, missed):
    """A review that marks those moves, as if it had been asked for long ago."""
    game = (await site.services.games.current(match.id)).game
    even = Outlook.of(0, game.plies[0].color)
    moves = tuple(
        Judgment(ply.color, ply.point, even, "missed_win" if number in missed else None, ())
        for number, ply in enumerate(game.plies, 1)
    )
    await site.services.reviews.store.add(Subject.of(game).key, Review(even, moves, None), site.time.now())


async def listed(site, player):
    """The number of each mistaken move, once nothing is waiting."""
    solver = Solver(site, player.session)
    await solver.get("mistakes")
    await site.time.advance(1000)
    page = await solver.get("mistakes")
    assert page["waiting"] == 0
    return [item["move"] for item in page["items"]]


@pytest.mark.slow
async def test_a_review_by_anybody_makes_a_puzzle_for_all_and_a_mistake_for_its_player(site):
    match = await site.match(ONE_MISS)
    fan = await site.guest()
    await fan.ok("review", game=match.id)
    assert (await fan.until("review"))["review"]["moves"][6]["mark"] == "missed_win"
    await site.time.advance(1000)

    offered = await Solver(site, fan.session).get("next")
    assert (offered["source"], offered["goal"], offered["rated"], offered["game"]) == (
        "game",
        "fours",
        True,
        None,
    )
    assert len(offered["position"]["setup"]["moves"]) == 1

    black = Solver(site, match.black.session)
    assert failure(await black.ask("next"))[1] == "no_puzzle_left"
    own = await black.get("next", mistakes=True)
    assert (own["id"], own["rated"], own["game"]) == (offered["id"], False, match.id)
    page = await black.get("mistakes")
    item = {
        "puzzle": own,
        "game": match.id,
        "move": 7,
        "opponent": match.white.name,
        "at": site.time.now() - 1000,
    }
    assert page == {"items": [item], "next_cursor": None, "unsolved": 1, "waiting": 0}

    line = ok(await black.post(f"{own['id']}/solution", {}))["moves"]
    assert ok(await black.post(f"{own['id']}/attempts", {"moves": line}))["status"] == "solved"
    assert ((await black.get("mistakes"))["unsolved"], (await black.get("record"))["tried"]) == (0, 0)
    assert failure(await black.ask("next", mistakes=True))[1] == "no_puzzle_left"


@on_both_databases
async def test_games_that_were_reviewed_before_are_found_and_share_their_puzzles(site, monkeypatch):
    monkeypatch.setattr(mistakes, "PAGE", 1)
    first = await site.match(MANY_MISSES)
    await first.black.ok("resign", game=first.id)
    assert await listed(site, first.black) == []

    await store_review(site, first, missed={7, 9, 14})
    assert (await listed(site, first.black), await listed(site, first.white)) == ([7], [14])
    offered = await site.sql("SELECT offered FROM puzzles ORDER BY offered")
    assert [bool(row["offered"]) for row in offered] == [False, True]

    # The same moves again, whose review is stored already. Somebody else asks for it.
    await site.time.advance(1000)
    await first.black.ok("seek", opponent={"kind": "user", "name": first.white.name}, seat=0)
    (seek,) = await site.sql("SELECT id FROM seeks")
    await first.white.ok("accept", seek=seek["id"])
    second = Match(await first.black.started_game(), first.black, first.white)
    await second.play(MANY_MISSES)
    await second.black.ok("resign", game=second.id)
    await (await site.guest()).ok("review", game=second.id)
    await site.time.advance(0)
    await site.restart(computer=True)
    site.time.jump(60_000)
    await site.time.advance(1000)
    assert len(await site.sql("SELECT * FROM missed_wins")) == 4
    assert len(await site.sql("SELECT * FROM puzzles")) == 2

    black = Solver(site, first.black.session)
    page = await black.get("mistakes")
    older = await black.get("mistakes", cursor=page["next_cursor"])
    assert [each["items"][0]["game"] for each in (page, older)] == [second.id, first.id]
    assert (page["unsolved"], older["next_cursor"]) == (1, None)
    assert (await black.get("next", mistakes=True, goal="fours"))["id"] == page["items"][0]["puzzle"]["id"]
    assert failure(await black.ask("mistakes", cursor="x"))[1] == "invalid_request"

    await site.void(second.id)
    assert [item["game"] for item in (await black.get("mistakes"))["items"]] == [first.id]
