#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0) -> (d0)>
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x8x5xf16>, tensor<8xf32>) -> (), sym_name = "groupnorm"}> ({
  ^bb0(%arg15: tensor<?x8x5xf16>, %arg16: tensor<8xf32>):
    %8 = "norm.groupnorm"(%arg15) <{activation = #norm<activation none>, channel_axis = 1 : i64, epsilon = 0.000000e+00 : f64, groups = 2 : i64, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<?x8x5xf16>) -> tensor<?x8x5xf32>
    %9:3 = "norm.groupnorm"(%arg15, %arg16, %arg16) <{activation = #norm<activation silu>, channel_axis = 1 : i64, epsilon = 1.000000e-05 : f64, groups = 4 : i64, operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<?x8x5xf16>, tensor<8xf32>, tensor<8xf32>) -> (tensor<?x8x5xf16>, tensor<?x4xf32>, tensor<?x4xf32>)
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<2x3x4xbf16>, tensor<2x4xf32>) -> (), sym_name = "slices"}> ({
  ^bb0(%arg13: tensor<2x3x4xbf16>, %arg14: tensor<2x4xf32>):
    %5:3 = "norm.layernorm"(%arg13, %arg14) <{axes = array<i64: 0, 2>, epsilon = 1.000000e-05 : f64, operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<2x3x4xbf16>, tensor<2x4xf32>) -> (tensor<2x3x4xbf16>, tensor<3xf32>, tensor<3xf32>)
    %6:2 = "norm.rmsnorm"(%arg13, %arg14) <{axes = array<i64: 0, 2>, epsilon = 1.000000e-05 : f64, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<2x3x4xbf16>, tensor<2x4xf32>) -> (tensor<2x3x4xbf16>, tensor<3xf32>)
    %7:2 = "norm.rmsnorm_backward"(%arg13, %arg13, %6#1) <{axes = array<i64: 0, 2>}> : (tensor<2x3x4xbf16>, tensor<2x3x4xbf16>, tensor<3xf32>) -> (tensor<2x3x4xbf16>, tensor<2x4xf32>)
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<4x3xui8>, tensor<1x3xf32>, f32) -> (), sym_name = "normalize"}> ({
  ^bb0(%arg10: tensor<4x3xui8>, %arg11: tensor<1x3xf32>, %arg12: f32):
    %3 = "norm.normalize"(%arg10, %arg11, %arg11) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}> : (tensor<4x3xui8>, tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<4x3xf16>
    %4 = "norm.normalize"(%arg10, %arg11, %arg11, %arg12, %arg12) <{epsilon = 5.000000e-01 : f64, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1>, scale_is_stddev}> : (tensor<4x3xui8>, tensor<1x3xf32>, tensor<1x3xf32>, f32, f32) -> tensor<4x3xui8>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<?x64xf32>, f32, tensor<?xf32>) -> (), sym_name = "generic"}> ({
  ^bb0(%arg5: tensor<?x64xf32>, %arg6: f32, %arg7: tensor<?xf32>):
    %1 = "norm.generic"(%arg5, %arg6, %arg7) <{dims = ["m", "odd name"], indexing_maps = [#map, #map1, #map2], operandSegmentSizes = array<i32: 2, 1>, schedule = #norm.schedule<warp, [m]<tile = 4, threads = 4>, ["odd name"]<threads = 32, vector = 2>>}> ({
    ^bb0(%arg8: f32, %arg9: f32):
      %2:2 = "norm.reduce"(%arg8) <{dims = ["odd name"], kind = #norm<kind moments>}> : (f32) -> (f32, f32)
      "norm.yield"(%2#1) : (f32) -> ()
    }) {note} : (tensor<?x64xf32>, f32, tensor<?xf32>) -> tensor<?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<4xui8>, memref<4xi8>) -> (), sym_name = "generic_on_buffers"}> ({
  ^bb0(%arg2: memref<4xui8>, %arg3: memref<4xi8>):
    "norm.generic"(%arg2, %arg3) <{dims = ["m"], indexing_maps = [#map3, #map3], operandSegmentSizes = array<i32: 1, 1>, schedule = #norm.schedule<general, [m]<>>}> ({
    ^bb0(%arg4: i8):
      "norm.yield"(%arg4) : (i8) -> ()
    }) : (memref<4xui8>, memref<4xi8>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (f32, vector<8xf32>) -> (), sym_name = "all_reduce"}> ({
  ^bb0(%arg0: f32, %arg1: vector<8xf32>):
    %0:4 = "norm.all_reduce"(%arg0, %arg1, %arg1, %arg0) <{kinds = [#norm<kind moments>, #norm<kind sum>], segment = 10 : i32, stride = 40 : i32, threads = 8 : i32}> : (f32, vector<8xf32>, vector<8xf32>, f32) -> (f32, vector<8xf32>, vector<8xf32>, f32)
    "func.return"() : () -> ()
  }) : () -> ()
}) {norm.target = #norm.target<"gfx942">} : () -> ()

