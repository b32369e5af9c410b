"""RenLib's .lib: a tree of moves on a 15x15 board, depth first, with two bytes to a node."""

from collections import defaultdict
from typing import NamedTuple

from wuzi.records.decoding import encoding_for
from wuzi.records.errors import RecordError, damaged, too_large
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Label, Node, Record
from wuzi.records.size_limits import MAX_ITEMS
from wuzi.records.text import one_line, paragraphs
from wuzi.records.tree import COLORS, Tree
from wuzi.rules import Point, Rule

SIGNATURE = b"\xffRenLib\xff"

_HEADER_BYTES = 20
_SIZE = 15
_CENTER = b"\x78"
_HAS_SIBLING, _IS_LEAF, _HAS_COMMENT, _HAS_MORE_FLAGS = 0x80, 0x40, 0x20 | 0x08, 0x01
_HAS_LABEL = 0x01
_POINTS = {16 * down + x + 1: Point(x, _SIZE - 1 - down) for x in range(_SIZE) for down in range(_SIZE)}


class _Library(NamedTuple):
    """Each node's parent, point and move number, and texts by node. The file may lack node 0, the root."""

    nodes: list[tuple[int, int, int]]
    comments: dict[int, bytes]
    labels: dict[int, bytes]


def read(data: bytes, options: ReadOptions) -> Record:
    return _record(_parse(data, _HEADER_BYTES), options)


def read_without_header(data: bytes, options: ReadOptions) -> Record | None:
    """The oldest libraries have no header, and begin with the center. Only a flawless tree counts as one."""
    if not data.startswith(_CENTER) or 0 not in data:
        return None
    try:
        record = _record(_parse(data, 0), options)
    except RecordError:
        return None
    return None if any(note.code == "variation_cut" for note in record.notes) else record


def _parse(data: bytes, offset: int) -> _Library:
    library = _Library([(-1, 0, 0)], {}, {})
    nodes, forks, parent, start = library.nodes, list[int](), 0, offset
    while offset + 2 <= len(data):
        code, flags = data[offset], data[offset + 1]
        index = 0 if code == 0 and offset == start else len(nodes)
        offset += 2
        if index:
            nodes.append((parent, code, nodes[parent][2] + 1))
            if index > MAX_ITEMS:
                raise too_large(phrase("limit_nodes", most=MAX_ITEMS))
        has_label = False
        if flags & _HAS_MORE_FLAGS:
            has_label = offset + 1 < len(data) and bool((data[offset] | data[offset + 1]) & _HAS_LABEL)
            offset += 2
        if flags & _HAS_COMMENT:
            library.comments[index], offset = _string(data, offset)
        if has_label:
            library.labels[index], offset = _string(data, offset)
        if flags & _HAS_SIBLING:
            forks.append(parent)
        if not flags & _IS_LEAF:
            parent = index
        elif forks:
            parent = forks.pop()
        elif data[offset:].strip(b"\x00\x1a"):
            raise damaged(phrase("lib_goes_on", offset=offset))
        else:
            return library
    if len(data) == start:
        return library
    raise damaged(phrase("lib_cut_short", offset=len(data)))


def _string(data: bytes, offset: int) -> tuple[bytes, int]:
    """A string and the offset after it. Strings end with a zero byte, and are padded to an even length."""
    end = data.find(0, offset)
    if end < 0:
        raise damaged(phrase("lib_text", offset=offset))
    return data[offset:end], end + 2 - (end - offset) % 2


def _record(library: _Library, options: ReadOptions) -> Record:
    texts = b"\n".join([*library.comments.values(), *library.labels.values()])
    encoding, guessed = encoding_for(texts, options.encoding)
    # A move's label is shown on its point before it is played.
    labels = defaultdict[int, list[Label]](list)
    for index, raw in library.labels.items():
        parent, code, _ = library.nodes[index]
        if code in _POINTS and (text := one_line(raw.decode(encoding, "replace"))):
            labels[parent].append(Label(_POINTS[code], text))
    comments = {
        index: paragraphs(raw.decode(encoding, "replace").replace("\x08", "\n"))
        for index, raw in library.comments.items()
    }
    tree = Tree(_SIZE)
    indexes = {0: tree.add(Node(comment=comments.get(0, ""), labels=tuple(labels[0])))}
    for index, (raw_parent, code, move) in enumerate(library.nodes):
        if raw_parent not in indexes:
            continue
        parent, color, point = indexes[raw_parent], COLORS[1 - move % 2], _POINTS.get(code)
        try:
            if code and not point:
                raise damaged(phrase("lib_point", text=f"{code:#04x}"), move=move)
            if index in comments or index in labels:
                comment, marks = comments.get(index, ""), tuple(labels[index])
                node = Node(parent=parent, color=color, point=point, comment=comment, labels=marks)
                indexes[index] = tree.add(node)
            else:
                indexes[index] = tree.add_move(parent, color, point)
        except RecordError as error:
            tree.cut(parent, error)
    return Record(
        size=_SIZE, rule=options.rule or Rule.RENJU, nodes=tuple(tree.nodes), notes=tree.notes + guessed
    )
