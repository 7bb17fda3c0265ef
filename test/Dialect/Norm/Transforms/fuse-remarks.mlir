// Each reason for which two neighbours stay apart. A function with no remark is one op.

// RUN: norm-opt %s --norm-attach-target=target=sm_90 --norm-generalize --norm-generalize-elementwise \
// RUN:   --norm-fuse='explain max-tensors=4' --split-input-file --verify-diagnostics -o /dev/null

!t = tensor<8x8xf32>
func.func @rows_then_columns(%x: !t) -> !t {
  %rows = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!t) -> !t
  // expected-remark @below {{@rows_then_columns: the ops of lines 8 and 10 are not fused: they reduce over different axes}}
  %columns = norm.rmsnorm %rows axes = [0] epsilon = 1.0e-5 : (!t) -> !t
  return %columns : !t
}

// -----

!t = tensor<8x8xf32>
func.func @statistics_of_statistics(%x: !t) -> tensor<8xf32> {
  %y, %rstd = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!t) -> (!t, tensor<8xf32>)
  // expected-remark @below {{the second reduces a result that is smaller than the first's input}}
  %z = norm.rmsnorm %rstd axes = [0] epsilon = 1.0e-5 : (tensor<8xf32>) -> tensor<8xf32>
  return %z : tensor<8xf32>
}

// -----

!t = tensor<8x8xf32>
func.func @a_normalized_gain(%x: !t, %w: tensor<8xf32>) -> !t {
  %gain = norm.rmsnorm %w axes = [0] epsilon = 1.0e-5 : (tensor<8xf32>) -> tensor<8xf32>
  // expected-remark @below {{the second broadcasts the first's result}}
  %y = norm.rmsnorm %x scale(%gain) axes = [1] epsilon = 1.0e-5 : (!t, tensor<8xf32>) -> !t
  return %y : !t
}

// -----

!t = tensor<8x8xf32>
func.func @plus_its_transpose(%x: !t) -> !t {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!t) -> !t
  // expected-remark @below {{the second reads the first's results in two different orders}}
  %z = norm.generic dims(i, j) ins(%y[i, j] : !t, %y[j, i] : !t) outs(%y[i, j] : !t) {
  ^bb0(%here: f32, %mirrored: f32):
    %sum = arith.addf %here, %mirrored : f32
    norm.yield %sum : f32
  }
  return %z : !t
}

// -----

!t = tensor<8x8xf32>
func.func @around_a_matmul(%x: !t) -> !t {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!t) -> !t
  %product = linalg.matmul ins(%y, %y : !t, !t) outs(%x : !t) -> !t
  // expected-remark @below {{another op must run between them}}
  %z = arith.addf %y, %product : !t
  return %z : !t
}

// -----

!t = tensor<8x8xf32>
func.func @half_of_each_row(%x: !t) -> tensor<8x4xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!t) -> !t
  %half = tensor.extract_slice %y[0, 0] [8, 4] [1, 1] : !t to tensor<8x4xf32>
  // expected-remark @below {{the second reads a slice, and the first must compute more than that slice}}
  %z = math.absf %half : tensor<8x4xf32>
  return %z : tensor<8x4xf32>
}

// -----

func.func @fours_and_sixes(%x: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<6x4xf32>) -> tensor<6x4xf32>
  %flat = tensor.collapse_shape %y [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %sixes = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  // expected-remark @below {{the reshapes between them cut the axes in ways that no one shape has in common}}
  %z = math.absf %sixes : tensor<4x6xf32>
  return %z : tensor<4x6xf32>
}

// -----

!t = tensor<8xf32>
func.func @scheduled(%x: !t) -> !t {
  %y = norm.generic dims(n) ins(%x[n] : !t) outs(%x[n] : !t) schedule = #norm.schedule<general> {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  // expected-remark @below {{one has a written schedule}}
  %z = math.absf %y : !t
  return %z : !t
}

// -----

!t = tensor<8xf32>
func.func @five_tensors(%x: !t, %gain: !t, %bias: !t, %skip: !t) -> !t {
  %y = norm.rmsnorm %x scale(%gain) shift(%bias) axes = [0] epsilon = 1.0e-5 : (!t, !t, !t) -> !t
  // expected-remark @below {{one kernel would read and write 5 tensors, and the limit is 4}}
  %z = arith.addf %y, %skip : !t
  return %z : !t
}

// -----

// Alone, the norm can move its odd rows in whole vectors.
!t = tensor<100000x33xf16>
func.func @column_sums_of_odd_rows(%x: !t, %start: tensor<33xf16>) -> (!t, tensor<33xf16>) {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!t) -> !t
  // expected-remark-re @below {{one kernel is modelled at {{[0-9.]+}} times the time of two}}
  %sums = linalg.reduce { arith.addf } ins(%y : !t) outs(%start : tensor<33xf16>) dimensions = [0]
  return %y, %sums : !t, tensor<33xf16>
}
