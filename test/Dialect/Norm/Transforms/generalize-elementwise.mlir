// RUN: norm-opt %s --norm-generalize --norm-generalize-elementwise | FileCheck %s --check-prefixes=CHECK,CONNECTED
// RUN: norm-opt %s --norm-generalize --norm-generalize-elementwise=unconnected | FileCheck %s --check-prefixes=CHECK,ALL

// CHECK-LABEL: func @only_neighbours_are_taken
// CHECK: arith.addf %{{.+}} : f32
// CHECK: norm.reduce
// CONNECTED: math.absf %arg1 : tensor<4xf32>
// ALL: math.absf %{{.+}} : f32
func.func @only_neighbours_are_taken(%x: tensor<4xf32>, %other: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %sum = arith.addf %x, %x : tensor<4xf32>
  %y = norm.rmsnorm %sum axes = [0] epsilon = 1.0e-5 : (tensor<4xf32>) -> tensor<4xf32>
  %z = math.absf %other : tensor<4xf32>
  return %y, %z : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @linalg_keeps_its_indexing
// CHECK: norm.generic dims(d, d1) ins(%arg0[d1, d] : tensor<4x2xf32>, %arg1[] : f32) outs(%{{.+}}[d, d1] : tensor<2x4xf32>)
// CHECK-NOT: linalg
func.func @linalg_keeps_its_indexing(%x: tensor<4x2xf32>, %gain: f32) -> tensor<2x4xf32> {
  %empty = tensor.empty() : tensor<2x4xf32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x2xf32>) outs(%empty : tensor<2x4xf32>) {
  ^bb0(%element: f32, %unused: f32):
    %scaled = arith.mulf %element, %gain : f32
    linalg.yield %scaled : f32
  } -> tensor<2x4xf32>
  %y = norm.rmsnorm %t axes = [1] epsilon = 1.0e-5 : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func @unsigned_is_signless_in_the_body
// CHECK: ins(%arg0[d] : tensor<4xui8>) outs(%{{.+}}[d] : tensor<4xi8>)
// CHECK-NEXT: ^bb0(%[[BYTE:.+]]: i8):
// CHECK-NEXT: norm.yield %[[BYTE]]
func.func @unsigned_is_signless_in_the_body(%x: tensor<4xui8>) -> tensor<4xf32> {
  %bits = tensor.bitcast %x : tensor<4xui8> to tensor<4xi8>
  %floats = arith.uitofp %bits : tensor<4xi8> to tensor<4xf32>
  %y = norm.rmsnorm %floats axes = [0] epsilon = 1.0e-5 : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func @a_matmul_is_left_alone
// CHECK: linalg.matmul
func.func @a_matmul_is_left_alone(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %product = linalg.matmul ins(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %y = norm.rmsnorm %product axes = [1] epsilon = 1.0e-5 : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// As PyTorch's softmax is lowered: a kept axis, and a position that nothing uses.
// CHECK-LABEL: func @a_maximum_with_an_unused_position
// CHECK-NOT: linalg
// CHECK: %[[WIDE:.+]] = arith.extf %{{.+}} : f16 to f32
// CHECK: norm.reduce max %{{.+}} over [r]
// CHECK: arith.truncf
// CHECK: tensor.expand_shape {{.+}} into tensor<2x1xf16>
// CHECK-NOT: linalg
func.func @a_maximum_with_an_unused_position(%x: tensor<2x4xf16>, %start: tensor<2x1xf16>, %none: tensor<2x1xi64>) -> tensor<2x1xf16> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x4xf16>) -> tensor<2x4xf16>
  %found:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>, affine_map<(i, j) -> (i, 0)>],
                             iterator_types = ["parallel", "reduction"]}
      ins(%y : tensor<2x4xf16>) outs(%start, %none : tensor<2x1xf16>, tensor<2x1xi64>) {
  ^bb0(%element: f16, %largest: f16, %position: i64):
    %index = linalg.index 1 : index
    %here = arith.index_cast %index : index to i64
    %is_larger = arith.cmpf ogt, %element, %largest : f16
    %next_position = arith.select %is_larger, %here, %position : i64
    %next = arith.maximumf %element, %largest : f16
    linalg.yield %next, %next_position : f16, i64
  } -> (tensor<2x1xf16>, tensor<2x1xi64>)
  return %found#0 : tensor<2x1xf16>
}

// CHECK-LABEL: func @other_recurrences_are_left_alone
// CHECK: linalg.reduce { arith.mulf }
// CHECK: linalg.reduce
func.func @other_recurrences_are_left_alone(%x: tensor<4xf32>, %start: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %y = norm.rmsnorm %x axes = [0] epsilon = 1.0e-5 : (tensor<4xf32>) -> tensor<4xf32>
  %product = linalg.reduce { arith.mulf } ins(%y : tensor<4xf32>) outs(%start : tensor<f32>) dimensions = [0]
  %compounded = linalg.reduce ins(%y : tensor<4xf32>) outs(%start : tensor<f32>) dimensions = [0]
      (%rate: f32, %total: f32) {
    %interest = arith.mulf %rate, %total : f32
    %next = arith.addf %total, %interest : f32
    linalg.yield %next : f32
  }
  return %product, %compounded : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func @a_pack_that_pads_is_left_alone
// CHECK: linalg.pack
func.func @a_pack_that_pads_is_left_alone(%x: tensor<6xf32>, %zero: f32, %blocks: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %y = norm.rmsnorm %x axes = [0] epsilon = 1.0e-5 : (tensor<6xf32>) -> tensor<6xf32>
  %packed = linalg.pack %y padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %blocks
      : tensor<6xf32> -> tensor<2x4xf32>
  return %packed : tensor<2x4xf32>
}

// CHECK-LABEL: func @blocks_in_any_order
// CHECK: %[[CUT:.+]] = tensor.expand_shape {{.+}} into tensor<3x2x5x4xf32>
// CHECK: norm.generic dims(d, d1, d2, d3) ins(%[[CUT]][d1, d3, d, d2] : {{.+}}) outs(%{{.+}}[d, d1, d2, d3] : tensor<5x3x4x2xf32>)
func.func @blocks_in_any_order(%x: tensor<6x20xf32>, %blocks: tensor<5x3x4x2xf32>) -> tensor<5x3x4x2xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<6x20xf32>) -> tensor<6x20xf32>
  %packed = linalg.pack %y outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %blocks
      : tensor<6x20xf32> -> tensor<5x3x4x2xf32>
  return %packed : tensor<5x3x4x2xf32>
}
