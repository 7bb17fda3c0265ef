"""Builds exported C into a shared library, and calls it through ctypes."""

import ctypes
import os
import re
import subprocess
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char, c_int, c_int64, c_uint64, c_void_p
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FUNCTIONS = Path(__file__).with_name("functions.mlir")


class Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("rank", c_int),
        ("sizes", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("offset", c_int64),
    )


class Error(ctypes.Structure):
    _fields_ = (("message", c_char * 1024), ("location", c_char * 1024))

    def exception(self) -> "CallError":
        return CallError(f"[{self.location.decode()}] {self.message.decode()}")


class CallError(Exception):
    pass


def tensor(data: int, sizes: Sequence[int], strides: Sequence[int] = (), offset: int = 0) -> Tensor:
    numbers = c_int64 * len(sizes)
    return Tensor(data, len(sizes), numbers(*sizes), numbers(*strides) if strides else None, offset)


class Export:
    """`source`, compiled with `flags` into NAME.c and NAME.so."""

    def __init__(self, name: str, source: Path, *flags: str) -> None:
        self.name = name
        self.module = c_void_p()
        subprocess.run(["norm-compile", source, *flags, "-o", f"{name}.c"], check=True)
        # An overflow or a stray index in the launcher is then a trap.
        checks = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]
        command = [os.environ["CC"], *checks, "-shared", "-fPIC", f"{name}.c", "-o", f"{name}.so"]
        subprocess.run(command, check=True)
        self.library = ctypes.CDLL(str(Path(f"{name}.so").resolve()))
        rank = int(re.findall(r"sizes\[(\d+)\]", Path(f"{name}.h").read_text())[0])

        class Shape(ctypes.Structure):
            _fields_ = (
                ("rank", c_int),
                ("sizes", c_int64 * rank),
                ("strides", c_int64 * rank),
                ("offset", c_int64),
                ("bytes", c_uint64),
            )

        self.shape_type = Shape

    def load(self, ordinal: int = 0) -> "Export":
        error = Error()
        function = self.library[f"{self.name}_load"]
        function.restype = c_void_p
        self.module = c_void_p(function(ordinal, byref(error)))
        if not self.module:
            raise error.exception()
        return self

    def unload(self) -> None:
        self.library[f"{self.name}_unload"](self.module)

    def call(self, function: str, *arguments: object) -> None:
        error = Error()
        passed = [byref(each) if isinstance(each, Tensor) else each for each in arguments]
        if self.library[f"{self.name}_{function}"](self.module, *passed, byref(error)):
            raise error.exception()

    def workspace_size(self, function: str, *tensors: Tensor) -> int:
        size = c_uint64()
        self.call(f"{function}_workspace_size", *tensors, byref(size))
        return size.value

    def result_shape(self, function: str, *tensors: Tensor) -> ctypes.Structure:
        shape = self.shape_type()
        self.call(f"{function}_result_sizes", *tensors, byref(shape))
        return shape

    def launch(
        self, function: str, *values: object, workspace: int = 0, size: int = 0, stream: int = 0
    ) -> None:
        rest = c_void_p(workspace), c_uint64(size), c_void_p(stream)
        self.call(f"{function}_launch", *values, *rest)


class Cuda:
    """The caller's own use of the driver. No context stays current."""

    def __init__(self) -> None:
        self.driver = ctypes.CDLL("libcuda.so.1")
        self.context = c_void_p()
        assert self.driver.cuInit(0) == 0
        assert self.driver.cuDevicePrimaryCtxRetain(byref(self.context), 0) == 0

    def call(self, name: str, *arguments: object) -> None:
        current = c_void_p()
        self.driver.cuCtxGetCurrent(byref(current))
        assert not current, "the exported code left its context current"
        self.driver.cuCtxPushCurrent_v2(self.context)
        assert self.driver[name](*arguments) == 0, name
        self.driver.cuCtxPopCurrent_v2(byref(current))

    def create(self, name: str, argument: int) -> int:
        handle = c_uint64()
        self.call(name, byref(handle), c_uint64(argument))
        return handle.value

    def allocate(self, size: int) -> int:
        return self.create("cuMemAlloc_v2", size) if size else 0

    def upload(self, array: NDArray[np.generic]) -> int:
        address = self.allocate(array.nbytes)
        self.call("cuMemcpyHtoD_v2", c_uint64(address), array.tobytes(), c_uint64(array.nbytes))
        return address

    def download(self, address: int, count: int, dtype: type) -> NDArray[np.generic]:
        array = np.empty(count, dtype)
        self.call("cuCtxSynchronize")
        place = c_void_p(array.ctypes.data)
        self.call("cuMemcpyDtoH_v2", place, c_uint64(address), c_uint64(array.nbytes))
        return array


def rms_norm(x: NDArray[np.float32]) -> NDArray[np.float64]:
    wide = x.astype(np.float64)
    return wide / np.sqrt((wide**2).sum(axis=1, keepdims=True) / max(x.shape[1], 1) + 1e-5)
