"""What each op computes, written from its formula. It shares no code with the compiler."""

from .backward import (
    groupnorm_backward,
    layernorm_backward,
    log_softmax_backward,
    rmsnorm_backward,
    softmax_backward,
)
from .normalizations import (
    groupnorm,
    inverse_root,
    l2norm,
    layernorm,
    layernorm_apply,
    lrn,
    normalize,
    rmsnorm,
    silu,
)
from .quantization import dequantize, dynamic_quantize, quantize, round_ties_away
from .reductions import argmax, batched_reduce, exact_sum
from .softmaxes import log_softmax, softmax

__all__ = [
    "argmax",
    "batched_reduce",
    "dequantize",
    "dynamic_quantize",
    "exact_sum",
    "groupnorm",
    "groupnorm_backward",
    "inverse_root",
    "l2norm",
    "layernorm",
    "layernorm_apply",
    "layernorm_backward",
    "log_softmax",
    "log_softmax_backward",
    "lrn",
    "normalize",
    "quantize",
    "rmsnorm",
    "rmsnorm_backward",
    "round_ties_away",
    "silu",
    "softmax",
    "softmax_backward",
]
