"""Each kind of reduction, and the backward ops, forced onto each strategy that suits them."""

from math import inf

from ..case import Case, case
from ..fills import Normal, Scattered
from .backward_ops import groupnorm_backward, row_norm_backward, softmax_backward
from .extremes import first_of_the_largest, special_rows
from .single_ops import argmax, dynamic_quantize, reduce, row_norm, softmax
from .strategies import ACROSS_BLOCKS, ALONG_COLUMNS, ALONG_ROWS


def _but(strategies: list[str], *unsuited: str) -> list[str]:
    return [strategy for strategy in strategies if strategy not in unsuited]


# Nothing is staged for a reduction whose result is only stored.
SUITED: list[tuple[Case, list[str]]] = [
    (case(special_rows, "softmax", 1001, zero_masked_rows=True), ALONG_ROWS),
    (case(softmax, "log_softmax", "2x300x24xf16", [1], fill=Scattered(-inf, 0.8)), ALONG_COLUMNS),
    (case(first_of_the_largest, 1000), _but(ALONG_ROWS, "staged")),
    (case(argmax, "515x20xbf16", 0, fill=Scattered(50, 0.01)), _but(ALONG_COLUMNS, "staged")),
    (case(row_norm, "layernorm", "3x515xf64", fill=Normal(1e9, 1)), ALONG_ROWS),
    (
        case(reduce, "sum", "600x24xi16", [0], accumulator="i32", result="i32"),
        _but(ALONG_COLUMNS, "staged"),
    ),
    (case(dynamic_quantize, "3x1024xbf16", "f8E4M3FN"), ["subwarp", "block", *ACROSS_BLOCKS]),
    (case(softmax_backward, "softmax", "3x1000xf32"), ["thread", "warp", *ACROSS_BLOCKS]),
    (case(row_norm_backward, "layernorm", "21x512xf16"), _but(ALONG_ROWS, "staged")),
    (case(groupnorm_backward, "2x9x9x40xf16", 4, 3, silu=True), ALONG_COLUMNS),
    (case(groupnorm_backward, "2x12x80xf32", 4, 1), _but(ALONG_ROWS, "thread", "subwarp")),
]

CASES = [suited.forcing(strategy) for suited, strategies in SUITED for strategy in strategies]
