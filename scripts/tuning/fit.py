"""Fitting the weights by Adam: the evaluation to the targets, and the priors to the best moves."""

import math
from typing import Any

import numpy as np
from numba import njit

from tuning.samples import Samples
from wuzi.engine import weights
from wuzi.engine.moves import PRIOR_SCALE
from wuzi.engine.position import OUTPUT_SHIFT
from wuzi.engine.shapes import BONDS
from wuzi.engine.state import BLENDS, CELLS, HIDDEN, MOODS, NO_CELL
from wuzi.engine.terms import SCALE
from wuzi.engine.weights import ATTACK, COLUMNS, DEFENSE, FEATURE_SCALE, WAITING

BATCH = 1024
LEARNING_RATE = 0.006
DECAY = 0.03
HELD_OUT = 0.03
# Features are summed over a hundred cells, so their rows move in smaller steps than the priors' do.
_COLUMN_STEP = np.array([0.15] * ATTACK + [2.0] * (COLUMNS - ATTACK), np.float32)


def fit(samples: Samples, knobs: dict[str, int], epochs: int) -> weights.Weights:
    chance = np.random.default_rng(0)
    rows = chance.normal(0, 0.003, (weights.ROWS, COLUMNS)).astype(np.float32)
    rows[:, ATTACK:] = 0
    bias = np.full((BONDS, BONDS, HIDDEN), 0.3, np.float32)
    output = np.resize(np.array([0.3, -0.3], np.float32), HIDDEN)
    nearness = np.zeros((MOODS, 2, weights.DISTANCES), np.float32)
    model = (rows, bias, output, nearness)

    starts = np.cumsum(samples.positions["cells"], dtype=np.int64) - samples.positions["cells"]
    data = (
        samples.positions,
        starts,
        samples.cells,
        weights.blend_rows(),
        weights.counted_blends(),
        weights.distance_table(),
    )
    # The games come in runs of one rule, so whole stretches are held out, evenly spread.
    is_held_out = np.arange(len(starts)) // 500 % round(1 / HELD_OUT) == 0
    training, held_out = np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)

    means, squares = ([np.zeros_like(part) for part in model] for _ in range(2))
    steps, step = epochs * math.ceil(len(training) / BATCH), 0
    for _ in range(epochs):
        for batch in np.array_split(chance.permutation(training), math.ceil(len(training) / BATCH)):
            step += 1
            rate = LEARNING_RATE * min(step / 50, 1.02 - step / steps)
            slopes = tuple(np.zeros_like(part) for part in model)
            _gradient(batch, data, model, slopes)
            for part, slope, mean, square in zip(model, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope**2 - square)
                move = mean / (np.sqrt(square / (1 - 0.995**step)) + 0.3)
                part -= rate * (move * _COLUMN_STEP + DECAY * part if part is rows else move)
    for name, subset in ("training", training[: len(held_out)]), ("held out", held_out):
        value_loss, prior_loss = _gradient(subset, data, model, tuple(np.zeros_like(p) for p in model))
        print(f"  {name}: evaluation loss {value_loss:.4f}, prior loss {prior_loss:.3f}", flush=True)

    def whole(numbers: np.ndarray, scale: Any) -> np.ndarray:
        return np.asarray(np.round(numbers * scale), np.int64)

    return weights.Weights(
        rows=whole(rows, np.array([FEATURE_SCALE] * ATTACK + [PRIOR_SCALE] * (COLUMNS - ATTACK))),
        bias=whole(bias, FEATURE_SCALE),
        output=whole(output, (SCALE << OUTPUT_SHIFT) / FEATURE_SCALE),
        nearness=whole(nearness, PRIOR_SCALE),
        knobs=knobs,
    )


@njit(fastmath=True)
def _gradient(batch: np.ndarray, data: Any, model: Any, slopes: Any) -> tuple[float, float]:
    """Add the batch's gradient to `slopes`, and give its two mean cross-entropies."""
    positions, starts, all_cells, blend_rows, counted, distances = data
    table, table_slope = np.zeros((2, BONDS, BLENDS, COLUMNS), np.float32)
    for bond, blend, term in np.ndindex(blend_rows.shape):
        for column in range(COLUMNS):
            table[bond, blend, column] += model[0][blend_rows[bond, blend, term], column]

    value_loss = prior_loss = 0.0
    for index in batch:
        position = positions[index]
        cells = all_cells[starts[index] : starts[index] + position.cells]
        value_loss += _evaluation_gradient(position, cells, counted, table, table_slope, model, slopes)
        prior_loss += _prior_gradient(position, cells, distances, table, table_slope, model[3], slopes[3])

    for bond, blend, term in np.ndindex(blend_rows.shape):
        for column in range(COLUMNS):
            slopes[0][blend_rows[bond, blend, term], column] += table_slope[bond, blend, column]
    return value_loss / len(batch), prior_loss / len(batch)


@njit(fastmath=True)
def _evaluation_gradient(
    position: Any, cells: Any, counted: Any, table: Any, table_slope: Any, model: Any, slopes: Any
) -> float:
    mine, theirs = table[position.my_bond], table[position.their_bond]
    hidden = model[1][position.my_bond, position.their_bond].copy()
    for cell in cells:
        is_mine, is_theirs = np.float32(counted[cell.mine]), np.float32(counted[cell.theirs])
        for unit in range(HIDDEN):
            hidden[unit] += is_mine * mine[cell.mine, unit] + is_theirs * theirs[cell.theirs, WAITING + unit]
    hidden = np.maximum(hidden, np.float32(0))
    chance = min(max(1 / (1 + math.exp(-(hidden * model[2]).sum())), 1e-6), 1 - 1e-6)

    error = np.float32(chance - position.target)
    back = error * model[2] * (hidden > 0)
    for unit in range(HIDDEN):
        slopes[1][position.my_bond, position.their_bond, unit] += back[unit]
        slopes[2][unit] += error * hidden[unit]
    mine, theirs = table_slope[position.my_bond], table_slope[position.their_bond]
    for cell in cells:
        if counted[cell.mine]:
            for unit in range(HIDDEN):
                mine[cell.mine, unit] += back[unit]
        if counted[cell.theirs]:
            for unit in range(HIDDEN):
                theirs[cell.theirs, WAITING + unit] += back[unit]
    return float(-position.target * math.log(chance) - (1 - position.target) * math.log(1 - chance))


@njit(fastmath=True)
def _prior_gradient(
    position: Any,
    cells: Any,
    distances: Any,
    table: Any,
    table_slope: Any,
    nearness: Any,
    nearness_slope: Any,
) -> float:
    if position.best == NO_CELL:
        return 0.0
    mood, odds, best_odds = position.mood, np.zeros(len(cells), np.float32), 0.0
    for index, cell in enumerate(cells):
        if cell.is_listed:
            odds[index] = math.exp(
                table[position.my_bond, cell.mine, ATTACK + mood]
                + table[position.their_bond, cell.theirs, DEFENSE + mood]
                + nearness[mood, 0, distances[CELLS + cell.cell - position.last]]
                + nearness[mood, 1, distances[CELLS + cell.cell - position.before_last]]
            )
            if cell.cell == position.best:
                best_odds = odds[index]
    if best_odds == 0:
        return 0.0
    total = odds.sum()
    for index, cell in enumerate(cells):
        if cell.is_listed:
            error = odds[index] / total - (cell.cell == position.best)
            table_slope[position.my_bond, cell.mine, ATTACK + mood] += error
            table_slope[position.their_bond, cell.theirs, DEFENSE + mood] += error
            nearness_slope[mood, 0, distances[CELLS + cell.cell - position.last]] += error
            nearness_slope[mood, 1, distances[CELLS + cell.cell - position.before_last]] += error
    return math.log(total / best_odds)
