"""The methods of `Rest` for saved studies."""

from collections.abc import Sequence
from typing import Any

from wuzi.protocol.studies import (
    ChapterSummary,
    ChapterView,
    Editors,
    Sharing,
    StudyCatalog,
    StudyList,
    StudyPlaces,
    StudyView,
    TransposingMoves,
)
from wuzi.protocol.study import Position
from wuzi.rules import Opening, Point, Rule
from wuzi_client.base_rest import BaseRest, path_of
from wuzi_client.wire import given, plain


class StudyRoutes(BaseRest):
    async def study_catalog(self) -> StudyCatalog:
        """The limits."""
        return await self._get(StudyCatalog, "/catalog/studies")

    async def own_studies(self) -> StudyList:
        return await self._get(StudyList, "/me/studies")

    async def make_study(self, name: str, description: str = "") -> StudyView:
        return await self._post(StudyView, "/studies", {"name": name, "description": description})

    async def study(self, id: str) -> StudyView:
        return await self._get(StudyView, path_of("studies", id))

    async def change_study(
        self,
        id: str,
        *,
        name: str | None = None,
        description: str | None = None,
        sharing: Sharing | None = None,
        club: str | None = None,
        editors: Editors | None = None,
        order: Sequence[str] | None = None,
        version: int | None = None,
    ) -> StudyView:
        """The chapters in `order` come first. With a `version`, it is refused if the study has moved on."""
        changes = given(name=name, description=description, order=order, version=version)
        changes |= given(sharing=sharing, club=club, editors=editors)
        return await self._send(StudyView, "PATCH", path_of("studies", id), changes)

    async def delete_study(self, id: str, *, reason: str | None = None) -> None:
        """A `reason` is a moderator's, for the study's owner."""
        await self._call("DELETE", path_of("studies", id), {"reason": reason})

    async def withdraw_study(self, id: str) -> None:
        """Take it out of its club, as its owner or a leader."""
        await self._call("DELETE", path_of("studies", id, "club"))

    async def add_chapter(
        self,
        id: str,
        name: str = "",
        *,
        position: Position | None = None,
        opening: Opening | None = None,
        game: str | None = None,
    ) -> ChapterSummary:
        """An empty one, or one with the moves of a `position` or of a `game` played here."""
        form = given(name=name, position=position, opening=opening, game=game)
        return await self._post(ChapterSummary, path_of("studies", id, "chapters"), form)

    async def change_chapter(
        self,
        id: str,
        chapter: str,
        *,
        name: str | None = None,
        rule: Rule | None = None,
        opening: Opening | None = None,
        version: int | None = None,
    ) -> StudyView:
        """`version` is the study's."""
        changes = given(name=name, rule=rule, opening=opening, version=version)
        return await self._send(StudyView, "PATCH", _chapter(id, chapter), changes)

    async def delete_chapter(self, id: str, chapter: str, *, version: int | None = None) -> None:
        """`version` is the chapter's."""
        await self._call("DELETE", _chapter(id, chapter), {"version": version})

    async def view_chapter(
        self,
        id: str,
        chapter: str,
        path: Sequence[str | Point] = (),
        *,
        depth: int | None = None,
        symmetry: int = 0,
    ) -> ChapterView:
        """The position after `path`, such as `["h8", "h9"]`, in any mirror image and order of moves."""
        asked = given(path=[*map(str, path)], depth=depth, symmetry=symmetry)
        return await self._post(ChapterView, _chapter(id, chapter, "view"), asked)

    async def transposing_moves(self, id: str, chapter: str, position: Position) -> TransposingMoves:
        """The moves that have not been entered in the position, and yet give one that the chapter has."""
        return await self._post(TransposingMoves, _chapter(id, chapter, "transposing"), plain(position))

    async def edit_chapter(
        self, study: str, chapter: str, op: str, path: Sequence[str | Point] = (), **fields: Any
    ) -> ChapterView:
        """`fields` are those of the `op`, such as `moves` for `play`, or `text` and `was` for `comment`."""
        edit = {"op": op, "path": [*map(str, path)], **fields}
        return await self._post(ChapterView, _chapter(study, chapter, "edits"), edit)

    async def search_studies(self, position: Position, *, study: str | None = None) -> StudyPlaces:
        """The chapters that have the position, in one study or in all of the user's own."""
        return await self._post(StudyPlaces, "/studies/search", given(position=position, study=study))


def _chapter(id: str, chapter: str, *parts: str) -> str:
    return path_of("studies", id, "chapters", chapter, *parts)
