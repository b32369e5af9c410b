"""Imports that are under way, and the trees that they have stored for chapters still to come."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import delete, exists, func, insert, select, update

from wuzi.records.pages import Packed
from wuzi.store.db.database import Database, in_pages
from wuzi.store.db.rows import new_id
from wuzi.store.db.tables.studies import study_chapters
from wuzi.store.db.tables.study_trees import study_imports, study_pages, study_trees
from wuzi.store.study_trees import delete_some_pages, delete_tree

_import, _tree = study_imports.c, study_trees.c
_BYTES_AT_ONCE = 256 * 1024

PageRows = list[dict[str, Any]]


class Import(NamedTuple):
    name: str
    stage: str
    percent: int


class ImportStore:
    """An import that has not been heard of `since` an instant has been cut off."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def count(self, user_id: int, since: int) -> int:
        query = select(func.count()).where(_import.user_id == user_id, _import.heard_at >= since)
        async with self._database.read() as connection:
            return await connection.scalar(query) or 0

    async def of_study(self, study_id: str, user_id: int, since: int) -> list[Import]:
        query = select(_import.name, _import.stage, _import.percent).where(
            _import.user_id == user_id, _import.study_id == study_id, _import.heard_at >= since
        )
        async with self._database.read() as connection:
            return [Import(*row) for row in await connection.execute(query.order_by(_import.id))]

    async def begin(self, study_id: str, user_id: int, state: Import, now: int) -> str:
        id = new_id()
        row = state._asdict() | {"id": id, "study_id": study_id, "user_id": user_id, "heard_at": now}
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(insert(study_imports).values(row))
        return id

    async def report(self, id: str, state: Import, now: int) -> bool:
        """False if the import has been given up for lost."""
        change = update(study_imports).where(_import.id == id).values(state._asdict() | {"heard_at": now})
        async with self._database.write(one_statement=True) as connection:
            return bool((await connection.execute(change)).rowcount)

    async def add_trees(self, id: str, trees: Sequence[Packed]) -> list[str]:
        """Gives their ids. They have no pages yet."""
        ids = [new_id() for _ in trees]
        rows = (
            {"id": tree_id, "nodes": tree.nodes, "bytes": tree.bytes, "import_id": id}
            for tree_id, tree in zip(ids, trees, strict=True)
        )
        async with self._database.write() as connection:
            await in_pages(connection, insert(study_trees), rows)
        return ids

    async def add_pages(self, rows: PageRows) -> None:
        async with self._database.write() as connection:
            await in_pages(connection, insert(study_pages), rows)

    async def end(self, id: str) -> None:
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(delete(study_imports).where(_import.id == id))

    async def sweep(self, since: int) -> None:
        """Deletes the trees of imports that are over, unless a chapter has taken them."""
        is_left = _tree.import_id.is_not(None), ~exists().where(_import.id == _tree.import_id)
        is_taken = exists().where(study_chapters.c.tree_id == _tree.id)
        async with self._database.read() as connection:
            if not await connection.scalar(select(exists(study_imports.select()) | exists().where(*is_left))):
                return
        async with self._database.write() as connection:
            await connection.execute(delete(study_imports).where(_import.heard_at < since))
            await connection.execute(update(study_trees).where(*is_left, is_taken).values(import_id=None))
        while True:
            async with self._database.write() as connection:
                if not (id := await connection.scalar(select(_tree.id).where(*is_left, ~is_taken).limit(1))):
                    return
                if await delete_some_pages(connection, id):
                    await delete_tree(connection, id)


def in_batches(trees: Iterable[tuple[str, Packed]]) -> Iterator[PageRows]:
    """The trees' pages, as many at a time as one short transaction can write."""
    rows, size = PageRows(), 0
    for tree_id, tree in trees:
        for number, data in enumerate(tree.pages):
            rows.append({"tree_id": tree_id, "number": number, "data": data})
            if (size := size + len(data)) >= _BYTES_AT_ONCE:
                yield rows
                rows, size = [], 0
    if rows:
        yield rows
