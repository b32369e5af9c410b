"""The rows of a chapter's edited nodes."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.records import Node
from wuzi.records.pages import Linked
from wuzi.store.db.database import in_pages
from wuzi.store.db.tables.studies import study_nodes

_node = study_nodes.c
_LINKED = TypeAdapter(tuple[Node, tuple[int, ...]])
# What a row's other columns and its indexes take, roughly.
_OVERHEAD = 100
# In place of a parent, at the top of a deleted variation that can no longer come back.
_GIVEN_UP = -1
PURGED_AT_ONCE = 1000


class NodeRow(NamedTuple):
    parent: int | None
    position_key: int
    node: str

    @property
    def bytes(self) -> int:
        return _OVERHEAD + len(self.node.encode())


# By the nodes' ids. None stands for no row.
NodeRows = Mapping[int, NodeRow | None]


class Growth(NamedTuple):
    rows: int
    bytes: int


def node_row(linked: Linked, position_key: int) -> NodeRow:
    text = _LINKED.dump_json((linked.node, tuple(linked.children)), exclude_defaults=True)
    return NodeRow(linked.node.parent, position_key, text.decode())


def read_linked(text: str) -> Linked:
    return Linked(*_LINKED.validate_json(text))


async def swap(connection: AsyncConnection, chapter_id: str, rows: NodeRows) -> tuple[NodeRows, Growth]:
    """Puts these rows in place, and gives those that were there."""
    gone = delete(study_nodes).where(_node.chapter_id == chapter_id, _node.id.in_(rows))
    found = await connection.execute(gone.returning(_node.id, _node.parent, _node.position_key, _node.node))
    old = {id: NodeRow(*columns) for id, *columns in found}
    new = {id: row for id, row in rows.items() if row}
    values = (
        row._asdict() | {"chapter_id": chapter_id, "id": id, "bytes": row.bytes} for id, row in new.items()
    )
    await in_pages(connection, insert(study_nodes), values)
    size = sum(row.bytes for row in new.values()) - sum(row.bytes for row in old.values())
    return {id: old.get(id) for id in rows}, Growth(len(new) - len(old), size)


async def purge(connection: AsyncConnection, chapter_id: str, ids: Collection[int]) -> Growth:
    """Gives up these nodes and all below them, and deletes some of the rows that have been given up."""
    own, child = _node.chapter_id == chapter_id, study_nodes.alias().c
    give_up = update(study_nodes).where(own).values(parent=_GIVEN_UP)
    if ids:
        await connection.execute(give_up.where(_node.id.in_(ids)))
    below = select(_node.id).where(own, _node.parent == _GIVEN_UP).cte(recursive=True)
    below = below.union_all(
        select(child.id).where(child.chapter_id == chapter_id, child.parent == below.c.id)
    )
    some = list(await connection.scalars(select(below.c.id).limit(PURGED_AT_ONCE)))
    if not some:
        return Growth(0, 0)
    gone = delete(study_nodes).where(own, _node.id.in_(some)).returning(_node.bytes)
    size = sum(await connection.scalars(gone))
    await connection.execute(give_up.where(_node.parent.in_(some)))
    return Growth(-len(some), -size)
