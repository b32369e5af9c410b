"""What the new-game form holds. It chooses only what to show and ask for: the server judges."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from wuzi.records.record import Fouls
from wuzi.rules import Color, Opening, Rule, Seat, Settings, TimeControl
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE, RATED_SIZE

Preset = Literal["casual", "gomoku", "rif", "taraguchi", "custom"]
Clock = Literal["3+2", "5+3", "10+0", "15+10", "custom", "none"]
# A level, or an engine's name.
Computer = int | str

CLOCKS: tuple[Clock, ...] = "3+2", "5+3", "10+0", "15+10"
_PRESETS = {
    "casual": (Rule.FREESTYLE, Opening.FREE),
    "gomoku": (Rule.STANDARD, Opening.SWAP2),
    "rif": (Rule.RENJU, Opening.RIF),
    "taraguchi": (Rule.RENJU, Opening.TARAGUCHI10),
}


def has_swaps(opening: Opening) -> bool:
    return opening not in (Opening.FREE, Opening.CENTER, Opening.PRO, Opening.LONG_PRO)


class GameOptions(BaseModel):
    """`minutes` and `increment` are for a custom clock. `opener` and `answerer` play each other."""

    model_config = ConfigDict(frozen=True)

    preset: Preset = "casual"
    rule: Rule = Rule.FREESTYLE
    opening: Opening = Opening.FREE
    fouls: Fouls = "refuse"
    size: Annotated[int, Field(ge=MIN_SIZE, le=MAX_SIZE)] = 15
    clock: Clock = "10+0"
    minutes: Annotated[float, Field(ge=0.5, le=180)] = 30
    increment: Annotated[int, Field(ge=0, le=180)] = 5
    seat: Seat | None = None
    rated: bool = False
    level: Computer = 3
    opener: Computer = 6
    answerer: Computer = 7
    bots: bool = False
    fallback: bool = True

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def resolved(self, *, may_be_rated: bool) -> Self:
        """The wishes as far as they can be met: a preset fixes some, and so does a rated game."""
        wanted = self
        if self.preset in _PRESETS:
            rule, opening = _PRESETS[self.preset]
            wanted = self.changed(rule=rule, opening=opening, fouls="refuse", size=15)
        if not wanted.rule.has_fouls(Color.BLACK):
            wanted = wanted.changed(fouls="refuse")
        if not (wanted.rated and may_be_rated):
            return wanted.changed(rated=False)
        return wanted.changed(
            size=RATED_SIZE, seat=None, clock="10+0" if self.clock == "none" else self.clock
        )

    def time_control(self) -> TimeControl | None:
        if self.clock == "custom":
            return TimeControl(round(60 * self.minutes), self.increment)
        minutes, _, increment = self.clock.partition("+")
        return TimeControl(60 * int(minutes), int(increment)) if increment else None

    def settings(self) -> Settings:
        return Settings(self.rule, self.size, self.opening, self.fouls, self.time_control(), self.rated)
