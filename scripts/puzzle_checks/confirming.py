"""Where the checks meet the solver, which only suggests moves. Each function raises `Unsound` or returns."""

from wuzi.engine.prover import shared_prover
from wuzi.engine.terms import Position as EnginePosition
from wuzi.players import Player
from wuzi.puzzles.judge import judge
from wuzi.puzzles.terms import Goal, Puzzle
from wuzi.rules import Point

from .fours import check_line, find_win
from .full_width import Search
from .peer import peer_wins
from .position import Position, Unsound

# To find a win, and to shorten it, since a shorter one has fewer replies to try.
_ADVICE_NODES, _SHORTENING_NODES = 20_000_000, 100_000


def confirm(puzzle: Puzzle) -> int:
    """Returns how many of the defender's moves were tried, beyond blocks of fours."""
    start, goal, search = Position.of(puzzle.problem), puzzle.problem.goal, Search(_advice)
    if goal is Goal.FOURS:
        check_line(start, puzzle.solution)
    elif goal is Goal.DEFEND:
        search.check_defense(start, puzzle.solution[0])
    elif find_win(start) is not None:
        raise Unsound("fours alone win")
    else:
        search.check_win(start, puzzle.solution[0])
    return search.replies


def confirm_by_peer(puzzle: Puzzle, peer: Player, seconds: float) -> None:
    problem = puzzle.problem
    if not peer_wins(Position.of(problem), peer, lambda moves: judge(problem, moves).reply, seconds):
        raise Unsound("the other engine did not win")


def _advice(position: Position) -> Point | None:
    prover = shared_prover()
    prover.start(EnginePosition(position.board, position.to_move, position.rule))
    return prover.attack(_ADVICE_NODES, _SHORTENING_NODES).move
