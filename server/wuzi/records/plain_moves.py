"""For the writers of formats that hold nothing but alternate moves from an empty board."""

from wuzi.records.errors import RecordError
from wuzi.records.phrases import Phrase, phrase
from wuzi.records.record import Node, Record
from wuzi.rules import Point


def plain_moves(record: Record, format_name: str, *, passes: bool = False) -> list[Node]:
    """The main line's moves, for a format that holds only alternate moves from an empty board."""
    setup, moves = record.setup(), [node for node in record.main_line() if node.color]
    if setup.black or setup.white or len(setup.moves) < len(moves) or setup.first != "black":
        raise cannot_write(phrase("cannot_hold_set_up", format=format_name))
    for number, node in enumerate(moves, 1):
        if node.point is None and not passes:
            raise cannot_write(phrase("cannot_hold_pass", format=format_name), number)
    return moves


def cannot_write(cause: Phrase, move: int | None = None) -> RecordError:
    return RecordError("cannot_write", cause, move=move)


def stones_of(moves: list[Node]) -> list[tuple[Node, Point]]:
    return [(node, node.point) for node in moves if node.point]
