"""To and from JSON."""

import logging
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from wuzi.protocol.catalog import Catalog
from wuzi.protocol.explorer import Explored
from wuzi.protocol.rest import Activity, Bots, GamePage, Leaderboard, Profile, RatingPage
from wuzi.protocol.tournaments import OwnTournaments, PlacingPage, TournamentPage
from wuzi.protocol.views import LobbyView
from wuzi.rules import Point
from wuzi_client.errors import IncompatibleServer

logger = logging.getLogger(__name__)

T = TypeVar("T")

# The lists and maps whose entries stand alone, so that one which cannot be read may be left out. Never name
# one in which position or completeness carries meaning, such as a game's players, moves or events.
_SKIPPABLE: dict[type, tuple[str, ...]] = {
    Activity: ("users", "games"),
    Bots: ("items",),
    Catalog: ("rules", "openings", "presets", "clocks"),
    Explored: ("games",),
    GamePage: ("items",),
    Leaderboard: ("items",),
    LobbyView: ("seeks", "games", "closed_seeks"),
    OwnTournaments: ("items",),
    PlacingPage: ("items",),
    Profile: ("ratings", "results", "against_computer"),
    RatingPage: ("items",),
    TournamentPage: ("items",),
}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def parse(kind: type[T], value: Any) -> T:
    """Read what a server sent. Unknown fields are ignored, and so are unreadable entries of `_SKIPPABLE`."""
    try:
        return cast(T, _adapter(cast(type, kind)).validate_python(value, extra="ignore"))
    except ValidationError as invalid:
        locations = [error["loc"] for error in invalid.errors()]
    unreadable: dict[int | str, set[int | str]] = {}
    for location in locations:
        if len(location) < 2 or location[0] not in _SKIPPABLE.get(kind, ()):
            raise IncompatibleServer(
                f"The server's {kind.__name__} cannot be read, at {_dotted(location)!r}."
            )
        unreadable.setdefault(location[0], set()).add(location[1])
    logger.warning(
        "Skipping %d of the entries in the server's %s. The first cannot be read at %r.",
        sum(map(len, unreadable.values())),
        kind.__name__,
        _dotted(locations[0]),
    )
    return parse(kind, value | {field: _without(value[field], keys) for field, keys in unreadable.items()})


def _dotted(location: tuple[int | str, ...]) -> str:
    return ".".join(map(str, location))


def _without(entries: list[Any] | dict[str, Any], keys: set[int | str]) -> list[Any] | dict[str, Any]:
    if isinstance(entries, dict):
        return {key: entry for key, entry in entries.items() if key not in keys}
    return [entry for index, entry in enumerate(entries) if index not in keys]


def plain(value: object) -> Any:
    """A value as JSON's own types, with points in their notation."""
    if isinstance(value, Point):
        return str(value)
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if value is None or isinstance(value, str | int | float):
        return value
    return _adapter(cast(type, type(value))).dump_python(value, mode="json")


def given(**fields: object) -> dict[str, Any]:
    """The fields that are not None. A server refuses a field that is newer than itself, even a null one."""
    return {name: value for name, value in fields.items() if value is not None}


def encode(value: object) -> bytes:
    return to_json(plain(value))
