"""What an attempt, a hint or a look at the solution does to a user's progress, and to the ratings."""

from dataclasses import astuple, replace

from wuzi.puzzles.terms import Judgment
from wuzi.rules import Rating
from wuzi.store.db.rows import User
from wuzi.store.puzzles.progress import Progress, Rated, Solver
from wuzi.store.puzzles.rows import Line

MAX_LINES = 8
# Knowing the theme is half the answer, so such an attempt says less about either rating.
THEME_WEIGHT = 0.5
_DAY = 86_400_000


def was_given(progress: Progress, moves: Line) -> bool:
    """Whether the server has led the user to this point, where it is their move."""
    return not moves or (len(moves) % 2 == 0 and any(line[: len(moves)] == moves for line in progress.lines))


def after_move(moves: Line, judgment: Judgment, now: int, progress: Progress) -> Progress:
    if judgment.reply:
        progress = _with_line(progress, (*moves, judgment.reply))
    if progress.solved_at is not None:
        return progress
    if judgment.status == "solved":
        return replace(progress, tries=progress.tries + 1, tried_at=now, solved_at=now)
    if judgment.status == "continue":
        return replace(progress, tried_at=now, last_failure=())
    # The same failure twice running is taken for a request that was sent again.
    return replace(
        progress, tries=progress.tries + (moves != progress.last_failure), tried_at=now, last_failure=moves
    )


def after_hint(now: int, progress: Progress) -> Progress:
    return replace(progress, hinted=True, tried_at=now) if progress.solved_at is None else progress


def after_solution(solution: Line, now: int, progress: Progress) -> Progress:
    progress = _with_line(progress, solution)
    return replace(progress, revealed=True, tried_at=now) if progress.solved_at is None else progress


def present_rating(solver: Solver, now: int) -> Rating:
    return solver.rating.after_idle((now - solver.rated_at) / _DAY)


def rate(user: User, now: int, progress: Progress, solver: Solver, puzzle: Rating) -> Rated:
    """A first attempt that has just ended, as a game between the user and the puzzle."""
    won, before = progress.solved_at is not None, present_rating(solver, now)
    weight = THEME_WEIGHT if progress.chosen_theme else 1
    rating = _part_way(before, before.after_game(puzzle, won), weight)
    streak = solver.streak + 1 if won else 0
    # A puzzle's rating says how hard it is for people, and anybody can be a new guest again and again.
    moves_puzzle = not user.bot and not (user.guest and before.provisional)
    return Rated(
        replace(
            progress,
            number=solver.tried + 1,
            rated_at=now,
            won=won,
            puzzle_rating=round(puzzle.rating),
            rating_after=round(rating.rating),
            rating_change=round(rating.rating) - round(before.rating),
        ),
        Solver(
            rating=rating,
            tried=solver.tried + 1,
            solved=solver.solved + won,
            streak=streak,
            best_streak=max(streak, solver.best_streak),
            rated_at=now,
        ),
        _part_way(puzzle, puzzle.after_game(before, not won), weight) if moves_puzzle else None,
    )


def _part_way(before: Rating, after: Rating, weight: float) -> Rating:
    return Rating(
        *(old + weight * (new - old) for old, new in zip(astuple(before), astuple(after), strict=True))
    )


def _with_line(progress: Progress, line: Line) -> Progress:
    """The newest line comes last. One that begins another need not be kept."""
    longest = next((old for old in progress.lines if old[: len(line)] == line), line)
    others = [old for old in progress.lines if longest[: len(old)] != old]
    return replace(progress, lines=(*others, longest)[-MAX_LINES:])
