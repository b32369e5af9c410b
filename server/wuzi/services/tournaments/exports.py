"""A tournament as files: its standings as CSV, and its games as SGF."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from wuzi.protocol.tournaments import TournamentView
from wuzi.services.history.game_files import GameFiles
from wuzi.services.history.spreadsheets import as_text, csv_file
from wuzi.services.play.batches import pages
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.store.games import GameStore


@dataclass(kw_only=True)
class Exports:
    game_files: GameFiles
    games: GameStore

    async def standings(self, snapshot: Snapshot) -> bytes:
        view = await snapshot.view()
        return await snapshot.work_out(lambda: standings_csv(view))

    async def every_game(self, snapshot: Snapshot, address: str) -> AsyncIterator[bytes]:
        """One SGF collection, by round and board. A game that a player did not come to is left out."""
        tournament = snapshot.tournament
        for page in pages([board for board in tournament.boards() if board.game]):
            summaries = {
                game.id: game for game in await self.games.many([board.game or "" for board in page])
            }
            for board in page:
                summary = summaries[board.game or ""]
                was_stopped = board.outcome == "void" or (board.corrected and summary.moves)
                if summary.result is None or summary.result.counts or was_stopped:
                    event = f"{tournament.plan.name} ({board.round}.{board.number})"
                    yield await self.game_files.part_of_collection(summary, address, event)


def standings_csv(view: TournamentView) -> bytes:
    rows: list[list[object]] = [["rank", "name", "score", *view.tiebreaks, "rating", "status"]]
    for row in view.standings:
        numbers = [f"{number:.10g}" for number in (row.score, *row.tiebreaks.values())]
        rows.append([row.rank, as_text(row.name), *numbers, row.rating, row.status])
    return csv_file(rows)
