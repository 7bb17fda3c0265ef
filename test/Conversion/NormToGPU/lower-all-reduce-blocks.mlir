// DEFINE: %{lower} = --norm-lower-all-reduce --split-input-file
// RUN: norm-opt %s --norm-attach-target=target=sm_90 %{lower} --verify-diagnostics | FileCheck %s --check-prefixes=CHECK,NVIDIA
// RUN: not norm-opt %s --norm-attach-target=target=gfx942 %{lower} 2>%t.errors | FileCheck %s --check-prefixes=CHECK,AMD
// RUN: FileCheck %s --check-prefix=NO-CLUSTERS --input-file=%t.errors

gpu.module @kernels {
  // CHECK-LABEL: gpu.func @a_grid_meets_once
  // CHECK: memref.store %{{.+}}, %arg1
  // CHECK: gpu.barrier
  // NVIDIA: llvm.fence syncscope("device") release
  // NVIDIA: nvvm.read.ptx.sreg.envreg1
  // AMD: llvm.fence syncscope("agent") release
  // AMD: llvm.amdgcn.implicitarg.ptr
  // CHECK: llvm.atomicrmw add
  // CHECK: scf.while
  // CHECK: llvm.load {{.+}} atomic
  // CHECK: llvm.fence {{.+}} acquire
  // CHECK: gpu.barrier
  // CHECK: memref.load %arg1
  // CHECK-NOT: llvm.atomicrmw
  // CHECK: gpu.return
  gpu.func @a_grid_meets_once(%x: f32, %exchange: memref<8192xf32>, %y: memref<f32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 8, 1, 1>} {
    %sum = norm.all_reduce_blocks [#norm<kind sum>] (%x) threads = 32 blocks = 4 exchange(%exchange : memref<8192xf32>) : f32
    memref.store %sum, %y[] : memref<f32>
    gpu.return
  }

  // The posts must have been read before the next trip writes over them.
  // CHECK-LABEL: gpu.func @a_loop_waits_at_its_end
  // CHECK: memref.load %arg1
  // CHECK: llvm.atomicrmw add
  // CHECK: memref.store %{{.+}}, %arg2
  // CHECK: scf.while
  gpu.func @a_loop_waits_at_its_end(%x: f32, %exchange: memref<8192xf32>, %y: memref<?xf32>, %trips: index) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 8, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %trip = %c0 to %trips step %c1 {
      %sum = norm.all_reduce_blocks [#norm<kind sum>] (%x) threads = 32 blocks = 4 exchange(%exchange : memref<8192xf32>) : f32
      memref.store %sum, %y[%trip] : memref<?xf32>
    }
    gpu.return
  }
}

// -----

gpu.module @kernels {
  // No block may end while its peers read its memory.
  // NVIDIA-LABEL: gpu.func @a_cluster_reads_its_peers
  // NVIDIA: nvvm.cluster.arrive
  // NVIDIA-NEXT: nvvm.cluster.wait
  // NVIDIA: nvvm.mapa
  // NVIDIA: nvvm.cluster.arrive
  // NVIDIA-NEXT: memref.store %{{.+}}, %arg1
  // NVIDIA-NEXT: nvvm.cluster.wait
  // NO-CLUSTERS: must be in a kernel with a known cluster of 4 blocks, on a chip that has clusters
  gpu.func @a_cluster_reads_its_peers(%x: f32, %y: memref<f32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>, known_cluster_size = array<i32: 4, 1, 1>} {
    %sum = norm.all_reduce_blocks [#norm<kind sum>] (%x) threads = 32 blocks = 4 : f32
    memref.store %sum, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @the_grid_is_not_known(%x: f32, %exchange: memref<8192xf32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    // expected-error @below {{must be in a kernel with a known, one-dimensional grid of a multiple of 4 blocks}}
    %sum = norm.all_reduce_blocks [#norm<kind sum>] (%x) threads = 32 blocks = 4 exchange(%exchange : memref<8192xf32>) : f32
    gpu.return
  }
}
