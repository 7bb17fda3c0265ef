// RUN: norm-opt %s | norm-opt | FileCheck %s
// RUN: norm-opt %s --mlir-print-op-generic | norm-opt | FileCheck %s
// RUN: norm-opt %s --emit-bytecode | norm-opt | FileCheck %s

!x = tensor<2x8xf32>
!rows = tensor<2xf32>
!columns = tensor<8xf32>

// CHECK-LABEL: func @normalizations
// CHECK: norm.instancenorm %arg0 shift(%arg2) channel_axis = 1 epsilon = 5.000000e-01 activation = silu :
// CHECK: norm.rmsnorm %arg0 axes = [1] epsilon = 5.000000e-01 save_variance :
// CHECK: norm.layernorm_apply %arg0 scale(%arg2) mean(%arg1) variance(%arg1) axes = [1] epsilon = 5.000000e-01 :
// CHECK: norm.layernorm_apply %arg0 rstd(%arg1) axes = [1] :
// CHECK: norm.l2norm %arg0 axes = [0] epsilon = 5.000000e-01 :
// CHECK: norm.lrn %arg0 axis = 1 window = [1, 2] bias = 1.000000e+00 alpha = 2.000000e+00 beta = 7.500000e-01 :
// CHECK: norm.softmax %arg0 axes = [1] beta = 5.000000e-01 zero_masked_rows :
// CHECK: norm.log_softmax %arg0 axes = [0, 1] :
func.func @normalizations(%x: !x, %s: !rows, %p: !columns) {
  %a = norm.instancenorm %x shift(%p) channel_axis = 1 epsilon = 0.5 activation = silu : (!x, !columns) -> !x
  %b:2 = norm.rmsnorm %x axes = [1] epsilon = 0.5 save_variance : (!x) -> (!x, !rows)
  %c = norm.layernorm_apply %x scale(%p) mean(%s) variance(%s) axes = [1] epsilon = 0.5 : (!x, !columns, !rows, !rows) -> !x
  %d = norm.layernorm_apply %x rstd(%s) axes = [1] : (!x, !rows) -> !x
  %e = norm.l2norm %x axes = [0] epsilon = 0.5 : (!x) -> !x
  %f = norm.lrn %x axis = 1 window = [1, 2] bias = 1.0 alpha = 2.0 beta = 0.75 : (!x) -> !x
  %g = norm.softmax %x axes = [1] beta = 0.5 zero_masked_rows : (!x) -> !x
  %h = norm.log_softmax %x axes = [0, 1] : (!x) -> !x
  return
}

// CHECK-LABEL: func @scalings
// CHECK: norm.normalize %arg0 base(%arg0) scale(%arg0) ties_away :
// CHECK: norm.quantize %arg0 scale(%arg1) zero_point(%arg2) ties_away :
// CHECK: norm.dequantize %{{.+}} scale(%arg1) :
// CHECK: norm.dynamic_quantize %arg0 axes = [1] :
func.func @scalings(%x: !x, %s: f32, %z: i32) {
  %a = norm.normalize %x base(%x) scale(%x) ties_away : (!x, !x, !x) -> tensor<2x8xui32>
  %b = norm.quantize %x scale(%s) zero_point(%z) ties_away : (!x, f32, i32) -> tensor<2x8xi8>
  %c = norm.dequantize %b scale(%s) : (tensor<2x8xi8>, f32) -> !x
  %d:2 = norm.dynamic_quantize %x axes = [1] : (!x) -> (tensor<2x8xf8E5M2FNUZ>, !rows)
  return
}

// CHECK-LABEL: func @reductions
// CHECK: norm.sum %arg0 axes = [1] accumulator = f64 :
// CHECK: norm.mean %arg0 axes = [0] keep_dims :
// CHECK: norm.argmax %arg0 axis = 1 keep_dims :
// CHECK: norm.batched_reduce %arg0 alpha(%arg2) addend(%arg1) beta(%arg2) axis = 0 :
func.func @reductions(%x: !x, %c: !columns, %s: f32) {
  %a = norm.sum %x axes = [1] accumulator = f64 : (!x) -> !rows
  %b = norm.mean %x axes = [0] keep_dims : (!x) -> tensor<1x8xf16>
  %i = norm.argmax %x axis = 1 keep_dims : (!x) -> tensor<2x1xi64>
  %d = norm.batched_reduce %x alpha(%s) addend(%c) beta(%s) axis = 0 : (!x, f32, !columns, f32) -> !columns
  return
}

// CHECK-LABEL: func @gradients
// CHECK: norm.layernorm_backward %arg0, %arg0 mean(%arg1) rstd(%arg1) axes = [1] constant_statistics :
// CHECK: norm.groupnorm_backward %arg0, %arg0 scale(%arg2) mean(%arg0) rstd(%arg0) groups = 8 channel_axis = 1 activation = silu :
// CHECK: norm.instancenorm_backward %arg0, %arg0 mean(%arg0) rstd(%arg0) channel_axis = 1 :
// CHECK: norm.softmax_backward %arg0, %arg0 axes = [1] beta = 2.000000e+00 :
// CHECK: norm.log_softmax_backward %arg0, %arg0 axes = [0] :
func.func @gradients(%x: !x, %s: !rows, %p: !columns) {
  %a:3 = norm.layernorm_backward %x, %x mean(%s) rstd(%s) axes = [1] constant_statistics
      : (!x, !x, !rows, !rows) -> (!x, !columns, !columns)
  %b:2 = norm.groupnorm_backward %x, %x scale(%p) mean(%x) rstd(%x) groups = 8 channel_axis = 1 activation = silu
      : (!x, !x, !columns, !x, !x) -> (!x, !columns)
  %c = norm.instancenorm_backward %x, %x mean(%x) rstd(%x) channel_axis = 1 : (!x, !x, !x, !x) -> !x
  %d = norm.softmax_backward %x, %x axes = [1] beta = 2.0 : (!x, !x) -> !x
  %e = norm.log_softmax_backward %x, %x axes = [0] : (!x, !x) -> !x
  return
}

// CHECK-LABEL: func @window
// CHECK: norm.window %{{.+}} over [m, n] below 0 above 3 : f32
func.func @window(%x: !x) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : !x) outs(%x[m, n] : !x) {
  ^bb0(%element: f32):
    %near = norm.window %element over [m, n] below 0 above 3 : f32
    norm.yield %near : f32
  }
  return
}
