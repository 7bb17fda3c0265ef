"""Conversions to and from integers and fp8. The result's type then saturates them."""

import numpy as np

from ..bounded import Bounded
from ..tensor_types import F32, ElementType, IntegerType
from .axes import Axes, squeeze


def round_ties_away(x: Bounded) -> Bounded:
    return x.monotonic(lambda value: np.copysign(np.floor(np.abs(value) + 0.5), value))


def quantize(
    x: Bounded, scale: Bounded, zero_point: Bounded | None, element: ElementType, ties_away: bool
) -> Bounded:
    steps = x / scale
    if isinstance(element, IntegerType):
        steps = round_ties_away(steps) if ties_away else steps.monotonic(np.rint)
    return steps if zero_point is None else steps + zero_point


def dequantize(q: Bounded, scale: Bounded, zero_point: Bounded | None) -> Bounded:
    return (q if zero_point is None else q - zero_point) * scale


def dynamic_quantize(x: Bounded, axes: Axes, element: ElementType) -> tuple[Bounded, Bounded]:
    """Returns q and the scales."""
    scale = abs(x).max(axes) / Bounded.exactly(element.largest)
    scale = scale.monotonic(lambda value: np.maximum(value, F32.smallest_normal))
    return x / scale, squeeze(scale, axes)
