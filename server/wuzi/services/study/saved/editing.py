"""Showing a chapter's tree and editing it.

An edit is worked out with no lock held, and saved only if the chapter is still at the version that it read.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import (
    MAX_EDITED_NODES,
    ChapterPath,
    ChapterView,
    CommentEdit,
    Edit,
    LabelEdit,
    MarkEdit,
    PlayEdit,
    VersionedEdit,
)
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.study.bases import Bases
from wuzi.services.study.saved.access import StudyAccess, found_chapter
from wuzi.services.study.saved.edits import Stale, apply
from wuzi.services.study.saved.feed import StudyFeed
from wuzi.services.study.saved.meter import Meter
from wuzi.services.study.saved.quota import Quota
from wuzi.services.study.saved.showing import Heading, show
from wuzi.services.study.saved.source import StoredNodes
from wuzi.services.study.saved.tree import Budget, Changed
from wuzi.store.db.rows import User
from wuzi.store.studies.changes import StudyChange
from wuzi.store.studies.history import History, Place
from wuzi.store.studies.values import Chapter, Study

_TRIES = 8
# So many nodes that are written count as one more edit.
_WRITTEN_PER_ACTION = 10
_MAX_WRITTEN_BYTES = 4_000_000


class StaleEdit(Rejection):
    def __init__(self, message: str, now: ChapterView) -> None:
        super().__init__("stale_edit", message)
        self.now = now


@dataclass(kw_only=True)
class Editing:
    access: StudyAccess
    bases: Bases
    quota: Quota
    meter: Meter
    feed: StudyFeed
    limits: Limits
    # On one node, edits of a chapter take turns and need no second try.
    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def view(
        self, user: User | None, study_id: str, chapter_id: str, asked: ChapterPath, address: str
    ) -> ChapterView:
        study = (await self.access.as_reader(study_id, user)).study
        async with self.meter.reading(address) as budget:
            return await self._show(study, chapter_id, asked, budget)

    async def edit(self, user: User, study_id: str, chapter_id: str, edit: Edit, address: str) -> ChapterView:
        self.limits.study_edits.take(user.id)
        writes = isinstance(edit, CommentEdit | LabelEdit) and bool(edit.text.strip())
        study = await self.access.as_editor(study_id, user, writes=writes)
        await self.quota.look_at_server(afresh=False)
        turn = self._turns.setdefault(f"{study_id} {chapter_id}", asyncio.Lock())
        try:
            async with turn, self.meter.reading(address) as budget:
                asked = await self._carry_out(user, study, chapter_id, edit, budget)
        except Stale as stale:
            async with self.meter.reading(address, may_refuse=False) as budget:
                raise StaleEdit(str(stale), await self._show(study, chapter_id, edit, budget)) from None
        async with self.meter.reading(address, may_refuse=False) as budget:
            return await self._show(study, chapter_id, asked, budget)

    async def _show(self, study: Study, chapter_id: str, asked: ChapterPath, budget: Budget) -> ChapterView:
        for _ in range(_TRIES):
            chapter = await self.access.chapter(study, chapter_id)
            tree = StoredNodes(self.access.lists, self.bases, chapter).tree(budget)
            with suppress(Changed):
                return await show(
                    tree, asked, Heading(chapter.id, chapter.version, chapter.undo, chapter.redo)
                )
        raise _busy()

    async def _carry_out(
        self, user: User, study: Study, chapter_id: str, edit: Edit, budget: Budget
    ) -> ChapterPath:
        """Gives what to show afterwards."""
        for _ in range(_TRIES):
            chapter = await self.access.chapter(study, chapter_id)
            if edit.id in chapter.recent_ids:
                return _after(edit)
            if isinstance(edit, VersionedEdit) and edit.version != chapter.version:
                raise Stale("The chapter has been edited elsewhere. Look at it again first.")
            with suppress(Changed):
                if edit.op in ("undo", "redo"):
                    return await self._step(user, chapter, edit)
                await self._save(user, chapter, edit, budget)
                return _after(edit)
        raise _busy()

    async def _save(self, user: User, chapter: Chapter, edit: Edit, budget: Budget) -> None:
        stored = StoredNodes(self.access.lists, self.bases, chapter)
        after = await apply(tree := stored.tree(budget), edit)
        if not (rows := await stored.changed_rows(tree)):
            return
        if sum(row.bytes for row in rows.values()) > _MAX_WRITTEN_BYTES:
            raise Rejection("too_large", f"One edit may rewrite {_MAX_WRITTEN_BYTES:,} bytes of a chapter.")
        self._charge(user, len(rows))
        place = Place(edit.path[: edit.depth], after, edit.symmetry)
        joins = isinstance(edit, CommentEdit) and edit.continues
        async with self.access.editing(chapter.study_id, user) as change:
            history = await _unchanged(change, chapter)
            await history.add(edit.op, place, rows, tree.cut, joins=joins)
            await self._check_room(change, chapter, history, _takes_away(edit))
            await history.finish(edit.id, tree.next_id, change.now)
        self.feed.tell(chapter.study_id, chapter.id, chapter.version + 1)

    async def _step(self, user: User, chapter: Chapter, edit: Edit) -> ChapterPath:
        """Undo or redo. Either leads to where the edit was made."""
        back = edit.op == "undo"
        if not (chapter.undo if back else chapter.redo):
            raise Rejection(
                "nothing_to_undo" if back else "nothing_to_redo", f"There is nothing to {edit.op}."
            )
        async with self.access.editing(chapter.study_id, user) as change:
            history = await _unchanged(change, chapter)
            place = await (history.undo() if back else history.redo())
            await history.finish(edit.id, chapter.next_node, change.now)
        self._charge(user, abs(history.growth.rows))
        self.feed.tell(chapter.study_id, chapter.id, chapter.version + 1)
        return ChapterPath(path=place.before if back else place.after, symmetry=place.symmetry)

    async def _check_room(
        self, change: StudyChange, chapter: Chapter, history: History, takes_away: bool
    ) -> None:
        rows, size = history.growth
        if rows > 0 and chapter.edited_nodes + rows > MAX_EDITED_NODES and not takes_away:
            raise Rejection(
                "chapter_full",
                f"A chapter may have {MAX_EDITED_NODES:,} nodes that were entered or edited here. "
                "Export it and import it again, to go on.",
            )
        if size > 0:
            self.quota.check(change.study.owner, await change.owners_bytes(), size, takes_away=takes_away)

    def _charge(self, user: User, rows: int) -> None:
        if actions := rows // _WRITTEN_PER_ACTION:
            self.limits.study_edits.spend(user.id, actions)


async def _unchanged(change: StudyChange, chapter: Chapter) -> History:
    now = found_chapter(await change.chapter(chapter.id))
    if now.version != chapter.version:
        raise Changed
    return change.history(now)


def _takes_away(edit: Edit) -> bool:
    if isinstance(edit, MarkEdit):
        return edit.shape is None
    return not edit.text.strip() if isinstance(edit, CommentEdit | LabelEdit) else edit.op == "delete"


def _after(edit: Edit) -> ChapterPath:
    path = edit.path[: edit.depth]
    if isinstance(edit, PlayEdit):
        return ChapterPath.model_construct(path=path + edit.moves, symmetry=edit.symmetry)
    return ChapterPath(path=path[:-1], symmetry=edit.symmetry) if edit.op == "delete" else edit


def _busy() -> Rejection:
    return over_cap("server_busy", "Others are editing this chapter too quickly. Try again.")
