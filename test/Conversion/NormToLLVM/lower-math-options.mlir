// DEFINE: %{lower} = norm-opt %s --norm-attach-target=target=sm_90 --norm-lower-math
// RUN: %{lower} | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: %{lower}=fix-contraction | FileCheck %s --check-prefixes=CHECK,FIXED --implicit-check-not=contract
// RUN: %{lower}=fast-math | FileCheck %s --check-prefixes=CHECK,FAST

gpu.module @kernels {
  // CHECK-LABEL: func @product_in_a_sum
  // PLAIN: arith.mulf %arg0, %arg1 fastmath<contract>
  // PLAIN: arith.addf {{.+}} fastmath<contract>
  // FIXED-NEXT: %[[SUM:.+]] = llvm.call_intrinsic "llvm.fma"(%arg0, %arg1, %arg2)
  // FIXED-NEXT: gpu.return %[[SUM]]
  gpu.func @product_in_a_sum(%a: f32, %b: f32, %c: f32) -> f32 {
    %product = arith.mulf %a, %b fastmath<contract> : f32
    %sum = arith.addf %product, %c fastmath<contract> : f32
    gpu.return %sum : f32
  }

  // What is not fused here loses its flag, so that no backend fuses it.
  // CHECK-LABEL: func @product_in_a_difference
  // FIXED-NEXT: %[[PRODUCT:.+]] = arith.mulf %arg0, %arg1 : f32
  // FIXED-NEXT: arith.subf %[[PRODUCT]], %arg2 : f32
  gpu.func @product_in_a_difference(%a: f32, %b: f32, %c: f32) -> f32 {
    %product = arith.mulf %a, %b fastmath<contract> : f32
    %difference = arith.subf %product, %c fastmath<contract> : f32
    gpu.return %difference : f32
  }

  // CHECK-LABEL: func @strict_product
  // CHECK-NEXT: %[[PRODUCT:.+]] = arith.mulf %arg0, %arg1 : f32
  // CHECK-NEXT: arith.addf %[[PRODUCT]], %arg2 : f32
  gpu.func @strict_product(%a: f32, %b: f32, %c: f32) -> f32 {
    %product = arith.mulf %a, %b : f32
    %sum = arith.addf %product, %c : f32
    gpu.return %sum : f32
  }

  // CHECK-LABEL: func @quotient_that_asks_to_be_fast
  // CHECK: llvm.nvvm.rcp.approx
  gpu.func @quotient_that_asks_to_be_fast(%a: f32, %b: f32) -> f32 {
    %quotient = arith.divf %a, %b fastmath<contract,afn> : f32
    gpu.return %quotient : f32
  }

  // CHECK-LABEL: func @strict_root_and_quotient
  // PLAIN: "llvm.sqrt"
  // PLAIN: arith.divf
  // FAST: llvm.nvvm.sqrt.approx
  // FAST: llvm.nvvm.rcp.approx
  gpu.func @strict_root_and_quotient(%a: f32, %b: f32) -> f32 {
    %root = math.sqrt %b : f32
    %quotient = arith.divf %a, %root : f32
    gpu.return %quotient : f32
  }
}
