"""What one player's moves in one game say about engine use."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, stdev
from typing import Literal, NamedTuple, Self, get_args

from wuzi.engine import review as reviewing
from wuzi.engine.review import Review
from wuzi.engine.terms import Outlook
from wuzi.rules import Board, Color, Game, Seat, Setup
from wuzi.rules.threats import has_four, has_open_three

# Stored measures are filed under METHOD, so raise this number when the measures change.
_DEFINITIONS = 1
METHOD = f"{_DEFINITIONS}.{reviewing.METHOD}"

# So many stones are played from memory, or by habit.
_OPENING_STONES = 5
# A side with less than this chance of winning has lost.
_DECIDED = 0.05
# A five within four of the winner's own stones is there for anybody to see.
_PLAIN_WIN_PLIES = 7
# The engine's chances are no more exact than this, so a move that is this close to the best is as good.
_AS_GOOD = 0.01
_FEWEST_TIMES = 5


class Total(NamedTuple):
    """A sum over the moves that a measure counts."""

    amount: float
    moves: int

    @classmethod
    def of(cls, parts: Sequence[Self]) -> Self:
        return cls(sum(part.amount for part in parts), sum(part.moves for part in parts))

    @property
    def mean(self) -> float:
        return self.amount / self.moves


Measure = Literal["agreement", "loss", "time_spread"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
Measures = dict[Measure, Total]


class _Move(NamedTuple):
    """`version` names the position in which it was played."""

    version: int
    color: Color
    before: Outlook
    after: Outlook
    answers_four: bool
    answers_three: bool

    @property
    def loss(self) -> float:
        return max(0, self.before.chance_of(self.color) - self.after.chance_of(self.color))

    @property
    def has_something_to_lose(self) -> bool:
        return self.before.chance_of(self.color) >= _DECIDED and not self.answers_four

    @property
    def is_real_choice(self) -> bool:
        """A forced win decides nothing while it is too long to be plain, since it has yet to be found."""
        if self.answers_three or not self.has_something_to_lose:
            return False
        if self.before.plies is not None:
            return self.before.plies > _PLAIN_WIN_PLIES
        return self.before.chance_of(self.color) <= 1 - _DECIDED

    @property
    def is_best(self) -> bool:
        """Of several ways to win, the engine takes the quickest."""
        if self.before.winner is self.color:
            return self.after.winner is self.color and (self.after.plies or 0) < (self.before.plies or 0)
        return self.loss <= _AS_GOOD


def is_readable(method: str) -> bool:
    """Whether measures filed under that method are defined as they are now, whichever engine made them."""
    return method.startswith(f"{_DEFINITIONS}.")


def measure(game: Game, review: Review, seat: Seat, times: Mapping[int, int]) -> Measures:
    """`times` are the milliseconds that moves took, by the version of the game before each."""
    moves = list(_own_moves(game, review, seat))
    agreed = [move.is_best for move in moves if move.is_real_choice]
    losses = [move.loss for move in moves if move.has_something_to_lose]
    return {
        "agreement": Total(sum(agreed), len(agreed)),
        "loss": Total(sum(losses), len(losses)),
        "time_spread": _spread([times[move.version] for move in moves if move.version in times]),
    }


def _own_moves(game: Game, review: Review, seat: Seat) -> Iterator[_Move]:
    """Those that the player chose after the opening, apart from a five, which needs no thought."""
    setup, outlook = game.settings.setup or Setup(), review.start
    board = Board.of(game.settings.size, black=setup.black, white=setup.white)
    for index, (ply, judged) in enumerate(zip(game.plies, review.moves, strict=False)):
        color = ply.color
        is_opening = index < _OPENING_STONES or ply.steps or ply.version < game.policy.prescribed_turns
        if ply.seat == seat and not is_opening and not has_four(board, color):
            yield _Move(
                ply.version,
                color,
                outlook,
                judged.outlook,
                has_four(board, color.opponent),
                has_open_three(board, color.opponent),
            )
        board, outlook = board.place(ply.point, color) if ply.point else board, judged.outlook


def _spread(times: Sequence[int]) -> Total:
    """The standard deviation as a share of the mean, counted once for each move."""
    if len(times) < _FEWEST_TIMES or not any(times):
        return Total(0, 0)
    return Total(len(times) * stdev(times) / fmean(times), len(times))
