"""The reductions that `Bounded` does not have itself."""

import numpy as np

from ..bounded import Bounded
from .axes import Axes, squeeze


def exact_sum(x: Bounded, axes: Axes) -> Bounded:
    """The sum of integers, in an integer accumulator. Keeps `axes`, with size 1."""
    return x.monotonic(lambda values: values.sum(tuple(axes), keepdims=True))


def argmax(x: Bounded, axis: int) -> Bounded:
    """The first of equal values, with NaN the largest. Keeps `axis`, with size 1."""
    return Bounded.exactly(np.expand_dims(x.center.argmax(axis), axis))


def batched_reduce(
    total: Bounded, alpha: Bounded | None, addend: Bounded | None, beta: Bounded | None, axis: int
) -> Bounded:
    """`total` is the sum over `axis`, which the accumulator decides."""
    result = squeeze(total, [axis])
    if alpha is not None:
        result = result * alpha
    if addend is None or (beta is not None and beta.center == 0):
        return result
    return result + (addend if beta is None else addend * beta)
