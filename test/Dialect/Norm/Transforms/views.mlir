// RUN: norm-opt %s --norm-generalize --norm-generalize-elementwise --norm-fuse --norm-isolate-results \
// RUN:   --norm-collapse-dims --norm-bufferize --norm-hoist-buffers --symbol-dce \
// RUN:   | FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=norm.generic \
// RUN:       --implicit-check-not=memref.view

// CHECK-LABEL: func @padded_rows_stay_apart(%arg0: memref<7x8x128xf32, strided<[1536, 128, 1]>>,
// CHECK: norm.generic dims(m, m1, n) ins(%{{.+}}[m, m1, n] : memref<7x8x128xf32, strided<[1536, 128, 1]>>)
func.func @padded_rows_stay_apart(%x: tensor<7x8x128xf32> {bufferization.buffer_layout = strided<[1536, 128, 1]>}) -> tensor<7x8x128xf32> {
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<7x8x128xf32>) -> tensor<7x8x128xf32>
  return %y : tensor<7x8x128xf32>
}

// CHECK-LABEL: func @a_map_is_a_layout_too(%arg0: memref<7x8x128xf32, strided<[1280, 160, 1], offset: 4>>,
// CHECK: norm.generic dims(m, n) ins(%{{.+}}[m, n] : memref<56x128xf32, strided<[160, 1], offset: 4>>)
func.func @a_map_is_a_layout_too(
    %x: tensor<7x8x128xf32> {bufferization.buffer_layout = affine_map<(i, j, k) -> (i * 1280 + j * 160 + k + 4)>}) -> tensor<7x8x128xf32> {
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<7x8x128xf32>) -> tensor<7x8x128xf32>
  return %y : tensor<7x8x128xf32>
}

// CHECK-LABEL: func @whole_dynamic_axes_of_a_slice_merge
// CHECK: norm.generic dims(m, n) ins(%{{.+}}[m, n] : memref<?x64xf32, strided<[192, 1], offset: 64>>)
func.func @whole_dynamic_axes_of_a_slice_merge(%x: tensor<?x?x3x64xf32>) -> tensor<?x?x64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %batch = tensor.dim %x, %c0 : tensor<?x?x3x64xf32>
  %tokens = tensor.dim %x, %c1 : tensor<?x?x3x64xf32>
  %keys = tensor.extract_slice %x[0, 0, 1, 0] [%batch, %tokens, 1, 64] [1, 1, 1, 1] : tensor<?x?x3x64xf32> to tensor<?x?x64xf32>
  %y = norm.rmsnorm %keys axes = [2] epsilon = 1.0e-5 : (tensor<?x?x64xf32>) -> tensor<?x?x64xf32>
  return %y : tensor<?x?x64xf32>
}

// CHECK-LABEL: func @operands_are_indexed_in_memory_order
// CHECK: norm.generic dims(m, n, m1) ins(%{{.+}}[m, m1, n] : memref<2x30x16xf32, strided<[480, 16, 1]>>)
// CHECK-SAME: outs(%{{.+}}[m, m1, n] : memref<2x30x16xf32, strided<[?, 16, 1]>>)
func.func @operands_are_indexed_in_memory_order(%x: tensor<2x16x5x6xf32> {bufferization.buffer_layout = strided<[480, 1, 96, 16]>})
    -> (tensor<2x16x5x6xf32> {bufferization.buffer_layout = strided<[?, 1, 96, 16]>}) {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x16x5x6xf32>) -> tensor<2x16x5x6xf32>
  return %y : tensor<2x16x5x6xf32>
}

// CHECK-LABEL: func @a_transpose_of_a_slice_fuses
// CHECK: norm.generic dims(m, n) ins(%{{.+}}[n, m] : memref<4x8xf32, strided<[32, 1], offset: 8>>)
func.func @a_transpose_of_a_slice_fuses(%x: tensor<8x16xf32>) -> tensor<8x4xf32> {
  %slice = tensor.extract_slice %x[0, 8] [4, 8] [2, 1] : tensor<8x16xf32> to tensor<4x8xf32>
  %empty = tensor.empty() : tensor<8x4xf32>
  %turned = linalg.transpose ins(%slice : tensor<4x8xf32>) outs(%empty : tensor<8x4xf32>) permutation = [1, 0]
  %y = norm.rmsnorm %turned axes = [1] epsilon = 1.0e-5 : (tensor<8x4xf32>) -> tensor<8x4xf32>
  return %y : tensor<8x4xf32>
}

// CHECK-LABEL: func @a_slice_of_a_transpose_is_a_view
// CHECK: norm.generic dims(m, n) ins(%{{.+}}[n, m] : memref<4x8xf32, strided<[32, 1], offset: 8>>)
func.func @a_slice_of_a_transpose_is_a_view(%x: tensor<8x16xf32>) -> tensor<8x4xf32> {
  %empty = tensor.empty() : tensor<16x8xf32>
  %turned = linalg.transpose ins(%x : tensor<8x16xf32>) outs(%empty : tensor<16x8xf32>) permutation = [1, 0]
  %slice = tensor.extract_slice %turned[8, 0] [8, 4] [1, 2] : tensor<16x8xf32> to tensor<8x4xf32>
  %y = norm.rmsnorm %slice axes = [1] epsilon = 1.0e-5 : (tensor<8x4xf32>) -> tensor<8x4xf32>
  return %y : tensor<8x4xf32>
}

// CHECK-LABEL: func @the_reader_absorbs_a_collapse
// CHECK: norm.generic dims(n, n1) ins(%{{.+}}[n, n1] : memref<4x8xf32, strided<[16, 1]>>)
// CHECK: over [n, n1]
func.func @the_reader_absorbs_a_collapse(%x: tensor<4x8xf32> {bufferization.buffer_layout = strided<[16, 1]>}) -> tensor<32xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %y = norm.rmsnorm %flat axes = [0] epsilon = 1.0e-5 : (tensor<32xf32>) -> tensor<32xf32>
  return %y : tensor<32xf32>
}

// CHECK-LABEL: func @the_writer_absorbs_an_expansion
// CHECK: norm.generic dims(n, n1) {{.+}} outs(%{{.+}}[n, n1] : memref<4x8xf32, strided<[16, 1]>>)
func.func @the_writer_absorbs_an_expansion(%x: tensor<32xf32>) -> (tensor<4x8xf32> {bufferization.buffer_layout = strided<[16, 1]>}) {
  %y = norm.rmsnorm %x axes = [0] epsilon = 1.0e-5 : (tensor<32xf32>) -> tensor<32xf32>
  %rows = tensor.expand_shape %y [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  return %rows : tensor<4x8xf32>
}

// CHECK-LABEL: func @a_collapse_that_is_sliced_is_copied
// CHECK: %[[COPY:.+]] = memref.view
// CHECK: norm.generic {{.+}} : memref<4x8xf32, strided<[16, 1]>>) outs(%[[COPY]][
// CHECK: %[[SLICE:.+]] = memref.reinterpret_cast %[[COPY]] to offset: [4], sizes: [20], strides: [1]
// CHECK: norm.generic dims(n) ins(%[[SLICE]][n]
func.func @a_collapse_that_is_sliced_is_copied(%x: tensor<4x8xf32> {bufferization.buffer_layout = strided<[16, 1]>}) -> tensor<20xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %slice = tensor.extract_slice %flat[4] [20] [1] : tensor<32xf32> to tensor<20xf32>
  %y = norm.rmsnorm %slice axes = [0] epsilon = 1.0e-5 : (tensor<20xf32>) -> tensor<20xf32>
  return %y : tensor<20xf32>
}

// CHECK-LABEL: func @a_returned_slice_is_copied_from_the_result
// CHECK: norm.generic {{.+}} outs(%arg1[m, n] : memref<4x8xf32, strided<[16, 1]>>)
// CHECK: %[[ROW:.+]] = memref.reinterpret_cast %arg1 to offset: [48], sizes: [8], strides: [1]
// CHECK: norm.generic dims(d) ins(%[[ROW]][d] {{.+}} outs(%arg2[d]
func.func @a_returned_slice_is_copied_from_the_result(%x: tensor<4x8xf32>)
    -> (tensor<4x8xf32> {bufferization.buffer_layout = strided<[16, 1]>}, tensor<8xf32>) {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<4x8xf32>) -> tensor<4x8xf32>
  %last = tensor.extract_slice %y[3, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  return %y, %last : tensor<4x8xf32>, tensor<8xf32>
}
