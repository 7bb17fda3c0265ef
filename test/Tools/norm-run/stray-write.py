# RUN: %python %s %t.normc
# RUN: not norm-run %t.normc %sim 2>&1 | FileCheck %s
# CHECK: error: a kernel wrote to element 1232 of the buffer of result 0
"""Makes a bundle whose plan gives the result another stride than its kernel uses."""

import struct
import subprocess
import sys
from pathlib import Path

SOURCE = """
func.func @f(%x: tensor<2x8xf32>)
    -> (tensor<2x8xf32> {bufferization.buffer_layout = strided<[1232, 1]>}) {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  return %y : tensor<2x8xf32>
}
"""

path = Path(sys.argv[1])
command = ["norm-compile", "-", "--target=sm_90", "-o", path]
subprocess.run(command, input=SOURCE, text=True, check=True)

# docs/runtime.md gives the layout.
bundle = path.read_bytes()
payload = bundle[28:].replace(struct.pack("<3q", 2, 1232, 1), struct.pack("<3q", 2, 1300, 1))
checksum = 0xCBF29CE484222325
for byte in payload:
    checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
path.write_bytes(bundle[:12] + struct.pack("<2Q", checksum, len(payload)) + payload)
