"""Functions of one norm op, whose arguments all follow from the input's type.

`scale`, `shift`, `result` and `dscale` name element types. None leaves a parameter out, and
gives a result the input's type.
"""

from collections.abc import Sequence

from .. import norm_ops, oracle
from ..builder import Builder, Value
from ..fills import Fill, Normal, Uniform, Values

SCALES = Normal(1.0, 0.5)
SHIFTS = Normal(0.0, 0.5)


def _parameter(
    builder: Builder, x: Value, axes: Sequence[int], element: str | None, fill: Fill
) -> Value | None:
    return builder.argument(x.type.along(axes).of(element), fill) if element else None


def affine_parameters(
    builder: Builder, x: Value, axes: Sequence[int], scale: str | None, shift: str | None
) -> tuple[Value | None, Value | None]:
    return _parameter(builder, x, axes, scale, SCALES), _parameter(builder, x, axes, shift, SHIFTS)


def foreign_statistics(
    builder: Builder, x: Value, axes: Sequence[int], wanted: Sequence[str]
) -> list[Value | None]:
    """Those of mean, rstd and variance that are `wanted`. They are not the ones of `x`."""
    type = x.type.without(axes).of("f32")
    fills: dict[str, Fill] = {"mean": SHIFTS, "rstd": Uniform(0.5, 2), "variance": Uniform(0.25, 4)}
    return [
        builder.argument(type, fill) if name in wanted else None for name, fill in fills.items()
    ]


def last_axis(x: Value) -> list[int]:
    return [len(x.type.sizes) - 1]


def row_norm(
    builder: Builder,
    op: str,
    type: str,
    axes: Sequence[int] = (),
    scale: str | None = "f32",
    shift: str | None = "f32",
    epsilon: float = 1e-5,
    result: str | None = None,
    statistics: bool = True,
    fill: Fill | None = None,
    save_variance: bool = False,
    statistics_element: str = "f32",
) -> list[Value]:
    x = builder.argument(type, fill)
    axes = axes or last_axis(x)
    gamma, beta = affine_parameters(builder, x, axes, scale, shift)
    saved = statistics, save_variance, statistics_element
    return norm_ops.row_norm(builder, op, x, axes, gamma, beta, epsilon, result, *saved)


def layernorm_apply(
    builder: Builder,
    type: str,
    statistics: Sequence[str],
    axes: Sequence[int] = (),
    scale: str | None = "f32",
    shift: str | None = "f32",
    epsilon: float | None = None,
    result: str | None = None,
) -> list[Value]:
    x = builder.argument(type)
    axes = axes or last_axis(x)
    gamma, beta = affine_parameters(builder, x, axes, scale, shift)
    mean, rstd, variance = foreign_statistics(builder, x, axes, statistics)
    return norm_ops.layernorm_apply(
        builder, x, axes, gamma, beta, mean, rstd, variance, epsilon, result
    )


def groupnorm(
    builder: Builder,
    type: str,
    groups: int,
    channel_axis: int,
    scale: str | None = "f32",
    shift: str | None = "f32",
    epsilon: float = 1e-5,
    silu: bool = False,
    result: str | None = None,
    statistics: bool = True,
    fill: Fill | None = None,
) -> list[Value]:
    x = builder.argument(type, fill)
    gamma, beta = affine_parameters(builder, x, [channel_axis], scale, shift)
    return norm_ops.groupnorm(
        builder, x, groups, channel_axis, gamma, beta, epsilon, silu, result, statistics
    )


def instancenorm(
    builder: Builder,
    type: str,
    channel_axis: int,
    scale: str | None = "f32",
    shift: str | None = "f32",
    silu: bool = False,
    result: str | None = None,
    statistics: bool = True,
    fill: Fill | None = None,
) -> list[Value]:
    x = builder.argument(type, fill)
    gamma, beta = affine_parameters(builder, x, [channel_axis], scale, shift)
    return norm_ops.instancenorm(
        builder, x, channel_axis, gamma, beta, 1e-5, silu, result, statistics
    )


def normalize(
    builder: Builder,
    type: str,
    base: str,
    scale: str | None = None,
    global_scale: float | None = None,
    shift: float | None = None,
    scale_is_stddev: bool = False,
    epsilon: float = 0.0,
    result: str | None = None,
    ties_away: bool = False,
) -> list[Value]:
    """Here `base` and `scale` are shapes, by default the same, and `shift` is a number."""
    return norm_ops.normalize(
        builder,
        builder.argument(type),
        builder.argument(f"{base}xf32", Uniform(-8, 40)),
        builder.argument(f"{scale or base}xf32", Uniform(0.5, 2)),
        None if global_scale is None else builder.scalar(global_scale),
        None if shift is None else builder.scalar(shift),
        scale_is_stddev,
        epsilon,
        result,
        ties_away,
    )


def l2norm(
    builder: Builder,
    type: str,
    axes: Sequence[int] = (),
    epsilon: float = 1e-12,
    result: str | None = None,
    fill: Fill | None = None,
) -> list[Value]:
    x = builder.argument(type, fill)
    return norm_ops.l2norm(builder, x, axes or last_axis(x), epsilon, result)


def lrn(
    builder: Builder,
    type: str,
    axis: int,
    window: tuple[int, int] = (2, 2),
    bias: float = 1.5,
    alpha: float = 0.25,
    beta: float = 0.75,
    result: str | None = None,
    fill: Fill | None = None,
) -> list[Value]:
    """The default `alpha` is far above the usual one, so that each neighbour counts."""
    x = builder.argument(type, fill)
    return norm_ops.lrn(builder, x, axis, window, bias, alpha, beta, result)


def softmax(
    builder: Builder,
    op: str,
    type: str,
    axes: Sequence[int] = (),
    beta: float = 1.0,
    zero_masked_rows: bool = False,
    result: str | None = None,
    fill: Fill | None = None,
) -> list[Value]:
    """`op` is `softmax` or `log_softmax`."""
    x = builder.argument(type, fill)
    axes = axes or last_axis(x)
    if op == "softmax":
        return norm_ops.softmax(builder, x, axes, beta, zero_masked_rows, result)
    return norm_ops.log_softmax(builder, x, axes, beta, result)


def reduce(
    builder: Builder,
    op: str,
    type: str,
    axes: Sequence[int],
    keep_dims: bool = False,
    accumulator: str | None = None,
    result: str | None = None,
    fill: Fill | None = None,
) -> list[Value]:
    x = builder.argument(type, fill)
    return norm_ops.reduce(builder, op, x, axes, keep_dims, accumulator, result)


def argmax(
    builder: Builder,
    type: str,
    axis: int,
    keep_dims: bool = False,
    result: str = "i64",
    fill: Fill | None = None,
) -> list[Value]:
    return norm_ops.argmax(builder, builder.argument(type, fill), axis, keep_dims, result)


def batched_reduce(
    builder: Builder,
    type: str,
    axis: int = 0,
    alpha: float | None = 0.75,
    addend: str | None = "f32",
    beta: float | None = -1.5,
    scaling: str = "f32",
    accumulator: str | None = None,
    result: str | None = None,
    fill: Fill | None = None,
    addend_fill: Fill | None = None,
) -> list[Value]:
    """`scaling` is the type of `alpha` and `beta`."""
    partials = builder.argument(type, fill)
    return norm_ops.batched_reduce(
        builder,
        partials,
        axis,
        None if alpha is None else builder.scalar(alpha, scaling),
        builder.argument(partials.type.without([axis]).of(addend), addend_fill) if addend else None,
        None if beta is None else builder.scalar(beta, scaling),
        accumulator,
        result,
    )


def dynamic_quantize(
    builder: Builder, type: str, result: str, axes: Sequence[int] = (), fill: Fill | None = None
) -> list[Value]:
    x = builder.argument(type, fill)
    return norm_ops.dynamic_quantize(builder, x, axes or last_axis(x), result)


def rmsnorm_backward(
    builder: Builder,
    type: str,
    axes: Sequence[int] = (),
    scale: str | None = "f32",
    dscale: str | None = "f32",
    result: str | None = None,
    fill: Fill | None = None,
    dshift: str | None = None,
) -> list[Value]:
    dy, x = builder.argument(type, fill), builder.argument(type, fill)
    axes = axes or last_axis(x)
    gamma = _parameter(builder, x, axes, scale, SCALES)
    _, saved = oracle.rmsnorm(x.data, None, None, axes, 1e-5)
    rstd_type = x.type.without(axes).of("f32")
    rstd = builder.argument(rstd_type, Values(tuple(saved.center.flat)))
    return norm_ops.rmsnorm_backward(builder, dy, x, gamma, rstd, axes, result, dscale, dshift)
