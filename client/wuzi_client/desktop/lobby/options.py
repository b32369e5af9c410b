"""What the new-game form holds. The server's catalog says which choices exist and go together."""

from collections.abc import Sequence
from typing import Self, TypeVar

from pydantic import BaseModel, ConfigDict

from wuzi.rules import DaysPerMove, Opening, Rule, Seat, Settings, TimeControl
from wuzi_client import Catalog
from wuzi_client.desktop.catalog import fouls_under

T = TypeVar("T")

# A level, or an engine's name.
Computer = int | str


class GameOptions(BaseModel):
    """The fields are keys of the stored preferences. A value that a server lacks means its default.

    `preset` is the id of one, or "custom". `clock` is the id of one, or "none", "days", or "custom" for
    `minutes` and `increment`. `opener` and `answerer` are the two computers that play each other.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    preset: str = ""
    rule: str = ""
    opening: str = ""
    fouls: str = ""
    size: int = 0
    clock: str = ""
    minutes: float = 30
    increment: int = 5
    seat: Seat | None = None
    rated: bool = False
    level: Computer = 3
    opener: Computer = 6
    answerer: Computer = 7
    bots: bool = False
    fallback: bool = True
    days: int = 0

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def resolved(self, catalog: Catalog, *, may_be_rated: bool = False) -> Self:
        """The nearest options that the server allows. A preset fixes some, and so does a rated game."""
        defaults, limits, rated = catalog.defaults, catalog.limits, catalog.rated
        presets = {preset.id: preset for preset in catalog.presets}
        preset = _one_of([*presets, "custom"], self.preset, defaults.preset)
        game = presets.get(preset) or self
        rule = _one_of([each.id for each in catalog.rules], game.rule, defaults.rule)
        is_rated = self.rated and may_be_rated
        no_clock = [] if is_rated and rated.needs_clock else ["none"]
        slow = catalog.slow
        days = [*range(slow.days.min, slow.days.max + 1)] if slow else []
        return self.changed(
            preset=preset,
            rule=rule,
            opening=_one_of([each.id for each in catalog.openings], game.opening, defaults.opening),
            fouls=fouls_under(catalog, rule, game.fouls),
            size=_one_of(rated.sizes if is_rated else catalog.sizes, game.size, defaults.size),
            clock=_one_of(
                [*(each.id for each in catalog.clocks), "custom", *no_clock, *(["days"] if slow else [])],
                self.clock,
                defaults.clock,
            ),
            days=_one_of(days, self.days, slow.default_days if slow else 0),
            minutes=max(limits.initial.min / 60, min(self.minutes, limits.initial.max / 60)),
            increment=max(limits.increment.min, min(self.increment, limits.increment.max)),
            seat=None if is_rated and not rated.allows_seat_choice else self.seat,
            rated=is_rated,
        )

    def time_control(self, catalog: Catalog) -> TimeControl | DaysPerMove | None:
        if self.clock == "days":
            return DaysPerMove(self.days)
        if self.clock == "custom":
            return TimeControl(round(60 * self.minutes), self.increment)
        clock = next((each for each in catalog.clocks if each.id == self.clock), None)
        return TimeControl(clock.initial, clock.increment) if clock else None

    def settings(self, catalog: Catalog) -> Settings:
        """Call this on `resolved` options."""
        fouls, clock = fouls_under(catalog, self.rule, self.fouls), self.time_control(catalog)
        return Settings(Rule(self.rule), self.size, Opening(self.opening), fouls, clock, self.rated)


def _one_of(allowed: Sequence[T], wanted: T, default: T) -> T:
    return next((value for value in (wanted, default, *allowed) if value in allowed), default)
