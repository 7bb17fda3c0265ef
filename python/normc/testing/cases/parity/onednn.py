"""Layer norm as oneDNN has it. Its backward forms are in the `backward` suite."""

from collections.abc import Sequence

from ... import norm_ops
from ...builder import Builder, Value
from ...case import case
from ...fills import Normal
from ...traffic import Budget
from ...upstream_ops import binary, constant, unary
from ..single_ops import layernorm_apply, row_norm

ONE_KERNEL = Budget(kernels=1)


def scaled(
    builder: Builder,
    op: str,
    type: str,
    result: str,
    source_scale: float,
    result_scale: float,
    post_ops: Sequence[str] = (),
) -> list[Value]:
    """saturate(post_ops(y * source_scale) / result_scale), where y is of the raw integers."""
    (y,) = row_norm(builder, op, type, result="f32", statistics=False)
    y = binary(builder, "arith.mulf", y, constant(builder, y.type, source_scale))
    for post_op in post_ops:
        if post_op == "relu":
            y = binary(builder, "arith.maximumf", y, constant(builder, y.type, 0))
        elif post_op == "tanh":
            y = unary(builder, "math.tanh", y)
        else:
            y = binary(builder, f"arith.{post_op}f", y, builder.argument(y.type))
    return norm_ops.quantize(builder, y, result, builder.scalar(result_scale))


FLAGS = [
    case(row_norm, "layernorm", "2x3x72xf32", shift=None, save_variance=True),
    case(row_norm, "layernorm", "2x2x3x2x33xbf16", scale=None, epsilon=0.5, save_variance=True),
    case(row_norm, "rmsnorm", "?5x72xf16", scale="f16", shift="f16", save_variance=True),
    case(layernorm_apply, "9x128xf16", ["mean", "variance"], epsilon=0.25).within(ONE_KERNEL),
    case(layernorm_apply, "2x3x37xbf16", ["variance"], scale=None, epsilon=0.25, result="f32"),
]

RSTD = [
    case(layernorm_apply, "?5x?70xf32", ["mean", "rstd"], shift=None),
    case(layernorm_apply, "3x6x10xf32", ["rstd"], [0, 2], scale=None, shift=None, result="f16"),
]

TYPES = [
    case(
        row_norm,
        "layernorm",
        f"5x80x{element}",
        scale=weights,
        shift=weights,
        result=result,
        save_variance=True,
    )
    for element, weights, result in [
        ("i8", "f32", "f32"),
        ("ui8", "bf16", "bf16"),
        ("f16", "f16", "i8"),
        ("i8", "f32", "ui8"),
    ]
]

DOUBLES = [
    case(row_norm, "layernorm", "5x80xf64", scale="f64", shift="f64", statistics_element="f64"),
    # In f32 these values have no variance left.
    case(row_norm, "layernorm", "?3x?75xf64", result="f32", fill=Normal(1e9, 1)),
    case(row_norm, "rmsnorm", "5x80xbf16", result="f64", save_variance=True),
    case(row_norm, "layernorm", "5x80xf64", scale="f16", result="i8", statistics=False),
    case(layernorm_apply, "5x37xf64", ["mean", "variance"], epsilon=1e-3),
]

SCALED = [
    case(scaled, "layernorm", "9x256xi8", "i8", 2.0, 0.03).within(ONE_KERNEL),
    case(scaled, "layernorm", "5x75xui8", "ui8", 0.7, 0.01, ["add", "relu"]),
    case(scaled, "rmsnorm", "5x64xi8", "i8", 0.4, 0.02, ["tanh", "mul"]),
]

PERMUTED = [
    # The input, the result and the statistics each have their own order of axes.
    case(row_norm, "layernorm", "3x4x40xf32", save_variance=True).laid_out(
        argument0="40x120x1", result0="1x3x12", result1="1x3", result2="1x3"
    ),
    case(layernorm_apply, "3x4x40xf32", ["mean", "variance"], epsilon=1e-3).laid_out(
        argument0="160x1x4", argument3="1x3", argument4="1x3"
    ),
]

CASES = FLAGS + RSTD + TYPES + DOUBLES + SCALED + PERMUTED
