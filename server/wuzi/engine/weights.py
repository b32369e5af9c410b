"""The tuned numbers, and how they are spread into the tables that the search reads.

There are too many blends to tune one by one, so a blend's numbers are the sum of a few rows, chosen by pairs
of its shapes. Most rows are shared by all rules.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wuzi.engine import knobs
from wuzi.engine.shapes import BLEND_SHAPES, BONDS, OPEN_ONE, SHAPES, bonds
from wuzi.engine.state import CELLS, HIDDEN, MOODS, WIDTH, State
from wuzi.rules import Rule

SHIPPED = Path(__file__).with_name("weights.json")

FEATURE_SCALE = 512
# A row holds features for when its color is to move, and for when it is not; then the two kinds of prior.
MOVING, WAITING, ATTACK, DEFENSE, COLUMNS = 0, HIDDEN, 2 * HIDDEN, 2 * HIDDEN + MOODS, 2 * HIDDEN + 2 * MOODS
_PAIRS = SHAPES * (SHAPES + 1) // 2
ROWS = 2 * SHAPES + (4 + BONDS) * _PAIRS
DISTANCES = 16


@dataclass(frozen=True, eq=False)
class Weights:
    """Integers. `bias` is by the mover's and the opponent's bond, `nearness` by mood, move and distance."""

    rows: np.ndarray
    bias: np.ndarray
    output: np.ndarray
    nearness: np.ndarray
    knobs: dict[str, int]

    def save(self, path: Path) -> None:
        def lines(array: np.ndarray) -> str:
            return (
                "[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in array.tolist()) + "\n]"
            )

        tables = "".join(
            f',\n"{name}": {lines(getattr(self, name))}' for name in ("output", "bias", "nearness", "rows")
        )
        path.write_text(f'{{\n"knobs": {json.dumps(self.knobs, indent=0)}{tables}\n}}\n')

    def install(self, s: State, rule: Rule) -> None:
        for color, bond in enumerate(bonds(rule)):
            blends = self.rows[blend_rows()[bond]].sum(axis=1)
            # The first half of the sums is the position as seen with Black to move.
            s.features[color] = (
                np.roll(blends[:, :ATTACK], color * HIDDEN, axis=1) * counted_blends()[:, None]
            )
            s.bias[color * HIDDEN : (color + 1) * HIDDEN] = self.bias[bond, bonds(rule)[1 - color]]
            s.attack_priors[:, color] = blends[:, ATTACK:DEFENSE].T
            s.defense_priors[:, color] = blends[:, DEFENSE:].T
        s.output[:] = self.output
        s.nearness_priors[:] = self.nearness[:, :, distance_table()]
        s.knobs[: len(knobs.NAMES)] = [self.knobs[name] for name in knobs.NAMES]


@cache
def load(path: Path = SHIPPED) -> Weights:
    stored = json.loads(path.read_bytes())
    return Weights(knobs=stored.pop("knobs"), **{name: np.array(table) for name, table in stored.items()})


@cache
def blend_rows() -> np.ndarray:
    """For each bond and blend, the rows to add up."""
    first, second, third, fourth = BLEND_SHAPES.T

    def pair(table: int, better: np.ndarray, worse: np.ndarray) -> np.ndarray:
        return np.asarray(2 * SHAPES + table * _PAIRS + better * (better + 1) // 2 + worse)

    shared = [first, SHAPES + second, pair(0, first, second), pair(1, first, third), pair(2, second, third)]
    shared.append(pair(3, third, fourth))
    return np.stack([np.stack([*shared, pair(4 + bond, first, second)], axis=1) for bond in range(BONDS)])


def counted_blends() -> np.ndarray:
    """Cells that no stone reaches count for nothing, so the evaluation holds on a board of any size."""
    counted: np.ndarray = BLEND_SHAPES[:, 0] > OPEN_ONE
    return counted


@cache
def distance_table() -> np.ndarray:
    """From CELLS plus the difference of two cells to a kind of distance. Kind 0 is far."""
    table = np.zeros(2 * CELLS, np.int64)
    for up in range(-4, 5):
        for across in range(-4, 5):
            near, far = sorted((abs(up), abs(across)))
            table[CELLS + up * WIDTH + across] = 1 + far * (far + 1) // 2 + near
    return table
