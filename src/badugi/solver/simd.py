"""Sixteen floats at a time, for kernels.

The solver's loops are 64 floats long. Left to itself the compiler spends longer preparing such
a loop than running it, so we say outright what a vector is. LLVM fits it to any processor.
Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from badugi.solver.tree import LANES

_INDEX = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = _VECTOR([0.0] * LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _operation(result: Any) -> Callable[[Any], Callable[..., Any]]:
    """Turn `emit(builder, *values)` into a function that kernels can call.

    An array arrives as a pointer to its first float, a whole number as 64 bits, a float as 32.
    """

    def decorate(emit: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = []
            for kind, value in zip(
                signature.args[0], cgutils.unpack_tuple(builder, arguments[0]), strict=True
            ):
                if isinstance(kind, types.Array):
                    value = context.make_array(kind)(context, builder, value).data
                elif isinstance(kind, types.Float):
                    value = context.cast(builder, value, kind, types.float32)
                elif isinstance(kind, types.Integer):
                    value = context.cast(builder, value, kind, types.int64)
                values.append(value)
            emitted = emit(builder, *values)
            return context.get_dummy_value() if result is types.none else emitted

        def typed(_: Any, *kinds: Any) -> Any:
            return result(types.StarArgTuple.from_types(kinds)), lower

        return intrinsic(typed)

    return decorate


def _address(builder: Any, floats: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(floats, [at]), _VECTOR.as_pointer())


def _shuffle(builder: Any, vector: Any, picks: list[int]) -> Any:
    """Lane i takes lane `picks[i]`, or zero if that is LANES."""
    return builder.shuffle_vector(vector, _ZEROS, ir.VectorType(_INDEX, LANES)(picks))


@_operation(_lanes)
def load(builder: Any, floats: Any, at: Any) -> Any:
    return builder.load(_address(builder, floats, at), align=4, typ=_VECTOR)


@_operation(types.none)
def store(builder: Any, floats: Any, at: Any, vector: Any) -> None:
    builder.store(vector, _address(builder, floats, at), align=4)


@_operation(types.none)
def prefetch(builder: Any, floats: Any, at: Any) -> None:
    """Start to bring these floats from memory. Past the array's end it does no harm."""
    address = builder.bitcast(builder.gep(floats, [at]), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _INDEX(0), _INDEX(3), _INDEX(1)])


@_operation(_lanes)
def every(builder: Any, number: Any) -> Any:
    """The same float in every lane."""
    return _shuffle(builder, builder.insert_element(_ZEROS, number, _INDEX(0)), [0] * LANES)


@_operation(_lanes)
def larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@_operation(_lanes)
def if_positive(builder: Any, test: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, _ZEROS), then, otherwise)


@_operation(types.float32)
def total(builder: Any, vector: Any) -> Any:
    for step in (8, 4, 2, 1):
        vector = builder.fadd(vector, _shuffle(builder, vector, [i ^ step for i in range(LANES)]))
    return builder.extract_element(vector, _INDEX(0))


@_operation(_lanes)
def running(builder: Any, vector: Any) -> Any:
    """Each lane plus all the lanes before it."""
    for step in (1, 2, 4, 8):
        picks = [i // step * step - 1 if i & step else LANES for i in range(LANES)]
        vector = builder.fadd(vector, _shuffle(builder, vector, picks))
    return vector


@_operation(_lanes)
def last(builder: Any, vector: Any) -> Any:
    """The last lane, in every lane."""
    return _shuffle(builder, vector, [LANES - 1] * LANES)


def _define(sign: Any, instruction: str) -> None:
    apply = _operation(_lanes)(
        lambda builder, a, b: getattr(builder, instruction)(a, b, flags=["contract"])
    )
    overload(sign, jit_options={"forceinline": True})(
        lambda a, b: (lambda a, b: apply(a, b)) if a == b == _lanes else None
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
