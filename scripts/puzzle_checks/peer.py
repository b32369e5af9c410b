"""Another engine plays the attacker, against the judge's defenses and then against its own."""

from collections.abc import Callable, Sequence

from wuzi.players import Player, Turn
from wuzi.rules import Point

from .position import Position

# The most moves that the attacker gets. It is free to win in its own way, which may be longer.
MAX_MOVES = 30

# The puzzle's reply to the last of these moves, or None if they have left its winning lines.
Defense = Callable[[Sequence[Point]], Point | None]


def peer_wins(position: Position, peer: Player, defense: Defense, seconds: float) -> bool:
    """Whether the attacker gets to make five. Once `defense` has no reply, `peer` plays both sides."""
    attacker, moves, is_judged = position.to_move, list[Point](), True
    while len(moves) < 2 * MAX_MOVES:
        color = position.to_move
        if position.fives(color):
            return color is attacker
        if (fives := position.fives(attacker)) and not any(map(position.is_legal, fives)):
            return True
        move = None
        if color is not attacker and is_judged:
            move = defense(moves)
            is_judged = move is not None
        if move is None:
            move = peer.play(
                Turn(
                    board=position.board,
                    color=color,
                    to_move=color,
                    rule=position.rule,
                    moves=tuple(moves),
                    move_time=seconds,
                )
            )
        if move is None or not position.is_legal(move):
            return False
        moves.append(move)
        position = position.after(move)
    return False
