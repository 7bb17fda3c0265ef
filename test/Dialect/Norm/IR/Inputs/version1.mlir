module attributes {norm.target = #norm.target<"gfx942">} {
  func.func @groupnorm(%arg0: tensor<?x8x5xf16>, %arg1: tensor<8xf32>) {
    %result = norm.groupnorm %arg0 groups = 2 channel_axis = 1 epsilon = 0.000000e+00 : (tensor<?x8x5xf16>) -> tensor<?x8x5xf32>
    %result_0, %statistics:2 = norm.groupnorm %arg0 scale(%arg1) shift(%arg1) groups = 4 channel_axis = 1 epsilon = 1.000000e-05 activation = silu : (tensor<?x8x5xf16>, tensor<8xf32>, tensor<8xf32>) -> (tensor<?x8x5xf16>, tensor<?x4xf32>, tensor<?x4xf32>)
    return
  }
  func.func @slices(%arg0: tensor<2x3x4xbf16>, %arg1: tensor<2x4xf32>) {
    %result, %statistics:2 = norm.layernorm %arg0 shift(%arg1) axes = [0, 2] epsilon = 1.000000e-05 : (tensor<2x3x4xbf16>, tensor<2x4xf32>) -> (tensor<2x3x4xbf16>, tensor<3xf32>, tensor<3xf32>)
    %result_0, %statistics_1 = norm.rmsnorm %arg0 scale(%arg1) axes = [0, 2] epsilon = 1.000000e-05 : (tensor<2x3x4xbf16>, tensor<2x4xf32>) -> (tensor<2x3x4xbf16>, tensor<3xf32>)
    %result_2, %scale_gradient = norm.rmsnorm_backward %arg0, %arg0 rstd(%statistics_1) axes = [0, 2] : (tensor<2x3x4xbf16>, tensor<2x3x4xbf16>, tensor<3xf32>) -> (tensor<2x3x4xbf16>, tensor<2x4xf32>)
    return
  }
  func.func @normalize(%arg0: tensor<4x3xui8>, %arg1: tensor<1x3xf32>, %arg2: f32) {
    %0 = norm.normalize %arg0 base(%arg1) scale(%arg1) : (tensor<4x3xui8>, tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<4x3xf16>
    %1 = norm.normalize %arg0 base(%arg1) scale(%arg1) global_scale(%arg2) shift(%arg2) scale_is_stddev epsilon = 5.000000e-01 : (tensor<4x3xui8>, tensor<1x3xf32>, tensor<1x3xf32>, f32, f32) -> tensor<4x3xui8>
    return
  }
  func.func @generic(%arg0: tensor<?x64xf32>, %arg1: f32, %arg2: tensor<?xf32>) {
    %0 = norm.generic dims(m, "odd name") ins(%arg0[m, "odd name"] : tensor<?x64xf32>, %arg1[] : f32) outs(%arg2[m] : tensor<?xf32>) schedule = #norm.schedule<warp, [m]<tile = 4, threads = 4>, ["odd name"]<threads = 32, vector = 2>> attributes {note} {
    ^bb0(%arg3: f32, %arg4: f32):
      %1:2 = norm.reduce moments %arg3 over ["odd name"]
      norm.yield %1#1 : f32
    }
    return
  }
  func.func @generic_on_buffers(%arg0: memref<4xui8>, %arg1: memref<4xi8>) {
    norm.generic dims(m) ins(%arg0[m] : memref<4xui8>) outs(%arg1[m] : memref<4xi8>) schedule = #norm.schedule<general, [m]<>> {
    ^bb0(%arg2: i8):
      norm.yield %arg2 : i8
    }
    return
  }
  func.func @all_reduce(%arg0: f32, %arg1: vector<8xf32>) {
    %0:4 = norm.all_reduce [#norm<kind moments>, #norm<kind sum>] (%arg0, %arg1, %arg1, %arg0) threads = 8 stride = 40 segment = 10 : f32, vector<8xf32>, vector<8xf32>, f32
    return
  }
}

