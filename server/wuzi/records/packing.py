"""Turning a record into the pages that `wuzi.records.pages` describes."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from wuzi.records.checking import check
from wuzi.records.errors import too_large
from wuzi.records.large.columns import Annotations, Columns
from wuzi.records.large.keys import position_keys
from wuzi.records.large.shape import Array
from wuzi.records.pages import DROPPED_BITS, ID_BYTES, KEY_BYTES, NODE_COLUMNS, RARE, Contents, Packed
from wuzi.records.phrases import phrase
from wuzi.records.progress import Progress, part_of, unwatched
from wuzi.records.record import Node, Record
from wuzi.records.size_limits import MAX_NODE_TEXT

# A page ends where its nodes weigh this much. A character weighs 1, and a node, comment or label _ITEM.
_PAGE, _ITEM = 1 << 15, 8
_KEYS_ON_A_PAGE = 2048


def pack(record: Record, progress: Progress = unwatched) -> Packed:
    """Raises RecordError if the record is not sound, or if one of its nodes holds too much."""
    check(record)
    tree = Columns.of(record.nodes, record.size)
    # Sorting by parent puts siblings side by side.
    order = np.argsort(tree.shape.parents, kind="stable").astype(np.int32)
    ids = np.empty_like(order)
    ids[order] = np.arange(len(tree), dtype=np.int32)
    first_ids, nodes = zip(*_node_pages(tree, order, ids, part_of(progress, 0, 0.4)), strict=True)
    first_keys, index = zip(*_index_pages(tree, ids, part_of(progress, 0.4, 1)), strict=True)
    contents = Contents(record.size, len(tree), list(first_ids), list(first_keys))
    return Packed(replace(record, nodes=(Node(),)), len(tree), [contents.written(), *nodes, *index])


def _node_pages(tree: Columns, order: Array, ids: Array, progress: Progress) -> Iterator[tuple[int, bytes]]:
    parents = tree.shape.parents
    counts = np.bincount(parents[1:], minlength=len(tree)).astype(np.int32)
    annotations = tree.annotations.moved(ids)
    rare_ids = np.array(sorted(annotations.rare), np.int64)
    for start, stop in pairwise(_page_bounds(annotations, len(tree))):
        nodes, own = order[start:stop], np.arange(start, stop)
        back = np.where(own > 0, own - ids[parents[nodes]], 0)
        ahead = np.where(counts[nodes] > 0, ids.take(nodes + 1, mode="clip") - own, 0)
        columns = map(_by_byte, (back, ahead, counts[nodes], tree.moves[nodes]), NODE_COLUMNS)
        comments, labels = annotations.comments.between(start, stop), annotations.labels.between(start, stop)
        texts = comments.nodes - start, comments.texts, labels.nodes - start, labels.points, labels.texts
        written = json.dumps([each.tolist() for each in texts], ensure_ascii=False, separators=(",", ":"))
        here = rare_ids[slice(*rare_ids.searchsorted([start, stop]))].tolist()
        rare = RARE.dump_json({id - start: annotations.rare[id] for id in here}, exclude_defaults=True)
        yield start, zlib.compress(b"".join([*columns, written.encode(), b"\n", rare]), 1)
        progress(stop / len(tree))


def _page_bounds(annotations: Annotations, count: int) -> list[int]:
    weights = np.zeros(count, np.int64)
    for each in annotations.comments, annotations.labels:
        np.add.at(weights, each.nodes, _ITEM + np.fromiter(map(len, each.texts), np.int64, len(each.texts)))
    for id, node in annotations.rare.items():
        weights[id] += len(RARE.dump_json({0: node}, exclude_defaults=True))
    if weights.max() > MAX_NODE_TEXT + _ITEM:
        raise too_large(phrase("limit_node_text", most=MAX_NODE_TEXT))
    weights += _ITEM
    np.cumsum(weights, out=weights)
    starts = weights.searchsorted(np.arange(_PAGE, weights[-1], _PAGE), "right")
    return sorted({0, *starts.tolist(), count})


def _index_pages(tree: Columns, ids: Array, progress: Progress) -> Iterator[tuple[int, bytes]]:
    # A key and an id share a number, since sorting numbers is several times faster than sorting by them.
    entries, done, id_bits = np.empty(len(tree), np.uint64), 0, 8 * ID_BYTES
    for keys in position_keys(tree):
        part = slice(done, done := done + len(keys))
        entries[part] = keys >> DROPPED_BITS << id_bits | ids[part].astype(np.uint64)
        progress(done / len(tree) / 2)
    entries.sort()
    for start in range(0, len(tree), _KEYS_ON_A_PAGE):
        page = entries[start : start + _KEYS_ON_A_PAGE]
        keys = page >> id_bits
        data = _by_byte(np.diff(keys, prepend=np.uint64(0)), KEY_BYTES) + _by_byte(page, ID_BYTES)
        # Keys are random, so looking for more than runs of one byte would only take time.
        packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
        yield int(keys[0]), packer.compress(data) + packer.flush()
        progress((1 + start / len(tree)) / 2)


def _by_byte(numbers: Array, width: int) -> bytes:
    return numbers.astype("<u8").view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes()
