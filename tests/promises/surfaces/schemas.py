"""Comparing a released JSON Schema with today's, for what a client sends and for what it is sent."""

import json
from dataclasses import dataclass
from math import inf

from tests.promises.releases import differences

_PROSE = {"title", "description", "examples", "discriminator", "deprecated"}
_LOWER = "minimum", "exclusiveMinimum", "minLength", "minItems"
_UPPER = "maximum", "exclusiveMaximum", "maxLength", "maxItems"
_UNDERSTOOD = {
    *("type", "const", "default", "items", "prefixItems"),
    *("properties", "required", "additionalProperties", "propertyNames"),
    *_LOWER,
    *_UPPER,
}
_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
# The fields that tell the objects of a union apart.
_TAGS = "type", "kind"


def without_prose(schema):
    if isinstance(schema, list):
        return [without_prose(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {}
    for keyword, value in schema.items():
        if keyword in ("properties", "$defs"):  # a field may itself be called "title"
            kept[keyword] = {name: without_prose(field) for name, field in value.items()}
        elif keyword not in _PROSE:
            kept[keyword] = value if keyword == "default" else without_prose(value)
    return kept


@dataclass
class Comparison:
    """Each side's definitions are what its `$ref`s name. The names themselves are free to change.

    What a client sends may only widen, and what it is sent may only narrow. Either may gain fields.
    """

    released_definitions: dict
    current_definitions: dict
    is_input: bool

    def breaks(self, released, current, where, *, may_gain_kinds=False):
        olds = _cases(released, self.released_definitions)
        news = _cases(current, self.current_definitions)
        if self.is_input and "default" in released:
            yield from differences(released["default"], current.get("default"), f"the default of {where}")
        for old in olds:
            place = f"{where}[{_tag(old)}]" if len(olds) > 1 and _tag(old) else where
            if matches := [new for new in news if self._match(old, new)]:
                # Every reply has the type "ok", so take the one with the most nearly the same fields.
                yield from self._case(old, min(matches, key=lambda new: _distance(old, new)), place)
            elif self.is_input:
                yield f"{where} no longer takes {_name(old)}"
            elif _tag(old):
                yield f"{place} is gone"
        if not (self.is_input or may_gain_kinds):
            for new in news:
                if not any(self._match(old, new) for old in olds):
                    yield f"{where} may now be {_name(new)}, which released clients cannot parse"

    def _narrow_and_wide(self, old, new):
        return (old, new) if self.is_input else (new, old)

    def _match(self, old, new):
        narrow, wide = self._narrow_and_wide(old, new)
        if "type" not in wide:
            return True
        if narrow.get("type") != wide["type"] and (narrow.get("type"), wide["type"]) != ("integer", "number"):
            return False
        if "const" in wide:
            return "const" in narrow and narrow["const"] == wide["const"]
        return not (_tag(old) and _tag(new)) or _tag(old) == _tag(new)

    def _case(self, old, new, where):
        narrow, wide = self._narrow_and_wide(old, new)
        changed = [
            *(keyword for keyword in _LOWER if wide.get(keyword, -inf) > narrow.get(keyword, -inf)),
            *(keyword for keyword in _UPPER if wide.get(keyword, inf) < narrow.get(keyword, inf)),
            *(keyword for keyword in wide.keys() - _UNDERSTOOD if wide[keyword] != narrow.get(keyword)),
        ]
        for keyword in changed:
            yield f"{where} had the {keyword} {old.get(keyword)} and now has {new.get(keyword)}"
        if old.get("type") == new.get("type") == "object":
            yield from self._object(old, new, where)
        elif old.get("type") == new.get("type") == "array":
            for index in range(max(1, len(old.get("prefixItems", ())), len(new.get("prefixItems", ())))):
                yield from self.breaks(_item(old, index), _item(new, index), f"{where}[]")

    def _object(self, old, new, where):
        fields = new.get("properties", {})
        for name, field in old.get("properties", {}).items():
            if name in fields:
                yield from self.breaks(field, fields[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        if self.is_input:
            yield from (f"{where}.{name} is now required" for name in sorted(is_required - was_required))
        else:
            optional = sorted((was_required - is_required) & fields.keys())
            yield from (f"{where}.{name} may now be left out" for name in optional)
        old_rest, new_rest = old.get("additionalProperties", True), new.get("additionalProperties", True)
        if isinstance(old_rest, dict):
            yield from self.breaks(old_rest, new_rest if isinstance(new_rest, dict) else {}, f"{where}.*")
            keys = [side.get("propertyNames", {"type": "string"}) for side in (old, new)]
            yield from self.breaks(*keys, f"a key of {where}")
        elif self.is_input and old_rest and not new_rest:
            yield f"{where} now refuses fields that it does not know"


def _cases(schema, definitions):
    """The alternatives that a schema allows: one for each value of an enumeration, and for each tag."""
    if "$ref" in schema:
        return _cases(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if members := schema.get("anyOf") or schema.get("oneOf"):
        cases = [case for member in members for case in _cases(member, definitions)]
        if sum("properties" in case for case in cases) > 1:
            return [tagged for case in cases for tagged in _by_tag(case, definitions)]
        return cases
    if "enum" in schema:
        return [{"type": _TYPES[type(value)], "const": value} for value in schema["enum"]]
    return [schema]


def _by_tag(case, definitions):
    fields = case.get("properties", {})
    for tag in _TAGS:
        if tag in fields:
            return [case | {"properties": fields | {tag: one}} for one in _cases(fields[tag], definitions)]
    return [case]


def _tag(case):
    fields = case.get("properties", {})
    return next((fields[tag].get("const") for tag in _TAGS if tag in fields), None)


def _distance(old, new):
    old_fields, new_fields = old.get("properties", {}).keys(), new.get("properties", {}).keys()
    return len(old_fields - new_fields), len(new_fields - old_fields)


def _item(array, index):
    listed = array.get("prefixItems", ())
    return listed[index] if index < len(listed) else array.get("items", {})


def _name(case):
    if "const" in case or _tag(case):
        return json.dumps(case.get("const", _tag(case)))
    return {None: "anything", "null": "null"}.get(case.get("type"), f"any {case.get('type')}")
