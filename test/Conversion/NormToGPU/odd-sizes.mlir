// RUN: norm-opt %s --norm-attach-target=target=sm_90 --norm-distribute=max-grid-size=1000 --cse | FileCheck %s

// 2,501 rows do not fit one dimension of this grid. Three even rows of it do.
// CHECK: gpu.launch_func {{.+}}@peeled_kernel0 blocks in (%c834, %c3, %c1)

// The gain is not aligned as the row is, so it is cut from two vectors. What is
// left at the ends takes one element in each of 11 threads.
// CHECK-LABEL: gpu.func @peeled_kernel0
// CHECK: %[[EXISTS:.+]] = arith.cmpi ult, %{{.+}}, %c2501
// CHECK: scf.if %[[EXISTS]]
// CHECK-COUNT-3: vector.load {{.+}} {alignment = 16 : i64} : {{.+}}, vector<8xf16>
// CHECK: arith.cmpi ult, %{{.+}}, %c11
// CHECK-COUNT-2: memref.load
// CHECK-COUNT-4: llvm.call_intrinsic "llvm.fshr"
// CHECK: vector.store {{.+}} {alignment = 16 : i64}
// CHECK: memref.store
func.func @peeled(%x: memref<2501x259xf16>, %gain: memref<259xf16>, %y: memref<2501x259xf16>) {
  scf.forall (%row) in (2501) {
    %in = memref.subview %x[%row, 0] [1, 259] [1, 1] : memref<2501x259xf16> to memref<1x259xf16, strided<[259, 1], offset: ?>>
    %out = memref.subview %y[%row, 0] [1, 259] [1, 1] : memref<2501x259xf16> to memref<1x259xf16, strided<[259, 1], offset: ?>>
    norm.generic dims(m, n) ins(%in[m, n] : memref<1x259xf16, strided<[259, 1], offset: ?>>, %gain[n] : memref<259xf16>)
        outs(%out[m, n] : memref<1x259xf16, strided<[259, 1], offset: ?>>)
        schedule = #norm.schedule<elementwise, [m]<>, [n]<threads = 32, vector = 8, peel = true>> {
    ^bb0(%element: f16, %factor: f16):
      %product = arith.mulf %element, %factor : f16
      norm.yield %product : f16
    }
  }
  return
}

// A flat image starts aligned, so only its last vector goes a byte at a time.
// CHECK-LABEL: gpu.func @ragged_kernel0
// CHECK: %[[UNCUT:.+]] = arith.cmpi ult, %{{.+}}, %c75
// CHECK-NEXT: scf.if %[[UNCUT]]
// CHECK-NOT: else
// CHECK: vector.load {{.+}} {alignment = 16 : i64} : {{.+}}, vector<16xi8>
// CHECK: else
// CHECK-COUNT-16: memref.load
func.func @ragged(%x: memref<25x3xi8>, %y: memref<25x3xi8>) {
  norm.generic dims(p, c) ins(%x[p, c] : memref<25x3xi8>) outs(%y[p, c] : memref<25x3xi8>)
      schedule = #norm.schedule<elementwise, [p, c]<threads = 6, vector = 16, peel = true>> {
  ^bb0(%element: i8):
    norm.yield %element : i8
  }
  return
}

// CHECK-LABEL: gpu.func @planes_kernel0
// CHECK-NOT: memref.load
// CHECK-COUNT-3: vector.load {{.+}} {alignment = 16 : i64} : {{.+}}, vector<16xi8>
// CHECK-NOT: load
// CHECK-COUNT-3: vector.store {{.+}} {alignment = 16 : i64}
func.func @planes(%x: memref<512x3xi8>, %y: memref<3x512xi8>) {
  norm.generic dims(p, c) ins(%x[p, c] : memref<512x3xi8>) outs(%y[c, p] : memref<3x512xi8>)
      schedule = #norm.schedule<elementwise, [c]<unroll = 3>, [p]<threads = 32, vector = 16>> {
  ^bb0(%element: i8):
    norm.yield %element : i8
  }
  return
}
