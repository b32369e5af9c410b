"""The route that tells clients what a game can be. It needs no token and no database."""

from wuzi.api.context import Use
from wuzi.api.routers import api_router
from wuzi.protocol.catalog import Catalog, Range
from wuzi.protocol.catalog_builder import build_catalog
from wuzi.services.accounts.names import MAX_LENGTH as MAX_NAME_LENGTH
from wuzi.services.accounts.names import MIN_LENGTH as MIN_NAME_LENGTH
from wuzi.services.accounts.passwords import MAX_LENGTH as MAX_PASSWORD_LENGTH
from wuzi.services.accounts.passwords import MIN_LENGTH as MIN_PASSWORD_LENGTH
from wuzi.services.social.chat import MAX_LENGTH as MAX_CHAT_LENGTH

router = api_router("catalog")

_CATALOG = build_catalog(
    name_length=Range(min=MIN_NAME_LENGTH, max=MAX_NAME_LENGTH),
    password_length=Range(min=MIN_PASSWORD_LENGTH, max=MAX_PASSWORD_LENGTH),
    chat_length=Range(min=1, max=MAX_CHAT_LENGTH),
)


@router.get("/catalog")
async def catalog(services: Use) -> Catalog:
    """The rules, openings, board sizes, presets and limits, what goes with what, and the site's switches."""
    puzzles = _CATALOG.puzzles if services.has_computer else None
    return _CATALOG.model_copy(update={"site": services.site, "puzzles": puzzles})
