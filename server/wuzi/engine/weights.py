"""The tuned numbers, and how they are rounded into the integers that the search reads."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wuzi.engine import knobs, lines
from wuzi.engine.scales import FACTOR, FEATURE, MATRIX, SUM
from wuzi.engine.shapes import WIN_CONDITIONS, counted_patterns, win_conditions
from wuzi.engine.state import CHANNELS, DISTANCES, LINES, PATTERNS, THREAT_LEVELS, WINDOW_KINDS, State
from wuzi.rules import Rule

SHIPPED = Path(__file__).with_name("tuned")

# The network's tables. Each entry is a vector of CHANNELS numbers.
TABLES = {
    "own_pattern": (WIN_CONDITIONS, PATTERNS),
    "other_pattern": (WIN_CONDITIONS, PATTERNS),
    "line": (LINES,),
    "window_bias": (WINDOW_KINDS,),
    "window_in": (WINDOW_KINDS, 5),
    "window_out": (WINDOW_KINDS, 5),
    "hidden_bias": (WIN_CONDITIONS, WIN_CONDITIONS),
    "hidden": (4, CHANNELS),
    "value": (),
    "move_bias": (THREAT_LEVELS,),
    "move_in": (THREAT_LEVELS, 2),
    "nearness": (THREAT_LEVELS, 2, DISTANCES),
    "aim_bias": (THREAT_LEVELS,),
    "aim": (CHANNELS,),
}


@dataclass(frozen=True, eq=False)
class Weights:
    """The network as it was trained, in floating point, and the search's knobs."""

    tables: dict[str, np.ndarray]
    knobs: dict[str, int]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        halves = {name: table.astype(np.float16) for name, table in self.tables.items()}
        np.savez_compressed(folder / "network.npz", **halves)  # type: ignore[arg-type]
        (folder / "knobs.json").write_text(json.dumps(self.knobs, indent=2) + "\n")

    def install(self, s: State, rule: Rule) -> None:
        def whole(name: str, scale: int) -> np.ndarray:
            return np.rint(self.tables[name].astype(np.float32) * (1 << scale)).astype(np.int32)

        conditions = win_conditions(rule)
        own, other, line = (whole(name, SUM) for name in ("own_pattern", "other_pattern", "line"))
        # This outweighs all else, so a color has no features at a point that it does not count.
        own[:, ~counted_patterns()] = -32768
        for color, condition in enumerate(conditions):
            s.pattern_features[color, :, color] = own[condition]
            s.pattern_features[color, :, 1 - color] = other[condition]
            s.hidden_bias[color] = whole("hidden_bias", SUM + MATRIX)[condition, conditions[1 - color]]
        s.line_features[:, 0], s.line_features[:, 1] = line, line[lines.opposite_lines()]
        for name in "window_bias", "move_bias", "nearness":
            s[name][:] = whole(name, SUM)
        for name in "window_in", "window_out", "move_in":
            s[name][:] = whole(name, FACTOR)
        for name in "hidden", "aim":
            s[name].flat = whole(name, MATRIX).reshape(-1, 2, CHANNELS).swapaxes(1, 2)
        s.value[:], s.aim_bias[:] = whole("value", MATRIX), whole("aim_bias", FEATURE + MATRIX)
        s.line_table[:], s.window_table[:] = lines.line_table(), lines.window_table()
        s.evaluations[:] = s.evaluated_key = 0
        s.distance_table[:] = lines.distance_table()
        s.knobs[: len(knobs.NAMES)] = [self.knobs[name] for name in knobs.NAMES]


@cache
def load(folder: Path = SHIPPED) -> Weights:
    with np.load(folder / "network.npz") as tables:
        return Weights(dict(tables), json.loads((folder / "knobs.json").read_bytes()))
