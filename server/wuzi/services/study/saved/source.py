"""A stored chapter's nodes: the edited rows first, and the packed tree behind them."""

from collections.abc import Collection, Mapping, Sequence

from wuzi.records.pages import Linked
from wuzi.services.study.bases import Bases
from wuzi.services.study.saved.tree import Budget, Tree
from wuzi.store.studies.lists import StudyLists
from wuzi.store.studies.nodes import NodeRow, node_row, read_linked
from wuzi.store.studies.values import Chapter
from wuzi.system.pacing import paced

# Moves that were entered together have ids in a row, so this many are fetched along with a node.
_READ_AHEAD = 32


class StoredNodes:
    """For one request."""

    def __init__(self, lists: StudyLists, bases: Bases, chapter: Chapter) -> None:
        self._lists = lists
        self._bases = bases
        self._chapter = chapter
        # None for a node that is known to have no row.
        self._rows = dict[int, str | None]()

    def tree(self, budget: Budget) -> Tree:
        return Tree(self, self._chapter.size, self._chapter.next_node, budget)

    async def nodes(self, ids: Sequence[int]) -> Mapping[int, Linked]:
        if self._chapter.edited_nodes and (unknown := [id for id in ids if id not in self._rows]):
            ahead = range(max(unknown) + 1, max(unknown) + _READ_AHEAD)
            wanted = [*unknown, *(id for id in ahead if id not in self._rows)]
            self._rows |= dict.fromkeys(wanted) | await self._lists.nodes(self._chapter.id, wanted)
        found = {id: read_linked(text) async for id in paced(ids) if (text := self._rows.get(id))}
        packed = [id for id in ids if id not in found]
        return found | await self._bases.nodes(self._chapter.tree_id, packed) if packed else found

    async def with_key(self, key: int, most: int) -> list[int]:
        chapter = self._chapter
        edited = await self._lists.with_key(chapter.id, key, most) if chapter.edited_nodes else []
        return edited + list((await self._bases.find([chapter.tree_id], key, most)).get(chapter.tree_id, ()))

    async def keys_among(self, keys: Collection[int]) -> set[int]:
        chapter = self._chapter
        edited = await self._lists.keys_among(chapter.id, keys) if chapter.edited_nodes else set()
        return edited | await self._bases.keys_among(chapter.tree_id, keys)

    async def changed_rows(self, tree: Tree) -> dict[int, NodeRow]:
        """With their ancestors that have none yet, so that the rows below a deleted node can be found."""
        ids = set(tree.changed)
        for id in tree.changed:
            while (
                (parent := tree[id].node.parent) is not None
                and parent not in ids
                and not self._rows.get(parent)
            ):
                ids.add(id := parent)
        return {id: node_row(tree[id], tree.state(id).key) async for id in paced(sorted(ids))}
