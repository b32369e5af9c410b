from sqlalchemy import select

from bench.load.explorer_rows import index_rows, random_games, site_rows
from wuzi.store.db.database import Database
from wuzi.store.db.tables.columns import metadata
from wuzi.store.explorer import index
from wuzi.store.explorer.played import PlayedGames


async def test_the_benchmark_fills_in_the_rows_that_the_indexer_writes(sqlite_url, monkeypatch):
    monkeypatch.setattr(index, "POPULAR", 8)
    games, database = random_games(150), Database(sqlite_url)
    async with database.write() as connection:
        for table, columns, rows in site_rows(games):
            blanks = ", ".join("?" for _ in columns.split(","))
            await connection.exec_driver_sql(f"INSERT INTO {table} ({columns}) VALUES ({blanks})", list(rows))
    played = PlayedGames(database)
    while not await played.is_backfilled():
        await played.backfill_some()

    made = {table: (columns.split(", "), sorted(rows)) for table, columns, rows in index_rows(games, 8)}
    async with database.read() as connection:
        for table in "explorer_games", "explorer_players", "explorer_positions", "explorer_counts":
            columns, rows = made[table]
            written = await connection.execute(select(metadata.tables[table].c[*columns]))
            assert len(rows) >= 150
            assert sorted(map(tuple, written)) == rows
    await database.close()
