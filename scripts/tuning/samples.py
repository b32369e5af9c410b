"""From games to what the fit reads: each position's patterns, with its score and its best move."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tuning.self_play import SelfPlayGame
from wuzi.engine import shapes, weights
from wuzi.engine.engine import install_position, install_rule
from wuzi.engine.forcing import win_by_fours
from wuzi.engine.moves import threat_level_of
from wuzi.engine.position import place, set_up, threats_of
from wuzi.engine.state import NO_CELL, cell_of, new_state
from wuzi.engine.terms import PROVEN, Handicap, winning_chance

# How much of a position's target is the game's result, rather than the search's score.
RESULT_SHARE = 0.2

CELL = np.dtype([("cell", np.int16), ("mine", np.int16), ("theirs", np.int16), ("is_listed", np.bool_)])
POSITION = np.dtype(
    [
        (name, np.int32)
        for name in (
            "cells",
            "my_condition",
            "their_condition",
            "threat_level",
            "last",
            "before_last",
            "best",
        )
    ]
    + [("target", np.float32)]
)


class Samples(NamedTuple):
    """Training data. Each position's field `cells` says how many of the next entries in `cells` are its own.

    A position's `best` is NO_CELL where there is no move to learn.
    """

    positions: np.ndarray
    cells: np.ndarray


def extract(games: Iterable[SelfPlayGame], tuned: weights.Weights) -> Samples:
    s, rule, counted = new_state(), None, weights.counted_patterns()
    s.max_fours = Handicap().max_fours
    patterns, threats = s.patterns, s.threats
    positions, cell_lists = [], []
    for game in games:
        if game.start.rule is not rule:
            rule = game.start.rule
            install_rule(s, rule, tuned)
            conditions = shapes.win_conditions(rule)
        install_position(s, game.start)
        recent = [cell_of(point) for point in game.start.recent]
        for number, ply in enumerate(game.plies):
            me = int(s.turn)
            mine, theirs = threats_of(s, me), threats_of(s, 1 - me)
            # The search never evaluates a position that has a forced move or a win by fours.
            if (
                ply.is_best
                and not (mine | theirs) & shapes.FIVE
                and not win_by_fours(s, s.max_fours, NO_CELL)
            ):
                where = np.flatnonzero(counted[patterns[0]] | counted[patterns[1]])
                cells = np.empty(len(where), CELL)
                cells["cell"], cells["mine"], cells["theirs"] = (
                    where,
                    patterns[me, where],
                    patterns[1 - me, where],
                )
                cells["is_listed"] = threats[0, where] | threats[1, where]
                cell_lists.append(cells)

                target = winning_chance(ply.score)
                if abs(ply.score) < PROVEN:
                    target += RESULT_SHARE * (abs(number % 2 - game.outcome) - target)
                best = cell_of(ply.point) if ply.score > -PROVEN else NO_CELL
                positions.append(
                    (
                        len(where),
                        conditions[me],
                        conditions[1 - me],
                        threat_level_of(theirs),
                        *recent[:-3:-1],
                        best,
                        target,
                    )
                )
            recent.append(cell_of(ply.point))
            place(s, recent[-1])
            set_up(s)
    return Samples(np.array(positions, POSITION), np.concatenate(cell_lists))
