"""The shape of a tree whose nodes are numbered depth first, worked out from their depths alone."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Shape:
    def __init__(self, depths: Array) -> None:
        """`depths` are 16-bit, which NumPy sorts in linear time. Only the first is 0."""
        self.depths = depths

    @cached_property
    def levels(self) -> list[Array]:
        """The nodes at each depth, in order."""
        return groups(self.depths)

    @cached_property
    def parents(self) -> Array:
        """The root's is -1."""
        parents = np.full(len(self.depths), -1, np.int32)
        for depth, level in enumerate(self.levels[1:]):
            # A first child follows its parent, and the others have the parent of the one before them.
            parents[level] = np.maximum.accumulate(np.where(self.depths[level - 1] == depth, level - 1, 0))
        return parents

    @cached_property
    def ends(self) -> Array:
        """For each node, the first one after all that descend from it."""
        ends = np.full(len(self.depths), len(self.depths), np.int32)
        for level in self.levels[1:]:
            inherited = ends[self.parents[level]]
            np.minimum(inherited[:-1], level[1:], out=inherited[:-1])
            ends[level] = inherited
        return ends

    @cached_property
    def main_line(self) -> int:
        """The number of its nodes, which are the first ones."""
        start = self.depths[: int(self.depths.max()) + 1]
        return int(np.count_nonzero(start == np.arange(len(start))))

    def sums_from_root(self, values: Array) -> Array:
        sums = values.astype(np.int32)
        for level in self.levels[1:]:
            sums[level] += sums[self.parents[level]]
        return sums

    def with_descendants(self, chosen: Array) -> Array:
        """Both are masks."""
        reach = np.maximum.accumulate(np.where(chosen, self.ends, 0))
        return reach > np.arange(len(reach), dtype=np.int32)


def groups(values: Array) -> list[Array]:
    """For 0, 1, 2 and so on, the places in `values` that hold it, in order."""
    bounds = np.cumsum(np.bincount(values)).tolist()
    order = np.argsort(values, kind="stable").astype(np.int32)
    return [order[start:stop] for start, stop in pairwise([0, *bounds])]


def runs(starts: Array, lengths: Array) -> Array:
    """The ranges that begin at `starts` and have `lengths`, one after another."""
    offsets = np.cumsum(lengths, dtype=np.int32) - lengths
    spread = np.repeat(starts - offsets, lengths)
    spread += np.arange(len(spread), dtype=np.int32)
    return spread
