// RUN: norm-opt %s --norm-assert-shapes --split-input-file --verify-diagnostics

// expected-error @below {{expected the layout of argument 0 to be an offset and one stride for each of its 2 axes, but got affine_map<(d0, d1) -> (d0 floordiv 2, d1, d0 mod 2)>}}
func.func @tiled(%x: tensor<4x8xf32> {bufferization.buffer_layout = affine_map<(i, j) -> (i floordiv 2, j, i mod 2)>}) {
  return
}

// -----

// expected-error @below {{expected the layout of argument 0 to be an offset and one stride for each of its 2 axes, but got strided<[1]>}}
func.func @too_few_strides(%x: tensor<4x8xf32> {bufferization.buffer_layout = strided<[1]>}) {
  return
}

// -----

// expected-error @below {{expected the layout of argument 0 to be an offset and one stride for each of its 2 axes, but got affine_map<(d0) -> (d0)>}}
func.func @map_of_another_rank(%x: tensor<4x8xf32> {bufferization.buffer_layout = affine_map<(i) -> (i)>}) {
  return
}

// -----

// expected-error @below {{expected the layout of result 0 to be an offset and one stride for each of its 1 axes, but got "padded"}}
func.func @not_a_layout(%x: tensor<4xf32>) -> (tensor<4xf32> {bufferization.buffer_layout = "padded"}) {
  return %x : tensor<4xf32>
}

// -----

// expected-error @below {{expected the layout of argument 0 to be on a ranked tensor of numbers, but got 'f32'}}
func.func @scalar(%x: f32 {bufferization.buffer_layout = strided<[]>}) {
  return
}

// -----

// expected-error @below {{expected the layout of argument 0 to have no negative stride or offset}}
func.func @negative_offset(%x: tensor<4xf32> {bufferization.buffer_layout = strided<[1], offset: -1>}) {
  return
}

// -----

// expected-error @below {{expected the layout of argument 0 to span at most 2^56 elements}}
func.func @huge(%x: tensor<4xf32> {bufferization.buffer_layout = strided<[4611686018427387904]>}) {
  return
}

// -----

// expected-error @below {{expected the layout of result 0 to give each element a place of its own, but axis 0 has a stride of only 7}}
func.func @rows_overlap(%x: tensor<4x8xf32>) -> (tensor<4x8xf32> {bufferization.buffer_layout = strided<[7, 1]>}) {
  return %x : tensor<4x8xf32>
}

// -----

// expected-error @below {{expected a function with a layout on a result to return only ranked tensors}}
func.func @scalar_result(%x: tensor<4xf32>, %y: f32) -> (tensor<4xf32> {bufferization.buffer_layout = strided<[2]>}, f32) {
  return %x, %y : tensor<4xf32>, f32
}

// -----

func.func @backwards(%x: tensor<?xf32>) -> tensor<4xf32> {
  // expected-error @below {{expected the slice of axis 0 of argument 0 to have a positive step}}
  %y = tensor.extract_slice %x[3] [4] [-1] : tensor<?xf32> to tensor<4xf32>
  return %y : tensor<4xf32>
}
