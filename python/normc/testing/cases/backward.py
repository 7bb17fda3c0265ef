"""Every backward op and option. Row gradients read dy and x once, and a small kernel merges."""

from math import inf

from ..case import case
from ..fills import Normal, Scattered
from ..traffic import Budget
from .backward_ops import (
    constant_statistics_backward,
    groupnorm_backward,
    row_norm_backward,
    softmax_backward,
)
from .single_ops import rmsnorm_backward

ONE_KERNEL = Budget(kernels=1)
WITH_MERGE = Budget(kernels=2)

ROWS = [
    case(row_norm_backward, "layernorm", "300x768xbf16").within(WITH_MERGE),
    case(
        row_norm_backward, "layernorm", "?37x256xf16", scale="f16", dscale="f16", dshift=None
    ).within(WITH_MERGE),
    case(row_norm_backward, "layernorm", "9x256xf32", dscale=None, dshift=None).within(ONE_KERNEL),
    case(row_norm_backward, "layernorm", "?7x?37xf32", scale=None, variance=True, result="bf16"),
    case(row_norm_backward, "layernorm", "5x130xf32", fill=Normal(5000, 1)),
    case(row_norm_backward, "layernorm", "4x6x10xf32", [0, 2]),
    case(row_norm_backward, "layernorm", "2x24x20xf16", [1]),
    case(
        row_norm_backward,
        "layernorm",
        "9x70xf64",
        scale="f64",
        dscale="f64",
        dshift="f64",
        statistics_element="f64",
    ),
    case(row_norm_backward, "layernorm", "9x64xf16").laid_out(
        argument0="?72x1", argument1="?65x1+?3", result0="?80x1"
    ),
    case(row_norm_backward, "rmsnorm", "37x256xf32", variance=True).within(WITH_MERGE),
    case(rmsnorm_backward, "37x512xbf16", dshift="bf16").within(WITH_MERGE),
    case(constant_statistics_backward, "37x256xf32", ["mean", "variance"]).within(WITH_MERGE),
    case(constant_statistics_backward, "?5x33xf16", ["rstd"], gradients=None),
    case(row_norm_backward, "layernorm", "9x72xf32", chained=True),
]

GROUPS = [
    case(groupnorm_backward, "2x8x8x80xf16", 8, 3, silu=True),
    case(groupnorm_backward, "3x12x8x8xf32", 4, 1),
    case(groupnorm_backward, "?2x6x?35xbf16", 2, 1, scale="bf16", silu=True, dshift=None),
    case(groupnorm_backward, "2x3x5x21xf32", 7, 3, scale=None, dscale=None, dshift=None),
    case(groupnorm_backward, "2x16x8xf32", 1, 2, scale=None, silu=True, result="f16"),
    case(groupnorm_backward, "2x8x30xf32", 4, 1, fill=Normal(5000, 1)),
    case(groupnorm_backward, "2x6x6x16xf16", None, 3, silu=True),
    case(groupnorm_backward, "?3x5x?33xf32", None, 1),
    case(groupnorm_backward, "2x5x16xf64", None, 1, scale=None, dscale=None, dshift=None),
]

SOFTMAXES = [
    case(softmax_backward, "softmax", "9x256xbf16", beta=0.5).within(ONE_KERNEL),
    case(softmax_backward, "softmax", "?3x?37x5xf32", [1], fill=Scattered(-inf, 0.3)),
    case(softmax_backward, "log_softmax", "9x256xf32").within(ONE_KERNEL),
    case(
        softmax_backward,
        "log_softmax",
        "?5x77xf16",
        beta=2.0,
        result="f32",
        fill=Scattered(-inf, 0.3),
    ),
    case(softmax_backward, "log_softmax", "3x4x9xf64", [0, 2]),
]

# With nothing to sum, the parameters' gradients are still written, as zeros.
DEGENERATE = [
    case(row_norm_backward, "layernorm", "0x64xf32"),
    case(row_norm_backward, "layernorm", "?0x64xf16"),
    case(row_norm_backward, "layernorm", "5x1xf32"),
    case(groupnorm_backward, "0x8x5x5xf32", 4, 1),
    case(groupnorm_backward, "?0x3x3x8xf32", 4, 3, silu=True),
    case(groupnorm_backward, "2x5x1x1xf32", None, 1),
]

CASES = ROWS + GROUPS + SOFTMAXES + DEGENERATE
