// RUN: norm-opt %s --norm-generalize --norm-collapse-dims=batch-invariant | FileCheck %s

// CHECK-LABEL: func @one_row_is_still_a_dim
// CHECK: norm.generic dims(m, n) ins(%{{.+}}[m, n] : tensor<1x64xf32>)
func.func @one_row_is_still_a_dim(%x: tensor<1x1x64x1xf32>) -> tensor<1x1x64x1xf32> {
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<1x1x64x1xf32>) -> tensor<1x1x64x1xf32>
  return %y : tensor<1x1x64x1xf32>
}

// CHECK-LABEL: func @one_image_is_still_a_dim
// CHECK: norm.generic dims(n, g, c, s) ins(%{{.+}}[n, g, c, s] : tensor<1x2x3x20xf32>
func.func @one_image_is_still_a_dim(%x: tensor<1x6x4x5xf32>, %w: tensor<6xf32>) -> tensor<1x6x4x5xf32> {
  %y = norm.groupnorm %x scale(%w) groups = 2 channel_axis = 1 epsilon = 1.0e-5
      : (tensor<1x6x4x5xf32>, tensor<6xf32>) -> tensor<1x6x4x5xf32>
  return %y : tensor<1x6x4x5xf32>
}

// With more than one batch, the padding would keep these dims apart.
// CHECK-LABEL: func @strided_rows_never_merge
// CHECK: norm.generic dims(m, m1, n)
func.func @strided_rows_never_merge(%x: tensor<1x8x64xf32> {bufferization.buffer_layout = strided<[1024, 64, 1]>}) -> tensor<1x8x64xf32> {
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<1x8x64xf32>) -> tensor<1x8x64xf32>
  return %y : tensor<1x8x64xf32>
}
