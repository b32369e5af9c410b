"""Routers whose routes are complete as they are made.

FastAPI builds every route of an included router a second time, to add the prefix. These need no including.
"""

from fastapi import APIRouter
from fastapi.routing import APIRoute

from wuzi.protocol.rest import ErrorBody

API_PREFIX = "/api/v1"


def api_router(*tags: str, prefix: str = "") -> APIRouter:
    return APIRouter(
        prefix=API_PREFIX + prefix,
        tags=list(tags),
        responses={"4XX": {"model": ErrorBody}},
        generate_unique_id_function=operation_id,
    )


def operation_id(route: APIRoute) -> str:
    return route.name
