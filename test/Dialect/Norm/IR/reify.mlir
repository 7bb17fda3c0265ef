// RUN: norm-opt %s --resolve-ranked-shaped-type-result-dims --cse | FileCheck %s

// CHECK-LABEL: func @statistics_have_the_other_axes
// CHECK-DAG: %[[C2:.+]] = arith.constant 2
// CHECK: %[[SIZE:.+]] = tensor.dim %arg0, %[[C2]]
// CHECK-NOT: norm.
// CHECK: return %[[SIZE]], %[[SIZE]], %[[SIZE]]
func.func @statistics_have_the_other_axes(%x: tensor<?x?x?xf32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y, %mean, %rstd = norm.layernorm %x axes = [1] epsilon = 1.0e-5
      : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>)
  %z, %rms = norm.rmsnorm %y axes = [0, 1] epsilon = 1.0e-5 : (tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?xf32>)
  %dx, %dw = norm.rmsnorm_backward %z, %z rstd(%rstd) axes = [2]
      : (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?xf32>)
  %a = tensor.dim %mean, %c1 : tensor<?x?xf32>
  %b = tensor.dim %rms, %c0 : tensor<?xf32>
  %c = tensor.dim %dw, %c0 : tensor<?xf32>
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: func @group_statistics_have_the_batch
// CHECK: %[[SIZE:.+]] = tensor.dim %arg0, %c0
// CHECK-NOT: norm.
// CHECK: return %[[SIZE]]
func.func @group_statistics_have_the_batch(%x: tensor<?x8xui8>, %p: tensor<1x8xf32>) -> index {
  %c0 = arith.constant 0 : index
  %f = norm.normalize %x base(%p) scale(%p) : (tensor<?x8xui8>, tensor<1x8xf32>, tensor<1x8xf32>) -> tensor<?x8xf32>
  %y:3 = norm.groupnorm %f groups = 2 channel_axis = 1 epsilon = 1.0e-5
      : (tensor<?x8xf32>) -> (tensor<?x8xf32>, tensor<?x2xf32>, tensor<?x2xf32>)
  %size = tensor.dim %y#2, %c0 : tensor<?x2xf32>
  return %size : index
}

// CHECK-LABEL: func @reductions_drop_their_axes
// CHECK: %[[SIZE:.+]] = tensor.dim %arg0, %c1
// CHECK-NOT: norm.
// CHECK: return %[[SIZE]], %[[SIZE]], %[[SIZE]], %[[SIZE]]
func.func @reductions_drop_their_axes(%x: tensor<?x?xf32>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = norm.softmax %x axes = [0] : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %mean = norm.mean %p axes = [0] keep_dims : (tensor<?x?xf32>) -> tensor<1x?xf32>
  %best = norm.argmax %x axis = 0 : (tensor<?x?xf32>) -> tensor<?xi32>
  %sum = norm.batched_reduce %x axis = 0 : (tensor<?x?xf32>) -> tensor<?xf32>
  %q, %scales = norm.dynamic_quantize %x axes = [0] : (tensor<?x?xf32>) -> (tensor<?x?xi8>, tensor<?xf32>)
  %a = tensor.dim %mean, %c1 : tensor<1x?xf32>
  %b = tensor.dim %best, %c0 : tensor<?xi32>
  %c = tensor.dim %sum, %c0 : tensor<?xf32>
  %d = tensor.dim %scales, %c0 : tensor<?xf32>
  return %a, %b, %c, %d : index, index, index, index
}
