"""Fitting the weights by Adam: the evaluation to the targets, and the policy to the best moves."""

import math
from typing import Any

import numpy as np
from numba import njit

from tuning.samples import Samples
from wuzi.engine import weights
from wuzi.engine.moves import POLICY_SCALE
from wuzi.engine.position import OUTPUT_SHIFT
from wuzi.engine.shapes import WIN_CONDITIONS
from wuzi.engine.state import CELLS, HIDDEN, NO_CELL, PATTERNS, THREAT_LEVELS
from wuzi.engine.terms import SCALE
from wuzi.engine.weights import ATTACK, DEFENSE, EMBEDDING_SIZE, FEATURE_SCALE, WAITING

BATCH = 1024
LEARNING_RATE = 0.006
DECAY = 0.03
HELD_OUT = 0.03
# Features are summed over a hundred cells, so they move in smaller steps than the policy's weights do.
_COLUMN_STEP = np.array([0.15] * ATTACK + [2.0] * (EMBEDDING_SIZE - ATTACK), np.float32)


def fit(samples: Samples, knobs: dict[str, int], epochs: int) -> weights.Weights:
    rng = np.random.default_rng(0)
    embeddings = rng.normal(0, 0.003, (weights.EMBEDDINGS, EMBEDDING_SIZE)).astype(np.float32)
    embeddings[:, ATTACK:] = 0
    bias = np.full((WIN_CONDITIONS, WIN_CONDITIONS, HIDDEN), 0.3, np.float32)
    output = np.resize(np.array([0.3, -0.3], np.float32), HIDDEN)
    nearness = np.zeros((THREAT_LEVELS, 2, weights.DISTANCES), np.float32)
    model = (embeddings, bias, output, nearness)

    starts = np.cumsum(samples.positions["cells"], dtype=np.int64) - samples.positions["cells"]
    data = (
        samples.positions,
        starts,
        samples.cells,
        weights.embeddings_of_patterns(),
        weights.counted_patterns(),
        weights.distance_table(),
    )
    # The games come in runs of one rule, so whole stretches are held out, evenly spread.
    is_held_out = np.arange(len(starts)) // 500 % round(1 / HELD_OUT) == 0
    training, held_out = np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)

    means, squares = ([np.zeros_like(part) for part in model] for _ in range(2))
    steps, step = epochs * math.ceil(len(training) / BATCH), 0
    for _ in range(epochs):
        for batch in np.array_split(rng.permutation(training), math.ceil(len(training) / BATCH)):
            step += 1
            rate = LEARNING_RATE * min(step / 50, 1.02 - step / steps)
            gradients = tuple(np.zeros_like(part) for part in model)
            _gradient(batch, data, model, gradients)
            for part, gradient, mean, square in zip(model, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.005 * (gradient**2 - square)
                move = mean / (np.sqrt(square / (1 - 0.995**step)) + 0.3)
                part -= rate * (move * _COLUMN_STEP + DECAY * part if part is embeddings else move)
    for name, subset in ("training", training[: len(held_out)]), ("held out", held_out):
        value_loss, policy_loss = _gradient(subset, data, model, tuple(np.zeros_like(p) for p in model))
        print(f"  {name}: evaluation loss {value_loss:.4f}, policy loss {policy_loss:.3f}", flush=True)

    def whole(numbers: np.ndarray, scale: Any) -> np.ndarray:
        return np.asarray(np.round(numbers * scale), np.int64)

    return weights.Weights(
        embeddings=whole(
            embeddings, np.array([FEATURE_SCALE] * ATTACK + [POLICY_SCALE] * (EMBEDDING_SIZE - ATTACK))
        ),
        bias=whole(bias, FEATURE_SCALE),
        output=whole(output, (SCALE << OUTPUT_SHIFT) / FEATURE_SCALE),
        nearness=whole(nearness, POLICY_SCALE),
        knobs=knobs,
    )


@njit(fastmath=True)
def _gradient(batch: np.ndarray, data: Any, model: Any, gradients: Any) -> tuple[float, float]:
    """Add the batch's gradient to `gradients`, and give its two mean cross-entropies."""
    positions, starts, all_cells, embeddings_of_patterns, counted, distances = data
    table, table_gradient = np.zeros((2, WIN_CONDITIONS, PATTERNS, EMBEDDING_SIZE), np.float32)
    for condition, pattern, term in np.ndindex(embeddings_of_patterns.shape):
        for column in range(EMBEDDING_SIZE):
            table[condition, pattern, column] += model[0][
                embeddings_of_patterns[condition, pattern, term], column
            ]

    value_loss = policy_loss = 0.0
    for index in batch:
        position = positions[index]
        cells = all_cells[starts[index] : starts[index] + position.cells]
        value_loss += _evaluation_gradient(position, cells, counted, table, table_gradient, model, gradients)
        policy_loss += _policy_gradient(
            position, cells, distances, table, table_gradient, model[3], gradients[3]
        )

    for condition, pattern, term in np.ndindex(embeddings_of_patterns.shape):
        for column in range(EMBEDDING_SIZE):
            gradients[0][embeddings_of_patterns[condition, pattern, term], column] += table_gradient[
                condition, pattern, column
            ]
    return value_loss / len(batch), policy_loss / len(batch)


@njit(fastmath=True)
def _evaluation_gradient(
    position: Any, cells: Any, counted: Any, table: Any, table_gradient: Any, model: Any, gradients: Any
) -> float:
    mine, theirs = table[position.my_condition], table[position.their_condition]
    hidden = model[1][position.my_condition, position.their_condition].copy()
    for cell in cells:
        is_mine, is_theirs = np.float32(counted[cell.mine]), np.float32(counted[cell.theirs])
        for unit in range(HIDDEN):
            hidden[unit] += is_mine * mine[cell.mine, unit] + is_theirs * theirs[cell.theirs, WAITING + unit]
    hidden = np.maximum(hidden, np.float32(0))
    predicted = min(max(1 / (1 + math.exp(-(hidden * model[2]).sum())), 1e-6), 1 - 1e-6)

    error = np.float32(predicted - position.target)
    back = error * model[2] * (hidden > 0)
    for unit in range(HIDDEN):
        gradients[1][position.my_condition, position.their_condition, unit] += back[unit]
        gradients[2][unit] += error * hidden[unit]
    mine, theirs = table_gradient[position.my_condition], table_gradient[position.their_condition]
    for cell in cells:
        if counted[cell.mine]:
            for unit in range(HIDDEN):
                mine[cell.mine, unit] += back[unit]
        if counted[cell.theirs]:
            for unit in range(HIDDEN):
                theirs[cell.theirs, WAITING + unit] += back[unit]
    return float(-position.target * math.log(predicted) - (1 - position.target) * math.log(1 - predicted))


@njit(fastmath=True)
def _policy_gradient(
    position: Any,
    cells: Any,
    distances: Any,
    table: Any,
    table_gradient: Any,
    nearness: Any,
    nearness_gradient: Any,
) -> float:
    if position.best == NO_CELL:
        return 0.0
    threat_level, odds, best_odds = position.threat_level, np.zeros(len(cells), np.float32), 0.0
    for index, cell in enumerate(cells):
        if cell.is_listed:
            odds[index] = math.exp(
                table[position.my_condition, cell.mine, ATTACK + threat_level]
                + table[position.their_condition, cell.theirs, DEFENSE + threat_level]
                + nearness[threat_level, 0, distances[CELLS + cell.cell - position.last]]
                + nearness[threat_level, 1, distances[CELLS + cell.cell - position.before_last]]
            )
            if cell.cell == position.best:
                best_odds = odds[index]
    if best_odds == 0:
        return 0.0
    total = odds.sum()
    for index, cell in enumerate(cells):
        if cell.is_listed:
            error = odds[index] / total - (cell.cell == position.best)
            table_gradient[position.my_condition, cell.mine, ATTACK + threat_level] += error
            table_gradient[position.their_condition, cell.theirs, DEFENSE + threat_level] += error
            nearness_gradient[threat_level, 0, distances[CELLS + cell.cell - position.last]] += error
            nearness_gradient[threat_level, 1, distances[CELLS + cell.cell - position.before_last]] += error
    return math.log(total / best_odds)
