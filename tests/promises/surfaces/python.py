"""The public Python names, and the classes that a program reaches through them."""

import dis
import inspect
from enum import Enum
from importlib import import_module
from typing import Literal, get_args, get_origin, get_type_hints

PACKAGES = "wuzi.rules", "wuzi.records", "wuzi.players", "wuzi_client"

# These have no underscore, but the source marks them as internal.
_INTERNAL = {
    "wuzi_client.game.Game.show",
    "wuzi_client.game.Game.advance",
    "wuzi.players.turn.Turn.steps",
}
_PROTOCOLS = {
    *("__str__", "__len__", "__iter__", "__contains__", "__getitem__", "__call__"),
    *("__enter__", "__exit__", "__aenter__", "__aexit__", "__aiter__"),
}
_POSITIONAL = "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"
_STARS = {"VAR_POSITIONAL": "*args", "VAR_KEYWORD": "**kwargs"}


def python_names(packages=None):
    """`names` has every exported name. A member `gives` keys of `classes`, which are free to change."""
    packages = packages or [import_module(name) for name in PACKAGES]
    describer = _Describer({package.__name__.partition(".")[0] for package in packages})
    names = {
        f"{package.__name__}.{name}": describer.value(getattr(package, name))
        for package in packages
        for name in package.__all__
    }
    return {"names": names, "classes": describer.classes}


class _Describer:
    def __init__(self, roots):
        self._roots = roots
        self.classes = {}

    def value(self, value):
        if inspect.isclass(value):
            return {"is": "class", "gives": self._reach([value])}
        if inspect.isfunction(value):
            return self._function(value, inspect.signature(value).parameters.values())
        if get_origin(value) is Literal:
            return {"is": "type", "holds": list(get_args(value))}
        if get_origin(value):
            return {"is": "type", "gives": self._reach([value])}
        if isinstance(value, dict):
            return {"is": "constant", "holds": list(value), "gives": self._reach(map(type, value.values()))}
        return {"is": "constant"} | ({"holds": list(value)} if isinstance(value, tuple) else {})

    def _is_ours(self, kind):
        return inspect.isclass(kind) and kind.__module__.partition(".")[0] in self._roots

    def _reach(self, annotations):
        """Describe our classes in these annotations, and give their keys."""
        keys = []
        for annotation in annotations:
            if arguments := get_args(annotation):
                keys += self._reach(arguments)
            elif self._is_ours(annotation):
                keys.append(key := f"{annotation.__module__}.{annotation.__qualname__}")
                if key not in self.classes:
                    self.classes[key] = {}  # a class may lead back to itself
                    self.classes[key] = self._class(annotation, key)
        return list(dict.fromkeys(keys))

    def _function(self, function, parameters):
        hint = _hints(function).get("return")
        return {
            "is": "coroutine" if inspect.iscoroutinefunction(function) else "function",
            "parameters": _parameters(parameters),
            "gives": self._reach([hint]),
        }

    def _class(self, kind, key):
        members = {}
        for owner in filter(self._is_ours, reversed(kind.__mro__)):
            members |= self._members(kind, owner)
        bases = [base.__name__ for base in kind.__mro__[1:] if base.__module__ == "builtins"]
        bases += [base.__name__ for base in kind.__mro__[1:] if issubclass(base, Exception)]
        found = {
            "bases": sorted(set(bases) - {"object"}),
            "abstract": sorted(getattr(kind, "__abstractmethods__", ())),
            "members": {name: member for name, member in members.items() if f"{key}.{name}" not in _INTERNAL},
        }
        if issubclass(kind, Enum):
            found["members"] |= {
                name: {"is": "attribute", "holds": [member.value]}
                for name, member in kind.__members__.items()
            }
        elif not issubclass(kind, Exception) or inspect.isfunction(kind.__init__):
            found["parameters"] = _parameters(inspect.signature(kind).parameters.values())
        return found | ({"unpacks to": len(kind._fields)} if issubclass(kind, tuple) else {})

    def _members(self, kind, owner):
        hints, own = _hints(owner), vars(owner)
        stored = _stored_attributes(own["__init__"]) if inspect.isfunction(own.get("__init__")) else ()
        members = {}
        for name in dict.fromkeys([*inspect.get_annotations(owner), *stored, *own]):
            if (name.startswith("_") and name not in _PROTOCOLS) or name.startswith("model_"):
                continue
            member = own.get(name)
            if isinstance(member, classmethod | staticmethod):
                bound = getattr(kind, name)
                members[name] = self._function(bound, inspect.signature(bound).parameters.values())
            elif inspect.isfunction(member):
                members[name] = self._function(member, [*inspect.signature(member).parameters.values()][1:])
            else:
                getter = getattr(member, "fget", None) or getattr(member, "func", None)
                hint = _hints(getter).get("return") if getter else hints.get(name)
                members[name] = {"is": "attribute", "gives": self._reach([hint])}
        return members


def _hints(thing):
    try:
        return get_type_hints(thing)
    except NameError:  # it names something that is imported only for the type checker
        return inspect.get_annotations(thing)


def _stored_attributes(function):
    return [step.argval for step in dis.get_instructions(function) if step.opname == "STORE_ATTR"]


def _parameters(parameters):
    """Each is [name, kind], or [name, kind, default]. A default that is no plain value is "…"."""
    found = []
    for parameter in parameters:
        default = parameter.default
        is_plain = default is None or default == () or isinstance(default, int | float | str)
        shown = repr(default.value if isinstance(default, Enum) else default) if is_plain else "…"
        found.append([parameter.name, parameter.kind.name] + [shown] * (default is not parameter.empty))
    return found


def broken_python_names(released, current):
    compared = set()
    # Each exported class, and what its public name leads to now.
    exported = {
        key: current["names"].get(name, {}).get("gives", [])
        for name, old in released["names"].items()
        if old["is"] == "class"
        for key in old["gives"]
    }

    def members(olds, news, prefix):
        for name, old in olds.items():
            where, new = prefix + name, news.get(name)
            if new is None:
                yield f"{where} is gone"
            elif old["is"] != new["is"]:
                yield f"{where} is no longer of the kind {old['is']}, but {new['is']}"
            else:
                yield from _broken_calls(old, new, where)
                lost = [value for value in old.get("holds", ()) if value not in new.get("holds", ())]
                yield from (f"{where} no longer has the value {value!r}" for value in lost)
                yield from classes(old, new, where)

    def classes(old, new, where):
        olds, news = old.get("gives", []), new.get("gives", [])
        for index, key in enumerate(olds):
            # The class of the same name or, if that was renamed, the one with its alias or in its place.
            same = [other for other in news if _short(other) == _short(key) or other in exported.get(key, ())]
            same = same or news[index : index + 1]
            if not same:
                yield f"{where} no longer gives a {_short(key)}"
            elif (key, same[0]) not in compared:
                compared.add((key, same[0]))
                pair = released["classes"][key], current["classes"][same[0]]
                name = where if old["is"] == "class" else f"{where} -> {_short(key)}"
                yield from _broken_class(*pair, name)
                if key in exported:  # a program is given the others, and has no name by which to call them
                    yield from _broken_calls(*pair, name)
                yield from members(pair[0]["members"], pair[1]["members"], f"{name}.")

    # Exported classes go first, so that each is reported under its public name.
    names = sorted(released["names"].items(), key=lambda item: item[1]["is"] != "class")
    yield from members(dict(names), current["names"], "")


def _short(key):
    return key.rpartition(".")[2]


def _broken_class(old, new, where):
    yield from (f"{where} is no longer a {base}" for base in old["bases"] if base not in new["bases"])
    for name in sorted(set(new["abstract"]) - set(old["abstract"])):
        yield f"{where}.{name} is now abstract, and released subclasses lack it"
    if "unpacks to" in old and old["unpacks to"] != new.get("unpacks to"):
        yield f"{where} no longer unpacks to {old['unpacks to']} values"


def _broken_calls(old, new, where):
    if "parameters" not in old:
        return
    olds, news = old["parameters"], new.get("parameters", [])
    by_name, matched = {parameter[0]: parameter for parameter in news}, []
    for index, (name, kind, *default) in enumerate(olds):
        if kind in _STARS:
            if all(other[1] != kind for other in news):
                yield f"{where}() no longer takes {_STARS[kind]}"
            continue
        at_index = news[index] if index < len(news) and news[index][1] in _POSITIONAL else None
        match = at_index if kind == "POSITIONAL_ONLY" else by_name.get(name)
        if match is None or (match[1] != kind and match[1] != "POSITIONAL_OR_KEYWORD"):
            yield f"{where}() no longer takes {name} as it did"
        elif kind in _POSITIONAL and match is not at_index:
            yield f"{where}() no longer takes {name} as argument {index + 1}"
        elif default and not match[2:]:
            yield f"{where}() now requires {name}"
        elif default not in ([], ["…"], match[2:]):
            yield f"{where}() had {name}={default[0]} and now has {name}={match[2]}"
        matched.append(match)
    for parameter in news:
        if parameter not in matched and parameter[1] not in _STARS and not parameter[2:]:
            yield f"{where}() now requires {parameter[0]}"
