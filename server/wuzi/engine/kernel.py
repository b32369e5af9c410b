"""The decorator that compiles the engine's functions, and where it keeps the result."""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config
from platformdirs import user_cache_path

from wuzi.engine.proof_state import PROOF, Proof
from wuzi.engine.state import STATE, State

F = TypeVar("F", bound=Callable[..., Any])

_TYPES = {
    State: numba.from_dtype(STATE),
    Proof: numba.from_dtype(PROOF),
    int: numba.int64,
    bool: numba.boolean,
    None: numba.void,
}


def kernel(function: F) -> F:
    """Compile now, for exactly the annotated types.

    One signature matters: a recursive call that made a second would crash the next process to load the
    cache. For the same reason a kernel may call itself, but two may not call each other.
    Numba also fails on the := operator.
    """
    return _compile(function, forceinline=False)


def inlined(function: F) -> F:
    """A kernel that is copied into its callers."""
    return _compile(function, forceinline=True)


class Argument:
    """Stands for a record in calls from Python, which then take microseconds.

    Numba asks a record for its type and its `data` on every call. NumPy takes milliseconds over a large one.
    """

    def __init__(self, record: Any) -> None:
        self._numba_type_, self.data = numba.from_dtype(record.dtype), record.data


def _compile(function: F, *, forceinline: bool) -> F:
    types = {name: _TYPES[kind] for name, kind in inspect.get_annotations(function).items()}
    signature = types.pop("return")(*types.values())
    # Kernels allocate nothing, so they need no reference counts.
    options: dict[str, Any] = {
        "nogil": True,
        "error_model": "numpy",
        "_nrt": False,
        "forceinline": forceinline,
        "no_cfunc_wrapper": True,
    }
    usual_folder, config.CACHE_DIR = config.CACHE_DIR, str(_cache_folder())
    try:
        return cast(F, numba.njit(signature, cache=True, **options)(function))
    finally:
        config.CACHE_DIR = usual_folder


@cache
def _cache_folder() -> Path:
    """The folder is named for a hash of all the engine's sources.

    Numba's own cache would not notice that a function inlined from another file has changed.
    """
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    checked = os.environ.get("NUMBA_BOUNDSCHECK", "").encode()
    name = f"engine-{hashlib.sha256(sources + checked).hexdigest()[:16]}"
    folder = Path(os.environ.get("WUZI_CACHE_DIR") or user_cache_path("wuzi", appauthor=False)) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return Path(tempfile.mkdtemp(prefix="wuzi-"))
    return folder
