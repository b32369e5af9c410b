"""What anybody can read of tournaments: lists, rounds, the crosstable and the log."""

from dataclasses import dataclass

from wuzi.protocol.tournaments import (
    Crosstable,
    LogPage,
    OwnTournament,
    OwnTournaments,
    Placing,
    PlacingPage,
    RoundView,
    TournamentPage,
    TournamentQuery,
)
from wuzi.services.history.cursors import ID, NUMBER, next_cursor, read_cursor
from wuzi.services.node.time_source import TimeSource
from wuzi.services.tournaments.edit import round_of
from wuzi.services.tournaments.states import TournamentStates
from wuzi.services.tournaments.views import crosstable_rows, log_entry, round_view, summary_view
from wuzi.store.db.rows import User
from wuzi.store.tournaments.lists import Key, TournamentLists
from wuzi.store.tournaments.state import TournamentStore

_OWN_SHOWN = 100


@dataclass(kw_only=True)
class Browsing:
    states: TournamentStates
    store: TournamentStore
    lists: TournamentLists
    time: TimeSource

    async def tournaments(self, query: TournamentQuery, *, club_id: str | None = None) -> TournamentPage:
        found = await self.lists.page(query.status, _key(query.cursor), query.limit + 1, club_id)
        return TournamentPage(
            items=[summary_view(head) for _, head in found[: query.limit]],
            next_cursor=next_cursor(found, query.limit, lambda row: row[0]),
        )

    async def own(self, user: User) -> OwnTournaments:
        return OwnTournaments(
            items=[
                OwnTournament(tournament=summary_view(head), status=status, directs=directs)
                for head, status, directs in await self.lists.involving(user.id, _OWN_SHOWN)
            ],
            at=self.time.now(),
        )

    async def placings(self, user: User, cursor: str | None, limit: int) -> PlacingPage:
        found = await self.lists.placings(user.id, _key(cursor), limit + 1)
        return PlacingPage(
            items=[
                Placing(tournament=summary_view(head), rank=rank, score=score)
                for head, rank, score in found[:limit]
            ],
            next_cursor=next_cursor(found, limit, lambda row: (row.head.ended_at, row.head.id)),
        )

    async def round(self, id: str, round: int) -> RoundView:
        snapshot = await self.states.current(id)
        return round_view(
            snapshot.tournament, round, round_of(snapshot.tournament, round), snapshot.computers
        )

    async def crosstable(self, id: str, cursor: str | None, limit: int) -> bytes:
        """The JSON of a `Crosstable`."""
        snapshot, start = await self.states.current(id), int(next(iter(read_cursor(cursor, NUMBER)), 0))
        standings = (await snapshot.view()).standings[start:]
        following = next_cursor(standings, limit, lambda _row: (start + limit,))

        def work() -> bytes:
            rows = crosstable_rows(snapshot.tournament, standings[:limit], snapshot.computers)
            return Crosstable(items=rows, next_cursor=following).frame()

        return await snapshot.work_out(work)

    async def log(self, id: str, cursor: str | None, limit: int) -> LogPage:
        end = (await self.states.current(id)).tournament.head.log_length + 1
        before = min(end, int(next(iter(read_cursor(cursor, NUMBER)), end)))
        found = await self.store.log(id, before=before, limit=limit + 1)
        return LogPage(
            items=[*map(log_entry, found[:limit])],
            next_cursor=next_cursor(found, limit, lambda line: (line.id,)),
        )


def _key(cursor: str | None) -> Key | None:
    at = read_cursor(cursor, NUMBER, ID)
    return (int(at[0]), at[1]) if at else None
