"""The operator's views, guards and commands."""

import asyncio
import json
import re
from functools import partial

import pytest
from sqlalchemy import select

from tests.support.player import Match
from tests.support.site import PASSWORD, Site
from wuzi.cli import admin, db
from wuzi.rules import Rating
from wuzi.store.db.database import Conflict, Database
from wuzi.store.db.migrate import migrate
from wuzi.store.db.tables.columns import metadata


@pytest.fixture
def run(site, capsys):
    async def run(command, *arguments, **options):
        """What the command printed, or how it exited."""
        if command is not db.copy:
            options.setdefault("database_url", site.database_url)

        def call():
            try:
                command(*arguments, **options)
            except SystemExit as exit:
                print(f"exit: {exit.code}")

        await asyncio.to_thread(call)
        return "".join(capsys.readouterr())

    return run


async def beat(winner, loser):
    """A short rated game."""
    seek = await winner.ok("seek", settings={"rated": True}, opponent={"kind": "user", "name": loser.name})
    await loser.ok("accept", seek=seek["seek"])
    await loser.ok("resign", game=seek["seek"])
    return seek["seek"]


async def test_the_views_show_games_players_and_farming(site):
    ada, bo, cy = [await site.user(name) for name in ("ada", "bo", "cy")]
    running = await Match.between(bo, cy, "h8 i9")
    for winner, loser in [(ada, bo)] * 3 + [(bo, ada), (cy, ada)]:
        last = await beat(winner, loser)
    (live,) = await site.sql("SELECT * FROM live_games")
    assert (live["id"], live["seat0"], live["events"]) == (running.id, running.black.name, 3)
    (result,) = await site.sql(f"SELECT * FROM game_results WHERE id = '{last}'")
    assert (result[result["result"]], result["reason"]) == ("cy", "resignation")
    players = await site.sql("SELECT name, kind, games FROM players ORDER BY name")
    assert [tuple(row.values()) for row in players] == [
        ("ada", "registered", 5),
        ("bo", "registered", 5),
        ("cy", "registered", 2),
    ]
    (day,) = await site.sql("SELECT * FROM daily_activity")
    assert list(map(str, day.values())) == ["2027-01-15", "6", "5", "3", "3"]
    (pair,) = await site.sql("SELECT winner, loser, wins, short_wins, losses FROM suspicious_ratings")
    assert tuple(pair.values()) == ("ada", "bo", 3, 3, 1)


async def test_slips_are_refused_and_what_is_forced_through_is_found(site, run):
    ada, bo = await site.user("ada"), await site.user("bo")
    running, finished = await Match.between(ada, bo, "h8"), await beat(ada, bo)
    slips = [
        "DELETE FROM game_events",
        "UPDATE game_events SET seq = seq + 100",
        "DELETE FROM games",
        "UPDATE games SET rule = 'renju'",
        f"UPDATE games SET winner = 1 - winner WHERE id = '{finished}'",
        f"UPDATE games SET ended_at = started_at, reason = 'aborted' WHERE id = '{running.id}'",
        "UPDATE ratings SET rating = 1500",
        "DELETE FROM ratings",
        "DELETE FROM rating_history",
        "DELETE FROM users WHERE name = 'ada'",
        "UPDATE users SET name = 'eve' WHERE name = 'ada'",
        "INSERT INTO commands (command, target) VALUES ('abrot', 'x')",
        *([] if site.database.is_sqlite else ["TRUNCATE games CASCADE"]),
    ]
    for slip in slips:
        with pytest.raises(Conflict):
            await site.sql(slip)
    assert await run(db.check) == "Checked 2 games. Problems: 0.\n"

    forced = [
        f"DELETE FROM game_events WHERE game_id = '{running.id}' AND seq = 1",
        f"UPDATE games SET moves = 'a1' WHERE id = '{finished}'",
        "UPDATE ratings SET rating = 2000 WHERE wins = 1",
        "UPDATE results SET wins = 9 WHERE wins = 1",
    ]
    await site.sql(";".join(["INSERT INTO maintenance VALUES ('test')", *forced, "DELETE FROM maintenance"]))
    report = await run(db.check)
    for problem in (
        "events are missing",
        "differs from its log in moves",
        "has 9 wins",
        "freestyle rating is not",
    ):
        assert problem in report
    assert report.endswith("Problems: 4.\nexit: 1\n")
    assert await run(admin.recompute_ratings) == "Ratings are recomputed. Rows changed: 1.\n"
    assert (await site.get("/users/ada"))["ratings"]["freestyle"]["rating"] == 1662


async def test_voiding_a_game_gives_the_ratings_that_the_other_games_would_have(site, run):
    ada, bo, cy, cheat = [await site.user(name) for name in ("ada", "bo", "cy", "cheat")]
    await beat(ada, cy)
    unfair = await beat(cheat, ada)
    await beat(bo, ada)
    assert (await site.post("/me/delete", {"password": PASSWORD}, headers=cy.headers)).status_code == 204
    for player in ada, bo:
        await player.pushed("game_started")
    running = await Match.between(ada, bo)
    report = await run(admin.void, [unfair, unfair, running.id, "nothing"])
    assert ("is not over" in report, "no game 'nothing'" in report, "exit: 1" in report) == (True,) * 3

    first = Rating().after_game(Rating(), 1)
    ratings = [
        (await site.get(f"/users/{name}"))["ratings"].get("freestyle") for name in ("ada", "bo", "cheat")
    ]
    expected = [round(first.after_game(Rating(), 0).rating), round(Rating().after_game(first, 1).rating)]
    assert ([rating["rating"] for rating in ratings[:2]], ratings[0]["games"], ratings[2]) == (
        expected,
        2,
        None,
    )
    game = await site.get(f"/games/{unfair}")
    assert (game["voided"], game["players"][0]["rating_change"]) == (True, None)
    assert (await site.get("/users/cheat/against/ada"))["wins"] == 0
    assert "Problems: 0." in await run(db.check)
    assert await site.sql("SELECT via, act, place_id FROM audit") == [
        {"via": "shell", "act": "void", "place_id": unfair}
    ]


async def test_a_reset_password_works_and_ends_the_old_sessions(site, run):
    ada = await site.user("Ada")
    password = re.search(r"Ada is: (\w+)", await run(admin.reset_password, "ADA"))[1]
    assert (await site.post("/login", {"name": "ada", "password": password})).status_code == 200
    await site.time.advance(1000)
    await ada.socket.wait_closed()
    assert "no registered user called 'Computer-1'" in await run(admin.reset_password, "Computer-1")
    assert await site.sql("SELECT via, act, user_name FROM audit") == [
        {"via": "shell", "act": "reset_password", "user_name": "Ada"}
    ]


def as_json(row):
    return json.dumps(list(row), sort_keys=True)


async def everything(database):
    async with database.read() as connection:
        tables = [table for table in metadata.sorted_tables if table.name != "heartbeats"]
        return {table.name: sorted(map(as_json, await connection.execute(select(table)))) for table in tables}


async def test_a_backup_restores_whole_into_postgresql_and_play_goes_on(site, run, postgres, tmp_path):
    ada, sage = await site.user("ada"), await site.user("棋圣")
    first = await Match.between(ada, sage, Match.BLACK_WINS, rated=True)
    for player in ada, sage:
        await player.ok("offer", game=first.id, kind="rematch")
    second = Match(await ada.started_game(), ada, sage)
    await second.play("h8 a1")
    await ada.ok("chat", game=second.id, text="加油")
    complaint = {"kind": "line", "place": "game", "line": 1, "reason": "spam"}
    assert (await site.post("/reports", complaint, headers=sage.headers)).status_code == 204
    await site.sql("UPDATE users SET muted = true WHERE name = 'ada'")
    await ada.ok("seek", settings={"setup": {"white": ["a1"]}}, opponent={"kind": "link"})

    file, url = tmp_path / "a backup?.db", postgres.new_database(empty=True)
    assert await run(db.backup, file) == f"Saved 2 games and 10 users to {file}.\n"
    assert "exists already" in await run(db.backup, file)
    assert await run(db.copy, str(file), url) == "Copied 2 games and 10 users.\n"
    assert "is not empty" in await run(db.copy, str(file), url)
    assert "there is no file" in await run(db.copy, str(tmp_path / "typo.db"), url)

    restored = Site(url)
    await restored.start()
    copied, original = await everything(restored.database), await everything(site.database)
    assert {name for name in original if copied[name] != original[name]} <= {
        "games",
        "game_events",
    }  # resumed here
    again = Match(
        await restored.get(f"/games/{second.id}"),
        *[await restored.connect(each.session) for each in (ada, sage)],
    )
    await again.play("i8 a2 j8 a3 k8 a4 l8")
    assert (await restored.register("cy")).status_code == 201
    assert (await restored.get(f"/games/{first.id}")) == await site.get(f"/games/{first.id}")
    assert "Checked 2 games. Problems: 0." in await run(db.check, database_url=url)
    await restored.stop()


async def test_an_older_database_can_be_backed_up_and_upgraded_but_not_checked(site, run, tmp_path):
    url = f"sqlite:///{tmp_path}/old.db"
    old, run_on_old = Database(url), partial(run, database_url=url)
    async with old.write() as connection:
        await migrate(connection, "0002")
    await old.close()
    assert "run wuzi db upgrade" in await run_on_old(db.check)
    assert "Saved 0 games" in await run_on_old(db.backup, tmp_path / "before.db")
    assert (await run_on_old(db.upgrade)).startswith("Upgraded from 0002 to ")
    assert "Problems: 0." in await run_on_old(db.check)
