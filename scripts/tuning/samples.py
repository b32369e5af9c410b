"""From games to what the fit reads: each position's blends, with its score and its best move."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tuning.self_play import Record
from wuzi.engine import shapes, weights
from wuzi.engine.engine import install_position, install_rule
from wuzi.engine.forcing import win_by_fours
from wuzi.engine.moves import mood_of
from wuzi.engine.position import place, set_up, threats_of
from wuzi.engine.state import NO_CELL, cell_of, new_state
from wuzi.engine.terms import PROVEN, Line, Quirks

# How much of a position's target is the game's result, rather than the search's score.
RESULT_SHARE = 0.2

CELL = np.dtype([("cell", np.int16), ("mine", np.int16), ("theirs", np.int16), ("is_listed", np.bool_)])
POSITION = np.dtype(
    [(name, np.int32) for name in ("cells", "my_bond", "their_bond", "mood", "last", "before_last", "best")]
    + [("target", np.float32)]
)


class Samples(NamedTuple):
    """Each position owns the next `cells` of the cells. `best` is NO_CELL where no move is to be learned."""

    positions: np.ndarray
    cells: np.ndarray


def extract(records: Iterable[Record], tuned: weights.Weights) -> Samples:
    s, rule, counted = new_state(), None, weights.counted_blends()
    s.max_fours = Quirks().fours
    blends, threats = s.blends, s.threats
    positions, cell_lists = [], []
    for record in records:
        if record.start.rule is not rule:
            rule = record.start.rule
            install_rule(s, rule, tuned)
            bonds = shapes.bonds(rule)
        install_position(s, record.start)
        recent = [cell_of(point) for point in record.start.recent]
        for number, ply in enumerate(record.plies):
            me = int(s.turn)
            mine, theirs = threats_of(s, me), threats_of(s, 1 - me)
            # The search never evaluates a position that has a forced move or a win by fours.
            if (
                ply.is_best
                and not (mine | theirs) & shapes.FIVE
                and not win_by_fours(s, s.max_fours, NO_CELL)
            ):
                where = np.flatnonzero(counted[blends[0]] | counted[blends[1]])
                cells = np.empty(len(where), CELL)
                cells["cell"], cells["mine"], cells["theirs"] = (
                    where,
                    blends[me, where],
                    blends[1 - me, where],
                )
                cells["is_listed"] = threats[0, where] | threats[1, where]
                cell_lists.append(cells)

                target = Line((), ply.score).winning_chance
                if abs(ply.score) < PROVEN:
                    target += RESULT_SHARE * (abs(number % 2 - record.outcome) - target)
                best = cell_of(ply.point) if ply.score > -PROVEN else NO_CELL
                positions.append(
                    (len(where), bonds[me], bonds[1 - me], mood_of(theirs), *recent[:-3:-1], best, target)
                )
            recent.append(cell_of(ply.point))
            place(s, recent[-1])
            set_up(s)
    return Samples(np.array(positions, POSITION), np.concatenate(cell_lists))
