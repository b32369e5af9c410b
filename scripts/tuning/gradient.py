"""The network in floating point, forward and backward. `wuzi.engine.network` is the same one in integers.

`rows` holds all the tables of `weights.TABLES`, one after another, and `slopes` has the same layout.
"""

import math
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from wuzi.engine import scales
from wuzi.engine.lines import opposite_lines
from wuzi.engine.position import at
from wuzi.engine.shapes import WIN_CONDITIONS
from wuzi.engine.state import CHANNELS, DISTANCES, MAX_WINDOWS, PATTERNS
from wuzi.engine.vectors import store
from wuzi.engine.weights import TABLES

from .floats import activated, add_to, all_of, before_activation, dot, load, new_vectors
from .samples import MAX_POINTS, NO_BEST, NO_POINT

STARTS = list(accumulate((math.prod(shape) for shape in TABLES.values()), initial=0))
(
    OWN_PATTERN,
    OTHER_PATTERN,
    LINE,
    WINDOW_BIAS,
    WINDOW_IN,
    WINDOW_OUT,
    HIDDEN_BIAS,
    HIDDEN,
    VALUE,
    MOVE_BIAS,
    MOVE_IN,
    NEARNESS,
    AIM_BIAS,
    AIM,
    ROWS,
) = STARTS

# How much the policy's loss counts beside the value's.
POLICY_SHARE = 0.3
_HOPELESS = -9
_POINT_SHARE, _WINDOW_SHARE = 0.5**scales.POINT_SHARE, 0.5**scales.WINDOW_SHARE
_LINES_BY_SIDE = np.stack([np.arange(len(opposite_lines())), opposite_lines()]).astype(np.uint16)

_compiled = njit(fastmath=True, error_model="numpy", nogil=True, _nrt=False)


class Layers(NamedTuple):
    """One position's features, or the loss's slopes with respect to them."""

    points: np.ndarray
    windows: np.ndarray
    summary: np.ndarray
    hidden: np.ndarray
    moves: np.ndarray
    aim: np.ndarray
    policy: np.ndarray

    @classmethod
    def new(cls) -> "Layers":
        shapes = (MAX_POINTS + 1, 2), (MAX_WINDOWS,), (4,), (), (MAX_POINTS + 1,), ()
        return cls(*(new_vectors(*shape) for shape in shapes), np.zeros(MAX_POINTS, np.float32))  # type: ignore[call-arg]


@_compiled
def _hidden_bias(position: Any) -> Any:
    return at(HIDDEN_BIAS + position.conditions[0] * WIN_CONDITIONS + position.conditions[1])


@_compiled
def _point_rows(position: Any, point: Any, side: int) -> Any:
    """The rows that add up to one side's features of a point."""
    lines = _LINES_BY_SIDE[at(side)]
    return (
        at(OWN_PATTERN + position.conditions[side] * PATTERNS + point.patterns[side]),
        at(OTHER_PATTERN + position.conditions[1 - side] * PATTERNS + point.patterns[1 - side]),
        at(LINE + lines[point.lines[0]]),
        at(LINE + lines[point.lines[1]]),
        at(LINE + lines[point.lines[2]]),
        at(LINE + lines[point.lines[3]]),
    )


@_compiled
def _nearness(position: Any, point: Any, side: int) -> Any:
    return at(NEARNESS + (2 * position.level + side) * DISTANCES + point.distances[side])


@_compiled
def forward(position: Any, points: Any, windows: Any, rows: Any, now: Any) -> float:
    """Fill `now`, with the policy of each listed point, and give the log-odds of winning."""
    zero = all_of(0.0)
    for part in range(4):
        store(now.summary[part], zero)
    for index in range(position.points):
        point = points[at(position.first_point + index)]
        store(now.moves[index], load(rows[at(MOVE_BIAS + position.level)]))
        for side in range(2):
            total = zero
            if point.is_counted[side]:
                terms = _point_rows(position, point, side)
                for term in range(6):
                    total += load(rows[terms[term]])
                total = activated(total)
                add_to(now.summary[side], total * all_of(_POINT_SHARE))
            store(now.points[index, side], total)

    for index in range(position.windows):
        window = windows[at(position.first_window + index)]
        side, total = window.kind >> 6, load(rows[at(WINDOW_BIAS + window.kind)])
        for place in range(5):
            total += load(rows[at(WINDOW_IN + 5 * window.kind + place)]) * load(
                now.points[window.points[place], at(side)]
            )
        features = activated(total)
        store(now.windows[index], features)
        add_to(now.summary[at(2 + side)], features * all_of(_WINDOW_SHARE))
        for place in range(5):
            add_to(
                now.moves[window.points[place]],
                features * load(rows[at(WINDOW_OUT + 5 * window.kind + place)]),
            )

    total = load(rows[_hidden_bias(position)])
    for part in range(4):
        for channel in range(CHANNELS):
            total += load(rows[HIDDEN + part * CHANNELS + channel]) * all_of(now.summary[part, channel])
    store(now.hidden, activated(total))
    aim = load(rows[at(AIM_BIAS + position.level)])
    for channel in range(CHANNELS):
        aim += load(rows[AIM + channel]) * all_of(now.hidden[channel])
    store(now.aim, aim)

    for index in range(position.points):
        point = points[at(position.first_point + index)]
        if point.is_listed:
            total = load(now.moves[index])
            for side in range(2):
                total += load(rows[at(MOVE_IN + 2 * position.level + side)]) * load(now.points[index, side])
                total += load(rows[_nearness(position, point, side)])
            store(now.moves[index], activated(total))
            now.policy[index] = dot(activated(total), aim)
    return float(dot(load(now.hidden), load(rows[VALUE])))


@_compiled
def _policy_backward(position: Any, points: Any, rows: Any, slopes: Any, now: Any, back: Any) -> float:
    """Go back from the policy to the moves' inputs and the aim, and give the loss."""
    total = 0.0
    for index in range(position.points):
        back.policy[index] = 0
        if position.best != NO_BEST and points[at(position.first_point + index)].is_listed:
            lead = now.policy[index] - now.policy[position.best]
            # A hopeless move has nothing to learn. It must be left out of the total too: if the errors did
            # not add up to zero, the fit would raise all moves together without end.
            back.policy[index] = math.exp(min(50, lead)) if lead > _HOPELESS else 0
            total += back.policy[index]
    zero, aim = all_of(0.0), all_of(0.0)
    for index in range(position.points):
        point = points[at(position.first_point + index)]
        if not back.policy[index]:
            store(back.moves[index], zero)
            store(back.points[index, 0], zero)
            store(back.points[index, 1], zero)
            continue
        error = all_of(POLICY_SHARE * (back.policy[index] / total - (index == position.best)))
        aim += error * load(now.moves[index])
        slope = before_activation(error * load(now.aim), load(now.moves[index]))
        store(back.moves[index], slope)
        add_to(slopes[at(MOVE_BIAS + position.level)], slope)
        for side in range(2):
            row = at(MOVE_IN + 2 * position.level + side)
            add_to(slopes[row], slope * load(now.points[index, side]))
            add_to(slopes[_nearness(position, point, side)], slope)
            store(back.points[index, side], slope * load(rows[row]))
    store(back.aim, aim)
    return math.log(total) if total else 0.0


@_compiled
def _hidden_backward(position: Any, error: float, rows: Any, slopes: Any, now: Any, back: Any) -> None:
    """Go back from the value and the aim to the summary."""
    add_to(slopes[VALUE], all_of(error) * load(now.hidden))
    aim = load(back.aim)
    add_to(slopes[at(AIM_BIAS + position.level)], aim)
    for channel in range(CHANNELS):
        add_to(slopes[AIM + channel], aim * all_of(now.hidden[channel]))
        back.hidden[channel] = dot(aim, load(rows[AIM + channel]))
    slope = before_activation(load(back.hidden) + all_of(error) * load(rows[VALUE]), load(now.hidden))
    add_to(slopes[_hidden_bias(position)], slope)
    for part in range(4):
        for channel in range(CHANNELS):
            row = HIDDEN + part * CHANNELS + channel
            add_to(slopes[row], slope * all_of(now.summary[part, channel]))
            back.summary[part, channel] = dot(slope, load(rows[row]))


@_compiled
def _windows_backward(position: Any, windows: Any, rows: Any, slopes: Any, now: Any, back: Any) -> None:
    for index in range(position.windows):
        window, features = windows[at(position.first_window + index)], load(now.windows[index])
        side = at(window.kind >> 6)
        slope = load(back.summary[at(2) + side]) * all_of(_WINDOW_SHARE)
        for place in range(5):
            row, move = at(WINDOW_OUT + 5 * window.kind + place), load(back.moves[window.points[place]])
            slope += move * load(rows[row])
            add_to(slopes[row], move * features)
        slope = before_activation(slope, features)
        add_to(slopes[at(WINDOW_BIAS + window.kind)], slope)
        for place in range(5):
            row, point = at(WINDOW_IN + 5 * window.kind + place), window.points[place]
            if point != NO_POINT:
                add_to(slopes[row], slope * load(now.points[point, side]))
                add_to(back.points[point, side], slope * load(rows[row]))


@_compiled
def _points_backward(position: Any, points: Any, slopes: Any, now: Any, back: Any) -> None:
    for index in range(position.points):
        point = points[at(position.first_point + index)]
        for side in range(2):
            if point.is_counted[side]:
                slope = load(back.points[index, side]) + load(back.summary[side]) * all_of(_POINT_SHARE)
                slope = before_activation(slope, load(now.points[index, side]))
                terms = _point_rows(position, point, side)
                for term in range(6):
                    add_to(slopes[terms[term]], slope)


@_compiled
def add_gradient(
    batch: Any, samples: Any, rows: Any, slopes: Any, now: Any, back: Any
) -> tuple[float, float]:
    """Add the gradient of the positions in `batch` to `slopes`, and give their summed cross-entropies."""
    value_loss = policy_loss = 0.0
    for index in batch:
        position = samples.positions[index]
        odds = forward(position, samples.points, samples.windows, rows, now)
        value_loss += math.log1p(math.exp(odds)) - position.target * odds
        policy_loss += _policy_backward(position, samples.points, rows, slopes, now, back)
        _hidden_backward(position, 1 / (1 + math.exp(-odds)) - position.target, rows, slopes, now, back)
        _windows_backward(position, samples.windows, rows, slopes, now, back)
        _points_backward(position, samples.points, slopes, now, back)
    return value_loss, policy_loss
