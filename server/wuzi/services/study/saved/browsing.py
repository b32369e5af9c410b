"""Listing and opening studies, and finding a position in them."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import (
    StudyList,
    StudyPlace,
    StudyPlaces,
    StudyQuota,
    StudySearch,
    StudyView,
    TransposingMove,
    TransposingMoves,
)
from wuzi.protocol.study import Position
from wuzi.services.study.bases import Bases
from wuzi.services.study.saved.access import StudyAccess
from wuzi.services.study.saved.finding import state_of, transposing_moves, walk_at
from wuzi.services.study.saved.meter import Meter
from wuzi.services.study.saved.notes import Notes
from wuzi.services.study.saved.quota import Quota
from wuzi.services.study.saved.showing import MAX_ALTERNATIVES, move_view
from wuzi.services.study.saved.source import StoredNodes
from wuzi.services.study.saved.tree import Changed, OverBudget, State, Tree
from wuzi.services.study.saved.views import study_summary, study_view
from wuzi.services.study.saved.walking import path_to
from wuzi.store.db.rows import User
from wuzi.store.studies.lists import StudyLists
from wuzi.store.studies.values import Chapter, Contents, Study

MAX_SHARED, MAX_SEARCHED, MAX_FOUND, MAX_EXCERPT = 200, 1000, 50, 300
_CHAPTERS_AT_ONCE, _WORK_PER_CHAPTER = 50, 20


@dataclass(kw_only=True)
class Browsing:
    access: StudyAccess
    lists: StudyLists
    bases: Bases
    quota: Quota
    meter: Meter

    async def own(self, user: User) -> StudyList:
        own = await self.lists.of_user(user)
        return StudyList(
            items=[*map(study_summary, own)],
            shared=[*map(study_summary, await self.lists.shared_with(user, MAX_SHARED))],
            quota=StudyQuota(used=sum(study.bytes for study in own), limit=self.quota.of(user)),
        )

    async def view(self, user: User | None, id: str) -> StudyView:
        return study_view(await self.access.as_reader(id, user), await self.lists.chapters(id))

    async def contents(
        self, user: User | None, id: str, chapter_id: str | None = None
    ) -> tuple[Study, AsyncIterator[Contents]]:
        """All that the study holds, or one chapter of it. Chapters are read one at a time."""
        study = (await self.access.as_reader(id, user)).study
        chapters = (
            await self.lists.chapters(id)
            if chapter_id is None
            else [await self.access.chapter(study, chapter_id)]
        )
        return study, (found for each in chapters if (found := await self.lists.contents(each.id)))

    async def search(self, user: User | None, form: StudySearch, address: str) -> StudyPlaces:
        if form.study is not None:
            found = [(await self.access.as_reader(form.study, user)).study]
        else:
            found = await self.lists.of_user(user) if user else []
        names, wanted = {study.id: study.name for study in found}, state_of(form.position)
        chapters = await self.lists.chapters_of_size(names, form.position.size, MAX_SEARCHED + 1)
        items = list[StudyPlace]()
        async with self.meter.reading(address) as budget:
            with suppress(Changed, OverBudget):
                budget.spend(_WORK_PER_CHAPTER * len(chapters))
                async for chapter in self._likely(chapters[:MAX_SEARCHED], wanted.key):
                    tree = StoredNodes(self.lists, self.bases, chapter).tree(budget)
                    if place := await _place(tree, wanted, chapter, names[chapter.study_id]):
                        if len(items) == MAX_FOUND:
                            break
                        items.append(place)
                else:
                    return StudyPlaces(items=items, complete=len(chapters) <= MAX_SEARCHED)
        return StudyPlaces(items=items, complete=False)

    async def transposing(
        self, user: User | None, id: str, chapter_id: str, position: Position, address: str
    ) -> TransposingMoves:
        chapter = await self.access.chapter((await self.access.as_reader(id, user)).study, chapter_id)
        if position.size != chapter.size:
            raise Rejection("invalid_request", f"size: The chapter's board has {chapter.size} lines.")
        items = list[TransposingMove]()
        async with self.meter.reading(address) as budget:
            tree = StoredNodes(self.lists, self.bases, chapter).tree(budget)
            with suppress(Changed, OverBudget):
                async for move in transposing_moves(tree, position):
                    if len(items) == MAX_FOUND:
                        break
                    items.append(move)
                else:
                    return TransposingMoves(items=items, complete=True)
        return TransposingMoves(items=items, complete=False)

    async def _likely(self, chapters: list[Chapter], key: int) -> AsyncIterator[Chapter]:
        for start in range(0, len(chapters), _CHAPTERS_AT_ONCE):
            some = chapters[start : start + _CHAPTERS_AT_ONCE]
            edited = await self.lists.chapters_with_key([each.id for each in some], key)
            packed = await self.bases.find([each.tree_id for each in some], key, 1)
            for chapter in some:
                if chapter.id in edited or packed.get(chapter.tree_id):
                    yield chapter


async def _place(tree: Tree, wanted: State, chapter: Chapter, study_name: str) -> StudyPlace | None:
    if (walk := await walk_at(tree, wanted)) is None:
        return None
    return StudyPlace(
        study=chapter.study_id,
        study_name=study_name,
        chapter=chapter.id,
        chapter_name=chapter.name,
        path=await path_to(tree, walk.spot),
        symmetry=walk.spot.symmetry,
        comment=Notes(tree, await walk.places()).comment[:MAX_EXCERPT],
        continuations=[move_view(tree, way) for way in (await walk.all_ways())[:MAX_ALTERNATIVES]],
    )
