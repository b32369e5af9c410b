"""A case is a function that is given a fresh server, sets the scene, and measures some requests.

@case()
async def profiles(stage: Stage) -> None:
    ada = await stage.user()
    async with stage.measure("a profile"):
        await stage.call("GET /users/{name}", name=ada.name)

A route or socket request counts as having a case once it has been sent inside a `measure`.
"""

import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from costly import cases
from costly.stage import Stage

Run = Callable[[Stage], Awaitable[None]]


@dataclass(frozen=True)
class Case:
    run: Run
    computer: bool
    limits: bool


def case(*, computer: bool = False, limits: bool = False) -> Callable[[Run], Case]:
    """Without `limits` the rate limits are off, so that a large scene is quick to set."""
    return partial(Case, computer=computer, limits=limits)


def all_cases() -> dict[str, Case]:
    found: dict[str, Case] = {}
    for info in pkgutil.iter_modules(cases.__path__):
        module = importlib.import_module(f"{cases.__name__}.{info.name}")
        found |= {
            f"{info.name}.{name}": each for name, each in vars(module).items() if isinstance(each, Case)
        }
    return found
