// DEFINE: %{flags} = --split-input-file --verify-diagnostics
// RUN: norm-opt %s --norm-attach-target=target=sm_100 --norm-emit-binary %{flags} | FileCheck %s --check-prefix=NVIDIA
// RUN: norm-opt %s --norm-attach-target=target=gfx950 --norm-emit-binary=keep-bitcode %{flags} | FileCheck %s --check-prefix=AMD

// NVIDIA: gpu.binary @kernels [#gpu.object<#nvvm.target<chip = "sm_100", features = "+ptx86">, properties = {O = 4 : i32}, assembly = "{{.*}}.target sm_100
// AMD: gpu.binary @kernels [#gpu.object<#rocdl.target<chip = "gfx950", abi = "500">, properties = {bitcode = "BC{{.*}}, bin = "\7FELF
gpu.module @kernels {
  llvm.func @nothing() {
    llvm.return
  }
}

// -----

// Reaching this also shows that linking left the tool's own flags alone.
// expected-error @below {{a kernel calls '__nv_sinf', which needs a device library}}
gpu.module @kernels {
  llvm.func @__nv_sinf(f32) -> f32
  llvm.func @sine(%x: f32) -> f32 {
    %y = llvm.call @__nv_sinf(%x) : (f32) -> f32
    llvm.return %y : f32
  }
}
