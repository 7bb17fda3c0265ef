// DEFINE: %{lower} = --norm-lower-math --split-input-file --verify-diagnostics
// RUN: norm-opt %s --norm-attach-target=target=sm_90 %{lower} \
// RUN:   | FileCheck %s --implicit-check-not=math. -DRSQRT=nvvm.rsqrt.approx.f -DROOT=nvvm.sqrt.approx.ftz.f -DLOG2=nvvm.lg2.approx.ftz.f -DEXP2=nvvm.ex2.approx.ftz -DRCP=nvvm.rcp.approx.ftz.f
// RUN: norm-opt %s --norm-attach-target=target=gfx942 %{lower} \
// RUN:   | FileCheck %s --implicit-check-not=math. -DRSQRT=amdgcn.rsq -DROOT=amdgcn.sqrt -DLOG2=amdgcn.log -DEXP2=amdgcn.exp2 -DRCP=amdgcn.rcp

gpu.module @kernels {
  // CHECK-LABEL: func @approximations_go_by_element
  // CHECK-COUNT-2: llvm.call_intrinsic "llvm.[[RSQRT]]"(%{{.+}}) : (f32) -> f32
  // CHECK-COUNT-2: llvm.call_intrinsic "llvm.[[EXP2]]"
  // CHECK-COUNT-2: llvm.call_intrinsic "llvm.[[RCP]]"
  gpu.func @approximations_go_by_element(%x: vector<2xf32>) -> vector<2xf32> {
    %root = math.rsqrt %x : vector<2xf32>
    %power = math.exp %root fastmath<afn> : vector<2xf32>
    %quotient = arith.divf %x, %power fastmath<afn> : vector<2xf32>
    gpu.return %quotient : vector<2xf32>
  }

  // CHECK-LABEL: func @strict_ops_take_the_long_way
  // CHECK-COUNT-3: llvm.call_intrinsic "llvm.fma"
  // CHECK: llvm.call_intrinsic "llvm.[[EXP2]]"
  // CHECK-NOT: [[RCP]]
  // CHECK: arith.divf %arg0
  gpu.func @strict_ops_take_the_long_way(%x: f32) -> f32 {
    %power = math.exp %x : f32
    %quotient = arith.divf %x, %power : f32
    gpu.return %quotient : f32
  }

  // CHECK-LABEL: func @narrow_types_are_widened
  // CHECK: arith.extf
  // CHECK: llvm.call_intrinsic "llvm.sqrt"(%{{.+}}) : (f32) -> f32
  // CHECK: arith.truncf
  // CHECK: llvm.call_intrinsic "llvm.maxnum"
  gpu.func @narrow_types_are_widened(%x: bf16) -> bf16 {
    %root = math.sqrt %x : bf16
    %larger = arith.maxnumf %x, %root : bf16
    gpu.return %larger : bf16
  }

  // CHECK-LABEL: func @quarter_powers_are_roots
  // CHECK-NOT: [[LOG2]]
  // CHECK: llvm.call_intrinsic "llvm.[[ROOT]]"
  // CHECK-NOT: [[EXP2]]
  // CHECK: gpu.return
  gpu.func @quarter_powers_are_roots(%x: f16) -> f16 {
    %exponent = arith.constant -0.75 : f16
    %y = math.powf %x, %exponent : f16
    gpu.return %y : f16
  }

  // CHECK-LABEL: func @doubles_have_no_fast_form
  // CHECK: arith.divf %arg0, %arg1 : f64
  gpu.func @doubles_have_no_fast_form(%x: f64, %y: f64) -> f64 {
    %quotient = arith.divf %x, %y fastmath<afn> : f64
    gpu.return %quotient : f64
  }

  // CHECK-LABEL: func @small_integer_powers_are_products
  // CHECK: arith.muli %arg0, %arg0
  // CHECK: arith.mulf %arg1, %arg1
  gpu.func @small_integer_powers_are_products(%n: i32, %x: f32) -> (i32, f32) {
    %two = arith.constant 2 : i32
    %whole = math.ipowi %n, %two : i32
    %real = math.fpowi %x, %two : f32, i32
    gpu.return %whole, %real : i32, f32
  }
}

// -----

gpu.module @kernels {
  gpu.func @needs_a_library(%x: f64) -> f64 {
    // expected-error @below {{cannot lower 'math.sin' on 'f64' for a GPU}}
    // expected-note @below {{kernels have erf, exp,}}
    %y = math.sin %x : f64
    gpu.return %y : f64
  }
}

// -----

gpu.module @kernels {
  gpu.func @rounding_modes(%x: f32) -> (f16, f16) {
    %default = arith.truncf %x to_nearest_even : f32 to f16
    // expected-error @below {{kernels round only to nearest even, not toward_zero}}
    %other = arith.truncf %x toward_zero : f32 to f16
    gpu.return %default, %other : f16, f16
  }
}
