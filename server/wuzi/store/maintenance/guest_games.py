"""Giving a guest's games to the account that they sign in to."""

from sqlalchemy import ColumnElement, case, delete, insert, literal, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import SEATS, apply, replay
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import User
from wuzi.store.db.tables.accounts import blocks, tokens, user_changes, users
from wuzi.store.db.tables.columns import Serial
from wuzi.store.db.tables.play import chat_lines, games
from wuzi.store.db.tables.scores import computer_records, results
from wuzi.store.event_log import read_event, stored_logs
from wuzi.store.explorer import index
from wuzi.store.explorer.played import carry_indexed_games
from wuzi.store.following.changes import carry_following
from wuzi.store.games import LOBBY_ORIGIN, SUMMARIES, read_summary
from wuzi.store.inbox import carry_news
from wuzi.store.maintenance.recount import unguarded
from wuzi.store.moderation.guests import carry_sanctions
from wuzi.store.puzzle_sets import move_sets
from wuzi.store.puzzles.guests import carry_puzzles
from wuzi.store.studies.changes import move_studies
from wuzi.store.tallies import Count, Tally, add_counts, counts_of
from wuzi.system.pacing import paced


class GuestGameStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def move(self, guest: User, account: User, now: int) -> bool:
        """Move games, tallies, chat, puzzles, blocks and sanctions, and end the guest's tokens, at once.

        False if the guest has signed in, registered or been signed out meanwhile. Two kinds of game stay:
        those against the account, which cannot hold both seats of a game between two people, and those that
        a feature such as a tournament has recorded under the guest's name. No game of a guest's is rated.
        """
        stays = _played_by(guest) & (_played_by(account) | (games.c.origin != LOBBY_ORIGIN.kind))
        # Most logs are replayed before the transaction, which on SQLite keeps every move waiting.
        replayed: dict[str, list[Count]] = {}
        async with self._database.read() as connection:
            await _counts(connection, stays, replayed)

        async with unguarded(self._database, "guest's games") as connection:
            await index.lock(connection)
            if not await _sign_out(connection, guest):
                return False
            # Adding to a log locks its game's row, in the same order. So a game that is ending now is counted
            # wholly before this, for the guest, or wholly after it, for the account.
            await connection.execute(
                select(games.c.id).where(_played_by(guest)).order_by(games.c.id).with_for_update()
            )
            kept = [count for count in await _counts(connection, stays, replayed) if count.key[0] == guest.id]
            await _move_tallies(connection, guest, account, kept)
            await connection.execute(
                update(chat_lines)
                .where(chat_lines.c.user_id == guest.id)
                .where(chat_lines.c.game_id.not_in(select(games.c.id).where(stays)))
                .values(user_id=account.id)
            )
            await _move_seats(connection, guest, account, stays)
            await carry_news(connection, guest, account)
            await carry_indexed_games(connection, guest, account)
            await _copy_blocks(connection, guest, account)
            await carry_following(connection, guest, account)
            await carry_puzzles(connection, guest, account)
            await move_sets(connection, guest, account)
            await move_studies(connection, guest, account)
            await carry_sanctions(connection, guest, account, now)
        return True


def _played_by(user: User) -> ColumnElement[bool]:
    return or_(*(games.c[f"seat{seat}_user_id"] == user.id for seat in SEATS))


async def _sign_out(connection: AsyncConnection, guest: User) -> bool:
    is_guest = select(users.c.id).where(users.c.id == guest.id, users.c.guest)
    # Not FOR UPDATE, which would also hold up rows that only refer to the user, such as a tally.
    if await connection.scalar(is_guest.with_for_update(key_share=True)) is None:
        return False
    await connection.execute(insert(user_changes).values(user_id=guest.id))
    return bool((await connection.execute(delete(tokens).where(tokens.c.user_id == guest.id))).rowcount)


async def _counts(
    connection: AsyncConnection, which: ColumnElement[bool], replayed: dict[str, list[Count]]
) -> list[Count]:
    """Where those games are counted. Each log that is read is remembered in `replayed`."""
    found = await connection.execute(SUMMARIES.where(which, games.c.ended_at.is_not(None), ~games.c.voided))
    counts = []
    async for summary in paced(map(read_summary, found.mappings().all())):
        if summary.id not in replayed:
            log = (await stored_logs(connection, [summary.id]))[summary.id]
            players = summary.players[0].user, summary.players[1].user
            game = replay([read_event(log[0][1])])
            async for _, event in paced(log[1:]):
                game = apply(game, read_event(event))
            replayed[summary.id] = list(counts_of(game, players))
        counts += replayed[summary.id]
    return counts


async def _move_tallies(connection: AsyncConnection, guest: User, account: User, kept: list[Count]) -> None:
    await add_counts(connection, kept, -1)
    for table in results, computer_records:
        taken = await connection.execute(delete(table).where(table.c.user_id == guest.id).returning(table))
        names = table.primary_key.columns.keys()
        rows = [
            dict(row) | {"user_id": account.id}
            for row in taken.mappings()
            if any(row[column] for column in Tally._fields)
        ]
        if rows:
            first = upsert(connection, table)
            sums = {column: table.c[column] + first.excluded[column] for column in Tally._fields}
            rows.sort(key=lambda row: [row[name] for name in names])  # the order in which endings lock them
            await connection.execute(first.on_conflict_do_update(index_elements=names, set_=sums), rows)
    await add_counts(connection, kept)


async def _move_seats(
    connection: AsyncConnection, guest: User, account: User, stays: ColumnElement[bool]
) -> None:
    # One statement, since a game in which the guest holds both seats would otherwise seem to stay.
    seats = [games.c[f"seat{seat}_user_id"] for seat in SEATS]
    holders = {seat: case((seat == guest.id, account.id), else_=seat) for seat in seats}
    await connection.execute(update(games).where(_played_by(guest), ~stays).values(holders))


async def _copy_blocks(connection: AsyncConnection, guest: User, account: User) -> None:
    """Both ways, so that signing in is no way round a block."""
    for own, other in (blocks.c.user_id, blocks.c.blocked_id), (blocks.c.blocked_id, blocks.c.user_id):
        copies = select(literal(account.id, Serial), other).where(own == guest.id, other != account.id)
        await connection.execute(
            upsert(connection, blocks).from_select([own, other], copies).on_conflict_do_nothing()
        )
