// RUN: norm-opt %s --norm-attach-target=target=sm_90 --norm-distribute --cse --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @a_row_in_registers(
// CHECK-SAME: %[[TOKEN:[a-z0-9]+]]: !gpu.async.token) -> !gpu.async.token
// CHECK: %[[DONE:.+]] = gpu.launch_func async [%[[TOKEN]]] @kernels::@a_row_in_registers_kernel0 blocks in (%c8, %c1, %c1) threads in (%c32, %c1, %c1)
// CHECK: return %[[DONE]]
// CHECK: gpu.func @a_row_in_registers_kernel0(%{{.+}}: memref<0xf32> {llvm.noalias}, %{{.+}}: memref<0xf32> {llvm.noalias})
// CHECK-SAME: known_block_size = array<i32: 32, 1, 1>
// CHECK-NOT: scf.
// CHECK: %[[FIRST:.+]] = vector.load {{.+}} {alignment = 16 : i64} : memref<2048xf32>, vector<4xf32>
// CHECK: %[[SECOND:.+]] = vector.load
// CHECK: norm.all_reduce [#norm<kind mean>] (%{{.+}}) threads = 32 : f32
// CHECK-NOT: vector.load
// CHECK: arith.subf %[[FIRST]]
// CHECK: vector.store {{.+}} {alignment = 16 : i64}
// CHECK: arith.subf %[[SECOND]]
// CHECK: vector.store {{.+}} {alignment = 16 : i64}
func.func @a_row_in_registers(%x: memref<8x256xf32>, %y: memref<8x256xf32>) {
  scf.forall (%row) in (8) {
    %in = memref.subview %x[%row, 0] [1, 256] [1, 1] : memref<8x256xf32> to memref<256xf32, strided<[1], offset: ?>>
    %out = memref.subview %y[%row, 0] [1, 256] [1, 1] : memref<8x256xf32> to memref<256xf32, strided<[1], offset: ?>>
    norm.generic dims(n) ins(%in[n] : memref<256xf32, strided<[1], offset: ?>>) outs(%out[n] : memref<256xf32, strided<[1], offset: ?>>)
        schedule = #norm.schedule<warp, [n]<threads = 32, unroll = 2, vector = 4>> {
    ^bb0(%element: f32):
      %mean = norm.reduce mean %element over [n]
      %centred = arith.subf %element, %mean : f32
      norm.yield %centred : f32
    }
  }
  return
}

// -----

// CHECK-LABEL: gpu.func @a_long_row_is_masked_and_read_again_kernel0
// CHECK: scf.for {{.+}} iter_args
// CHECK:   %[[IN_RANGE:.+]] = arith.cmpi ult
// CHECK:   %[[LOADED:.+]] = scf.if %[[IN_RANGE]]
// CHECK:   %[[POWER:.+]] = math.exp %[[LOADED]]
// CHECK:   arith.select %[[IN_RANGE]], %[[POWER]], %{{.+}} : f32
// CHECK: norm.all_reduce
// CHECK: scf.for
// CHECK:   memref.load
// CHECK:   scf.if
// CHECK:     memref.store
func.func @a_long_row_is_masked_and_read_again(%x: memref<?xf32>, %y: memref<?xf32>) {
  norm.generic dims(n) ins(%x[n] : memref<?xf32>) outs(%y[n] : memref<?xf32>) schedule = #norm.schedule<block, [n]<threads = 64>> {
  ^bb0(%element: f32):
    %power = math.exp %element : f32
    %sum = norm.reduce sum %power over [n]
    %share = arith.divf %power, %sum : f32
    norm.yield %share : f32
  }
  return
}

// -----

// CHECK-LABEL: gpu.func @both_axes_share_one_sweep_kernel0
// CHECK: %[[GAIN:.+]] = memref.load
// CHECK: %[[COLUMN:.+]] = scf.for
// CHECK:   %[[X:.+]] = memref.load
// CHECK:   arith.mulf %[[X]], %[[GAIN]]
// CHECK:   norm.all_reduce [#norm<kind max>]
// CHECK-NOT: memref.load
// CHECK:   scf.yield
// CHECK-NOT: scf.for
// CHECK: memref.store %[[COLUMN]]
func.func @both_axes_share_one_sweep(%x: memref<?x32xf32>, %gain: memref<32xf32>, %rows: memref<?xf32>, %columns: memref<32xf32>) {
  norm.generic dims(m, n) ins(%x[m, n] : memref<?x32xf32>, %gain[n] : memref<32xf32>)
      outs(%rows[m] : memref<?xf32>, %columns[n] : memref<32xf32>) schedule = #norm.schedule<warp, [m]<>, [n]<threads = 32>> {
  ^bb0(%element: f32, %factor: f32):
    %scaled = arith.mulf %element, %factor : f32
    %row = norm.reduce max %scaled over [n]
    %column = norm.reduce sum %element over [m]
    norm.yield %row, %column : f32, f32
  }
  return
}

// -----

// No pair of channels straddles two groups, so a thread adds each pair first.
// CHECK-LABEL: gpu.func @groups_are_segments_of_vectors_kernel0
// CHECK: norm.all_reduce [#norm<kind sum>] (%{{.+}}) threads = 32 stride = 5 segment = 5 : vector<2xf32>
func.func @groups_are_segments_of_vectors(%x: memref<32x2x10xf32>, %y: memref<2xf32>) {
  norm.generic dims(s, g, c) ins(%x[s, g, c] : memref<32x2x10xf32>) outs(%y[g] : memref<2xf32>)
      schedule = #norm.schedule<column, [s]<threads = 32>, [g, c]<threads = 5, vector = 4>> {
  ^bb0(%element: f32):
    %sum = norm.reduce sum %element over [s, c]
    norm.yield %sum : f32
  }
  return
}

// -----

// CHECK: gpu.func @_1st_name__x__kernel0
func.func @"1st name;\0Ax)"(%x: memref<f32>, %y: memref<f32>) {
  norm.generic dims() ins(%x[] : memref<f32>) outs(%y[] : memref<f32>) schedule = #norm.schedule<elementwise> {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return
}

// -----

func.func @not_yet_tiled(%x: memref<64xf32>) {
  // expected-error @below {{must be scheduled, split, tiled and bufferized before it is distributed}}
  norm.generic dims(n) ins(%x[n] : memref<64xf32>) outs(%x[n] : memref<64xf32>) schedule = #norm.schedule<elementwise, [n]<tile = 8>> {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return
}

// -----

func.func @unsupported_type(%x: memref<64xf80>) {
  // expected-error @below {{a kernel cannot work on values of type 'f80'}}
  norm.generic dims(n) ins(%x[n] : memref<64xf80>) outs(%x[n] : memref<64xf80>) schedule = #norm.schedule<elementwise, [n]<>> {
  ^bb0(%element: f80):
    norm.yield %element : f80
  }
  return
}

// -----

func.func @vector_past_the_end(%x: memref<63xf32>) {
  // expected-error @below {{cannot follow its schedule: a vector of 4 does not divide its axis}}
  norm.generic dims(n) ins(%x[n] : memref<63xf32>) outs(%x[n] : memref<63xf32>) schedule = #norm.schedule<elementwise, [n]<vector = 4>> {
  ^bb0(%element: f32):
    norm.yield %element : f32
  }
  return
}
