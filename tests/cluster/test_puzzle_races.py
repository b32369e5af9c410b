import asyncio

import pytest

from tests.support.puzzle_scene import FOUR_THREE, Solver, four_three, use_stock


@pytest.mark.parametrize("settings", [{"computer": True}])
async def test_two_nodes_share_lines_and_rate_each_first_attempt_once(cluster, monkeypatch):
    others = [four_three(1500, f"b{row}") for row in range(2, 6)]
    use_stock(monkeypatch, FOUR_THREE, *others)
    here = await Solver.user(cluster.a, "ada")
    there, bo = Solver(cluster.b, here.session), await Solver.user(cluster.b, "bo")
    await asyncio.gather(here.get("next"), there.get("next"))
    assert await here.get("daily") == await there.get("daily")

    await (await here.open(FOUR_THREE)).play("k8")
    assert (await (await there.open(FOUR_THREE)).play("k8 l8 k11"))["status"] == "continue"

    await asyncio.gather(*(solver.fail(puzzle) for puzzle in others for solver in (here, there, bo)))
    record = await there.get("record")
    assert (record["tried"], record["rating_change"]) == (4, record["rating"] - 1500)
    assert await cluster.a.sql("SELECT tried FROM puzzles ORDER BY tried") == [
        {"tried": n} for n in (0, 2, 2, 2, 2)
    ]
