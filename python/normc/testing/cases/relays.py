"""Tensors that can move in vectors only through workgroup memory."""

from .. import norm_ops
from .. import upstream_ops as ops
from ..builder import Builder, Value
from ..case import case
from ..traffic import Budget
from .fusion import add_norm
from .single_ops import lrn, normalize, row_norm, softmax

ONE_KERNEL = Budget(kernels=1)


def planar(builder: Builder, type: str, result: str) -> list[Value]:
    (y,) = normalize(builder, type, "1x1x1x3", result=result)
    return [ops.transpose(builder, y, [0, 3, 1, 2])]


def transposed_rows(builder: Builder, type: str) -> list[Value]:
    (y,) = norm_ops.row_norm(builder, "rmsnorm", builder.argument(type), [1])
    return [ops.transpose(builder, y, [1, 0])]


CASES = [
    # Rows too short to peel, with a last tile that is not full.
    case(softmax, "softmax", "3001x37xf16", [1]).within(ONE_KERNEL),
    case(row_norm, "rmsnorm", "20003x13xf32", result="bf16").within(ONE_KERNEL),
    case(add_norm, "rmsnorm", "1501x51xbf16").within(ONE_KERNEL),
    case(row_norm, "layernorm", "9001x7xf64", result="f64").within(ONE_KERNEL),
    # So small that LLVM knows every masked load to be within the copy.
    case(row_norm, "layernorm", "33x17xf16"),
    # Its sums keep their order, so it could not peel.
    case(row_norm, "layernorm", "?301x333xf16").tuned("--batch-invariant").within(ONE_KERNEL),
    # Each plane starts at another place in a vector.
    case(planar, "3x61x59x3xui8", "f32").within(ONE_KERNEL),
    case(planar, "?2x?45x?77x3xui8", "f16"),
    case(transposed_rows, "2051x64xf16"),
    case(transposed_rows, "2048x96xf32").within(ONE_KERNEL),
    case(lrn, "2x24x33x33xf32", 1).within(ONE_KERNEL),
    case(row_norm, "rmsnorm", "1501x77xf16").laid_out(argument0="?81x1+?5", result0="79x1+3"),
]
