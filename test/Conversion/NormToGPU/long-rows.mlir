// DEFINE: %{sm_90} = norm-opt %s --norm-attach-target=target=sm_90
// RUN: %{sm_90} --norm-distribute --cse | FileCheck %s --check-prefixes=CHECK,ASYNC --implicit-check-not=nontemporal --implicit-check-not=griddepcontrol
// RUN: %{sm_90} --norm-distribute=async-copies=false --cse | FileCheck %s --check-prefixes=CHECK,SYNC --implicit-check-not=nvgpu
// RUN: %{sm_90} --norm-distribute=cache-hints --cse | FileCheck %s --check-prefix=HINTS
// RUN: %{sm_90} --norm-distribute=dependent-launch --cse | FileCheck %s --check-prefix=DEPENDENT

// CHECK: gpu.launch_func {{.+}}@staged_kernel0 {{.+}} dynamic_shared_memory_size %c16384_i32
// CHECK: gpu.launch_func {{.+}}@cluster_kernel0 clusters in (%c4, %c1, %c1) blocks in (%c4, %c1, %c1)
// CHECK: %[[EXCHANGE:.+]] = memref.view %arg2[%c0][] : memref<?xi8> to memref<135168xf32>
// CHECK: gpu.launch_func {{.+}}@grid_kernel0 blocks in (%c12, %c1, %c1) {{.+}} {norm.cooperative}

// DEPENDENT: gpu.launch_func {{.+}}@reread_kernel0 {{.+}} {norm.dependent}
// DEPENDENT: gpu.launch_func {{.+}}@grid_kernel0 {{.+}} {norm.cooperative}
// DEPENDENT: gpu.func @reread_kernel0(%{{[a-z0-9]+}}: memref<0xf32>, %{{[a-z0-9]+}}: memref<0xf32>)
// DEPENDENT-NEXT: nvvm.griddepcontrol wait
// DEPENDENT-NEXT: nvvm.griddepcontrol launch_dependents
// DEPENDENT-LABEL: gpu.func @grid_kernel0
// DEPENDENT-NOT: griddepcontrol

// The second pass runs backwards, and only its read streams.
// CHECK-LABEL: gpu.func @reread_kernel0
// CHECK: norm.all_reduce
// CHECK-NOT: scf.yield
// CHECK: scf.for %[[POSITION:.+]] = %c0 to %c4096 step %c512 {
// CHECK: arith.subi %c3584, %[[POSITION]]
// HINTS-LABEL: gpu.func @reread_kernel0
// HINTS: vector.load {{.+}} {alignment = 16 : i64} :
// HINTS: norm.all_reduce
// HINTS: vector.load {{.+}} {alignment = 16 : i64, nontemporal = true} :
func.func @reread(%x: memref<4096xf32>, %y: memref<4096xf32>) {
  norm.generic dims(n) ins(%x[n] : memref<4096xf32>) outs(%y[n] : memref<4096xf32>)
      schedule = #norm.schedule<block, [n]<threads = 128, vector = 4>> {
  ^bb0(%element: f32):
    %mean = norm.reduce mean %element over [n]
    %centred = arith.subf %element, %mean : f32
    norm.yield %centred : f32
  }
  return
}

// CHECK-LABEL: gpu.func @staged_kernel0
// CHECK: %[[STAGE:.+]] = memref.view {{.+}} to memref<4096xf32, #gpu.address_space<workgroup>>
// CHECK: scf.for
// ASYNC: nvgpu.device_async_copy %{{.+}}, %[[STAGE]][%{{.+}}], 4 {bypassL1}
// ASYNC: nvgpu.device_async_wait
// SYNC: vector.store %{{.+}}, %[[STAGE]]
// CHECK-NOT: gpu.barrier
// CHECK: vector.load %[[STAGE]]
// CHECK: norm.all_reduce
// CHECK: vector.load %[[STAGE]]
func.func @staged(%x: memref<4096xf32>, %y: memref<4096xf32>) {
  norm.generic dims(n) ins(%x[n] : memref<4096xf32>) outs(%y[n] : memref<4096xf32>)
      schedule = #norm.schedule<staged, [n]<threads = 128, vector = 4, staged = true>> {
  ^bb0(%element: f32):
    %mean = norm.reduce mean %element over [n]
    %centred = arith.subf %element, %mean : f32
    norm.yield %centred : f32
  }
  return
}

// CHECK-LABEL: gpu.func @cluster_kernel0
// CHECK-SAME: known_cluster_size = array<i32: 4, 1, 1>
// CHECK-NOT: scf.
// CHECK: norm.all_reduce_blocks [#norm<kind mean>] (%{{.+}}) threads = 128 blocks = 4 : f32
// CHECK-NOT: vector.load
func.func @cluster(%x: memref<4096xf32>, %y: memref<4096xf32>) {
  norm.generic dims(n) ins(%x[n] : memref<4096xf32>) outs(%y[n] : memref<4096xf32>)
      schedule = #norm.schedule<cluster, [n]<cluster = 4, threads = 128, unroll = 2, vector = 4>> {
  ^bb0(%element: f32):
    %mean = norm.reduce mean %element over [n]
    %centred = arith.subf %element, %mean : f32
    norm.yield %centred : f32
  }
  return
}

// Three rows at a time, on four blocks each.
// CHECK-LABEL: gpu.func @grid_kernel0
// CHECK-SAME: known_grid_size = array<i32: 12, 1, 1>
// CHECK: scf.for %{{.+}} = %c0 to %c9 step %c3 {
// CHECK: norm.all_reduce_blocks {{.+}} threads = 128 blocks = 4 exchange(%{{.+}} : memref<135168xf32>) : f32
func.func @grid(%x: memref<9x4096xf32>, %y: memref<9x4096xf32>, %workspace: memref<?xi8> {norm.workspace}) {
  norm.generic dims(m, n) ins(%x[m, n] : memref<9x4096xf32>) outs(%y[m, n] : memref<9x4096xf32>)
      schedule = #norm.schedule<grid, [m]<grid = 3>, [n]<grid = 4, threads = 128, unroll = 2, vector = 4>> {
  ^bb0(%element: f32):
    %mean = norm.reduce mean %element over [n]
    %centred = arith.subf %element, %mean : f32
    norm.yield %centred : f32
  }
  return
}
