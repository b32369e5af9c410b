import asyncio

from wuzi.system.pacing import FewPerTurn, OnePerTurn


async def test_waiters_go_on_in_order_with_a_turn_for_others_between_them():
    turns, seen = OnePerTurn(), []

    async def wait(name):
        await turns.wait()
        seen.append(name)

    waiters = [asyncio.create_task(wait(name)) for name in "abcd"]
    await asyncio.sleep(0)
    waiters[1].cancel()
    while not waiters[-1].done():
        seen.append(" ")
        await asyncio.sleep(0)
    assert "".join(seen).split() == ["a", "c", "d"]


async def test_a_few_are_called_in_each_turn_and_none_is_left_behind():
    turns, seen = FewPerTurn(3), []
    for name in "abcdefg":
        turns.call(lambda name=name: seen.append(name))
    for _ in range(4):
        await asyncio.sleep(0)
        seen.append(" ")
    assert "".join(seen).split() == ["abc", "def", "g"]
