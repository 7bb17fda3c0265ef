"""Emits the arith, math and linalg ops that stand next to a norm op."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from .bounded import Bounded
from .builder import Builder, Value
from .tensor_types import Array, Size, TensorType


def _maximum(lhs: Bounded, rhs: Bounded) -> Bounded:
    return Bounded.between(np.maximum(lhs.lowest, rhs.lowest), np.maximum(lhs.highest, rhs.highest))


# IEEE ops round once, to their own type, and get no other allowance.
BINARY: dict[str, Callable[[Bounded, Bounded], Bounded]] = {
    "arith.addf": Bounded.plus,
    "arith.subf": lambda lhs, rhs: lhs.plus(-rhs),
    "arith.mulf": Bounded.times,
    "arith.divf": lambda lhs, rhs: lhs.times(rhs.monotonic(np.reciprocal)).widen(),
    "arith.maximumf": _maximum,
    "arith.minimumf": lambda lhs, rhs: -_maximum(-lhs, -rhs),
}

UNARY: dict[str, Callable[[Bounded], Bounded]] = {
    "arith.negf": lambda x: -x,
    "math.absf": lambda x: Bounded(np.abs(x.center), x.error),
    "math.sqrt": lambda x: x.monotonic(np.sqrt),
    "math.rsqrt": lambda x: x.approximate(lambda value: 1 / np.sqrt(value)),
    "math.exp": lambda x: x.approximate(np.exp),
    "math.log": lambda x: x.approximate(np.log),
    "math.tanh": lambda x: x.approximate(np.tanh),
    "math.erf": lambda x: x.approximate(np.vectorize(math.erf)),
}


def binary(builder: Builder, op: str, lhs: Value, rhs: Value) -> Value:
    data = BINARY[op](lhs.data, rhs.data)
    return builder.emit(f"{op} {lhs.name}, {rhs.name} : {lhs.type}", [(lhs.type, data)])[0]


def unary(builder: Builder, op: str, x: Value) -> Value:
    return builder.emit(f"{op} {x.name} : {x.type}", [(x.type, UNARY[op](x.data))])[0]


def convert(builder: Builder, op: str, x: Value, element: str) -> Value:
    """`op` is `arith.extf` or `arith.truncf`."""
    type = x.type.of(element)
    return builder.emit(f"{op} {x.name} : {x.type} to {type}", [(type, x.data)])[0]


def constant(builder: Builder, type: TensorType, value: float) -> Value:
    data = Bounded.exactly(np.full(type.shape, value))
    return builder.emit(f"arith.constant dense<{value:e}> : {type}", [(type, data)])[0]


def _empty(builder: Builder, type: TensorType) -> str:
    """The `outs` clause of a linalg op with a static result."""
    undefined = Bounded.exactly(np.full(type.shape, np.nan))
    (empty,) = builder.emit(f"tensor.empty() : {type}", [(type, undefined)])
    return f"outs({empty.name} : {type})"


def linalg_add(builder: Builder, lhs: Value, rhs: Value) -> Value:
    type = lhs.type
    op = f"linalg.add ins({lhs.name}, {rhs.name} : {type}, {type}) {_empty(builder, type)}"
    return builder.emit(f"{op} -> {type}", [(type, lhs.data.plus(rhs.data))])[0]


def broadcast(builder: Builder, x: Value, type: TensorType, new_axes: Sequence[int]) -> Value:
    def spread(array: Array) -> Array:
        return np.broadcast_to(np.expand_dims(array, tuple(new_axes)), type.shape)

    op = f"linalg.broadcast ins({x.name} : {x.type}) {_empty(builder, type)}"
    op += f" dimensions = {list(new_axes)}"
    return builder.emit(op, [(type, x.data.rearrange(spread))])[0]


def extract_slice(builder: Builder, x: Value, ranges: Sequence[slice]) -> Value:
    """Takes one range of each axis. A dynamic axis can only be taken whole."""
    offsets, sizes, steps, kept = [], [], [], []
    for axis, (size, part) in enumerate(zip(x.type.sizes, ranges, strict=True)):
        indices = range(size.value)[part]
        offsets.append(indices.start)
        steps.append(indices.step)
        kept.append(Size(len(indices), size.dynamic))
        if size.dynamic:
            position = builder.index(f"arith.constant {axis} : index")
            sizes.append(builder.index(f"tensor.dim {x.name}, {position} : {x.type}"))
        else:
            sizes.append(str(len(indices)))
    type = TensorType(tuple(kept), x.type.element)
    op = f"tensor.extract_slice {x.name}{offsets} [{', '.join(sizes)}] {steps} : {x.type} to {type}"
    return builder.emit(op, [(type, x.data.rearrange(lambda array: array[tuple(ranges)]))])[0]
