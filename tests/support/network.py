"""What the network makes of positions. Importing this compiles the network, but not the search."""

import random

from tests.support.positions import crowded
from wuzi.engine import weights
from wuzi.engine.install import install_position, install_rule
from wuzi.engine.kernel import Argument
from wuzi.engine.network import evaluate, policy, prepare_policy
from wuzi.engine.position import place
from wuzi.engine.state import THREAT_LEVELS, cell_of, new_state
from wuzi.rules import Rule


def state_for(rule, tuned=None):
    s = new_state()
    install_rule(s, rule)
    (tuned or weights.load()).install(s, rule)
    return s


def opinion(s, cells, threat_level=0):
    """The value, and the policy of each cell."""
    prepare_policy(s, threat_level)
    return [evaluate(s), *(policy(s, cell, threat_level) for cell in cells)]


def opinions_of_seeded_games():
    found = []
    for seed, rule in enumerate(Rule):
        s, start = state_for(rule), crowded(seed, rule, 15, 0.02)
        install_position(s, start)
        now = Argument(s)
        cells = random.Random(seed).sample([cell_of(point) for point in start.board.empty_points()], 120)
        for ply, cell in enumerate(cells[:100]):
            place(now, cell)
            found.append(opinion(now, cells[100:], ply % THREAT_LEVELS))
    return found
