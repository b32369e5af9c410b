"""Iterative deepening with aspiration windows, several lines (multi-PV) and several threads (lazy SMP)."""

import random
import threading
import time
from collections.abc import Callable, Collection
from itertools import takewhile

import numpy as np

from wuzi.engine import weights
from wuzi.engine.install import install_position, install_rule
from wuzi.engine.kernel import Argument
from wuzi.engine.root import ASPIRATION_WINDOW, list_root_moves, search_line
from wuzi.engine.state import (
    BARRED,
    CELLS,
    IF_NEAR,
    MARGIN,
    WANTED,
    WIDTH,
    State,
    aligned_zeros,
    cell_of,
    new_state,
    point_of,
)
from wuzi.engine.terms import PROVEN, WIN, Analysis, Handicap, Line, Position, SearchLimits, Stop
from wuzi.engine.transposition import BUCKET_BYTES
from wuzi.rules import Point, Rule
from wuzi.rules.fouls import scan_fouls

_NO_LIMIT = 1 << 62
_NO_HANDICAP = Handicap()
# After a result is proven, this many more iterations look for a quicker win or a longer defense.
_ITERATIONS_AFTER_PROOF = 3
# In a search for level moves, a move that is twice as far down the list is searched this much less deep.
_LAG_PER_DOUBLING = 2


class Engine:
    """Searches one position at a time, and keeps its transposition table and history for the next."""

    def __init__(
        self, *, threads: int = 1, table_megabytes: int = 32, tuned: weights.Weights | None = None
    ) -> None:
        self._weights = tuned or weights.load()
        self._states = [new_state() for _ in range(threads)]
        self._arguments = [Argument(s) for s in self._states]
        self._tt = aligned_zeros(1 << max(16, (table_megabytes << 20).bit_length() - 1))
        self._rule: Rule | None = None
        self._searches = self._searches_when_cleared = 0
        for s in self._states:
            s.tt, s.tt_mask = self._tt.ctypes.data, len(self._tt) - BUCKET_BYTES

    def clear(self) -> None:
        """Make the next search independent of all earlier ones."""
        if self._searches == self._searches_when_cleared:
            # Nothing has been stored since the last time, and clearing a large table takes longer than a
            # quick move may.
            return
        self._searches_when_cleared = self._searches
        self._tt[:] = 0
        for s in self._states:
            s.history[:] = s.countermoves[:] = 0

    def prepare(self, rule: Rule) -> None:
        """Build the tables for a rule, which the first search under it would otherwise wait for."""
        if rule is not self._rule:
            self._rule = None  # in case this is interrupted
            self.clear()
            for s in self._states:
                install_rule(s, rule)
                self._weights.install(s, rule)
            self._rule = rule

    def analyze(
        self,
        position: Position,
        limits: SearchLimits,
        *,
        lines: int = 1,
        among: Collection[Point] | None = None,
        handicap: Handicap = _NO_HANDICAP,
        stop: Stop | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
        level: bool = False,
    ) -> Analysis:
        """Find the best moves, as many as `lines`, on the whole board or only `among` some points.

        With `level`, find the moves that leave the position most level, and report no progress.
        The moves are legal even if the search is stopped at once.
        """
        began, done = time.perf_counter(), Stop()
        self.prepare(position.rule)
        self._searches += 1
        noise = _root_noise(position, handicap)
        has_fouls = position.rule.has_fouls(position.color)
        unjudged = scan_fouls(position.board, position.color).unjudged if has_fouls else ()
        for s, argument in zip(self._states, self._arguments, strict=True):
            s.stop_signals[:] = done.address, (stop or done).address
            s.age, s.max_fours, s.nodes, s.stopped = self._searches & 15, handicap.max_fours, 0, 0
            s.root_noise[:] = noise
            s.root_choice[:] = IF_NEAR if among is None else BARRED
            s.root_choice[[cell_of(point) for point in among or ()]] = WANTED
            s.root_choice[[cell_of(point) for point in unjudged]] = BARRED
            s.killers[:] = s.failed_vcfs[:] = 0
            s.history[:] //= 4
            install_position(s, position, handicap.overlooked)
            list_root_moves(argument)

        main, *others = self._states
        threads = [
            threading.Thread(target=_run_helper_thread, args=(s, number, limits))
            for number, s in enumerate(others)
        ]
        alarm = None
        if limits.seconds is not None:
            alarm = threading.Timer(limits.seconds - (time.perf_counter() - began), done.set)
            threads.append(alarm)
        for thread in threads:
            thread.start()
        try:
            if level:
                return self._deepen_level(main, limits, lines, began)
            return self._deepen(main, limits, min(lines, main.root_count), began, on_progress)
        finally:
            done.set()
            if alarm:
                alarm.cancel()
            for thread in threads:
                thread.join()

    def _deepen(
        self,
        s: State,
        limits: SearchLimits,
        lines: int,
        began: float,
        on_progress: Callable[[Analysis], None] | None,
    ) -> Analysis:
        def report() -> Analysis:
            found = sorted(
                (_line(s, cell) for cell in s.root_cells[:lines].tolist()), key=lambda line: -line.score
            )
            nodes = sum(int(state.nodes) for state in self._states)
            return Analysis(tuple(found), reached, nodes, time.perf_counter() - began)

        reached, proofs, instability, last_best_cell, last_score = 0, 0, 0.0, None, 0
        for depth in range(1, limits.depth + 1 if lines else 0):
            # The first iteration is never cut short by the node limit, so that every line has a score.
            s.node_limit = (
                _NO_LIMIT if depth == 1 or limits.nodes is None else limits.nodes // len(self._states)
            )
            scores = [search_line(self._arguments[0], depth, line) for line in range(lines)]
            if s.stopped:
                break
            reached = depth
            if on_progress:
                on_progress(report())
            proofs = proofs + 1 if all(abs(score) >= PROVEN for score in scores) else 0
            if proofs > _ITERATIONS_AFTER_PROOF or scores[-1] >= WIN - 3:
                break
            if limits.target_seconds is not None:
                has_fallen = scores[0] < last_score - ASPIRATION_WINDOW
                instability = instability / 2 + (s.root_cells[0] != last_best_cell) + has_fallen
                last_best_cell, last_score = s.root_cells[0], scores[0]
                soft_limit = limits.target_seconds * (0.7 + 0.6 * instability)
                if s.root_count == 1 or time.perf_counter() - began > soft_limit:
                    break
        return report()

    def _deepen_level(self, s: State, limits: SearchLimits, lines: int, began: float) -> Analysis:
        """Search each move by itself for its exact score, and the most level ones deepest.

        No move is ever dropped: one that comes back among the most level catches up with them.
        """
        cells: list[int] = s.root_cells[: s.root_count].tolist()
        depths, distances = dict.fromkeys(cells, 0), dict.fromkeys(cells, 0)
        lags = [_LAG_PER_DOUBLING * (rank // lines).bit_length() for rank in range(len(cells))]
        found, reached = tuple(_line(s, cell) for cell in cells[:lines]), 0
        s.root_count = 1
        for depth in range(1, limits.depth + 1 if cells else 0):
            s.node_limit = (
                _NO_LIMIT if depth == 1 or limits.nodes is None else limits.nodes // len(self._states)
            )
            while not s.stopped and (
                behind := [c for c, lag in zip(cells, lags, strict=True) if depths[c] < max(1, depth - lag)]
            ):
                for cell in takewhile(lambda _: not s.stopped, behind):
                    s.root_cells[0] = cell
                    distances[cell] = abs(search_line(self._arguments[0], depths[cell] + 1, 0))
                    depths[cell] = limits.depth if distances[cell] >= PROVEN else depths[cell] + 1
                cells.sort(key=distances.__getitem__)
            if s.stopped:
                break
            found, reached = tuple(_line(s, cell) for cell in cells[:lines]), depth
            if distances[cells[0]] >= PROVEN:
                break
        nodes = sum(int(state.nodes) for state in self._states)
        return Analysis(found, reached, nodes, time.perf_counter() - began)


def _root_noise(position: Position, handicap: Handicap) -> np.ndarray:
    """The random bonus that each cell gets as a root move."""
    noise = np.frombuffer(random.Random(handicap.seed).randbytes(2 * CELLS), np.uint16).astype(np.int64)
    noise = noise * (handicap.noise + 1) >> 16
    board = position.board
    if len(handicap.overlooked) == board.size**2 - board.empty_bits.bit_count():
        # With no stone in sight, a penalty for distance keeps the move on the center or, with enough noise,
        # beside it.
        up, across = np.divmod(np.arange(CELLS), WIDTH) - np.array(MARGIN + board.size // 2)
        noise -= max(30, handicap.noise * 3 // 5) * (abs(up) + abs(across))
    return noise


def _run_helper_thread(s: State, number: int, limits: SearchLimits) -> None:
    """A helper thread only fills the shared table. Every second one starts a ply deeper, so they diverge."""
    s.node_limit = _NO_LIMIT
    for depth in range(2 - number % 2, limits.depth + 1):
        if s.root_count and not s.stopped:
            search_line(s, depth, 0)


def _line(s: State, cell: int) -> Line:
    score = int(s.root_scores[cell])
    moves = tuple(map(point_of, takewhile(bool, s.root_pvs[cell].tolist())))
    return Line(moves, score if abs(score) >= PROVEN else score - int(s.root_noise[cell]))
