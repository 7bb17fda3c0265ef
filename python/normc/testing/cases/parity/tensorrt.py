"""Group norm as TensorRT and ONNX Runtime have it: NHWC f16, f32 parameters, Swish."""

from ... import norm_ops
from ...builder import Builder, Value
from ...case import case
from ...upstream_ops import binary, broadcast
from ..single_ops import SHIFTS, affine_parameters, groupnorm


def skip_groupnorm(
    builder: Builder, type: str, groups: int, full_skip: bool, bias: bool = True
) -> list[Value]:
    """Normalizes x + skip + bias, and returns that sum too. A skip that is not full is [N, C]."""
    x = builder.argument(type)
    if full_skip:
        skip = builder.argument(type)
    else:
        skip = broadcast(builder, builder.argument(x.type.along([0, 3])), x.type, [1, 2])
    total = binary(builder, "arith.addf", x, skip)
    if bias:
        per_channel = builder.argument(x.type.along([3]), SHIFTS)
        total = binary(
            builder, "arith.addf", total, broadcast(builder, per_channel, x.type, [0, 1, 2])
        )
    gamma, beta = affine_parameters(builder, x, [3], "f32", "f32")
    return [*norm_ops.groupnorm(builder, total, groups, 3, gamma, beta, silu=True), total]


CASES = [
    # Outside the plugin's limits: other channel counts, other group counts, a batch over 32.
    case(groupnorm, "1x4x4x352xf16", 32, 3, silu=True, statistics=False),
    case(groupnorm, "33x3x2x21xf16", 7, 3, silu=True, statistics=False),
    case(groupnorm, "?3x?5x?3x40xf16", 1, 3, statistics=False),
    case(skip_groupnorm, "2x6x6x80xf16", 8, full_skip=True),
    case(skip_groupnorm, "2x5x3x36xf16", 3, full_skip=False),
    case(skip_groupnorm, "1x4x4x64xf16", 32, full_skip=True, bias=False),
]
