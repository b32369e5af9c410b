"""Who may read and change a study."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import Chat
from wuzi.store.db.rows import User
from wuzi.store.studies.changes import StudyChange, StudyStore
from wuzi.store.studies.lists import StudyLists
from wuzi.store.studies.values import Chapter, Study


@dataclass(frozen=True, slots=True)
class Rights:
    """`role` is the user's in the club that the study is shared with."""

    study: Study
    user: User | None
    role: str | None

    @property
    def owns(self) -> bool:
        return self.user is not None and self.user.id == self.study.owner.id

    @property
    def may_read(self) -> bool:
        """A banned user's studies are hidden for as long as the ban lasts."""
        return not self.study.owner_banned and (self.owns or self.study.by_link or self.role is not None)

    @property
    def may_edit(self) -> bool:
        editors = {"leaders": ("leader",), "members": ("leader", "member")}.get(self.study.editors or "", ())
        return self.owns or self.role in editors

    def check_reads(self) -> None:
        if not self.may_read:
            raise study_not_found()

    def check_edits(self) -> None:
        self.check_reads()
        if not self.may_edit:
            raise Rejection("study_read_only", "You may read this study, but not change it.")

    def check_owns(self) -> None:
        self.check_reads()
        if not self.owns:
            raise Rejection("not_study_owner", "Only the study's owner can do that.")


@dataclass(kw_only=True)
class StudyAccess:
    store: StudyStore
    lists: StudyLists
    chat: Chat
    time: TimeSource

    async def rights(self, id: str, user: User | None) -> Rights:
        study, role = await self.lists.get(id, user)
        if study is None:
            raise study_not_found()
        return Rights(study, user, role)

    async def as_reader(self, id: str, user: User | None) -> Rights:
        rights = await self.rights(id, user)
        rights.check_reads()
        return rights

    async def as_editor(self, id: str, user: User, *, writes: bool) -> Study:
        """Somebody who is muted `writes` no text where others read it."""
        rights = await self.rights(id, user)
        rights.check_edits()
        if writes and rights.study.is_shared:
            await self.chat.check_not_muted(user)
        return rights.study

    async def chapter(self, study: Study, id: str) -> Chapter:
        return found_chapter(await self.lists.chapter(study.id, id))

    @asynccontextmanager
    async def changing(self, id: str, user: User) -> AsyncIterator[tuple[StudyChange, Rights]]:
        """The caller checks the rights. Whatever is raised inside undoes the whole change."""
        async with self.store.changing(id, self.time.now()) as change:
            if change is None:
                raise study_not_found()
            yield change, Rights(change.study, user, await change.role_in(change.study.club_id, user))

    @asynccontextmanager
    async def editing(self, id: str, user: User) -> AsyncIterator[StudyChange]:
        async with self.changing(id, user) as (change, rights):
            rights.check_edits()
            yield change


def found_chapter(chapter: Chapter | None) -> Chapter:
    if chapter is None:
        raise Rejection("chapter_not_found", "The study has no such chapter. It may have been deleted.")
    return chapter


def check_version(study: Study, version: int | None) -> None:
    if version not in (None, study.version):
        raise Rejection(
            "stale_edit", f"The study has been changed elsewhere, and is at version {study.version}."
        )


def study_not_found() -> Rejection:
    return Rejection("study_not_found", "There is no study with that id. It may be private, or deleted.")
