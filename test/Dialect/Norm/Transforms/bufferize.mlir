// RUN: norm-opt %s --norm-tile --norm-bufferize --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=tensor

// CHECK-LABEL: func @tiles_are_written_in_place(%arg0: memref<8x64xf32>)
// CHECK-COUNT-3: memref.alloc
// CHECK: scf.forall
// CHECK: norm.generic {{.+}} outs(%subview{{.+}}, %subview{{.+}}, %alloc{{.*}}[] : memref<f32>)
func.func @tiles_are_written_in_place(%x: tensor<8x64xf32>) -> (tensor<8x64xf32>, tensor<8x64xf32>, tensor<f32>) {
  %shared = tensor.empty() : tensor<8x64xf32>
  %scalar = tensor.empty() : tensor<f32>
  %y:3 = norm.generic dims(m, n) ins(%x[m, n] : tensor<8x64xf32>)
      outs(%shared[m, n] : tensor<8x64xf32>, %shared[m, n] : tensor<8x64xf32>, %scalar[] : tensor<f32>)
      schedule = #norm.schedule<elementwise, [m]<tile = 1>, [n]<threads = 64>> {
  ^bb0(%element: f32):
    %one = arith.constant 1.0 : f32
    norm.yield %element, %one, %one : f32, f32, f32
  }
  return %y#0, %y#1, %y#2 : tensor<8x64xf32>, tensor<8x64xf32>, tensor<f32>
}

// -----

func.func @foreign_op(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @below {{cannot lower 'linalg.matmul': it is a contraction or a convolution}}
  %y = linalg.matmul ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// -----

func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @below {{expected a ranked, dense tensor, but got 'tensor<*xf32>'}}
  return %x : tensor<*xf32>
}
