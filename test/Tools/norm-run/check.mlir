// RUN: norm-run %s %sim --check | FileCheck %s --check-prefix=MATCH
// MATCH: result 0 matches the reference: 8192 elements, largest error {{0|.*e-0[67]}}{{$}}

// The reference is changed in one way at a time, so that the kernel is wrong.
// DEFINE: %{against} = not norm-run %s %sim --reference=%t.mlir --output=%t.npy 2>&1
// RUN: echo old > %t.npy

// An error of 1 in 5,000 is found in f32.
// RUN: sed 's/1.0e-5/4.1e-4/' %s > %t.mlir && %{against} | FileCheck %s --check-prefix=EPSILON
// EPSILON: .mlir:{{[0-9]+}}:8: error: result 0 differs from the reference in {{[0-9]+}} of 8192 elements; [{{[0-9]+, [0-9]+}}] is {{.+}}, but expected {{.+}} within {{.+}}

// RUN: sed 's/1.0e-5/1.0e+30/' %s > %t.mlir && %{against} | FileCheck %s --check-prefix=ALL
// ALL: differs from the reference in 8192 of 8192 elements; [0, 0] is

// RUN: sed 's/x256x/x128x/g' %s > %t.mlir && %{against} | FileCheck %s --check-prefix=TYPE
// TYPE: error: expected argument 0 of the reference to fit 'tensor<32x256xf32>', but it is 'tensor<?x128xf32>'

// RUN: sed 's/@norm/@other/' %s > %t.mlir && %{against} | FileCheck %s --check-prefix=NAME
// NAME: error: expected the reference to define @norm

// RUN: grep -x old %t.npy

// With a mean of 20000, the last bit of the mean is an error of 2e-3. That is
// allowed for such input only, and an error of 1 in 20 is still found.
// RUN: sed 's/norm.rmsnorm/norm.layernorm/' %s > %t.centred.mlir
// RUN: %python -c "import numpy as np; \
// RUN:   np.save('%t.x.npy', np.float32(np.random.default_rng(0).normal(20000, 1, (64, 256))))"
// DEFINE: %{offset} = norm-run %t.centred.mlir %sim --input=%t.x.npy
// RUN: %{offset} --check | FileCheck %s --check-prefix=OFFSET
// OFFSET: largest error 0.00{{[0-9]+}}, as this input magnifies the rounding of sums
// RUN: sed 's/1.0e-5/0.1/' %t.centred.mlir > %t.mlir
// RUN: not %{offset} --reference=%t.mlir 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: differs from the reference in {{1[0-9][0-9][0-9][0-9]}} of 16384 elements

func.func @norm(%x: tensor<?x256xf32>) -> tensor<?x256xf32> {
  %y = norm.rmsnorm %x axes = [1] epsilon = 1.0e-5 : (tensor<?x256xf32>) -> tensor<?x256xf32>
  return %y : tensor<?x256xf32>
}
