"""The gradients. `dscale` and `dshift` name element types, and None asks for no such result."""

from collections.abc import Sequence

from .. import oracle
from ..bounded import Bounded
from ..builder import Builder, Value
from .spelling import Reader, Results, emit, unless_one


def _results(
    read: Reader,
    gradients: Sequence[Bounded],
    axes: Sequence[int],
    dscale: str | None,
    dshift: str | None,
) -> Results:
    dx, *parameters = gradients
    wanted = zip((dscale, dshift), parameters, strict=True)
    type = read.result_type
    return [
        (type, dx),
        *((type.along(axes).of(element), data) for element, data in wanted if element),
    ]


def layernorm_backward(
    builder: Builder,
    dy: Value,
    x: Value,
    axes: Sequence[int],
    scale: Value | None = None,
    mean: Value | None = None,
    rstd: Value | None = None,
    variance: Value | None = None,
    epsilon: float | None = None,
    constant_statistics: bool = False,
    result: str | None = None,
    dscale: str | None = None,
    dshift: str | None = None,
) -> list[Value]:
    read = Reader(x, result)
    inverse = read.rstd(rstd, variance, epsilon)
    gradients = oracle.layernorm_backward(
        read(dy), read(x), read(scale), read(mean), inverse, axes, constant_statistics
    )
    named = {"scale": scale, "mean": mean, "rstd": rstd, "variance": variance}
    results = _results(read, gradients, axes, dscale, dshift)
    return emit(
        builder,
        "layernorm_backward",
        [dy, x],
        named,
        results,
        axes=axes,
        epsilon=epsilon,
        constant_statistics=constant_statistics,
    )


def rmsnorm_backward(
    builder: Builder,
    dy: Value,
    x: Value,
    scale: Value | None,
    rstd: Value,
    axes: Sequence[int],
    result: str | None = None,
    dscale: str | None = None,
    dshift: str | None = None,
) -> list[Value]:
    read = Reader(x, result)
    gradients = oracle.layernorm_backward(read(dy), read(x), read(scale), None, read(rstd), axes)
    results = _results(read, gradients, axes, dscale, dshift)
    return emit(
        builder, "rmsnorm_backward", [dy, x], {"scale": scale, "rstd": rstd}, results, axes=axes
    )


def groupnorm_backward(
    builder: Builder,
    dy: Value,
    x: Value,
    mean: Value,
    rstd: Value,
    groups: int | None,
    channel_axis: int,
    scale: Value | None = None,
    shift: Value | None = None,
    silu: bool = False,
    result: str | None = None,
    dscale: str | None = None,
    dshift: str | None = None,
) -> list[Value]:
    """With `groups` None, emits an `instancenorm_backward`, which is spelled alike."""
    read = Reader(x, result)
    parameters = read(scale), read(shift), read(mean), read(rstd)
    count = groups or x.type.shape[channel_axis]
    gradients = oracle.groupnorm_backward(read(dy), read(x), *parameters, count, channel_axis, silu)
    op = "groupnorm_backward" if groups else "instancenorm_backward"
    named = {"scale": scale, "shift": shift, "mean": mean, "rstd": rstd}
    results = _results(read, gradients, [channel_axis], dscale, dshift)
    return emit(
        builder,
        op,
        [dy, x],
        named,
        results,
        groups=groups,
        channel_axis=channel_axis,
        activation="silu" if silu else None,
    )


def softmax_backward(
    builder: Builder,
    op: str,
    dy: Value,
    y: Value,
    axes: Sequence[int],
    beta: float = 1.0,
    result: str | None = None,
) -> list[Value]:
    """`op` is the forward one: `softmax` or `log_softmax`."""
    read = Reader(y, result)
    formula = oracle.softmax_backward if op == "softmax" else oracle.log_softmax_backward
    results = [(read.result_type, formula(read(dy), read(y), axes, beta))]
    return emit(builder, f"{op}_backward", [dy, y], {}, results, axes=axes, beta=unless_one(beta))
