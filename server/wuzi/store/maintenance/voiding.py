"""Making a finished game count for nothing."""

from dataclasses import replace

from sqlalchemy import delete, select, update

from wuzi.rules import apply, replay
from wuzi.store.audit import Entry, Place, without_triggers
from wuzi.store.db.database import Database, Step
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.play import games
from wuzi.store.event_log import read_event, stored_logs
from wuzi.store.games import SUMMARIES, GameStore, read_summary
from wuzi.store.maintenance.recount import guards_lifted, recompute_ratings, voids_so_far
from wuzi.store.moderation.acting import SanctionStore
from wuzi.store.ratings import ladder_of
from wuzi.store.tallies import add_counts, counts_of
from wuzi.system.pacing import paced


class AlreadyVoid(Exception):
    """Nothing was written."""


class VoidStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recomputed_for: int | None = None

    async def void(self, game_id: str, entry: Entry, claim: Step[None] | None = None) -> Entry:
        """Take a game out of the tallies and the ratings' history. Ratings are then to be recomputed.

        Raises `LookupError` unless it is a finished game, and `AlreadyVoid` the second time.
        """
        summary = await GameStore(self._database).get(game_id)
        if summary is None:
            raise LookupError(f"there is no game {game_id!r}")
        if summary.result is None:
            raise LookupError(
                f"game {game_id} is not over. To stop it, insert an abort into the table commands"
            )
        # Replayed before the transaction, which on SQLite keeps every move waiting.
        async with self._database.read() as connection:
            log = (await stored_logs(connection, [game_id]))[game_id]
        game = replay([read_event(log[0][1])])
        async for _, event in paced(log[1:]):
            game = apply(game, read_event(event))

        this = games.c.id == game_id
        async with SanctionStore(self._database).acting(entry.report_id, claim) as acting:
            connection = acting.connection
            async with guards_lifted(connection, "void", alone=True), without_triggers(connection):
                row = await connection.execute(SUMMARIES.where(this).with_for_update(of=games))
                summary = read_summary(row.mappings().one())
                if summary.voided:
                    raise AlreadyVoid
                erased = select(users.c.id).where(users.c.id.in_(summary.user_ids), users.c.deleted)
                gone = set(await connection.scalars(erased))
                counts = counts_of(game, (summary.players[0].user, summary.players[1].user))
                await add_counts(connection, [count for count in counts if count.key[0] not in gone], -1)
                history = ladder_of(summary.settings).history
                await connection.execute(delete(history).where(history.c.game_id == game_id))
                no_change = {"seat0_rating_change": None, "seat1_rating_change": None}
                await connection.execute(update(games).where(this).values(voided=True, **no_change))
            return await acting.finish(replace(entry, place=Place("game", game_id)), summary.user_ids)

    async def mend_ratings(self) -> None:
        """One pass serves all the games that were voided before it began."""
        async with self._database.read() as connection:
            voids = await voids_so_far(connection)
        if voids != self._recomputed_for:
            await recompute_ratings(self._database)
            self._recomputed_for = voids
