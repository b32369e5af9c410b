"""The exact solver, as Python sees it: a position, and what has been proved in its game.

Every result depends only on the calls made since `start`. A budget is in nodes, of about one move each.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import numpy as np

from wuzi.engine import shapes
from wuzi.engine.install import install_position, install_rule
from wuzi.engine.kernel import Argument
from wuzi.engine.position import place, take_back
from wuzi.engine.proof_fours import find_fours, shorten_fours
from wuzi.engine.proof_moves import attack_node, defense_node
from wuzi.engine.proof_search import prove, wins_within
from wuzi.engine.proof_state import ANY_LENGTH, INFINITE, NO_THREAT, PROOF, Proof
from wuzi.engine.state import State, aligned_zeros, cell_of, new_state, point_of
from wuzi.engine.terms import Position, Stop
from wuzi.rules import Point, Rule

# What each shape adds to a pattern's promise, from a dead row to a five.
_SHAPE_PROMISE = 0, 0, 1, 2, 6, 7, 7, 16, 18, 14, 60, 30, 0, 100
# A search for fours of any length can lose itself among useless ones, so short wins are tried first.
_SHORT_FOURS = 3, 5, 7, 9


class Interrupted(Exception):
    """The solver was told to stop. Its work can be asked for again."""


@dataclass(frozen=True, slots=True)
class Finding:
    """Whether the attacker wins, or None if the budget ran out.

    A win takes at most `plies`, the five included. `move` is how the side to move succeeds, if it does.
    """

    wins: bool | None
    move: Point | None = None
    plies: int = 0


class Prover:
    """It serves one thread."""

    def __init__(self) -> None:
        self._rule: Rule | None = None
        s = self._s = new_state()
        self._stop = Stop()
        p = self._p = aligned_zeros(PROOF.itemsize).view(PROOF).view(np.recarray)[0]
        p.promise[:] = np.array(_SHAPE_PROMISE)[shapes.PATTERN_SHAPES].sum(axis=1)
        self._nodes, self._edges = np.asarray(p.nodes), np.asarray(p.edges)
        # Placing a stone prefetches from this table.
        s.tt, s.tt_mask = p.failures.ctypes.data, p.failures.nbytes - p.failures.itemsize
        self._arguments: tuple[State, Proof] = Argument(s), Argument(p)
        special = self._nodes[: NO_THREAT + 1]
        special["slot"], special["to_succeed"], special["to_fail"] = -1, (1, 0), (1, INFINITE)

    @contextmanager
    def stopped_by(self, stop: Stop) -> Iterator[None]:
        """Within this, searches raise `Interrupted` once the signal is given."""
        before, self._stop = self._stop, stop
        try:
            yield
        finally:
            self._stop = before

    def start(self, position: Position) -> None:
        """Forget everything, and take up this position."""
        p = self._p
        if position.rule is not self._rule:
            self._rule = None  # in case this is interrupted
            _install_rule(self._s, position.rule)
            self._rule = position.rule
        self.move_to(position)
        self._s.nodes = p.edge_count = p.survey_count = 0
        p.node_count = NO_THREAT + 1
        p.salt += 1

    def move_to(self, position: Position) -> None:
        """Take up another position of the same game. What is proved is kept."""
        install_position(self._s, position)

    @property
    def nodes(self) -> int:
        """How many were searched since `start`."""
        return int(self._s.nodes)

    def fives(self, *, own: bool) -> list[Point]:
        """Where the side to move, or else its opponent, could make five."""
        threats = self._s.threats[self._s.turn if own else 1 - self._s.turn]
        return [point_of(cell) for cell in np.flatnonzero(threats == shapes.FIVE).tolist()]

    def is_four(self, point: Point) -> bool:
        return bool(self._s.threats[self._s.turn, cell_of(point)] & shapes.ANY_FOUR)

    def by_promise(self) -> list[Point]:
        """The empty points, those that do the most for either color first."""
        cells = np.flatnonzero(self._s.stones == 0)
        promise = self._p.promise[self._s.patterns[:, cells]].sum(axis=0)
        return [point_of(cell) for cell in cells[np.argsort(-promise, kind="stable")].tolist()]

    def fours(self, budget: int, polish: int = 0) -> Finding:
        """Whether the side to move wins by fours. Up to `polish` more nodes go into the shortest such win."""
        index, end = 0, self.nodes + budget
        with self._budget(budget // 16):
            for plies in _SHORT_FOURS:
                index = index or find_fours(*self._arguments, plies)
        with self._budget(end - self.nodes):
            index = index or find_fours(*self._arguments, ANY_LENGTH)
        if not index:
            return Finding(None if self._s.stopped else False)
        with self._budget(polish):
            shorten_fours(*self._arguments, index)
        return Finding(True, point_of(int(self._nodes[index]["best"])), int(self._nodes[index]["plies"]))

    def attack(self, budget: int, polish: int = 0) -> Finding:
        """Whether the side to move wins by threats. Up to `polish` more nodes go into the shortest win."""
        with self._budget(budget):
            index = attack_node(*self._arguments)
            self._prove(index)
        if self._nodes[index]["plies"]:
            self._shorten(index, polish)
        return self._finding(index)

    def defense(self, budget: int) -> Finding:
        """Whether the move just played was a threat that wins against every reply."""
        with self._budget(budget):
            index = defense_node(*self._arguments, ANY_LENGTH)
            self._prove(index)
        return self._finding(index)

    def most_stubborn(self, budget: int) -> Point | None:
        """Once `defense` has found a win: the reply that puts it off longest. None if a four has no block."""
        node, end = self._nodes[defense_node(*self._arguments, ANY_LENGTH)], self.nodes + budget
        edges = self._edges[node["first_edge"] : node["first_edge"] + node["edge_count"]]
        replies = [(int(edge["cell"]), int(edge["child"])) for edge in edges]
        # Among equals, a move that defends is more natural than a four that only delays.
        replies.sort(key=lambda reply: self.is_four(point_of(reply[0])))
        shortened = set[int]()
        while replies:
            cell, child = max(replies, key=lambda reply: self._nodes[reply[1]]["plies"])
            if cell in shortened or self.nodes >= end:
                return point_of(cell)
            shortened.add(cell)
            place(self._arguments[0], cell)
            self._shorten(child, (end - self.nodes) // min(2, len(replies)))
            take_back(self._arguments[0])
        return None

    def _prove(self, index: int) -> None:
        if index:
            prove(*self._arguments, index, INFINITE, INFINITE)

    def _shorten(self, index: int, budget: int) -> None:
        """Working up from below finds the shortest win. If that is too slow, chip at the known one."""
        s, node = self._s, self._nodes[index]
        with self._budget(budget // 2):
            plies = 1
            while plies < node["plies"] and not s.stopped and not wins_within(*self._arguments, index, plies):
                plies += 2
        with self._budget(budget // 2):
            while node["plies"] > plies and wins_within(*self._arguments, index, int(node["plies"]) - 2):
                pass

    def _finding(self, index: int) -> Finding:
        node = self._nodes[index]
        if node["to_succeed"] and node["to_fail"]:
            return Finding(None)
        move = point_of(int(node["best"])) if node["best"] else None
        return Finding(bool(node["plies"]), move, int(node["plies"]))

    @contextmanager
    def _budget(self, nodes: int) -> Iterator[None]:
        s = self._s
        s.node_limit, s.stopped, s.stop_signals[:] = s.nodes + nodes, 0, self._stop.address
        yield
        if self._stop.is_set():
            raise Interrupted


@cache
def shared_prover() -> Prover:
    """This process's prover. Its tables are too large to make anew for each question."""
    return Prover()


def _install_rule(s: State, rule: Rule) -> None:
    """Here a four counts as one even if it is a foul, and NEAR means a closed three."""
    install_rule(s, rule)
    threats = shapes.threat_table(shapes.FIVE_OR_MORE).copy()
    is_weak = threats <= shapes.NEAR
    threats[is_weak] = shapes.NEAR * (shapes.PATTERN_SHAPES[is_weak, 0] >= shapes.CLOSED_THREE)
    has_two_fours = (shapes.PATTERN_SHAPES == shapes.TWO_FOURS).any(axis=1)
    threats[has_two_fours & (threats != shapes.FIVE)] = shapes.WINNING_FOUR
    s.threat_table[:] = threats
