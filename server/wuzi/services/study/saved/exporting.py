"""A study as SGF, with a game for each chapter."""

import zlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial

from wuzi.services.node.buffers import Buffer
from wuzi.services.node.limits import Limits
from wuzi.services.node.long_work import LongWork
from wuzi.services.study.bases import Bases
from wuzi.services.study.saved.browsing import Browsing
from wuzi.services.study.saved.file_work import chapter_to_sgf
from wuzi.store.db.rows import User
from wuzi.store.studies.lists import StudyLists
from wuzi.store.studies.values import Contents, Study
from wuzi.system.pacing import gently


@dataclass(kw_only=True)
class Exporting:
    browsing: Browsing
    lists: StudyLists
    bases: Bases
    work: LongWork
    limits: Limits

    async def sgf(
        self, user: User | None, study_id: str, chapter_id: str | None, address: str
    ) -> tuple[str, AsyncIterator[bytes]]:
        """The study's name, and the file."""
        self.limits.files.take(address)
        study, chapters = await self.browsing.contents(user, study_id, chapter_id)
        return study.name, await _begun(self._pieces(((each, None) async for each in chapters), address))

    async def all_of(self, user: User, address: str) -> AsyncIterator[bytes]:
        """Each game also has the name and the description of its study."""
        self.limits.downloads.take(address)
        chapters = (
            (found, study)
            for study in await self.lists.of_user(user)
            for chapter in await self.lists.chapters(study.id)
            if (found := await self.lists.contents(chapter.id))
        )
        return await _begun(self._pieces(chapters, address))

    async def _pieces(
        self, chapters: AsyncIterator[tuple[Contents, Study | None]], address: str
    ) -> AsyncIterator[bytes]:
        buffer, is_first = Buffer(self.limits.buffers, address), True
        try:
            async for chapter, study in chapters:
                about = (study.name, study.description) if study else ()
                async for piece in gently(await self._compressed(chapter, about, buffer, address, is_first)):
                    yield zlib.decompress(piece)
                is_first = False
        finally:
            buffer.resize(0)

    async def _compressed(
        self, chapter: Contents, about: tuple[str, ...], buffer: Buffer, address: str, is_first: bool
    ) -> list[bytes]:
        pages, size = list[bytes](), sum(map(len, chapter.edits.values()))
        async for page in self.bases.without_index(chapter.tree_id):
            pages.append(page)
            buffer.resize(size := size + len(page))
        call = partial(chapter_to_sgf, chapter.name, about, chapter.heading, pages, chapter.edits)
        pieces = await self.work.run(call, address, size=size, may_refuse=is_first)
        buffer.resize(sum(map(len, pieces)))
        return pieces


async def _begun(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The same pieces, once the first is ready. Until then the request can still be refused."""
    first = await anext(pieces, b"")

    async def all_pieces() -> AsyncIterator[bytes]:
        yield first
        async for piece in pieces:
            yield piece

    return all_pieces()
