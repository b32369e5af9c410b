"""Stored data opens whole: each release's database, its migrations and its saved games."""

import asyncio
import io
import logging
import sys
from contextlib import redirect_stdout
from unittest import mock

import pytest

from tests.promises.releases import differences, migration_hashes
from tests.promises.reopening import reopened, restore
from tests.promises.saved_games import contents
from tests.support.machine import ROOT
from wuzi.cli import main
from wuzi.engine.review import METHOD
from wuzi.records import read, write

_KEEP_DATA = (
    "A released database must say and do all that it did. Mend the migration or the code that reads it."
    " An answer may gain fields, but none may go or change."
)


async def wuzi(*arguments):
    """What the command prints. A process of its own would take ten times as long."""

    def run():
        with (
            mock.patch.object(sys, "argv", ["wuzi", *arguments]),
            redirect_stdout(io.StringIO()) as printed,
            pytest.raises(SystemExit) as exit,
        ):
            main()
        assert not exit.value.code, printed.getvalue()
        return printed.getvalue()

    return await asyncio.to_thread(run)


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_postgres(request):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database(empty=True)
    return None


@pytest.fixture
async def old_database(release, empty_postgres, tmp_path):
    """The release's database, not yet migrated. It gets to PostgreSQL as a restored backup would."""
    url = restore(release, tmp_path / "released.db")
    if empty_postgres:
        await wuzi("db", "copy", url, empty_postgres)
    return empty_postgres or url


@pytest.fixture(autouse=True)
def _no_error_is_logged(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors] == []


async def wrong_answers(visit, entries):
    problems = []
    for entry in entries:
        where = " ".join(f"{key} {value}" for key, value in entry.items() if key != "answer")
        problems += differences(entry["answer"], await visit.ask(entry), f"{where}: answer")
    return problems


def is_on_the_clock(entry):
    game = entry["answer"]
    return isinstance(game, dict) and game.get("clocks") and game["next"]


def before_players_return(entry):
    """After a restart time stands for a person who is not back yet. Release 0.1.0 let it run."""
    game = entry["answer"]
    if is_on_the_clock(entry) and not game["players"][game["next"]["seat"]]["computer_level"]:
        return entry | {"answer": game | {"running": None, "countdowns": []}}
    return entry


async def wrong_once_players_return(visit, entry):
    game = entry["answer"]
    for player in game["players"]:
        if not player["computer_level"]:
            await visit.ask({"as": player["name"], "send": {"type": "watch", "game": game["id"]}})
    await visit.site.time.advance(0)
    timing = {name: game[name] for name in ("clocks", "running", "countdowns")}
    return await wrong_answers(visit, [entry | {"answer": timing}])


async def test_the_database_migrates_and_gives_every_answer_that_it_gave(release, old_database):
    about = release.read("database")
    assert about["revision"] in await wuzi("db", "upgrade", "--database-url", old_database)
    checked = await wuzi("db", "check", "--database-url", old_database)
    assert f"Checked {len(about['games'])} games. Problems: 0." in checked

    subjects = ["games", "logs", "ratings", "history", "views", "users"]
    if about["review_method"] == METHOD:  # a new method reviews every game afresh
        subjects.append("reviews")
    async with reopened(release, old_database) as visit:
        entries = [entry for subject in subjects for entry in release.read(f"answers_{subject}")]
        release.check(await wrong_answers(visit, map(before_players_return, entries)), _KEEP_DATA)
        for entry in filter(is_on_the_clock, entries):
            release.check(await wrong_once_players_return(visit, entry), _KEEP_DATA)

        refusals = {}
        for name, password in about["passwords"].items():
            response = await visit.site.post("/login", {"name": name, "password": password})
            if not response.is_success:
                refusals[name] = response.json()["error"]["code"]
        assert refusals == {"banned": "banned", "leaver": "wrong_credentials"}

        # Rows that are added now must not collide with the old ones.
        assert (await visit.site.register("newcomer")).status_code == 201
        for statement in release.read("operating")["sql"]:
            await visit.site.sql(statement)


@pytest.mark.slow
async def test_unfinished_games_and_open_seeks_play_on_to_the_same_results_and_ratings(release, old_database):
    async with reopened(release, old_database) as visit:
        release.check(await wrong_answers(visit, release.read("playing_on")), _KEEP_DATA)
    assert "Problems: 0." in await wuzi("db", "check", "--database-url", old_database)


async def test_the_computer_makes_the_move_that_it_owed(release, tmp_path):
    id = release.read("database")["games"]["unfinished: the computer is to move"]
    url = restore(release, tmp_path / "released.db")
    async with reopened(release, url, computer=True, computer_workers=1) as visit:
        ada = await visit.player("ada")
        game = (await ada.ok("watch", game=id))["game"]
        if game["next"]["seat"] == 1:
            await ada.until_event(lambda frame: frame["game"] == id and frame["event"]["kind"] == "moved")
        game = await visit.site.get(f"/games/{id}")
    assert (len(game["moves"]), game["moves"][::2], game["next"]["seat"]) == (4, ["h8", "a1"], 0)


async def test_a_changed_database_is_noticed(release, tmp_path):
    async with reopened(release, restore(release, tmp_path / "released.db")) as visit:
        await visit.site.sql("""
            INSERT INTO maintenance VALUES ('test');
            UPDATE ratings SET rating = rating + 1 WHERE rule = 'standard';
            DELETE FROM maintenance""")
        asked = [entry for entry in release.read("answers_ratings") if entry["get"] == "/users/ada"]
        (problem,) = await wrong_answers(visit, asked)
    assert problem.startswith("get /users/ada: answer.ratings.standard.rating was ")


def test_no_released_migration_has_changed(release):
    release.check(
        differences(release.read("migrations"), migration_hashes(ROOT), "the SHA-256 of versions"),
        "Databases have run that file as it was. Put it back, and make the change in a new migration.",
    )


def test_saved_games_read_the_same(release):
    files = release.read("saved_games")
    now = {name: contents((release.folder / "saved" / name).read_bytes()) for name in files}
    release.check(differences(files, now, "saved"), "Keep reading files as that release wrote them.")


def test_saved_games_can_be_saved_again_with_nothing_lost(release):
    files = {name: games for name, games in release.read("saved_games").items() if name.endswith(".sgf")}
    now = {}
    for name in files:
        records = read((release.folder / "saved" / name).read_bytes())
        now[name] = contents("".join(write(record, "sgf") for record in records).encode())
    release.check(differences(files, now, "saved again"), "SGF must keep all that it kept in that release.")
