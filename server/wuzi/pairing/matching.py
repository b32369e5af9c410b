"""The ways of putting everybody into pairs, cheapest first."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import mul

import rustworkx

Edge = tuple[int, int]  # the lower number first


@dataclass
class Budget:
    """How many more edges may be looked at."""

    edges: int

    @property
    def is_spent(self) -> bool:
        return self.edges <= 0


def cheapest_first(size: int, costs: Mapping[Edge, Sequence[int]], budget: Budget) -> Iterator[list[Edge]]:
    """Perfect matchings of `size` nodes. Their costs are summed item by item, and compared like tuples.

    The first is found whatever the budget. The others are found by Murty's method: what remains is split by
    the first edge in which it differs from the matching just given.
    """
    weights = _weights(size, costs)
    found: list[tuple[int, list[Edge], int, frozenset[Edge]]] = []

    def search(kept: list[Edge], barred: frozenset[Edge]) -> None:
        budget.edges -= len(weights) + size
        taken = {node for edge in kept for node in edge}
        free = [
            (*edge, weight)
            for edge, weight in weights.items()
            if taken.isdisjoint(edge) and edge not in barred
        ]
        matching = kept + _heaviest(size, free)
        if 2 * len(matching) == size:
            heapq.heappush(found, (-sum(weights[edge] for edge in matching), matching, len(kept), barred))

    search([], frozenset())
    while found:
        _, matching, fixed, barred = heapq.heappop(found)
        yield matching
        for index in range(fixed, len(matching) - 1):
            if budget.is_spent:
                return
            search(matching[:index], barred | {matching[index]})


def _weights(size: int, costs: Mapping[Edge, Sequence[int]]) -> dict[Edge, int]:
    """One number for each edge, higher for a lower cost. rustworkx has 127 bits for it."""
    units, ceiling = [], 1
    for items in reversed(list(zip(*costs.values(), strict=True))):
        units.append(ceiling)
        ceiling *= max(items) * (size // 2) + 1
    units.reverse()
    return {edge: ceiling - sum(map(mul, units, cost)) for edge, cost in costs.items()}


def _heaviest(size: int, edges: list[tuple[int, int, int]]) -> list[Edge]:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from(edges)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matching)
