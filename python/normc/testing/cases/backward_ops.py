"""Functions of one backward op. Options are as in `single_ops`.

With `chained`, the forward op runs in the same function and supplies what it saves.
"""

from collections.abc import Sequence

from .. import norm_ops
from ..builder import Builder, Value
from ..fills import Fill, Values
from .single_ops import affine_parameters, foreign_statistics, last_axis

EPSILON = 1e-5


def _as_arguments(builder: Builder, saved: Sequence[Value]) -> list[Value]:
    return [builder.argument(value.type, Values(tuple(value.data.center.flat))) for value in saved]


def _forward_builder(builder: Builder, chained: bool) -> Builder:
    """A forward op that is not chained goes into a function that is thrown away."""
    return builder if chained else Builder(seed=0)


def row_norm_backward(
    builder: Builder,
    op: str,
    type: str,
    axes: Sequence[int] = (),
    scale: str | None = "f32",
    dscale: str | None = "f32",
    dshift: str | None = "f32",
    variance: bool = False,
    result: str | None = None,
    statistics_element: str = "f32",
    fill: Fill | None = None,
    chained: bool = False,
) -> list[Value]:
    """`layernorm_backward`, as the gradient of `op`, from rstd or from the `variance`."""
    dy, x = builder.argument(type), builder.argument(type, fill)
    axes = axes or last_axis(x)
    gamma, _ = affine_parameters(builder, x, axes, scale, None)
    forward = _forward_builder(builder, chained)
    _, *saved = norm_ops.row_norm(
        forward, op, x, axes, gamma, None, EPSILON, None, True, variance, statistics_element
    )
    *mean, last = saved if chained else _as_arguments(builder, saved)
    return norm_ops.layernorm_backward(
        builder,
        dy,
        x,
        axes,
        gamma,
        mean=mean[0] if mean else None,
        rstd=None if variance else last,
        variance=last if variance else None,
        epsilon=EPSILON if variance else None,
        result=result,
        dscale=dscale,
        dshift=dshift,
    )


def constant_statistics_backward(
    builder: Builder, type: str, statistics: Sequence[str], gradients: str | None = "f32"
) -> list[Value]:
    """The gradient of `layernorm_apply`. `gradients` is the type of dscale and dshift."""
    dy, x = builder.argument(type), builder.argument(type)
    axes = last_axis(x)
    gamma, _ = affine_parameters(builder, x, axes, gradients, None)
    mean, rstd, variance = foreign_statistics(builder, x, axes, statistics)
    return norm_ops.layernorm_backward(
        builder,
        dy,
        x,
        axes,
        gamma,
        mean,
        rstd,
        variance,
        epsilon=0.125 if variance else None,
        constant_statistics=True,
        dscale=gradients,
        dshift=gradients,
    )


def groupnorm_backward(
    builder: Builder,
    type: str,
    groups: int | None,
    channel_axis: int,
    scale: str | None = "f32",
    silu: bool = False,
    dscale: str | None = "f32",
    dshift: str | None = "f32",
    result: str | None = None,
    fill: Fill | None = None,
    chained: bool = False,
) -> list[Value]:
    """With `groups` None, this is `instancenorm_backward`."""
    dy, x = builder.argument(type), builder.argument(type, fill)
    # Only the activation's slope depends on the shift.
    gamma, beta = affine_parameters(builder, x, [channel_axis], scale, scale if silu else None)
    forward = _forward_builder(builder, chained)
    options = channel_axis, gamma, beta, EPSILON, silu
    if groups:
        _, *saved = norm_ops.groupnorm(forward, x, groups, *options, statistics=True)
    else:
        _, *saved = norm_ops.instancenorm(forward, x, *options, statistics=True)
    mean, rstd = saved if chained else _as_arguments(builder, saved)
    return norm_ops.groupnorm_backward(
        builder, dy, x, mean, rstd, groups, channel_axis, gamma, beta, silu, result, dscale, dshift
    )


def softmax_backward(
    builder: Builder,
    op: str,
    type: str,
    axes: Sequence[int] = (),
    beta: float = 1.0,
    result: str | None = None,
    fill: Fill | None = None,
    chained: bool = False,
) -> list[Value]:
    """`op` is the forward one, and `fill` gives its input."""
    dy = builder.argument(type)
    axes = axes or last_axis(dy)
    forward = _forward_builder(builder, chained)
    emit = norm_ops.softmax if op == "softmax" else norm_ops.log_softmax
    saved = emit(forward, forward.argument(type, fill), axes, beta)
    (y,) = saved if chained else _as_arguments(builder, saved)
    return norm_ops.softmax_backward(builder, op, dy, y, axes, beta, result)
