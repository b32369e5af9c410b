"""Routes for game files, and for positions outside any game. They need no token."""

from typing import Annotated, Literal

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from wuzi.api.context import Services, Use, address_of
from wuzi.api.downloads import download_headers
from wuzi.api.routers import api_router
from wuzi.protocol.study import Position, PositionView, Records
from wuzi.records import FORMATS, Format
from wuzi.rules import Rule
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE
from wuzi.services.study.positions import position_view

router = api_router("records")


def raw_body(media_type: str) -> dict[str, object]:
    """Documents a body that the route reads by itself."""
    return {"requestBody": {"required": True, "content": {media_type: {"schema": {}}}}}


@router.get("/games/{id}/record", response_class=Response)
async def game_record(
    id: str, request: Request, services: Use, format: Literal[Format, "json"] = "sgf"
) -> Response:
    """A game as a file, finished or not. `json` gives what `POST /records` would."""
    content = await services.game_files.file(id, format, address_of(request))
    if format == "json":
        return Response(content, media_type="application/json")
    return Response(content, headers=file_headers(f"wuzi-{id}", format))


@router.get("/users/{name}/record", response_class=StreamingResponse)
async def user_record(name: str, request: Request, services: Use) -> StreamingResponse:
    """Every finished game of a user, newest first, as one SGF collection."""
    user = (await services.history.account(name)).user
    services.limits.downloads.take(address_of(request))
    return StreamingResponse(
        services.game_files.every_game(user, address_of(request)),
        headers=file_headers(f"wuzi-{user.name}", "sgf"),
    )


@router.post("/records", response_model=Records, openapi_extra=raw_body("application/octet-stream"))
async def read_records(
    request: Request,
    services: Use,
    size: Annotated[int | None, Query(ge=MIN_SIZE, le=MAX_SIZE)] = None,
    rule: Rule | None = None,
    rows_from_top: bool = False,
    encoding: Annotated[str | None, Query(max_length=40)] = None,
) -> Response:
    """The games in a file of any known format, sent as the body. The options answer what it does not say."""
    address = _counted(request, services)
    games = await services.game_files.read(await request.body(), address, size, rule, rows_from_top, encoding)
    return Response(games, media_type="application/json")


@router.post("/records/{format}", response_class=Response, openapi_extra=raw_body("application/json"))
async def write_record(format: Format, request: Request, services: Use) -> Response:
    """A file, from what `POST /records` gives, or from one of its games."""
    address = _counted(request, services)
    text = await services.game_files.write(await request.body(), address, format)
    return Response(text, headers=file_headers("wuzi", format))


@router.post("/positions")
async def judge_position(position: Position) -> PositionView:
    """What the rules say of a position: who is to move and where the fouls are, or who has won."""
    return position_view(position)


def _counted(request: Request, services: Services) -> str:
    """Count one file for the request's address, before any of the body is read, and give the address."""
    services.limits.files.take(address := address_of(request))
    return address


def file_headers(stem: str, format: Format) -> dict[str, str]:
    return download_headers(stem, FORMATS[format].suffix, FORMATS[format].media_type)
