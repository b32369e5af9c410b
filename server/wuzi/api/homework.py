"""Routes for sets of puzzles, and for homework."""

from typing import Annotated

from fastapi import Path, Query, Request, Response

from wuzi.api.context import Caller, Use, address_of, required
from wuzi.api.downloads import download_headers
from wuzi.api.routers import api_router
from wuzi.protocol.homework import (
    HomeworkChanges,
    HomeworkList,
    HomeworkTable,
    HomeworkView,
    NewHomework,
    NewSet,
    NewSetPosition,
    PuzzleIds,
    SetAddition,
    SetCatalog,
    SetChanges,
    SetEntries,
    SetEntryChanges,
    SetFileOptions,
    SetList,
    SetView,
    StockPick,
)
from wuzi.protocol.moderation import MAX_NOTE
from wuzi.protocol.rest import MAX_PAGE
from wuzi.services.puzzles.sets.sets import CATALOG

router = api_router("homework")

EntryId = Annotated[int, Path(ge=1, lt=2**63)]

_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {}}}}}


@router.get("/catalog/puzzle-sets")
async def set_catalog() -> SetCatalog:
    return CATALOG


@router.get("/me/puzzle-sets")
async def own_sets(caller: Caller, services: Use) -> SetList:
    return await services.sets.browsing.own(required(caller).user)


@router.post("/puzzle-sets", status_code=201)
async def make_set(form: NewSet, caller: Caller, services: Use) -> SetView:
    user = required(caller).user
    return await services.sets.browsing.view(user, await services.sets.editing.make(user, form))


@router.get("/puzzle-sets/{id}")
async def puzzle_set(id: str, caller: Caller, services: Use) -> SetView:
    """Its sound puzzles, with your progress."""
    return await services.sets.browsing.view(caller.user if caller else None, id)


@router.patch("/puzzle-sets/{id}", status_code=204)
async def edit_set(id: str, form: SetChanges, caller: Caller, services: Use) -> None:
    await services.sets.editing.edit(required(caller).user, id, form)


@router.delete("/puzzle-sets/{id}", status_code=204)
async def delete_set(
    id: str, caller: Caller, services: Use, reason: Annotated[str, Query(max_length=MAX_NOTE)] = ""
) -> None:
    """Homework that was made from it stays. A moderator may delete anybody's, and give a `reason`."""
    await services.sets.editing.delete(required(caller), id, reason)


@router.get("/puzzle-sets/{id}/entries")
async def set_entries(id: str, caller: Caller, services: Use) -> SetEntries:
    """For its maker: the puzzles, the positions that are being checked, and those that are not sound."""
    return await services.sets.browsing.entries(required(caller).user, id)


@router.patch("/puzzle-sets/{id}/entries/{entry}", status_code=204)
async def edit_set_entry(
    id: str, entry: EntryId, form: SetEntryChanges, caller: Caller, services: Use
) -> None:
    """One that is to be checked again keeps its place and gets a new id."""
    await services.sets.editing.edit_entry(required(caller).user, id, entry, form)


@router.delete("/puzzle-sets/{id}/entries/{entry}", status_code=204)
async def remove_set_entry(id: str, entry: EntryId, caller: Caller, services: Use) -> None:
    await services.sets.editing.remove_entry(required(caller).user, id, entry)


@router.post("/puzzle-sets/{id}/puzzles")
async def add_puzzles(id: str, form: PuzzleIds, caller: Caller, services: Use) -> SetAddition:
    """Copies of these puzzles. Those that the set has already are passed over."""
    return await services.sets.adding.puzzles(required(caller).user, id, form.ids)


@router.post("/puzzle-sets/{id}/stock")
async def add_from_stock(id: str, form: StockPick, caller: Caller, services: Use) -> SetAddition:
    return await services.sets.adding.from_stock(required(caller).user, id, form)


@router.post("/puzzle-sets/{id}/positions", status_code=202)
async def add_position(id: str, form: NewSetPosition, caller: Caller, services: Use) -> SetAddition:
    """It is checked after the answer. The set's entries say what came of that."""
    return await services.sets.adding.position(required(caller).user, id, form)


@router.post("/puzzle-sets/{id}/file", status_code=202, openapi_extra=_FILE)
async def add_file(
    id: str, options: Annotated[SetFileOptions, Query()], request: Request, caller: Caller, services: Use
) -> SetAddition:
    """The positions of the SGF collection, or other game file, in the body. They are checked afterwards."""
    user, address = required(caller).user, address_of(request)
    services.limits.files.take(address)
    return await services.sets.adding.file(user, id, await request.body(), options, address)


@router.get("/me/homework")
async def own_homework(caller: Caller, services: Use) -> HomeworkList:
    """What is not yet due, and what is unfinished and up to 14 days overdue. The soonest comes first."""
    return await services.clubs.homework.to_do(required(caller).user)


@router.get("/clubs/{id}/homework")
async def club_homework(
    id: str,
    caller: Caller,
    services: Use,
    cursor: str | None = None,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
) -> HomeworkList:
    """For members. What is due last comes first."""
    return await services.clubs.homework.of_club(required(caller).user, id, cursor, limit)


@router.post("/clubs/{id}/homework", status_code=201)
async def assign_homework(id: str, form: NewHomework, caller: Caller, services: Use) -> HomeworkView:
    """For leaders. The members are told."""
    leader, homework = required(caller).user, services.clubs.homework
    return await homework.view(leader, await homework.assign(leader, id, form))


@router.get("/homework/{id}")
async def homework(id: str, caller: Caller, services: Use) -> HomeworkView:
    """For the club's members: its puzzles, with your progress."""
    return await services.clubs.homework.view(required(caller).user, id)


@router.patch("/homework/{id}", status_code=204)
async def change_homework(id: str, form: HomeworkChanges, caller: Caller, services: Use) -> None:
    await services.clubs.homework.change(required(caller).user, id, form)


@router.delete("/homework/{id}", status_code=204)
async def withdraw_homework(id: str, caller: Caller, services: Use) -> None:
    """What the members have done of it goes too."""
    await services.clubs.homework.withdraw(required(caller).user, id)


@router.get("/homework/{id}/table")
async def homework_table(id: str, caller: Caller, services: Use, cursor: str | None = None) -> HomeworkTable:
    """For leaders: who has solved what, in how many tries."""
    return await services.clubs.homework_tables.page(required(caller).user, id, cursor)


@router.get("/homework/{id}/table.csv", response_class=Response)
async def homework_file(id: str, caller: Caller, services: Use) -> Response:
    title, content = await services.clubs.homework_tables.file(required(caller).user, id)
    return Response(content, headers=download_headers(title, ".csv", "text/csv"))
