// mlir-opt is not built with the sanitizers that the plugin would need.
// UNSUPPORTED: sanitizers
// DEFINE: %{plugin} = %norm_lib_dir/libNormPlugin.so
// DEFINE: %{opt} = mlir-opt %s --load-dialect-plugin=%{plugin} --load-pass-plugin=%{plugin}

// RUN: not mlir-opt %s 2>&1 | FileCheck %s --check-prefix=STOCK
// STOCK: Dialect `norm' not found

// RUN: %{opt} -pass-pipeline='builtin.module(norm-to-gpu-pipeline{target=sm_90})' -o %t.nvidia
// RUN: FileCheck %s -DTARGET=nvvm < %t.nvidia
// RUN: %{opt} -pass-pipeline='builtin.module(norm-to-gpu-pipeline{target=gfx942})' \
// RUN:   | FileCheck %s -DTARGET=rocdl
// CHECK-DAG: gpu.launch_func async {{.*}}::@f_kernel0
// CHECK-DAG: gpu.binary {{.*}}#[[TARGET]].target<

// RUN: norm-opt %s --norm-to-gpu-pipeline=target=sm_90 | diff - %t.nvidia

// Upstream's passes find the external models.
// RUN: %{opt} -pass-pipeline='builtin.module(func.func(norm-generalize),one-shot-bufferize)' \
// RUN:   | FileCheck %s --check-prefix=BUFFERS
// BUFFERS: norm.generic {{.*}} outs({{.*}} : memref<8x64xf32>)

func.func @f(%x: tensor<8x64xf32>) -> tensor<8x64xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<8x64xf32>) -> tensor<8x64xf32>
  return %y : tensor<8x64xf32>
}
