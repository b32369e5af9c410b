"""What a player is told."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import chain, compress
from math import inf
from typing import Any

from wuzi import rules
from wuzi.engine.terms import Stop
from wuzi.rules import Board, Color, Game, Point, Rule, Seat
from wuzi.rules.fouls import scan_fouls
from wuzi.rules.openings import OpeningAction, Steps, choices
from wuzi.rules.turns import Action, actions


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A position as one player sees it. Nothing in it can be changed.

    `color` is the player's own and `to_move` is the next stone's. `moves` are the stones in the order played.
    Times are in seconds: `time_left` for the game and `move_time` for this decision, each infinite if there
    is no such limit. A player that thinks for long should answer soon after `stop.is_set()`. `actions`,
    `zone` and `count` are as in `wuzi.rules.Next`.
    """

    board: Board
    color: Color
    to_move: Color
    rule: Rule = Rule.FREESTYLE
    moves: tuple[Point, ...] = ()
    time_left: float = inf
    increment: float = 0
    move_time: float = inf
    stop: Stop = field(default_factory=Stop, compare=False)
    actions: tuple[Action, ...] = ("move",)
    zone: tuple[Point, ...] | None = None
    count: int | None = None
    declared: int | None = None
    version: int = 0
    # Internal: what is left of the opening.
    steps: Steps = ()

    @classmethod
    def of(cls, game: Game, seat: Seat, now: int) -> "Turn":
        if game.result is not None:
            raise ValueError("The game is over.")
        clocks, control = rules.clocks_at(game, now), game.settings.clock
        # `next_turn` is called only in the opening. Later it would add nothing but the fouls, which are
        # costly to find and which `legal_points` finds on demand.
        opening = rules.next_turn(game) if game.steps else None
        return cls(
            board=game.board,
            color=game.color_of(seat),
            to_move=game.stone_color,
            rule=game.settings.rule,
            moves=tuple(ply.point for ply in game.plies if ply.point),
            time_left=clocks[seat] / 1000 if clocks else inf,
            increment=control.increment if control else 0,
            actions=actions(game),
            zone=opening.zone if opening else None,
            count=opening.count if opening else None,
            declared=game.declared,
            version=game.version,
            steps=game.steps,
        )

    @cached_property
    def legal_points(self) -> tuple[Point, ...]:
        """Where the next stone may go. Fouls are left out, even in a game where they could be played.

        So are points that are too complex to judge.
        """
        fouls = set(scan_fouls(self.board, self.to_move).barred if self.rule.has_fouls(self.to_move) else ())
        allowed = _empty_points(self.board) if self.zone is None else self.zone
        return tuple(point for point in allowed if point not in fouls) if fouls else tuple(allowed)

    def within(self, zone: tuple[Point, ...]) -> "Turn":
        """The same position, as a plain move for the next stone's color on one of those points."""
        return replace(self, color=self.to_move, zone=zone, actions=("move",))

    def steps_after(self, action: OpeningAction) -> Steps:
        return choices(self.steps).get(action, ())[1:]

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the moves as bytes, which is much faster than pickling each point."""
        return vars(self) | {"moves": bytes(chain.from_iterable(self.moves))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        moves = state["moves"]
        vars(self).update(state, moves=tuple(map(_point, moves[::2], moves[1::2])))


_point = cache(Point)


def _empty_points(board: Board) -> tuple[Point, ...]:
    """As `board.empty_points()`, several times faster."""
    return tuple(compress(_point_of_each_bit(board.size), map("1".__eq__, f"{board.empty_bits:b}"[::-1])))


@cache
def _point_of_each_bit(size: int) -> tuple[Point, ...]:
    board = Board(size)
    return tuple(board.points((1 << board.empty_bits.bit_length()) - 1))
