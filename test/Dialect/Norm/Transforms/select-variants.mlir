// DEFINE: %{prepare} = norm-opt %s --norm-attach-target=target=sm_90 --norm-generalize
// RUN: %{prepare} --norm-collapse-dims --norm-select-schedule='max-variants=3 query-device' | FileCheck %s
// RUN: %{prepare} --norm-collapse-dims --norm-select-schedule | FileCheck %s --check-prefix=PLAIN --implicit-check-not=norm.variants
// RUN: %{prepare} --norm-collapse-dims=batch-invariant --norm-select-schedule='max-variants=3 query-device batch-invariant' \
// RUN:   | FileCheck %s --check-prefix=INVARIANT --implicit-check-not='{m =' --implicit-check-not=peel

// The number of rows counts, as well as their length.
// CHECK-LABEL: func @many_rows
// CHECK: schedule = #norm.schedule<{{block|staged}},
// CHECK-NOT: norm.variants
// CHECK-LABEL: func @one_row
// CHECK: schedule = #norm.schedule<cluster,
// INVARIANT: schedule = [[SCHEDULE:.+]] {
// INVARIANT: func @one_row
// INVARIANT: schedule = [[SCHEDULE]] {
func.func @many_rows(%x: tensor<8192x16384xf16>) -> tensor<8192x16384xf16> {
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<8192x16384xf16>) -> tensor<8192x16384xf16>
  return %y : tensor<8192x16384xf16>
}

func.func @one_row(%x: tensor<1x16384xf16>) -> tensor<1x16384xf16> {
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<1x16384xf16>) -> tensor<1x16384xf16>
  return %y : tensor<1x16384xf16>
}

// CHECK-LABEL: func @any_number_of_rows
// CHECK: norm.variants = [#norm.schedule<cluster, {{.+}} when <most = {m = {{[0-9]+}} : i64}>>
func.func @any_number_of_rows(%x: tensor<?x16384xf16>) -> tensor<?x16384xf16> {
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<?x16384xf16>) -> tensor<?x16384xf16>
  return %y : tensor<?x16384xf16>
}

// The last schedule assumes nothing, and is still in vectors.
// CHECK-LABEL: func @any_length
// CHECK: schedule = #norm.schedule<{{[^ ]+}} [m]<{{[^>]*}}>, [n]<{{[^>]*}}vector = 8, peel = true>> attributes
// CHECK-SAME: norm.variants = [{{[^#]*}}#norm.schedule<{{[^#]+}}#norm.schedule<{{[^#]+}}]} {
func.func @any_length(%x: tensor<4096x?xf16>) -> tensor<4096x?xf16> {
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<4096x?xf16>) -> tensor<4096x?xf16>
  return %y : tensor<4096x?xf16>
}

// Only a card with enough processors can hold this row.
// CHECK-LABEL: func @a_row_for_the_whole_chip
// CHECK: schedule = #norm.schedule<split,
// CHECK-SAME: norm.variants = [#norm.schedule<grid, {{.+}} when <processors = 1{{[0-9][0-9]}}
// PLAIN-LABEL: func @a_row_for_the_whole_chip
// PLAIN: schedule = #norm.schedule<split,
func.func @a_row_for_the_whole_chip(%x: tensor<1x8388608xf16>) -> tensor<1x8388608xf16> {
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<1x8388608xf16>) -> tensor<1x8388608xf16>
  return %y : tensor<1x8388608xf16>
}
