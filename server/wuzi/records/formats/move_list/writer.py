"""Writes a game as one unbroken string of moves."""

from wuzi.records.plain_moves import plain_moves
from wuzi.records.read_options import USUAL_SIZE
from wuzi.records.record import Record
from wuzi.records.results import five_maker, five_maker_without_rule
from wuzi.records.rule_names import CARO, RULE_NAMES

NO_MOVES = "# no moves"


def write(record: Record) -> str:
    """One line. It has a comment only if it would otherwise be read as another game."""
    moves = "".join(str(node.point or "pass") for node in plain_moves(record, "A move string", passes=True))
    remarks = [] if record.size == USUAL_SIZE else [f"{record.size}x{record.size}"]
    if five_maker_without_rule(record) != five_maker(record):
        remarks.append(RULE_NAMES[record.rule] if record.rule else CARO)
    start = [moves, "#"] if moves and remarks else [moves or NO_MOVES]
    return " ".join(start + remarks) + "\n"
