"""The programs' subcommands and flags. Each command is described as the JSON Schema of a request."""

import argparse
import tomllib
from pkgutil import resolve_name
from typing import get_args, get_origin
from unittest import mock

import typer
from pydantic import TypeAdapter

from tests.promises.surfaces.schemas import Comparison
from tests.support.machine import ROOT

_KEYWORDS = "type", "enum", "minimum", "maximum"


class _Parsing(Exception):
    """Stops a program as it is about to read its arguments, and carries its parser."""


def commands():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    found = {}
    for program, entry in scripts.items():
        parser = _parser_of(resolve_name(entry))
        if isinstance(parser, typer.Typer):
            found |= _typer_commands(program, typer.main.get_command(parser))
        else:
            found[program] = _command(_argparse_parameters(parser))
    return found


def broken_commands(released, current):
    for name, schema in released.items():
        if name in current:
            for problem in Comparison({}, {}, is_input=True).breaks(schema, current[name], name):
                yield problem.replace(f"{name}.", f"{name} ", 1)
        else:
            yield f"{name} is gone"


def _parser_of(main):
    def stop(parser, *_, **__):
        raise _Parsing(parser)

    with (
        mock.patch.object(typer.Typer, "__call__", stop),
        mock.patch.object(argparse.ArgumentParser, "parse_args", stop),
    ):
        try:
            main()
        except _Parsing as parsing:
            return parsing.args[0]
    raise AssertionError(f"{main.__module__} reads its arguments with neither Typer nor argparse.")


def _typer_commands(name, command):
    found = {name: _command(_typer_parameters(command))}
    for word, subcommand in getattr(command, "commands", {}).items():
        found |= _typer_commands(f"{name} {word}", subcommand)
    return found


def _typer_parameters(command):
    for parameter in command.params:
        annotation = parameter.type_descriptor.annotation
        (kind,) = get_args(annotation) if get_origin(annotation) is list else (annotation,)
        schema = TypeAdapter(kind).json_schema() | {"minimum": parameter.min, "maximum": parameter.max}
        value = {keyword: schema[keyword] for keyword in _KEYWORDS if schema.get(keyword) is not None}
        if parameter.multiple or parameter.nargs != 1:
            value = {"anyOf": [value, {"type": "array", "items": value}]}
        flags = [] if parameter.param_type_name == "argument" else parameter.opts + parameter.secondary_opts
        variables = [parameter.envvar] if isinstance(parameter.envvar, str) else parameter.envvar or []
        yield flags, variables, value | _default(parameter.default), parameter.required


def _argparse_parameters(parser):
    for action in parser._actions:
        value = {"type": "boolean" if action.nargs == 0 else "string"}
        yield (
            action.option_strings,
            [],
            {"enum": list(action.choices)} if action.choices else value,
            action.required,
        )


def _default(value):
    return {"default": value} if isinstance(value, int | float | str) else {}


def _command(parameters):
    fields, required, arguments = {}, [], 0
    for flags, variables, value, is_required in parameters:
        arguments += not flags
        names = flags or [f"argument {arguments}"]
        fields |= dict.fromkeys([*names, *variables], value)
        required += names[:1] * is_required
    return {"type": "object", "properties": fields, "required": required}
