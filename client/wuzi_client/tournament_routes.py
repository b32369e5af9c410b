"""The methods of `Rest` for tournaments. `id` is always the tournament's."""

from collections.abc import AsyncIterator, Sequence

from wuzi.protocol.tournaments import (
    Crosstable,
    CrosstableRow,
    EntryCode,
    FixedBoard,
    LogEntry,
    LogPage,
    OwnTournament,
    OwnTournaments,
    Placing,
    PlacingPage,
    RoundView,
    TournamentCatalog,
    TournamentPage,
    TournamentStatus,
    TournamentSummary,
    TournamentView,
    Wall,
)
from wuzi_client.base_rest import BaseRest, path_of
from wuzi_client.wire import given


class TournamentRoutes(BaseRest):
    async def tournament_catalog(self) -> TournamentCatalog:
        """The formats, tie-breaks, named openings and limits."""
        return await self._get(TournamentCatalog, "/catalog/tournaments")

    def tournaments(self, status: TournamentStatus | None = None) -> AsyncIterator[TournamentSummary]:
        """Open ones come soonest first, and others latest first."""
        return self._pages(TournamentPage, "/tournaments", {"status": status})

    async def own_tournaments(self) -> list[OwnTournament]:
        """The unfinished ones that you direct, play in or are invited to."""
        return (await self._get(OwnTournaments, "/me/tournaments")).items

    def placings(self, name: str) -> AsyncIterator[Placing]:
        """A user's results in finished tournaments, latest first."""
        return self._pages(PlacingPage, path_of("users", name, "tournaments"), {})

    async def tournament(self, id: str) -> TournamentView:
        return await self._get(TournamentView, _under(id))

    async def tournament_round(self, id: str, round: int) -> RoundView:
        return await self._get(RoundView, _under(id, "rounds", round))

    def crosstable(self, id: str) -> AsyncIterator[CrosstableRow]:
        return self._pages(Crosstable, _under(id, "crosstable"), {})

    async def wall(self, id: str) -> Wall:
        """Every game of the present round."""
        return await self._get(Wall, _under(id, "wall"))

    def tournament_log(self, id: str) -> AsyncIterator[LogEntry]:
        """Newest first."""
        return self._pages(LogPage, _under(id, "log"), {})

    async def standings_file(self, id: str) -> bytes:
        """CSV. Write the bytes as they are, since Excel needs the byte order mark."""
        return (await self._call("GET", f"{_under(id)}/standings.csv")).content

    async def tournament_file(self, id: str) -> str:
        """Every game so far, as one SGF collection."""
        return (await self._call("GET", _under(id, "record"))).text

    async def join_tournament(self, id: str, code: str | None = None) -> TournamentSummary:
        """Enter, or come back after a withdrawal or a missed game."""
        return await self._post(TournamentSummary, _under(id, "join"), given(code=code))

    async def withdraw(self, id: str) -> TournamentSummary:
        """You are not paired again. A game that has started goes on."""
        return await self._post(TournamentSummary, _under(id, "withdraw"), {})

    async def create_tournament(self, name: str, **fields: object) -> TournamentView:
        """`fields` are the route's, such as `format="round_robin"` or `settings=Settings(rated=True)`."""
        return await self._post(TournamentView, "/tournaments", {"name": name} | fields)

    async def edit_tournament(self, id: str, **fields: object) -> TournamentSummary:
        """What is left out stays as it is."""
        return await self._send(TournamentSummary, "PATCH", _under(id), fields)

    async def start_round(self, id: str, round: int | None = None) -> TournamentView:
        """With a `round`, nothing starts unless that is the next, so the call is safe to repeat."""
        return await self._post(TournamentView, _under(id, "start"), given(round=round))

    async def pause_tournament(self, id: str) -> TournamentSummary:
        return await self._post(TournamentSummary, _under(id, "pause"), {})

    async def resume_tournament(self, id: str) -> TournamentSummary:
        return await self._post(TournamentSummary, _under(id, "resume"), {})

    async def end_tournament(self, id: str) -> TournamentSummary:
        """The standings become final. Games that still run are called off."""
        return await self._post(TournamentSummary, _under(id, "end"), {})

    async def add_players(self, id: str, names: Sequence[str]) -> TournamentSummary:
        return await self._post(TournamentSummary, _under(id, "players"), {"names": names})

    async def remove_player(self, id: str, name: str) -> TournamentSummary:
        return await self._send(TournamentSummary, "DELETE", _under(id, "players", name), {})

    async def next_pairing(self, id: str) -> RoundView:
        """The next round as it would start now."""
        return await self._get(RoundView, _under(id, "pairing"))

    async def fix_pairing(
        self, id: str, round: int, boards: Sequence[FixedBoard], *, force: bool = False
    ) -> RoundView:
        """The server pairs whoever is on none of `boards`. `force` allows a repeat or a second bye."""
        body = {"round": round, "boards": boards, "force": force}
        return await self._send(RoundView, "PUT", _under(id, "pairing"), body)

    async def set_result(
        self, id: str, round: int, board: int, scores: tuple[float, float], *, forfeit: bool = False
    ) -> TournamentSummary:
        """`scores` are in seat order. A game that still runs is called off."""
        path, body = _under(id, "rounds", round, "boards", board), {"scores": scores, "forfeit": forfeit}
        return await self._send(TournamentSummary, "PUT", path, body)

    async def post_message(self, id: str, text: str) -> TournamentSummary:
        return await self._post(TournamentSummary, _under(id, "messages"), {"text": text})

    async def entry_code(self, id: str) -> str:
        return (await self._get(EntryCode, _under(id, "code"))).code

    async def change_entry_code(self, id: str) -> str:
        return (await self._post(EntryCode, _under(id, "code"), {})).code


def _under(id: str, *parts: str | int) -> str:
    return path_of("tournaments", id, *parts)
