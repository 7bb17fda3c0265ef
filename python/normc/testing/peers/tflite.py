"""Builds a .tflite model of one op, and runs it on LiteRT."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from numpy.typing import NDArray

from ..cases.parity.luci import Steps
from ..harness import RunError

SCHEMA_VERSION = 3


@dataclass(frozen=True)
class Tensor:
    """Of a result, only the shape and the type of `values` count."""

    values: NDArray[np.generic]
    steps: Steps | None = None


def _describe(tensor: Tensor, buffer: int) -> object:
    description = schema.TensorT()
    description.shape = list(tensor.values.shape)
    description.type = getattr(schema.TensorType, tensor.values.dtype.name.upper())
    description.buffer = buffer
    if tensor.steps:
        description.quantization = schema.QuantizationParametersT()
        description.quantization.scale = [tensor.steps.scale]
        description.quantization.zeroPoint = [tensor.steps.zero_point]
    return description


def _model(
    op: str, options: str | None, fields: Mapping[str, object], tensors: Sequence[Tensor]
) -> bytes:
    """The first tensor is the input, the last is the result, and the others are constants."""
    last = len(tensors) - 1
    code = schema.OperatorCodeT()
    code.builtinCode = getattr(schema.BuiltinOperator, op)
    code.deprecatedBuiltinCode = min(
        code.builtinCode, schema.BuiltinOperator.PLACEHOLDER_FOR_GREATER_OP_CODES
    )
    operator = schema.OperatorT()
    operator.inputs, operator.outputs = list(range(last)), [last]
    if options:
        operator.builtinOptionsType = getattr(schema.BuiltinOptions, options)
        operator.builtinOptions = getattr(schema, f"{options}T")(**fields)
    graph = schema.SubGraphT()
    graph.inputs, graph.outputs, graph.operators = [0], [last], [operator]
    # Buffer 0 is the empty one.
    graph.tensors = [_describe(tensor, index % last) for index, tensor in enumerate(tensors)]
    model = schema.ModelT()
    model.version, model.operatorCodes, model.subgraphs = SCHEMA_VERSION, [code], [graph]
    model.buffers = [schema.BufferT() for _ in range(last)]
    for buffer, constant in zip(model.buffers[1:], tensors[1:last], strict=True):
        buffer.data = np.frombuffer(constant.values.tobytes(), np.uint8)
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def run(
    op: str,
    tensors: Sequence[Tensor],
    options: str | None = None,
    *,
    optimized: bool = False,
    **fields: object,
) -> NDArray[np.generic]:
    """`options` names the op's table in the schema, which gets `fields`."""
    kernels = "BUILTIN_WITHOUT_DEFAULT_DELEGATES" if optimized else "BUILTIN_REF"
    try:
        interpreter = Interpreter(
            model_content=_model(op, options, fields, tensors),
            experimental_op_resolver_type=OpResolverType[kernels],
        )
        interpreter.allocate_tensors()
        interpreter.set_tensor(0, tensors[0].values)
        interpreter.invoke()
    except (RuntimeError, ValueError) as error:
        raise RunError(f"LiteRT failed: {error}") from error
    return np.asarray(interpreter.get_tensor(len(tensors) - 1))
