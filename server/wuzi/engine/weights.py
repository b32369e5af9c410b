"""The tuned numbers, and how they are expanded into the tables that the search reads.

There are too many patterns to tune one by one, so a pattern's numbers are the sum of a few embeddings, chosen
by pairs of its shapes. Most embeddings are shared by all rules.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wuzi.engine import knobs
from wuzi.engine.shapes import OPEN_ONE, PATTERN_SHAPES, SHAPES, WIN_CONDITIONS, win_conditions
from wuzi.engine.state import CELLS, HIDDEN, THREAT_LEVELS, WIDTH, State
from wuzi.rules import Rule

SHIPPED = Path(__file__).with_name("weights.json")

FEATURE_SCALE = 512
# An embedding holds the features for when its color is to move, those for when it is not, and then the policy
# for attack and for defense at each threat level.
MOVING, WAITING, ATTACK, DEFENSE, EMBEDDING_SIZE = (
    0,
    HIDDEN,
    2 * HIDDEN,
    2 * HIDDEN + THREAT_LEVELS,
    2 * HIDDEN + 2 * THREAT_LEVELS,
)
_PAIRS = SHAPES * (SHAPES + 1) // 2
EMBEDDINGS = 2 * SHAPES + (4 + WIN_CONDITIONS) * _PAIRS
DISTANCES = 16


@dataclass(frozen=True, eq=False)
class Weights:
    """Every weight is an integer.

    `bias` is indexed by the mover's and the opponent's win condition. `nearness` is the policy's term for the
    distance from the last two moves, indexed by threat level, move and kind of distance.
    """

    embeddings: np.ndarray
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
            f',\n"{name}": {lines(getattr(self, name))}'
            for name in ("output", "bias", "nearness", "embeddings")
        )
        path.write_text(f'{{\n"knobs": {json.dumps(self.knobs, indent=0)}{tables}\n}}\n')

    def install(self, s: State, rule: Rule) -> None:
        for color, condition in enumerate(win_conditions(rule)):
            patterns = self.embeddings[embeddings_of_patterns()[condition]].sum(axis=1)
            # The first half of the sums is the position as seen with Black to move.
            s.features[color] = (
                np.roll(patterns[:, :ATTACK], color * HIDDEN, axis=1) * counted_patterns()[:, None]
            )
            s.bias[color * HIDDEN : (color + 1) * HIDDEN] = self.bias[
                condition, win_conditions(rule)[1 - color]
            ]
            s.attack_policy[:, color] = patterns[:, ATTACK:DEFENSE].T
            s.defense_policy[:, color] = patterns[:, DEFENSE:].T
        s.output[:] = self.output
        s.nearness_policy[:] = self.nearness[:, :, distance_table()]
        s.knobs[: len(knobs.NAMES)] = [self.knobs[name] for name in knobs.NAMES]


@cache
def load(path: Path = SHIPPED) -> Weights:
    stored = json.loads(path.read_bytes())
    return Weights(knobs=stored.pop("knobs"), **{name: np.array(table) for name, table in stored.items()})


@cache
def embeddings_of_patterns() -> np.ndarray:
    """For each win condition and pattern, the indexes of the embeddings to add up."""
    first, second, third, fourth = PATTERN_SHAPES.T

    def pair(table: int, better: np.ndarray, worse: np.ndarray) -> np.ndarray:
        return np.asarray(2 * SHAPES + table * _PAIRS + better * (better + 1) // 2 + worse)

    shared = [first, SHAPES + second, pair(0, first, second), pair(1, first, third), pair(2, second, third)]
    shared.append(pair(3, third, fourth))
    return np.stack(
        [
            np.stack([*shared, pair(4 + condition, first, second)], axis=1)
            for condition in range(WIN_CONDITIONS)
        ]
    )


def counted_patterns() -> np.ndarray:
    """Which patterns the evaluation counts. Leaving out cells far from any stone makes it fit any board."""
    counted: np.ndarray = PATTERN_SHAPES[:, 0] > OPEN_ONE
    return counted


@cache
def distance_table() -> np.ndarray:
    """Maps CELLS plus the difference of two cells to a kind of distance. Kind 0 is farther than four."""
    table = np.zeros(2 * CELLS, np.int64)
    for up in range(-4, 5):
        for across in range(-4, 5):
            near, far = sorted((abs(up), abs(across)))
            table[CELLS + up * WIDTH + across] = 1 + far * (far + 1) // 2 + near
    return table
