"""Judging every move of a game.

A review is a generator that yields search requests and is sent their results, so the searches can run in this
process or in a pool.

The game is read backward. Each move is worth what the position after it turned out to be worth, and is
compared with the best other move. A win that was played out is thus known from its first stone, however deep
it lies.
"""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wuzi.engine.terms import (
    PROVEN,
    WIN,
    Analysis,
    Line,
    Outlook,
    Position,
    SearchRequest,
    reliable_moves,
    winning_chance,
)
from wuzi.rules import Board, Color, Point, Rule, Setup, verdict, winning_line
from wuzi.rules.fouls import is_known_foul

# Stored reviews are filed under this number, so raise it with any change that would judge differently.
METHOD = 2

_NODES = 150_000
# A move that looks bad is checked by a deeper search for what should have been played. About one move in four
# may have one.
_DEEPER_NODES = 600_000
# A longer game shares the nodes of this many moves, since others wait for its review to end.
_FULLY_SEARCHED_MOVES = 250
_LOST_CHANCE, _LEVEL_CHANCE = 0.05, 0.4
_QUICK_WIN_PLIES, _LONG_DELAY_PLIES = 4, 10

Mark = Literal["inaccuracy", "mistake", "blunder", "missed_win"]
_INACCURACY = 0.1
_MARKS: tuple[tuple[float, Mark], ...] = (0.3, "blunder"), (0.2, "mistake"), (_INACCURACY, "inaccuracy")


@dataclass(frozen=True, slots=True)
class Judgment:
    """`outlook` is after the move. A marked move comes with the `better` line that was there to be played.

    `reliable` says how many of that line's moves can be trusted.
    """

    color: Color
    point: Point | None
    outlook: Outlook
    mark: Mark | None
    better: tuple[Point, ...]
    reliable: int = 0

    def __post_init__(self) -> None:
        # Worked out here, because reviews that were stored without it need it too.
        is_won = self.mark == "missed_win" or self.outlook.winner is self.color
        object.__setattr__(self, "reliable", self.reliable or reliable_moves(len(self.better), is_won))


@dataclass(frozen=True, slots=True)
class Review:
    """`losing_move` counts from 1. It is null unless a move left one side with next to no chance."""

    start: Outlook
    moves: tuple[Judgment, ...]
    losing_move: int | None


class ReviewStep(NamedTuple):
    """A search to be made, and how far the review has come."""

    request: SearchRequest
    done: int
    total: int


class _ScoredMove(NamedTuple):
    """The score of a move for its player, and the best other move."""

    position: Position
    point: Point | None
    played: int
    other: Line | None

    @property
    def best(self) -> int:
        return max(self.played, self.other.score) if self.other else self.played

    @property
    def cost(self) -> float:
        return winning_chance(self.best) - winning_chance(self.played)

    @property
    def mark(self) -> Mark | None:
        if self.played < PROVEN <= self.best:
            return "missed_win"
        mark = next((mark for cost, mark in _MARKS if self.cost >= cost), None)
        # A win in thirty plies has the same winning chance as a win in three, but people see a difference. So
        # hastening a loss or putting off a win is marked too.
        if mark is None and self.best - self.played >= _LONG_DELAY_PLIES:
            if self.played <= -WIN + _QUICK_WIN_PLIES:
                return "mistake"
            if self.best >= WIN - _QUICK_WIN_PLIES:
                return "inaccuracy"
        return mark


def review(rule: Rule, size: int, setup: Setup, unjudged: int = 0) -> Generator[ReviewStep, Analysis, Review]:
    """Review the moves of `setup`, up to any five. The first `unjudged` were laid out for a swap."""
    plies, last = _positions(rule, size, setup)
    total, deeper_searches_left = len(plies) + 1, 2 + len(plies) // 4
    score = _score_by_rules(plies, last)
    if score is None:
        lines = (yield ReviewStep(SearchRequest(last, _DEEPER_NODES), 0, total)).lines
        score = lines[0].score if lines else 0

    scored = list[_ScoredMove]()
    for position, point in reversed(plies):
        move = _ScoredMove(position, point, _one_ply_earlier(score), None)
        for nodes in () if move.played == WIN - 1 else (_NODES, _DEEPER_NODES):
            share = nodes * _FULLY_SEARCHED_MOVES // max(_FULLY_SEARCHED_MOVES, len(plies))
            lines = (
                yield ReviewStep(SearchRequest(position, share, excluded=point), len(scored) + 1, total)
            ).lines
            move = move._replace(other=lines[0] if lines else None)
            is_doubtful = move.mark or move.played <= -PROVEN < move.best
            if nodes == _DEEPER_NODES or not is_doubtful or move.best >= PROVEN or not deeper_searches_left:
                break
            deeper_searches_left -= 1
        scored.append(move)
        score = move.best
    scored.reverse()

    losing = _losing_move(scored, unjudged)
    return Review(
        Outlook.of(score, setup.first),
        tuple(_judgment(move, index >= unjudged, index == losing) for index, move in enumerate(scored)),
        None if losing is None else losing + 1,
    )


def _positions(rule: Rule, size: int, setup: Setup) -> tuple[list[tuple[Position, Point | None]], Position]:
    """Each move with the position that it was played in, and the last position."""
    position = Position(Board.of(size, black=setup.black, white=setup.white), setup.first, rule)
    plies = list[tuple[Position, Point | None]]()
    for color, point in () if verdict(position.board, rule) else setup.plies():
        plies.append((position, point))
        position = position.after(point) if point else Position(position.board, color.opponent, rule)
        if point and winning_line(position.board, point, color, rule):
            break
    return plies, position


def _score_by_rules(plies: list[tuple[Position, Point | None]], last: Position) -> int | None:
    """The score of the last position, if the rules give it."""
    if found := verdict(last.board, last.rule):
        return 0 if found.winner is None else WIN if found.winner is last.color else -WIN
    before, point = plies[-1] if plies else (last, None)
    is_foul = point and last.rule.has_fouls(before.color) and is_known_foul(before.board, point, before.color)
    return WIN if is_foul else None


def _one_ply_earlier(score: int) -> int:
    return -score if abs(score) < PROVEN else -score + (1 if score > 0 else -1)


def _judgment(move: _ScoredMove, is_judged: bool, lost_the_game: bool) -> Judgment:
    mark = (move.mark or ("mistake" if lost_the_game else None)) if is_judged else None
    # The outlook is that of the position after the move, one ply nearer to any five.
    nearer = 0 if abs(move.played) < PROVEN else 1 if move.played > 0 else -1
    color = move.position.color
    better = move.other.moves if mark and move.other else ()
    return Judgment(color, move.point, Outlook.of(move.played + nearer, color), mark, better)


def _losing_move(scored: list[_ScoredMove], unjudged: int) -> int | None:
    """The index of the move that lost the game.

    That is the move that allowed the forced win. If the game was as good as lost before it, it is the loser's
    costliest move since they last stood about level. A side that only drifted, as White does against a
    strong Black in freestyle, has none.
    """
    if not scored or _LOST_CHANCE <= (final := winning_chance(scored[-1].played)) <= 1 - _LOST_CHANCE:
        return None
    last_mover = scored[-1].position.color
    loser = last_mover if final < _LOST_CHANCE else last_mover.opponent
    costly = list[int]()
    for index in reversed(range(unjudged, len(scored))):
        move = scored[index]
        if move.position.color is not loser:
            continue
        if not costly and move.played <= -PROVEN and winning_chance(move.best) >= _LOST_CHANCE:
            return index
        if move.cost >= _INACCURACY:
            costly.append(index)
        if winning_chance(move.best) >= _LEVEL_CHANCE:
            break
    return max(costly, key=lambda index: scored[index].cost, default=None)
