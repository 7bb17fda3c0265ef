"""With a handler, each failure is reported and the process goes on."""

# REQUIRES: ptx-driver
# RUN: %python %s %norm_lib_dir/libnorm_gpu_runtime.so | FileCheck %s --match-full-lines

import ctypes
import sys
from ctypes import c_char_p, c_int64, c_void_p

PTX = b""".version 7.8
.target sm_90
.address_size 64
.visible .entry nothing() { ret; }
"""

library = ctypes.CDLL(sys.argv[1])
handler = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)(lambda message, _: print(message.decode()))
library.normSetGpuErrorHandler(handler, None)


def call(name: str, *arguments: int | bytes) -> int:
    """Calls an entry point, with each number as 64 bits."""
    function = library[name]
    function.restype = c_int64
    return int(function(*(c_int64(each) if isinstance(each, int) else each for each in arguments)))


def launch(kernel: int, cluster: list[int], grid: list[int], shared: int = 0) -> None:
    """Launches blocks of one warp on the default stream."""
    call("mgpuLaunchClusterKernel", kernel, *cluster, *grid, 32, 1, 1, shared, 0, 0, 0)


module = call("mgpuModuleLoadJIT", PTX, 4)
nothing = call("mgpuModuleGetFunction", module, b"nothing")
launch(nothing, [1, 2, 2], [1, 4, 2], shared=200_000)
launch(nothing, [1, 1, 1], [4, 0, 1])
print("launched")
# CHECK-NOT: mgpu{{.*}}
# CHECK: launched

launch(nothing, [1, 4, 4], [1, 4, 4])
# CHECK-NEXT: mgpuLaunchClusterKernel: {{.*}} CUDA_ERROR_INVALID_CLUSTER_SIZE {{.*}}
launch(nothing, [1, 2, 1], [1, 3, 1])
# CHECK-NEXT: {{.*}} the grid is not made of whole clusters of 2 blocks
launch(nothing, [1, 1, 1], [2**32 + 1, 1, 1])
# CHECK-NEXT: {{.*}} cannot launch nothing: a grid of 4294967297 along x is out of range

launch(call("mgpuModuleGetFunction", module, b"absent"), [1, 1, 1], [1, 1, 1])
# CHECK-NEXT: mgpuModuleGetFunction: cannot load absent on sm_90: {{.*}}_NOT_FOUND {{.*}}
# CHECK-NEXT: mgpuLaunchClusterKernel: the kernel was not loaded

# This driver runs no cubins, but says so only if it is handed one.
cubin = b"\x7fELF".ljust(64, b"\0")
call("mgpuModuleGetFunction", call("mgpuModuleLoad", cubin, len(cubin)), b"nothing")
# CHECK-NEXT: {{.*}} cuModuleLoadDataEx failed with CUDA_ERROR_NO_BINARY_FOR_GPU {{.*}}

call("mgpuSetDefaultDevice", 5)
# CHECK-NEXT: mgpuSetDefaultDevice: there is no GPU 5: the driver reports 1
print("address", call("mgpuMemAlloc", 2**50, 0, 0))
# CHECK-NEXT: mgpuMemAlloc: cannot allocate 1125899906842624 bytes {{.*}}OUT_OF_MEMORY {{.*}}
# CHECK-NEXT: address 0
call("mgpuMemHostRegisterMemRef", 0, bytes(24), 4)
# CHECK-NEXT: mgpuMemHostRegisterMemRef: the driver lacks cuMemHostRegister_v2
