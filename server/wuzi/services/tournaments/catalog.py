"""What a tournament can be on this server, for a client's form."""

from wuzi.pairing.standings import Tiebreak
from wuzi.protocol import tournaments as protocol
from wuzi.protocol.catalog import Range
from wuzi.protocol.tournaments import FormatEntry, PrescribedOpening, TournamentCatalog
from wuzi.services.tournaments.admission import MAX_PLAYERS, most_slow_players
from wuzi.services.tournaments.plans import DEFAULT_TIEBREAKS, NAMED_OPENINGS


def build_catalog(computer_levels: list[int], slow_games: int | None = None) -> TournamentCatalog:
    return TournamentCatalog(
        formats=[
            FormatEntry(
                id=format,
                players=Range(min=2, max=most),
                rounds=Range(min=1, max=protocol.MAX_SWISS_ROUNDS) if format == "swiss" else None,
                tiebreaks=list(DEFAULT_TIEBREAKS[format]),
            )
            for format, most in MAX_PLAYERS.items()
        ],
        tiebreaks=list(Tiebreak),
        openings=[PrescribedOpening(name=name, moves=moves) for name, moves in NAMED_OPENINGS.items()],
        computer_levels=computer_levels,
        pause=Range(min=0, max=protocol.MAX_PAUSE),
        wait=Range(min=protocol.MIN_WAIT, max=protocol.MAX_WAIT),
        helpers=Range(min=0, max=protocol.MAX_HELPERS),
        name_length=Range(min=1, max=protocol.MAX_NAME),
        description_length=Range(min=0, max=protocol.MAX_DESCRIPTION),
        message_length=Range(min=1, max=protocol.MAX_MESSAGE),
        slow_players=(most_slow_players(1, slow_games), most_slow_players(2, slow_games)),
    )
