"""oneDNN on the CPU: layer norm with each of its flags, and group norm.

No case has f16 or f64, which most CPUs' kernels lack.
"""

import math
import string
from collections.abc import Sequence
from ctypes import c_float, c_int64, c_void_p
from functools import partial
from itertools import product

import numpy as np

from .. import oracle
from ..bounded import Bounded
from ..builder import Builder, Call, Value
from ..case import Case, case
from ..cases import backward_ops, single_ops
from ..cases.parity import onednn as parity
from ..fills import Normal
from ..tensor_types import F32, Array
from . import dnnl
from .comparison import agreeing, differing
from .dnnl import Argument, Attributes, Flags, Memory, Propagation

LETTERS = string.ascii_lowercase


def _plain(values: Array, like: Value | None = None) -> Memory:
    return Memory(values, like.type.element if like else F32, values.shape, LETTERS[: values.ndim])


def _vector(value: Value) -> Memory:
    return _plain(value.data.center.ravel(), value)


def _blank(value: Value) -> Value:
    """A result with the oracle's answer taken out."""
    return Value(value.name, value.type, Bounded.exactly(np.full(value.type.shape, 99)))


def _activations(call: Call, value: Value) -> Memory:
    """Describes the same bytes to oneDNN, which has the normalized axis last, or channels second.

    Two normalized axes are the blocks of that axis and the places within a block.
    """
    shape = value.type.shape
    axes = call.attributes.get("axes") or [call.attributes["channel_axis"]]
    logical = [axis for axis in range(len(shape)) if axis not in axes]
    place = len(logical) if "axes" in call.attributes else 1
    dims = [shape[axis] for axis in logical]
    dims.insert(place, math.prod(shape[axis] for axis in axes))
    logical.insert(place, axes[0])
    tag = "".join(LETTERS[logical.index(axis)] for axis in sorted(logical))
    if len(axes) == 2:
        tag = tag.replace(LETTERS[place], LETTERS[place].upper()) + f"{shape[-1]}{LETTERS[place]}"
    return Memory(value.data.center, value.type.element, dims, tag)


def _inputs(call: Call, x: Value) -> dict[int, Memory]:
    memories: dict[int, Memory] = {Argument.SRC: _activations(call, x)}
    for name, value in call.named.items():
        if name in ("scale", "shift"):
            memories[Argument[name.upper()]] = _vector(value)
        elif name == "rstd":
            memories[Argument.VARIANCE] = _plain(value.data.center**-2 - backward_ops.EPSILON)
        else:
            memories[Argument[name.upper()]] = _plain(value.data.center)
    return memories


def _flags(call: Call) -> Flags:
    centered = call.op in ("layernorm", "groupnorm") or "mean" in call.named
    supplied = call.op == "layernorm_apply" or call.attributes.get("constant_statistics")
    wanted = {
        Flags.SCALE: "scale" in call.named,
        Flags.SHIFT: "shift" in call.named or ("backward" in call.op and len(call.results) == 3),
        Flags.GLOBAL_STATS: supplied,
        Flags.RMS: not centered,
    }
    return Flags(sum(flag for flag, is_set in wanted.items() if is_set))


def _epsilon(call: Call) -> c_float:
    return c_float(call.attributes.get("epsilon") or backward_ops.EPSILON)


def _weights_type(call: Call) -> int:
    weights = call.named.get("scale") or call.named.get("shift")
    return dnnl.DATA_TYPES[weights.type.element.name if weights else "f32"]


def _forward_descriptor(
    call: Call, propagation: Propagation, source: Memory, result: Memory, attributes: Attributes
) -> c_void_p:
    head = dnnl.engine(), propagation, source.descriptor, result.descriptor
    tail = _epsilon(call), _flags(call), attributes.handle
    if groups := call.attributes.get("groups"):
        function = "group_normalization_forward_primitive_desc_create"
        return dnnl.create(function, *head, c_int64(groups), *tail)
    function = "layer_normalization_forward_primitive_desc_create_v2"
    return dnnl.create(function, *head, _statistics_descriptor(call), _weights_type(call), *tail)


def _statistics_descriptor(call: Call) -> c_void_p:
    return _plain(np.zeros(call.operands[0].type.without(call.attributes["axes"]).shape)).descriptor


def _forward(call: Call, result: Value, attributes: Attributes) -> list[Array]:
    memories = _inputs(call, call.operands[0])
    saved = [_plain(_blank(value).data.center) for value in call.results[1:]]
    memories.update(zip([Argument.VARIANCE, Argument.MEAN], reversed(saved), strict=False))
    y = memories[Argument.DST] = _activations(call, _blank(result))
    propagation = Propagation.TRAINING if saved else Propagation.INFERENCE
    descriptor = _forward_descriptor(call, propagation, memories[Argument.SRC], y, attributes)
    dnnl.execute(descriptor, memories | attributes.memories)
    return [memory.read() for memory in (y, *saved)]


def forward(builder: Builder) -> list[Array]:
    (call,) = builder.calls
    attributes = Attributes()
    if activation := call.attributes.get("activation"):
        attributes.post_op(activation)
    return _forward(call, call.results[0], attributes)


def _scaled_forward(source_scale: float, post_ops: Sequence[str], builder: Builder) -> list[Array]:
    call, quantize = builder.calls
    attributes = Attributes()
    attributes.scale(Argument.SRC, _plain(np.array([source_scale])))
    attributes.scale(Argument.DST, _vector(quantize.named["scale"]))
    operands = iter(builder.arguments[1 + len(call.named) :])
    for name in post_ops:
        attributes.post_op(
            name, _activations(call, next(operands)) if name in dnnl.BINARY else None
        )
    return _forward(call, quantize.results[0], attributes)


def backward(builder: Builder) -> list[Array]:
    (call,) = builder.calls
    dy, x = call.operands
    dx, *parameters = map(_blank, call.results)
    gradients = [_activations(call, dx), *map(_vector, parameters)]
    memories = _inputs(call, x) | {Argument.DIFF_DST: _activations(call, dy)}
    arguments = Argument.DIFF_SRC, Argument.DIFF_SCALE, Argument.DIFF_SHIFT
    memories.update(zip(arguments, gradients, strict=False))

    source = memories[Argument.SRC]
    hint = _forward_descriptor(call, Propagation.TRAINING, source, source, Attributes())
    propagation = Propagation.BACKWARD if parameters else Propagation.BACKWARD_DATA
    tensors = gradients[0], memories[Argument.DIFF_DST], source
    head = dnnl.engine(), propagation, *(memory.descriptor for memory in tensors)
    tail = _epsilon(call), _flags(call), hint, None
    if groups := call.attributes.get("groups"):
        function = "group_normalization_backward_primitive_desc_create"
        descriptor = dnnl.create(function, *head, c_int64(groups), *tail)
    else:
        function = "layer_normalization_backward_primitive_desc_create_v2"
        types = _weights_type(call), _weights_type(call)
        descriptor = dnnl.create(function, *head, _statistics_descriptor(call), *types, *tail)
    dnnl.execute(descriptor, memories)
    return [memory.read() for memory in gradients]


def _rstd_times_mean_gradient(builder: Builder) -> Bounded:
    (call,) = builder.calls
    g = call.operands[0].data * call.named["scale"].data
    rstd = oracle.inverse_root(call.named["variance"].data, backward_ops.EPSILON)
    return g.mean([1]) * rstd.reshape([-1, 1])


def _scaled(
    op: str, type: str, result: str, scales: tuple[float, float], post_ops: Sequence[str] = ()
) -> Case:
    quantized = case(parity.scaled, op, type, result, *scales, post_ops)
    return agreeing(quantized, partial(_scaled_forward, scales[0], post_ops))


FORWARD_CASES = [
    case(single_ops.row_norm, "layernorm", "2x2x3x2x33xbf16", epsilon=0.5, save_variance=True),
    case(single_ops.layernorm_apply, "9x128xf32", ["mean", "variance"], epsilon=0.25),
    case(single_ops.layernorm_apply, "2x3x37xf32", ["variance"], scale=None, epsilon=0.25),
    *(
        case(
            single_ops.row_norm,
            "layernorm",
            f"9x80x{element}",
            scale=weights,
            shift=weights,
            result=result,
            save_variance=True,
        )
        for element, weights, result in [
            ("i8", "f32", "f32"),
            ("ui8", "bf16", "bf16"),
            ("f32", "f32", "i8"),
            ("i8", "f32", "ui8"),
        ]
    ),
    *(
        case(
            single_ops.row_norm,
            op,
            "9x300xf32",
            scale=scale,
            shift=shift,
            statistics=saved,
            save_variance=saved,
        )
        for op, scale, shift, saved in product(
            ["layernorm", "rmsnorm"], ["f32", None], ["f32", None], [True, False]
        )
    ),
    case(single_ops.row_norm, "layernorm", "5x768xf32", fill=Normal(5000, 1), save_variance=True),
    # Permuted, and then blocked by 16 and by 8.
    case(single_ops.row_norm, "layernorm", "3x40x5xf32", [1], save_variance=True),
    case(single_ops.row_norm, "layernorm", "2x4x5x16xf32", [1, 3], save_variance=True),
    case(single_ops.row_norm, "rmsnorm", "3x7x8xf32", [0, 2], save_variance=True),
    case(single_ops.groupnorm, "2x12x5x7xf32", 4, 1, statistics=False),
    case(single_ops.groupnorm, "2x8x8x80xf32", 8, 3, silu=True, statistics=False),
]

BACKWARD_CASES = [
    case(backward_ops.row_norm_backward, "layernorm", "37x300xf32", variance=True),
    case(backward_ops.row_norm_backward, "layernorm", "37x256xf32", variance=True, dshift=None),
    case(backward_ops.row_norm_backward, "layernorm", "3x4x77xbf16", variance=True),
    case(
        backward_ops.row_norm_backward,
        "layernorm",
        "9x77xf32",
        scale=None,
        dscale=None,
        dshift=None,
        variance=True,
    ),
    case(backward_ops.row_norm_backward, "layernorm", "2x4x5x16xf32", [1, 3], variance=True),
    case(backward_ops.constant_statistics_backward, "37x256xf32", ["mean", "variance"]),
    case(backward_ops.constant_statistics_backward, "9x77xf32", ["variance"], gradients=None),
    case(backward_ops.groupnorm_backward, "3x12x5x7xf32", 4, 1),
    case(backward_ops.groupnorm_backward, "2x8x8x80xf32", 8, 3),
]

CASES = [
    *(agreeing(each, forward) for each in FORWARD_CASES),
    _scaled("layernorm", "9x256xi8", "i8", (2.0, 0.03)),
    _scaled("layernorm", "9x75xui8", "ui8", (0.7, 0.01), ["add", "relu"]),
    _scaled("rmsnorm", "9x64xi8", "i8", (0.4, 0.02), ["tanh", "mul"]),
    *(agreeing(each, backward) for each in BACKWARD_CASES),
    differing(
        case(backward_ops.row_norm_backward, "rmsnorm", "37x256xf32", variance=True),
        backward,
        "it subtracts the mean gradient",
        _rstd_times_mean_gradient,
    ),
]
