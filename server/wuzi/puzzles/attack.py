"""Judging a win by fours or by threats.

A line is always followed from the puzzle's start, with the same searches, and what they prove is kept.
So a move is accepted only with a proof that holds a next move, and that move is settled at no cost.
"""

from collections.abc import Sequence

from wuzi.engine.prover import Finding, shared_prover
from wuzi.engine.terms import Position
from wuzi.puzzles import budgets
from wuzi.puzzles.moves import at_sight, last_stand, only_block
from wuzi.puzzles.terms import Flaw, Goal, Judgment
from wuzi.rules import Point


class Attack:
    """It answers one question. `nodes` then says what that took."""

    def __init__(self, position: Position, goal: Goal) -> None:
        self._position, self._goal, self._prover = position, goal, shared_prover()
        self._moves_played = 0
        self._prover.start(position)

    @property
    def nodes(self) -> int:
        return self._prover.nodes

    def flaw(self) -> Flaw | None:
        wins = self._find_win().wins
        return "unsettled" if wins is None else None if wins else "no_win"

    def judge(self, moves: Sequence[Point]) -> Judgment:
        *earlier, point = moves
        last = self._position
        for move in earlier:
            last = last.after(move)
        if judgment := self._without_proof(last, point):
            return judgment
        self._prover.start(self._position)
        self._follow(earlier)
        self._find_win()
        return self._answer(point)

    def solve(self, moves: Sequence[Point]) -> tuple[Point, ...] | None:
        self._follow(moves)
        line = list[Point]()
        while (point := self._find_win().move) is not None:
            judgment = self._answer(point)
            if judgment.reply is None:
                return (*line, point) if judgment.status == "solved" else None
            line += point, judgment.reply
            self._play(point, judgment.reply)
        return None

    def _without_proof(self, position: Position, point: Point) -> Judgment | None:
        """Most wrong moves break the goal, which is much quicker to see."""
        prover = self._prover
        prover.move_to(position)
        if judgment := at_sight(prover, position, point):
            return judgment
        if prover.is_four(point):
            return None
        if self._goal is Goal.FOURS:
            return Judgment("failed", fault="not_a_four")
        is_block = bool(prover.fives(own=False))
        prover.move_to(Position(position.after(point).board, position.color, position.rule))
        if prover.fours(budgets.POLISH).wins is False:
            return Judgment("failed", fault="no_win_left" if is_block else "not_a_threat")
        return None

    def _follow(self, moves: Sequence[Point]) -> None:
        for point, reply in zip(moves[::2], moves[1::2], strict=True):
            self._find_win()
            self._answer(point)
            self._play(point, reply)

    def _play(self, point: Point, reply: Point) -> None:
        self._position = self._position.after(point).after(reply)
        self._moves_played += 1

    def _find_win(self) -> Finding:
        self._prover.move_to(self._position)
        search = self._prover.fours if self._goal is Goal.FOURS else self._prover.attack
        return search(self._budget()) if self._moves_played else search(budgets.POSITION, budgets.POLISH)

    def _answer(self, point: Point) -> Judgment:
        """The prover is at the position, and the move does not break the goal."""
        prover, after = self._prover, self._position.after(point)
        if judgment := at_sight(prover, self._position, point):
            return judgment
        prover.move_to(after)
        block, polish = None, budgets.POLISH >> self._moves_played
        if prover.fives(own=False) and (block := only_block(prover, after)) is None:
            return last_stand(prover, after)
        if self._goal is Goal.THREATS:
            found = prover.defense(self._budget())
            reply = prover.most_stubborn(polish) if found.wins else found.move
        elif block is None:
            return Judgment("failed", fault="not_a_four")
        else:
            prover.move_to(after.after(block))
            found, reply = prover.fours(self._budget(), polish), block
        if found.wins is None:
            return Judgment("unsettled")
        if not found.wins:
            return Judgment("failed", fault="no_win_left", refutation=reply)
        return Judgment("solved") if reply is None else Judgment("continue", reply)

    def _budget(self) -> int:
        return max(budgets.LOOK_UP, min(budgets.MOVE, budgets.LINE - self.nodes))
