// DEFINE: %{opt} = norm-opt %s --norm-generalize --norm-generalize-elementwise -o /dev/null
// RUN: %{opt} --norm-fuse=explain 2>&1 | count 0
// RUN: %{opt} --norm-fuse='explain batch-invariant' 2>&1 | FileCheck %s --check-prefix=INVARIANT
// RUN: %{opt} --norm-fuse='explain strategy=staged' 2>&1 | FileCheck %s --check-prefix=FORCED

// INVARIANT: not fused: they reduce over different axes
!t = tensor<64x12xf32>
func.func @column_sums(%x: !t, %start: tensor<12xf32>) -> (!t, tensor<12xf32>) {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (!t) -> !t
  %sums = linalg.reduce { arith.addf } ins(%y : !t) outs(%start : tensor<12xf32>) dimensions = [0]
  return %y, %sums : !t, tensor<12xf32>
}

// A block can stage two such rows, but not three.
// FORCED: @three_long_rows: {{.*}} not fused: one kernel would have no 'staged' schedule
!long = tensor<500x24000xf32>
func.func @three_long_rows(%dz: !long, %z: !long, %y: !long) -> !long {
  %dy = norm.softmax_backward %dz, %z axes = [1] : (!long, !long) -> !long
  %dx = norm.softmax_backward %dy, %y axes = [1] : (!long, !long) -> !long
  return %dx : !long
}
