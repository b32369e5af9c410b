"""The whole tree again, from its pages and from the nodes that have been edited since it was packed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from wuzi.records.large.columns import Annotations, Columns, Texts
from wuzi.records.large.shape import Array, Shape, runs
from wuzi.records.move_codes import codes_by_move
from wuzi.records.pages import NODE_COLUMNS, Contents, Linked, NodePage
from wuzi.records.record import Record
from wuzi.records.size_limits import MAX_TREE_DEPTH


def unpack(heading: Record, pages: Sequence[bytes], edits: Mapping[int, Linked]) -> Record:
    """`pages` need not have the index. A node in `edits` is new, or replaces the one with its id."""
    contents = Contents.read(pages[0])
    count = max(contents.nodes, max(edits, default=0) + 1)
    firsts, counts, moves, annotations = _read(contents, pages, count)
    edited, codes = list(edits), codes_by_move(contents.size)
    moves[edited] = [codes[node.color, node.point] for node, _ in edits.values()]
    # A node's children are a run of `slots`. Each id has its own slot, and edited nodes' lists come after.
    lists = [np.array(children, np.int32) for _, children in edits.values()]
    slots = np.concatenate([np.arange(count, dtype=np.int32), *lists])
    counts[edited] = [len(each) for each in lists]
    firsts[edited] = list(accumulate(map(len, lists), initial=count))[:-1]
    order, depths = _depth_first(slots, firsts, counts)
    numbers = np.full(count, -1, np.int32)
    numbers[order] = np.arange(len(order), dtype=np.int32)
    new = Annotations.of(((id, node) for id, (node, _) in edits.items()), contents.size).moved(numbers)
    numbers[edited] = -1
    annotations = Annotations.joined([annotations.moved(numbers), new])
    annotations = annotations.moved(np.arange(len(order), dtype=np.int32))
    return replace(heading, nodes=Columns(contents.size, Shape(depths), moves[order], annotations).as_nodes())


def _read(contents: Contents, pages: Sequence[bytes], count: int) -> tuple[Array, Array, Array, Annotations]:
    firsts, counts, moves = np.zeros(count, np.int32), np.zeros(count, np.int32), np.zeros(count, np.uint16)
    parts, shared = list[Annotations](), dict[str, str]()
    for number in contents.node_pages:
        page = NodePage(pages[number], contents.ids_on(number), contents.size)
        start, stop = page.ids.start, page.ids.stop
        planes = np.frombuffer(page.columns, np.uint8).reshape(-1, stop - start).astype(np.int32)
        _, ahead, counts[start:stop], moves[start:stop] = (
            sum(plane << 8 * place for place, plane in enumerate(planes[low:high]))
            for low, high in pairwise(accumulate(NODE_COLUMNS, initial=0))
        )
        firsts[start:stop] = np.arange(start, stop) + ahead
        # Most labels are the same few texts, which need only one string on a page.
        shared.clear()
        labels = map(shared.setdefault, page.labels, page.labels)
        parts.append(
            Annotations(
                Texts.of(np.array(page.commented) + start, [0] * len(page.comments), page.comments),
                Texts.of(np.array(page.labeled) + start, page.points, labels),
                {start + at: node for at, node in page.rare.items()},
            )
        )
    return firsts, counts, moves, Annotations.joined(parts)


def _depth_first(slots: Array, firsts: Array, counts: Array) -> tuple[Array, Array]:
    """The ids of the nodes that the root leads to, and their depths."""
    levels = [slots[:1]]
    while len(level := slots[runs(firsts[levels[-1]], counts[levels[-1]])]):
        levels.append(level)
        if len(levels) > 2 * MAX_TREE_DEPTH:
            raise ValueError("The edits lead in a circle.")
    # From the leaves up: for each node, the sizes of all the branches before it on its level.
    totals = [np.arange(len(levels[-1]) + 1, dtype=np.int32)]
    for level in levels[-2::-1]:
        children = np.cumsum(np.insert(counts[level], 0, 0), dtype=np.int32)
        totals.append(totals[-1][children] + np.arange(len(level) + 1, dtype=np.int32))
    totals.reverse()
    order, depths = np.zeros(totals[0][-1], np.int32), np.zeros(totals[0][-1], np.uint16)
    places = np.zeros(1, np.int32)
    for depth, (above, level) in enumerate(pairwise(levels), 1):
        before, own = totals[depth], counts[above]
        places = np.repeat(places + 1 - before[np.cumsum(own) - own], own) + before[:-1]
        order[places], depths[places] = level, depth
    return order, depths
