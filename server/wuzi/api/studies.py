"""Routes for saved studies. A study that the caller may not read answers as if it did not exist."""

from typing import Annotated

from fastapi import Body, Query, Request, Response

from wuzi.api.context import Caller, Services, Use, address_of, required
from wuzi.api.routers import api_router
from wuzi.protocol.moderation import MAX_NOTE
from wuzi.protocol.requests import StudyRequest
from wuzi.protocol.rest import ErrorDetail
from wuzi.protocol.studies import (
    ChapterChanges,
    ChapterPath,
    ChapterSummary,
    ChapterView,
    Edit,
    NewChapter,
    NewStudy,
    StaleEditBody,
    StudyCatalog,
    StudyChanges,
    StudyList,
    StudyPlaces,
    StudySearch,
    StudyView,
    TransposingMoves,
)
from wuzi.protocol.study import Position
from wuzi.services.node.hub import Client
from wuzi.services.study.saved.editing import StaleEdit
from wuzi.services.study.saved.views import catalog

router = api_router("studies")


@router.get("/catalog/studies")
async def study_catalog(services: Use) -> StudyCatalog:
    return catalog(services.limits.settings.library_bytes)


@router.get("/me/studies")
async def own_studies(caller: Caller, services: Use) -> StudyList:
    return await services.studies.browsing.own(required(caller).user)


@router.post("/studies", status_code=201)
async def make_study(form: NewStudy, caller: Caller, services: Use) -> StudyView:
    """It is private, and has no chapters yet."""
    user = required(caller).user
    return await services.studies.browsing.view(user, await services.studies.owning.make(user, form))


@router.post("/studies/search")
async def search_studies(form: StudySearch, request: Request, caller: Caller, services: Use) -> StudyPlaces:
    """The chapters that have a position, in any mirror image and by any order of moves."""
    user = caller.user if caller else None if form.study is not None else required(caller).user
    return await services.studies.browsing.search(user, form, address_of(request))


@router.get("/studies/{id}")
async def study(id: str, caller: Caller, services: Use) -> StudyView:
    return await services.studies.browsing.view(caller.user if caller else None, id)


@router.patch("/studies/{id}")
async def change_study(id: str, form: StudyChanges, caller: Caller, services: Use) -> StudyView:
    """For its owner. Its other editors may change the `order`."""
    await services.studies.owning.change(user := required(caller).user, id, form)
    return await services.studies.browsing.view(user, id)


@router.delete("/studies/{id}", status_code=204)
async def delete_study(
    id: str, caller: Caller, services: Use, reason: Annotated[str, Query(max_length=MAX_NOTE)] = ""
) -> None:
    """A moderator may delete any that is shared, and give a `reason`."""
    await services.studies.owning.delete(required(caller), id, reason)


@router.delete("/studies/{id}/club", status_code=204)
async def withdraw_study(id: str, caller: Caller, services: Use) -> None:
    """For its owner and the club's leaders: it is no longer shared with the club."""
    await services.studies.owning.withdraw_from_club(required(caller).user, id)


@router.post("/studies/{id}/chapters", status_code=201)
async def add_chapter(
    id: str, form: NewChapter, request: Request, caller: Caller, services: Use
) -> ChapterSummary:
    return await services.studies.chapters.add(required(caller).user, id, form, address_of(request))


@router.patch("/studies/{id}/chapters/{chapter}")
async def change_chapter(
    id: str, chapter: str, form: ChapterChanges, caller: Caller, services: Use
) -> StudyView:
    await services.studies.chapters.change(user := required(caller).user, id, chapter, form)
    return await services.studies.browsing.view(user, id)


@router.delete("/studies/{id}/chapters/{chapter}", status_code=204)
async def delete_chapter(
    id: str, chapter: str, caller: Caller, services: Use, version: int | None = None
) -> None:
    """There is no undo. With the chapter's `version`, it stays if it has been edited since."""
    await services.studies.chapters.delete(required(caller).user, id, chapter, version)


@router.post("/studies/{id}/chapters/{chapter}/view")
async def view_chapter(
    id: str, chapter: str, asked: ChapterPath, request: Request, caller: Caller, services: Use
) -> ChapterView:
    """One position, and the line through it. It changes nothing."""
    user = caller.user if caller else None
    return await services.studies.editing.view(user, id, chapter, asked, address_of(request))


@router.post("/studies/{id}/chapters/{chapter}/transposing")
async def transposing_moves(
    id: str, chapter: str, position: Position, request: Request, caller: Caller, services: Use
) -> TransposingMoves:
    """The moves that would transpose into the chapter. The position itself need not be in it."""
    user = caller.user if caller else None
    return await services.studies.browsing.transposing(user, id, chapter, position, address_of(request))


@router.post(
    "/studies/{id}/chapters/{chapter}/edits",
    response_model=ChapterView,
    responses={409: {"model": StaleEditBody}},
)
async def edit_chapter(
    id: str,
    chapter: str,
    edit: Annotated[Edit, Body(discriminator="op")],
    request: Request,
    caller: Caller,
    services: Use,
) -> ChapterView | Response:
    """Gives the position that the edit leads to."""
    try:
        return await services.studies.editing.edit(
            required(caller).user, id, chapter, edit, address_of(request)
        )
    except StaleEdit as stale:
        error = ErrorDetail(code=stale.code, message=str(stale), retry_after=None)
        return Response(StaleEditBody(error=error, now=stale.now).frame(), 409, media_type="application/json")


async def answer(request: StudyRequest, client: Client, services: Services) -> None:
    """A request on the socket."""
    if request.type == "watch_study":
        await services.studies.feed.watch(client, request.study)
    else:
        services.studies.feed.unwatch(client, request.study)
