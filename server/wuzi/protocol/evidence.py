"""Evidence of engine use. docs/fair-play.md defines the measures."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from wuzi.evidence.comparison import Finding
from wuzi.evidence.measures import Measure
from wuzi.protocol.views import GameSummary, UserView, View
from wuzi.rules import Rule

CAUTION = (
    "This is evidence for a person to weigh, not proof. Honest players sometimes stand out, and someone "
    "who copies only a few moves hardly ever does. Nothing is done to anybody because of it."
)


class EvidenceRequest(BaseModel):
    """With a `tournament`, only its games are measured. `rule` defaults to the one most played of late."""

    model_config = ConfigDict(extra="forbid")

    tournament: str | None = None
    rule: Rule | None = None


class Reading(View):
    """The mean over the `moves` that a measure counts, or null if there are none."""

    value: float | None
    moves: int


class MeasureComparison(View):
    """`games` and `peer_count` are those with a move that counts. `usual` is null if either has too few."""

    measure: Measure
    finding: Finding
    player: Reading
    games: int
    peers: Reading
    peer_count: int
    usual: tuple[float, float] | None


class MeasuredGame(View):
    """`readings` is null for a game that is still waiting, or that could not be reviewed."""

    game: GameSummary
    readings: dict[Measure, Reading] | None


class EvidenceReport(View):
    """`done` of `total` games have been measured, the peers' included. `comparisons` come when all have.

    `ahead` counts the requests that are served before this one. Peers were rated within `peer_ratings`.
    `rule` and `peer_ratings` are null if the player has no games to measure.
    """

    status: Literal["working", "done"]
    asked_at: int
    ahead: int
    done: int
    total: int
    rule: Rule | None
    peer_ratings: tuple[int, int] | None
    comparisons: list[MeasureComparison]
    games: list[MeasuredGame]


class EvidenceMinimums(View):
    """A measure is compared only with this many of the player's games and moves, and this many peers."""

    games: int
    moves: int
    peers: int


class Evidence(View):
    """`report` is the latest that was asked for. `available` is false while the computer is off."""

    user: UserView
    tournament_name: str | None
    available: bool
    minimums: EvidenceMinimums
    report: EvidenceReport | None
    caution: str = CAUTION
