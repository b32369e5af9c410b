"""The refusal of Go, Pente, Connect6 and chess, which share boards and file formats with five in a row."""

from collections.abc import Sequence

from wuzi.records.errors import RecordError
from wuzi.records.phrases import phrase
from wuzi.records.record import Node
from wuzi.rules import Color


def other_game(name: str, line: int | None = None) -> RecordError:
    return RecordError("other_game", phrase("other_game", game=name), line)


def is_connect6(line: Sequence[Node]) -> bool:
    """One black stone, and then two stones at every turn."""
    colors = [node.color for node in line if node.color]
    return len(colors) >= 5 and all(
        (color is Color.BLACK) == (index % 4 in (0, 3)) for index, color in enumerate(colors)
    )
