"""What a library's nodes and texts mean."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from wuzi.records.decoding import encoding_for
from wuzi.records.errors import RecordError, damaged, too_large
from wuzi.records.formats.renlib.syntax import Library, Strings, parse
from wuzi.records.large.columns import Annotations, Columns, Texts
from wuzi.records.large.shape import Array, Shape
from wuzi.records.large.sound_lines import without_bad_lines
from wuzi.records.move_codes import FIRST_STONE, point_code
from wuzi.records.phrases import phrase
from wuzi.records.progress import part_of
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Record
from wuzi.records.size_limits import MAX_ITEMS
from wuzi.records.text import one_line, paragraphs
from wuzi.rules import Point, Rule

_SIZE = 15
_POINTS = {16 * down + x + 1: Point(x, _SIZE - 1 - down) for x in range(_SIZE) for down in range(_SIZE)}
# Wuzi's code for each of the file's. -1 makes a move a pass.
_POINT_CODES = np.array(
    [point_code(_POINTS[at], _SIZE) if at in _POINTS else -1 for at in range(256)], np.int16
)


def read_library(data: bytes, start: int, options: ReadOptions) -> Record:
    library = parse(data, start, part_of(options.progress, 0, 0.6))
    codes, depths, added = _with_root(library)
    points, shape = _POINT_CODES[codes], Shape(depths)
    moves = (FIRST_STONE + 2 * points + (depths % 2 == 0)).astype(np.uint16)
    moves[0] = 0
    encoding, guessed = encoding_for(
        bytes((library.comments.text + library.labels.text).replace(b"\0", b"\n")), options.encoding
    )
    count = len(library.codes)
    comments = _texts(
        library.comments, count, lambda raw: paragraphs(raw.decode(encoding, "replace").replace("\x08", "\n"))
    )
    labels = _texts(library.labels, count, lambda raw: one_line(raw.decode(encoding, "replace")))
    options.progress(0.8)
    # A move's label is shown on its point before it is played.
    labels = labels.taken(points[labels.nodes + added] >= 0)
    labeled = labels.nodes + added
    labels = Texts(labeled, points[labeled].astype(np.uint16), labels.texts).moved(shape.parents)
    tree = Columns(
        _SIZE, shape, moves, Annotations(comments._replace(nodes=comments.nodes + added), labels, {})
    )

    def no_point(index: int) -> RecordError:
        return damaged(phrase("lib_point", text=f"{codes[index]:#04x}"))

    tree, cuts = without_bad_lines(tree, (points < 0) & (codes > 0), no_point)
    if tree.items > MAX_ITEMS and not options.large:
        raise too_large(phrase("limit_items", most=MAX_ITEMS))
    return Record(size=_SIZE, rule=options.rule or Rule.RENJU, nodes=tree.as_nodes(), notes=cuts + guessed)


def _with_root(library: Library) -> tuple[Array, Array, int]:
    """The codes and depths from the root on, and how many nodes that has put before the file's own."""
    codes, depths = library.codes, library.depths
    if not len(codes) or codes[0]:
        return np.insert(codes, 0, 0), np.insert(depths, 0, 0), 1
    # A first node with no point is the root. If the file gives it siblings, they are first moves.
    siblings = np.flatnonzero(depths == 1)
    depths[: siblings[1] if len(siblings) > 1 else None] -= 1
    return codes, depths, 0


def _texts(strings: Strings, count: int, decode: Callable[[bytes], str]) -> Texts:
    """Those that say something, of the first `count` nodes. What comes later is padding."""
    nodes = np.array(strings.nodes, np.int32)
    # Most labels are the same few texts, which then share one string.
    decoded = map(lru_cache(1 << 14)(decode), bytes(strings.text).split(b"\0"))
    texts = Texts.of(nodes, np.zeros_like(nodes), decoded)
    return texts.taken((nodes < count) & (texts.texts != ""))
