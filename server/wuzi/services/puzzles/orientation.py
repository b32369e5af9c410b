"""A puzzle as one user sees it. Lines are stored and judged in the puzzle's own orientation."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.puzzles.stock import turned
from wuzi.puzzles.terms import Problem
from wuzi.rules import Move, Point, Refusal, Settings, Setup
from wuzi.rules.fouls import scan_fouls
from wuzi.rules.symmetry import Symmetry, symmetries
from wuzi.services.puzzles.library import looks_the_same_to_all
from wuzi.store.puzzles.rows import Line, StoredPuzzle


@dataclass(frozen=True, slots=True)
class Shown:
    """`problem`, and the moves that the methods take, are in the user's orientation."""

    problem: Problem
    _outward: Symmetry

    @classmethod
    def to(cls, user_id: int | None, asked_id: str, stored: StoredPuzzle) -> "Shown":
        """The orientation is a hash, so that every node, and every reload, agrees on it."""
        problem = stored.puzzle.problem
        if not stored.turned:
            return cls(problem, lambda point: point)
        seed = asked_id if looks_the_same_to_all(asked_id) else f"{user_id} {asked_id}"
        choices = symmetries(problem.size)
        symmetry = choices[blake2b(seed.encode()).digest()[0] % len(choices)]
        return cls(turned(problem, symmetry), symmetry)

    def point(self, stored: Point) -> Point:
        return self._outward(stored)

    def line(self, stored: Iterable[Point]) -> Line:
        return tuple(map(self._outward, stored))

    def stored_line(self, moves: Line) -> Line:
        # Any symmetry of a square, done four times, changes nothing. So three times undoes it.
        return self.line(self.line(self.line(moves)))

    def after(self, moves: Line) -> Setup:
        return replace(self.problem.setup, moves=(*self.problem.setup.moves, *moves), opening=None)

    def forbidden(self, moves: Line = ()) -> Line:
        setup = self.after(moves)
        if not self.problem.rule.has_fouls(setup.to_move):
            return ()
        return scan_fouls(setup.board(self.problem.size), setup.to_move).barred

    def check_last_move(self, moves: Line) -> None:
        """Refuse it if a game would: off the board, on a stone, or a foul."""
        try:
            settings = Settings(
                rule=self.problem.rule, size=self.problem.size, clock=None, setup=self.after(moves[:-1])
            )
            game = rules.start(rules.Started(at=0, settings=settings, solo=True))
            rules.decide(game, game.to_move, Move(game.version, moves[-1]), now=0)
        except Refusal as refusal:
            raise Rejection(refusal.code, str(refusal)) from None

    def winning_line(self, moves: Line) -> Line:
        """The five that the last move made, if it made one."""
        setup = self.after(moves)
        return rules.winning_line(
            setup.board(self.problem.size), moves[-1], setup.to_move.opponent, self.problem.rule
        )
