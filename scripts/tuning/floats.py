"""Floating-point vectors of all the channels, with `+` and `*`. Numba's own loops are far slower."""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import overload

from wuzi.engine.intrinsics import load_as, operation, repeated
from wuzi.engine.state import CHANNELS, aligned_zeros
from wuzi.engine.vectors import Vector

# A feature stays between 0 and this.
CEILING = 8.0

_FLOAT = ir.FloatType()
_FLOATS, _floats = ir.VectorType(_FLOAT, CHANNELS), Vector("float")
_LOW, _HIGH = ir.Constant(_FLOATS, 0.0), ir.Constant(_FLOATS, CEILING)
_FAST = ("fast",)


def new_vectors(*shape: int) -> np.ndarray:
    return aligned_zeros(4 * CHANNELS * int(np.prod(shape))).view(np.float32).reshape(*shape, CHANNELS)


@operation(_floats, 1)
def load(builder: Any, array: Any) -> Any:
    return load_as(builder, array, _FLOATS)


@operation(types.void, 2)
def add_to(builder: Any, array: Any, vector: Any) -> None:
    result = builder.fadd(load_as(builder, array, _FLOATS), vector, flags=_FAST)
    builder.store(result, builder.bitcast(array, _FLOATS.as_pointer()), align=1)


@operation(_floats, 1)
def all_of(builder: Any, number: Any) -> Any:
    return repeated(builder, builder.fptrunc(number, _FLOAT), CHANNELS)


@operation(_floats, 1)
def activated(builder: Any, vector: Any) -> Any:
    vector = builder.select(builder.fcmp_ordered(">", vector, _LOW), vector, _LOW)
    return builder.select(builder.fcmp_ordered("<", vector, _HIGH), vector, _HIGH)


@operation(_floats, 2)
def before_activation(builder: Any, gradient: Any, features: Any) -> Any:
    """What is left of a gradient when it is taken back through `activated`."""
    is_free = builder.and_(
        builder.fcmp_ordered(">", features, _LOW), builder.fcmp_ordered("<", features, _HIGH)
    )
    return builder.select(is_free, gradient, _LOW)


@operation(types.float32, 2)
def dot(builder: Any, first: Any, second: Any) -> Any:
    kind, name = ir.FunctionType(_FLOAT, [_FLOAT, _FLOATS]), f"llvm.vector.reduce.fadd.v{CHANNELS}f32"
    add_up = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(add_up, [_FLOAT(0), builder.fmul(first, second)], fastmath=_FAST)


def _define(symbols: list[Any], instruction: str) -> None:
    compute = operation(_floats, 2)(lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FAST))
    for symbol in symbols:
        overload(symbol)(lambda a, b: (lambda a, b: compute(a, b)) if a == b == _floats else None)


_define([operator.add, operator.iadd], "fadd")
_define([operator.mul], "fmul")
