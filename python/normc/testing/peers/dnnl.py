"""As much of oneDNN's C interface as its normalizations need."""

import ctypes
import sys
from collections.abc import Mapping, Sequence
from ctypes import byref, c_float, c_int, c_int64, c_void_p
from enum import IntEnum, IntFlag
from functools import cache
from pathlib import Path

import numpy as np

from ..harness import RunError
from ..tensor_types import BF16, Array, ElementType

DATA_TYPES = {"bf16": 2, "f32": 3, "i8": 5, "ui8": 6}
# Each has an algorithm and two parameters.
ELTWISE = {"relu": (0x20, 0, 0), "tanh": (0x21, 0, 0), "silu": (0x2C, 1, 0)}
BINARY = {"add": 0x1FFF0, "mul": 0x1FFF1}
MAX_RANK = 12
UNIMPLEMENTED = 3


class Propagation(IntEnum):
    TRAINING = 64
    INFERENCE = 96
    BACKWARD = 128
    BACKWARD_DATA = 160


class Flags(IntFlag):
    GLOBAL_STATS = 0x1
    SCALE = 0x2
    SHIFT = 0x4
    RMS = 0x20


class Argument(IntEnum):
    SRC = 1
    SRC_1 = 2
    DST = 17
    MEAN = 49
    VARIANCE = 50
    SCALE = 51
    SHIFT = 52
    DIFF_SRC = 129
    DIFF_DST = 145
    DIFF_SCALE = 255
    DIFF_SHIFT = 256
    SCALES_OF = 4096
    POST_OP = 32768


class _Binding(ctypes.Structure):
    _fields_ = (("argument", c_int), ("memory", c_void_p))


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(sys.prefix, "lib", "libdnnl.so")))


def _call(function: str, *arguments: object) -> None:
    if status := getattr(_library(), f"dnnl_{function}")(*arguments):
        hint = ": it has no such kernel, and bf16 needs AVX-512" if status == UNIMPLEMENTED else ""
        raise RunError(f"dnnl_{function} returned {status}{hint}")


def create(function: str, *arguments: object) -> c_void_p:
    """The handle lives as long as the process."""
    handle = c_void_p()
    _call(function, byref(handle), *arguments)
    return handle


@cache
def engine() -> c_void_p:
    cpu = 1
    return create("engine_create", cpu, ctypes.c_size_t(0))


class Memory:
    """`values` are in memory order, which `tag` relates to the logical `dims`."""

    def __init__(self, values: Array, element: ElementType, dims: Sequence[int], tag: str) -> None:
        self._element = element
        self._buffer = values.astype(element.file_dtype, order="C")
        if element == BF16:
            self._buffer = (self._buffer.view(np.uint32) >> 16).astype(np.uint16)
        self.descriptor = create(
            "memory_desc_create_with_string_tag",
            len(dims),
            (c_int64 * MAX_RANK)(*dims),
            DATA_TYPES[element.name],
            tag.encode(),
        )
        self.handle = create(
            "memory_create", self.descriptor, engine(), c_void_p(self._buffer.ctypes.data)
        )

    def read(self) -> Array:
        if self._element == BF16:
            return (self._buffer.astype(np.uint32) << 16).view(np.float32).astype(np.float64)
        return self._buffer.astype(np.float64)


class Attributes:
    """Scales and post-ops, and the memories that they add to an execution."""

    def __init__(self) -> None:
        self.handle = create("primitive_attr_create")
        self.memories: dict[int, Memory] = {}
        self._post_ops = create("post_ops_create")

    def scale(self, argument: Argument, scale: Memory) -> None:
        _call("primitive_attr_set_scales_mask", self.handle, argument, 0)
        self.memories[Argument.SCALES_OF | argument] = scale

    def post_op(self, name: str, operand: Memory | None = None) -> None:
        if operand:
            _call("post_ops_append_binary", self._post_ops, BINARY[name], operand.descriptor)
            count = _library().dnnl_post_ops_len(self._post_ops)
            self.memories[Argument.POST_OP * count | Argument.SRC_1] = operand
        else:
            algorithm, *parameters = ELTWISE[name]
            _call("post_ops_append_eltwise", self._post_ops, algorithm, *map(c_float, parameters))
        _call("primitive_attr_set_post_ops", self.handle, self._post_ops)


def execute(descriptor: c_void_p, memories: Mapping[int, Memory]) -> None:
    bindings = [_Binding(argument, memory.handle) for argument, memory in memories.items()]
    in_order = 1
    stream = create("stream_create", engine(), in_order)
    primitive = create("primitive_create", descriptor)
    _call(
        "primitive_execute", primitive, stream, len(bindings), (_Binding * len(bindings))(*bindings)
    )
    _call("stream_wait", stream)
