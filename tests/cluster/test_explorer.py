import asyncio

import pytest

from wuzi.store.explorer import index
from wuzi.store.explorer.played import PlayedGames


@pytest.mark.slow
async def test_each_game_counts_once_though_both_nodes_index_it(cluster, monkeypatch):
    monkeypatch.setattr(index, "POPULAR", 1)
    ada, bo = await cluster.a.user("ada"), await cluster.b.user("bo")
    for moves in "h8 h9 i9", "h8 h7 g7", "h8 i9 j9":
        match = await cluster.pair(ada, bo, moves)
        await match.white.ok("resign", game=match.id)
        await cluster.a.sql("DELETE FROM explorer_backfill")
        await asyncio.gather(*(PlayedGames(node.database).backfill_some() for node in cluster.nodes))
    await cluster.advance(1000)
    for node in cluster.nodes:
        found = (await node.post("/explorer", {"setup": {"moves": ["h8"]}})).json()
        assert [(move["point"], move["games"]) for move in found["moves"]] == [("h9", 2), ("i9", 1)]
        assert len(found["games"]) == 3
