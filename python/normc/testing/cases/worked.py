"""Small examples whose answers were worked out apart from the oracle."""

from collections.abc import Sequence

from .. import norm_ops
from ..builder import Builder, Value
from ..case import case
from ..fills import Values
from ..upstream_ops import binary, constant
from .numerics import FOUR_PLACES, stated


def _row(builder: Builder, values: Sequence[float] = (1, 2, 3, 6), element: str = "f32") -> Value:
    return builder.argument(f"1x{len(values)}x{element}", Values(tuple(values)))


def layernorm(builder: Builder) -> list[Value]:
    x, dy = _row(builder), _row(builder, (1, 0, 0, 0))
    y, mean, variance = norm_ops.row_norm(
        builder, "layernorm", x, [1], statistics=True, save_variance=True
    )
    (dx,) = norm_ops.layernorm_backward(
        builder, dy, x, [1], mean=mean, variance=variance, epsilon=1e-5
    )
    return [
        *stated(y, [-1.0690, -0.5345, 0, 1.6036], FOUR_PLACES),
        *stated(mean, 3, FOUR_PLACES),
        *stated(variance, 3.5, FOUR_PLACES),
        *stated(dx, [0.2482, -0.2100, -0.1336, 0.0954], FOUR_PLACES),
    ]


def scaled_layernorm(builder: Builder) -> list[Value]:
    (y,) = norm_ops.row_norm(builder, "layernorm", _row(builder, element="i8"), [1], result="f32")
    y = binary(builder, "arith.mulf", y, constant(builder, y.type, 2))
    return stated(norm_ops.quantize(builder, y, "i8", builder.scalar(0.25))[0], [-9, -4, 0, 13])


def rmsnorm(builder: Builder) -> list[Value]:
    """A gradient that also subtracts mean(dy) starts with 0.2065."""
    x, dy = _row(builder), _row(builder, (1, 0, 0, 0))
    y, squares = norm_ops.row_norm(builder, "rmsnorm", x, [1], statistics=True, save_variance=True)
    (dx,) = norm_ops.layernorm_backward(builder, dy, x, [1], variance=squares, epsilon=1e-5)
    return [
        *stated(y, [0.2828, 0.5657, 0.8485, 1.6971], FOUR_PLACES),
        *stated(squares, 12.5, FOUR_PLACES),
        *stated(dx, [0.2772, -0.0113, -0.0170, -0.0339], FOUR_PLACES),
    ]


def groupnorm(builder: Builder) -> list[Value]:
    x = builder.argument("1x2x4xf32", Values((1, 2, 10, 20, 3, 6, 30, 40)))
    (y,) = norm_ops.groupnorm(builder, x, 2, 2)
    (swish,) = norm_ops.groupnorm(builder, x, 2, 2, silu=True)
    plain = [[-1.0690, -0.5345, -1.3416, -0.4472], [0, 1.6036, 0.4472, 1.3416]]
    activated = [[-0.2732, -0.1975, -0.2780, -0.1744], [0, 1.3350, 0.2728, 1.0636]]
    return [*stated(y, plain, FOUR_PLACES), *stated(swish, activated, FOUR_PLACES)]


def groupnorm_uses_epsilon(builder: Builder) -> list[Value]:
    """The variance is 1e-6. With no epsilon the answers would be -1 and 1."""
    x = builder.argument("1x1x2xf32", Values((-1e-3, 1e-3)))
    return stated(norm_ops.groupnorm(builder, x, 1, 2)[0], [-0.3015, 0.3015], FOUR_PLACES)


def variance_does_not_cancel(builder: Builder) -> list[Value]:
    x = _row(builder, (10000, 10001, 10002, 10003))
    _, _, variance = norm_ops.row_norm(
        builder, "layernorm", x, [1], statistics=True, save_variance=True
    )
    return stated(variance, 1.25, FOUR_PLACES)


def lrn(builder: Builder) -> list[Value]:
    (y,) = norm_ops.lrn(builder, _row(builder), 1, (1, 1), bias=1, alpha=1, beta=0.5)
    return stated(y, [0.4082, 0.5164, 0.4243, 0.8847], FOUR_PLACES)


def even_lrn_windows(builder: Builder) -> list[Value]:
    """ONNX has the extra channel above, and PyTorch below."""
    x = _row(builder, (1, 2, 3, 4))
    (above,) = norm_ops.lrn(builder, x, 1, (0, 1), bias=1, alpha=1, beta=1)
    (below,) = norm_ops.lrn(builder, x, 1, (1, 0), bias=1, alpha=1, beta=1)
    return [
        *stated(above, [1 / 6, 2 / 14, 3 / 26, 4 / 17], FOUR_PLACES),
        *stated(below, [1 / 2, 2 / 6, 3 / 14, 4 / 26], FOUR_PLACES),
    ]


def softmax(builder: Builder) -> list[Value]:
    (y,) = norm_ops.softmax(builder, _row(builder), [1], beta=0.5)
    return stated(y, [0.0570, 0.0939, 0.1549, 0.6942], FOUR_PLACES)


def halved_pixels(builder: Builder) -> list[Value]:
    x, base, stddev = (
        _row(builder, (0, 11, 15, 255), "ui8"),
        _row(builder, [10]),
        _row(builder, [2]),
    )
    (even,) = norm_ops.normalize(builder, x, base, stddev, scale_is_stddev=True)
    (away,) = norm_ops.normalize(builder, x, base, stddev, scale_is_stddev=True, ties_away=True)
    return [*stated(even, [0, 0, 2, 122]), *stated(away, [0, 1, 3, 123])]


def exact_quotients(builder: Builder) -> list[Value]:
    """A product with the reciprocal of 41, or of 14, misses these ties."""
    x, scale = _row(builder, (20.5, 61.5, 102.5, 307.5)), builder.scalar(41)
    (even,) = norm_ops.quantize(builder, x, "i8", scale)
    (away,) = norm_ops.quantize(builder, x, "i8", scale, ties_away=True)
    (mean,) = norm_ops.reduce(builder, "mean", _row(builder, (6, 7) * 7, "i8"), [1])
    return [*stated(even, [0, 2, 2, 8]), *stated(away, [1, 2, 3, 8]), *stated(mean, 6)]


def large_zero_point(builder: Builder) -> list[Value]:
    q = _row(builder, (2**30 + 1, 2**30 - 2), "i32")
    (x,) = norm_ops.dequantize(builder, q, "f32", builder.scalar(1), builder.scalar(2**30, "i32"))
    return stated(x, [1, -2])


def beta_comes_after_the_maximum(builder: Builder) -> list[Value]:
    far, masked = _row(builder, [1e6 + step for step in range(4)]), _row(builder, [-3e38] * 4)
    (y,) = norm_ops.softmax(builder, far, [1], beta=0.3)
    (flipped,) = norm_ops.softmax(builder, far, [1], beta=-0.3)
    (uniform,) = norm_ops.softmax(builder, masked, [1], beta=1.5)
    return [
        *stated(y, [0.1508, 0.2035, 0.2748, 0.3709], FOUR_PLACES),
        *stated(flipped, [0.3709, 0.2748, 0.2035, 0.1508], FOUR_PLACES),
        *stated(uniform, 0.25, FOUR_PLACES),
    ]


CASES = [
    case(layernorm),
    case(scaled_layernorm),
    case(rmsnorm),
    case(groupnorm),
    case(groupnorm_uses_epsilon),
    case(variance_does_not_cancel),
    case(lrn),
    case(even_lrn_windows),
    case(softmax),
    case(halved_pixels),
    case(exact_quotients),
    case(large_zero_point),
    case(beta_comes_after_the_maximum),
]
