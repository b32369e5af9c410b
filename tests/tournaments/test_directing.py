import asyncio

import pytest

from tests.support.site import failure
from tests.support.tournament import Event, on_both_databases, users

ACTS = [
    ("POST", "/start", {}),
    ("POST", "/pause", {}),
    ("POST", "/resume", {}),
    ("POST", "/end", {}),
    ("PATCH", "", {"name": "Mine"}),
    ("POST", "/players", {"names": ["ada"]}),
    ("DELETE", "/players/ada", None),
    ("GET", "/pairing", None),
    ("PUT", "/pairing", {"round": 1, "boards": []}),
    ("PUT", "/rounds/1/boards/1", {"scores": [1, 0]}),
    ("POST", "/messages", {"text": "hello"}),
    ("GET", "/code", None),
    ("POST", "/code", {}),
]


async def test_nobody_but_a_director_directs(site):
    event, guest = await Event.create(site, "ada bo", rounds=1), await site.guest()
    before = await event.view()
    for method, path, body in ACTS:
        for who in event["ada"], guest:
            assert failure(await event.send(method, path, body, who)) == (403, "not_director"), path
        nobody = await site.http.request(method, f"/api/v1{event.path}{path}", json=body)
        assert nobody.status_code == 401
    assert await event.view() == before


async def test_every_act_is_in_the_public_log_under_its_directors_name(site):
    helper, _ = await users(site, "helper", "cy")
    event = await Event.create(site, "ada bo", rounds=1, helpers=["helper"])
    assert await event.refused("PATCH", "", {"helpers": ["ada"]}, helper) == "not_director"
    assert await event.refused("POST", "/messages", {"text": " "}, helper) == "invalid_chat"
    for method, path, body in [
        ("POST", "/players", {"names": ["cy"]}),
        ("DELETE", "/players/CY", None),
        ("PUT", "/pairing", {"round": 1, "boards": [{"players": ["bo", "ada"]}]}),
        ("POST", "/pause", {}),
        ("POST", "/resume", {}),
        ("POST", "/messages", {"text": "<b>午饭</b>"}),
        ("POST", "/start", {}),
        ("PUT", "/rounds/1/boards/1", {"scores": [0, 1]}),
    ]:
        await event.do(method, path, body, helper)
    assert [(line["kind"], line["by"], line["players"]) for line in await event.log()] == [
        ("created", event.director.name, []),
        ("player_added", "helper", ["cy"]),
        ("player_removed", "helper", ["cy"]),
        ("pairing_changed", "helper", ["bo", "ada"]),
        ("paused", "helper", []),
        ("resumed", "helper", []),
        ("message", "helper", []),
        ("round_started", "helper", []),
        ("result_set", "helper", ["bo", "ada"]),
        ("finished", None, []),
    ]
    assert (await event.view())["message"]["text"] == "<b>午饭</b>"


@pytest.mark.slow
async def test_a_removed_player_keeps_their_results_and_cannot_come_back_alone(site):
    event = await Event.create(site, "ada bo cy di", rounds=3)
    await event.start()
    await event.play_round()
    await event.do("DELETE", "/players/ada")
    assert ((await event.scores())["ada"], await event.calls("ada")) == (1, ["removed"])
    assert await event.refused("POST", "/join", {}, event["ada"]) == "not_invited"
    assert await event.refused("DELETE", "/players/nobody") == "not_joined"
    await event.do("POST", "/players", {"names": ["ada"]})
    assert (await event.statuses())["ada"] == "active"


async def test_a_changed_board_leaves_the_others_and_their_numbers_alone(site):
    event = await Event.create(site, " ".join(f"p{number}" for number in range(13)))

    async def fixed(*pairs):
        boards = [{"players": pair, "over_the_board": True} for pair in pairs]
        shown = await event.do("PUT", "/pairing", {"round": 1, "boards": boards})
        return [board["players"] for board in shown["items"]]

    usual = await fixed()
    assert await fixed(usual[3]) == usual
    (a, b), (c, d), (resting, _) = usual[1], usual[4], usual[6]
    assert await fixed([a, d], [c, b]) == [usual[0], [a, d], *usual[2:4], [c, b], *usual[5:]]
    changed = await fixed([a, None])
    assert (changed[0], {*changed[1]}, changed[2:]) == (usual[0], {b, resting}, [*usual[2:6], [a, None]])


async def test_a_pairing_is_seen_and_changed_before_its_round(site):
    event = await Event.create(site, "ada bo cy di ed", rounds=3)

    def wish(*pairs, round=1):
        return {"round": round, "boards": [{"players": pair} for pair in pairs]}

    for body, code in [
        (wish(["ada", "ada"]), "invalid_pairing"),
        (wish(["ada", "zed"]), "invalid_pairing"),
        (wish(["ada", "bo"], ["bo", "cy"]), "invalid_pairing"),
        (wish(["ada", None], ["bo", None]), "invalid_pairing"),
        (wish(["ada", "bo"], round=2), "wrong_round"),
    ]:
        assert await event.refused("PUT", "/pairing", body) == code
    shown = (await event.do("PUT", "/pairing", wish(["ada", None], ["ed", "bo"])))["items"]
    assert [board["players"] for board in shown] == [["cy", "di"], ["ed", "bo"], ["ada", None]]
    assert [board["players"] for board in await event.start()] == [board["players"] for board in shown]
    await event.play_round()
    assert await event.refused("PUT", "/pairing", wish(["ada", None], round=2)) == "repeated_pairing"
    shown = (await event.do("GET", "/pairing"))["items"]
    assert [board["players"] for board in await event.start()] == [board["players"] for board in shown]


@pytest.mark.slow
async def test_a_round_robins_pairing_changes_only_in_its_seats(site):
    event = await Event.create(site, "ada bo cy di", format="round_robin")
    other = {"round": 1, "boards": [{"players": ["ada", "bo"]}]}
    assert await event.refused("PUT", "/pairing", other) == "invalid_pairing"
    await event.do(
        "PUT", "/pairing", {"round": 1, "boards": [{"players": ["di", "ada"], "over_the_board": True}]}
    )
    real, online = await event.start()
    assert (real["players"], real["game"], await event.calls("di")) == (
        ["di", "ada"],
        None,
        ["over_the_board"],
    )
    assert online["game"]


@on_both_databases
async def test_starts_at_the_same_moment_make_one_round(site):
    event = await Event.create(site, "ada bo cy di", rounds=3)
    answers = await asyncio.gather(*(event.send("POST", "/start", {}) for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert await site.sql("SELECT count(*) AS games FROM games") == [{"games": 2}]


async def test_results_from_real_boards_are_entered_by_hand(site):
    event = await Event.create(site, "ada bo cy", rounds=1, over_the_board=True)
    assert [board["game"] for board in await event.start()] == [None, None]
    for board, scores, code in [
        (1, [1, 1], "invalid_result"),
        (1, [0.3, 0.7], "invalid_request"),
        (2, [0, 1], "invalid_result"),
        (3, [1, 0], "board_not_found"),
        (0, [1, 0], "board_not_found"),
    ]:
        assert await event.refused("PUT", f"/rounds/1/boards/{board}", {"scores": scores}) == code
    assert (await event.set_result(1, 1, 0.5, 0.5))["status"] == "finished"
    assert await event.scores() == {"cy": 1, "ada": 0.5, "bo": 0.5}


async def test_setting_a_result_calls_off_the_game_that_still_runs(site):
    event = await Event.create(site, "ada bo", rounds=1, settings={"rated": True})
    (board,) = await event.start()
    await (await event.match(board)).play("h8 i9")
    await event.set_result(1, 1, 0, 1)
    await site.time.advance(0)
    assert (await event.game(board))["result"]["reason"] == "aborted"
    assert await event.scores() == {"bo": 1, "ada": 0}


@on_both_databases
async def test_standings_and_profiles_follow_corrections_and_voided_games_after_the_end(site):
    event = await Event.create(site, "ada bo cy di", rounds=1)
    await event.start()
    first, second = await event.play_round()
    assert (first["players"], sorted(second["players"])) == (["ada", "cy"], ["bo", "di"])
    await event.set_result(1, 1, 0, 1)
    line = (await event.log())[-1]
    assert (line["kind"], line["previous"], line["scores"]) == ("result_set", [1, 0], [0, 1])
    for board in first, second:
        await site.void(board["game"])
    await site.time.advance(1000)
    assert await event.scores() == {"cy": 1, "ada": 0, "bo": 0, "di": 0}
    assert [board["outcome"] for board in await event.boards()] == ["played", "void"]
    assert (await event.kinds())[-1] == "game_voided"
    (placing,) = (await site.get("/users/cy/tournaments"))["items"]
    assert (placing["rank"], placing["score"]) == (1, 1)


@pytest.mark.slow
async def test_a_game_that_an_operator_aborts_counts_for_nobody(site):
    event = await Event.create(site, "ada bo", rounds=1)
    (board,) = await event.start()
    await site.sql(f"INSERT INTO commands (command, target) VALUES ('abort', '{board['game']}')")
    await site.time.advance(1000)
    assert (await event.boards())[0]["outcome"] == "void"
    assert set((await event.statuses()).values()) == {"active"}


async def test_ending_calls_off_running_games_and_closes_everything(site):
    event = await Event.create(site, "ada bo cy di", rounds=3, pause=0)
    decided, running = await event.start()
    await event.win(decided, "ada")
    assert (await event.do("POST", "/end", {}))["status"] == "finished"
    assert (await event.game(running))["result"]["reason"] == "aborted"
    await site.time.advance(2000)
    assert sum((await event.scores()).values()) == 1
    for path in "/start", "/end", "/pause", "/join", "/withdraw":
        assert await event.refused("POST", path, {}) == "tournament_over"


async def resign_unnoticed(event, board):
    """As when the node that handles results has just died: the notice waits."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(event.site.services.notices, "_wake", lambda: asyncio.sleep(0))
        await event[board["players"][1]].ok("resign", game=board["game"])
    assert (await event.boards())[board["board"] - 1]["scores"] is None


async def test_a_game_that_was_decided_just_before_the_end_counts(site):
    event = await Event.create(site, "ada bo", rounds=1)
    await resign_unnoticed(event, *await event.start())
    await event.do("POST", "/end", {})
    await site.time.advance(1000)
    assert await event.scores() == {"ada": 1, "bo": 0}


async def test_the_next_round_can_start_as_soon_as_the_last_game_has_ended(site):
    event = await Event.create(site, "ada bo", format="round_robin", cycles=2)
    await resign_unnoticed(event, *await event.start())
    await event.start()
    await site.time.advance(1000)
    assert await event.scores() == {"ada": 1, "bo": 0}
