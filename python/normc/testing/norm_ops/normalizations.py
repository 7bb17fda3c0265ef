"""The forward normalizations."""

from collections.abc import Sequence

from .. import oracle
from ..builder import Builder, Value
from ..tensor_types import F32, Size, TensorType
from .spelling import Reader, emit


def row_norm(
    builder: Builder,
    op: str,
    x: Value,
    axes: Sequence[int],
    scale: Value | None = None,
    shift: Value | None = None,
    epsilon: float = 1e-5,
    result: str | None = None,
    statistics: bool = False,
    save_variance: bool = False,
    statistics_element: str = "f32",
) -> list[Value]:
    """Emits a `layernorm` or an `rmsnorm`, which are spelled alike."""
    read = Reader(x, result)
    formula = oracle.layernorm if op == "layernorm" else oracle.rmsnorm
    y, *saved = formula(read(x), read(scale), read(shift), axes, epsilon, save_variance)
    results = [(read.result_type, y)]
    if statistics:
        results += [(x.type.without(axes).of(statistics_element), data) for data in saved]
    named = {"scale": scale, "shift": shift}
    return emit(
        builder,
        op,
        [x],
        named,
        results,
        axes=axes,
        epsilon=float(epsilon),
        save_variance=save_variance,
    )


def layernorm_apply(
    builder: Builder,
    x: Value,
    axes: Sequence[int],
    scale: Value | None = None,
    shift: Value | None = None,
    mean: Value | None = None,
    rstd: Value | None = None,
    variance: Value | None = None,
    epsilon: float | None = None,
    result: str | None = None,
) -> list[Value]:
    read = Reader(x, result)
    inverse = read.rstd(rstd, variance, epsilon)
    y = oracle.layernorm_apply(read(x), read(scale), read(shift), read(mean), inverse, axes)
    named = {"scale": scale, "shift": shift, "mean": mean, "rstd": rstd, "variance": variance}
    results = [(read.result_type, y)]
    return emit(builder, "layernorm_apply", [x], named, results, axes=axes, epsilon=epsilon)


def _channel_norm(
    builder: Builder,
    op: str,
    x: Value,
    groups: Size,
    channel_axis: int,
    scale: Value | None,
    shift: Value | None,
    epsilon: float,
    silu: bool,
    result: str | None,
    statistics: bool,
) -> list[Value]:
    read = Reader(x, result)
    y, *saved = oracle.groupnorm(
        read(x), read(scale), read(shift), groups.value, channel_axis, epsilon
    )
    results = [(read.result_type, oracle.silu(y) if silu else y)]
    if statistics:
        results += [(TensorType((x.type.sizes[0], groups), F32), data) for data in saved]
    return emit(
        builder,
        op,
        [x],
        {"scale": scale, "shift": shift},
        results,
        groups=groups.value if op == "groupnorm" else None,
        channel_axis=channel_axis,
        epsilon=float(epsilon),
        activation="silu" if silu else None,
    )


def groupnorm(
    builder: Builder,
    x: Value,
    groups: int,
    channel_axis: int,
    scale: Value | None = None,
    shift: Value | None = None,
    epsilon: float = 1e-5,
    silu: bool = False,
    result: str | None = None,
    statistics: bool = False,
) -> list[Value]:
    options = channel_axis, scale, shift, epsilon, silu, result, statistics
    return _channel_norm(builder, "groupnorm", x, Size(groups), *options)


def instancenorm(
    builder: Builder,
    x: Value,
    channel_axis: int,
    scale: Value | None = None,
    shift: Value | None = None,
    epsilon: float = 1e-5,
    silu: bool = False,
    result: str | None = None,
    statistics: bool = False,
) -> list[Value]:
    options = channel_axis, scale, shift, epsilon, silu, result, statistics
    return _channel_norm(builder, "instancenorm", x, x.type.sizes[channel_axis], *options)


def normalize(
    builder: Builder,
    x: Value,
    base: Value,
    scale: Value,
    global_scale: Value | None = None,
    shift: Value | None = None,
    scale_is_stddev: bool = False,
    epsilon: float = 0.0,
    result: str | None = None,
    ties_away: bool = False,
) -> list[Value]:
    read = Reader(x, result)
    y = oracle.normalize(
        read(x), read(base), read(scale), read(global_scale), read(shift), scale_is_stddev, epsilon
    )
    named = {"base": base, "scale": scale, "global_scale": global_scale, "shift": shift}
    results = [(read.result_type, oracle.round_ties_away(y) if ties_away else y)]
    return emit(
        builder,
        "normalize",
        [x],
        named,
        results,
        scale_is_stddev=scale_is_stddev,
        epsilon=float(epsilon) or None,
        ties_away=ties_away,
    )


def l2norm(
    builder: Builder,
    x: Value,
    axes: Sequence[int],
    epsilon: float = 1e-12,
    result: str | None = None,
) -> list[Value]:
    read = Reader(x, result)
    results = [(read.result_type, oracle.l2norm(read(x), axes, epsilon))]
    return emit(builder, "l2norm", [x], {}, results, axes=axes, epsilon=float(epsilon))


def lrn(
    builder: Builder,
    x: Value,
    axis: int,
    window: tuple[int, int],
    bias: float,
    alpha: float,
    beta: float,
    result: str | None = None,
) -> list[Value]:
    read = Reader(x, result)
    results = [(read.result_type, oracle.lrn(read(x), axis, window, bias, alpha, beta))]
    constants = {"bias": float(bias), "alpha": float(alpha), "beta": float(beta)}
    return emit(builder, "lrn", [x], {}, results, axis=axis, window=window, **constants)
