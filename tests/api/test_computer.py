import os
import signal

import pytest


@pytest.fixture
def settings():
    return {"computer": True, "computer_workers": 1}


class Duel:
    """A person against the computer."""

    @classmethod
    async def start(cls, person, level, seat=0, **settings):
        duel = cls()
        await person.ok("seek", opponent={"kind": "computer", "level": level}, seat=seat, settings=settings)
        duel.person, duel.seat, duel.game = person, seat, await person.started_game()
        duel.id = duel.game["id"]
        return duel

    async def view(self):
        return (await self.person.ok("watch", game=self.id))["game"]

    async def move(self, point=None):
        game = await self.view()
        point = point or next(
            p for p in ("a1", "o1", "a15", "o15", "a8", "o8", "h1", "h15") if p not in game["moves"]
        )
        self.person.inbox.clear()
        await self.person.ok("move", game=self.id, version=game["version"], point=point)

    async def reply(self):
        return await self.person.until_event(
            lambda frame: frame["event"]["kind"] == "ended" or (frame["next"] or {}).get("seat") == self.seat
        )

    async def hint(self):
        return await self.person.ok("hint", game=self.id)


async def test_the_computer_plays_either_seat_is_labeled_and_keeps_a_record(site):
    ada = await site.user("ada")
    for seat in 0, 1:
        duel = await Duel.start(ada, 5, seat)
        assert duel.game["players"][1 - seat] | {"color": None} == {
            "id": (await site.get("/users/Computer-5"))["id"],
            "name": "Computer-5",
            "guest": False,
            "computer_level": 5,
            "engine": None,
            "bot": False,
            "color": None,
            "rating": None,
            "rating_change": None,
        }
        if seat == 1:
            await duel.reply()
        while (await duel.view())["result"] is None:
            await duel.move()
            await duel.reply()
        assert (await duel.view())["result"] == {"winner": 1 - seat, "reason": "five"}

    await ada.ok("offer", game=duel.id, kind="rematch")
    rematch = await ada.started_game()
    assert [player["name"] for player in rematch["players"]] == ["ada", "Computer-5"]
    await ada.ok("abort", game=rematch["id"])
    profile = await site.get("/users/ada")
    assert (profile["against_computer"], profile["ratings"]) == (
        {"5": {"wins": 0, "draws": 0, "losses": 2}},
        {},
    )


async def test_a_lonely_seek_gets_an_unrated_game_against_a_computer_near_its_rating(site):
    weak, strong, picky = (
        await site.rated_user("weak", 850),
        await site.rated_user("strong", 2250),
        await site.guest(),
    )
    await weak.ok("seek", settings={"rated": True})
    await strong.ok("seek", settings={"rated": True, "clock": {"initial": 60}})
    await picky.ok("seek", computer_fallback=False)
    await site.time.advance(19_000)
    assert await weak.pushed("game_started") == []
    await site.time.advance(1000)
    for player, level in (weak, 1), (strong, 6):
        game = await player.started_game()
        assert ({p["computer_level"] for p in game["players"]}, game["settings"]["rated"]) == (
            {None, level},
            False,
        )
    await site.time.advance(40_000)
    assert await picky.pushed("game_started") == []
    assert (await site.get(f"/games/{game['id']}"))["result"] is None  # nobody is hurried by a countdown


async def test_undos_are_granted_while_it_thinks_and_after_it_has_moved(site):
    duel = await Duel.start(await site.guest(), 8, clock=None)
    await duel.move("h8")  # level 8 thinks for seconds about this
    await duel.person.ok("offer", game=duel.id, kind="undo")
    assert (await duel.person.until_event(lambda f: f["event"]["kind"] == "undone"))["event"]["removed"] == [
        "h8"
    ]

    duel = await Duel.start(duel.person, 2)
    for _ in range(3):
        await duel.move("h8")
        await duel.reply()
        await duel.person.ok("offer", game=duel.id, kind="undo")
        assert (await duel.person.until_event(lambda f: f["event"]["kind"] == "undone"))["event"][
            "moves"
        ] == 2


async def test_following_the_hints_beats_a_low_level(site):
    duel = await Duel.start(await site.guest(), 1, clock={"initial": 2})
    await duel.move("h8")
    while (await duel.reply())["next"]:
        await duel.move((await duel.hint())["point"])
    assert (await duel.view())["result"] == {"winner": 0, "reason": "five"}
    assert (await site.get(f"/users/{duel.person.name}"))["against_computer"]["1"]["wins"] == 1
    assert await duel.person.error("hint", game=duel.id) == "game_over"


async def test_it_declines_an_early_draw_and_plays_on(site):
    duel = await Duel.start(await site.guest(), 3)
    await duel.move("h8")
    await duel.person.ok("offer", game=duel.id, kind="draw")
    await duel.person.until_event(lambda frame: frame["event"]["kind"] == "declined")
    if len((await duel.view())["moves"]) < 2:  # it may have moved before the offer came
        await duel.reply()
    game = await duel.view()
    assert (len(game["moves"]), game["result"]) == (2, None)


async def test_there_are_no_hints_against_people_and_no_rated_games_against_the_computer(site):
    match = await site.match()
    assert await match.black.error("hint", game=match.id) == "no_hints"
    rated = {"settings": {"rated": True}}
    assert (
        await match.black.error("seek", **rated, opponent={"kind": "computer", "level": 3})
        == "invalid_settings"
    )
    assert (
        await match.black.error("seek", **rated, opponent={"kind": "user", "name": "computer-3"})
        == "account_required"
    )
    assert await match.black.error("seek", opponent={"kind": "computer", "level": 9}) == "invalid_request"


async def test_turned_off_it_is_not_offered_and_its_games_wait_until_it_is_back(site, settings):
    duel = await Duel.start(await site.guest(), 2, clock=None)
    await site.restart(computer=False)
    duel.person = person = await site.connect(duel.person.session)
    assert (await person.ok("watch_lobby"))["lobby"]["computer_levels"] == []
    for opponent in {"kind": "computer"}, {"kind": "user", "name": "Computer-2"}:
        assert await person.error("seek", opponent=opponent) == "computer_off"
    await person.ok("seek")
    await duel.move("h8")
    await site.time.advance(25_000)
    assert (await person.pushed("game_started"), (await duel.view())["moves"]) == ([], ["h8"])

    await site.restart(**settings)
    duel.person = await site.connect(duel.person.session)
    await duel.view()
    assert (await duel.reply())["event"]["seat"] == 1


@pytest.mark.slow
@pytest.mark.own_pool
async def test_the_move_comes_even_if_its_worker_dies(site):
    duel = await Duel.start(await site.guest(), 4)
    await duel.move("h8")
    await duel.reply()
    (worker,) = site.services.hints.pool.ready
    os.kill(worker.pid, signal.SIGSTOP)
    await duel.move()
    os.kill(worker.pid, signal.SIGKILL)
    assert (await duel.reply())["event"]["seat"] == 1


@pytest.mark.own_pool
async def test_with_no_worker_to_be_had_it_moves_before_its_flag_falls(site):
    duel = await Duel.start(await site.guest(), 4, clock={"initial": 1})
    await duel.move("h8")
    await duel.reply()
    (worker,) = site.services.hints.pool.ready
    os.kill(worker.pid, signal.SIGSTOP)
    await duel.move()
    assert (await duel.reply())["event"]["seat"] == 1


async def test_after_a_long_outage_it_still_has_its_time_to_search(site, settings, caplog):
    duel = await Duel.start(await site.guest(), 4, clock={"initial": 60})
    await duel.move("h8")
    await duel.reply()
    await site.restart(computer=False)
    duel.person = await site.connect(duel.person.session)
    await duel.move()
    await site.restart(after=120_000, **settings)
    await site.time.advance(0)
    assert len((await site.get(f"/games/{duel.id}"))["moves"]) == 4
    assert "without searching" not in caplog.text


async def test_a_hint_for_a_choice_of_color_must_be_asked_for_by_name(site):
    duel = await Duel.start(await site.guest(), 2, seat=1, opening="swap2")
    await duel.reply()
    assert await duel.person.error("hint", game=duel.id) == "wrong_action"
    assert await duel.person.error("hint", game=duel.id, action="declare") == "wrong_action"
    assert await duel.person.error("hint", game=duel.id, action="resign") == "invalid_request"
    assert (await duel.person.ok("hint", game=duel.id, action="move"))["action"] == "move"


async def test_the_hint_for_a_choice_of_color_takes_the_side_that_is_winning(site):
    warming = await Duel.start(await site.guest(), 1, seat=1)
    await warming.reply()
    person = warming.person
    for moves, color in ("h8 a1 i8", "black"), ("a1 h8 o15", "white"):
        game = (await person.ok("seek", opponent={"kind": "self"}, settings={"opening": "swap2"}))["seek"]
        for version, point in enumerate(moves.split()):
            await person.ok("move", game=game, version=version, point=point)
        hint = await person.ok("hint", game=game, action="choose_color")
        assert (hint["action"], hint["color"], hint["point"]) == ("choose_color", color, None)


@pytest.mark.own_pool
async def test_watchers_are_told_while_the_computer_waits_for_its_engine(site):
    await site.services.hints.pool.close()
    duel = await Duel.start(await site.guest(), 2, clock=None)
    await duel.move("h8")
    latecomer = await site.guest()
    for watcher in duel.person, latecomer:
        await watcher.ok("watch", game=duel.id)
        await site.time.advance_without_waiting(1000)
        assert await watcher.pushed("engine_starting") == [
            {"type": "engine_starting", "game": duel.id, "version": 1}
        ]
    await duel.person.ok("resign", game=duel.id)
    await site.time.advance(3000)
    assert await latecomer.pushed("engine_starting") == []


@pytest.mark.own_pool
async def test_a_hint_is_refused_at_once_while_no_worker_is_ready(site):
    duel = await Duel.start(await site.guest(), 2)
    await site.services.hints.pool.close()
    assert await duel.person.error("hint", game=duel.id) == "computer_not_ready"


async def test_two_players_on_one_device_get_hints_for_whoever_is_to_move(site):
    warming = await Duel.start(await site.guest(), 1, seat=1)
    await warming.reply()
    person = warming.person
    game = (await person.ok("seek", opponent={"kind": "self"}))["seek"]
    for version, point in enumerate(["a1", "h8", "b1", "h10", "c1", "k12", "d1"]):
        await person.ok("move", game=game, version=version, point=point)
    assert (await person.ok("hint", game=game))["point"] == "e1"


async def test_after_changing_sides_it_plays_the_other_color_and_the_game_counts_in_no_record(site):
    duel = await Duel.start(await site.user("ada"), 2)
    await duel.person.ok("change_sides", game=duel.id, version=0)
    moved = await duel.person.until_event(lambda frame: frame["event"]["kind"] == "moved")
    assert (moved["event"]["seat"], moved["event"]["color"]) == (1, "black")
    await duel.person.ok("resign", game=duel.id)
    assert (await site.get("/users/ada"))["against_computer"] == {}
    assert await site.get("/users/ada/against/Computer-2") == {"wins": 0, "draws": 0, "losses": 0}
