"""Judging the only defense. Each move is tried by a search of its own, which depends on no other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from wuzi.engine.prover import Finding, shared_prover
from wuzi.engine.terms import Position
from wuzi.puzzles import budgets
from wuzi.puzzles.moves import at_sight, is_legal, only_block
from wuzi.puzzles.terms import Flaw, Judgment
from wuzi.rules import Point

# Moves are tried with a small share of a move's budget first, and then with larger ones.
_SHARES = 512, 64, 8, 1
# Setting a position up takes about as long as this many nodes.
_SET_UP = 2000


class _OutOfBudget(Exception):
    pass


class Defense:
    """It answers one question. `nodes` then says what that took."""

    def __init__(self, position: Position) -> None:
        self._position, self._prover = position, shared_prover()
        self.nodes = self._limit = 0

    def flaw(self) -> Flaw | None:
        position, self._limit = self._position, budgets.ALL_DEFENSES
        passed = Position(position.board, position.color.opponent, position.rule)
        threat = self._attack(passed, budgets.POSITION).wins
        if not threat:
            return "unsettled" if threat is None else "no_threat"
        can_win = self._attack(position, budgets.POSITION).wins
        if can_win is not False:
            return "can_win" if can_win else "unsettled"
        defenses = unsettled = 0
        try:
            for point in self._quiet_defenses(position):
                defenses += point is not None
                unsettled += point is None
                if defenses > 1:
                    return "several_defenses"
        except _OutOfBudget:
            return "unsettled"
        return "unsettled" if unsettled else None if defenses else "no_defense"

    def judge(self, moves: Sequence[Point]) -> Judgment:
        position, point, prover = self._after(moves[:-1]), moves[-1], self._prover
        prover.start(position)
        if judgment := at_sight(prover, position, point):
            return judgment
        after = position.after(point)
        if not prover.is_four(point):
            found = self._attack(after, budgets.MOVE)
            if found.wins:
                return Judgment("failed", fault="still_loses", refutation=found.move)
            return Judgment("unsettled" if found.wins is None else "solved")

        prover.move_to(after)
        if (block := only_block(prover, after)) is None:
            return Judgment("solved")
        try:
            if self._way_out(after.after(block), budgets.FOUR_IN_DEFENSE):
                return Judgment("continue", block)
        except _OutOfBudget:
            return Judgment("unsettled")
        return Judgment("failed", fault="still_loses", refutation=block)

    def solve(self, moves: Sequence[Point]) -> tuple[Point, ...] | None:
        try:
            return self._way_out(self._after(moves), budgets.ALL_DEFENSES)
        except _OutOfBudget:
            return None

    def _after(self, moves: Sequence[Point]) -> Position:
        position = self._position
        for point in moves:
            position = position.after(point)
        return position

    def _way_out(self, position: Position, budget: int) -> tuple[Point, ...] | None:
        self._limit = budget
        return self._line_that_holds(position)

    def _line_that_holds(self, position: Position) -> tuple[Point, ...] | None:
        """Any fours with their blocks, and then a move that stops the attack. None if all moves lose."""
        prover = self._prover
        prover.start(position)
        if fives := prover.fives(own=True):
            return (fives[0],)
        fours = [point for point in self._moves(position) if prover.is_four(point)]
        # Against a threat of fours, one proof covers every move.
        is_lost = prover.defense(budgets.POLISH).wins
        self.nodes += prover.nodes + _SET_UP
        if is_lost:
            return None

        is_settled = True
        for point in self._quiet_defenses(position):
            if point is not None:
                return (point,)
            is_settled = False
        for four in fours:
            prover.start(after := position.after(four))
            if (block := only_block(prover, after)) is None:
                return (four,)
            if rest := self._line_that_holds(after.after(block)):
                return four, block, *rest
        if not is_settled:
            raise _OutOfBudget
        return None

    def _moves(self, position: Position) -> list[Point]:
        """The legal moves that do not let the opponent make five, most promising first."""
        self._prover.start(position)
        fives = self._prover.fives(own=False)
        points = [] if len(fives) > 1 else fives or self._prover.by_promise()
        return [point for point in points if is_legal(position, point)]

    def _quiet_defenses(self, position: Position) -> Iterator[Point | None]:
        """Each move that is no four and stops the attack, and None for each that is not settled."""
        points = [point for point in self._moves(position) if not self._prover.is_four(point)]
        # The likelier a move is to defend, the sooner it gets the larger shares.
        trials = [(rank, share) for rank in range(len(points)) for share in _SHARES]
        settled = set[int]()
        for rank, share in sorted(trials, key=lambda trial: (trial[0] + 1) / trial[1]):
            if rank in settled:
                continue
            if self.nodes > self._limit:
                raise _OutOfBudget
            wins = self._attack(position.after(points[rank]), budgets.MOVE // share).wins
            if wins is not None:
                settled.add(rank)
            if wins is False:
                yield points[rank]
            elif wins is None and share == 1:
                yield None

    def _attack(self, position: Position, budget: int) -> Finding:
        found, nodes = _search(position, budget)
        self.nodes += nodes + _SET_UP
        return found


@lru_cache(maxsize=2048)  # a long check that is interrupted goes on from where it was
def _search(position: Position, budget: int) -> tuple[Finding, int]:
    prover = shared_prover()
    prover.start(position)
    return prover.attack(budget), prover.nodes
