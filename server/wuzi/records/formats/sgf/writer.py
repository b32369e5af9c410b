"""Writes SGF FF[4]. What it has no property for goes into private ones, whose names begin with WZ."""

from collections.abc import Iterable
from urllib.parse import quote

from wuzi.records.formats.sgf.points import names_by_point
from wuzi.records.record import Choice, Node, Record
from wuzi.records.rule_names import RULE_NAMES
from wuzi.records.text import one_line, paragraphs
from wuzi.rules import Clocks, Opening, Point, Seat
from wuzi.rules.events import VOID_REASONS

_ENDINGS = {"resignation": "R", "timeout": "T", "foul": "F", "left": "F"}
_NODES_PER_LINE = 12


def write(record: Record) -> str:
    children: list[list[int]] = [[] for _ in record.nodes]
    for index, node in enumerate(record.nodes):
        if node.parent is not None:
            children[node.parent].append(index)
    parts = ["(;", _heading(record), _node(record, record.nodes[0]), "\n"]
    pending, on_line = _branches(children[0]), 0
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item)
            on_line = 0
            continue
        text = _node(record, record.nodes[item])
        parts.append(f"\n;{text}" if on_line >= _NODES_PER_LINE else f";{text}")
        # An annotated node has the line to itself.
        on_line = on_line % _NODES_PER_LINE + 1 if len(text) <= len("B[hh]") else _NODES_PER_LINE
        pending += _branches(children[item])
    return "".join(parts) + ")\n"


def _branches(children: list[int]) -> list[int | str]:
    """What follows a node: its children and the parentheses around them, reversed for the stack."""
    if len(children) == 1:
        return [*children]
    return [item for child in reversed(children) for item in (")", child, "\n(")]


def _property(name: str, values: Iterable[str]) -> str:
    escaped = "".join(
        "[" + value.replace("\\", "\\\\").replace("]", "\\]") + "]" for value in values if value
    )
    return escaped and name + escaped


def _heading(record: Record) -> str:
    clock = record.clock
    properties = {
        "SZ": str(record.size),
        "RU": RULE_NAMES[record.rule] if record.rule else one_line(record.foreign_rule),
    }
    for name, text in ("PB", record.black), ("PW", record.white), ("EV", record.event), ("DT", record.date):
        properties[name] = one_line(text)
        if one_line(text) != text:
            properties[f"WZ{name}"] = quote(text, errors="replace")
    properties |= {
        "RE": _result(record),
        "TM": str(clock.initial) if clock else "",
        "OT": f"{clock.increment} fischer" if clock and clock.increment else "",
        "WZOPENING": "" if record.opening == Opening.FREE else record.opening,
        "WZFOULS": "" if record.fouls == "refuse" else record.fouls,
        "WZRATED": "1" if record.rated else "",
        "WZSEAT": "1" if record.black_seat else "",
        "WZEND": record.reason or "",
        "WZLEFT": ":".join(_seconds(record.final_clocks, record.black_seat)) if record.final_clocks else "",
    }
    return "FF[4]GM[4]CA[UTF-8]AP[Wuzi:1]" + "".join(
        _property(key, [text]) for key, text in properties.items()
    )


def _result(record: Record) -> str:
    if record.winner is None:
        return "Void" if record.reason in VOID_REASONS else ""
    if record.winner == "draw":
        return "0"
    return f"{record.winner[0].upper()}+{_ENDINGS.get(record.reason or '', '')}"


def _seconds(clocks: Clocks, black_seat: Seat) -> list[str]:
    """Black's and White's time left, in seconds."""
    times = clocks[black_seat], clocks[1 - black_seat]
    return [f"{time // 1000}.{time % 1000:03}".rstrip("0").rstrip(".") for time in times]


def _node(record: Record, node: Node) -> str:
    names, text = names_by_point(record.size), ""
    for name, points in ("AE", node.cleared), ("AB", node.black), ("AW", node.white):
        if points:
            text += _property(name, (names[point] for point in points))
    if node.color:
        text += f"{node.color[0].upper()}[{names[node.point] if node.point else ''}]"
    if node.to_move:
        text += f"PL[{node.to_move[0].upper()}]"
    if node.clocks:
        text += "BL[{}]WL[{}]".format(*_seconds(node.clocks, record.black_seat))
    if node.spent is not None:
        text += f"WZMS[{node.spent}]"
    if node.choices:
        text += _property("WZCHOICE", (_choice(choice, names) for choice in node.choices))
    if node.labels:
        text += _property("LB", (f"{names[label.point]}:{one_line(label.text)}" for label in node.labels))
    if node.comment:
        text += _property("C", [paragraphs(node.comment)])
    return text


def _choice(choice: Choice, names: dict[Point, str]) -> str:
    return (
        f"{choice.seat}:{choice.color or choice.count or ' '.join(names[point] for point in choice.points)}"
    )
