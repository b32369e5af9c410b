"""The base class of every player."""

import random
from abc import ABC, abstractmethod
from dataclasses import replace

from wuzi.players.answers import as_move, as_point
from wuzi.players.point_values import DEFENSE, point_values
from wuzi.players.turn import Turn
from wuzi.rules import (
    ChooseColor,
    ClaimFoul,
    Color,
    Command,
    Declare,
    Move,
    Point,
    Propose,
    Select,
    distinct_points,
)
from wuzi.rules.fouls import is_known_foul


class Player(ABC):
    """Override `play`. Every other decision has a sensible default, and may be overridden too.

    Draw on `self.random` for every choice of chance, so that a seed makes a match repeatable.
    """

    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(random.getrandbits(64) if seed is None else seed)

    @abstractmethod
    def play(self, turn: Turn) -> Point | None:
        """One of `turn.legal_points`, or None to pass."""

    def act(self, turn: Turn) -> Command:
        """Do whatever the game asks for now, by calling the method that decides it."""
        version, actions = turn.version, turn.actions
        if "claim_foul" in actions and self.claims_foul(turn):
            return ClaimFoul(version)
        if "choose_color" in actions:
            color = self.choose_color(turn)
            if color is not None:
                return ChooseColor(version, color)
        if "declare" in actions:
            return Declare(version, self.declare(turn))
        if "propose" in actions:
            return Propose(version, self.propose(turn))
        if "select" in actions:
            return Select(version, self.select(turn))
        return Move(version, self.place(turn))

    def place(self, turn: Turn) -> Point | None:
        return as_move(self.place_in_opening(turn) if turn.steps else self.play(turn))

    def place_in_opening(self, turn: Turn) -> Point:
        """By default what `play` would do with that color, moved into the zone if it is not there."""
        legal = turn.legal_points
        wanted = as_move(self.play(turn.within(legal))) or legal[len(legal) // 2]
        return min(legal, key=lambda point: (point.x - wanted.x) ** 2 + (point.y - wanted.y) ** 2)

    def choose_color(self, turn: Turn) -> Color | None:
        """The color to hold. None picks the opening's other option, where `turn.actions` has one."""
        mover, waiter = (
            point_values(turn.board, color, DEFENSE).total()
            for color in (turn.to_move, turn.to_move.opponent)
        )
        # Having the move roughly doubles the value of one's stones.
        return turn.to_move if 2 * mover >= waiter else turn.to_move.opponent

    def declare(self, turn: Turn) -> int:
        """How many fifth moves Black must propose, from 1 to `turn.count`."""
        return 2

    def propose(self, turn: Turn) -> tuple[Point, ...]:
        """`turn.count` fifth moves, no two of them the same by symmetry."""
        count, chosen = turn.count or 1, list[Point]()
        share = replace(turn, time_left=turn.time_left / count, move_time=turn.move_time / count)
        for _ in range(count):
            distinct = distinct_points(turn.board, [*chosen, *turn.legal_points])[len(chosen) :]
            chosen.append(as_point(self.place_in_opening(replace(share, zone=tuple(distinct)))))
        return tuple(chosen)

    def select(self, turn: Turn) -> Point:
        """The proposal in `turn.zone` that the opponent must play."""
        for_them = point_values(turn.board, turn.to_move, DEFENSE) + point_values(
            turn.board, turn.color, DEFENSE
        )
        return min(turn.legal_points, key=lambda point: for_them[point])

    def claims_foul(self, turn: Turn) -> bool:
        last = turn.moves[-1]
        return is_known_foul(turn.board.remove(last), last, turn.color.opponent)

    def accepts_draw(self, turn: Turn) -> bool:
        """The answer to a draw offer, which may come on either player's move."""
        return False
