from collections import Counter

from tests.support.player import Match
from tests.support.tournament import Event


async def test_a_swiss_from_its_making_to_its_winner(site):
    event = await Event.create(site, "ada bo cy di ed", format="swiss", rounds=3, starts_at=None, pause=None)
    assert (await event.view())["status"] == "open"

    first, *_, bye = await event.start()
    assert (bye["players"], bye["game"], bye["scores"]) == (["ed", None], None, [1, 0])
    assert (await event["ed"].until("tournament_call"))["reason"] == "bye"
    game = await event["ada"].started_game()
    assert [player["name"] for player in game["players"]] == first["players"]
    assert game["tournament"] == {"id": event.id, "round": 1, "board": 1}
    assert (game["can_abort"], game["policy"]["may_undo"]) == (False, False)
    await (await event.match(first)).play(Match.BLACK_WINS)
    await site.time.advance(0)
    assert (await event.boards(1))[0]["scores"] == [1, 0]

    for _ in range(2):
        await event.play_round()
        await event.start()
    await event.play_round()

    view = await event.view()
    assert (view["status"], view["round"]) == ("finished", 3)
    assert [view["standings"][0][key] for key in ("rank", "name", "score")] == [1, "ada", 3]
    assert sum(row["score"] for row in view["standings"]) == 9
    pairs = Counter([frozenset(board["players"]) for n in (1, 2, 3) for board in await event.boards(n)])
    assert set(pairs.values()) == {1}
    (placing,) = (await site.get("/users/ada/tournaments"))["items"]
    assert (placing["tournament"]["id"], placing["rank"], placing["score"]) == (event.id, 1, 3)


async def test_a_watcher_is_sent_the_whole_and_then_what_changes(site):
    event = await Event.create(site, "ada bo", rounds=1)
    fan = await site.guest()
    await fan.ok("watch_tournament", tournament=event.id)
    await fan.ok("watch_wall", tournament=event.id)
    assert (await fan.until("tournament"))["tournament"] == await event.view()
    assert (await fan.until("wall"))["boards"] == []
    (board,) = await event.start()
    assert (await fan.until("tournament_changed"))["boards"] == [board]
    assert (await fan.until("wall"))["whole"]
    await (await event.match(board)).play("h8 i9")
    await site.time.advance(500)
    assert (await fan.until("wall"))["boards"][0]["moves"] == ["h8", "i9"]
