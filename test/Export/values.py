"""Scalars of each type, a result's own layout, the choice of a target, and threads."""

# REQUIRES: cuda
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import ctypes
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from exported import FUNCTIONS, Cuda, Export, rms_norm, tensor

cuda = Cuda()

# Narrow and wide types alternate, so that each needs padding. Each result is its scalar.
SCALARS = [
    ("i1", "bool", ctypes.c_bool(True)),
    ("f64", "double", ctypes.c_double(1 / 3)),
    ("i8", "int8_t", ctypes.c_int8(-5)),
    ("f32", "float", ctypes.c_float(2.5)),
    ("ui8", "uint8_t", ctypes.c_uint8(200)),
    ("f16", "uint16_t", ctypes.c_uint16(0x3C01)),
    ("i64", "int64_t", ctypes.c_int64(-(2**40))),
    ("bf16", "uint16_t", ctypes.c_uint16(0xC049)),
    ("i32", "int32_t", ctypes.c_int32(-70000)),
    ("f8E4M3FN", "uint8_t", ctypes.c_uint8(0x39)),
    ("i16", "int16_t", ctypes.c_int16(-300)),
    ("f8E5M2", "uint8_t", ctypes.c_uint8(0xBD)),
    ("ui32", "uint32_t", ctypes.c_uint32(2**32 - 2)),
    ("f8E4M3FNUZ", "uint8_t", ctypes.c_uint8(0x41)),
    ("ui16", "uint16_t", ctypes.c_uint16(60000)),
    ("f8E5M2FNUZ", "uint8_t", ctypes.c_uint8(0x42)),
]
FILL = """
%empty_TYPE = tensor.empty() : tensor<4xTYPE>
%all_TYPE = norm.generic dims(n) ins(%TYPE[] : TYPE) outs(%empty_TYPE[n] : tensor<4xTYPE>) {
^bb0(%element: TYPE):
  norm.yield %element : TYPE
}
"""
# No op takes an unsigned scalar, so those are only passed.
used = {name: value for name, _, value in SCALARS if not name.startswith("u")}
types = ", ".join(f"tensor<4x{name}>" for name in used)
arguments = ", ".join(f"%{name}: {name}" for name, _, _ in SCALARS)
Path("scalars.mlir").write_text(
    f"func.func @f({arguments}) -> ({types}) {{\n"
    + "".join(FILL.replace("TYPE", name) for name in used)
    + f"return {', '.join(f'%all_{name}' for name in used)} : {types}\n}}"
)
scalars = Export("scalars", Path("scalars.mlir"), "--target=sm_80").load()
for number, (name, c_type, _) in enumerate(SCALARS):
    assert f" {c_type} arg{number}," in Path("scalars.h").read_text(), name
results = [tensor(cuda.allocate(32), [4]) for _ in used]
scalars.launch("f", *(value for _, _, value in SCALARS), *results)
for (name, value), result in zip(used.items(), results, strict=True):
    stored = cuda.download(result.data, 4 * ctypes.sizeof(value), np.uint8)
    assert stored.tobytes() == 4 * bytes(value), (name, stored)

# The PTX for sm_80 is the only code here that runs on an NVIDIA GPU.
export = Export("both", FUNCTIONS, "--target=gfx942,sm_80", "--function=transposed").load()


def run_transposed(rows: int) -> None:
    stream = cuda.create("cuStreamCreate", 0)
    x = np.random.default_rng(rows).standard_normal((rows, 8), np.float32)
    argument = tensor(cuda.upload(x), x.shape)
    shape = export.result_shape("transposed", argument)
    assert (shape.rank, *shape.sizes, *shape.strides) == (2, rows, 8, 1, rows)
    assert (shape.offset, shape.bytes) == (4, 4 * (4 + x.size))
    result = tensor(cuda.allocate(shape.bytes), x.shape, offset=shape.offset)
    for _ in range(20):
        export.launch("transposed", argument, result, stream=stream)
    y = cuda.download(result.data, 4 + x.size, np.float32)[4:].reshape(8, rows).T
    np.testing.assert_allclose(y, rms_norm(x), rtol=1e-5)


with ThreadPoolExecutor(8) as threads:
    list(threads.map(run_transposed, range(2, 80, 5)))
export.unload()
