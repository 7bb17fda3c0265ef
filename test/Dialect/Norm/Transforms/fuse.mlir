// RUN: norm-opt %s --norm-generalize --norm-generalize-elementwise --norm-fuse | FileCheck %s
// RUN: norm-opt %s --norm-generalize --norm-generalize-elementwise --norm-fuse=max-tensors=3 | FileCheck %s --check-prefix=BUDGET

// CHECK-LABEL: func @a_returned_producer_becomes_an_output
// CHECK: %[[FUSED:.+]]:2 = norm.generic
// CHECK: %[[SUM:.+]] = arith.addf %{{.+}} : bf16
// CHECK: arith.extf %[[SUM]]
// CHECK: norm.yield %{{.+}}, %[[SUM]]
// CHECK-NOT: norm.generic
// CHECK: return %[[FUSED]]#0, %[[FUSED]]#1
// BUDGET-LABEL: func @a_returned_producer_becomes_an_output
// BUDGET-COUNT-2: norm.generic
// BUDGET: return
func.func @a_returned_producer_becomes_an_output(%x: tensor<?x8xbf16>, %r: tensor<?x8xbf16>) -> (tensor<?x8xbf16>, tensor<?x8xbf16>) {
  %sum = arith.addf %x, %r : tensor<?x8xbf16>
  %y = norm.rmsnorm %sum axes = [1] epsilon = 1.0e-5 : (tensor<?x8xbf16>) -> tensor<?x8xbf16>
  return %y, %sum : tensor<?x8xbf16>, tensor<?x8xbf16>
}

// CHECK-LABEL: func @rounding_stays_where_it_was
// CHECK: norm.generic dims(m, n) ins(%arg1[n] : tensor<8xf32>, %arg0[m, n] : tensor<2x8xf32>)
// CHECK: %[[NARROW:.+]] = arith.truncf
// CHECK: %[[WIDE:.+]] = arith.extf %[[NARROW]]
// CHECK: arith.mulf %[[WIDE]]
// CHECK-NOT: norm.generic
func.func @rounding_stays_where_it_was(%x: tensor<2x8xf32>, %w: tensor<8xf32>) -> tensor<2x8xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x8xf32>) -> tensor<2x8xbf16>
  %wide = arith.extf %y : tensor<2x8xbf16> to tensor<2x8xf32>
  %empty = tensor.empty() : tensor<2x8xf32>
  %gain = linalg.broadcast ins(%w : tensor<8xf32>) outs(%empty : tensor<2x8xf32>) dimensions = [0]
  %scaled = arith.mulf %wide, %gain : tensor<2x8xf32>
  return %scaled : tensor<2x8xf32>
}

// CHECK-LABEL: func @through_the_reshapes_of_a_group_norm
// CHECK: norm.generic dims({{.+}}) ins(%{{.+}} : tensor<?x2x3xf32>)
// CHECK: math.absf
// CHECK: norm.reduce moments
// CHECK: math.tanh
// CHECK-NOT: norm.generic
func.func @through_the_reshapes_of_a_group_norm(%x: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %before = math.absf %x : tensor<?x6xf32>
  %y = norm.groupnorm %before groups = 2 channel_axis = 1 epsilon = 1.0e-5 : (tensor<?x6xf32>) -> tensor<?x6xf32>
  %after = math.tanh %y : tensor<?x6xf32>
  return %after : tensor<?x6xf32>
}

// CHECK-LABEL: func @scalars_and_splats_move_into_the_body
// CHECK: norm.generic dims(p) ins(%arg1[] : f32, %arg0[p] : tensor<1xf32>)
// CHECK-DAG: arith.constant 3.0{{.*}} : f32
// CHECK-DAG: math.sqrt
// CHECK: norm.yield
func.func @scalars_and_splats_move_into_the_body(%x: tensor<1xf32>, %gain: f32) -> tensor<1xf32> {
  %threes = arith.constant dense<3.0> : tensor<1xf32>
  %root = math.sqrt %gain : f32
  %y = norm.normalize %x base(%threes) scale(%threes) global_scale(%root)
      : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, f32) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

// CHECK-LABEL: func @unused_statistics_are_not_written
// CHECK: outs(%{{[0-9]+}}[m, n] : tensor<2x8xf32>) {
func.func @unused_statistics_are_not_written(%x: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %y:3 = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x8xf32>) -> (tensor<2x8xf32>, tensor<2xf32>, tensor<2xf32>)
  return %y#0 : tensor<2x8xf32>
}

// The sum needs the first norm both directly and through the second, so it can
// join only the second.
// CHECK-LABEL: func @no_cycle_is_made
// CHECK: %[[FIRST:.+]] = norm.generic
// CHECK: norm.reduce mean %{{.+}} over [n]
// CHECK: norm.generic {{.+}} ins(%[[FIRST]][n, m] : tensor<8x8xf32>)
// CHECK: arith.addf %{{[a-z0-9]+}}, %{{[a-z0-9]+}} : f32
// CHECK-NOT: norm.generic
func.func @no_cycle_is_made(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %rows = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %columns = norm.rmsnorm %rows axes = [0] epsilon = 1.0e-5 : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %sum = arith.addf %rows, %columns : tensor<8x8xf32>
  return %sum : tensor<8x8xf32>
}

// The second norm sees the product as the first rounds it.
// CHECK-LABEL: func @two_norms_over_the_same_rows
// CHECK: norm.generic
// CHECK: math.rsqrt
// CHECK-NEXT: %[[Y:.+]] = arith.mulf %{{[a-z0-9]+}}, %{{[a-z0-9]+}} : f32
// CHECK-NEXT: norm.reduce moments %[[Y]] over [n]
// CHECK-NOT: norm.generic
func.func @two_norms_over_the_same_rows(%x: tensor<?x64xf32>) -> tensor<?x64xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<?x64xf32>) -> tensor<?x64xf32>
  %z = norm.layernorm %y axes = [1] epsilon = 1.0e-5 : (tensor<?x64xf32>) -> tensor<?x64xf32>
  return %z : tensor<?x64xf32>
}

// CHECK-LABEL: func @a_widening_is_repeated_and_not_written
// CHECK-COUNT-2: norm.generic dims({{.+}}) ins(%arg0[{{[a-z, ]+}}] : tensor<8x8xf16>) outs(%{{[0-9]+}}[{{[a-z, ]+}}] : tensor<8x8xf32>) {
// CHECK-NOT: norm.generic
func.func @a_widening_is_repeated_and_not_written(%x: tensor<8x8xf16>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %wide = arith.extf %x : tensor<8x8xf16> to tensor<8x8xf32>
  %rows = norm.rmsnorm %wide axes = [1] epsilon = 1.0e-5 : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %columns = norm.rmsnorm %wide axes = [0] epsilon = 1.0e-5 : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return %rows, %columns : tensor<8x8xf32>, tensor<8x8xf32>
}

// CHECK-LABEL: func @only_the_last_token_is_normalized
// CHECK: %[[LAST:.+]] = tensor.extract_slice %arg0[0, 6, 0] [2, 1, 8] [1, 1, 1]
// CHECK: norm.generic {{.+}} ins(%[[LAST]][
// CHECK: math.tanh
// CHECK-NOT: norm.generic
func.func @only_the_last_token_is_normalized(%x: tensor<2x7x8xf32>) -> tensor<2x8xf32> {
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<2x7x8xf32>) -> tensor<2x7x8xf32>
  %last = tensor.extract_slice %y[0, 6, 0] [2, 1, 8] [1, 1, 1] : tensor<2x7x8xf32> to tensor<2x8xf32>
  %z = math.tanh %last : tensor<2x8xf32>
  return %z : tensor<2x8xf32>
}

// CHECK-LABEL: func @halves_of_a_dynamic_axis
// CHECK-COUNT-2: tensor.extract_slice %arg0
// CHECK: norm.generic
// CHECK-COUNT-2: math.tanh
// CHECK-NOT: norm.generic
func.func @halves_of_a_dynamic_axis(%x: tensor<?xf32>, %half: index) -> tensor<?xf32> {
  %both = math.tanh %x : tensor<?xf32>
  %gate = tensor.extract_slice %both[0] [%half] [1] : tensor<?xf32> to tensor<?xf32>
  %value = tensor.extract_slice %both[%half] [%half] [1] : tensor<?xf32> to tensor<?xf32>
  %gated = arith.mulf %gate, %value : tensor<?xf32>
  %y = norm.rmsnorm %gated axes = [0] epsilon = 1.0e-5 : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
