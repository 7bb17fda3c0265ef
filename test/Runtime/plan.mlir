// A host function's branches and arithmetic, translated and evaluated.

// The first launch shows the rows against 8 by ==, !=, <, <=, > and >=, and then
// rows - 8, the offset, and the argument's and the result's strides.
// RUN: norm-plan-test %s 7 6 0 | FileCheck %s --check-prefix=FEW --match-full-lines
// FEW: show 1x1x1 1x1x1 on 0: 0/8 1/8 1/8 1/8 0/8 0/8 -1/8 5/8 6/8 4/8
// FEW-NEXT: general 7x2x1 1x1x1 dependent on 0: 1600/8 0/8
// FEW-NEXT: launch: ok

// RUN: norm-plan-test %s 8 8 0 | FileCheck %s --check-prefix=ALIGNED --match-full-lines
// ALIGNED: show {{.*}}: 1/8 0/8 0/8 1/8 0/8 1/8 0/8 5/8 8/8 4/8
// ALIGNED-NEXT: cluster 8x1x1 1x1x1 cluster 2 on 0:
// ALIGNED-NEXT: launch: ok

// RUN: norm-plan-test %s 9 8 3 | FileCheck %s --check-prefix=GRID --match-full-lines
// GRID: show {{.*}}: 0/8 1/8 0/8 0/8 1/8 1/8 1/8 5/8 8/8 4/8
// GRID-NEXT: grid 3x1x1 1x1x1 shared 512 cooperative on 0:
// GRID-NEXT: launch: ok

// RUN: norm-plan-test %s 9 6 2 | FileCheck %s --check-prefix=SHARE --match-full-lines
// SHARE: general 9x2x1 1x1x1 dependent on 0: 1600/8 4/8

// A check in a branch binds only the calls that take it.
// RUN: norm-plan-test %s 9 8 0 | FileCheck %s --check-prefix=ODD --match-full-lines
// ODD-NOT: show{{.*}}
// ODD: launch: [{{.*}}plan.mlir:{{.*}}] expected pairs of rows; @f was called with (tensor<9x4xf32, strided<[8, 1], offset: 5>>)

!view = memref<?x4xf32, strided<[?, 1], offset: ?>>
module attributes {gpu.container_module} {
  func.func @f(%x: !view, %y: memref<?x4xf32> {norm.result}, %workspace: memref<?xi8> {norm.workspace})
      attributes {norm.result_sizes = @sizes, norm.workspace_size = @workspace} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %bytes = arith.constant 512 : i32
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %x
        : !view -> memref<f32>, index, index, index, index, index
    %result:6 = memref.extract_strided_metadata %y
        : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
    %eq = arith.cmpi eq, %sizes#0, %c8 : index
    %ne = arith.cmpi ne, %sizes#0, %c8 : index
    %lt = arith.cmpi ult, %sizes#0, %c8 : index
    %le = arith.cmpi sle, %sizes#0, %c8 : index
    %gt = arith.cmpi sgt, %sizes#0, %c8 : index
    %ge = arith.cmpi uge, %sizes#0, %c8 : index
    %0 = arith.select %eq, %c1, %c0 : index
    %1 = arith.select %ne, %c1, %c0 : index
    %2 = arith.select %lt, %c1, %c0 : index
    %3 = arith.select %le, %c1, %c0 : index
    %4 = arith.select %gt, %c1, %c0 : index
    %5 = arith.select %ge, %c1, %c0 : index
    %6 = arith.subi %sizes#0, %c8 : index
    gpu.launch_func @kernels::@show blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%0 : index, %1 : index, %2 : index, %3 : index, %4 : index, %5 : index, %6 : index,
             %offset : index, %strides#0 : index, %result#4 : index)

    // With no processors these divide by zero, which no call must notice.
    %processors = norm.num_processors
    %none = arith.cmpi eq, %processors, %c0 : index
    %rest = arith.remui %sizes#0, %processors : index
    %ragged = arith.cmpi ne, %rest, %c0 : index
    %unfit = arith.ori %ragged, %none : i1
    %share = scf.if %none -> index {
      scf.yield %c0 : index
    } else {
      %quotient = arith.divui %sizes#0, %processors : index
      scf.yield %quotient : index
    }
    %true = arith.constant true
    %fit = arith.xori %unfit, %true : i1
    %memory = norm.max_workgroup_bytes
    %roomy = arith.cmpi ugt, %memory, %c8 : index
    %whole = arith.andi %roomy, %fit : i1
    scf.if %whole {
      %blocks = arith.minui %processors, %c8 : index
      gpu.launch_func @kernels::@grid blocks in (%blocks, %c1, %c1) threads in (%c1, %c1, %c1)
          dynamic_shared_memory_size %bytes {norm.cooperative}
    } else {
      %excess = arith.remui %strides#0, %c4 : index
      %aligned = arith.cmpi eq, %excess, %c0 : index
      scf.if %aligned {
        %parity = arith.remui %sizes#0, %c2 : index
        %even = arith.cmpi eq, %parity, %c0 : index
        cf.assert %even, "expected pairs of rows"
        gpu.launch_func @kernels::@cluster clusters in (%c2, %c1, %c1)
            blocks in (%sizes#0, %c1, %c1) threads in (%c1, %c1, %c1)
      } else {
        %rows = arith.maxui %sizes#0, %c1 : index
        gpu.launch_func @kernels::@general blocks in (%rows, %c2, %c1) threads in (%c1, %c1, %c1)
            args(%base : memref<f32>, %share : index) {norm.dependent}
      }
    }
    return
  }

  func.func @sizes(%x: !view) -> index {
    %c0 = arith.constant 0 : index
    %rows = memref.dim %x, %c0 : !view
    return %rows : index
  }

  func.func @workspace(%x: !view) -> index {
    %c0 = arith.constant 0 : index
    return %c0 : index
  }

  gpu.binary @kernels [#gpu.object<#nvvm.target, "">]
}
