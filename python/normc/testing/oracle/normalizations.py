"""The forward normalizations."""

import numpy as np

from ..bounded import Bounded
from ..tensor_types import Array
from .axes import WITHIN_GROUP, Axes, affine, group, other_axes, spread, squeeze


def inverse_root(mean_square: Bounded, epsilon: float) -> Bounded:
    # A mean of squares is never negative, however large its error.
    return mean_square.approximate(lambda value: 1 / np.sqrt(np.maximum(value, 0) + epsilon))


def sigmoid(x: Bounded) -> Bounded:
    return x.approximate(lambda value: 1 / (1 + np.exp(-value)))


def silu(x: Bounded) -> Bounded:
    return x * sigmoid(x)


def layernorm(
    x: Bounded,
    scale: Bounded | None,
    shift: Bounded | None,
    axes: Axes,
    epsilon: float,
    save_variance: bool = False,
) -> tuple[Bounded, Bounded, Bounded]:
    """Returns y, mean, and rstd or the variance."""
    mean = x.mean(axes)
    y, saved = rmsnorm(x - mean, scale, shift, axes, epsilon, save_variance)
    return y, squeeze(mean, axes), saved


def rmsnorm(
    x: Bounded,
    scale: Bounded | None,
    shift: Bounded | None,
    axes: Axes,
    epsilon: float,
    save_variance: bool = False,
) -> tuple[Bounded, Bounded]:
    """Returns y, and rstd or the mean square."""
    mean_square = (x * x).mean(axes)
    rstd = inverse_root(mean_square, epsilon)
    saved = mean_square if save_variance else rstd
    return affine(x * rstd, axes, scale, shift), squeeze(saved, axes)


def layernorm_apply(
    x: Bounded,
    scale: Bounded | None,
    shift: Bounded | None,
    mean: Bounded | None,
    rstd: Bounded,
    axes: Axes,
) -> Bounded:
    rows = other_axes(x, axes)
    centered = x if mean is None else x - spread(mean, x, rows)
    return affine(centered * spread(rstd, x, rows), axes, scale, shift)


def groupnorm(
    x: Bounded,
    scale: Bounded | None,
    shift: Bounded | None,
    groups: int,
    channel_axis: int,
    epsilon: float,
) -> tuple[Bounded, Bounded, Bounded]:
    """Returns y, mean and rstd."""
    y, mean, rstd = layernorm(group(x, groups, channel_axis), None, None, WITHIN_GROUP, epsilon)
    return affine(y.reshape(x.shape), [channel_axis], scale, shift), mean, rstd


def normalize(
    x: Bounded,
    base: Bounded,
    scale: Bounded,
    global_scale: Bounded | None,
    shift: Bounded | None,
    scale_is_stddev: bool,
    epsilon: float,
) -> Bounded:
    y = (x - base) * (inverse_root(scale * scale, epsilon) if scale_is_stddev else scale)
    return affine(y, [], global_scale, shift)


def l2norm(x: Bounded, axes: Axes, epsilon: float) -> Bounded:
    squares = (x * x).sum(axes)
    return x * squares.approximate(lambda value: 1 / np.maximum(np.sqrt(value), epsilon))


def lrn(
    x: Bounded, axis: int, window: tuple[int, int], bias: float, alpha: float, beta: float
) -> Bounded:
    """`window` counts the channels below and above each one."""

    def neighbours(squares: Array) -> Array:
        padding = [window if other == axis else (0, 0) for other in range(squares.ndim)]
        padded = np.pad(squares, padding)
        channels = np.arange(squares.shape[axis])
        return np.stack([padded.take(channels + step, axis) for step in range(sum(window) + 1)])

    squares = squeeze((x * x).rearrange(neighbours).sum([0]), [0])
    base = squares * Bounded.exactly(alpha) + Bounded.exactly(bias)
    # The exponent is rounded too, and the logarithm carries that into the power.
    return x * (base.approximate(np.log) * Bounded.exactly(-beta)).approximate(np.exp)
