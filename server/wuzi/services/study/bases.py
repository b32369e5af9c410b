"""Reading the trees that chapters began with, a few pages at a time."""

from collections import OrderedDict
from collections.abc import AsyncIterator, Iterable, Sequence

from wuzi.protocol.errors import Rejection
from wuzi.records.pages import Contents, IndexPage, Linked, NodePage
from wuzi.store.study_trees import PageId, TreeStore
from wuzi.system.pacing import paced

_CACHE_BYTES = 32 * 2**20
_PAGES_AT_A_TIME = 64


class Bases:
    """Pages never change, so each node keeps the ones that it has lately used."""

    def __init__(self, store: TreeStore) -> None:
        self._store = store
        self._cache = OrderedDict[PageId, tuple[Contents | NodePage, int]]()
        self._cached_bytes = 0

    async def nodes(self, tree_id: str, ids: Iterable[int]) -> dict[int, Linked]:
        """Ids that the tree does not have are left out."""
        contents = (await self._contents([tree_id]))[tree_id]
        wanted, found = dict[PageId, list[int]](), dict[int, Linked]()
        for id in ids:
            if 0 <= id < contents.nodes:
                wanted.setdefault((tree_id, contents.page_of(id)), []).append(id)
        async for page_id, page in self._node_pages(list(wanted), contents):
            async for id in paced(wanted[page_id]):
                found[id] = page.node(id)
        return found

    async def find(self, tree_ids: Sequence[str], key: int, most: int) -> dict[str, list[int]]:
        """For each tree that has the position, at most `most` of its nodes.

        The index holds only 40 bits of a key, so now and then a node is of another position.
        """
        found = dict[str, list[int]]()
        wanted = [
            (tree_id, number)
            for tree_id, contents in (await self._contents(tree_ids)).items()
            # Only the first and the last of these pages have other keys.
            for number in contents.pages_with(key)[: 2 + most // 1000]
        ]
        async for (tree_id, _), data in self._load(wanted):
            if ids := IndexPage(data).ids_with(key):
                found[tree_id] = (found.get(tree_id, []) + ids)[:most]
        return found

    async def keys_among(self, tree_id: str, keys: Iterable[int]) -> set[int]:
        """Those that `find` would find a node for."""
        contents, wanted = (await self._contents([tree_id]))[tree_id], dict[PageId, list[int]]()
        for key in keys:
            # A key that is on more than one page is on the last of them.
            for number in contents.pages_with(key)[-1:]:
                wanted.setdefault((tree_id, number), []).append(key)
        found = set[int]()
        async for page_id, data in self._load(list(wanted)):
            found.update(filter(IndexPage(data).ids_with, wanted[page_id]))
        return found

    async def without_index(self, tree_id: str) -> AsyncIterator[bytes]:
        """The pages that `wuzi.records.unpacking` needs."""
        contents = (await self._contents([tree_id]))[tree_id]
        async for _, data in self._load([(tree_id, at) for at in (0, *contents.node_pages)]):
            yield data

    async def _contents(self, tree_ids: Sequence[str]) -> dict[str, Contents]:
        found = {id: page for id in tree_ids if isinstance(page := self._cached((id, 0)), Contents)}
        async for page_id, data in self._load([(id, 0) for id in tree_ids if id not in found]):
            contents = found[page_id[0]] = Contents.read(data)
            self._keep(page_id, contents, 500 + 40 * (len(contents.first_ids) + len(contents.first_keys)))
        return found

    async def _node_pages(
        self, wanted: list[PageId], contents: Contents
    ) -> AsyncIterator[tuple[PageId, NodePage]]:
        missing = list[PageId]()
        for page_id in wanted:
            if isinstance(page := self._cached(page_id), NodePage):
                yield page_id, page
            else:
                missing.append(page_id)
        async for page_id, data in self._load(missing):
            page = NodePage(data, contents.ids_on(page_id[1]), contents.size)
            self._keep(page_id, page, 1000 + page.weight)
            yield page_id, page

    async def _load(self, wanted: list[PageId]) -> AsyncIterator[tuple[PageId, bytes]]:
        for start in range(0, len(wanted), _PAGES_AT_A_TIME):
            some = wanted[start : start + _PAGES_AT_A_TIME]
            pages = await self._store.pages(some)
            if not pages.keys() >= set(some):
                raise Rejection("chapter_not_found", "That chapter has just been deleted.")
            async for page_id in paced(some):
                yield page_id, pages[page_id]

    def _cached(self, page_id: PageId) -> Contents | NodePage | None:
        if page_id not in self._cache:
            return None
        self._cache.move_to_end(page_id)
        return self._cache[page_id][0]

    def _keep(self, page_id: PageId, page: Contents | NodePage, weight: int) -> None:
        if page_id not in self._cache:
            self._cache[page_id] = page, weight
            self._cached_bytes += weight
        while self._cached_bytes > _CACHE_BYTES:
            self._cached_bytes -= self._cache.popitem(last=False)[1][1]
