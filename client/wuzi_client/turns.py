"""Whose turn it is in the slow and untimed games that the lobby lists."""

from wuzi.protocol.messages import GameEvent, TurnChanged
from wuzi.protocol.views import GameSummary, UserView
from wuzi_client.users import is_same_user


def waits_for(user: UserView, game: GameSummary) -> bool:
    return game.to_move is not None and is_same_user(user, game.players[game.to_move])


class Turns:
    """A turn is told by a game's events and by `TurnChanged`, in any order, so the highest `seq` counts."""

    def __init__(self) -> None:
        self._seqs: dict[str, int] = {}

    def apply(self, games: list[GameSummary], push: GameEvent | TurnChanged) -> list[GameSummary] | None:
        """The games with the new turn, or None if `push` is no news of one."""
        to_move = push.to_move if isinstance(push, TurnChanged) else push.next and push.next.seat
        seqs = {game.id: self._seqs.get(game.id, -1) for game in games if game.to_move is not None}
        if push.seq <= seqs.get(push.game, push.seq) or to_move is None:
            return None
        self._seqs = seqs | {push.game: push.seq}
        turn = {"to_move": to_move, "deadline": push.deadline}
        return [game.model_copy(update=turn) if game.id == push.game else game for game in games]
