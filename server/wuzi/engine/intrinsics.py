"""The few operations that Numba lacks, in portable LLVM: scans of flags and bits, and shared memory."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wuzi.engine.state import FIRST_CELL, LAST_CELL

_I8, _I32, _I64 = (ir.IntType(bits) for bits in (8, 32, 64))


def operation(returns: Any, arity: int) -> Callable[[Callable[..., Any]], Any]:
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
            0: lambda _: (returns(), generate),
            1: lambda _, a: (returns(a), generate),
            2: lambda _, a, b: (returns(a, b), generate),
            3: lambda _, a, b, c: (returns(a, b, c), generate),
        }
        return intrinsic(by_arity[arity])

    return decorate


def load_as(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=1)


def repeated(builder: Any, value: Any, lanes: int) -> Any:
    zeros = ir.Constant(ir.VectorType(value.type, lanes), None)
    first = builder.insert_element(zeros, value, _I32(0))
    return builder.shuffle_vector(first, zeros, ir.Constant(ir.VectorType(_I32, lanes), None))


def call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@operation(types.int64, 1)
def flags_anywhere(builder: Any, flags: Any) -> Any:
    """The bitwise OR of `flags`, which has one byte for each cell."""
    chunk = ir.VectorType(_I8, 64)
    found = ir.Constant(chunk, None)
    for start in range(FIRST_CELL, LAST_CELL, 64):
        found = builder.or_(found, load_as(builder, builder.gep(flags, [_I64(start)]), chunk))
    return builder.zext(call(builder, "llvm.vector.reduce.or.v64i8", _I8, found), _I64)


@operation(types.int64, 3)
def flagged_cells(builder: Any, flags: Any, start: Any, wanted: Any) -> Any:
    """A bit for each of the 64 cells from `start` that has any of the wanted flags."""
    chunk = ir.VectorType(_I8, 64)
    zeros = ir.Constant(chunk, None)
    mask = repeated(builder, builder.trunc(wanted, _I8), 64)
    found = builder.and_(load_as(builder, builder.gep(flags, [start]), chunk), mask)
    return builder.bitcast(builder.icmp_unsigned("!=", found, zeros), _I64)


@operation(types.int64, 1)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest set bit. There must be one."""
    return builder.cttz(bits, ir.IntType(1)(1))


@operation(types.int64, 1)
def read_shared(builder: Any, address: Any) -> Any:
    """A load that the compiler may neither tear nor hoist out of a loop."""
    return builder.load_atomic(builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


@operation(types.void, 2)
def write_shared(builder: Any, address: Any, value: Any) -> None:
    builder.store_atomic(value, builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


@operation(types.void, 1)
def prefetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, _I8.as_pointer())
    call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, _I32(0), _I32(3), _I32(1))
