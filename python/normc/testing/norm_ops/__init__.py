"""Emits each norm op, and takes its results from the oracle.

`result` names the result's element type. None gives it the input's.
"""

from .backward import (
    groupnorm_backward,
    layernorm_backward,
    rmsnorm_backward,
    softmax_backward,
)
from .normalizations import (
    groupnorm,
    instancenorm,
    l2norm,
    layernorm_apply,
    lrn,
    normalize,
    row_norm,
)
from .quantization import dequantize, dynamic_quantize, quantize
from .reductions import argmax, batched_reduce, reduce
from .softmaxes import log_softmax, softmax

__all__ = [
    "argmax",
    "batched_reduce",
    "dequantize",
    "dynamic_quantize",
    "groupnorm",
    "groupnorm_backward",
    "instancenorm",
    "l2norm",
    "layernorm_apply",
    "layernorm_backward",
    "log_softmax",
    "lrn",
    "normalize",
    "quantize",
    "reduce",
    "rmsnorm_backward",
    "row_norm",
    "softmax",
    "softmax_backward",
]
