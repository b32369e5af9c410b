"""What the fit adjusts. Each row of the network is the sum of a few terms, which it shares with rows like it.

A rare line thus learns from the common ones that look the same near the point, and a window's mirror image
has the same weights.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wuzi.engine.lines import OTHER, OWN, REACH, line_cells
from wuzi.engine.shapes import PATTERN_SHAPES, SHAPES, WIN_CONDITIONS
from wuzi.engine.state import CHANNELS, EMPTY, PATTERNS, WALL, WINDOW_KINDS
from wuzi.engine.weights import TABLES

from .gradient import STARTS


class _Family(NamedTuple):
    """Rows of `table` that have the same key share a term. With no keys, each row has its own.

    Terms start around `mean` and move at `rate` times the usual pace.
    """

    table: str
    keys: np.ndarray | None = None
    spread: float = 0
    mean: float = 0
    rate: float = 1
    decay: float = 0.01


class Terms(NamedTuple):
    """Term `members[i]` is part of row `rows[i]`. The other fields have an entry for each term."""

    rows: np.ndarray
    members: np.ndarray
    first_values: np.ndarray
    rates: np.ndarray
    decays: np.ndarray


def new_terms(rng: np.random.Generator) -> Terms:
    starts, parts, count = dict(zip(TABLES, STARTS, strict=False)), [], 0
    for family in _families():
        rows = np.arange(np.prod(TABLES[family.table], dtype=int))
        keys, members = np.unique(rows if family.keys is None else family.keys.ravel(), return_inverse=True)
        values = rng.normal(family.mean, family.spread, (len(keys), CHANNELS))
        rates, decays = (np.full(len(keys), number) for number in (family.rate, family.decay))
        parts.append(Terms(starts[family.table] + rows, count + members, values, rates, decays))
        count += len(keys)
    terms = Terms(*map(np.concatenate, zip(*parts, strict=True)))
    in_order = np.argsort(terms.rows, kind="stable")
    return terms._replace(rows=terms.rows[in_order], members=terms.members[in_order])


def _families() -> Iterator[_Family]:
    yield from _pattern_families("own_pattern", 0.15)
    yield from _pattern_families("other_pattern", 0.03)
    yield from _line_families()
    yield from _window_families()
    yield _Family("hidden", spread=0.04, rate=0.3)
    yield _Family("hidden_bias")
    yield _Family("hidden_bias", np.zeros(WIN_CONDITIONS**2), mean=0.3)
    yield _Family("value", spread=0.15, rate=0.5)
    yield _Family("move_bias", mean=0.3)
    yield _Family("move_in", spread=0.5)
    yield _Family("nearness")
    yield _Family("aim_bias", spread=0.2)
    yield _Family("aim", spread=0.01, rate=0.3)


def _pattern_families(table: str, spread: float) -> Iterator[_Family]:
    first, second, third, fourth = np.tile(PATTERN_SHAPES, (WIN_CONDITIONS, 1)).T
    condition = np.repeat(np.arange(WIN_CONDITIONS), PATTERNS)
    best_two = first * SHAPES + second
    for keys in first, second:
        yield _Family(table, keys, spread, rate=0.5, decay=0.02)
    for keys in best_two, best_two * SHAPES + third, third * SHAPES + fourth, best_two * SHAPES + condition:
        yield _Family(table, keys, 0.03, rate=0.5, decay=0.02)


def _line_families() -> Iterator[_Family]:
    def keys_of(halves: np.ndarray) -> np.ndarray:
        return np.asarray(np.sort(halves @ 4 ** np.arange(halves.shape[2]), axis=1) @ [1, 4**REACH])

    cells = line_cells()
    yield _Family("line", rate=0.5, decay=0.2)
    for reach in range(1, REACH):
        yield _Family("line", keys_of(cells[:, :, :reach]), 0.03, rate=0.5, decay=0.02)
    for stone in OWN, OTHER:
        is_cut_off = np.logical_or.accumulate((cells != EMPTY) & (cells != stone), axis=2)
        yield _Family("line", keys_of(np.where(is_cut_off, WALL, cells)), 0.03, rate=0.5, decay=0.02)


def _window_families() -> Iterator[_Family]:
    kinds, places = np.arange(WINDOW_KINDS)[:, None], np.arange(5)
    stones = kinds >> places & 1
    mirrored = kinds & ~31 | (stones @ 2 ** places[::-1])[:, None]
    side_and_count = kinds >> 6 << 3 | stones.sum(axis=1, keepdims=True)
    yield _Family("window_bias", np.minimum(kinds, mirrored), 0.1)
    yield _Family("window_bias", side_and_count, 0.1)
    for table, spread in ("window_in", 0.3), ("window_out", 0.1):
        # The second term is shared by straight and diagonal windows.
        for bits in -1, ~32:
            keys = np.minimum((kinds & bits) * 5 + places, (mirrored & bits) * 5 + 4 - places)
            yield _Family(table, keys, 0.07, decay=0.02)
        yield _Family(table, side_and_count.repeat(5), spread)
