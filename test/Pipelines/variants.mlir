// Variants write to the same results, and only the chosen one is launched.

// RUN: norm-opt %s --norm-to-gpu-pipeline="target=sm_90 exit=gpu" \
// RUN:   | FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=memref.alloc
// CHECK: func @f({{.+}}, %[[TOKEN:[a-z0-9]+]]: !gpu.async.token)
// CHECK: %[[CHOSEN:.+]] = scf.if %{{.+}} -> (!gpu.async.token)
// CHECK: %[[FIRST:.+]] = gpu.launch_func async [%[[TOKEN]]] @kernels::@f_kernel0
// CHECK: %[[SECOND:.+]] = gpu.launch_func async [%[[FIRST]]] @kernels::@f_kernel1
// CHECK-NEXT: scf.yield %[[SECOND]]
// CHECK: gpu.launch_func async [%[[TOKEN]]] @kernels::@f_kernel2
// CHECK: gpu.launch_func async [%[[TOKEN]]] @kernels::@f_kernel3
// CHECK: %[[DONE:.+]] = gpu.launch_func async [%[[CHOSEN]]] @kernels::@f_kernel4
// CHECK-NEXT: return %[[DONE]]

// DEFINE: %{run} = norm-run %s --target=sm_90 --check --stats
// DEFINE: %{only} = FileCheck %s --implicit-check-not=_kernel --check-prefixes
// RUN: %{run} --input=2x300 | %{only}=SPLIT,LAST
// RUN: %{run} --input=2x300 --strides=argument0=301x1 | %{only}=WARP,LAST
// RUN: %{run} --input=2x300 --strides=result0=302x1 | %{only}=WARP,LAST
// RUN: %{run} --input=3x300 | %{only}=WARP,LAST
// RUN: %{run} --input=3x300 --processors=99 | %{only}=BLOCK,LAST
// RUN: %{run} --input=5x300 | %{only}=BLOCK,LAST
// SPLIT: f_kernel0
// SPLIT: f_kernel1
// WARP: f_kernel2
// BLOCK: f_kernel3
// LAST: f_kernel4

// RUN: not %{run} --input=9x300 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: {{.*}}the schedule expects the size of dim m (axis 0 of argument 0) to be at most 8

func.func @f(%x: tensor<?x?xf32> {bufferization.buffer_layout = strided<[?, 1]>})
    -> (tensor<?x?xf32> {bufferization.buffer_layout = strided<[?, 1]>}, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %empty = tensor.empty(%rows) : tensor<?xf32>
  %y, %means = norm.generic dims(m, n) ins(%x[m, n] : tensor<?x?xf32>) outs(%x[m, n] : tensor<?x?xf32>, %empty[m] : tensor<?xf32>)
      schedule = #norm.schedule<block, [m]<tile = 1>, [n]<threads = 64> when <most = {m = 8}>> attributes {norm.variants = [
        #norm.schedule<split, [m]<tile = 1>, [n]<split = 4, threads = 64> when <most = {m = 2}, aligned = true>>,
        #norm.schedule<warp, [m]<tile = 1>, [n]<threads = 32> when <most = {m = 4}, processors = 100>>]} {
  ^bb0(%element: f32):
    %mean = norm.reduce mean %element over [n]
    %centred = arith.subf %element, %mean : f32
    norm.yield %centred, %mean : f32, f32
  }
  %negated = norm.generic dims(m) ins(%means[m] : tensor<?xf32>) outs(%empty[m] : tensor<?xf32>)
      schedule = #norm.schedule<elementwise, [m]<tile = 32, threads = 32>> {
  ^bb0(%mean: f32):
    %minus = arith.negf %mean : f32
    norm.yield %minus : f32
  }
  return %y, %negated : tensor<?x?xf32>, tensor<?xf32>
}
