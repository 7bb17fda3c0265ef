"""LiteRT, whose kernels luci-interpreter borrows: each op in floats and quantized."""

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import ArrayLike

from ..builder import Builder, Call, Value
from ..case import case
from ..cases import single_ops
from ..cases.parity.luci import Steps, quantized
from ..fills import Normal, Scattered
from . import tflite
from .comparison import agreeing, at_most, differing
from .tflite import Tensor


def _steps(call: Call) -> Steps:
    return Steps(call.named["scale"].array.item(), call.named["zero_point"].array.item())


def _blank(result: Value, steps: Steps | None = None) -> Tensor:
    return Tensor(np.zeros(result.type.shape, result.type.element.file_dtype), steps)


def _run(call: Call, x: Tensor, y: Tensor) -> ArrayLike:
    attributes = call.attributes
    match call.op:
        case "l2norm":
            return tflite.run("L2_NORMALIZATION", [x, y], "L2NormOptions")
        case "lrn":
            fields = {name: attributes[name] for name in ("bias", "alpha", "beta")}
            radius, above = attributes["window"]
            # The reference kernel stops one channel short of `radius` above.
            return tflite.run(
                "LOCAL_RESPONSE_NORMALIZATION",
                [x, y],
                "LocalResponseNormalizationOptions",
                optimized=above == radius,
                radius=radius,
                **fields,
            )
        case "softmax":
            return tflite.run("SOFTMAX", [x, y], "SoftmaxOptions", beta=attributes["beta"] or 1.0)
        case "log_softmax":
            return tflite.run("LOG_SOFTMAX", [x, y])
        case "argmax":
            axis = Tensor(np.array([attributes["axis"]], np.int32))
            type = getattr(schema.TensorType, y.values.dtype.name.upper())
            return tflite.run("ARG_MAX", [x, axis, y], "ArgMaxOptions", outputType=type)
        case _:
            axes = Tensor(np.array(attributes["axes"], np.int32))
            return tflite.run(
                call.op.upper(), [x, axes, y], "ReducerOptions", keepDims=attributes["keep_dims"]
            )


def plain(builder: Builder) -> list[ArrayLike]:
    (call,) = builder.calls
    return [_run(call, Tensor(call.operands[0].array), _blank(call.results[0]))]


def fixed_point(builder: Builder) -> list[ArrayLike]:
    """One quantized op stands for normc's three."""
    dequantize, call, quantize = builder.calls
    x = Tensor(dequantize.operands[0].array, _steps(dequantize))
    return [_run(call, x, _blank(quantize.results[0], _steps(quantize)))]


PLAIN_CASES = [
    case(single_ops.l2norm, "2x3x4x65xf32", epsilon=1e-6),
    case(single_ops.l2norm, "9x16xf32", epsilon=1e-6, fill=Normal(0, 2.5e-7)),
    case(single_ops.lrn, "2x5x5x32xf32", 3),
    case(single_ops.lrn, "1x3x3x7xf32", 3, (5, 5), beta=0.5),
    case(single_ops.lrn, "2x5x5x32xf32", 3, (2, 1)),
    case(single_ops.softmax, "softmax", "9x1001xf32"),
    case(single_ops.softmax, "softmax", "2x3x4x33xf32", beta=0.3),
    case(single_ops.softmax, "log_softmax", "9x1001xf32"),
    case(single_ops.reduce, "mean", "2x7x7x64xf32", [1, 2], keep_dims=True),
    case(single_ops.reduce, "mean", "3x4x5x6xf32", [0, 3]),
    case(single_ops.reduce, "sum", "5x6x33xf32", [0, 2], keep_dims=True),
    case(single_ops.reduce, "sum", "9x300xf32", [1]),
    case(single_ops.argmax, "9x300xf32", 1, fill=Scattered(50, 0.02)),
    case(single_ops.argmax, "3x700x4xui8", 1, result="i32"),
    case(single_ops.argmax, "9x700xi8", 1),
]

EXACT_CASES = [
    case(quantized, "l2norm", "300x21xi8", Steps(0.05, -3), Steps(1 / 128)),
    case(quantized, "softmax", "300x32xui8", Steps(0.1, 100), Steps(1 / 256)),
    case(quantized, "softmax", "300x21xi8", Steps(0.1, 5), Steps(1 / 256, -128)),
    case(quantized, "log_softmax", "300x21xui8", Steps(0.05, 100), Steps(1 / 16, 255)),
    case(quantized, "log_softmax", "300x21xi8", Steps(0.05), Steps(1 / 16, 127)),
]

# A product is rounded, shifted and rounded again, which moves it by less than one step.
TWICE_ROUNDED_CASES = [
    case(quantized, "l2norm", "300x48xui8", Steps(0.05, 120), Steps(1 / 128, 128)),
    case(quantized, "mean", "20x5x5x64xui8", Steps(0.1, 128), Steps(0.03, 110)),
    case(quantized, "mean", "20x5x5x64xi8", Steps(0.1, 3), Steps(0.03, -10)),
    case(quantized, "mean", "20x3x7x64xi16", Steps(0.001), Steps(0.0007)),
    case(quantized, "sum", "1000x9xi8", Steps(0.1, 4), Steps(0.37, -7)),
    case(quantized, "sum", "1000x9xi16", Steps(0.001), Steps(0.0037)),
]

CASES = [
    *(agreeing(each, plain) for each in PLAIN_CASES),
    *(agreeing(each, fixed_point) for each in EXACT_CASES),
    *(differing(each, fixed_point, "it rounds twice", at_most(1)) for each in TWICE_ROUNDED_CASES),
    # This bound is what LiteRT's tables were seen to lose on these rows.
    differing(
        case(quantized, "softmax", "300x21xi16", Steps(2**-12), Steps(2**-15)),
        fixed_point,
        "it interpolates in 16-bit tables",
        at_most(3),
    ),
]
