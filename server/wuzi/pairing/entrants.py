"""What the Swiss system needs to know of a player's past, and which of two players opens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wuzi.pairing.rounds import P, Round, results

# How badly a player needs one of the seats.
ALTERNATES, EVENS_OUT, AVOIDS_THIRD, MUST = 1, 2, 3, 4


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player by their place in the seeding, from 0. `opened` has an entry for each game really played."""

    seed: int
    half_points: int = 0
    met: frozenset[int] = frozenset()
    opened: tuple[bool, ...] = ()
    had_bye: bool = False
    won_by_forfeit: bool = False

    @property
    def wish(self) -> int:
        """Positive for a player who should open next, and negative for one who should not."""
        if not self.opened:
            return 0
        surplus = 2 * sum(self.opened) - len(self.opened)
        if abs(surplus) >= 2:
            return -MUST if surplus > 0 else MUST
        other_seat = -1 if self.opened[-1] else 1
        if self.opened[-2:] in ((True, True), (False, False)):
            return other_seat * AVOIDS_THIRD
        return -surplus * EVENS_OUT or other_seat * ALTERNATES

    def after_game(self, opponent: "Entrant", *, opened: bool) -> "Entrant":
        return replace(self, met=self.met | {opponent.seed}, opened=(*self.opened, opened))


def entrants(players: Sequence[P], rounds: Sequence[Round[P]]) -> list[Entrant]:
    seeds = {player: seed for seed, player in enumerate(players)}
    field = [Entrant(seed) for seed in range(len(players))]
    for player, result in results(rounds):
        if player in seeds:
            past = field[seeds[player]]
            field[past.seed] = Entrant(
                past.seed,
                past.half_points + round(2 * (result.score or 0)),
                past.met | {seeds[result.opponent]} if result.opponent in seeds else past.met,
                (*past.opened, result.opened) if result.kind == "game" else past.opened,
                past.had_bye or result.kind == "bye",
                past.won_by_forfeit or (result.kind == "forfeit" and result.score == 1),
            )
    return field


def seat(one: Entrant, other: Entrant) -> tuple[Entrant, Entrant]:
    """The two, with the one who opens first. Scores have no say, so later rounds' seats can be foreseen."""
    better, worse = (one, other) if one.seed < other.seed else (other, one)
    if better.wish != worse.wish:
        better_opens = better.wish > worse.wish
    else:
        # They change over from the last time that their seats differed, or else the better seed chooses.
        pasts = zip(reversed(better.opened), reversed(worse.opened), strict=False)
        by_seed = better.wish > 0 if better.wish else better.seed % 2 == 0
        better_opens = next((theirs for own, theirs in pasts if own != theirs), by_seed)
    return (better, worse) if better_opens else (worse, better)
