"""Writes the nodes of a large tree, some thousands at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from wuzi.records.formats.sgf.kept import MARKS
from wuzi.records.formats.sgf.points import names_by_point
from wuzi.records.formats.sgf.writer import NODES_PER_LINE, escaped, node_text, root_text
from wuzi.records.large.columns import Columns, Texts
from wuzi.records.large.shape import Array
from wuzi.records.move_codes import moves_by_code, points_by_code
from wuzi.records.progress import Progress
from wuzi.records.record import Node, Record
from wuzi.records.text import one_line, paragraphs

_AT_A_TIME = 1 << 16
_STARTS = ";", "\n;", "\n(;"
# The places of a node's parts in its text. Each property of labels has one, from _LABELS on.
_MOVE, _LABELS, _COMMENT, _END, _PARTS = 0, 1, 6, 7, 8
_LABEL_NAMES = np.array(["LB", *MARKS], object)
_MARK_NUMBERS = {symbol: number for number, symbol in enumerate(MARKS.values(), 1)}


def write_large(record: Record, progress: Progress) -> Iterator[str]:
    tree = Columns.of(record.nodes, record.size)
    depths, ends = tree.shape.depths, tree.shape.ends
    # An only child follows its parent, and ends where that does. Any other node begins a variation.
    opens = np.zeros(len(tree), bool)
    opens[1:] = (depths[1:] <= depths[:-1]) | (ends[1:] < ends[:-1])
    closes = np.bincount(ends[opens] - 1, minlength=len(tree)).astype(np.uint16)
    starts = np.where(opens, np.uint8(2), depths % NODES_PER_LINE == 0)
    rare = np.array(sorted(tree.annotations.rare), np.int32)
    yield f"(;{root_text(record)}\n"
    for start in range(1, len(tree), _AT_A_TIME):
        nodes = np.arange(start, min(len(tree), start + _AT_A_TIME))
        heads = _heads(record.size)[starts[nodes], tree.moves[nodes]]
        here = rare[slice(*rare.searchsorted([start, nodes[-1] + 1]))]
        heads[here - start] = [_STARTS[starts[index]] + node_text(record, tree[index]) for index in here]
        comments, labels = (
            part.taken(~np.isin(part.nodes, here))
            for part in (each.between(start, nodes[-1] + 1) for each in tree.annotations[:2])
        )
        leaves = nodes[closes[nodes] > 0]
        parts = [
            (nodes * _PARTS + _MOVE, heads),
            _labels(labels, record.size),
            (comments.nodes * _PARTS + _COMMENT, np.fromiter(map(_comment, comments.texts), object)),
            (
                leaves * _PARTS + _END,
                np.array([")" * n for n in range(closes[nodes].max() + 1)], object)[closes[leaves]],
            ),
        ]
        places, texts = map(np.concatenate, zip(*parts, strict=True))
        yield "".join(texts[np.argsort(places, kind="stable")].tolist())
        progress((nodes[-1] + 1) / len(tree))
    yield ")\n"


@cache
def _heads(size: int) -> Array:
    """A node's text up to the end of its move, by how it starts and by the move."""
    record = Record(size=size)
    moves = [node_text(record, Node(color=color, point=point)) for color, point in moves_by_code(size)]
    return np.array([[start + move for move in moves] for start in _STARTS], object)


def _labels(labels: Texts, size: int) -> tuple[Array, Array]:
    kinds = np.array([_MARK_NUMBERS.get(text, 0) for text in labels.texts], np.int32)
    places = labels.nodes * _PARTS + _LABELS + kinds
    order = np.argsort(places, kind="stable")
    places, kinds, labels = places[order], kinds[order], labels.taken(order)
    values = _openings(size)[labels.points] + np.fromiter(map(_label_end, labels.texts), object)
    firsts = np.diff(places, prepend=-1) > 0
    values[firsts] = _LABEL_NAMES[kinds[firsts]] + values[firsts]
    return places, values


@cache
def _openings(size: int) -> Array:
    return np.array([f"[{names_by_point(size)[point]}" for point in points_by_code(size)], object)


@lru_cache(1 << 12)
def _label_end(text: str) -> str:
    return "]" if text in _MARK_NUMBERS else f":{escaped(one_line(text))}]"


def _comment(text: str) -> str:
    return f"C[{escaped(text)}]" if (text := paragraphs(text)) else ""
