"""Normalize as rocCV and CV-CUDA have it."""

from math import inf, nan

import numpy as np

from ... import norm_ops, oracle
from ...builder import Builder, Value
from ...case import case
from ...fills import Values
from ...tensor_types import ELEMENT_TYPES
from ..numerics import stated
from ..single_ops import normalize

TYPES = ["ui8", "i8", "ui16", "i16", "ui32", "i32", "f32"]

TIES = (0.5, 1.5, 2.5, 126.5, 127.5, 254.5, 255.5, 32766.5, 32767.5, 65534.5, 65535.5, 8388607.5)
# The f32 below a half, and an odd one with no fraction: adding a half rounds both up.
NEAR_TIES = (0.5 - 2**-25, 8388609)
ENDS = (2**31 - 128, 2**31, 2**31 + 256, 2**32 - 256, 2**32, 3.4e38, inf, nan)


def _identity(builder: Builder, x: Value, result: str, ties_away: bool = False) -> Value:
    """With base 0 and scale 1 the arithmetic is exact, so ties and limits have one answer."""
    zero, one = builder.argument("1xf32", Values((0,))), builder.argument("1xf32", Values((1,)))
    return norm_ops.normalize(builder, x, zero, one, result=result, ties_away=ties_away)[0]


def ties_and_ends(builder: Builder, result: str) -> list[Value]:
    values = np.array([*TIES, *NEAR_TIES, *ENDS])
    x = builder.argument(f"{2 * values.size}xf32", Values((*values, *-values)))
    away = oracle.round_ties_away(x.data)
    return [
        *stated(_identity(builder, x, result), x.data.center),
        *stated(_identity(builder, x, result, ties_away=True), away.center),
    ]


def ends_survive_f32(builder: Builder, element: str, ends: tuple[int, int]) -> list[Value]:
    """The largest value becomes a power of two as an f32, which is then out of range."""
    x = builder.argument(f"2x{element}", Values(ends))
    return stated(_identity(builder, x, element), ends)


def _gain(element: str, result: str) -> float:
    """Spreads the input's range a little wider than the result's, so that some values saturate."""
    ranges = [4 if name == "f32" else ELEMENT_TYPES[name].largest for name in (element, result)]
    return float(f"{ranges[1] / ranges[0]:.2}")


CASES = [
    # Each type to itself, as rocCV has it, and to one of another width and sign.
    *(case(normalize, f"2x5x7x3x{type}", "1x1x1x3", shift=3.0) for type in TYPES[1:-1]),
    *(
        case(normalize, f"6x9x4x{type}", "1x1x4", global_scale=_gain(type, result), result=result)
        for type, result in zip(TYPES, TYPES[3:] + TYPES[:3], strict=True)
    ),
    # Each axis is broadcast in base alone, in scale alone, in both and in neither.
    case(normalize, "2x3x5x3xi16", "2x1x5x1", "1x3x1x3", result="f32"),
    case(normalize, "2x3x5x4xui16", "1x3x1x4", "2x1x5x1", scale_is_stddev=True),
    case(normalize, "?2x?3x?5x3xi8", "?2x?3x?5x3", "?2x?3x?5x3", ties_away=True),
    case(
        normalize,
        "?7x?9x1xui8",
        "1x1x1",
        global_scale=0.4,
        shift=20.0,
        scale_is_stddev=True,
        epsilon=0.5,
        ties_away=True,
    ),
    # Padded rows.
    case(normalize, "2x5x7x3xi16", "1x1x1x3").laid_out(
        argument0="?160x?32x3x1+?6", result0="?125x?25x3x1"
    ),
    *(case(ties_and_ends, result) for result in TYPES[:-1]),
    case(ends_survive_f32, "i32", (-(2**31), 2**31 - 1)),
    case(ends_survive_f32, "ui32", (0, 2**32 - 1)),
]
