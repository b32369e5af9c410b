"""The body of `GET /catalog`: what a game can be, and what goes with what.

Ids are plain strings, not enumerations, so that a client can read the catalog of a later server that has more
rules, openings or presets. Any other new kind of thing needs a new field.
"""

from wuzi.protocol.views import View
from wuzi.rules import Color


class Range(View):
    """Both ends are included."""

    min: int
    max: int


class RuleEntry(View):
    """`fouls_for` lists the colors that can foul, and `foul_modes` the allowed values of `settings.fouls`."""

    id: str
    fouls_for: list[Color]
    foul_modes: list[str]
    allows_pass: bool


class OpeningEntry(View):
    """With `swaps`, a seat decides who opens, not who ends up Black. `sizes` are the boards that it fits."""

    id: str
    swaps: bool
    sizes: list[int]


class GamePreset(View):
    id: str
    rule: str
    opening: str
    fouls: str
    size: int


class ClockPreset(View):
    """In seconds, as in `settings.clock`. The id, such as `3+2`, is also the label."""

    id: str
    initial: int
    increment: int


class Defaults(View):
    """What a seek gets if it leaves a setting out, and the ids of the two presets that say the same."""

    rule: str
    opening: str
    fouls: str
    size: int
    preset: str
    clock: str


class RatedGames(View):
    """What a rated game allows. `opponents` are values of a seek's `opponent.kind`."""

    sizes: list[int]
    opponents: list[str]
    needs_clock: bool
    allows_seat_choice: bool
    allows_guests: bool
    allows_setup: bool


class SlowGames(View):
    """What a slow game allows. `days` is the range of `settings.clock.days`, and `presets` are those to show.

    `opponents` are values of a seek's `opponent.kind`. A slow or untimed seek waits for `seek_days`.
    """

    days: Range
    presets: list[int]
    default_days: int
    opponents: list[str]
    seek_days: int


class CatalogLimits(View):
    """`initial` and `increment` are a clock's seconds. Lengths are in characters."""

    initial: Range
    increment: Range
    name_length: Range
    password_length: Range
    chat_length: Range


class SiteView(View):
    """What the operator has chosen. Without a `name`, a client shows its own."""

    name: str | None = None
    registration: bool = True
    guests: bool = True
    chat: bool = True


class PuzzleCatalog(View):
    """What `GET /puzzles/next` takes."""

    rules: list[str]
    goals: list[str]
    themes: list[str]
    difficulty: Range


class Catalog(View):
    """Lists are in the order to show. `setup_openings` are those that can start from a position.

    `puzzles` is null where the computer is off, since nothing can judge them there.
    """

    rules: list[RuleEntry]
    openings: list[OpeningEntry]
    foul_modes: list[str]
    sizes: list[int]
    presets: list[GamePreset]
    clocks: list[ClockPreset]
    defaults: Defaults
    rated: RatedGames
    setup_openings: list[str]
    limits: CatalogLimits
    site: SiteView = SiteView()
    puzzles: PuzzleCatalog | None = None
    slow: SlowGames | None = None
