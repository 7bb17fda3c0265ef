"""The ops of luci-interpreter and LiteRT. Their activations are in the `fusion` suite."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ... import norm_ops
from ...builder import Builder, Value
from ...case import case
from ...fills import Scattered
from ...traffic import Budget
from ..single_ops import (
    SCALES,
    SHIFTS,
    affine_parameters,
    argmax,
    instancenorm,
    l2norm,
    lrn,
    reduce,
    softmax,
)

ONE_KERNEL = Budget(kernels=1)


class Steps(NamedTuple):
    """An integer q stands for (q - zero_point) * scale."""

    scale: float
    zero_point: int = 0


def _instancenorm(builder: Builder, x: Value) -> Sequence[Value]:
    return norm_ops.instancenorm(builder, x, 3, *affine_parameters(builder, x, [3], "f32", "f32"))


OPS: dict[str, Callable[[Builder, Value], Sequence[Value]]] = {
    "instancenorm": _instancenorm,
    "l2norm": lambda builder, x: norm_ops.l2norm(builder, x, [1], 1e-6),
    "lrn": lambda builder, x: norm_ops.lrn(builder, x, 3, (2, 2), 1, 0.25, 0.75),
    "softmax": lambda builder, x: norm_ops.softmax(builder, x, [1], beta=0.5),
    "log_softmax": lambda builder, x: norm_ops.log_softmax(builder, x, [1]),
    "mean": lambda builder, x: norm_ops.reduce(builder, "mean", x, [1, 2], keep_dims=True),
    "sum": lambda builder, x: norm_ops.reduce(builder, "sum", x, [1]),
}


def quantized(builder: Builder, op: str, type: str, source: Steps, result: Steps) -> list[Value]:
    def operands(steps: Steps) -> tuple[Value, Value]:
        return builder.scalar(steps.scale), builder.scalar(steps.zero_point, "i32")

    q = builder.argument(type)
    (x,) = norm_ops.dequantize(builder, q, "f32", *operands(source))
    (y,) = OPS[op](builder, x)
    return norm_ops.quantize(builder, y, q.type.element.name, *operands(result))


def shared_parameters(builder: Builder, type: str, channel_axis: int, shift: int) -> list[Value]:
    """An instance norm with one scale for all channels, and `shift` shifts."""
    x = builder.argument(type)
    gamma, beta = builder.argument("1xf32", SCALES), builder.argument(f"{shift}xf32", SHIFTS)
    return norm_ops.instancenorm(builder, x, channel_axis, gamma, beta)


FLOATS = [
    case(instancenorm, "2x5x6x12xf32", 3),
    case(instancenorm, "?2x5x?33xf32", 1, shift=None),
    case(instancenorm, "2x4x4x?9xf16", 3, scale=None, shift="f16", silu=True),
    case(shared_parameters, "2x5x6x12xf32", 3, shift=1),
    case(shared_parameters, "2x5x33xf32", 1, shift=5),
    case(l2norm, "2x3x4x64xf32", epsilon=1e-6).within(ONE_KERNEL),
    # About half of these norms are below epsilon.
    case(l2norm, "?9x?37xf16", epsilon=10.0),
    case(l2norm, "5x7x12xbf16", [0, 1], result="f32"),
    case(lrn, "2x3x3x32xf32", 3),
    case(lrn, "?2x3x?7xf16", 2, (5, 5), beta=0.5),
    case(lrn, "2x9x4x4xbf16", 1, (1, 2), beta=1.0, result="f32"),
    case(lrn, "3x1xf32", 1, (0, 0), beta=-0.3),
    case(softmax, "softmax", "9x256xf32", beta=0.5).within(ONE_KERNEL),
    case(softmax, "softmax", "?5x?77xf16", beta=3.0),
    case(softmax, "softmax", "3x10x7xbf16", [0, 1], result="f32"),
    case(softmax, "log_softmax", "9x256xf32").within(ONE_KERNEL),
    case(softmax, "log_softmax", "2x33x?6xf16", [1], beta=0.25),
    case(reduce, "mean", "2x5x6x16xf32", [1, 2], keep_dims=True),
    case(reduce, "mean", "?3x?77xf16", [1]),
    case(reduce, "mean", "2x3x4x5xf32", [0, 1, 2, 3]),
    case(reduce, "sum", "5x6x33xf32", [0, 2], keep_dims=True),
    case(reduce, "sum", "?37x12xbf16", [0], result="f32"),
    case(argmax, "9x300xf32", 1, fill=Scattered(50, 0.02)),
    case(argmax, "3x?40x6xf16", 1, keep_dims=True, result="i32", fill=Scattered(50, 0.1)),
]

INTEGERS = [
    case(argmax, "7x700xui8", 1, result="i32"),
    case(argmax, "700x5xi8", 0),
    case(argmax, "5x99xi16", 1),
]

# Where LiteRT fixes a result's steps, these are they.
QUANTIZED = [
    case(quantized, "l2norm", "9x48xui8", Steps(0.05, 120), Steps(1 / 128, 128)).within(ONE_KERNEL),
    case(quantized, "l2norm", "9x21xi8", Steps(0.05, -3), Steps(1 / 128)),
    case(quantized, "softmax", "9x32xui8", Steps(0.1, 100), Steps(1 / 256)).within(ONE_KERNEL),
    case(quantized, "softmax", "9x21xi8", Steps(0.1, 5), Steps(1 / 256, -128)),
    case(quantized, "softmax", "9x21xi16", Steps(2**-12), Steps(2**-15)),
    case(quantized, "log_softmax", "9x21xui8", Steps(0.05, 100), Steps(1 / 16, 255)),
    case(quantized, "log_softmax", "9x21xi8", Steps(0.05), Steps(1 / 16, 127)),
    case(quantized, "mean", "2x5x5x24xui8", Steps(0.1, 128), Steps(0.03, 110)),
    case(quantized, "mean", "2x3x7x8xi16", Steps(0.001), Steps(0.0007)),
    case(quantized, "sum", "40x9xi8", Steps(0.1, 4), Steps(0.3, -7)),
]

# LiteRT has no such kernels.
MORE_QUANTIZED = [
    case(quantized, "instancenorm", "2x4x4x8xi16", Steps(0.001), Steps(2e-4)),
    case(quantized, "lrn", "2x3x3x16xui8", Steps(0.03, 128), Steps(0.01, 128)),
]

CASES = FLOATS + INTEGERS + QUANTIZED + MORE_QUANTIZED
