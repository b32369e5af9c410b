import asyncio

import pytest
from sqlalchemy import event, text

from tests.support.organizer import record_nothing
from tests.support.player import Match
from tests.support.table import Table
from wuzi.rules import Answer, Offer, Presence, Resume, replay
from wuzi.store.db.database import Conflict, Database, Unavailable
from wuzi.store.db.migrate import upgrade
from wuzi.store.event_log import EventLog
from wuzi.store.games import GameStore, SeatedUser, Summary
from wuzi.store.ratings import RatingStore
from wuzi.store.users import Token, UserStore


class Store:
    def __init__(self, database):
        self.database, self.log, self.games = database, EventLog(database), GameStore(database)

    async def begin(self, game_id, table):
        players = tuple(SeatedUser(user, 1500) for user in self.users)
        summary = Summary(
            id=game_id, settings=table.game.settings, players=players, started_at=table.log[0].at
        )
        await self.games.create([(summary, table.log[:1], replay(table.log[:1]))], record_nothing)

    def append_all(self, game_id, table):
        return self.log.append(game_id, table.log[1:], table.game)


@pytest.fixture
async def store(database_url):
    store = Store(Database(database_url))
    await upgrade(store.database)
    store.users = [
        await UserStore(store.database).add(name, "hash", Token(name, 0, 0), 0) for name in ("ada", "bo")
    ]
    yield store
    await store.database.close()


async def test_events_read_back_as_written(store):
    table = Table("h8 a1 i8 a2")
    for seat, command in [
        (0, Offer("draw")),
        (1, Answer("draw", False)),
        (1, Offer("undo")),
        (0, Answer("undo", True)),
        (0, Presence(False)),
        (None, Resume(0)),
        (0, Presence(True)),
    ]:
        table.do(seat, command)
    table.play("a2 j8 a3 k8 a4 l8", thinking=1234)
    await store.begin("g", table)
    await store.append_all("g", table)
    assert len({event.kind for event in table.log}) == 9
    assert await store.log.read("g") == table.log
    assert replay(await store.log.read("g")) == table.game
    assert (await store.games.get("g")).ended_at == table.now


async def test_commands_that_wait_together_share_one_commit(store):
    table, statements = Table("h8"), []
    for number in range(50):
        await store.begin(f"g{number}", table)
    event.listen(store.database._engine.sync_engine, "after_cursor_execute", lambda *_: statements.append(1))
    await asyncio.gather(*(store.append_all(f"g{number}", table) for number in range(50)))
    assert len(statements) == 1
    assert await store.log.read("g49") == table.log


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_move_goes_ahead_of_most_of_a_crowd_of_endings(store):
    tables = {f"over{number}": Table("h8 a1 i8 a2 j8 a3 k8 a4 l8") for number in range(50)} | {
        "on": Table("h8")
    }
    for game_id, table in tables.items():
        await store.begin(game_id, table)
    *endings, move = [store.append_all(game_id, table) for game_id, table in tables.items()]
    await move
    assert sum(ending.done() for ending in endings) == 20
    await asyncio.gather(*endings)


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_move_does_not_wait_for_another_games_ending(store):
    over, on = Table(Match.BLACK_WINS, rated=True), Table("h8")
    await store.begin("over", over)
    await store.begin("on", on)
    async with store.database.write() as connection:
        await connection.execute(text("LOCK ratings"))
        ending = store.append_all("over", over)
        await asyncio.wait_for(store.append_all("on", on), 30)
        assert not ending.done()
    await store.log.flush()
    assert ending.result() == (162, -162)


async def test_a_command_that_lost_a_race_lands_nothing_and_fails_no_neighbor(store):
    winner, loser = Table("h8"), Table("a1 a2")
    for game_id in "before", "raced", "after":
        await store.begin(game_id, winner)
    await store.append_all("raced", winner)
    outcomes = await asyncio.gather(
        store.append_all("before", winner),
        store.append_all("raced", loser),
        store.append_all("after", winner),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None)]
    for game_id in "before", "raced", "after":
        assert await store.log.read(game_id) == winner.log


async def test_the_last_event_the_summary_and_the_ratings_land_together_or_not_at_all(store):
    table = Table(Match.BLACK_WINS, rated=True)
    await store.begin("g", table)

    async def rename(old, new):
        async with store.database.write() as connection:
            await connection.execute(text(f"ALTER TABLE {old} RENAME TO {new}"))

    async def stored():
        scores = await RatingStore(store.database).scores(store.users[0].id, table.now)
        return (
            len(await store.log.read("g")),
            (await store.games.get("g")).result,
            [s.wins for s in scores.values()],
        )

    await rename("rating_history", "elsewhere")
    with pytest.raises(Exception, match="rating_history"):
        await store.append_all("g", table)
    assert await stored() == (1, None, [])

    await rename("elsewhere", "rating_history")
    assert await store.append_all("g", table) == (162, -162)
    with pytest.raises(Conflict):
        await store.append_all("g", table)
    assert await stored() == (11, table.game.result, [1])


async def test_a_commit_whose_answer_was_lost_is_found_in_the_log(site, monkeypatch):
    match = await site.match("h8 i9", rated=True)
    append = EventLog.append

    async def append_and_lose_the_answer(*arguments):
        await append(*arguments)
        raise Unavailable("connection lost")

    monkeypatch.setattr(EventLog, "append", append_and_lose_the_answer)
    await match.black.pushed("event")
    await match.white.ok("resign", game=match.id)
    (ended,) = await match.black.pushed("event")
    assert (ended["event"]["kind"], ended["rating_changes"]) == ("ended", [162, -162])
