"""The engine at eight strengths."""

import sys
import threading
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from wuzi.engine.terms import MAX_DEPTH, Handicap, Position, SearchLimits, limits_for_clock
from wuzi.players.layouts import next_stone
from wuzi.players.opening_search import EVEN_MARGIN, OpeningSearch, proposals_ahead
from wuzi.players.player import Player
from wuzi.players.turn import Turn
from wuzi.rules import Color, Point

if TYPE_CHECKING:
    from wuzi.engine.engine import Engine


class Level(NamedTuple):
    """One strength of the engine.

    `oversight` is the chance of overlooking each of the opponent's stones. `fours` and `noise` go into its
    `Handicap`. `rating` only decides which level stands in for a missing opponent, and was not measured
    against people.
    """

    rating: int
    nodes: int | None
    depth: int
    fours: int
    noise: int
    oversight: float

    @property
    def whim(self) -> int:
        """The first release's name for `noise`, kept because `LEVELS` is public."""
        return self.noise


LEVELS = {
    1: Level(rating=900, nodes=300, depth=1, fours=0, noise=380, oversight=0.26),
    2: Level(rating=1200, nodes=300, depth=1, fours=0, noise=300, oversight=0.09),
    3: Level(rating=1450, nodes=300, depth=1, fours=1, noise=280, oversight=0.03),
    4: Level(rating=1700, nodes=500, depth=2, fours=2, noise=250, oversight=0.01),
    5: Level(rating=1950, nodes=500, depth=MAX_DEPTH, fours=5, noise=170, oversight=0),
    6: Level(rating=2200, nodes=2000, depth=MAX_DEPTH, fours=24, noise=45, oversight=0),
    7: Level(rating=2450, nodes=8000, depth=MAX_DEPTH, fours=24, noise=20, oversight=0),
    8: Level(rating=2700, nodes=None, depth=MAX_DEPTH, fours=24, noise=6, oversight=0),
}

# The first stones get extra noise at every level, so that no opening can be learned by heart.
_OPENING_STONES, _OPENING_NOISE = 4, 50
# An opening decision weighs many positions, so it gets this many moves' worth of nodes.
_OPENING_EFFORT = 20
_LOSING_SCORE, _EVEN_SCORE, _LONG_GAME_MOVES = -200, 60, 60

_THIS_THREAD = threading.local()


def level_near(rating: float) -> int:
    return min(LEVELS, key=lambda number: abs(LEVELS[number].rating - rating))


def _new_engine(table_megabytes: int) -> "Engine":
    from wuzi.engine.engine import Engine  # only a process that searches should load Numba

    return Engine(table_megabytes=table_megabytes)


class LevelPlayer(Player):
    """Level 8 thinks for up to the turn's `move_time`, or else `seconds`.

    The others count nodes, so they play alike on any machine.
    """

    def __init__(self, level: int, seed: int | None = None, *, seconds: float = 3) -> None:
        super().__init__(seed)
        self._level = LEVELS[level]
        self._seconds = seconds

    def _engine_for_decision(self) -> "Engine":
        """A level that counts nodes begins each decision afresh, so a thread needs one engine for all."""
        if self._level.nodes is None:
            return self._own_engine
        engine = _THIS_THREAD.engine = getattr(_THIS_THREAD, "engine", None) or _new_engine(table_megabytes=2)
        engine.clear()
        return engine

    @cached_property
    def _own_engine(self) -> "Engine":
        return _new_engine(table_megabytes=64)

    def play(self, turn: Turn) -> Point | None:
        level = self._level
        limits = self._limits(turn)
        if level.nodes is not None:
            limits = SearchLimits(nodes=level.nodes, depth=level.depth, seconds=limits.seconds)
        handicap = Handicap(
            seed=self.random.getrandbits(32),
            noise=max(level.noise, _OPENING_NOISE if len(turn.moves) < _OPENING_STONES else 0),
            overlooked=self._overlooked(turn),
            max_fours=level.fours,
        )
        found = self._engine_for_decision().analyze(
            _position(turn), limits, among=turn.zone, handicap=handicap, stop=turn.stop
        )
        return found.lines[0].moves[0] if found.lines else None

    def place_in_opening(self, turn: Turn) -> Point:
        search, ahead = self._opening_search(turn), turn.steps_after("move")
        position, legal = _position(turn), turn.legal_points
        if not any(step.action == "choose_color" for step in ahead):
            return search.best(position, legal, max(self._level.noise, _OPENING_NOISE))
        if turn.zone is None and (point := next_stone(position, self.random)):
            return point
        if ahead[0].action == "move":
            return search.scatter(position, legal)
        return search.balance(position, legal, proposals_ahead(ahead, turn.declared))

    def choose_color(self, turn: Turn) -> Color | None:
        search, position = self._opening_search(turn, 0.5), _position(turn)
        if "propose" in turn.actions:
            # If Black declines, the fifth stone will be chosen to balance the game. So proposing ten is
            # better only if even the worst of them leaves Black ahead.
            score = search.score(position, turn.count)
            return None if score > EVEN_MARGIN else self.random.choice(list(Color))
        score = search.score(position, proposals_ahead(turn.steps, turn.declared))
        if "move" in turn.actions and abs(score) <= EVEN_MARGIN and self.random.random() < 0.5:
            return None
        return Color.BLACK if score > 0 else Color.WHITE

    def declare(self, turn: Turn) -> int:
        return self._opening_search(turn).fair_count(_position(turn), turn.count or 1)

    def propose(self, turn: Turn) -> tuple[Point, ...]:
        lines = self._opening_search(turn).fifth_moves(_position(turn), turn.count or 1)
        # They are sorted by point, since best first would tell the opponent which one to keep.
        return tuple(sorted(line.moves[0] for line in lines))

    def select(self, turn: Turn) -> Point:
        return self._opening_search(turn).worst(_position(turn), turn.legal_points)

    def accepts_draw(self, turn: Turn) -> bool:
        """Accept when losing, or when a long game is even."""
        if turn.to_move is turn.color and "claim_foul" in turn.actions and self.claims_foul(turn):
            return False
        limits = replace(limits_for_clock(turn.time_left, 0, at_most=min(1, turn.move_time)), nodes=100_000)
        lines = self._engine_for_decision().analyze(_position(turn), limits, stop=turn.stop).lines
        score = (lines[0].score if lines else 0) * (1 if turn.to_move is turn.color else -1)
        is_long = len(turn.moves) >= min(_LONG_GAME_MOVES, turn.board.size**2 // 3)
        return score <= (_EVEN_SCORE if is_long else _LOSING_SCORE) and len(turn.moves) >= _OPENING_STONES * 2

    def _limits(self, turn: Turn) -> SearchLimits:
        at_most = self._seconds if turn.move_time == inf else turn.move_time
        return limits_for_clock(turn.time_left, turn.increment, at_most=at_most)

    def _opening_search(self, turn: Turn, share: float = 1) -> OpeningSearch:
        limits = self._limits(turn)
        return OpeningSearch(
            engine=self._engine_for_decision(),
            rng=self.random,
            nodes=_OPENING_EFFORT * (self._level.nodes or sys.maxsize >> 8),
            seconds=share * min(limits.seconds or 0, limits.target_seconds or 0),
            stop=turn.stop,
        )

    def _overlooked(self, turn: Turn) -> tuple[Point, ...]:
        """The opponent's stones that it fails to see on this move. It always sees the one just played."""
        older = [point for point in turn.board.stones(turn.color.opponent) if point not in turn.moves[-1:]]
        return tuple(point for point in older if self.random.random() < self._level.oversight)


def _position(turn: Turn) -> Position:
    return Position(turn.board, turn.to_move, turn.rule, turn.moves[-2:])
