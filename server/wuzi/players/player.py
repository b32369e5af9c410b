"""The base class of every player, and what a player is told."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from wuzi import rules
from wuzi.engine.terms import Stop
from wuzi.rules import Board, Color, Game, Point, Rule, Seat


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A position as one player sees it. Nothing in it can be changed.

    `moves` are the stones in the order played. Times are in seconds, and without a clock `time_left` is
    infinite. A player that thinks for long should answer soon after `stop.is_set()`.
    """

    board: Board
    color: Color
    to_move: Color
    rule: Rule = Rule.FREESTYLE
    moves: tuple[Point, ...] = ()
    time_left: float = inf
    increment: float = 0
    stop: Stop = field(default_factory=Stop, compare=False)

    @classmethod
    def of(cls, game: Game, seat: Seat, now: int) -> "Turn":
        clocks, control = rules.clocks_at(game, now), game.settings.clock
        return cls(
            board=game.board,
            color=game.color_of(seat),
            to_move=game.color_of(game.to_move),
            rule=game.settings.rule,
            moves=tuple(ply.point for ply in game.plies if ply.point),
            time_left=clocks[seat] / 1000 if clocks else inf,
            increment=control.increment if control else 0,
        )

    @cached_property
    def legal_points(self) -> tuple[Point, ...]:
        fouls = rules.foul_points(self.board, self.color) if self.rule.has_fouls(self.color) else ()
        return tuple(point for point in self.board.empty_points() if point not in fouls)


class Player(ABC):
    """Draw on `self.random` for every choice of chance, so that a seed makes a match repeatable."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(seed)

    @abstractmethod
    def play(self, turn: Turn) -> Point | None:
        """One of `turn.legal_points`, or None to pass."""

    def accepts_draw(self, turn: Turn) -> bool:
        """The answer to a draw offer, which may come on either player's move."""
        return False
