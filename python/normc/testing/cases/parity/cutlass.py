"""The batched reduction of CUTLASS: alpha * sum + beta * C."""

from math import nan

from ...case import case
from ...fills import Normal, Uniform, Values
from ...traffic import Budget
from ..single_ops import batched_reduce

NANS = Values((nan,))

CASES = [
    case(batched_reduce, "16x8x128xf32").within(Budget(kernels=1)),
    # Input, addend, scaling, accumulator and result types.
    case(batched_reduce, "5x7x33xf16", addend="bf16", scaling="f16", result="f32"),
    case(batched_reduce, "4x64xbf16", addend="f16", accumulator="f32", result="f16"),
    case(batched_reduce, "9x50xf32", scaling="f64", accumulator="f64", result="f64"),
    case(batched_reduce, "3x41xf64", addend="f64", scaling="f64"),
    case(batched_reduce, "40x48xi8", alpha=0.1, addend="i8", beta=0.5, accumulator="i32"),
    case(batched_reduce, "4x21xi32", accumulator="i32", fill=Uniform(-1e6, 1e6)),
    # Each optional operand.
    case(batched_reduce, "3x40xf32", alpha=None, addend=None, beta=None),
    case(batched_reduce, "3x40xf32", addend=None, beta=None),
    case(batched_reduce, "3x40xf32", alpha=None, beta=None),
    # Any count, any tail, any axis.
    case(batched_reduce, "1x1xf32"),
    case(batched_reduce, "?0x37xf32"),
    case(batched_reduce, "?201x?131xf16", fill=Normal(0, 1)),
    case(batched_reduce, "6x5x19xf32", axis=1),
    # The strides that CUTLASS stores and never reads.
    case(batched_reduce, "4x6x20xf32").laid_out(
        argument0="?200x?24x1", argument2="?21x1+?1", result0="?32x1"
    ),
    # With a beta of 0, C is not even loaded.
    case(batched_reduce, "8x4x64xf32", beta=0.0, addend_fill=NANS).within(
        Budget(kernels=1, unread=("argument2",))
    ),
    case(batched_reduce, "?3x?37xf16", addend="f16", beta=-0.0, addend_fill=NANS),
]
