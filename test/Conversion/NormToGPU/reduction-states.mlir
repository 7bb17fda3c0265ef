// RUN: norm-opt %s --norm-to-gpu-pipeline='target=sm_90 exit=gpu' | FileCheck %s

// The four elements and the running sum take one exponential each.
// CHECK-LABEL: gpu.func @exp_sum_rescales_once
// CHECK: scf.for
// CHECK-COUNT-5: math.exp %{{.+}} fastmath<afn> : f32
// CHECK-NOT: math.exp
// CHECK: norm.all_reduce [#norm<kind exp_sum>] ({{.+}}) threads = 64 : f32, f32
// CHECK-NOT: norm.all_reduce
// CHECK: gpu.return
func.func @exp_sum_rescales_once(%x: tensor<4096xf32>) -> tensor<f32> {
  %out = tensor.empty() : tensor<f32>
  %y = norm.generic dims(n) ins(%x[n] : tensor<4096xf32>) outs(%out[] : tensor<f32>)
      schedule = #norm.schedule<block, [n]<threads = 64, vector = 4>> {
  ^bb0(%element: f32):
    %largest, %sum = norm.reduce exp_sum %element over [n]
    norm.yield %sum : f32
  }
  return %y : tensor<f32>
}

// CHECK-LABEL: gpu.func @positions_that_fit_32_bits
// CHECK: norm.all_reduce [#norm<kind argmax>] ({{.+}}) threads = 64 : f32, i32
func.func @positions_that_fit_32_bits(%x: tensor<2147483647xf32>) -> tensor<i64> {
  %out = tensor.empty() : tensor<i64>
  %y = norm.generic dims(n) ins(%x[n] : tensor<2147483647xf32>) outs(%out[] : tensor<i64>)
      schedule = #norm.schedule<block, [n]<threads = 64>> {
  ^bb0(%element: f32):
    %largest, %position = norm.reduce argmax %element over [n]
    norm.yield %position : i64
  }
  return %y : tensor<i64>
}

// CHECK-LABEL: gpu.func @positions_that_do_not
// CHECK: norm.all_reduce [#norm<kind argmax>] ({{.+}}) threads = 64 : f32, i64
func.func @positions_that_do_not(%x: tensor<65536x32768xf32>) -> tensor<i64> {
  %out = tensor.empty() : tensor<i64>
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<65536x32768xf32>) outs(%out[] : tensor<i64>)
      schedule = #norm.schedule<block, [m]<>, [n]<threads = 64>> {
  ^bb0(%element: f32):
    %largest, %position = norm.reduce argmax %element over [m, n]
    norm.yield %position : i64
  }
  return %y : tensor<i64>
}

// CHECK-LABEL: gpu.func @positions_with_no_bound
// CHECK: norm.all_reduce [#norm<kind argmax>] ({{.+}}) threads = 64 : f64, i64
func.func @positions_with_no_bound(%x: tensor<?xf64>) -> tensor<i64> {
  %out = tensor.empty() : tensor<i64>
  %y = norm.generic dims(n) ins(%x[n] : tensor<?xf64>) outs(%out[] : tensor<i64>)
      schedule = #norm.schedule<block, [n]<threads = 64>> {
  ^bb0(%element: f64):
    %largest, %position = norm.reduce argmax %element over [n] : f64
    norm.yield %position : i64
  }
  return %y : tensor<i64>
}
