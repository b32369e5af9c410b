import asyncio

import pytest

from wuzi.store.db.database import Unavailable
from wuzi.store.db.shared_read import MAX_CALLERS, SharedRead


class Table:
    """A query sees the rows as they are when it begins, and ends when the test lets it."""

    def __init__(self, rows: dict[int, str]) -> None:
        self.rows = rows
        self.queries = list[list[int]]()
        self.has_begun, self.may_end = asyncio.Event(), asyncio.Event()
        self.is_away = False

    async def read(self, keys: list[int]) -> dict[int, str]:
        self.queries.append(keys)
        found = {key: self.rows[key] for key in keys if key in self.rows}
        self.has_begun.set()
        await self.may_end.wait()
        if self.is_away:
            raise Unavailable("away")
        if "damaged" in found.values():
            raise ValueError("damaged")
        return found


async def test_whoever_asks_during_a_query_shares_the_next_one() -> None:
    table = Table({1: "old", 2: "two"})
    shared = SharedRead(table.read)
    first = shared.get(1)
    await table.has_begun.wait()
    table.rows[1] = "new"
    later = [shared.get(key) for key in (1, 2, 1, 3)]
    table.may_end.set()
    assert await asyncio.gather(first, *later) == ["old", "new", "two", "new", None]
    assert table.queries == [[1], [1, 2, 3]]


async def test_a_damaged_row_or_a_caller_who_gives_up_fails_nobody_else() -> None:
    table = Table({1: "one", 2: "damaged", 3: "three"})
    shared = SharedRead(table.read)
    impatient, one, two, three = (shared.get(key) for key in (1, 1, 2, 3))
    await table.has_begun.wait()
    impatient.cancel()
    table.may_end.set()
    assert [await one, await three] == ["one", "three"]
    with pytest.raises(ValueError, match="damaged"):
        await two


async def test_a_database_that_is_away_is_asked_twice_for_a_whole_crowd() -> None:
    table = Table({1: "one"})
    table.is_away = True
    table.may_end.set()
    shared = SharedRead(table.read)
    outcomes = await asyncio.gather(*map(shared.get, range(5 * MAX_CALLERS)), return_exceptions=True)
    assert all(isinstance(outcome, Unavailable) for outcome in outcomes)
    assert [len(keys) for keys in table.queries] == [MAX_CALLERS, MAX_CALLERS]
    table.is_away = False
    assert await shared.get(1) == "one"


async def test_a_query_that_hangs_holds_up_only_its_own_callers(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("wuzi.store.db.shared_read._STUCK_AFTER", 0)
    table = Table({1: "one", 2: "two"})
    shared = SharedRead(table.read)
    stuck = shared.get(1)
    await table.has_begun.wait()
    hang, table.may_end = table.may_end, asyncio.Event()
    table.may_end.set()
    assert (await shared.get(2), stuck.done()) == ("two", False)
    hang.set()
    assert await stuck == "one"
