"""From games to what the fit reads: what the network sees of each position, its worth and its best move."""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from wuzi.engine import lines, shapes
from wuzi.engine.features import catch_up, cell_in_window, kind_of, line_of
from wuzi.engine.forcing import win_by_fours
from wuzi.engine.install import install_rule
from wuzi.engine.kernel import Argument
from wuzi.engine.moves import list_moves, threat_level_of
from wuzi.engine.position import place, threats_of
from wuzi.engine.state import CELLS, FIRST_CELL, LAST_CELL, MAX_WINDOWS, NO_CELL, State, new_state
from wuzi.engine.terms import PROVEN, SCALE, Handicap
from wuzi.rules import Rule
from wuzi.rules.settings import MAX_SIZE

from .games import UNSCORED, Games
from .self_play import MAX_PLIES, clear_board

# How much of a position's target comes from the rest of its game, and not from its own search (TD-lambda).
HINDSIGHT = 0.7
MAX_POINTS = MAX_SIZE**2
# A point whose features are always zero stands for the stones in a window.
NO_POINT = MAX_POINTS
NO_BEST = -1
_USUAL_POINTS, _USUAL_WINDOWS = 160, 60

# Whatever comes in twos is for the side to move and then for its opponent, but `distances` are from the last
# move and the one before. Lines are as the side to move sees them.
POINT = np.dtype(
    [
        ("cell", np.uint16),
        ("patterns", np.uint16, 2),
        ("lines", np.uint16, 4),
        ("distances", np.uint8, 2),
        ("is_counted", np.uint8, 2),
        ("is_listed", np.bool_),
    ],
    align=True,
)
WINDOW = np.dtype([("kind", np.uint16), ("points", np.uint16, 5)])
POSITION = np.dtype(
    [
        *((name, np.int64) for name in ("first_point", "points", "first_window", "windows", "level", "best")),
        ("conditions", np.int64, 2),
        ("target", np.float64),
    ]
)

_COUNTED, _OPPOSITE_LINES = shapes.counted_patterns(), lines.opposite_lines()


class Samples(NamedTuple):
    """Each position names a stretch of `points` and one of `windows`. `best` counts among its own points."""

    positions: np.ndarray
    points: np.ndarray
    windows: np.ndarray


def extract(played: Games) -> Samples:
    most = np.count_nonzero(played.moves["score"] != UNSCORED) + 1
    # There is room for more than positions have on average, and for one game of the very largest.
    found = Samples(
        np.zeros(most, POSITION),
        np.zeros(most * _USUAL_POINTS + MAX_PLIES * MAX_POINTS, POINT),
        np.zeros(most * _USUAL_WINDOWS + MAX_PLIES * MAX_WINDOWS, WINDOW),
    )
    count = 0
    for number, rule in enumerate(Rule):
        games, moves = played.only(played.games["rule"] == number)
        s = _state(rule)
        s.failed_vcfs[:] = 0
        count = _add_games(Argument(s), shapes.win_conditions(rule), games, moves, found, count)
    return found._replace(positions=found.positions[:count])


@cache
def _state(rule: Rule) -> State:
    s = new_state()
    install_rule(s, rule)
    s.max_fours = Handicap().max_fours
    s.line_table[:], s.window_table[:] = lines.line_table(), lines.window_table()
    s.distance_table[:] = lines.distance_table()
    return s


@njit
def _add_games(s: State, conditions: Any, games: Any, all_moves: Any, found: Any, count: int) -> int:
    sample_of, is_forced = np.zeros(MAX_PLIES, np.int64), np.zeros(MAX_PLIES, np.bool_)
    point_at, start = np.zeros(CELLS, np.int64), 0
    for game in games:
        used = found.positions[count]
        has_room = used.first_point + MAX_PLIES * MAX_POINTS <= len(found.points)
        if not has_room or used.first_window + MAX_PLIES * MAX_WINDOWS > len(found.windows):
            raise ValueError("These games have far more points or windows than self-play's.")
        moves = all_moves[start : start + min(game.length, MAX_PLIES)]
        start += game.length
        clear_board(s, game["size"])
        for ply, move in enumerate(moves):
            mine, theirs = threats_of(s, s.turn), threats_of(s, 1 - s.turn)
            sample_of[ply], is_forced[ply] = -1, theirs & shapes.FIVE
            # The search never trusts the evaluation where there is a forced move or a win by fours.
            is_quiet = move.score != UNSCORED and not (mine | theirs) & shapes.FIVE
            if is_quiet and not win_by_fours(s, s.max_fours, NO_CELL):
                _add_position(s, conditions, found, count, point_at)
                position, best = found.positions[count], point_at[move.cell]
                can_learn = best != NO_POINT and found.points[position.first_point + best].is_listed
                position.best = best if can_learn and move.score > -PROVEN else NO_BEST
                sample_of[ply] = count
                count += 1
            place(s, move.cell)
        _set_targets(moves, sample_of, is_forced, found.positions)
    return count


@njit
def _add_position(s: State, conditions: Any, found: Any, index: int, point_at: Any) -> None:
    position, me = found.positions[index], s.turn
    mine, theirs = threats_of(s, me), threats_of(s, 1 - me)
    position.level = threat_level_of(theirs)
    position.conditions[0], position.conditions[1] = conditions[me], conditions[1 - me]
    points, count = found.points[position.first_point :], 0
    for cell in range(FIRST_CELL, LAST_CELL):
        point_at[cell] = NO_POINT
        if _COUNTED[s.patterns[0, cell]] | _COUNTED[s.patterns[1, cell]]:
            point, point_at[cell] = points[count], count
            count += 1
            point.cell = cell
            for side in range(2):
                point.patterns[side] = s.patterns[me ^ side, cell]
                point.is_counted[side] = _COUNTED[point.patterns[side]]
                point.distances[side] = s.distance_table[CELLS + cell - s.played[s.ply + 1 - side]]
            for direction in range(4):
                line = line_of(s, cell, direction)
                point.lines[direction] = _OPPOSITE_LINES[line] if me else line
    for number in range(list_moves(s, mine, theirs, NO_CELL)):
        listed = point_at[s.moves[s.ply, number] & 1023]
        if listed != NO_POINT:
            points[listed].is_listed = True

    catch_up(s)
    position.points, position.windows = count, s.window_counts[s.frame]
    for number in range(position.windows):
        packed, window = s.windows[s.frame, number], found.windows[position.first_window + number]
        window.kind = kind_of(s, packed)
        for place_in_window in range(5):
            window.points[place_in_window] = point_at[cell_in_window(packed, place_in_window)]
    following = found.positions[index + 1]
    following.first_point = position.first_point + position.points
    following.first_window = position.first_window + position.windows


@njit
def _set_targets(moves: Any, sample_of: Any, is_forced: Any, positions: Any) -> None:
    """Go backward through a game. What came after a mistake says nothing of the positions before it."""
    target = math.nan
    for ply in range(len(moves) - 1, -1, -1):
        score = moves[ply].score
        if score == UNSCORED:
            target = 1 - target if is_forced[ply] else math.nan
            continue
        chance = 1 / (1 + math.exp(-score / SCALE))
        stands_alone = math.isnan(target) or abs(score) >= PROVEN
        target = chance if stands_alone else chance + HINDSIGHT * (1 - target - chance)
        if sample_of[ply] >= 0:
            positions[sample_of[ply]].target = target
