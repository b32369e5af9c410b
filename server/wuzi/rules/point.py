"""Points, and their notation: `h8` is column h from the left (i is not skipped), row 8 from the bottom."""

import re
from functools import lru_cache
from typing import NamedTuple

from pydantic_core import CoreSchema, core_schema

from wuzi.rules.refusal import Refusal

_NOTATION = re.compile(r"([A-Za-z])([0-9]{1,3})")


class Point(NamedTuple):
    """An intersection, counted from 0 at the bottom left. It need not be on any given board."""

    x: int
    y: int

    @classmethod
    def parse(cls, text: str) -> "Point":
        match = _NOTATION.fullmatch(text)
        if match is None:
            raise Refusal(
                "invalid_point", f"{text[:20]!r} is not a point. Write a column and a row, like h8."
            )
        return cls(ord(match[1].lower()) - ord("a"), int(match[2]) - 1)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.x)}{self.y + 1}"

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: object) -> CoreSchema:
        """In JSON a point is its notation, so the log and the protocol can use the rules' own types."""
        return core_schema.no_info_plain_validator_function(
            lambda value: _parse(str(value)),
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(
                _notation, return_schema=core_schema.str_schema()
            ),
        )


# A set-up has hundreds of points, and a lobby may list hundreds of set-ups.
_parse = lru_cache(maxsize=1024)(Point.parse)
_notation = lru_cache(maxsize=1024, typed=True)(str)
