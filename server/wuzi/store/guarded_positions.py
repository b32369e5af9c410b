"""The positions on which the engine may not help, as each node shares them with the others."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, exists, select

from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.fair_play import guarded_positions
from wuzi.store.db.tables.play import games
from wuzi.store.games import LOBBY_ORIGIN


class GuardedPositionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def share(self, fingerprints: Mapping[str, int | None]) -> None:
        """`fingerprints` are by game."""
        rows = [{"game_id": id, "fingerprint": fingerprints[id]} for id in sorted(fingerprints)]
        async with self._database.write() as connection:
            add = upsert(connection, guarded_positions)
            change = {"fingerprint": add.excluded.fingerprint}
            await connection.execute(add.on_conflict_do_update(index_elements=["game_id"], set_=change), rows)

    async def games_at(self, fingerprints: Collection[int]) -> dict[str, int]:
        """The games that show one of these, and which. Some may have ended since."""
        query = select(guarded_positions).where(guarded_positions.c.fingerprint.in_(fingerprints))
        async with self._database.read() as connection:
            return dict((await connection.execute(query)).all())

    async def remove_ended(self) -> None:
        has_ended = exists().where(games.c.id == guarded_positions.c.game_id, games.c.ended_at.is_not(None))
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(delete(guarded_positions).where(has_ended))

    async def starts_of_unfinished(self, game_ids: Collection[str]) -> dict[str, int]:
        query = select(games.c.id, games.c.started_at).where(
            games.c.id.in_(game_ids), games.c.ended_at.is_(None)
        )
        async with self._database.read() as connection:
            return dict((await connection.execute(query)).all())

    async def recent_openings(self, among: int, moves: int) -> list[tuple[int, list[str]]]:
        """The board's size and first moves of each rated or tournament game `among` the last to end."""
        columns = games.c["size", "moves", "rated", "origin", "setup"]
        latest = select(*columns).where(games.c.ended_at.is_not(None)).order_by(games.c.ended_at.desc())
        game = latest.limit(among).subquery().c
        query = select(game.size, game.moves).where(
            game.rated | (game.origin != LOBBY_ORIGIN.kind), game.setup.is_(None)
        )
        async with self._database.read() as connection:
            return [
                (size, text.split(maxsplit=moves)[:moves]) for size, text in await connection.execute(query)
            ]
