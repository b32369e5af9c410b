"""Checking that everything derived agrees with the logs."""

from collections import Counter
from collections.abc import AsyncIterator

from sqlalchemy import RowMapping, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Ended, Game, replay
from wuzi.store.db.database import Database
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.play import games, turns
from wuzi.store.db.tables.scores import LADDERS, Ladder, computer_records, results
from wuzi.store.event_log import read_event, stored_logs
from wuzi.store.games import SUMMARIES, Summary, read_summary
from wuzi.store.maintenance.check_puzzles import puzzle_problems
from wuzi.store.maintenance.check_tournaments import tournament_problems
from wuzi.store.maintenance.recount import Recount
from wuzi.store.ratings import ladder_of
from wuzi.store.tallies import Count, Tally, counts_of
from wuzi.store.turns import waits

_PAGE = 200
_TURNS = select(*turns.c["game_id", "seat", "began_at"], turns.c.due.is_not(None).label("is_swept"))


class DatabaseCheck:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._counts = Counter[Count]()
        self.games = 0

    async def problems(self) -> AsyncIterator[str]:
        """It reads one moment of the database, so the server may go on running."""
        async with self._database.snapshot() as connection:
            if self._database.is_sqlite:
                for (finding,) in await connection.exec_driver_sql("PRAGMA quick_check"):
                    if finding != "ok":
                        yield f"The file is damaged: {finding}"
            async for problem in self._check_games(connection):
                yield problem
            async for problem in self._check_tallies(connection):
                yield problem
            async for problem in tournament_problems(connection):
                yield problem
            async for problem in puzzle_problems(connection):
                yield problem
            for recount in map(Recount, LADDERS):
                while (found := await recount.next_games(connection)) is not None:
                    for problem in found.describe():
                        yield problem
                for problem in (await recount.ratings(connection)).describe():
                    yield problem

    async def _check_games(self, connection: AsyncConnection) -> AsyncIterator[str]:
        page, last = SUMMARIES.order_by(games.c.id).limit(_PAGE), ""
        while rows := (await connection.execute(page.where(games.c.id > last))).mappings().all():
            ids, last = [row["id"] for row in rows], rows[-1]["id"]
            logs = await stored_logs(connection, ids)
            rated: dict[str, list[Ladder]] = {id: [] for id in ids}
            for ladder in LADDERS:
                entry = ladder.history.c.game_id
                for id in await connection.scalars(select(entry).where(entry.in_(ids))):
                    rated[id].append(ladder)
            stored = await connection.execute(_TURNS.where(turns.c.game_id.in_(ids)))
            turn_of = {turn["game_id"]: turn for turn in stored.mappings()}
            for row in rows:
                self.games += 1
                try:
                    game = self._check_game(read_summary(row), logs[row["id"]], rated[row["id"]])
                    _check_turn(game, turn_of.get(row["id"]))
                except (ValueError, LookupError) as error:
                    yield f"Game {row['id']}: {str(error).partition(chr(10))[0]}"

    def _check_game(self, summary: Summary, log: list[tuple[int, object]], rated: list[Ladder]) -> Game:
        if not log or [seq for seq, _ in log] != list(range(1, len(log) + 1)):
            raise ValueError("events are missing from its log.")
        events = [read_event(event) for _, event in log]
        if any(isinstance(event, Ended) for event in events[:-1]):
            raise ValueError("its log goes on after its end.")
        game = replay(events)
        if not summary.voided:
            self._counts.update(counts_of(game, (summary.players[0].user, summary.players[1].user)))
        if wrong := _differences(summary, game):
            raise ValueError(f"its summary differs from its log in {', '.join(wrong)}.")
        is_rated = bool(game.settings.rated and game.result and game.result.counts and not summary.voided)
        if len(rated) != 2 * is_rated:
            raise ValueError(f"it has changed {len(rated)} ratings, and should have changed {2 * is_rated}.")
        if any(ladder is not ladder_of(game.settings) for ladder in rated):
            raise ValueError("it has changed the wrong kind of rating.")
        return game

    async def _check_tallies(self, connection: AsyncConnection) -> AsyncIterator[str]:
        stored = Counter[Count]()
        for table in results, computer_records:
            for row in (await connection.execute(select(table))).mappings():
                key = tuple(row[column.name] for column in table.primary_key)
                stored.update({Count(table, key, column): row[column] for column in Tally._fields})
        deleted = set(await connection.scalars(select(users.c.id).where(users.c.deleted)))
        for count in stored.keys() | self._counts.keys():
            if stored[count] != self._counts[count] and count.key[0] not in deleted:
                where = f"{count.table.name} has {stored[count]} {count.column} for {count.key[1:]}"
                yield f"User {count.key[0]}: {where}, and their games give {self._counts[count]}."


def _check_turn(game: Game, turn: RowMapping | None) -> None:
    """An untimed game from before turns were stored has no row until its next event."""
    if game.result is not None or not waits(game):
        is_right = turn is None
    elif turn is None:
        is_right = not game.is_slow
    else:
        is_same = (turn["seat"], turn["is_swept"]) == (game.to_move, game.is_slow)
        is_right = is_same and turn["began_at"] <= game.turn_began
    if not is_right:
        raise ValueError("its row in turns differs from its log.")


def _differences(summary: Summary, game: Game) -> list[str]:
    pairs: dict[str, tuple[object, object]] = {
        "settings": (summary.settings, game.settings),
        "result": (summary.result, game.result),
    }
    if game.result:
        pairs["moves"] = list(summary.moves), game.moves
        pairs["colors"] = summary.black_seat, game.black_seat
        pairs["end time"] = summary.ended_at, game.updated_at
    return [name for name, (stored, right) in pairs.items() if stored != right]
