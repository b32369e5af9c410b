"""Routes, socket messages and error codes: a description of this checkout's, and how two differ."""

import json
import re
from itertools import combinations
from typing import get_args

from pydantic import TypeAdapter, ValidationError

from tests.promises.surfaces.schemas import Comparison, without_prose
from wuzi.api.errors import error_response
from wuzi.protocol.errors import ErrorCode, Rejection
from wuzi.protocol.messages import ServerMessage
from wuzi.protocol.requests import Request
from wuzi.records import Record
from wuzi.rules import Opening, Rule, Settings

_SETTINGS = TypeAdapter(Settings)


def routes(openapi):
    found = {
        f"{method.upper()} {path}": _route(path, operation)
        for path, methods in openapi["paths"].items()
        for method, operation in methods.items()
    }
    return {"routes": found, "$defs": _definitions(openapi["components"]["schemas"])}


def _route(path, operation):
    """All that a client sends is one object, with a field for each parameter and one for the body."""
    in_path, fields, required = re.findall(r"\{(\w+)\}", path), {}, []
    for parameter in operation.get("parameters", ()):
        name = parameter["name"]
        name = f"path part {in_path.index(name) + 1}" if parameter["in"] == "path" else name
        fields[name] = parameter["schema"]
        required += [name] * parameter.get("required", False)
    if body := operation.get("requestBody"):
        fields["body"] = _content(body)
        required += ["body"] * body.get("required", False)
    return {
        "request": without_prose({"type": "object", "properties": fields, "required": required}),
        "responses": {status: _content(response) for status, response in operation["responses"].items()},
    }


def _content(body):
    return without_prose(body.get("content", {}).get("application/json", {}).get("schema", {}))


def _definitions(schemas):
    definitions = without_prose({"$defs": schemas})["$defs"]
    for definition in definitions.values():
        # Released clients take the code of a plain error as any text. That of `study_stopped` they parse.
        if {"code", "message", "retry_after"} <= definition.get("properties", {}).keys():
            definition["properties"]["code"] = {"type": "string"}
    return definitions


def broken_routes(released, current):
    now = {_unnamed(name): route for name, route in current["routes"].items()}
    sent, received = _comparisons(released, current)
    for name, old in released["routes"].items():
        if (new := now.get(_unnamed(name))) is None:
            yield f"{name} is gone"
            continue
        yield from sent.breaks(old["request"], new["request"], f"{name}: request")
        for status, body in old["responses"].items():
            if status in new["responses"]:
                yield from received.breaks(body, new["responses"][status], f"{name}: response")
            else:
                yield f"{name} no longer answers with {status}"


def _unnamed(route):
    return re.sub(r"\{\w+\}", "{}", route)


def messages():
    """`record` is the body of `POST /records/{format}`, which OpenAPI leaves undescribed."""
    roots, shared = TypeAdapter.json_schemas(
        [
            ("request", "validation", TypeAdapter(Request)),
            ("record", "validation", TypeAdapter(Record)),
            ("message", "serialization", TypeAdapter(ServerMessage)),
        ]
    )
    named = {name: without_prose(schema) for (name, _), schema in roots.items()}
    return named | {"$defs": _definitions(shared["$defs"])}


def broken_messages(released, current):
    sent, received = _comparisons(released, current)
    for name in "request", "record":
        yield from sent.breaks(released[name], current[name], name)
    # Released clients skip a push of a type that they do not know.
    yield from received.breaks(released["message"], current["message"], "message", may_gain_kinds=True)


def _comparisons(released, current):
    return [Comparison(released["$defs"], current["$defs"], is_input) for is_input in (True, False)]


def error_statuses():
    return {code: error_response(Rejection(code, "")).status_code for code in get_args(ErrorCode)}


def game_settings():
    """Whether each pair of choices, at and past their limits, goes together. A schema cannot say that."""
    clocks = (0, 0), (1, 0), (10_800, 180), (10_801, 0), (600, -1), (600, 181)
    choices = [
        *({"rule": rule} for rule in Rule),
        *({"opening": opening} for opening in Opening),
        *({"size": size} for size in (4, 5, 7, 9, 14, 19, 22, 23)),
        *({"fouls": fouls} for fouls in ("lose", "claim")),
        *({"clock": {"initial": initial, "increment": increment}} for initial, increment in clocks),
        {"clock": None},
        {"rated": True},
        {"setup": {"black": ["a1"]}},
        {"setup": {"black": ["a1", "a2", "a3", "a4", "a5"]}},
    ]
    pairs = (json.dumps(one | other) for one, other in combinations(choices, 2) if one.keys() != other.keys())
    return {settings: _is_valid(settings) for settings in pairs}


def broken_game_settings(released):
    for settings, was_valid in released.items():
        if was_valid and not _is_valid(settings):
            yield f"{settings} is now refused"
        elif not was_valid and _is_valid(settings):
            yield f"{settings} is now allowed, and released clients refuse to read such a game or seek"


def _is_valid(settings):
    try:
        _SETTINGS.validate_json(settings)
    except ValidationError:
        return False
    return True
