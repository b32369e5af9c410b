"""The operator's views, `wuzi db check`, and backups."""

import asyncio
from functools import partial
from itertools import pairwise

import pytest

from tests.support.tournament import Event, on_both_databases, problems
from wuzi.services.accounts.tokens import new_token
from wuzi.store.db.database import Database
from wuzi.store.maintenance.copy import copy_database
from wuzi.store.notices import NoticeStore
from wuzi.store.users import UserStore


async def played(site, **form):
    event = await Event.create(site, "ada bo cy", rounds=2, **form)
    await event.start()
    await event.play_round()
    return event


@on_both_databases
async def test_the_views_show_tournaments_standings_and_boards(site):
    event = await played(site)
    assert await site.sql("SELECT id, director, status, round, rounds, players FROM tournament_list") == [
        {"id": event.id, "director": event.director.name, "status": "running"}
        | {"round": 1, "rounds": 2, "players": 3}
    ]
    assert await site.sql("SELECT rank, name, score FROM tournament_standings ORDER BY rank, seed") == [
        {key: row[key] for key in ("rank", "name", "score")} for row in (await event.view())["standings"]
    ]
    boards = await site.sql(
        "SELECT seat0, seat1, seat0_score, outcome FROM tournament_results ORDER BY board"
    )
    assert [tuple(row.values()) for row in boards] == [("ada", "bo", 1, "played"), ("cy", None, 1, "bye")]


@on_both_databases
@pytest.mark.slow
async def test_the_check_finds_what_does_not_follow_from_the_games(site):
    event = await played(site)
    ada, bo = event["ada"].id, event["bo"].id
    for table, where, wrong, right, words in [
        ("tournament_entrants", f"user_id = {ada}", "score = 2", "score = 1", "ada is stored with rank"),
        ("tournament_entrants", f"user_id = {bo}", "rank = 1", "rank = 3", "the boards give rank 3"),
        ("tournament_boards", "number = 1", "seat1_score = 1", "seat1_score = 0", "is not that of its game"),
        ("tournament_boards", "number = 1", f"seat1_user_id = {ada}", f"seat1_user_id = {bo}", "on 2 boards"),
        ("tournaments", "true", "playing = 1", "playing = 0", "counts 1 open boards, and has 0"),
        ("tournaments", "true", "format = 'ladder'", "format = 'swiss'", "cannot be read"),
    ]:
        await site.sql(f"UPDATE {table} SET {wrong} WHERE {where}")
        assert any(words in problem and event.id in problem for problem in await problems(site)), wrong
        await site.sql(f"UPDATE {table} SET {right} WHERE {where}")


@on_both_databases
@pytest.mark.slow
async def test_a_tournament_goes_on_from_a_backup(site, tmp_path, request):
    event = await played(site, openings=["D4"], entry="open", description="每周六")
    await event.do("POST", "/messages", {"text": "Round 2"})
    await event["ada"].ok("tournament_chat", tournament=event.id, text="hello")
    await event.start()
    before = await event.view(), await event.log()

    urls = [site.database_url, f"sqlite:///{tmp_path}/backup.db"]
    if site.database_url.startswith("postgresql"):
        urls.append(request.getfixturevalue("postgres").new_database(empty=True))
    for source, target in pairwise(map(Database, urls)):
        await copy_database(source, target)
        for database in source, target:
            await database.close()

    site.database_url = urls[-1]
    await event.restart()
    assert (await event.view(), await event.log()) == before
    await event["ada"].ok("tournament_chat", tournament=event.id, text="hello again")
    await event.play_round()
    assert (await event.view())["status"] == "finished"


@pytest.mark.slow
@on_both_databases
async def test_a_large_tournament_is_paired_in_a_worker_and_its_ranks_are_stored_later(site):
    event, names = await Event.create(site, rounds=1, over_the_board=True), [f"p{n}" for n in range(202)]
    for name in names:
        await UserStore(site.database).add(name, None, new_token(0, 1)[1], 0)
    await event.do("POST", "/players", {"names": names})
    assert len(await event.start()) == 101
    await event.set_result(1, 101, 1, 0)
    (winner,) = [name for name, score in (await event.scores()).items() if score]
    leader = "SELECT name FROM tournament_standings WHERE score > 0"
    await site.time.advance(1000)
    assert await site.sql(leader) == []
    site.time.jump(30_000)
    await site.time.advance(0)
    assert await site.sql(leader) == [{"name": winner}]

    await event.do("POST", "/end", {})
    await event.set_result(1, 101, 0, 1)
    await site.time.advance(1000)
    assert (await site.get(f"/users/{winner}/tournaments"))["items"][0]["score"] == 0


@on_both_databases
@pytest.mark.parametrize(("entered_elsewhere", "changes"), [(0, 1), (1, 2)])
async def test_games_that_end_together_are_one_change(site, monkeypatch, entered_elsewhere, changes):
    event = await Event.create(site, "ada bo cy di ed flo", rounds=2)
    await event.start()
    monkeypatch.setattr(site.services.notices, "_wake", partial(asyncio.sleep, 0))
    await event.play_round()
    now, results = site.time.now(), site.services.tournaments._results
    notices = await NoticeStore(site.database).due("tournaments", now, 10, ended_by=now)
    await results.handle(notices[1 : 1 + entered_elsewhere])
    before = await event.view()

    await results.handle(notices)
    after = await event.view()
    assert (before["playing"], after["playing"]) == (3 - entered_elsewhere, 0)
    assert after["version"] == before["version"] + changes
    assert sum((await event.scores()).values()) == 3
    assert await site.sql("SELECT id FROM game_notices WHERE handler = 'tournaments'") == []
