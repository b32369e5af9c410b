"""Importing a file into a study. Its trees are stored first, and become chapters all at once."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from wuzi.protocol.studies import MAX_NAME
from wuzi.protocol.study_files import MAX_IMPORTS, Stage, StudyImport, StudyImports
from wuzi.records import MAX_BYTES, Note
from wuzi.records.pages import Packed
from wuzi.records.read_options import ReadOptions
from wuzi.services.accounts.user_text import tidy
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.node.long_work import LongWork
from wuzi.services.node.time_source import TimeSource
from wuzi.services.study.saved.access import StudyAccess
from wuzi.services.study.saved.chapters import Chapters
from wuzi.services.study.saved.file_work import file_to_trees
from wuzi.store.db.database import Conflict, Unavailable
from wuzi.store.db.rows import User
from wuzi.store.studies.values import AddedChapter
from wuzi.store.study_imports import Import, ImportStore, in_batches

# Milliseconds. An import reports even if it stands still, so one that is silent has lost its node.
_REPORT_EVERY, _LONGEST_SILENCE, _LOST_AFTER = 400, 10_000, 60_000
# SGF takes about five times the room that RenLib does, and compresses about as well.
_MOST_COMPRESSED = 8
_MAX_NOTES = 20
_SUFFIXES = re.compile(r"(\.[A-Za-z]{2,4}){1,2}$")


@dataclass(kw_only=True)
class Importing:
    store: ImportStore
    access: StudyAccess
    chapters: Chapters
    work: LongWork
    heartbeat: Heartbeat
    limits: Limits
    time: TimeSource

    def start(self) -> None:
        self.time.every(_LOST_AFTER, self._sweep_if_leader)

    async def under_way(self, user: User, study_id: str) -> StudyImports:
        """The user's own."""
        await self.access.as_reader(study_id, user)
        found = await self.store.of_study(study_id, user.id, self.time.now() - _LOST_AFTER)
        items = [StudyImport(name=name, stage=stage, done=percent / 100) for name, stage, percent in found]
        return StudyImports(items=items)

    async def add(
        self,
        user: User,
        study_id: str,
        file_name: str,
        body: AsyncIterator[bytes],
        options: ReadOptions,
        address: str,
    ) -> tuple[list[str], list[Note]]:
        """The new chapters' ids, and the file's notes. The `body` is read only if it may be added."""
        self.limits.files.take(address)
        await self.chapters.check_may_add(user, study_id, bytes=1)
        if await self.store.count(user.id, self.time.now() - _LOST_AFTER) >= MAX_IMPORTS:
            raise over_cap("rate_limited", f"You may import {MAX_IMPORTS} files at once.")
        # Joining the chunks would hold the event loop, so the worker does it.
        chunks, state = [chunk async for chunk in body], Import(tidy(file_name[:MAX_NAME]), "waiting", 0)
        id = await self.store.begin(study_id, user.id, state, self.time.now())
        reporter = _Reporter(self.store, self.time, id, state)
        try:
            most = min(MAX_BYTES, _MOST_COMPRESSED * self.limits.settings.library_bytes)
            call, progress = partial(file_to_trees, chunks, options, most), partial(reporter.set, "reading")
            # A small file may be a compressed library, but then it soon moves on to the other worker.
            found = await self.work.run(call, address, size=sum(map(len, chunks)), progress=progress)
            names, trees = [name for name, _ in found], [tree for _, tree in found]
            await self.chapters.check_may_add(user, study_id, sum(tree.bytes for tree in trees), len(trees))
            added = [
                AddedChapter(name, tree.heading, tree_id, tree.nodes, tree.bytes)
                for name, tree, tree_id in zip(
                    _named(names, state.name), trees, await self._store(id, trees, reporter), strict=True
                )
            ]
            notes = dict.fromkeys(note for tree in trees for note in tree.heading.notes)
            return await self.chapters.add_chapters(user, study_id, added), list(notes)[:_MAX_NOTES]
        finally:
            reporter.stop()
            with suppress(Unavailable):  # then it is found lost later
                await asyncio.shield(self.store.end(id))
            self.time.spawn(self._sweep)

    async def _store(self, id: str, trees: list[Packed], reporter: "_Reporter") -> list[str]:
        ids, total, done = await self.store.add_trees(id, trees), sum(len(tree.pages) for tree in trees), 0
        with suppress(Conflict):  # its trees have been swept away
            for rows in in_batches(zip(ids, trees, strict=True)):
                reporter.set("storing", done / total)
                await self.store.add_pages(rows)
                done += len(rows)
            if await reporter.report():
                return ids
        raise over_cap("server_busy", "The import was held up for too long, and was given up. Try again.")

    async def _sweep_if_leader(self) -> None:
        if self.heartbeat.is_leader:
            await self._sweep()

    async def _sweep(self) -> None:
        await self.store.sweep(self.time.now() - _LOST_AFTER)


class _Reporter:
    """Writes an import's progress to the database, where every node can read it."""

    def __init__(self, store: ImportStore, time: TimeSource, id: str, state: Import) -> None:
        self._store, self._time, self._id, self._state = store, time, id, state
        self._reported, self._reported_at, self._is_over = state, time.now(), False
        self._plan()

    def set(self, stage: Stage, done: float) -> None:
        self._state = Import(self._state.name, stage, int(100 * done))

    async def report(self) -> bool:
        self._reported, self._reported_at = self._state, self._time.now()
        return await self._store.report(self._id, self._reported, self._reported_at)

    def stop(self) -> None:
        self._is_over = True
        self._timer.cancel()

    def _plan(self) -> None:
        self._timer = self._time.call_at(self._time.now() + _REPORT_EVERY, self._report_again)

    async def _report_again(self) -> None:
        try:
            if self._state != self._reported or self._time.now() - self._reported_at >= _LONGEST_SILENCE:
                await self.report()
        finally:
            if not self._is_over:
                self._plan()


def _named(names: list[str], file_name: str) -> list[str]:
    """A game with no name of its own goes by the file's."""
    stem = _SUFFIXES.sub("", file_name)
    if len(names) == 1 or not stem:
        return [name or stem for name in names]
    return [name or f"{stem[: MAX_NAME - 4]} {number}" for number, name in enumerate(names, 1)]
