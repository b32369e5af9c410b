"""Arithmetic on all of a feature's channels at once, in portable LLVM.

`Short` lanes have 16 bits and `Long` lanes 32. The results are the same on every processor.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from wuzi.engine.intrinsics import call, load_as, operation, repeated
from wuzi.engine.state import CHANNELS

_I16, _I32, _I64 = (ir.IntType(bits) for bits in (16, 32, 64))
_SHORTS, _LONGS = ir.VectorType(_I16, CHANNELS), ir.VectorType(_I32, CHANNELS)


class Vector(types.Type):
    """Numba's name for a vector that stays in registers."""

    def __init__(self, lane: str) -> None:
        super().__init__(f"Vector({lane})")
        self.lane = lane


_LAYOUTS = {"short": _SHORTS, "long": _LONGS, "float": ir.VectorType(ir.FloatType(), CHANNELS)}
register_model(Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LAYOUTS[kind.lane]))
_short, _long = Vector("short"), Vector("long")


def clamped(builder: Any, vector: Any, low: int, high: int) -> Any:
    for comparison, bound in (">", low), ("<", high):
        bounds = ir.Constant(vector.type, bound)
        vector = builder.select(builder.icmp_signed(comparison, vector, bounds), vector, bounds)
    return vector


def _widened(builder: Any, vector: Any) -> Any:
    return builder.sext(vector, ir.VectorType(_I32, vector.type.count))


def _paired_products(builder: Any, first: Any, second: Any) -> Any:
    """Each two neighboring lanes' products, added up. LLVM knows this form as one instruction."""
    products = builder.mul(_widened(builder, first), _widened(builder, second))
    lanes = ir.VectorType(_I32, first.type.count // 2)
    even, odd = (
        builder.shuffle_vector(products, products, ir.Constant(lanes, list(range(start, 2 * lanes.count, 2))))
        for start in (0, 1)
    )
    return builder.add(even, odd)


@operation(_short, 1)
def load(builder: Any, array: Any) -> Any:
    return load_as(builder, array, _SHORTS)


@operation(_long, 1)
def load_long(builder: Any, array: Any) -> Any:
    return load_as(builder, array, _LONGS)


@operation(types.void, 2)
def store(builder: Any, array: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(array, vector.type.as_pointer()), align=1)


@operation(_short, 0)
def zeros(builder: Any) -> Any:
    return ir.Constant(_SHORTS, None)


@operation(_long, 0)
def long_zeros(builder: Any) -> Any:
    return ir.Constant(_LONGS, None)


@operation(_short, 2)
def plus(builder: Any, first: Any, second: Any) -> Any:
    """The sum, which stops at the ends of the range instead of wrapping around."""
    return call(builder, f"llvm.sadd.sat.v{CHANNELS}i16", _SHORTS, first, second)


@operation(_short, 2)
def minus(builder: Any, first: Any, second: Any) -> Any:
    return builder.sub(first, second)


@operation(_short, 2)
def times(builder: Any, first: Any, second: Any) -> Any:
    """The product, divided by 65,536."""
    product = builder.mul(_widened(builder, first), _widened(builder, second))
    return builder.trunc(builder.ashr(product, ir.Constant(_LONGS, 16)), _SHORTS)


@operation(_short, 1)
def activated(builder: Any, vector: Any) -> Any:
    """Each lane kept from 0 to 4,095, and then multiplied by 8 to use all of its bits."""
    return builder.shl(clamped(builder, vector, 0, 4095), ir.Constant(_SHORTS, 3))


@operation(_short, 2)
def only_if(builder: Any, vector: Any, bit: Any) -> Any:
    """The vector if `bit` is 1, or zeros if it is 0, without a branch."""
    return builder.and_(vector, repeated(builder, builder.trunc(builder.neg(bit), _I16), CHANNELS))


@operation(_long, 2)
def accumulated(builder: Any, sums: Any, vector: Any) -> Any:
    return builder.add(sums, _widened(builder, vector))


@operation(_short, 2)
def narrowed(builder: Any, sums: Any, shift: Any) -> Any:
    shifted = builder.ashr(sums, repeated(builder, builder.trunc(shift, _I32), CHANNELS))
    return builder.trunc(clamped(builder, shifted, -32768, 32767), _SHORTS)


@operation(_long, 3)
def weighted(builder: Any, sums: Any, inputs: Any, weights: Any) -> Any:
    """`sums` plus one vector of inputs times a square matrix, whose rows are interleaved in twos."""
    both = ir.VectorType(_I16, 2 * CHANNELS)
    for row in range(0, CHANNELS, 2):
        pair = load_as(builder, builder.gep(inputs, [_I64(row)]), _I32)
        pairs = builder.bitcast(repeated(builder, pair, CHANNELS), both)
        rows = load_as(builder, builder.gep(weights, [_I64(row * CHANNELS)]), both)
        sums = builder.add(sums, _paired_products(builder, pairs, rows))
    return sums


@operation(types.int64, 2)
def dot(builder: Any, first: Any, second: Any) -> Any:
    products = _paired_products(builder, first, second)
    return builder.sext(call(builder, f"llvm.vector.reduce.add.v{CHANNELS // 2}i32", _I32, products), _I64)
