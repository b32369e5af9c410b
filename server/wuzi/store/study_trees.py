"""The packed trees of studies' chapters."""

from collections.abc import Collection

from sqlalchemy import and_, delete, insert, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.records.pages import Packed
from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.rows import new_id
from wuzi.store.db.tables.study_trees import study_pages, study_trees

# A tree's id and a page's number.
PageId = tuple[str, int]

_DELETED_AT_ONCE = 100


async def add_tree(connection: AsyncConnection, packed: Packed) -> str:
    """Stores a small tree, and gives its id. A chapter must take it in the same transaction."""
    id = new_id()
    await connection.execute(insert(study_trees).values(id=id, nodes=packed.nodes, bytes=packed.bytes))
    rows = ({"tree_id": id, "number": number, "data": data} for number, data in enumerate(packed.pages))
    await in_pages(connection, insert(study_pages), rows)
    return id


async def delete_tree(connection: AsyncConnection, id: str) -> None:
    await connection.execute(delete(study_trees).where(study_trees.c.id == id))


async def delete_some_pages(connection: AsyncConnection, tree_id: str) -> bool:
    """As many as a short transaction can. Says whether none is left."""
    own = study_pages.c.tree_id == tree_id
    some = select(study_pages.c.number).where(own).limit(_DELETED_AT_ONCE).correlate(None)
    deleted = await connection.execute(delete(study_pages).where(own, study_pages.c.number.in_(some)))
    return deleted.rowcount < _DELETED_AT_ONCE


class TreeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def pages(self, wanted: Collection[PageId]) -> dict[PageId, bytes]:
        numbers = dict[str, list[int]]()
        for tree_id, number in wanted:
            numbers.setdefault(tree_id, []).append(number)
        columns = study_pages.c
        each_tree = (and_(columns.tree_id == id, columns.number.in_(own)) for id, own in numbers.items())
        async with self._database.read() as connection:
            rows = await connection.execute(select(study_pages).where(or_(*each_tree)))
        return {(row.tree_id, row.number): row.data for row in rows}
