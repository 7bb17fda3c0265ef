// DEFINE: %{lower} = norm-opt %s --allow-unregistered-dialect --split-input-file --norm-to-gpu-pipeline
// RUN: %{lower}='target=sm_90 exit=gpu' | FileCheck %s
// RUN: %{lower}='target=gfx942 max-variants=3' | FileCheck %s --check-prefix=BINARY
// RUN: not %{lower}='target=sm_90 embed=never' 2>&1 | FileCheck %s --check-prefix=NEVER
// RUN: norm-opt %S/../../examples/gpt2_layernorm.mlir --norm-to-gpu-pipeline='target=sm_90 embed=always' \
// RUN:   | FileCheck %s --check-prefix=ALWAYS

// BINARY-COUNT-3: gpu.binary
// NEVER: cannot lower 'host.matmul'
// ALWAYS: func.func @gpt2_layernorm(%arg0: tensor<
// ALWAYS-NEXT: call @gpt2_layernorm_norm0_call

// CHECK: "host.global"() {value = dense<1.000000e+00> : tensor<4xf32>}
// CHECK-LABEL: func.func @dynamic(%arg0: tensor<?x64xf16>, %arg1: tensor<64xf16>) -> tensor<?x64xf16> {
// CHECK-NEXT: %[[A:.+]] = "host.matmul"(%arg0) {kept}
// CHECK: %[[Y:.+]] = call @dynamic_norm0_call(%[[A]], %arg1)
// CHECK-NEXT: %[[B:.+]] = "host.matmul"(%[[Y]])
// CHECK-NEXT: return %[[B]]
// CHECK-LABEL: func.func private @dynamic_norm0_call
// CHECK: %[[ON_HOST:.+]] = bufferization.to_buffer %arg0 read_only
// CHECK: %[[ROWS:.+]] = memref.dim %[[ON_HOST]]
// CHECK: gpu.alloc async [%{{.+}}] (%[[ROWS]]) : memref<?x64xf16>
// CHECK: gpu.launch_func async
// CHECK: gpu.wait [
"host.global"() {value = dense<1.0> : tensor<4xf32>} : () -> ()
func.func @dynamic(%x: tensor<?x64xf16>, %w: tensor<64xf16>) -> tensor<?x64xf16> {
  %a = "host.matmul"(%x) {kept} : (tensor<?x64xf16>) -> tensor<?x64xf16>
  %y = norm.rmsnorm %a scale(%w) axes = [1] epsilon = 1.0e-5 : (tensor<?x64xf16>, tensor<64xf16>) -> tensor<?x64xf16>
  %b = "host.matmul"(%y) : (tensor<?x64xf16>) -> tensor<?x64xf16>
  return %b : tensor<?x64xf16>
}

// -----

// CHECK-LABEL: func.func @in_a_loop
// CHECK: scf.for {{.+}} iter_args(%[[X:.+]] = %arg0)
// CHECK: %[[Y:.+]] = func.call @in_a_loop_norm0_call(%[[X]]
// CHECK-NEXT: scf.yield %[[Y]]
func.func @in_a_loop(%x: tensor<?x8x?xf32>, %layers: index) -> tensor<?x8x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %gain = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : tensor<8xf32>
  %last = scf.for %layer = %c0 to %layers step %c1 iter_args(%h = %x) -> tensor<?x8x?xf32> {
    %y = norm.groupnorm %h scale(%gain) groups = 2 channel_axis = 1 epsilon = 1.0e-5
        : (tensor<?x8x?xf32>, tensor<8xf32>) -> tensor<?x8x?xf32>
    scf.yield %y : tensor<?x8x?xf32>
  }
  return %last : tensor<?x8x?xf32>
}

// -----

// CHECK-LABEL: func.func @branches
// CHECK: cf.cond_br
// CHECK: call @branches_norm0_call(%arg0)
func.func @branches(%x: tensor<4x8xf32>, %wanted: i1) -> tensor<4x8xf32> {
  cf.cond_br %wanted, ^normalize, ^done(%x : tensor<4x8xf32>)
^normalize:
  %y = norm.softmax %x axes = [1] : (tensor<4x8xf32>) -> tensor<4x8xf32>
  cf.br ^done(%y : tensor<4x8xf32>)
^done(%result: tensor<4x8xf32>):
  return %result : tensor<4x8xf32>
}
