"""Emits the arith, math, linalg and tensor ops that stand next to a norm op."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from . import oracle
from .bounded import Bounded
from .builder import Builder, Value, names
from .tensor_types import Array, IntegerType, Size, TensorType

Combiner = Callable[[Bounded, tuple[int, ...], float], Bounded]


class _Boolean(IntegerType):
    least = 0.0
    largest = 1.0


I1 = _Boolean("i1", 1, "bool")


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


def _extreme(function: np.ufunc) -> Combiner:
    return lambda x, axes, start: x.monotonic(lambda end: function.reduce(end, axes, initial=start))


def _wrapping_sum(x: Bounded, axes: tuple[int, ...], start: float) -> Bounded:
    return Bounded.exactly((x.center.sum(axes) + start + 2**31) % 2**32 - 2**31)


COMBINERS: dict[str, Combiner] = {
    "arith.addf": lambda x, axes, start: x.sum(axes).plus(Bounded.exactly(start)),
    "arith.addi": _wrapping_sum,  # Of i32.
    "arith.maximumf": _extreme(np.maximum),
    "arith.minimumf": _extreme(np.minimum),
    "arith.maxnumf": _extreme(np.fmax),
    "arith.minnumf": _extreme(np.fmin),
    "arith.maxsi": _extreme(np.maximum),
    "arith.minsi": _extreme(np.minimum),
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


def splat(builder: Builder, type: TensorType, value: float) -> Value:
    """Unlike a constant, it may have dynamic sizes."""
    scalar = builder.index(f"arith.constant {_literal(type, value)} : {type.element.name}")
    sizes = _dynamic_sizes(builder, type)
    op = f"tensor.splat {scalar}{f'[{sizes}]' if sizes else ''} : {type}"
    return builder.emit(op, [(type, Bounded.exactly(np.full(type.shape, value)))])[0]


def bitcast(builder: Builder, x: Value, element: str) -> Value:
    """Between a signed and an unsigned integer type."""
    type = x.type.of(element)
    data = Bounded.exactly(x.array.view(type.element.file_dtype))
    return builder.emit(f"tensor.bitcast {x.name} : {x.type} to {type}", [(type, data)])[0]


def unsigned_to_float(builder: Builder, x: Value, element: str) -> Value:
    type = x.type.of(element)
    data = Bounded.exactly(x.data.center % 2 ** (8 * x.type.element.bytes))
    return builder.emit(f"arith.uitofp {x.name} : {x.type} to {type}", [(type, data)])[0]


def is_greater(builder: Builder, lhs: Value, rhs: Value) -> Value:
    data = lhs.data.plus(-rhs.data).monotonic(lambda gap: np.where(gap > 0, 1.0, 0.0))
    op = f"arith.cmpf ogt, {lhs.name}, {rhs.name} : {lhs.type}"
    return builder.emit(op, [(replace(lhs.type, element=I1), data)])[0]


def select(builder: Builder, mask: Value, chosen: Value, other: Value) -> Value:
    """Where the mask could be either, so could the result."""
    ends = [
        np.where(is_set, end(chosen.data), end(other.data))
        for is_set in (mask.data.lowest, mask.data.highest)
        for end in (attrgetter("lowest"), attrgetter("highest"))
    ]
    data = Bounded.between(np.min(ends, axis=0), np.max(ends, axis=0))
    op = f"arith.select {names([mask, chosen, other])} : {mask.type}, {chosen.type}"
    return builder.emit(op, [(chosen.type, data)])[0]


def _literal(type: TensorType, value: float) -> str:
    if isinstance(type.element, IntegerType):
        return str(int(value))
    if math.isfinite(value):
        return f"{value:.17e}"
    # MLIR spells an infinity or a NaN by its bits, which for bf16 lead those of f32.
    bits = np.array(value, np.dtype(type.element.file_dtype).newbyteorder(">")).tobytes()
    return "0x" + bits[: type.element.bytes].hex()


def _size(builder: Builder, size: Size) -> str:
    """A dynamic size is taken from the first argument that has it."""
    if not size.dynamic:
        return str(size.value)
    source = next(value for value in builder.arguments if size in value.type.sizes)
    axis = builder.index(f"arith.constant {source.type.sizes.index(size)} : index")
    return builder.index(f"tensor.dim {source.name}, {axis} : {source.type}")


def _dynamic_sizes(builder: Builder, type: TensorType) -> str:
    return ", ".join(_size(builder, size) for size in type.sizes if size.dynamic)


def _empty(builder: Builder, type: TensorType) -> str:
    return builder.index(f"tensor.empty({_dynamic_sizes(builder, type)}) : {type}")


def _outs(builder: Builder, type: TensorType) -> str:
    return f"outs({_empty(builder, type)} : {type})"


def linalg_binary(builder: Builder, name: str, lhs: Value, rhs: Value) -> Value:
    """`name` is `add`, `sub`, `mul` or `div`."""
    type = lhs.type
    op = f"linalg.{name} ins({lhs.name}, {rhs.name} : {type}, {type}) {_outs(builder, type)}"
    data = BINARY[f"arith.{name}f"](lhs.data, rhs.data)
    return builder.emit(f"{op} -> {type}", [(type, data)])[0]


def _indexing(rank: int, operands: Sequence[TensorType]) -> str:
    """Aligns each operand with the last dims, and indexes its axes of size 1 with 0."""
    dims = [f"d{dim}" for dim in range(rank)]
    maps = []
    for type in operands:
        own = dims[rank - len(type.sizes) :]
        indices = (
            "0" if size == Size(1) else dim for size, dim in zip(type.sizes, own, strict=True)
        )
        maps.append(f"affine_map<({', '.join(dims)}) -> ({', '.join(indices)})>")
    return ", ".join(maps)


def broadcasting(builder: Builder, op: str, lhs: Value, rhs: Value) -> Value:
    """`op` with NumPy's broadcasting of `rhs`, as the `linalg.generic` that front ends emit."""
    type, rank, element = lhs.type, len(lhs.type.sizes), lhs.type.element.name
    every = replace(type, sizes=(Size(0),) * rank)
    text = f"""linalg.generic {{indexing_maps = [{_indexing(rank, [type, rhs.type, every])}],
      iterator_types = {json.dumps(["parallel"] * rank)}}}
      ins({lhs.name}, {rhs.name} : {type}, {rhs.type}) {_outs(builder, type)} {{
  ^bb0(%lhs: {element}, %rhs: {element}, %unused: {element}):
    %result = {op} %lhs, %rhs : {element}
    linalg.yield %result : {element}
  }} -> {type}"""
    return builder.emit(text, [(type, BINARY[op](lhs.data, rhs.data))])[0]


def linalg_reduce(builder: Builder, op: str, x: Value, axes: Sequence[int], start: float) -> Value:
    """`op` is a key of `COMBINERS`."""
    type, element = x.type.without(axes), x.type.element.name
    scalar = builder.index(f"arith.constant {_literal(type, start)} : {element}")
    init = builder.index(f"linalg.fill ins({scalar} : {element}) {_outs(builder, type)} -> {type}")
    text = f"linalg.reduce {{ {op} }} ins({x.name} : {x.type}) outs({init} : {type})"
    data = COMBINERS[op](x.data, tuple(axes), start).reshape(type.shape)
    return builder.emit(f"{text} dimensions = {list(axes)}", [(type, data)])[0]


def linalg_softmax(builder: Builder, x: Value, axis: int) -> Value:
    op = f"linalg.softmax dimension({axis}) ins({x.name} : {x.type}) {_outs(builder, x.type)}"
    data = oracle.softmax(x.data, [axis], 1.0, False)
    return builder.emit(f"{op} -> {x.type}", [(x.type, data)])[0]


def broadcast(builder: Builder, x: Value, type: TensorType, new_axes: Sequence[int]) -> Value:
    """`type` gives the shape."""

    def spread(array: Array) -> Array:
        return np.broadcast_to(np.expand_dims(array, tuple(new_axes)), type.shape)

    type = replace(type, element=x.type.element)
    op = f"linalg.broadcast ins({x.name} : {x.type}) {_outs(builder, type)}"
    op += f" dimensions = {list(new_axes)}"
    return builder.emit(op, [(type, x.data.rearrange(spread))])[0]


def transpose(builder: Builder, x: Value, order: Sequence[int]) -> Value:
    type = x.type.along(order)
    op = f"linalg.transpose ins({x.name} : {x.type}) {_outs(builder, type)}"
    data = x.data.rearrange(lambda array: array.transpose(order))
    return builder.emit(f"{op} permutation = {list(order)}", [(type, data)])[0]


def _groups(rank: int, axis: int, count: int) -> list[list[int]]:
    """Groups `rank` axes so that `count` of them, from `axis` on, go together."""
    before, after = range(axis), range(axis + count, rank)
    return [*([each] for each in before), list(range(axis, axis + count)), *([e] for e in after)]


def collapse(builder: Builder, x: Value, axis: int, count: int = 2) -> Value:
    """Merges `count` axes, from `axis` on."""
    sizes, merged = x.type.sizes, x.type.sizes[axis : axis + count]
    size = Size(math.prod(each.value for each in merged), any(each.dynamic for each in merged))
    type = replace(x.type, sizes=(*sizes[:axis], size, *sizes[axis + count :]))
    op = f"tensor.collapse_shape {x.name} {_groups(len(sizes), axis, count)}"
    return builder.emit(f"{op} : {x.type} into {type}", [(type, x.data.reshape(type.shape))])[0]


def expand(builder: Builder, x: Value, axis: int, inner: int) -> Value:
    """Cuts `axis` in two, of which the second has the size `inner`."""
    sizes = x.type.sizes
    outer = replace(sizes[axis], value=sizes[axis].value // inner)
    type = replace(x.type, sizes=(*sizes[:axis], outer, Size(inner), *sizes[axis + 1 :]))
    shape = ", ".join(_size(builder, size) for size in type.sizes)
    op = f"tensor.expand_shape {x.name} {_groups(len(type.sizes), axis, 2)} output_shape [{shape}]"
    return builder.emit(f"{op} : {x.type} into {type}", [(type, x.data.reshape(type.shape))])[0]


def pack(builder: Builder, x: Value, axis: int, block: int) -> Value:
    """Moves blocks of `axis` to the end, as oneDNN's aBc16b does with axis 1."""
    sizes = x.type.sizes
    blocks = Size(sizes[axis].value // block)
    type = replace(x.type, sizes=(*sizes[:axis], blocks, *sizes[axis + 1 :], Size(block)))
    cut = (*type.shape[: axis + 1], block, *type.shape[axis + 1 : -1])
    data = x.data.rearrange(lambda array: np.moveaxis(array.reshape(cut), axis + 1, -1))
    op = f"linalg.pack {x.name} inner_dims_pos = [{axis}] inner_tiles = [{block}]"
    return builder.emit(f"{op} into {_empty(builder, type)} : {x.type} -> {type}", [(type, data)])[
        0
    ]


def unpack(builder: Builder, x: Value, axis: int, padding: int = 0) -> Value:
    """Undoes `pack`, and drops the `padding` that the last block ends in."""
    *sizes, block = x.type.sizes
    sizes[axis] = Size(sizes[axis].value * block.value - padding)
    type = replace(x.type, sizes=tuple(sizes))

    def move(array: Array) -> Array:
        padded = np.moveaxis(array, -1, axis + 1)
        padded = padded.reshape(*type.shape[:axis], -1, *type.shape[axis + 1 :])
        return padded.take(range(type.shape[axis]), axis)

    op = f"linalg.unpack {x.name} inner_dims_pos = [{axis}] inner_tiles = [{block.value}]"
    op += f" into {_empty(builder, type)} : {x.type} -> {type}"
    return builder.emit(op, [(type, x.data.rearrange(move))])[0]


def extract_slice(builder: Builder, x: Value, ranges: Sequence[slice]) -> Value:
    """Takes one range of each axis. A dynamic axis can only be taken whole."""
    offsets, sizes, steps, kept = [], [], [], []
    for size, part in zip(x.type.sizes, ranges, strict=True):
        indices = range(size.value)[part]
        offsets.append(indices.start)
        steps.append(indices.step)
        kept.append(Size(len(indices), size.dynamic))
        sizes.append(_size(builder, kept[-1]))
    type = TensorType(tuple(kept), x.type.element)
    op = f"tensor.extract_slice {x.name}{offsets} [{', '.join(sizes)}] {steps} : {x.type} to {type}"
    return builder.emit(op, [(type, x.data.rearrange(lambda array: array[tuple(ranges)]))])[0]
