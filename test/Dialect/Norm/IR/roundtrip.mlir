// RUN: norm-opt %s | norm-opt | FileCheck %s
// RUN: norm-opt %s --mlir-print-op-generic | norm-opt | FileCheck %s
// RUN: norm-opt %s --emit-bytecode | norm-opt | FileCheck %s

// CHECK: module attributes {norm.target = #norm.target<"gfx942">}
module attributes {norm.target = #norm.target<"gfx942">} {

// CHECK-LABEL: func @groupnorm
// CHECK: norm.groupnorm %arg0 groups = 2 channel_axis = 1 epsilon = 0.000000e+00 :
// CHECK: :2 = norm.groupnorm %arg0 scale(%arg1) shift(%arg1) groups = 4 channel_axis = 1 epsilon = 1.000000e-05 activation = silu :
func.func @groupnorm(%x: tensor<?x8x5xf16>, %p: tensor<8xf32>) {
  %y = norm.groupnorm %x groups = 2 channel_axis = 1 epsilon = 0.0 : (tensor<?x8x5xf16>) -> tensor<?x8x5xf32>
  %z:3 = norm.groupnorm %x scale(%p) shift(%p) groups = 4 channel_axis = 1 epsilon = 1.0e-5 activation = silu
      : (tensor<?x8x5xf16>, tensor<8xf32>, tensor<8xf32>) -> (tensor<?x8x5xf16>, tensor<?x4xf32>, tensor<?x4xf32>)
  return
}

// CHECK-LABEL: func @slices
// CHECK: :2 = norm.layernorm %arg0 shift(%arg1) axes = [0, 2] epsilon = 1.000000e-05 :
// CHECK: norm.rmsnorm %arg0 scale(%arg1) axes = [0, 2] epsilon = 1.000000e-05 :
// CHECK: norm.rmsnorm_backward %arg0, %arg0 rstd(%{{.+}}) axes = [0, 2] :
func.func @slices(%x: tensor<2x3x4xbf16>, %p: tensor<2x4xf32>) {
  %y:3 = norm.layernorm %x shift(%p) axes = [0, 2] epsilon = 1.0e-5
      : (tensor<2x3x4xbf16>, tensor<2x4xf32>) -> (tensor<2x3x4xbf16>, tensor<3xf32>, tensor<3xf32>)
  %z, %rstd = norm.rmsnorm %x scale(%p) axes = [0, 2] epsilon = 1.0e-5
      : (tensor<2x3x4xbf16>, tensor<2x4xf32>) -> (tensor<2x3x4xbf16>, tensor<3xf32>)
  %dx, %dp = norm.rmsnorm_backward %x, %x rstd(%rstd) axes = [0, 2]
      : (tensor<2x3x4xbf16>, tensor<2x3x4xbf16>, tensor<3xf32>) -> (tensor<2x3x4xbf16>, tensor<2x4xf32>)
  return
}

// CHECK-LABEL: func @normalize
// CHECK: norm.normalize %arg0 base(%arg1) scale(%arg1) :
// CHECK: norm.normalize %arg0 base(%arg1) scale(%arg1) global_scale(%arg2) shift(%arg2) scale_is_stddev epsilon = 5.000000e-01 :
func.func @normalize(%x: tensor<4x3xui8>, %p: tensor<1x3xf32>, %s: f32) {
  %y = norm.normalize %x base(%p) scale(%p) : (tensor<4x3xui8>, tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<4x3xf16>
  %z = norm.normalize %x base(%p) scale(%p) global_scale(%s) shift(%s) scale_is_stddev epsilon = 0.5
      : (tensor<4x3xui8>, tensor<1x3xf32>, tensor<1x3xf32>, f32, f32) -> tensor<4x3xui8>
  return
}

// CHECK-LABEL: func @generic
// CHECK: norm.generic dims(m, "odd name") ins(%arg0[m, "odd name"] : tensor<?x64xf32>, %arg1[] : f32) outs(%arg2[m] : tensor<?xf32>)
// CHECK-SAME: schedule = #norm.schedule<warp, [m]<tile = 4, threads = 4>, ["odd name"]<threads = 32, vector = 2>>
// CHECK-SAME: attributes {note}
// CHECK: :2 = norm.reduce moments %{{.+}} over ["odd name"]
func.func @generic(%x: tensor<?x64xf32>, %s: f32, %out: tensor<?xf32>) {
  %y = norm.generic dims(m, "odd name") ins(%x[m, "odd name"] : tensor<?x64xf32>, %s[] : f32) outs(%out[m] : tensor<?xf32>)
      schedule = #norm.schedule<warp, [m]<tile = 4, threads = 4, unroll = 1>, ["odd name"]<vector = 2, threads = 32>>
      attributes {note} {
  ^bb0(%element: f32, %scalar: f32):
    %mean, %variance = norm.reduce moments %element over ["odd name"]
    norm.yield %variance : f32
  }
  return
}

// CHECK-LABEL: func @generic_on_buffers
// CHECK-NEXT: {{^ *}}norm.generic dims(m) ins(%arg0[m] : memref<4xui8>) outs(%arg1[m] : memref<4xi8>) schedule = #norm.schedule<general, [m]<>>
func.func @generic_on_buffers(%x: memref<4xui8>, %y: memref<4xi8>) {
  norm.generic dims(m) ins(%x[m] : memref<4xui8>) outs(%y[m] : memref<4xi8>) schedule = #norm.schedule<general, [m]<>> {
  ^bb0(%element: i8):
    norm.yield %element : i8
  }
  return
}

// CHECK-LABEL: func @all_reduce
// CHECK: norm.all_reduce [#norm<kind moments>, #norm<kind sum>] (%arg0, %arg1, %arg1, %arg0) threads = 8 stride = 40 segment = 10
func.func @all_reduce(%s: f32, %v: vector<8xf32>) {
  %r:4 = norm.all_reduce [#norm<kind moments>, #norm<kind sum>] (%s, %v, %v, %s) threads = 8 stride = 40 segment = 10
      : f32, vector<8xf32>, vector<8xf32>, f32
  return
}

}

// CHECK-LABEL: func @typed_reductions
// CHECK: norm.reduce exp_sum %{{.+}} over [n]{{$}}
// CHECK: norm.reduce pooled_exp_sum %{{.+}}, %{{.+}} over [m]{{$}}
// CHECK: norm.reduce argmax %{{.+}} over [n] : f64
// CHECK: norm.reduce pooled_argmax %{{.+}}, %{{.+}} over [m] : f64
// CHECK: norm.reduce sum %{{.+}} over [m, n] : i32
func.func @typed_reductions(%x: tensor<2x6xf32>, %wide: tensor<2x6xf64>, %q: tensor<2x6xi32>, %out: tensor<i64>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>, %wide[m, n] : tensor<2x6xf64>, %q[m, n] : tensor<2x6xi32>) outs(%out[] : tensor<i64>) {
  ^bb0(%e: f32, %w: f64, %i: i32):
    %rows:2 = norm.reduce exp_sum %e over [n]
    %all:2 = norm.reduce pooled_exp_sum %rows#0, %rows#1 over [m]
    %best:2 = norm.reduce argmax %w over [n] : f64
    %first:2 = norm.reduce pooled_argmax %best#0, %best#1 over [m] : f64
    %sum = norm.reduce sum %i over [m, n] : i32
    norm.yield %first#1 : i64
  }
  return
}
