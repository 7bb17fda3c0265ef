// RUN: norm-run %s --function=constant --device=sim --target=sm_90 --check --stats | FileCheck %s
// RUN: norm-run %s --function=causal --device=sim --target=gfx942 --check --stats | FileCheck %s

// The first row sees only itself, and the second only the first two.
// CHECK: result 0: {{.+}} = [1, 0, 0, 0.5, 0.5, 0,
// CHECK: launch 0:
// CHECK-NOT: launch 1:

!scores = tensor<3x3xf32>

func.func @constant(%x: !scores) -> !scores {
  %mask = arith.constant dense<[[true, false, false], [true, true, false], [true, true, true]]> : tensor<3x3xi1>
  %hidden = arith.constant dense<0xFF800000> : !scores
  %equal = arith.subf %x, %x : !scores
  %masked = arith.select %mask, %equal, %hidden : tensor<3x3xi1>, !scores
  %y = norm.softmax %masked axes = [1] : (!scores) -> !scores
  return %y : !scores
}

func.func @causal(%x: !scores) -> !scores {
  %hidden = arith.constant 0xFF800000 : f32
  %masked = linalg.map ins(%x : !scores) outs(%x : !scores) (%element: f32, %unused: f32) {
    %query = linalg.index 0 : index
    %key = linalg.index 1 : index
    %isSeen = arith.cmpi ule, %key, %query : index
    %equal = arith.subf %element, %element : f32
    %score = arith.select %isSeen, %equal, %hidden : f32
    linalg.yield %score : f32
  }
  %y = norm.softmax %masked axes = [1] : (!scores) -> !scores
  return %y : !scores
}
