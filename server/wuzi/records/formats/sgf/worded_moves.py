"""Resignations and swaps that are written as moves, `B[resign]` and `W[swap]`, as Little Golem does."""

from dataclasses import replace

from wuzi.records.formats.sgf.syntax import RawNode
from wuzi.records.phrases import phrase
from wuzi.records.record import Record, Winner, note

_WORDS = "resign", "swap"
_OTHER = {"B": "W", "W": "B"}
_WINNERS: dict[str, Winner] = {"B": "black", "W": "white"}
_OTHER_WINNER: dict[Winner | None, Winner] = {"black": "white", "white": "black"}


def without_worded_moves(raw_nodes: list[RawNode], record: Record) -> Record:
    """Turns such moves into nodes with no move, and gives the record with what those of the main line say.

    A swap takes a turn. If the other letter moves next, the letters stand for the seats, so from there on
    each means the other color.
    """
    if not any(node.point.lower() in _WORDS for node in raw_nodes if len(node.point) > 2):
        return record
    swaps = dict[int, str]()
    flipped, is_main, ends_flipped, loser = set[int](), True, False, ""
    for index, node in enumerate(raw_nodes):
        is_main = is_main and node.parent == index - 1
        follows_swap = node.parent in swaps and node.color == _OTHER[swaps[node.parent]]
        if (node.parent in flipped) != follows_swap:
            flipped.add(index)
        word = node.point.lower()
        color = _OTHER.get(node.color, "") if index in flipped else node.color
        if word == "swap":
            swaps[index] = node.color
            node.properties.setdefault("C", []).append("Swap")
        if is_main:
            ends_flipped, loser = index in flipped, color if word == "resign" else loser
        raw_nodes[index] = node._replace(color="", point="") if word in _WORDS else node._replace(color=color)
    if ends_flipped:
        record = _with_seats_swapped(record)
    if loser and record.winner in (None, winner := _WINNERS[_OTHER[loser]]):
        return replace(record, winner=winner, reason="resignation")
    return record


def _with_seats_swapped(record: Record) -> Record:
    record = replace(record, black=record.white, white=record.black, black_seat=1)
    if record.winner not in _OTHER_WINNER:
        return record
    doubt = note("result_doubtful", phrase("swapped_score"))
    return replace(record, winner=_OTHER_WINNER[record.winner], notes=(*record.notes, doubt))
