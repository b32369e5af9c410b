"""Reads the variations of a game that is too large to hold as objects. Its main line is read as usual.

A token is a whole node with the parentheses around it. Most tokens come many times, and are parsed once.
"""

import re
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from wuzi.records.errors import RecordError, damaged, too_large
from wuzi.records.formats.sgf.kept import MARKS
from wuzi.records.formats.sgf.nodes import NodeReader
from wuzi.records.formats.sgf.points import points_by_name
from wuzi.records.formats.sgf.syntax import Game, game_at, unescaped, unexpected
from wuzi.records.large.columns import Annotations, Columns, Texts, has_rare_parts
from wuzi.records.large.shape import Array, Shape, runs
from wuzi.records.large.sound_lines import check_count, checked_depths, without_bad_lines
from wuzi.records.move_codes import codes_by_move, point_code
from wuzi.records.phrases import phrase
from wuzi.records.progress import Progress
from wuzi.records.record import Node, Record
from wuzi.records.size_limits import MAX_ITEMS
from wuzi.records.text import LineCounter, one_line, paragraphs
from wuzi.rules import Color

_AT_A_TIME = 1 << 22
_VALUE = r"[^\\\]]*+(?:\\.[^\\\]]*+)*+"
_NODE = re.compile(
    rf"(?:\(\s*+)?;\s*+(?:(?:[A-Za-z0-9]{{1,40}}+\s*+)?\[{_VALUE}\]\s*+)*+(?:\)\s*+)*+", re.DOTALL
)
# The usual node, which this matches twice as fast.
_BARE_NODE = r"\(?;[BW]\[[a-z][a-z]\]\)*+\n?(?=[(;])"
# With the rest, so that the search never skips text and lands inside a value.
_NODE_OR_REST = re.compile(rf"{_BARE_NODE}|{_NODE.pattern}|.+", re.DOTALL)
_PROPERTY = re.compile(rf"([A-Za-z0-9]*+)\s*+\[({_VALUE})\]", re.DOTALL)
_CLOSING = re.compile(r"(?:\)\s*)*")
_NOT_PLAIN = phrase("limit_plain", most=MAX_ITEMS)


class _Part(NamedTuple):
    """Some nodes, and the parentheses that open before each and close after it."""

    opens: Array
    closes: Array
    moves: Array
    unreadable: Array


def with_variations(
    record: Record, line: Game, text: str, lines: LineCounter, progress: Progress
) -> tuple[Record, int]:
    """`record` has the nodes of `line`. Gives the whole game, and the offset of its end."""
    nodes = [*record.nodes, *(Node(parent=at - 1) for at in range(len(record.nodes), len(line.nodes)))]
    if any(node.black or node.white or node.cleared for node in nodes[1:]):
        raise too_large(_NOT_PLAIN)
    reader = _Reader(text, lines, record, Columns.of(nodes, record.size), line)
    while reader.still_open:
        reader.read_some()
        progress(0.8 * reader.offset / len(text))
    tree, unreadable = reader.tree()
    tree, cuts = without_bad_lines(tree, unreadable, lambda _: reader.errors[0])
    return replace(record, nodes=tree.as_nodes(), notes=record.notes + cuts), reader.offset


class _Reader:
    def __init__(self, text: str, lines: LineCounter, record: Record, main: Columns, line: Game) -> None:
        self._text, self._lines, self._size = text, lines, record.size
        self._nodes = NodeReader(record.size, record.black_seat, is_ours=True)
        opens, closes = np.zeros(len(main), bool), np.zeros(len(main), np.int32)
        opens[np.array(line.forks) + 1] = True
        closing = _CLOSING.match(text, line.end)
        assert closing
        closes[-1] = closing[0].count(")")
        self._parts, self._annotations = (
            [_Part(opens, closes, main.moves, np.zeros_like(opens))],
            [main.annotations],
        )
        self._count, self._labels, self._rare = len(main), 0, 0
        self.offset, self.still_open = closing.end(), len(line.forks) - closes[-1]
        self.errors = list[RecordError]()
        if self.still_open < 0 or np.count_nonzero(opens) != len(line.forks):
            raise too_large(_NOT_PLAIN)

    def read_some(self) -> None:
        tokens, kinds = self._tokens(), _Kinds(self._nodes, self._size)
        numbers = np.fromiter(map(kinds.__getitem__, tokens), np.int32, len(tokens))
        rows = np.array(kinds.rows, np.int32)[numbers]
        still_open = self.still_open + np.cumsum(rows[:, 0] - rows[:, 1])
        count = int((still_open <= 0).argmax()) + 1 if still_open.min() <= 0 else len(tokens)
        numbers, (opens, closes, moves, starts, lengths) = numbers[:count], rows[:count].T
        if still_open[count - 1] < 0:
            end = self.offset + sum(map(len, tokens[:count]))
            raise damaged(phrase("sgf_closed_early"), self._lines.at(end))
        unreadable = np.isin(numbers, list(kinds.errors))
        for at in np.flatnonzero(unreadable).tolist():
            error = kinds.errors[numbers[at]]
            if error.code != "damaged_record" or not self.errors:
                error.line = self._lines.at(self.offset + sum(map(len, tokens[:at])))
                self.errors.append(error)
            if error.code != "damaged_record":
                raise error
        self._parts.append(_Part(opens > 0, closes.copy(), moves.astype(np.uint16), unreadable))
        self._labels += int(lengths.sum())
        check_count(max(self._count + count, self._labels))
        self._annotations.append(added := kinds.annotations(numbers, starts, lengths, self._count))
        self._count += count
        self._rare += len(added.rare)
        if self._rare > MAX_ITEMS:
            raise too_large(phrase("limit_rare", most=MAX_ITEMS))
        self.offset += len("".join(tokens[:count]))
        self.still_open = still_open[count - 1]

    def tree(self) -> tuple[Columns, Array]:
        """The tree, and a mask of the nodes that could not be read."""
        opens, closes, moves, unreadable = map(np.concatenate, zip(*self._parts, strict=True))
        self._parts.clear()
        if (~opens[1:] & (closes[:-1] > 0)).any():
            raise too_large(_NOT_PLAIN)
        shape = Shape(_depths(opens, closes))
        return Columns(self._size, shape, moves, Annotations.joined(self._annotations)), unreadable

    def _tokens(self) -> list[str]:
        # The last is the rest or may have been cut short, and so may the one before it.
        if tokens := _NODE_OR_REST.findall(self._text, self.offset, self.offset + _AT_A_TIME)[:-2]:
            return tokens
        if match := _NODE.match(self._text, self.offset):
            return [match[0]]
        raise unexpected(self._text, self.offset, self._lines)


def _depths(opens: Array, closes: Array) -> Array:
    """Variations make a tree too. A node's depth comes from the lengths of those that it is in."""
    firsts = np.flatnonzero(opens).astype(np.int32)
    nesting = (np.cumsum(opens - closes, dtype=np.int32) + closes)[firsts] - 1
    lengths = np.diff(firsts, append=np.int32(len(opens)))
    return checked_depths(runs(Shape(checked_depths(nesting)).sums_from_root(lengths) - lengths, lengths))


class _Kinds(dict[str, int]):
    """Numbers each token as it is first seen, and keeps what it says."""

    def __init__(self, nodes: NodeReader, size: int) -> None:
        self._nodes, self._size, self._points, self._moves = nodes, size, _points(size), _moves(size)
        # For each: its opening and closing parentheses, its move, and the start and number of its labels.
        self.rows = list[tuple[int, int, int, int, int]]()
        self.errors, self._rare = dict[int, RecordError](), dict[int, Node]()
        self._comments, self._label_points, self._labels = list[str](), list[int](), list[str]()

    def __missing__(self, token: str) -> int:
        number = self[token] = len(self.rows)
        start, body = len(self._labels), token[token.index(";") + 1 : token.rfind("]") + 1]
        if (plain := self._plain(body)) is None:
            del self._labels[start:], self._label_points[start:]
            plain = self._unusual(number, body)
        self._comments.append(plain[1])
        closes = token.count(")", token.rfind("]") + 1)
        self.rows.append((token[0] == "(", closes, plain[0], start, len(self._labels) - start))
        return number

    def annotations(self, numbers: Array, starts: Array, lengths: Array, first: int) -> Annotations:
        """For nodes that are numbered from `first` on."""
        nodes, chosen = np.arange(first, first + len(numbers), dtype=np.int32), runs(starts, lengths)
        comments = Texts(nodes, np.zeros(len(nodes), np.uint16), np.array(self._comments, object)[numbers])
        points, texts = np.array(self._label_points, np.uint16), np.array(self._labels, object)
        rare = np.flatnonzero(np.isin(numbers, list(self._rare))).tolist()
        return Annotations(
            comments.taken(np.array(list(map(bool, self._comments)))[numbers]),
            Texts(np.repeat(nodes, lengths), points[chosen], texts[chosen]),
            {first + at: self._rare[numbers[at]] for at in rare},
        )

    def _plain(self, body: str) -> tuple[int, str] | None:
        """The move and the comment, if there is nothing else but labels and marks."""
        move, comment, name, points = 0, "", "", self._points
        for stated, value in _PROPERTY.findall(body):
            name = stated or name
            if name == "LB" and value[2:3] == ":" and (point := points.get(value[:2])) is not None:
                if text := _label(value[3:]):
                    self._label_points.append(point)
                    self._labels.append(text)
            elif not move and name + value in self._moves and len(name) == 1:
                move = self._moves[name + value]
            elif name == "C" and not comment:
                comment = paragraphs(unescaped(value))
            elif name in MARKS and value in points:
                self._label_points.append(points[value])
                self._labels.append(MARKS[name])
            else:
                return None
        return move, comment

    def _unusual(self, number: int, body: str) -> tuple[int, str]:
        text = f"(;;{body})"
        try:
            _, raw, *more = game_at(text, 0, LineCounter(text)).nodes
            node = self._nodes.alone(raw)
            if more or node.black or node.white or node.cleared:
                raise too_large(_NOT_PLAIN)
        except RecordError as error:
            self.errors[number] = error
            return 0, ""
        self._label_points += [point_code(label.point, self._size) for label in node.labels]
        self._labels += [label.text for label in node.labels]
        if has_rare_parts(node):
            self._rare[number] = replace(node, color=None, point=None, comment="", labels=())
        return codes_by_move(self._size)[node.color, node.point], node.comment


@cache
def _points(size: int) -> dict[str, int]:
    return {name: point_code(point, size) for name, point in points_by_name(size).items()}


@cache
def _moves(size: int) -> dict[str, int]:
    """By the property's name and value together."""
    codes, points = codes_by_move(size), {"": None, **points_by_name(size)}
    return {color[0].upper() + name: codes[color, points[name]] for color in Color for name in points}


@lru_cache(1 << 12)
def _label(value: str) -> str:
    return one_line(unescaped(value))
