"""What operators rely on: the WUZI_* variables, the metrics, and the SQL that the docs give them."""

import os
import re
from unittest import mock

from prometheus_client.parser import text_string_to_metric_families
from pydantic import BaseModel, ValidationError

from tests.support.machine import ROOT
from wuzi.config import Config

# Each variable is tried with all of these. Nothing connects to the addresses.
_VALUES = (
    *("1", "64", "1024", "65536", "true", "false", "7/3", "1/0.001"),
    *("text", "json", "debug", "info", "warning", "error"),
    *("127.0.0.1, 127.0.0.0/8", "redis://127.0.0.1/1", "valkey://127.0.0.1", "Shell=/bin/sh"),
)


def variables():
    """Each variable, with the values that it takes. None are listed for one that takes any text."""
    found = {name: [value for value in _VALUES if _config(name, value)] for name in _names("WUZI", Config)}
    found = {name: [] if len(values) == len(_VALUES) else values for name, values in found.items()}
    return found | {name: [] for name in _read_directly()}


def broken_variables(released):
    unset = Config()
    for name, values in released.items():
        if all(_config(name, value) == unset for value in values or _VALUES) and name not in _read_directly():
            yield f"{name} is no longer read"
        yield from (f"{name}={value} is now refused" for value in values if _config(name, value) is None)


def _names(prefix, model):
    for name, field in model.model_fields.items():
        if model is Config and isinstance(field.default, BaseModel):
            yield from _names(f"{prefix}_{name.upper()}", type(field.default))
        else:
            yield f"{prefix}_{name.upper()}"


def _config(name, value):
    with mock.patch.dict(os.environ, {name: value}):
        try:
            return Config()
        except ValidationError:
            return None


def _read_directly():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "server/wuzi").rglob("*.py"))
    return sorted(set(re.findall(r'environ(?:\.get\(|\[)"(WUZI_\w+)"', source)))


async def metrics(site):
    await site.http.get("/api/v1/games/none")  # a counter shows its labels only once it has counted
    return {
        family.name: {"type": family.type, "labels": _labels(family)}
        for family in text_string_to_metric_families((await site.http.get("/metrics")).text)
        if family.name.startswith("wuzi_") and not family.name.endswith("_created")
    }


def _labels(family):
    return {label: True for sample in family.samples for label in sample.labels}


def documented_sql():
    blocks = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/operating.md").read_text("utf-8"), re.DOTALL)
    return [*map(str.strip, blocks), "INSERT INTO maintenance VALUES ('repair'); DELETE FROM maintenance;"]
