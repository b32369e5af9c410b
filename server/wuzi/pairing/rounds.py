"""The rounds of a tournament, as every format and the standings see them."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

P = TypeVar("P", bound=Hashable)

# A forfeit has two players and no game. A bye is the odd player's round, even if the computer gave them a
# game.
Kind = Literal["game", "forfeit", "bye"]


@dataclass(frozen=True, slots=True)
class Pairing(Generic[P]):
    """`first` opens. A bye has no `second`. `scores` go by seat, and are None until known."""

    first: P
    second: P | None
    scores: tuple[float, float] | None = None
    kind: Kind = "game"

    @property
    def players(self) -> tuple[P, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


Round = Sequence[Pairing[P]]


class Result(NamedTuple, Generic[P]):
    """A pairing from one player's side. Rounds count from 0."""

    round: int
    opponent: P | None
    opened: bool
    score: float | None
    kind: Kind


def results(rounds: Sequence[Round[P]]) -> Iterator[tuple[P, Result[P]]]:
    for number, pairings in enumerate(rounds):
        for pairing in pairings:
            first, second = pairing.scores or (None, None)
            yield pairing.first, Result(number, pairing.second, True, first, pairing.kind)
            if pairing.second is not None:
                yield pairing.second, Result(number, pairing.first, False, second, pairing.kind)
