"""fp8 and integer results, with a static or a dynamic scale."""

from math import inf, nan

import numpy as np

from .. import norm_ops, oracle
from ..builder import Builder, Value
from ..case import case
from ..fills import Normal, Values
from ..tensor_types import ELEMENT_TYPES, Array, FloatType
from ..traffic import Budget
from .numerics import stated
from .single_ops import dynamic_quantize, groupnorm, row_norm, softmax

FP8 = ["f8E4M3FN", "f8E5M2", "f8E4M3FNUZ", "f8E5M2FNUZ"]
ONE_KERNEL = Budget(kernels=1)


def _magnitudes(element: str) -> Array:
    """Every finite value of an fp8 type that is not negative, in order."""
    type = ELEMENT_TYPES[element]
    assert isinstance(type, FloatType)
    return np.unique(type.round(np.append(0, np.geomspace(2.0**-20, type.largest, 1000))))


def every_fp8_boundary(builder: Builder, result: str) -> list[Value]:
    """Each value, each tie between two, the f32 on either side of that, and overflow."""
    values = _magnitudes(result)
    ties = ((values + np.append(values[1:], 2 * values[-1] - values[-2])) / 2).astype(np.float32)
    sides = [np.nextafter(ties, np.float32(end)) for end in (0, inf)]
    inputs = np.concatenate([values, ties, *sides, [1e-40, 1e6, 3e38, inf, nan]])
    x = builder.argument(f"{2 * inputs.size}xf32", Values((*inputs, *-inputs)))
    return stated(norm_ops.quantize(builder, x, result, builder.scalar(1))[0], x.data.center)


def every_fp8_value(builder: Builder, element: str) -> list[Value]:
    values = np.append(_magnitudes(element), nan)
    q = builder.argument(f"{2 * values.size}x{element}", Values((*values, *-values)))
    (x,) = norm_ops.dequantize(builder, q, "f32", builder.scalar(0.25))
    return stated(x, q.data.center / 4)


def ties_before_the_zero_point(builder: Builder, ties_away: bool) -> list[Value]:
    """An odd zero point would turn each tie the other way if it were added first."""
    x = builder.argument("1100xf32", Values(tuple(np.arange(-550, 550) / 8)))
    scale, zero_point = builder.scalar(0.5), builder.scalar(-7, "i32")
    (q,) = norm_ops.quantize(builder, x, "i8", scale, zero_point, ties_away)
    steps = x.data.monotonic(lambda value: 2 * value)
    return stated(
        q, (oracle.round_ties_away(steps).center if ties_away else np.rint(steps.center)) - 7
    )


def quantize(
    builder: Builder, type: str, result: str, scale: float, zero_point: int | None = None
) -> list[Value]:
    x = builder.argument(type)
    offset = None if zero_point is None else builder.scalar(zero_point, "i32")
    return norm_ops.quantize(builder, x, result, builder.scalar(scale), offset)


def dequantize(
    builder: Builder, type: str, result: str, scale: float, zero_point: int
) -> list[Value]:
    q = builder.argument(type)
    operands = builder.scalar(scale), builder.scalar(zero_point, "i32")
    return norm_ops.dequantize(builder, q, result, *operands)


def static_scale(builder: Builder, op: str, type: str, result: str) -> list[Value]:
    (y,) = row_norm(builder, op, type, result="f32", statistics=False)
    return norm_ops.quantize(builder, y, result, builder.scalar(0.011))


def dynamic_scale(builder: Builder, op: str, type: str, result: str) -> list[Value]:
    (y,) = row_norm(builder, op, type, result="f32", statistics=False)
    return norm_ops.dynamic_quantize(builder, y, [1], result)


CASES = [
    *(case(every_fp8_boundary, result) for result in FP8),
    *(case(every_fp8_value, element) for element in FP8),
    case(ties_before_the_zero_point, False),
    case(ties_before_the_zero_point, True),
    case(quantize, "?5x?37xf16", "ui8", 0.02, 90),
    case(quantize, "5x40xf64", "i32", 1e-9),
    case(quantize, "5x40xbf16", "ui16", 1e-4, 30000),
    case(dequantize, "?5x?37xui16", "f16", 0.001, 30000),
    case(dequantize, "5x40xi32", "f64", 0.001, -5),
    # fp8 straight in and out of a norm.
    case(row_norm, "layernorm", "5x75xf8E4M3FN", result="f8E5M2"),
    case(groupnorm, "2x4x4x32xf16", 4, 3, silu=True, result="f8E4M3FNUZ"),
    case(softmax, "softmax", "5x64xf8E5M2FNUZ", result="f16"),
    case(static_scale, "rmsnorm", "9x512xbf16", "f8E4M3FN").within(ONE_KERNEL),
    case(static_scale, "layernorm", "?5x?77xf16", "f8E5M2FNUZ"),
    case(dynamic_scale, "rmsnorm", "9x512xbf16", "f8E4M3FNUZ").within(ONE_KERNEL),
    case(dynamic_scale, "layernorm", "?5x77xf16", "f8E5M2"),
    case(dynamic_quantize, "9x256xf16", "f8E4M3FN", fill=Normal(-3, 1)).within(ONE_KERNEL),
    case(dynamic_quantize, "?5x?77xf32", "i8"),
    case(dynamic_quantize, "33x12xbf16", "i16", [0]),
    case(dynamic_quantize, "6x40xf32", "i8", [0, 1]),
    # The scale has a floor, so that its reciprocal is finite.
    case(dynamic_quantize, "2x16xf32", "f8E4M3FN", fill=Values((0,))),
    case(dynamic_quantize, "2x16xf32", "i8", fill=Normal(0, 1e-37)),
]
