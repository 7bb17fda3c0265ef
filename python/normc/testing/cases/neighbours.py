"""Activations, broadcasts, slices and layouts, each of which must share a norm's kernel."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from .. import norm_ops
from .. import upstream_ops as ops
from ..builder import Builder, Value
from ..case import case
from ..fills import Uniform
from ..traffic import Budget
from .single_ops import SCALES, SHIFTS, row_norm

DIVISORS = Uniform(0.5, 2)


def with_number(builder: Builder, op: str, x: Value, number: float) -> Value:
    return ops.binary(builder, op, x, ops.splat(builder, x.type, number))


def clamp(builder: Builder, x: Value, low: float, high: float) -> Value:
    floored = with_number(builder, "arith.maximumf", x, low)
    return with_number(builder, "arith.minimumf", floored, high)


def leaky_relu(builder: Builder, x: Value) -> Value:
    """The slope is above 1, where a maximum would be wrong."""
    is_positive = ops.is_greater(builder, x, ops.splat(builder, x.type, 0))
    return ops.select(builder, is_positive, x, with_number(builder, "arith.mulf", x, 1.5))


def gelu(builder: Builder, x: Value, approximate: bool) -> Value:
    if approximate:
        cube = ops.binary(builder, "arith.mulf", ops.binary(builder, "arith.mulf", x, x), x)
        bent = ops.binary(
            builder, "arith.addf", x, with_number(builder, "arith.mulf", cube, 0.044715)
        )
        scaled = with_number(builder, "arith.mulf", bent, math.sqrt(2 / math.pi))
    else:
        scaled = with_number(builder, "arith.mulf", x, math.sqrt(0.5))
    curve = ops.unary(builder, "math.tanh" if approximate else "math.erf", scaled)
    half = with_number(builder, "arith.mulf", x, 0.5)
    return ops.binary(builder, "arith.mulf", half, with_number(builder, "arith.addf", curve, 1))


ACTIVATIONS: dict[str, Callable[[Builder, Value], Value]] = {
    "relu6": partial(clamp, low=0, high=6),
    "relu_n1_to_1": partial(clamp, low=-1, high=1),
    "leaky_relu": leaky_relu,
    "gelu": partial(gelu, approximate=False),
    "gelu_tanh": partial(gelu, approximate=True),
}


def _rmsnorm(builder: Builder, x: Value) -> Value:
    return norm_ops.row_norm(builder, "rmsnorm", x, [len(x.type.sizes) - 1])[0]


def activated(builder: Builder, name: str, type: str) -> list[Value]:
    (y,) = row_norm(builder, "layernorm", type, statistics=False)
    return [ACTIVATIONS[name](builder, with_number(builder, "arith.mulf", y, 3))]


def broadcasts(builder: Builder, type: str, shapes: Sequence[str]) -> list[Value]:
    """Adds and multiplies before the norm, and subtracts and divides after it."""
    x = builder.argument(type)
    a, b, c, d = (builder.argument(shape + x.type.element.name, DIVISORS) for shape in shapes)
    x = ops.broadcasting(builder, "arith.mulf", ops.broadcasting(builder, "arith.addf", x, a), b)
    y = ops.broadcasting(builder, "arith.subf", _rmsnorm(builder, x), c)
    return [ops.broadcasting(builder, "arith.divf", y, d)]


def named_linalg_ops(builder: Builder, type: str) -> list[Value]:
    x = builder.argument(type)
    gain = ops.broadcast(builder, builder.argument(x.type.along([1]), DIVISORS), x.type, [0])
    y = _rmsnorm(builder, ops.linalg_binary(builder, "div", x, gain))
    return [ops.linalg_binary(builder, "mul", ops.linalg_binary(builder, "sub", y, x), gain)]


def post_ops(builder: Builder, type: str) -> list[Value]:
    """oneDNN's order: the source's scale, the post-ops, and then the result's scale."""
    (y,) = row_norm(builder, "layernorm", type, result="f32", statistics=False)
    y = ACTIVATIONS["relu6"](builder, with_number(builder, "arith.mulf", y, 2))
    y = ops.broadcasting(builder, "arith.addf", y, builder.argument(y.type.along([1]), SHIFTS))
    return norm_ops.quantize(builder, y, "i8", builder.scalar(0.05))


def quantized_softmax(builder: Builder, type: str) -> list[Value]:
    q = builder.argument(type)
    (x,) = norm_ops.dequantize(builder, q, "f32", builder.scalar(0.1), builder.scalar(120, "i32"))
    (y,) = norm_ops.softmax(builder, x, [1])
    return norm_ops.quantize(builder, y, q.type.element.name, builder.scalar(1 / 256))


def skip_groupnorm(builder: Builder, type: str, skip: str) -> list[Value]:
    """Normalizes x + skip + bias, and returns that sum too."""
    x = builder.argument(type)
    other = builder.argument(skip)
    if len(other.type.sizes) == 2:
        other = ops.broadcast(builder, other, x.type, [1, 2])
    total = ops.broadcasting(builder, "arith.addf", x, other)
    bias = builder.argument(x.type.along([3]), SHIFTS)
    total = ops.broadcasting(builder, "arith.addf", total, bias)
    gain = builder.argument(x.type.along([3]).of("f32"), SCALES)
    return [*norm_ops.groupnorm(builder, total, 4, 3, gain, silu=True), total]


def unsigned(builder: Builder, type: str) -> list[Value]:
    bits = ops.bitcast(builder, builder.argument(type), "i16")
    return [_rmsnorm(builder, ops.unsigned_to_float(builder, bits, "f16"))]


def gate_and_value(builder: Builder, type: str, biased: bool) -> list[Value]:
    """With a bias, the halves are those of a tensor that must never be written."""
    x = builder.argument(type)
    if biased:
        x = ops.broadcasting(builder, "arith.addf", x, builder.argument(x.type.along([1]), SHIFTS))
    half = x.type.shape[1] // 2
    gate, value = (
        ops.extract_slice(builder, x, [slice(None), part])
        for part in (slice(half), slice(half, None))
    )
    gated = ops.binary(builder, "arith.mulf", gelu(builder, gate, approximate=False), value)
    return [_rmsnorm(builder, gated)]


def alternate_rows(builder: Builder, type: str) -> list[Value]:
    """Each of two slices of a norm's rows gets a copy of the norm."""
    y = _rmsnorm(builder, builder.argument(type))
    even, odd = (
        ops.extract_slice(builder, y, [slice(start, None, 2), slice(None)]) for start in (0, 1)
    )
    return [ops.binary(builder, "arith.subf", even, odd)]


def transposed(builder: Builder, type: str) -> list[Value]:
    """oneDNN's tnc source and ntc result, with statistics in the order of the source."""
    x = ops.transpose(builder, builder.argument(type), [1, 0, 2])
    y, *statistics = norm_ops.row_norm(builder, "layernorm", x, [2], statistics=True)
    return [y, *(ops.transpose(builder, each, [1, 0]) for each in statistics)]


def blocked(builder: Builder, type: str, axis: int, result: int, statistics: int) -> list[Value]:
    """`type` has blocks of `axis` last. The result has blocks of another size there."""
    x = ops.unpack(builder, builder.argument(type), axis)
    gain = builder.argument(x.type.along([2]), SCALES)
    y, mean, rstd = norm_ops.row_norm(builder, "layernorm", x, [2], gain, statistics=True)
    return [ops.pack(builder, y, axis, result), ops.pack(builder, mean, 1, statistics), rstd]


def blocked_by_reshapes(builder: Builder, type: str, groups: int) -> list[Value]:
    """A group norm from aBc16b to aBc16b."""
    x = ops.collapse(builder, ops.transpose(builder, builder.argument(type), [0, 1, 3, 2]), 1)
    gain = builder.argument(x.type.along([1]), SCALES)
    (y,) = norm_ops.groupnorm(builder, x, groups, 1, gain)
    return [ops.transpose(builder, ops.expand(builder, y, 1, 16), [0, 1, 3, 2])]


def padded_blocks(builder: Builder, type: str) -> list[Value]:
    return [_rmsnorm(builder, ops.unpack(builder, builder.argument(type), 1, padding=3))]


ONE_KERNEL = [
    *(case(activated, name, "4x256xf32") for name in ACTIVATIONS),
    case(broadcasts, "2x6x64xf32", ["64x", "2x1x1x", "6x1x", "1x1x1x"]),
    case(broadcasts, "1x6x64xf16", ["1x6x64x", "", "1x", "1x1x64x"]),
    case(named_linalg_ops, "?5x128xf32"),
    case(post_ops, "6x256xi8"),
    case(quantized_softmax, "6x64xui8"),
    *(
        case(skip_groupnorm, "2x4x4x32xf16", skip)
        for skip in ["2x4x4x32xf16", "2x1x1x32xf16", "2x32xf16"]
    ),
    case(unsigned, "3x128xui16"),
    case(gate_and_value, "5x256xf32", biased=False),
    case(gate_and_value, "?5x256xf32", biased=True),
    case(alternate_rows, "8x128xf32"),
    case(transposed, "5x3x64xf32"),
    case(blocked, "3x4x2x16xf32", axis=2, result=8, statistics=2),
    case(blocked, "2x2x24x16xf32", axis=1, result=8, statistics=4),
    case(blocked_by_reshapes, "2x4x9x16xf32", groups=2),
    case(blocked_by_reshapes, "?2x2x9x16xf32", groups=8),
]

CASES = [
    *(fused.within(Budget(kernels=1)) for fused in ONE_KERNEL),
    case(padded_blocks, "2x2x8x8xf32"),
]
