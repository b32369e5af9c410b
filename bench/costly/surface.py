"""Every route and socket request that the server offers, named as cases name them."""

import importlib
import pkgutil

from fastapi.routing import APIRoute
from pydantic import TypeAdapter

import wuzi.api
from wuzi.api.routers import API_PREFIX
from wuzi.protocol.requests import Request


def surface() -> set[str]:
    found = {"GET /openapi.json", "GET /ws", *TypeAdapter(Request).json_schema()["discriminator"]["mapping"]}
    for info in pkgutil.walk_packages(wuzi.api.__path__, "wuzi.api."):
        router = getattr(importlib.import_module(info.name), "router", None)
        for route in router.routes if router else ():
            if isinstance(route, APIRoute):
                path = route.path.removeprefix(API_PREFIX)
                found |= {f"{method} {path}" for method in route.methods or () if method != "HEAD"}
    return found
