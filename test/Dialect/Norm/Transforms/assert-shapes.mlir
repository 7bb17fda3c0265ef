// RUN: norm-opt %s --norm-generalize --norm-generalize-elementwise --norm-assert-shapes | FileCheck %s

// CHECK-LABEL: func @each_pair_is_checked_once
// CHECK-DAG: %[[X:.+]] = tensor.dim %arg0, %c0
// CHECK-DAG: %[[R:.+]] = tensor.dim %arg1, %c0
// CHECK: %[[SAME:.+]] = arith.cmpi eq, %[[X]], %[[R]]
// CHECK: cf.assert %[[SAME]], "expected axis 0 of argument 1 to match axis 0 of argument 0"
// CHECK-NOT: cf.assert
// CHECK: return
func.func @each_pair_is_checked_once(%x: tensor<?x8xf32>, %residual: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %sum = arith.addf %x, %residual : tensor<?x8xf32>
  %y = norm.rmsnorm %sum axes = [1] epsilon = 1.0e-5 : (tensor<?x8xf32>) -> tensor<?x8xf32>
  return %y : tensor<?x8xf32>
}

// CHECK-LABEL: func @dynamic_against_static
// CHECK: %[[SAME:.+]] = arith.cmpi eq, %{{.+}}, %c8
// CHECK: cf.assert %[[SAME]], "expected axis 0 of argument 1 to match axis 1 of argument 0"
func.func @dynamic_against_static(%x: tensor<2x8xf32>, %w: tensor<?xf32>) -> tensor<2x8xf32> {
  %y = norm.rmsnorm %x scale(%w) axes = [1] epsilon = 1.0e-5 : (tensor<2x8xf32>, tensor<?xf32>) -> tensor<2x8xf32>
  return %y : tensor<2x8xf32>
}

// CHECK-LABEL: func @casts_and_reshapes_are_claims_too
// CHECK: cf.assert %{{.+}}, "expected axis 0 of argument 0 to have size 8"
// CHECK: cf.assert %{{.+}}, "expected the reshape of axis 0 to keep its number of elements"
func.func @casts_and_reshapes_are_claims_too(%x: tensor<?xf32>, %y: tensor<?xf32>, %rows: index) -> (tensor<8xf32>, tensor<?x4xf32>) {
  %cast = tensor.cast %x : tensor<?xf32> to tensor<8xf32>
  %expanded = tensor.expand_shape %y [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %cast, %expanded : tensor<8xf32>, tensor<?x4xf32>
}

// CHECK-LABEL: func @slices_stay_in_range
// CHECK: %[[SIZE:.+]] = tensor.dim %arg0
// CHECK: %[[FITS:.+]] = arith.cmpi sgt, %[[SIZE]], %c7
// CHECK: cf.assert %[[FITS]], "expected the slice of axis 0 of argument 0 to end within the axis"
// CHECK: cf.assert %{{.+}}, "expected the slice of axis 1 of argument 0 to start at 0 or later"
// CHECK: cf.assert %{{.+}}, "expected the slice of axis 1 of argument 0 to have a size of 0 or more"
// CHECK: cf.assert %{{.+}}, "expected the slice of axis 1 of argument 0 to end within the axis"
func.func @slices_stay_in_range(%x: tensor<?x8xf32>, %start: index, %count: index) -> tensor<4x?xf32> {
  %slice = tensor.extract_slice %x[1, %start] [4, %count] [2, 1] : tensor<?x8xf32> to tensor<4x?xf32>
  return %slice : tensor<4x?xf32>
}

// CHECK-LABEL: func @a_transpose_that_stays_a_view
// CHECK: cf.assert %{{.+}}, "expected axis 1 of the transpose to match axis 0 of argument 0"
func.func @a_transpose_that_stays_a_view(%x: tensor<?x8xf32>, %rows: index) -> tensor<2x2xf32> {
  %empty = tensor.empty(%rows) : tensor<8x?xf32>
  %turned = linalg.transpose ins(%x : tensor<?x8xf32>) outs(%empty : tensor<8x?xf32>) permutation = [1, 0]
  %slice = tensor.extract_slice %turned[0, 0] [2, 2] [1, 1] : tensor<8x?xf32> to tensor<2x2xf32>
  return %slice : tensor<2x2xf32>
}
