"""Routes that take a file into a study, and give a study as one."""

from typing import Annotated

from fastapi import Query, Request
from fastapi.responses import StreamingResponse

from wuzi.api.context import Caller, Use, address_of, required
from wuzi.api.records import file_headers, raw_body
from wuzi.api.routers import api_router
from wuzi.protocol.study_files import StudyImported, StudyImports
from wuzi.records.read_options import ReadOptions
from wuzi.rules import Rule
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE

router = api_router("studies")


@router.post("/studies/{id}/import", status_code=201, openapi_extra=raw_body("application/octet-stream"))
async def import_into_study(
    id: str,
    request: Request,
    caller: Caller,
    services: Use,
    name: Annotated[str, Query(max_length=400)] = "",
    size: Annotated[int | None, Query(ge=MIN_SIZE, le=MAX_SIZE)] = None,
    rule: Rule | None = None,
    rows_from_top: bool = False,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
) -> StudyImported:
    """Each game of the file in the body becomes a chapter, or none does. `name` is the file's."""
    user, options = required(caller).user, ReadOptions(size, rule, rows_from_top, encoding)
    studies = services.studies
    chapters, notes = await studies.importing.add(
        user, id, name, request.stream(), options, address_of(request)
    )
    return StudyImported(study=await studies.browsing.view(user, id), chapters=chapters, notes=notes)


@router.get("/studies/{id}/import")
async def study_imports(id: str, caller: Caller, services: Use) -> StudyImports:
    """How far the caller's imports into the study have come."""
    return await services.studies.importing.under_way(required(caller).user, id)


@router.get("/studies/{id}/record", response_class=StreamingResponse)
async def study_record(
    id: str, request: Request, caller: Caller, services: Use, chapter: str | None = None
) -> StreamingResponse:
    """The study, or one `chapter` of it, as SGF."""
    user = caller.user if caller else None
    name, pieces = await services.studies.exporting.sgf(user, id, chapter, address_of(request))
    return StreamingResponse(pieces, headers=file_headers(name, "sgf"))


@router.get("/me/studies/record", response_class=StreamingResponse)
async def own_studies_record(request: Request, caller: Caller, services: Use) -> StreamingResponse:
    """Every chapter of the caller's own studies, as one SGF collection."""
    pieces = await services.studies.exporting.all_of(required(caller).user, address_of(request))
    return StreamingResponse(pieces, headers=file_headers("wuzi-studies", "sgf"))
