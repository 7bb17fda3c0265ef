// The parser asks for 64 GB, and LLVM reports a fatal error when it gets none.
// A sanitizer needs more addresses than the limit allows.
// UNSUPPORTED: sanitizers
// RUN: prlimit --as=4000000000 norm-capi-test compile --target=sm_90 %s \
// RUN:   %examples/llama_rmsnorm.mlir | FileCheck %s
// CHECK:      compile: internal [] the compiler crashed on this input: Allocation failed
// CHECK-NEXT: compile: ok

func.func @f() -> f32 {
  return %x#4000000000 : f32
}
