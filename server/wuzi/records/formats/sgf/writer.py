"""Writes SGF FF[4]. What it has no property for goes into private ones, whose names begin with WZ."""

import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import quote

from wuzi.records.errors import damaged, quoted
from wuzi.records.formats.sgf.kept import MARKS, WRITTEN_ANEW, still_holds, usual_wording
from wuzi.records.formats.sgf.points import names_by_point
from wuzi.records.phrases import phrase
from wuzi.records.record import Choice, Label, Node, Property, Record
from wuzi.records.text import one_line, paragraphs
from wuzi.rules import Clocks, Opening, Point, Seat

_NAME = re.compile("[A-Z0-9]{1,40}")
_MARK_NAMES = {symbol: name for name, symbol in MARKS.items()}
NODES_PER_LINE = 12


def write(record: Record) -> str:
    children: list[list[int]] = [[] for _ in record.nodes]
    for index, node in enumerate(record.nodes):
        if node.parent is not None:
            children[node.parent].append(index)
    parts = ["(;", root_text(record), "\n"]
    pending, on_line = _branches(children[0]), 0
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item)
            on_line = 0
            continue
        text = node_text(record, record.nodes[item])
        parts.append(f"\n;{text}" if on_line >= NODES_PER_LINE else f";{text}")
        # An annotated node has the line to itself.
        on_line = on_line % NODES_PER_LINE + 1 if len(text) <= len("B[hh]") else NODES_PER_LINE
        pending += _branches(children[item])
    return "".join(parts) + ")\n"


def _branches(children: list[int]) -> list[int | str]:
    """What follows a node: its children and the parentheses around them, reversed for the stack."""
    if len(children) == 1:
        return [*children]
    return [item for child in reversed(children) for item in (")", child, "\n(")]


def _property(name: str, values: Iterable[str]) -> str:
    written = "".join(_value(value) for value in values if value)
    return written and name + written


def _value(text: str) -> str:
    return f"[{escaped(text)}]"


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def root_text(record: Record) -> str:
    heading, root, usual = _heading(record), record.nodes[0], usual_wording(record)
    kept = tuple(
        each
        for each in root.properties
        if (still_holds(each, record) if each.name in usual else not heading.get(each.name))
    )
    for each in kept:
        heading.pop(each.name, None)
    written = "".join(_property(name, [text]) for name, text in heading.items())
    return "FF[4]GM[4]CA[UTF-8]AP[Wuzi:1]" + written + node_text(record, replace(root, properties=kept))


def _heading(record: Record) -> dict[str, str]:
    usual = usual_wording(record)
    properties = {"SZ": str(record.size), "RU": usual["RU"]}
    for name, text in ("PB", record.black), ("PW", record.white), ("EV", record.event), ("DT", record.date):
        properties[name] = one_line(text)
        if one_line(text) != text:
            properties[f"WZ{name}"] = quote(text, errors="replace")
    return (
        properties
        | usual
        | {
            "WZOPENING": "" if record.opening == Opening.FREE else record.opening,
            "WZFOULS": "" if record.fouls == "refuse" else record.fouls,
            "WZRATED": "1" if record.rated else "",
            "WZSEAT": "1" if record.black_seat else "",
            "WZEND": record.reason or "",
            "WZLEFT": ":".join(_seconds(record.final_clocks, record.black_seat))
            if record.final_clocks
            else "",
        }
    )


def _seconds(clocks: Clocks, black_seat: Seat) -> list[str]:
    """Black's and White's time left, in seconds."""
    times = clocks[black_seat], clocks[1 - black_seat]
    return [f"{time // 1000}.{time % 1000:03}".rstrip("0").rstrip(".") for time in times]


def node_text(record: Record, node: Node) -> str:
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
        text += _labels(node.labels, names)
    if node.comment:
        text += _property("C", [_own_comment(node)])
    if node.properties:
        text += "".join(map(_kept, node.properties))
    return text


def _labels(labels: Iterable[Label], names: dict[Point, str]) -> str:
    values = dict[str, list[str]]()
    for label in labels:
        where, mark = names[label.point], _MARK_NAMES.get(label.text)
        values.setdefault(mark or "LB", []).append(where if mark else f"{where}:{one_line(label.text)}")
    return "".join(_property(name, each) for name, each in values.items())


def _own_comment(node: Node) -> str:
    """The comment without the texts that reading joined to it, which are written under their own names."""
    comment = paragraphs(node.comment)
    if not node.properties:
        return comment
    before, after = (
        "\n".join(
            text
            for name in names
            for kept in node.properties
            if kept.name == name
            for text in kept.values
            if text
        )
        for names in (("N",), ("GC", "CP"))
    )
    return comment.removeprefix(before).removesuffix(after).strip()


def _kept(kept: Property) -> str:
    if kept.name in WRITTEN_ANEW or not _NAME.fullmatch(kept.name):
        raise damaged(phrase("sgf_kept_name", text=quoted(kept.name)))
    return kept.name + "".join(_value(paragraphs(value)) for value in kept.values or [""])


def _choice(choice: Choice, names: dict[Point, str]) -> str:
    return (
        f"{choice.seat}:{choice.color or choice.count or ' '.join(names[point] for point in choice.points)}"
    )
