"""The few operations that Numba lacks, in portable LLVM: vectors, bit scans and shared memory."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from wuzi.engine.state import FIRST_CELL, HIDDEN, LAST_CELL

_I8, _I16, _I32, _I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))
_VECTOR = ir.VectorType(_I16, 2 * HIDDEN)


class _VectorType(types.Type):
    """A vector of features that stays in registers."""


_vector = _VectorType("FeatureVector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _operation(returns: Any, arity: int) -> Callable[[Callable[..., Any]], Any]:
    """Make an intrinsic of a function that emits code. Arrays reach it as pointers, integers as 64 bits."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = []
            for kind, value in zip(signature.args, values, strict=True):
                if isinstance(kind, types.Array):
                    value = context.make_array(kind)(context, builder, value).data
                elif isinstance(kind, types.Integer):
                    value = context.cast(builder, value, kind, types.int64)
                arguments.append(value)
            result = emit(builder, *arguments)
            return context.get_dummy_value() if returns is types.void else result

        by_arity = {
            1: lambda _, a: (returns(a), generate),
            2: lambda _, a, b: (returns(a, b), generate),
            3: lambda _, a, b, c: (returns(a, b, c), generate),
        }
        return intrinsic(by_arity[arity])

    return decorate


def _load(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=1)


def _call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@_operation(_vector, 1)
def load_vector(builder: Any, array: Any) -> Any:
    return _load(builder, array, _VECTOR)


@_operation(types.void, 2)
def store_vector(builder: Any, array: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(array, _VECTOR.as_pointer()), align=1)


@_operation(_vector, 3)
def exchange_features(builder: Any, vector: Any, old: Any, new: Any) -> Any:
    """`vector - old + new`."""
    return builder.add(vector, builder.sub(_load(builder, new, _VECTOR), _load(builder, old, _VECTOR)))


@_operation(types.int64, 1)
def flags_anywhere(builder: Any, flags: Any) -> Any:
    """The bitwise OR of `flags`, which has one byte for each cell."""
    chunk = ir.VectorType(_I8, 64)
    found = ir.Constant(chunk, None)
    for start in range(FIRST_CELL, LAST_CELL, 64):
        found = builder.or_(found, _load(builder, builder.gep(flags, [_I64(start)]), chunk))
    return builder.zext(_call(builder, "llvm.vector.reduce.or.v64i8", _I8, found), _I64)


@_operation(types.int64, 3)
def flagged_cells(builder: Any, flags: Any, start: Any, wanted: Any) -> Any:
    """A bit for each of the 64 cells from `start` that has any of the wanted flags."""
    chunk = ir.VectorType(_I8, 64)
    zeros = ir.Constant(chunk, None)
    first = builder.insert_element(zeros, builder.trunc(wanted, _I8), _I32(0))
    repeated = builder.shuffle_vector(first, zeros, ir.Constant(ir.VectorType(_I32, 64), None))
    found = builder.and_(_load(builder, builder.gep(flags, [start]), chunk), repeated)
    return builder.bitcast(builder.icmp_unsigned("!=", found, zeros), _I64)


@_operation(types.int64, 1)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest set bit. There must be one."""
    return builder.cttz(bits, ir.IntType(1)(1))


@_operation(types.int64, 1)
def read_shared(builder: Any, address: Any) -> Any:
    """A load that the compiler may neither tear nor hoist out of a loop."""
    return builder.load_atomic(builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


@_operation(types.void, 2)
def write_shared(builder: Any, address: Any, value: Any) -> None:
    builder.store_atomic(value, builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


@_operation(types.void, 1)
def prefetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, _I8.as_pointer())
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, _I32(0), _I32(3), _I32(1))
