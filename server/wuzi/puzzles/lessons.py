"""The positions with which the lessons end. Each is shown as it is drawn in the file."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from wuzi.puzzles.terms import Goal, Problem
from wuzi.rules import Color, Point, Rule, Setup

PREFIX = "lesson-"


@cache
def load() -> Mapping[str, Problem]:
    """By id, in the order in which they are taught."""
    drawn = json.loads(Path(__file__).with_name("lessons.json").read_bytes())
    return MappingProxyType({PREFIX + key: _problem(position) for key, position in drawn.items()})


def _problem(drawn: dict[str, Any]) -> Problem:
    black, white = (tuple(map(Point.parse, drawn[color].split())) for color in Color)
    setup = Setup(black, white, Color(drawn["first"]))
    return Problem(Rule(drawn["rule"]), drawn["size"], setup, Goal(drawn["goal"]))
