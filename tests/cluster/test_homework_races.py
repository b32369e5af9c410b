import asyncio

import pytest

from tests.support.club import Club
from tests.support.sets import PuzzleSet, Resource, sgf_of_open_threes, solve


@pytest.mark.parametrize("settings", [{"computer": True}])
async def test_two_nodes_check_each_position_once_and_assign_a_repeated_request_once(cluster):
    club = await Club.found(cluster.a)
    (ada,) = await club.admit("ada")
    here = await PuzzleSet.make(cluster.a, club.leader)
    there = PuzzleSet(cluster.b, club.leader, here.path)
    await asyncio.gather(*(made.do("POST", "/file", sgf_of_open_threes([8])) for made in (here, there)))
    await asyncio.gather(here.entries(), there.entries())
    assert [each["flaw"] or each["goal"] for each in await there.entries()] == ["fours", "duplicate"]

    form = {"set": here.id, "due": cluster.a.time.now() + 86_400_000}
    clubs = club, Club(cluster.b, club.leader, club.id)
    first, second = await asyncio.gather(*(each.do("POST", "/homework", form) for each in clubs))
    assert first["id"] == second["id"]

    await solve(cluster.b, ada, first["puzzles"][0]["puzzle"], failures=1)
    (row,) = (await Resource(cluster.a, club.leader, f"/homework/{first['id']}").do("GET", "/table"))["items"]
    assert row["work"][0]["tries"] == 2
