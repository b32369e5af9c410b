"""The origin of a tournament's game, which clients are told with the game."""

from wuzi.protocol.views import TournamentBoard
from wuzi.store.games import Origin

_TOURNAMENT = "tournament"


def board_origin(tournament_id: str, round: int, board: int) -> Origin:
    return Origin(_TOURNAMENT, f"{tournament_id}/{round}/{board}")


def board_of(origin: Origin) -> TournamentBoard | None:
    if origin.kind != _TOURNAMENT or origin.id is None:
        return None
    id, round, board = origin.id.split("/")
    return TournamentBoard(id=id, round=int(round), board=int(board))
