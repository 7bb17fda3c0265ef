"""The files in examples/, and the counts that show each takes its tuned path."""

import math

from .. import norm_ops
from .. import upstream_ops as ops
from ..builder import Builder, Value
from ..case import case
from ..fills import Uniform
from ..tensor_types import TensorType
from ..traffic import Budget
from .fusion import add_norm, narrow_then_weight
from .neighbours import with_number
from .single_ops import SCALES, SHIFTS, groupnorm, normalize, rmsnorm_backward, row_norm


def add_norm_quantize(builder: Builder, type: str, result: str) -> list[Value]:
    x, residual = builder.argument(type), builder.argument(type)
    weight = builder.argument(x.type.along([1]), SCALES)
    total = ops.binary(builder, "arith.addf", x, residual)
    (y,) = norm_ops.row_norm(builder, "rmsnorm", total, [1], weight, result="f32")
    return [*norm_ops.dynamic_quantize(builder, y, [1], result), total]


def adaln(builder: Builder, type: str) -> list[Value]:
    x = builder.argument(type)
    scale, shift = (builder.argument(x.type.along([0, 2]).of("f32"), SHIFTS) for _ in range(2))
    (y,) = norm_ops.row_norm(builder, "layernorm", x, [2], epsilon=1e-6, result="f32")
    gain = with_number(builder, "arith.addf", scale, 1)
    for op, each in [("arith.mulf", gain), ("arith.addf", shift)]:
        y = ops.binary(builder, op, y, ops.broadcast(builder, each, y.type, [1]))
    return [ops.convert(builder, "arith.truncf", y, x.type.element.name)]


def one_plus_weight(builder: Builder, type: str) -> list[Value]:
    x = builder.argument(type)
    weight = ops.convert(builder, "arith.extf", builder.argument(x.type.along([1]), SHIFTS), "f32")
    gain = with_number(builder, "arith.addf", weight, 1)
    return norm_ops.row_norm(builder, "rmsnorm", x, [1], gain, epsilon=1e-6)


def gated(builder: Builder, type: str) -> list[Value]:
    x, z = builder.argument(type), builder.argument(type)
    weight = builder.argument(x.type.along([2]), SCALES)
    (y,) = norm_ops.row_norm(builder, "rmsnorm", x, [2], weight, epsilon=1e-6, result="f32")
    z = ops.convert(builder, "arith.extf", z, "f32")
    power = ops.unary(builder, "math.exp", ops.unary(builder, "arith.negf", z))
    silu = ops.binary(builder, "arith.divf", z, with_number(builder, "arith.addf", power, 1))
    y = ops.binary(builder, "arith.mulf", y, silu)
    return [ops.convert(builder, "arith.truncf", y, x.type.element.name)]


def masked_softmax(builder: Builder, type: str, scale: float) -> list[Value]:
    x = builder.argument(type)
    mask = builder.argument(TensorType(x.type.sizes[1:], ops.I1), Uniform(0, 1))
    builder.scalar(scale)
    scaled = with_number(builder, "arith.mulf", ops.convert(builder, "arith.extf", x, "f32"), scale)
    masked = ops.select(
        builder,
        ops.broadcast(builder, mask, x.type, [0]),
        scaled,
        ops.splat(builder, scaled.type, -math.inf),
    )
    return norm_ops.softmax(builder, masked, [2], zero_masked_rows=True, result=x.type.element.name)


def to_planes(builder: Builder, type: str) -> list[Value]:
    (y,) = normalize(builder, type, "1x1x1x3", scale_is_stddev=True, result="f16")
    return [ops.transpose(builder, y, [0, 3, 1, 2])]


FUSED = {
    "add_rmsnorm_fp8": case(add_norm_quantize, "?5x4096xbf16", "f8E4M3FN"),
    "add_rmsnorm_i8": case(add_norm_quantize, "?5x4096xbf16", "i8"),
    "dit_adaln": case(adaln, "2x256x1152xbf16"),
    "gemma_rmsnorm": case(one_plus_weight, "64x2304xbf16"),
    "llama_rmsnorm": case(narrow_then_weight, "32x4096xbf16", epsilon=1e-6),
    "gated_rmsnorm": case(gated, "32x16x128xbf16"),
    "masked_softmax": case(masked_softmax, "4x128x128xf16", 0.125),
    "image_to_nchw": case(to_planes, "2x224x224x3xui8"),
}

CASES = [
    case(groupnorm, "2x64x64x320xf16", 32, 3, silu=True, statistics=False)
    .from_example("unet_groupnorm")
    .within(Budget(kernels=2, passes=2)),
    case(row_norm, "layernorm", "?131x768xf16", scale="f16", shift="f16")
    .from_example("gpt2_layernorm")
    .within(Budget(kernels=1)),
    case(add_norm, "rmsnorm", "?37x4096xbf16")
    .from_example("llama_add_rmsnorm")
    .within(Budget(kernels=1)),
    case(
        normalize,
        "?1x1080x1920x3xui8",
        "1x1x1x3",
        global_scale=0.0175,
        shift=-1.5,
        scale_is_stddev=True,
        epsilon=1e-6,
        result="f32",
    )
    .from_example("image_normalize")
    .within(Budget(kernels=1)),
    case(rmsnorm_backward, "?301x4096xbf16", scale="bf16")
    .from_example("rmsnorm_backward")
    .within(Budget(kernels=2)),
    *(fused.from_example(name).within(Budget(kernels=1)) for name, fused in FUSED.items()),
]
