"""The network's upper layers, which give a position's value and each move's policy. See docs/engine.md.

`scripts/tuning/gradient.py` is the same network in floating point.
"""

from wuzi.engine import scales
from wuzi.engine.features import catch_up, cell_in_window, color_of, kind_of
from wuzi.engine.kernel import inlined, kernel
from wuzi.engine.position import at
from wuzi.engine.state import CELLS, EVALUATION_SLOTS, State
from wuzi.engine.terms import SCALE
from wuzi.engine.vectors import (
    accumulated,
    activated,
    dot,
    load,
    load_long,
    long_zeros,
    minus,
    narrowed,
    only_if,
    plus,
    store,
    times,
    weighted,
    zeros,
)

MAX_EVALUATION = 4000
# A move's policy is its log-probability of being the best, times this scale, plus the same for every move.
POLICY_SCALE = 100

_POINTS_TO_SUMMARY = scales.FEATURE + scales.POINT_SHARE - scales.SUM
_WINDOWS_TO_SUMMARY = scales.FEATURE + scales.WINDOW_SHARE - scales.SUM
_PRODUCT = scales.FEATURE + scales.MATRIX


@kernel
def _run_network(s: State) -> int:
    """Go from the points through the windows, the summary and the hidden layer to the value."""
    catch_up(s)
    frame, me, opponent = at(s.frame), at(s.turn), at(1 - s.turn)
    black, white = long_zeros(), long_zeros()
    for index in range(s.window_counts[frame]):
        window = s.windows[frame, at(index)]
        kind, color = at(kind_of(s, window)), color_of(window)
        total = load(s.window_bias[kind])
        for place in range(5):
            point = load(s.points[at(cell_in_window(window, place)), at(color)])
            total = plus(total, times(point, load(s.window_in[kind, place])))
        features = activated(total)
        store(s.window_features[at(index)], features)
        if_white = only_if(features, color)
        black, white = accumulated(black, minus(features, if_white)), accumulated(white, if_white)

    store(s.summary[0], narrowed(load_long(s.point_sums[frame, me]), _POINTS_TO_SUMMARY))
    store(s.summary[1], narrowed(load_long(s.point_sums[frame, opponent]), _POINTS_TO_SUMMARY))
    store(s.summary[at(2 + s.turn)], narrowed(black, _WINDOWS_TO_SUMMARY))
    store(s.summary[at(3 - s.turn)], narrowed(white, _WINDOWS_TO_SUMMARY))
    sums = load_long(s.hidden_bias[me])
    for part in range(4):
        sums = weighted(sums, s.summary[part], s.hidden[part])
    hidden = activated(narrowed(sums, scales.MATRIX))
    store(s.hidden_features, hidden)
    s.evaluated_key = s.key
    return int(max(-MAX_EVALUATION, min(MAX_EVALUATION, dot(hidden, load(s.value)) * SCALE >> _PRODUCT)))


@inlined
def evaluate(s: State) -> int:
    """The score for the side to move. Recent ones are kept, each under the top 48 bits of its key."""
    slot = at(s.key & (EVALUATION_SLOTS - 1))
    if (s.evaluations[slot] ^ s.key) >> 16:
        s.evaluations[slot] = s.key >> 16 << 16 | _run_network(s) + MAX_EVALUATION
    return int((s.evaluations[slot] & 0xFFFF) - MAX_EVALUATION)


@kernel
def prepare_policy(s: State, threat_level: int) -> None:
    """Do the work that all of this position's moves share.

    Each window sends a message to its points. The aim says which of a move's features count in this position,
    so that the same shape can be good in attack and bad in defense.
    """
    if s.unchanged_plies != s.ply or s.evaluated_key != s.key:
        _run_network(s)
    for index in range(s.messaged_count):
        store(s.messages[s.messaged_cells[at(index)]], zeros())
    frame = at(s.frame)
    s.messaged_count = 5 * s.window_counts[frame]
    for index in range(s.window_counts[frame]):
        window, features = s.windows[frame, at(index)], load(s.window_features[at(index)])
        for place in range(5):
            cell = at(cell_in_window(window, place))
            message = times(features, load(s.window_out[at(kind_of(s, window)), place]))
            store(s.messages[cell], plus(load(s.messages[cell]), message))
            s.messaged_cells[at(5 * index + place)] = cell
    aim = weighted(load_long(s.aim_bias[at(threat_level)]), s.hidden_features, s.aim)
    store(s.aim_features, narrowed(aim, scales.FEATURE))


@inlined
def policy(s: State, cell: int, threat_level: int) -> int:
    """How likely a move is to be the best. `prepare_policy` must have seen the position."""
    level = at(threat_level)
    total = plus(load(s.messages[at(cell)]), load(s.move_bias[level]))
    for side in range(2):
        point = load(s.points[at(cell), at(s.turn ^ side)])
        total = plus(total, times(point, load(s.move_in[level, side])))
        distance = s.distance_table[at(CELLS + cell - s.played[at(s.ply + 1 - side)])]
        total = plus(total, load(s.nearness[level, side, distance]))
    return int(dot(activated(total), load(s.aim_features)) * POLICY_SCALE >> _PRODUCT)
