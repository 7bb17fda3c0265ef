# RUN: %python %s sm_90 %t.nvidia
# RUN: %python %s gfx942 %t.amd
"""Rows past 2^31 and 2^32 elements, and past the end of a grid's axis, are read and written right.

Only some blocks run, on sparse memory.
"""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np

from normc.testing import oracle
from normc.testing.bounded import Bounded
from normc.testing.tensor_types import F16

SOURCE = """
func.func @huge(%x: tensor<{rows}x{length}xf16>) -> tensor<{rows}x{length}xf16> {{
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5
      : (tensor<{rows}x{length}xf16>) -> tensor<{rows}x{length}xf16>
  return %y : tensor<{rows}x{length}xf16>
}}
"""

target, folder = sys.argv[1], Path(sys.argv[2])
folder.mkdir(exist_ok=True)


def run(rows, length, *flags):
    command = ["norm-run", "huge.mlir", "--device=sim", f"--target={target}", *flags]
    files = ["--stats-json=counts.json", "--sample-json=sample.json"]
    subprocess.run([*command, f"--input={rows}x{length}", *files], cwd=folder, check=True)
    launches = json.loads((folder / "counts.json").read_text())["launches"]
    return launches, json.loads((folder / "sample.json").read_text())


def whole_rows(runs, length):
    """The rows that lie wholly within a run of bytes, by their numbers."""
    rows = {}
    for run in runs:
        first = run["offset"] // 2
        elements = np.frombuffer(bytes.fromhex(run["hex"]), np.float16)
        for row in range(-(-first // length), (first + len(elements)) // length):
            rows[row] = elements[row * length - first :][:length]
    return rows


def check(rows, length, marks, dynamic, *flags):
    """Runs the blocks around each row of `marks`. Returns the launch."""
    (folder / "huge.mlir").write_text(SOURCE.format(rows="?" if dynamic else rows, length=length))
    (launch,), sample = run(rows, length, "--sample-blocks=0", *flags)
    # Blocks take equal runs of rows, in order.
    tile = len(whole_rows(sample["result0"]["writes"], length))
    marks = {0, rows - 1, *(mark + side for mark in marks for side in (-1, 0, 1))}
    blocks = {row // tile * launch["cluster_size"] for row in marks}
    # The last block may be padding, which must write nothing.
    blocks.add(math.prod(launch["grid"]) - 1)
    _, sample = run(rows, length, f"--sample-blocks={','.join(map(str, blocks))}", *flags)

    x = whole_rows(sample["argument0"]["reads"], length)
    y = whole_rows(sample["result0"]["writes"], length)
    starts = {row // tile * tile for row in marks}
    expected = {row for start in starts for row in range(start, min(start + tile, rows))}
    assert y.keys() == expected, (rows, length, sorted(y.keys() ^ expected)[:8])
    assert y.keys() <= x.keys(), (rows, length, sorted(y.keys() - x.keys())[:8])
    inputs = np.array([x[row] for row in y], np.float64)
    assert inputs.any(axis=1).all()
    right, _, _ = oracle.layernorm(Bounded.exactly(inputs), None, None, [1], 1e-5)
    assert right.round(F16).admits(np.array(list(y.values()), np.float64)).all(), (rows, length)
    return launch


for dynamic in (False, True):
    # Offsets in bytes pass 2^31 and 2^32, and then those in elements.
    for length in (4096, 4099):
        marks = [2**power // length for power in (30, 31, 32)]
        check(2**32 // length + 1000, length, marks, dynamic)
    check(2**31 // 4096 + 2, 4096, [2**31 // 4096], dynamic)

    # More rows than 32 bits count, several to a block.
    check(2**32 + 1001, 8, [2**31, 2**32], dynamic)

    # More blocks than NVIDIA's x axis holds, and more threads than AMD's.
    rows = 2**31 + 1001
    launch = check(rows, 4096, [2**22, 2**24, 2**31], dynamic, "--strategy=block")
    assert math.prod(launch["grid"]) >= 2**31, launch["grid"]
