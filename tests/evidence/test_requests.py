import pytest
from sqlalchemy import update

from tests.support.evidence import MOVES, store_reviews
from tests.support.moderator import Moderator
from tests.support.player import Match
from tests.support.site import PASSWORD, failure
from tests.support.tournament import Event, on_both_databases, problems, users
from wuzi.evidence.measures import METHOD
from wuzi.rules import Color
from wuzi.store.db.tables.fair_play import game_measures
from wuzi.store.maintenance.recount import unguarded
from wuzi_client import Refused, Rest


@pytest.fixture
def settings():
    return {"computer": True}


@pytest.fixture
def database_url(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


async def finish(site, match, moves, pause=lambda ply: 0):
    for ply, point in enumerate(moves):
        await site.time.advance(pause(ply))
        await match.seats[ply % 2].ok("move", game=match.id, version=ply, point=point)
    await match.white.ok("resign", game=match.id)
    return match.id


async def played(site, black, white, moves=MOVES[None], pause=lambda ply: 0, **settings):
    invitation = await black.ok("seek", opponent={"kind": "link"}, seat=0, settings=settings)
    await white.ok("accept", seek=invitation["seek"])
    game = (await black.ok("watch", game=invitation["seek"]))["game"]
    return await finish(site, Match(game, black, white), moves, pause)


async def measured(site, rest, name, **scope):
    await rest.ask_for_evidence(name, **scope)
    await site.time.advance(0)
    return (await rest.evidence(name, tournament=scope.get("tournament"))).report


def findings(report):
    return [each.finding for each in report.comparisons]


@on_both_databases
async def test_a_player_stands_out_beside_peers_and_what_is_voided_or_deleted_drops_out(site):
    await store_reviews(site.database, site.time.now())
    mo, ada, bo = (await Moderator.appoint(site, "mo")).player, await site.user("ada"), await site.guest()
    peers = await users(site, *(f"peer{number}" for number in range(6)))
    stars = [await site.rated_user(name, 2200) for name in ("star1", "star2")]
    async with Rest(site.url, mo.session["token"]) as rest:
        assert (await rest.evidence("ada")).report is None
        nothing = await measured(site, rest, "ada")
        assert (nothing.status, nothing.games, findings(nothing)) == ("done", [], ["too_few_moves"] * 3)

        own = [await played(site, ada, bo, MOVES[Color.BLACK], lambda ply: 10) for _ in range(3)]
        await played(site, ada, bo, MOVES[None][:4])
        await played(site, *stars)
        assert findings(await measured(site, rest, "ada")) == ["too_few_peers"] * 3

        for pair in peers[:2], peers[2:4], peers[4:]:
            await played(site, *pair, pause=lambda ply: 1 + ply**2 // 10)
        asked = (await rest.ask_for_evidence("ada")).report
        assert (asked.total, asked.done >= 3) == (6, True)
        report = await measured(site, rest, "ada")
        assert (report.status, report.peer_ratings, report.rule) == ("done", (1350, 1650), "freestyle")
        assert findings(report) == ["more_like_an_engine"] * 3
        agreement, loss, times = report.comparisons
        assert (agreement.player.value, agreement.player.moves, agreement.games) == (1, 21, 3)
        assert (agreement.peers.value, agreement.peers.moves, agreement.peer_count) == (21 / 45, 45, 6)
        assert (loss.player.value, loss.peers.value, times.player.value) == (0, pytest.approx(4.8 / 45), 0)
        assert [each.game.id for each in report.games] == own[::-1]
        assert (await measured(site, rest, "ada", rule="renju")).games == []
        assert len(await site.sql("SELECT * FROM reviews")) == len(MOVES)
        assert (await rest.ask_for_evidence("ada")).report.status == "done"

        async with site.database.write() as connection:  # these would go before a new report does
            await connection.execute(
                update(game_measures).values(created_at=site.time.now() - 90 * 86_400_000)
            )
        assert findings(await measured(site, rest, "ada")) == ["more_like_an_engine"] * 3

        async with unguarded(site.database, "a test") as connection:
            await connection.exec_driver_sql(f"UPDATE games SET voided = true WHERE id = '{own[0]}'")
        await site.sql("UPDATE users SET banned = true WHERE name = 'peer0'")
        report = (await rest.evidence("ada")).report
        assert (len(report.games), report.comparisons[0].peer_count) == (2, 5)
        assert findings(report) == ["too_few_moves"] * 3
        await site.time.advance(60_000)
        assert len(await site.sql(f"SELECT * FROM game_measures WHERE user_id = {ada.id}")) == 2

    audit = await site.sql("SELECT actor, user_name FROM audit WHERE act = 'evidence'")
    assert audit == [{"actor": "mo", "user_name": "ada"}] * 7
    assert (await site.post("/me/delete", {"password": PASSWORD}, headers=ada.headers)).status_code == 204
    for table in "game_measures", "evidence_requests":
        assert await site.sql(f"SELECT * FROM {table} WHERE user_id = {ada.id}") == []


@on_both_databases
async def test_a_report_outlives_a_change_of_engine_and_never_mixes_two_methods(site):
    await store_reviews(site.database, site.time.now())
    mo, (ada, bo) = (await Moderator.appoint(site, "mo")).player, await users(site, "ada", "bo")
    first, second = [await played(site, ada, bo) for _ in range(2)]

    async def file_under(method, player, *games):
        which = game_measures.c.game_id.in_(games) & (game_measures.c.user_id == player.id)
        async with site.database.write() as connection:
            await connection.execute(update(game_measures).where(which).values(method=method))

    async def shown():
        report = (await rest.evidence("ada")).report
        return report.status, {each.game.id for each in report.games if each.readings}

    async with Rest(site.url, mo.session["token"]) as rest:
        await measured(site, rest, "bo")
        before = await measured(site, rest, "ada")
        await file_under("1.0", ada, first, second)
        assert (await rest.evidence("ada")).report == before

        await file_under(METHOD, ada, first)  # as a later request would
        assert await shown() == ("working", {first})
        await site.time.advance(3000)
        assert (await rest.evidence("ada")).report == before

        await file_under("0.1", ada, first, second)  # these were defined in another way
        assert await shown() == ("working", set())
        async with unguarded(site.database, "a test") as connection:
            await connection.exec_driver_sql(
                f"UPDATE game_events SET event = '{{}}' WHERE game_id = '{second}'"
            )
        await site.time.advance(3000)
        assert await shown() == ("done", {first})


@pytest.mark.slow
@on_both_databases
async def test_a_director_sees_only_the_event_s_games_and_work_goes_on_after_a_restart(site, monkeypatch):
    await store_reviews(site.database, site.time.now())
    event, other = await Event.create(site, "ada bo", rounds=1), await Event.create(site)
    await played(site, event["ada"], event["bo"])
    (board,) = await event.start()
    await finish(site, await event.match(board), MOVES[None])
    await site.time.advance(0)

    site.services.inquiries.measuring.wake = lambda: None  # as if the node had died at once
    async with Rest(site.url, event.director.session["token"]) as rest:
        for name, scope, code in (
            ("ada", {}, "not_moderator"),
            ("ada", {"tournament": other.id}, "not_director"),
            ("ada", {"tournament": "\0"}, "tournament_not_found"),
            (other.director.name, {"tournament": event.id}, "not_joined"),
            ("nobody", {"tournament": event.id}, "user_not_found"),
        ):
            for call in rest.ask_for_evidence, rest.evidence:
                with pytest.raises(Refused) as refusal:
                    await call(name, **scope)
                assert refusal.value.code == code
        asked = [
            (await rest.ask_for_evidence(name, tournament=event.id)).report for name in ("ada", "bo", "ada")
        ]
        assert [(each.status, each.ahead, each.comparisons) for each in asked] == [
            ("working", ahead, []) for ahead in (0, 1, 0)
        ]

    monkeypatch.setattr("wuzi.services.evidence.inquiries.MAX_WAITING", 2)
    mo, another = (await Moderator.appoint(site)).player, {"tournament": event.id, "rule": "renju"}
    assert failure(await site.post("/users/ada/evidence", another, headers=mo.headers))[1] == "analysis_busy"
    first = (await site.post("/users/ada/evidence", headers=mo.headers)).json()["report"]
    assert (first["status"], first["ahead"], first["total"]) == ("working", 0, 2)

    await site.restart(computer=False)
    path, scope = "/users/ada/evidence", {"tournament": event.id}
    assert failure(await site.post(path, scope, headers=event.director.headers))[1] == "computer_off"
    async with Rest(site.url, event.director.session["token"]) as rest:
        assert not (await rest.evidence("ada", **scope)).available

    await site.restart(computer=True)
    await site.time.advance(3000)
    async with Rest(site.url, event.director.session["token"]) as rest:
        found = await rest.evidence("ada", **scope)
    assert (found.tournament_name, found.report.status) == ("Spring Open", "done")
    assert [each.game.id for each in found.report.games if each.readings] == [board["game"]]
    assert await problems(site) == []


@pytest.mark.slow
async def test_the_engine_s_review_is_made_once_and_a_damaged_game_is_passed_over(site):
    mo, (ada, bo) = (await Moderator.appoint(site, "mo")).player, await users(site, "ada", "bo")
    blunder = ["h8", "a1", "i8", "a3", "j8", "a5", "o15", "a7", "o13", "a9"]
    game, damaged = [await played(site, ada, bo, moves) for moves in (blunder, MOVES[None])]
    async with unguarded(site.database, "a test") as connection:
        await connection.exec_driver_sql(f"UPDATE game_events SET event = '{{}}' WHERE game_id = '{damaged}'")
    async with Rest(site.url, mo.session["token"]) as rest:
        readings = {each.game.id: each.readings for each in (await measured(site, rest, "ada")).games}
    assert (readings[damaged], readings[game]["loss"].moves) == (None, 2)
    await bo.ok("review", game=game)
    assert (len(await bo.pushed("review")), await bo.pushed("review_progress")) == (1, [])


@pytest.mark.slow
async def test_games_that_a_guest_took_to_an_account_leave_the_guest_s_report(site):
    await store_reviews(site.database, site.time.now())
    mo, guest = (await Moderator.appoint(site, "mo")).player, await site.guest()
    await site.register("ada")
    await played(site, guest, await site.guest())
    async with Rest(site.url, mo.session["token"]) as rest:
        assert len((await measured(site, rest, guest.name)).games) == 1
        form = {"name": "ada", "password": PASSWORD, "take_guest_games": True}
        assert (await site.post("/login", form, headers=guest.headers)).status_code == 200
        assert (await rest.evidence(guest.name)).report.games == []
