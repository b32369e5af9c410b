"""A tournament's page as something to watch: its standings, its boards and its log."""

from dataclasses import dataclass
from operator import attrgetter

from wuzi.protocol.tournaments import (
    EntrantView,
    LogEntry,
    TournamentChanged,
    TournamentDetails,
    TournamentStanding,
    TournamentView,
)
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.services.tournaments.states import TournamentStates
from wuzi.services.tournaments.views import log_entry
from wuzi.store.tournaments.state import TournamentStore
from wuzi.system.pacing import gently

_LOG_LINES = 50
_ENTRANT_FIELDS = list(EntrantView.model_fields)
_entrant = attrgetter(*_ENTRANT_FIELDS)
# Milliseconds of rest for each player. It keeps the counting of standings to a few percent of a core.
_REST_PER_PLAYER = 2


@dataclass(kw_only=True)
class TournamentPages:
    states: TournamentStates
    store: TournamentStore

    async def read(self, id: str, shown: Snapshot | None) -> Snapshot:
        return await self.states.current(id)

    async def whole(self, state: Snapshot) -> bytes:
        """A `TournamentShown`, around the JSON that the route gives too."""
        return b'{"type":"tournament","tournament":%s}' % await state.json()

    async def change(self, before: Snapshot, after: Snapshot) -> bytes | None:
        old, new = await before.view(), await after.view()
        seen, length = before.tournament.head.log_length, after.tournament.head.log_length
        lines = (
            await self.store.log(new.id, after=seen, before=length + 1, limit=_LOG_LINES)
            if length > seen
            else []
        )
        return (await _difference(old, new, [*map(log_entry, reversed(lines))])).frame()

    def cost(self, state: Snapshot) -> int:
        return _REST_PER_PLAYER * state.tournament.head.player_count


async def _difference(old: TournamentView, new: TournamentView, log: list[LogEntry]) -> TournamentChanged:
    rows = {row.id: row for row in old.standings}
    entrants, ranks = [], []
    async for row in gently(new.standings):
        before = rows.pop(row.id, None)
        if before is None or _entrant(before) != _entrant(row):
            entrants.append(EntrantView(**dict(zip(_ENTRANT_FIELDS, _entrant(row), strict=True))))
        if before is None or _rank(before) != _rank(row) or old.tiebreaks != new.tiebreaks:
            ranks.append(_rank(row))
    boards = {board.board: board for board in old.boards} if old.round == new.round else {}
    earlier = {(board.round, board.board): board for board in old.earlier_boards}
    return TournamentChanged(
        tournament=TournamentDetails(**{name: getattr(new, name) for name in TournamentDetails.model_fields}),
        entrants=entrants,
        gone=sorted(rows),
        ranks=ranks,
        boards=[board async for board in gently(new.boards) if board != boards.get(board.board)],
        invited=None if old.invited == new.invited else new.invited,
        message=new.message,
        log=log,
        earlier_boards=[it for it in new.earlier_boards if it != earlier.get((it.round, it.board))],
    )


def _rank(row: TournamentStanding) -> tuple[int, int, float, list[float]]:
    return row.id, row.rank, row.score, list(row.tiebreaks.values())
