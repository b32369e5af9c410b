"""What the properties of SGF's nodes mean: moves, set-up stones, marks, times and choices."""

import re
from dataclasses import replace

from wuzi.records.errors import RecordError, damaged, quoted
from wuzi.records.formats.sgf.kept import COMMENTS, MARKS, kept_properties
from wuzi.records.formats.sgf.points import points_by_name
from wuzi.records.formats.sgf.syntax import Properties, RawNode
from wuzi.records.phrases import phrase
from wuzi.records.record import Choice, Label, Node
from wuzi.records.text import LineCounter, one_line, paragraphs
from wuzi.records.tree import Tree
from wuzi.rules import SEATS, Clocks, Color, Point, Seat

_COLORS = {"B": Color.BLACK, "W": Color.WHITE, "1": Color.BLACK, "2": Color.WHITE}
_SECONDS = re.compile(r"([0-9]{1,12})(?:\.([0-9]{0,3})[0-9]*)?")
_CHOICE = re.compile(r"([01]):\s*(?:(black|white)|([1-9][0-9]{0,2})|([a-z ]+))")


def clocks_from(black: str, white: str, black_seat: Seat) -> Clocks | None:
    """Two players' seconds, as milliseconds by seat."""
    matches = [_SECONDS.fullmatch(text.strip()) for text in (black, white)]
    times = [int(match[1] + (match[2] or "").ljust(3, "0")) for match in matches if match]
    return (times[black_seat], times[1 - black_seat]) if len(times) == 2 else None


def first_value(properties: Properties, name: str) -> str:
    return properties[name][0] if name in properties else ""


class NodeReader:
    def __init__(self, size: int, black_seat: Seat, *, is_ours: bool) -> None:
        self.tree = Tree(size)
        self._points, self._black_seat, self._is_ours = points_by_name(size), black_seat, is_ours

    def read(self, raw_nodes: list[RawNode], lines: LineCounter) -> tuple[Node, ...]:
        tree, points = self.tree, self._points
        # Maps each raw node's index to its index in the tree. A node that was cut has no entry, so its
        # descendants are skipped too.
        indexes: dict[int, int | None] = {-1: None}
        for raw_index, (raw_parent, offset, letter, name, properties) in enumerate(raw_nodes):
            if raw_parent not in indexes:
                continue
            parent = indexes[raw_parent]
            try:
                point = (points.get(name) or self._unusual_move(name, parent)) if letter else None
                color = _COLORS.get(letter)
                if properties:
                    indexes[raw_index] = tree.add(self._annotated(parent, color, point, properties))
                elif color and parent is not None:
                    indexes[raw_index] = tree.add_move(parent, color, point)
                else:
                    indexes[raw_index] = tree.add(Node(parent=parent))
            except RecordError as error:
                error.line = lines.at(offset)
                tree.cut(parent, error)
        # Some programs end every game with an empty node.
        while tree.nodes[-1] == Node(parent=len(tree.nodes) - 2):
            tree.nodes.pop()
        return tuple(tree.nodes)

    def alone(self, raw: RawNode) -> Node:
        """A node that is not put in the tree, and so has no parent."""
        point = self._unusual_move(raw.point, None) if raw.color else None
        return self._annotated(None, _COLORS.get(raw.color), point, raw.properties)

    def _unusual_move(self, value: str, parent: int | None) -> Point | None:
        name = value.strip().lower()
        if name in self._points or name in ("", "tt", "pass"):
            return self._points.get(name)
        raise self._no_point(value, None if parent is None else self.tree.next_move(parent))

    def _no_point(self, value: str, move: int | None = None) -> RecordError:
        size = self.tree.size
        return damaged(phrase("sgf_point", text=quoted(value), size=size), move=move)

    def _point(self, value: str) -> Point:
        if point := self._points.get(value.strip().lower()):
            return point
        raise self._no_point(value)

    def _stones(self, properties: Properties, name: str) -> tuple[Point, ...]:
        """A list of points, in which `aa:cc` is a rectangle."""
        points = dict[Point, None]()
        for value in filter(str.strip, properties.get(name, ())):
            points |= dict.fromkeys(self._rectangle([self._point(corner) for corner in value.split(":", 1)]))
        return tuple(points)

    def _rectangle(self, corners: list[Point]) -> list[Point]:
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
        self.tree.reserve(len(columns) * len(rows) - 1)
        return [Point(x, y) for x in columns for y in rows]

    def _annotated(
        self, parent: int | None, color: Color | None, point: Point | None, properties: Properties
    ) -> Node:
        texts = [text for name in COMMENTS for text in properties.get(name, ())]
        comment = "\n".join(filter(None, map(paragraphs, texts)))
        spent = first_value(properties, "WZMS").strip()
        if color and not self._is_ours and re.fullmatch(r"[0-9]{1,15}ms", comment, re.IGNORECASE):
            comment, spent = "", comment[:-2]
        clocks = None
        if "BL" in properties:
            clocks = clocks_from(
                first_value(properties, "BL"), first_value(properties, "WL"), self._black_seat
            )
        node = Node(
            parent=parent,
            color=color,
            point=point,
            to_move=_COLORS.get(first_value(properties, "PL").strip().upper()[:1]),
            comment=comment,
            labels=self._labels(properties),
            choices=tuple(map(self._choice, properties.get("WZCHOICE", ()))),
            spent=int(spent) if spent and re.fullmatch("[0-9]{1,15}", spent) else None,
            clocks=clocks,
            properties=kept_properties(properties, has_clocks=clocks is not None),
        )
        if properties.keys().isdisjoint(("AB", "AW", "AE")):
            return node
        black, white, cleared = (self._stones(properties, name) for name in ("AB", "AW", "AE"))
        # In SGF a set-up stone replaces whatever was there.
        replaced = [
            point for point in black + white if parent is not None and self.tree.has_stone(parent, point)
        ]
        return replace(node, black=black, white=white, cleared=tuple(dict.fromkeys((*cleared, *replaced))))

    def _labels(self, properties: Properties) -> tuple[Label, ...]:
        labels = []
        for name, values in properties.items():
            for value in values if name == "LB" or name in MARKS else ():
                where, _, text = value.partition(":")
                if (point := self._points.get(where.lower())) is None:
                    continue
                if name in MARKS:
                    marked = self._rectangle([point, self._points.get(text.lower(), point)])
                    labels += [Label(each, MARKS[name]) for each in marked]
                elif text := one_line(text):
                    labels.append(Label(point, text))
        return tuple(labels)

    def _choice(self, value: str) -> Choice:
        match = _CHOICE.fullmatch(value.strip().lower())
        if match is None or int(match[3] or 0) > self.tree.size**2:
            raise damaged(phrase("sgf_choice", text=quoted(value)))
        seat, color, count, points = match.groups("")
        return Choice(
            SEATS[int(seat)],
            Color(color) if color else None,
            int(count) if count else None,
            tuple(map(self._point, points.split())),
        )
