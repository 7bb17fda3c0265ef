"""The gradients."""

import numpy as np

from ..bounded import Bounded
from .axes import WITHIN_GROUP, Axes, affine, group, other_axes, spread, squeeze
from .normalizations import layernorm_apply, sigmoid


def _input_gradient(
    g: Bounded, normalized: Bounded, rstd: Bounded, axes: Axes, centered: bool
) -> Bounded:
    """`g` is the gradient of `normalized`."""
    through_variance = normalized * (g * normalized).mean(axes)
    if centered:
        g = g - g.mean(axes)
    return spread(rstd, g, other_axes(g, axes)) * (g - through_variance)


def _parameter_gradients(dy: Bounded, normalized: Bounded, axes: Axes) -> tuple[Bounded, Bounded]:
    rows = other_axes(dy, axes)
    return squeeze((dy * normalized).sum(rows), rows), squeeze(dy.sum(rows), rows)


def layernorm_backward(
    dy: Bounded,
    x: Bounded,
    scale: Bounded | None,
    mean: Bounded | None,
    rstd: Bounded,
    axes: Axes,
    constant_statistics: bool = False,
) -> tuple[Bounded, Bounded, Bounded]:
    """Returns dx, dscale and dshift. With no `mean`, the forward op was an RMS norm."""
    normalized = layernorm_apply(x, None, None, mean, rstd, axes)
    g = affine(dy, axes, scale, None)
    if constant_statistics:
        dx = affine(g, other_axes(x, axes), rstd, None)
    else:
        dx = _input_gradient(g, normalized, rstd, axes, centered=mean is not None)
    return dx, *_parameter_gradients(dy, normalized, axes)


def rmsnorm_backward(
    dy: Bounded, x: Bounded, scale: Bounded | None, rstd: Bounded, axes: Axes
) -> tuple[Bounded, Bounded]:
    """Returns dx and dscale."""
    return layernorm_backward(dy, x, scale, None, rstd, axes)[:2]


def _silu_slope(z: Bounded) -> Bounded:
    one, gate = Bounded.exactly(1), sigmoid(z)
    return gate * (one + z * (one - gate))


def groupnorm_backward(
    dy: Bounded,
    x: Bounded,
    scale: Bounded | None,
    shift: Bounded | None,
    mean: Bounded,
    rstd: Bounded,
    groups: int,
    channel_axis: int,
    silu: bool,
) -> tuple[Bounded, Bounded, Bounded]:
    """Returns dx, dscale and dshift."""
    channels = [channel_axis]
    grouped = layernorm_apply(group(x, groups, channel_axis), None, None, mean, rstd, WITHIN_GROUP)
    normalized = grouped.reshape(x.shape)
    if silu:
        dy = dy * _silu_slope(affine(normalized, channels, scale, shift))
    g = group(affine(dy, channels, scale, None), groups, channel_axis)
    dx = _input_gradient(g, grouped, rstd, WITHIN_GROUP, centered=True)
    return dx.reshape(x.shape), *_parameter_gradients(dy, normalized, channels)


def softmax_backward(dy: Bounded, y: Bounded, axes: Axes, beta: float = 1.0) -> Bounded:
    return y * (dy - (dy * y).sum(axes)) * Bounded.exactly(beta)


def log_softmax_backward(dy: Bounded, y: Bounded, axes: Axes, beta: float = 1.0) -> Bounded:
    return (dy - y.approximate(np.exp) * dy.sum(axes)) * Bounded.exactly(beta)
