"""Adding chapters to a study, renaming them and deleting them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import MAX_CHAPTERS, MAX_NAME, ChapterChanges, ChapterSummary, NewChapter
from wuzi.protocol.study import Records
from wuzi.records import Node, Record
from wuzi.records.packing import pack
from wuzi.rules import Color
from wuzi.services.accounts.user_text import tidy
from wuzi.services.history.game_files import GameFiles
from wuzi.services.node.limits import Limits
from wuzi.services.node.long_work import LongWork
from wuzi.services.study.saved.access import StudyAccess, check_version, found_chapter
from wuzi.services.study.saved.feed import StudyFeed
from wuzi.services.study.saved.quota import Quota
from wuzi.services.study.saved.sweeper import Sweeper
from wuzi.services.study.saved.views import chapter_summary, checked_name
from wuzi.store.db.rows import User
from wuzi.store.studies.changes import StudyChange
from wuzi.store.studies.values import AddedChapter, Study

# A record of up to this many nodes takes a few milliseconds, and is packed on the spot.
_FEW_NODES = 200


@dataclass(kw_only=True)
class Chapters:
    access: StudyAccess
    quota: Quota
    feed: StudyFeed
    sweeper: Sweeper
    game_files: GameFiles
    work: LongWork
    limits: Limits

    async def check_may_add(self, user: User, study_id: str, bytes: int = 0, chapters: int = 1) -> None:
        """For refusing early. Adding them checks again."""
        study = await self.access.as_editor(study_id, user, writes=True)
        _check_count(study, chapters)
        await self.quota.look_at_server(afresh=True)
        self.quota.check(study.owner, await self.access.lists.bytes_used(study.owner), bytes)

    async def add_chapters(self, user: User, study_id: str, chapters: Sequence[AddedChapter]) -> list[str]:
        """All of them or none. Gives their ids."""
        await self.quota.look_at_server(afresh=True)
        async with self.access.editing(study_id, user) as change:
            ids = await self._add(change, chapters)
        self.feed.tell(study_id)
        return ids

    async def add(self, user: User, study_id: str, form: NewChapter, address: str) -> ChapterSummary:
        self.limits.study_acts.take(user.id)
        study = await self.access.as_editor(study_id, user, writes=bool(form.name))
        name = checked_name(form.name) if tidy(form.name) else ""
        record = _record_of(form) if form.game is None else await self._game(form.game, address)
        if len(record.nodes) > _FEW_NODES:
            packed = await self.work.run(partial(pack, record), address)
        else:
            packed = pack(record)
        name = name or " – ".join(filter(None, (record.black, record.white)))
        await self.quota.look_at_server(afresh=False)
        async with self.access.editing(study_id, user) as change:
            [id] = await self._add(change, [await change.store_tree(name, packed)])
        self.feed.tell(study_id)
        return chapter_summary(await self.access.chapter(study, id))

    async def change(self, user: User, study_id: str, id: str, form: ChapterChanges) -> None:
        self.limits.study_acts.take(user.id)
        await self.access.as_editor(study_id, user, writes="name" in form.model_fields_set)
        name = checked_name(form.name) if "name" in form.model_fields_set else None
        fields = form.model_dump(include={"rule", "opening"}, exclude_unset=True)
        async with self.access.editing(study_id, user) as change:
            chapter = found_chapter(await change.chapter(id))
            check_version(change.study, form.version)
            await change.change_chapter(chapter, name or chapter.name, **fields)
        self.feed.tell(study_id)

    async def delete(self, user: User, study_id: str, id: str, version: int | None) -> None:
        self.limits.study_acts.take(user.id)
        async with self.access.editing(study_id, user) as change:
            chapter = found_chapter(await change.chapter(id))
            if version not in (None, chapter.version):
                raise Rejection(
                    "stale_edit", "The chapter has been edited elsewhere. Look at it again first."
                )
            await change.delete_chapter(chapter)
        self.feed.tell(study_id)
        self.sweeper.nudge()

    async def _add(self, change: StudyChange, chapters: Sequence[AddedChapter]) -> list[str]:
        """One with no name goes by its number."""
        _check_count(change.study, len(chapters))
        named = [
            each._replace(name=tidy(each.name[:MAX_NAME]) or str(number))
            for number, each in enumerate(chapters, change.study.chapter_count + 1)
        ]
        used = await change.owners_bytes()
        ids = await change.add_chapters(named)
        self.quota.check(change.study.owner, used, await change.owners_bytes() - used)
        return ids

    async def _game(self, id: str, address: str) -> Record:
        return Records.model_validate_json(await self.game_files.file(id, "json", address)).games[0]


def _check_count(study: Study, added: int) -> None:
    if study.chapter_count + added > MAX_CHAPTERS:
        raise Rejection(
            "too_many_chapters",
            f"A study may have {MAX_CHAPTERS} chapters, and that makes {study.chapter_count + added}.",
        )


def _record_of(form: NewChapter) -> Record:
    position, setup = form.position, form.position.setup
    says_who_is_first = bool(setup.black or setup.white) or setup.first is Color.WHITE
    root = Node(black=setup.black, white=setup.white, to_move=setup.first if says_who_is_first else None)
    moves = (
        Node(parent=index, color=color, point=point) for index, (color, point) in enumerate(setup.plies())
    )
    opening = setup.opening.name if setup.opening and "opening" not in form.model_fields_set else form.opening
    return Record(size=position.size, rule=position.rule, opening=opening, nodes=(root, *moves))
