"""Splits a library into its nodes and their texts, and finds each node's depth."""

from array import array
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wuzi.records.errors import RecordError, damaged
from wuzi.records.large.shape import Array, groups
from wuzi.records.large.sound_lines import check_count, checked_depths
from wuzi.records.phrases import phrase
from wuzi.records.progress import Progress

_HAS_SIBLING, _IS_LEAF, _HAS_COMMENT, _HAS_MORE_FLAGS = 0x80, 0x40, 0x20 | 0x08, 0x01
_HAS_LABEL = 0x01
_IS_LONGER = bytes(bool(flags & (_HAS_COMMENT | _HAS_MORE_FLAGS)) for flags in range(256))
_REPORT_EVERY = 1 << 18


@dataclass
class Strings:
    """`text` holds one for each of the `nodes`, with the zero byte that ends it."""

    nodes: "array[int]" = field(default_factory=lambda: array("i"))
    text: bytearray = field(default_factory=bytearray)


class Library(NamedTuple):
    """The nodes as the file numbers them. Those with no parent have depth 1."""

    codes: Array
    depths: Array
    comments: Strings
    labels: Strings


def parse(data: bytes, start: int, progress: Progress) -> Library:
    scan = _Scan(data, start)
    failure = scan.run(progress)
    codes, flags = np.frombuffer(scan.pairs, np.uint8).reshape(-1, 2).T
    has_sibling, is_leaf = flags & _HAS_SIBLING > 0, flags & _IS_LEAF > 0
    # The forks that still have a branch to come, after each node. The last leaf finds none.
    waiting = np.cumsum(has_sibling.view(np.int8) - is_leaf.view(np.int8), dtype=np.int32)
    count = int((waiting < 0).argmax()) + 1 if waiting.min(initial=0) < 0 else 0
    if not count and len(data) != start:
        raise failure or damaged(phrase("lib_cut_short", offset=len(data)))
    if data[(end := scan.offset_after(count)) :].strip(b"\x00\x1a"):
        raise damaged(phrase("lib_goes_on", offset=end))
    check_count(count)
    depths = _depths(has_sibling[:count], is_leaf[:count], waiting[:count])
    return Library(codes[:count], depths, scan.comments, scan.labels)


class _Scan:
    """Takes the texts out, which leaves two bytes for each node. Bare nodes are passed over in one step."""

    def __init__(self, data: bytes, start: int) -> None:
        self._data, self._start = data, start
        self.pairs, self.comments, self.labels = bytearray(), Strings(), Strings()
        # The nodes that are longer than two bytes, and where each ends.
        self._longer, self._ends = array("i"), array("i")

    def run(self, progress: Progress) -> RecordError | None:
        """A text with no end is no error yet, since the tree may have ended before it."""
        data, pairs, comments, labels = self._data, self.pairs, self.comments, self.labels
        find_longer, find = data[1::2].translate(_IS_LONGER).find, data.find
        # What follows a node, by whether it has a comment and whether it has a label.
        following = ((), (labels,)), ((comments,), (comments, labels))
        offset, count, report_at = self._start, 0, _REPORT_EVERY
        while (word := find_longer(1, offset >> 1)) >= 0:
            at = 2 * word + 2
            flags, index = data[at - 1], count + word - (offset >> 1)
            bare, offset, has_label = data[offset:at], at, False
            if flags & _HAS_MORE_FLAGS:
                offset += 2
                has_label = offset <= len(data) and bool((data[at] | data[at + 1]) & _HAS_LABEL)
            for strings in following[flags & _HAS_COMMENT > 0][has_label]:
                if not (end := find(0, offset) + 1):
                    pairs += bare[:-2]
                    return damaged(phrase("lib_text", offset=offset))
                strings.nodes.append(index)
                strings.text += data[offset:end]
                offset = end + (end & 1)
            pairs += bare
            count = index + 1
            self._longer.append(index)
            self._ends.append(offset)
            if offset > report_at:
                report_at = offset + _REPORT_EVERY
                progress(min(1, offset / len(data)))
        pairs += data[offset : len(data) & ~1]
        return None

    def offset_after(self, count: int) -> int:
        """Where the first `count` nodes end."""
        if place := bisect_left(self._longer, count):
            return self._ends[place - 1] + 2 * (count - 1 - self._longer[place - 1])
        return self._start + 2 * count


def _depths(has_sibling: Array, is_leaf: Array, waiting: Array) -> Array:
    """Each node is one deeper than the one before it, unless that was a leaf.

    A leaf with no sibling to come ends a run of last children. The run began at a node that has a sibling to
    come, which is next. All nodes of a run leave the same number of forks waiting until then.
    """
    steps = (~is_leaf).astype(np.int32)
    in_runs = np.flatnonzero(~(has_sibling & is_leaf)).astype(np.int32)
    for group in groups(checked_depths(waiting[in_runs] + is_leaf[in_runs])):
        nodes = in_runs[group]
        leaves = np.flatnonzero(is_leaf[nodes])
        steps[nodes[leaves]] = 1 - np.diff(leaves, prepend=-1)
    return checked_depths(np.cumsum(steps, dtype=np.int32) - steps + 1)
