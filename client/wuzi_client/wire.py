"""To and from JSON."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from wuzi.rules import Point
from wuzi_client.errors import IncompatibleServer

T = TypeVar("T")


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def parse(kind: type[T], value: object) -> T:
    """Fields that a later server has added are ignored."""
    try:
        return cast(T, _adapter(cast(type, kind)).validate_python(value, extra="ignore"))
    except ValidationError as invalid:
        where = ".".join(map(str, invalid.errors()[0]["loc"]))
        raise IncompatibleServer(f"The server's {kind.__name__} cannot be read, at {where!r}.") from None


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


def encode(value: object) -> bytes:
    return to_json(plain(value))
