"""Which of a file's properties are carried along as they are, so that saving it again loses nothing."""

from wuzi.records.formats.sgf.syntax import Properties, RawNode
from wuzi.records.record import Property, Record
from wuzi.records.results import winner_named
from wuzi.records.rule_names import RULE_NAMES, rule_named
from wuzi.records.text import one_line, paragraphs
from wuzi.rules import Opening
from wuzi.rules.events import VOID_REASONS
from wuzi.rules.settings import Clock, DaysPerMove

MARKS = {"TR": "△", "SQ": "□", "CR": "○", "MA": "×"}
# A node's comment is the texts of these, in this order.
COMMENTS = "N", "C", "GC", "CP"
# These are always written from the fields of a node or a record.
WRITTEN_ANEW = frozenset(
    ("B", "W", "AB", "AW", "AE", "PL", "C", "LB", *MARKS, "WZMS", "WZCHOICE", "FF", "GM", "CA", "AP", "SZ")
)
_GAME_INFO = (
    *("PB", "PW", "EV", "DT", "WZPB", "WZPW", "WZEV", "WZDT"),
    *("WZOPENING", "WZFOULS", "WZRATED", "WZSEAT", "WZEND", "WZLEFT"),
)
_ENDINGS = {"resignation": "R", "timeout": "T", "foul": "F", "left": "F"}


def usual_wording(record: Record) -> dict[str, str]:
    """How Wuzi writes the properties that files word in many ways, such as `RE[B+3.5]` or `RU[RIF]`."""
    clock = record.clock
    return {
        "RU": RULE_NAMES[record.rule] if record.rule else one_line(record.foreign_rule),
        "RE": _result(record),
        "TM": str(clock.initial) if clock else "",
        "OT": _overtime(clock) if clock else "",
    }


def _overtime(clock: Clock) -> str:
    if isinstance(clock, DaysPerMove):
        return f"{clock.days} days per move"
    return f"{clock.increment} fischer" if clock.increment else ""


def _result(record: Record) -> str:
    if record.winner is None:
        return "Void" if record.reason in VOID_REASONS else ""
    if record.winner == "draw":
        return "0"
    return f"{record.winner[0].upper()}+{_ENDINGS.get(record.reason or '', '')}"


def drop_game_info(raw_nodes: list[RawNode], info: Properties, record: Record) -> None:
    """Takes out of the nodes what `record` now holds. A file's own wording stays, and moves to the root."""
    usual = usual_wording(record)
    for index, node in enumerate(raw_nodes):
        if node.parent != index - 1:
            break
        for name in [name for name in node.properties if name in _GAME_INFO or name in usual]:
            del node.properties[name]
    for name, text in usual.items():
        if name in info and info[name] != [text] and (record.clock is None or name not in ("TM", "OT")):
            raw_nodes[0].properties[name] = info[name]


def kept_properties(properties: Properties, *, has_clocks: bool) -> tuple[Property, ...]:
    return tuple(
        Property(name, tuple(map(paragraphs, values)))
        for name, values in properties.items()
        if name not in WRITTEN_ANEW and not (has_clocks and name in ("BL", "WL"))
    )


def still_holds(kept: Property, record: Record) -> bool:
    """Whether a file's own wording agrees with the record, which may have been edited since."""
    text = kept.values[0] if kept.values else ""
    if kept.name == "RE":
        return winner_named(text) == record.winner
    if kept.name == "RU":
        rule, opening, foreign = rule_named(text)
        return (rule, foreign) == (record.rule, record.foreign_rule) and opening in (
            Opening.FREE,
            record.opening,
        )
    return record.clock is None or kept.name not in ("TM", "OT")
