"""Every route and socket request that the server offers, named as cases name them."""

import importlib
import pkgutil

from fastapi.routing import APIRoute
from pydantic import TypeAdapter

import wuzi.api
from wuzi.protocol.requests import Request


def surface() -> set[str]:
    found = {"GET /openapi.json", "GET /ws", *TypeAdapter(Request).json_schema()["discriminator"]["mapping"]}
    for info in pkgutil.walk_packages(wuzi.api.__path__, "wuzi.api."):
        router = getattr(importlib.import_module(info.name), "router", None)
        for route in router.routes if router else ():
            if isinstance(route, APIRoute):
                found |= {f"{method} {route.path}" for method in route.methods or () if method != "HEAD"}
    return found
