// RUN: norm-opt %s --norm-attach-target=target=sm_90 --norm-hoist-buffers \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc

func.func private @use(memref<64xf32>)
func.func private @use_more(memref<256xf32>)

// CHECK-LABEL: func @branches_share_their_space(
// CHECK: memref.view %arg2[%c0]
// CHECK: scf.if
// CHECK-NEXT: memref.view %arg2[%c256][] : memref<?xi8> to memref<256xf32>
// CHECK: else
// CHECK-NEXT: memref.view %arg2[%c256][] : memref<?xi8> to memref<64xf32>
// CHECK-LABEL: func @branches_share_their_space_workspace_size
// CHECK: %[[FEW:.+]] = arith.cmpi ule
// CHECK: arith.select %[[FEW]], %c1280, %c512
func.func @branches_share_their_space(%x: memref<?xf32>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %result = memref.alloc() : memref<4xf32>
  %outer = memref.alloc() : memref<64xf32>
  call @use(%outer) : (memref<64xf32>) -> ()
  %rows = memref.dim %x, %c0 : memref<?xf32>
  %few = arith.cmpi ule, %rows, %c8 : index
  scf.if %few {
    %large = memref.alloc() : memref<256xf32>
    func.call @use_more(%large) : (memref<256xf32>) -> ()
  } else {
    %small = memref.alloc() : memref<64xf32>
    func.call @use(%small) : (memref<64xf32>) -> ()
  }
  return %result : memref<4xf32>
}

// 132 processors have 4096 bytes each. The other branch may run on any shape.
// CHECK-LABEL: func @a_grid_comes_first_on_any_device(
// CHECK: %[[FEW:.+]] = arith.cmpi ule
// CHECK: %[[START:.+]] = arith.select %[[FEW]], %c540672, %c0
// CHECK: else
// CHECK-NEXT: memref.view %arg2[%[[START]]]
// CHECK-LABEL: func @a_grid_comes_first_on_any_device_workspace_size
// CHECK-NOT: norm.num_processors
// CHECK: arith.select %{{.+}}, %c540672, %c0
// CHECK-NOT: norm.num_processors
// CHECK: return
func.func @a_grid_comes_first_on_any_device(%x: memref<?xf32>) -> memref<f32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %result = memref.alloc() : memref<f32>
  %rows = memref.dim %x, %c0 : memref<?xf32>
  %few = arith.cmpi ule, %rows, %c8 : index
  %processors = norm.num_processors
  %many = arith.cmpi uge, %processors, %c8 : index
  %both = arith.andi %few, %many : i1
  scf.if %both {
    norm.generic dims(n) ins(%x[n] : memref<?xf32>) outs(%result[] : memref<f32>)
        schedule = #norm.schedule<grid, [n]<grid = 8, threads = 32>> {
    ^bb0(%element: f32):
      %sum = norm.reduce sum %element over [n]
      norm.yield %sum : f32
    }
  } else {
    %small = memref.alloc() : memref<64xf32>
    func.call @use(%small) : (memref<64xf32>) -> ()
  }
  return %result : memref<f32>
}

// A launch may add to an offset, after the workspace has been sized.
// CHECK-LABEL: func @an_offset_counts_both_ways_workspace_size
// CHECK-NEXT: %[[MOST:.+]] = arith.constant 1024
// CHECK-NEXT: return %[[MOST]]
func.func @an_offset_counts_both_ways(%x: memref<4xf32, strided<[1], offset: ?>>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %result = memref.alloc() : memref<4xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %x
      : memref<4xf32, strided<[1], offset: ?>> -> memref<f32>, index, index, index
  %first = arith.cmpi eq, %offset, %c0 : index
  scf.if %first {
    %large = memref.alloc() : memref<256xf32>
    func.call @use_more(%large) : (memref<256xf32>) -> ()
  }
  return %result : memref<4xf32>
}
