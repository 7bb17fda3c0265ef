// RUN: norm-opt %s --norm-generalize | FileCheck %s

// CHECK-LABEL: func @bf16_is_squared_in_f32
// CHECK: norm.generic dims(m, n) ins(%arg0[m, n] : tensor<?x64xbf16>, %arg1[n] : tensor<64xbf16>)
// CHECK-DAG: %[[EPSILON:.+]] = arith.constant 2.500000e-01 : f32
// CHECK-DAG: %[[X:.+]] = arith.extf %arg2 : bf16 to f32
// CHECK: %[[SQUARE:.+]] = arith.mulf %[[X]], %[[X]]
// CHECK: %[[MEAN:.+]] = norm.reduce mean %[[SQUARE]] over [n]
// CHECK: %[[SUM:.+]] = arith.addf %[[MEAN]], %[[EPSILON]]
// CHECK: math.rsqrt %[[SUM]]
// CHECK-COUNT-1: arith.truncf
// CHECK-NEXT: norm.yield
func.func @bf16_is_squared_in_f32(%x: tensor<?x64xbf16>, %w: tensor<64xbf16>) -> tensor<?x64xbf16> {
  %y = norm.rmsnorm %x scale(%w) axes = [1] epsilon = 0.25 : (tensor<?x64xbf16>, tensor<64xbf16>) -> tensor<?x64xbf16>
  return %y : tensor<?x64xbf16>
}

// CHECK-LABEL: func @layernorm_centres_and_saves_statistics
// CHECK: norm.generic dims(n, m, n1)
// CHECK-SAME: outs(%{{.+}}[n, m, n1] : {{.+}}, %{{.+}}[m] : {{.+}}, %{{.+}}[m] : tensor<3xf32>)
// CHECK: %[[MOMENTS:.+]]:2 = norm.reduce moments %[[X:.+]] over [n, n1]
// CHECK: %[[RSTD:.+]] = math.rsqrt
// CHECK: %[[CENTRED:.+]] = arith.subf %[[X]], %[[MOMENTS]]#0
// CHECK: %[[Y:.+]] = arith.mulf %[[CENTRED]], %[[RSTD]]
// CHECK: norm.yield %[[Y]], %[[MOMENTS]]#0, %[[RSTD]]
func.func @layernorm_centres_and_saves_statistics(%x: tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>) {
  %y:3 = norm.layernorm %x axes = [0, 2] epsilon = 1.0e-5 : (tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func @channels_become_groups
// CHECK: tensor.expand_shape %arg0 {{.+}} into tensor<2x5x4x3xf32>
// CHECK: norm.generic dims(n, s, g, c) ins(%{{.+}}[n, s, g, c] : {{.+}}, %{{.+}}[g, c] : tensor<4x3xf32>)
// CHECK: norm.reduce moments %{{.+}} over [s, c]
// CHECK: math.exp
// CHECK: tensor.collapse_shape {{.+}} into tensor<2x5x12xf32>
func.func @channels_become_groups(%x: tensor<2x5x12xf32>, %w: tensor<12xf32>) -> tensor<2x5x12xf32> {
  %y = norm.groupnorm %x scale(%w) groups = 4 channel_axis = 2 epsilon = 1.0e-5 activation = silu
      : (tensor<2x5x12xf32>, tensor<12xf32>) -> tensor<2x5x12xf32>
  return %y : tensor<2x5x12xf32>
}

// CHECK-LABEL: func @dynamic_channels_are_checked
// CHECK: cf.assert %{{.+}}, "expected groups (4) to divide the channels"
// CHECK: cf.assert %{{.+}}, "expected shift to have one value per channel"
func.func @dynamic_channels_are_checked(%x: tensor<2x?xf32>, %b: tensor<12xf32>) -> tensor<2x?xf32> {
  %y = norm.groupnorm %x shift(%b) groups = 4 channel_axis = 1 epsilon = 1.0e-5
      : (tensor<2x?xf32>, tensor<12xf32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}

// CHECK-LABEL: func @images_broadcast_and_saturate
// CHECK: ins(%arg0[p, c] : tensor<9x3xui8>, %{{.+}}[c] : tensor<3xf32>, %{{.+}}[] : tensor<f32>)
// CHECK: arith.uitofp
// CHECK: %[[LOW:.+]] = arith.maxnumf
// CHECK: %[[HIGH:.+]] = arith.minnumf %[[LOW]]
// CHECK: %[[ROUNDED:.+]] = math.roundeven %[[HIGH]]
// CHECK: arith.fptoui %[[ROUNDED]] : f32 to i8
func.func @images_broadcast_and_saturate(%x: tensor<9x3xui8>, %base: tensor<1x3xf32>, %scale: tensor<1x1xf32>) -> tensor<9x3xui8> {
  %y = norm.normalize %x base(%base) scale(%scale) : (tensor<9x3xui8>, tensor<1x3xf32>, tensor<1x1xf32>) -> tensor<9x3xui8>
  return %y : tensor<9x3xui8>
}

// CHECK-LABEL: func @backward_reduces_along_both_axes
// CHECK: norm.reduce mean %{{.+}} over [n]
// CHECK-NOT: norm.reduce
// CHECK: %[[DW:.+]] = norm.reduce sum %{{.+}} over [m]
// CHECK: norm.yield %{{.+}}, %[[DW]]
func.func @backward_reduces_along_both_axes(%dy: tensor<8x4xf32>, %x: tensor<8x4xf32>, %rstd: tensor<8xf32>) -> (tensor<8x4xf32>, tensor<4xf32>) {
  %d:2 = norm.rmsnorm_backward %dy, %x rstd(%rstd) axes = [1]
      : (tensor<8x4xf32>, tensor<8x4xf32>, tensor<8xf32>) -> (tensor<8x4xf32>, tensor<4xf32>)
  return %d#0, %d#1 : tensor<8x4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @softmax_reduces_once
// CHECK: %[[STATE:.+]]:2 = norm.reduce exp_sum %[[X:.+]] over [n]
// CHECK-NOT: norm.reduce
// CHECK: %[[SHIFTED:.+]] = arith.subf %[[X]], %[[STATE]]#0
// CHECK: math.exp %[[SHIFTED]]
func.func @softmax_reduces_once(%x: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %y = norm.softmax %x axes = [1] : (tensor<8x4xf32>) -> tensor<8x4xf32>
  return %y : tensor<8x4xf32>
}

// CHECK-LABEL: func @lrn_is_a_window
// CHECK: %[[SQUARE:.+]] = arith.mulf %arg1, %arg1
// CHECK: norm.window %[[SQUARE]] over [n] below 1 above 2
// CHECK: math.powf
func.func @lrn_is_a_window(%x: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %y = norm.lrn %x axis = 1 window = [1, 2] bias = 1.0 alpha = 2.0 beta = 0.75 : (tensor<8x4xf32>) -> tensor<8x4xf32>
  return %y : tensor<8x4xf32>
}

// CHECK-LABEL: func @argmax_checks_a_dynamic_axis
// CHECK: cf.assert %{{.+}}, "expected axis 1 of argmax to have an element"
// CHECK: cf.assert %{{.+}}, "expected axis 1 of argmax to have positions that fit i32"
// CHECK: norm.reduce argmax %{{.+}} over [n] : f64
func.func @argmax_checks_a_dynamic_axis(%x: tensor<8x?xi32>) -> tensor<8xi32> {
  %y = norm.argmax %x axis = 1 : (tensor<8x?xi32>) -> tensor<8xi32>
  return %y : tensor<8xi32>
}

// CHECK-LABEL: func @group_gradients_are_summed_for_each_sample
// CHECK: %[[FIRST:.+]]:2 = norm.generic dims(n, s, g, c)
// CHECK-SAME: outs(%{{.+}}[n, s, g, c] : {{.+}}, %{{.+}}[n, g, c] : tensor<2x4x3xf32>)
// CHECK-COUNT-2: norm.reduce sum %{{.+}} over [s]
// CHECK-COUNT-2: norm.reduce sum %{{.+}} over [c]
// CHECK: norm.generic dims(n, m, m1) ins(%[[FIRST]]#1[n, m, m1]
// CHECK: norm.reduce sum %{{.+}} over [n]
func.func @group_gradients_are_summed_for_each_sample(%x: tensor<2x5x12xf32>, %s: tensor<2x4xf32>) -> (tensor<2x5x12xf32>, tensor<12xf16>) {
  %d:2 = norm.groupnorm_backward %x, %x mean(%s) rstd(%s) groups = 4 channel_axis = 2
      : (tensor<2x5x12xf32>, tensor<2x5x12xf32>, tensor<2x4xf32>, tensor<2x4xf32>) -> (tensor<2x5x12xf32>, tensor<12xf16>)
  return %d#0, %d#1 : tensor<2x5x12xf32>, tensor<12xf16>
}
