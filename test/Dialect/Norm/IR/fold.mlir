// RUN: norm-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @neutral_parameters_go
// CHECK: norm.layernorm %arg0 axes
// CHECK: norm.rmsnorm %{{.+}} axes
// CHECK: norm.groupnorm %{{[a-z_0-9]+}} groups
// CHECK: norm.rmsnorm_backward %{{.+}}, %arg0 rstd
func.func @neutral_parameters_go(%x: tensor<2x4xf16>, %rstd: tensor<2xf32>) -> tensor<2x4xf16> {
  %ones = arith.constant dense<1.0> : tensor<4xf16>
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %a = norm.layernorm %x scale(%ones) shift(%zeros) axes = [1] epsilon = 1.0e-5
      : (tensor<2x4xf16>, tensor<4xf16>, tensor<4xf32>) -> tensor<2x4xf16>
  %b = norm.rmsnorm %a scale(%ones) axes = [1] epsilon = 1.0e-5 : (tensor<2x4xf16>, tensor<4xf16>) -> tensor<2x4xf16>
  %c = norm.groupnorm %b shift(%zeros) groups = 2 channel_axis = 1 epsilon = 1.0e-5
      : (tensor<2x4xf16>, tensor<4xf32>) -> tensor<2x4xf16>
  %d = norm.rmsnorm_backward %c, %x scale(%ones) rstd(%rstd) axes = [1]
      : (tensor<2x4xf16>, tensor<2x4xf16>, tensor<4xf16>, tensor<2xf32>) -> tensor<2x4xf16>
  return %d : tensor<2x4xf16>
}

// CHECK-LABEL: func @other_constants_stay
// CHECK: norm.layernorm %arg0 scale(%{{.+}}) shift(%{{.+}}) axes
func.func @other_constants_stay(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %y = norm.layernorm %x scale(%zeros) shift(%ones) axes = [1] epsilon = 1.0e-5
      : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// CHECK-LABEL: func @neutral_scalars_go
// CHECK: norm.normalize %arg0 base(%arg0) scale(%arg0) shift(%arg1) :
func.func @neutral_scalars_go(%x: tensor<4xf32>, %shift: f32) -> tensor<4xf32> {
  %one = arith.constant 1.0 : f32
  %y = norm.normalize %x base(%x) scale(%x) global_scale(%one) shift(%shift)
      : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, f32, f32) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func @neutral_parameters_of_the_others_go
// CHECK: norm.instancenorm %arg0 channel_axis
// CHECK: norm.layernorm_apply %{{[a-z_0-9]+}} rstd
// CHECK: norm.layernorm_backward %{{.+}}, %arg0 rstd
// CHECK: norm.instancenorm_backward %{{.+}}, %arg0 mean
!x = tensor<2x4xf32>
!p = tensor<4xf32>
func.func @neutral_parameters_of_the_others_go(%x: !x, %rstd: tensor<2xf32>) -> !x {
  %ones = arith.constant dense<1.0> : !p
  %zeros = arith.constant dense<0.0> : !p
  %a = norm.instancenorm %x scale(%ones) shift(%zeros) channel_axis = 1 epsilon = 1.0e-5 : (!x, !p, !p) -> !x
  %b = norm.layernorm_apply %a scale(%ones) shift(%zeros) rstd(%rstd) axes = [1] : (!x, !p, !p, tensor<2xf32>) -> !x
  %c = norm.layernorm_backward %b, %x scale(%ones) rstd(%rstd) axes = [1] : (!x, !x, !p, tensor<2xf32>) -> !x
  %d = norm.instancenorm_backward %c, %x scale(%ones) shift(%zeros) mean(%x) rstd(%x) channel_axis = 1
      : (!x, !x, !p, !p, !x, !x) -> !x
  return %d : !x
}
