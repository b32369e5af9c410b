"""What two players agree on before a game."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, Self, cast

from pydantic import Discriminator, GetCoreSchemaHandler, Tag
from pydantic_core.core_schema import (
    CoreSchema,
    DataclassSchema,
    ValidationInfo,
    json_or_python_schema,
    no_info_wrap_validator_function,
    with_info_after_validator_function,
)

from wuzi.rules import resuming
from wuzi.rules.board import Color
from wuzi.rules.openings import Opening, needs_center, smallest_board
from wuzi.rules.refusal import Refusal
from wuzi.rules.rule import Rule
from wuzi.rules.setup import AS_JSON, Setup, verdict

MIN_SIZE, MAX_SIZE = 5, 22
RATED_SIZE = 15
MAX_INITIAL = 3 * 60 * 60
MAX_INCREMENT = 180
MAX_DAYS = 14
DAY_SECONDS = 24 * 60 * 60

# A live game is played in one sitting, a slow one has days for each move, and an untimed one has no clock.
Pace = Literal["live", "slow", "untimed"]

# The context for parsing what a server wrote, from the database or the bus. A set-up in it was judged when it
# was made, and is not judged again.
STORED = object()


def _check_range(name: str, value: int, lowest: int, highest: int, unit: str) -> None:
    if not lowest <= value <= highest:
        raise Refusal("invalid_settings", f"{name} must be from {lowest} to {highest} {unit}.")


def check_size(size: int) -> None:
    _check_range("The board's size", size, MIN_SIZE, MAX_SIZE, "lines")


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Seconds for each player at the start, and seconds added after each move."""

    __pydantic_config__: ClassVar = AS_JSON

    initial: int = 600
    increment: int = 0

    def __post_init__(self) -> None:
        _check_range("The initial time", self.initial, 1, MAX_INITIAL, "seconds")
        _check_range("The increment", self.increment, 0, MAX_INCREMENT, "seconds")


@dataclass(frozen=True, slots=True)
class DaysPerMove:
    """The clock of a slow game. It is full again at the start of every turn."""

    __pydantic_config__: ClassVar = AS_JSON

    days: int

    def __post_init__(self) -> None:
        _check_range("The time for a move", self.days, 1, MAX_DAYS, "days")

    @property
    def initial(self) -> int:
        """In seconds, so that a program may read any clock as a `TimeControl`."""
        return self.days * DAY_SECONDS

    @property
    def increment(self) -> int:
        return 0


def _pace_of_clock(clock: object) -> Pace:
    return (
        "slow" if isinstance(clock, DaysPerMove) or (isinstance(clock, dict) and "days" in clock) else "live"
    )


# Told apart before parsing, so that a refusal speaks of the kind of clock that was meant.
Clock = Annotated[
    Annotated[TimeControl, Tag("live")] | Annotated[DaysPerMove, Tag("slow")], Discriminator(_pace_of_clock)
]


@dataclass(frozen=True, slots=True)
class Settings:
    __pydantic_config__: ClassVar = AS_JSON

    rule: Rule = Rule.FREESTYLE
    size: int = 15
    opening: Opening = Opening.FREE
    fouls: Literal["refuse", "lose", "claim"] = "refuse"
    clock: Clock | None = TimeControl()
    rated: bool = False
    setup: Setup | None = None

    def __post_init__(self) -> None:
        self._check_combination()
        self._check_setup()

    @property
    def pace(self) -> Pace:
        return "untimed" if self.clock is None else _pace_of_clock(self.clock)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Parsing checks all that the constructor does, unless its context is `STORED`."""
        schema = handler(source)
        cast(DataclassSchema, handler.resolve_ref_schema(schema))["post_init"] = False
        parsing = with_info_after_validator_function(cls._parsed, schema)
        # Settings that exist already, such as those put in a view, have been checked.
        unless_made = no_info_wrap_validator_function(
            lambda value, parse: value if isinstance(value, cls) else parse(value), parsing
        )
        return json_or_python_schema(parsing, unless_made)

    def _parsed(self, info: ValidationInfo) -> Self:
        self._check_combination()
        if info.context is not STORED:
            self._check_setup()
        return self

    def _check_setup(self) -> None:
        if self.setup is None:
            return
        board = self.setup.board(self.size)
        if self.setup.opening:
            resuming.check(self.setup, board)
        if verdict(board, self.rule):
            raise Refusal("position_is_over", "The game is already over in that position.")

    def _check_combination(self) -> None:
        check_size(self.size)
        if self.rated and (self.size != RATED_SIZE or self.clock is None):
            raise Refusal("invalid_settings", "A rated game needs a 15x15 board and a clock.")
        if self.fouls != "refuse" and not self.rule.has_fouls(Color.BLACK):
            raise Refusal("invalid_settings", f"The {self.rule} rule has no fouls, so leave fouls at refuse.")
        opening = opening_of(self)
        smallest = smallest_board(opening)
        if needs_center(opening) and (self.size < smallest or self.size % 2 == 0):
            raise Refusal(
                "invalid_settings",
                f"The {opening} opening needs an odd number of lines, at least {smallest}.",
            )
        if self.setup and (self.rated or self.opening is not Opening.FREE):
            raise Refusal("invalid_settings", "A game from a position is casual, with a free opening.")


def opening_of(settings: Settings) -> Opening:
    """Released clients refuse `opening` together with `setup`, so a position carries its own."""
    return settings.setup.opening.name if settings.setup and settings.setup.opening else settings.opening
