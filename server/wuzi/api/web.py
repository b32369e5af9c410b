"""Serving the built browser client."""

import html
import json
from mimetypes import MimeTypes
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from wuzi.api.context import Use
from wuzi.protocol.catalog import SiteView

_BUILT = Path(__file__).parents[1] / "web"
# Python's own table. The functions of `mimetypes` go by the machine's, and on Windows that often calls a
# script plain text, which a browser will not run.
_TYPES = MimeTypes()
_NO_CACHE = {"Cache-Control": "no-cache"}
# The client routes these itself, from client/web/src/app/App.tsx.
_SCREENS = (
    "/",
    "/game/{id}",
    "/invite/{id}",
    "/user/{name}",
    "/following",
    "/leaderboard",
    "/leaderboard/{rule}",
    "/learn",
    "/learn/{topic}",
    "/learn/{topic}/{name}",
    "/puzzles",
    "/puzzles/{id}",
    "/analysis",
    "/studies",
    "/studies/{id}",
    "/evidence/{name}",
    "/tournaments",
    "/tournaments/{id}",
    "/tournaments/{id}/edit",
    "/tournaments/{id}/projector",
    "/moderation",
    "/moderation/{part}",
    "/moderation/users/{name}",
    "/clubs",
    "/clubs/{id}",
    "/clubs/{id}/edit",
    "/clubs/{id}/class",
    "/puzzles/sets",
    "/puzzles/sets/{id}",
    "/puzzles/sets/{id}/{puzzle}",
    "/homework/{id}",
    "/homework/{id}/{puzzle}",
    "/inbox",
    "/settings",
    "/signin",
    "/register",
)

router = APIRouter(include_in_schema=False)


def page(site: SiteView, status: int = 200) -> Response:
    """The title is filled in here for what runs no scripts, such as the preview of a link."""
    text = _built("index.html").read_text(encoding="utf-8")
    if site.name:
        text = text.replace("<title>Wuzi<", f"<title>{html.escape(site.name)}<")
    return HTMLResponse(text, status, _NO_CACHE)


def _file(name: str) -> Response:
    return FileResponse(_built(name), headers=_NO_CACHE, media_type=_type_of(name))


def _built(name: str) -> Path:
    if not (_BUILT / name).is_file():
        raise HTTPException(404, "The browser client is not built. In a checkout, run scripts/serve")
    return _BUILT / name


def _type_of(name: str) -> str:
    kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


def wants_page(request: Request) -> bool:
    """Whether a person in a browser has strayed, and should get the client's own page about that."""
    asks_for_html = "text/html" in request.headers.get("accept", "")
    return asks_for_html and not request.url.path.startswith("/api/") and _BUILT.is_dir()


async def _screen(services: Use) -> Response:
    return page(services.site)


for _path in _SCREENS:
    router.add_api_route(_path, _screen, methods=["GET", "HEAD"])


@router.get("/docs")
async def _docs() -> Response:
    return _file("docs.html")


@router.get("/manifest.webmanifest")
async def _manifest(services: Use) -> Response:
    manifest = json.loads(_built("manifest.webmanifest").read_bytes())
    if name := services.site.name:
        manifest |= {"name": name, "short_name": name}
    return Response(json.dumps(manifest), headers=_NO_CACHE, media_type="application/manifest+json")


@router.get("/icon-192.png")
@router.get("/icon-512.png")
async def _icon(request: Request) -> Response:
    return _file(request.scope["route"].path.lstrip("/"))


@router.get("/assets/{name}")
async def _asset(name: str, request: Request) -> Response:
    response = await StaticFiles(directory=_BUILT / "assets", check_dir=False).get_response(
        name, request.scope
    )
    response.headers["Content-Type"] = _type_of(name)
    # An asset's name holds a hash of its content.
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
