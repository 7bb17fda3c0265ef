// RUN: norm-opt %s --norm-attach-target=target=sm_90 --norm-split | FileCheck %s

// CHECK-LABEL: func @a_closed_dim_is_merged_by_a_prologue
// CHECK: %[[PARTIALS:.+]]:3 = scf.forall (%{{.+}}) in (4) {{.+}} -> (tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>)
// CHECK:   ins(%{{.+}}[m, n] : tensor<2x256xf32>)
// CHECK-SAME: #norm.schedule<split, [m]<tile = 1>, [n]<threads = 64>>
// CHECK:   %[[COUNT:.+]] = arith.constant 2.560000e+02
// CHECK:   %[[MOMENTS:.+]]:2 = norm.reduce moments
// CHECK:   norm.yield %[[COUNT]], %[[MOMENTS]]#0, %[[MOMENTS]]#1
// CHECK: %[[MERGED:.+]]:2 = norm.generic dims(m, chunk) ins(%[[PARTIALS]]#0[chunk, m]
// CHECK-SAME: #norm.schedule<prologue,
// CHECK:   norm.reduce pooled_moments %{{.+}} over [chunk]
// CHECK: norm.generic dims(m, n) ins(%[[MERGED]]#0[m] : tensor<2xf32>, %arg0[m, n]
// CHECK-SAME: [n]<split = 4, threads = 64, reversed = true>>
// CHECK-NOT: norm.reduce
func.func @a_closed_dim_is_merged_by_a_prologue(%x: tensor<2x1024xf32>, %out: tensor<2x1024xf32>) -> tensor<2x1024xf32> {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x1024xf32>) outs(%out[m, n] : tensor<2x1024xf32>)
      schedule = #norm.schedule<split, [m]<tile = 1>, [n]<split = 4, threads = 64>> {
  ^bb0(%element: f32):
    %mean, %variance = norm.reduce moments %element over [n]
    %centred = arith.subf %element, %mean : f32
    norm.yield %centred : f32
  }
  return %y : tensor<2x1024xf32>
}

// The first kernel writes the output that does not wait on the split reduction.
// CHECK-LABEL: func @an_open_dim_is_merged_by_a_small_kernel
// CHECK: %[[ROWS:.+]] = tensor.dim %arg1
// CHECK: %[[CHUNKS:.+]] = affine.min
// CHECK: %[[FIRST:.+]]:2 = scf.forall (%{{.+}}) in (%[[CHUNKS]])
// CHECK:   norm.reduce max %{{.+}} over [n]
// CHECK:   norm.reduce sum %{{.+}} over [m]
// CHECK: %[[SECOND:.+]] = norm.generic dims(n, chunk) ins(%[[FIRST]]#0[chunk, n] : tensor<?x64xf32>, %[[ROWS]][] : index)
// CHECK-SAME: schedule =
// CHECK:   %[[SUM:.+]] = norm.reduce sum %{{.+}} over [chunk]
// CHECK:   arith.divf %[[SUM]]
// CHECK: return %[[FIRST]]#1, %[[SECOND]]
func.func @an_open_dim_is_merged_by_a_small_kernel(%x: tensor<?x64xf32>, %rows: tensor<?xf32>, %columns: tensor<64xf32>)
    -> (tensor<?xf32>, tensor<64xf32>) {
  %y:2 = norm.generic dims(m, n) ins(%x[m, n] : tensor<?x64xf32>) outs(%rows[m] : tensor<?xf32>, %columns[n] : tensor<64xf32>)
      schedule = #norm.schedule<split, [m]<split = 8>, [n]<threads = 64>> {
  ^bb0(%element: f32):
    %largest = norm.reduce max %element over [n]
    %mean = norm.reduce mean %element over [m]
    norm.yield %largest, %mean : f32, f32
  }
  return %y#0, %y#1 : tensor<?xf32>, tensor<64xf32>
}

// CHECK-LABEL: func @general_separates_the_reductions
// CHECK: %[[ROWS:.+]] = norm.generic {{.+}} schedule =
// CHECK:   norm.reduce max %{{.+}} over [n]
// CHECK: %[[COLUMNS:.+]] = norm.generic {{.+}} schedule =
// CHECK:   norm.reduce sum %{{.+}} over [m]
// CHECK: norm.generic dims(m, n) ins(%[[ROWS]][m] : tensor<8xf32>, %[[COLUMNS]][n] : tensor<8xf32>)
// CHECK-SAME: #norm.schedule<elementwise,
func.func @general_separates_the_reductions(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<8x8xf32>) outs(%x[m, n] : tensor<8x8xf32>)
      schedule = #norm.schedule<general> {
  ^bb0(%element: f32):
    %row = norm.reduce max %element over [n]
    %column = norm.reduce sum %element over [m]
    %product = arith.mulf %row, %column : f32
    norm.yield %product : f32
  }
  return %y : tensor<8x8xf32>
}
