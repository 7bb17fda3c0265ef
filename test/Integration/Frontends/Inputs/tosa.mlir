// Written by utils/frontend-inputs.sh.
// -----
// layernorm f32 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<7x96xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant dense<0.010416666666666666> : tensor<1x1xf64>
    %cst_2 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %0 = tensor.empty() : tensor<7x96xf64>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x96xf32>) outs(%0 : tensor<7x96xf64>) {
    ^bb0(%in: f32, %out: f64):
      %21 = arith.extf %in : f32 to f64
      linalg.yield %21 : f64
    } -> tensor<7x96xf64>
    %2 = tensor.empty() : tensor<7xf64>
    %3 = linalg.fill ins(%cst_0 : f64) outs(%2 : tensor<7xf64>) -> tensor<7xf64>
    %reduced = linalg.reduce ins(%1 : tensor<7x96xf64>) outs(%3 : tensor<7xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %21 = arith.addf %in, %init : f64
        linalg.yield %21 : f64
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf64> into tensor<7x1xf64>
    %4 = tensor.empty() : tensor<7x1xf64>
    %5 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<7x1xf64>, tensor<1x1xf64>) outs(%4 : tensor<7x1xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %21 = arith.mulf %in, %in_10 : f64
      linalg.yield %21 : f64
    } -> tensor<7x1xf64>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %5 : tensor<7x96xf64>, tensor<7x1xf64>) outs(%0 : tensor<7x96xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %21 = arith.subf %in, %in_10 : f64
      linalg.yield %21 : f64
    } -> tensor<7x96xf64>
    %7 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %6 : tensor<7x96xf64>, tensor<7x96xf64>) outs(%0 : tensor<7x96xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %21 = arith.mulf %in, %in_10 : f64
      linalg.yield %21 : f64
    } -> tensor<7x96xf64>
    %reduced_4 = linalg.reduce ins(%7 : tensor<7x96xf64>) outs(%3 : tensor<7xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %21 = arith.addf %in, %init : f64
        linalg.yield %21 : f64
      }
    %expanded_5 = tensor.expand_shape %reduced_4 [[0, 1]] output_shape [7, 1] : tensor<7xf64> into tensor<7x1xf64>
    %8 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_5, %cst_1 : tensor<7x1xf64>, tensor<1x1xf64>) outs(%4 : tensor<7x1xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %21 = arith.mulf %in, %in_10 : f64
      linalg.yield %21 : f64
    } -> tensor<7x1xf64>
    %9 = tensor.empty() : tensor<7x1xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<7x1xf64>) outs(%9 : tensor<7x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %21 = arith.truncf %in : f64 to f32
      linalg.yield %21 : f32
    } -> tensor<7x1xf32>
    %11 = tensor.empty() : tensor<7xf32>
    %12 = linalg.fill ins(%cst : f32) outs(%11 : tensor<7xf32>) -> tensor<7xf32>
    %reduced_6 = linalg.reduce ins(%arg0 : tensor<7x96xf32>) outs(%12 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %21 = arith.addf %in, %init : f32
        linalg.yield %21 : f32
      }
    %expanded_7 = tensor.expand_shape %reduced_6 [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_7, %cst_2 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%9 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %21 = arith.mulf %in, %in_10 : f32
      linalg.yield %21 : f32
    } -> tensor<7x1xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%10, %cst_3 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%9 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %21 = arith.addf %in, %in_10 : f32
      linalg.yield %21 : f32
    } -> tensor<7x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%14 : tensor<7x1xf32>) outs(%9 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %21 = math.rsqrt %in : f32
      linalg.yield %21 : f32
    } -> tensor<7x1xf32>
    %16 = tensor.empty() : tensor<7x96xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %13 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%16 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %21 = arith.subf %in, %in_10 : f32
      linalg.yield %21 : f32
    } -> tensor<7x96xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%17, %15 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%16 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %21 = arith.mulf %in, %in_10 : f32
      linalg.yield %21 : f32
    } -> tensor<7x96xf32>
    %expanded_8 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%18, %expanded_8 : tensor<7x96xf32>, tensor<1x96xf32>) outs(%16 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %21 = arith.mulf %in, %in_10 : f32
      linalg.yield %21 : f32
    } -> tensor<7x96xf32>
    %expanded_9 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %20 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%19, %expanded_9 : tensor<7x96xf32>, tensor<1x96xf32>) outs(%16 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %21 = arith.addf %in, %in_10 : f32
      linalg.yield %21 : f32
    } -> tensor<7x96xf32>
    return %20 : tensor<7x96xf32>
  }
}
// -----
// layernorm f32 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<?x96xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant dense<0.010416666666666666> : tensor<1x1xf64>
    %cst_2 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf32>
    %0 = tensor.empty(%dim) : tensor<?x96xf64>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%0 : tensor<?x96xf64>) {
    ^bb0(%in: f32, %out: f64):
      %43 = arith.extf %in : f32 to f64
      linalg.yield %43 : f64
    } -> tensor<?x96xf64>
    %2 = tensor.empty(%dim) : tensor<?xf64>
    %3 = linalg.fill ins(%cst_0 : f64) outs(%2 : tensor<?xf64>) -> tensor<?xf64>
    %reduced = linalg.reduce ins(%1 : tensor<?x96xf64>) outs(%3 : tensor<?xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %43 = arith.addf %in, %init : f64
        linalg.yield %43 : f64
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf64> into tensor<?x1xf64>
    %dim_4 = tensor.dim %expanded, %c0 : tensor<?x1xf64>
    %4 = tensor.empty(%dim_4) : tensor<?x1xf64>
    %5 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<?x1xf64>, tensor<1x1xf64>) outs(%4 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %43 = arith.mulf %in, %in_13 : f64
      linalg.yield %43 : f64
    } -> tensor<?x1xf64>
    %6 = arith.maxui %dim, %dim_4 : index
    %7 = arith.cmpi eq, %dim, %c1 : index
    %8 = scf.if %7 -> (tensor<?x96xf64>) {
      %43 = tensor.empty(%6) : tensor<?x96xf64>
      %44 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<?x96xf64>) outs(%43 : tensor<?x96xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x96xf64>
      scf.yield %44 : tensor<?x96xf64>
    } else {
      scf.yield %1 : tensor<?x96xf64>
    }
    %9 = arith.cmpi eq, %dim_4, %c1 : index
    %10 = scf.if %9 -> (tensor<?x1xf64>) {
      %43 = tensor.empty(%6) : tensor<?x1xf64>
      %44 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%5 : tensor<?x1xf64>) outs(%43 : tensor<?x1xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x1xf64>
      scf.yield %44 : tensor<?x1xf64>
    } else {
      scf.yield %5 : tensor<?x1xf64>
    }
    %11 = tensor.empty(%6) : tensor<?x96xf64>
    %12 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%8, %10 : tensor<?x96xf64>, tensor<?x1xf64>) outs(%11 : tensor<?x96xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %43 = arith.subf %in, %in_13 : f64
      linalg.yield %43 : f64
    } -> tensor<?x96xf64>
    %13 = arith.cmpi eq, %6, %c1 : index
    %14 = scf.if %13 -> (tensor<?x96xf64>) {
      %43 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%12 : tensor<?x96xf64>) outs(%11 : tensor<?x96xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x96xf64>
      scf.yield %43 : tensor<?x96xf64>
    } else {
      scf.yield %12 : tensor<?x96xf64>
    }
    %15 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%14, %14 : tensor<?x96xf64>, tensor<?x96xf64>) outs(%11 : tensor<?x96xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %43 = arith.mulf %in, %in_13 : f64
      linalg.yield %43 : f64
    } -> tensor<?x96xf64>
    %16 = tensor.empty(%6) : tensor<?xf64>
    %17 = linalg.fill ins(%cst_0 : f64) outs(%16 : tensor<?xf64>) -> tensor<?xf64>
    %reduced_5 = linalg.reduce ins(%15 : tensor<?x96xf64>) outs(%17 : tensor<?xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %43 = arith.addf %in, %init : f64
        linalg.yield %43 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced_5 [[0, 1]] output_shape [%6, 1] : tensor<?xf64> into tensor<?x1xf64>
    %dim_7 = tensor.dim %expanded_6, %c0 : tensor<?x1xf64>
    %18 = tensor.empty(%dim_7) : tensor<?x1xf64>
    %19 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_6, %cst_1 : tensor<?x1xf64>, tensor<1x1xf64>) outs(%18 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %43 = arith.mulf %in, %in_13 : f64
      linalg.yield %43 : f64
    } -> tensor<?x1xf64>
    %20 = tensor.empty(%dim_7) : tensor<?x1xf32>
    %21 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%19 : tensor<?x1xf64>) outs(%20 : tensor<?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %43 = arith.truncf %in : f64 to f32
      linalg.yield %43 : f32
    } -> tensor<?x1xf32>
    %22 = tensor.empty(%dim) : tensor<?xf32>
    %23 = linalg.fill ins(%cst : f32) outs(%22 : tensor<?xf32>) -> tensor<?xf32>
    %reduced_8 = linalg.reduce ins(%arg0 : tensor<?x96xf32>) outs(%23 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %43 = arith.addf %in, %init : f32
        linalg.yield %43 : f32
      }
    %expanded_9 = tensor.expand_shape %reduced_8 [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_10 = tensor.dim %expanded_9, %c0 : tensor<?x1xf32>
    %24 = tensor.empty(%dim_10) : tensor<?x1xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_9, %cst_2 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%24 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %43 = arith.mulf %in, %in_13 : f32
      linalg.yield %43 : f32
    } -> tensor<?x1xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%21, %cst_3 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%20 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %43 = arith.addf %in, %in_13 : f32
      linalg.yield %43 : f32
    } -> tensor<?x1xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%26 : tensor<?x1xf32>) outs(%20 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %43 = math.rsqrt %in : f32
      linalg.yield %43 : f32
    } -> tensor<?x1xf32>
    %28 = arith.maxui %dim, %dim_10 : index
    %29 = scf.if %7 -> (tensor<?x96xf32>) {
      %43 = tensor.empty(%28) : tensor<?x96xf32>
      %44 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%43 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %44 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %30 = arith.cmpi eq, %dim_10, %c1 : index
    %31 = scf.if %30 -> (tensor<?x1xf32>) {
      %43 = tensor.empty(%28) : tensor<?x1xf32>
      %44 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%25 : tensor<?x1xf32>) outs(%43 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %44 : tensor<?x1xf32>
    } else {
      scf.yield %25 : tensor<?x1xf32>
    }
    %32 = tensor.empty(%28) : tensor<?x96xf32>
    %33 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%29, %31 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%32 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %43 = arith.subf %in, %in_13 : f32
      linalg.yield %43 : f32
    } -> tensor<?x96xf32>
    %34 = arith.maxui %28, %dim_7 : index
    %35 = arith.cmpi eq, %28, %c1 : index
    %36 = scf.if %35 -> (tensor<?x96xf32>) {
      %43 = tensor.empty(%34) : tensor<?x96xf32>
      %44 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%33 : tensor<?x96xf32>) outs(%43 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %44 : tensor<?x96xf32>
    } else {
      scf.yield %33 : tensor<?x96xf32>
    }
    %37 = arith.cmpi eq, %dim_7, %c1 : index
    %38 = scf.if %37 -> (tensor<?x1xf32>) {
      %43 = tensor.empty(%34) : tensor<?x1xf32>
      %44 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%27 : tensor<?x1xf32>) outs(%43 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %44 : tensor<?x1xf32>
    } else {
      scf.yield %27 : tensor<?x1xf32>
    }
    %39 = tensor.empty(%34) : tensor<?x96xf32>
    %40 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%36, %38 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%39 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %43 = arith.mulf %in, %in_13 : f32
      linalg.yield %43 : f32
    } -> tensor<?x96xf32>
    %expanded_11 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %41 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%40, %expanded_11 : tensor<?x96xf32>, tensor<1x96xf32>) outs(%39 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %43 = arith.mulf %in, %in_13 : f32
      linalg.yield %43 : f32
    } -> tensor<?x96xf32>
    %expanded_12 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %42 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%41, %expanded_12 : tensor<?x96xf32>, tensor<1x96xf32>) outs(%39 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %43 = arith.addf %in, %in_13 : f32
      linalg.yield %43 : f32
    } -> tensor<?x96xf32>
    return %42 : tensor<?x96xf32>
  }
}
// -----
// layernorm bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
#map3 = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<7x96xbf16>, %arg1: tensor<96xbf16>, %arg2: tensor<96xbf16>) -> tensor<7x96xbf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant dense<0.010416666666666666> : tensor<1x1xf64>
    %cst_2 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %0 = tensor.empty() : tensor<7x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x96xbf16>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %28 = arith.extf %in : bf16 to f32
      linalg.yield %28 : f32
    } -> tensor<7x96xf32>
    %2 = tensor.empty() : tensor<7x96xf64>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<7x96xf32>) outs(%2 : tensor<7x96xf64>) {
    ^bb0(%in: f32, %out: f64):
      %28 = arith.extf %in : f32 to f64
      linalg.yield %28 : f64
    } -> tensor<7x96xf64>
    %4 = tensor.empty() : tensor<7xf64>
    %5 = linalg.fill ins(%cst_0 : f64) outs(%4 : tensor<7xf64>) -> tensor<7xf64>
    %reduced = linalg.reduce ins(%3 : tensor<7x96xf64>) outs(%5 : tensor<7xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %28 = arith.addf %in, %init : f64
        linalg.yield %28 : f64
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf64> into tensor<7x1xf64>
    %6 = tensor.empty() : tensor<7x1xf64>
    %7 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<7x1xf64>, tensor<1x1xf64>) outs(%6 : tensor<7x1xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %28 = arith.mulf %in, %in_10 : f64
      linalg.yield %28 : f64
    } -> tensor<7x1xf64>
    %8 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %7 : tensor<7x96xf64>, tensor<7x1xf64>) outs(%2 : tensor<7x96xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %28 = arith.subf %in, %in_10 : f64
      linalg.yield %28 : f64
    } -> tensor<7x96xf64>
    %9 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%8, %8 : tensor<7x96xf64>, tensor<7x96xf64>) outs(%2 : tensor<7x96xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %28 = arith.mulf %in, %in_10 : f64
      linalg.yield %28 : f64
    } -> tensor<7x96xf64>
    %reduced_4 = linalg.reduce ins(%9 : tensor<7x96xf64>) outs(%5 : tensor<7xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %28 = arith.addf %in, %init : f64
        linalg.yield %28 : f64
      }
    %expanded_5 = tensor.expand_shape %reduced_4 [[0, 1]] output_shape [7, 1] : tensor<7xf64> into tensor<7x1xf64>
    %10 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_5, %cst_1 : tensor<7x1xf64>, tensor<1x1xf64>) outs(%6 : tensor<7x1xf64>) {
    ^bb0(%in: f64, %in_10: f64, %out: f64):
      %28 = arith.mulf %in, %in_10 : f64
      linalg.yield %28 : f64
    } -> tensor<7x1xf64>
    %11 = tensor.empty() : tensor<7x1xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<7x1xf64>) outs(%11 : tensor<7x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %28 = arith.truncf %in : f64 to f32
      linalg.yield %28 : f32
    } -> tensor<7x1xf32>
    %13 = tensor.empty() : tensor<7xf32>
    %14 = linalg.fill ins(%cst : f32) outs(%13 : tensor<7xf32>) -> tensor<7xf32>
    %reduced_6 = linalg.reduce ins(%1 : tensor<7x96xf32>) outs(%14 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %28 = arith.addf %in, %init : f32
        linalg.yield %28 : f32
      }
    %expanded_7 = tensor.expand_shape %reduced_6 [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_7, %cst_2 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%11 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %28 = arith.mulf %in, %in_10 : f32
      linalg.yield %28 : f32
    } -> tensor<7x1xf32>
    %16 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%12, %cst_3 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%11 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %28 = arith.addf %in, %in_10 : f32
      linalg.yield %28 : f32
    } -> tensor<7x1xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%16 : tensor<7x1xf32>) outs(%11 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %28 = math.rsqrt %in : f32
      linalg.yield %28 : f32
    } -> tensor<7x1xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %15 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %28 = arith.subf %in, %in_10 : f32
      linalg.yield %28 : f32
    } -> tensor<7x96xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%18, %17 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %28 = arith.mulf %in, %in_10 : f32
      linalg.yield %28 : f32
    } -> tensor<7x96xf32>
    %expanded_8 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xbf16> into tensor<1x96xbf16>
    %20 = tensor.empty() : tensor<1x96xf32>
    %21 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_8 : tensor<1x96xbf16>) outs(%20 : tensor<1x96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %28 = arith.extf %in : bf16 to f32
      linalg.yield %28 : f32
    } -> tensor<1x96xf32>
    %22 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%19, %21 : tensor<7x96xf32>, tensor<1x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %28 = arith.mulf %in, %in_10 : f32
      linalg.yield %28 : f32
    } -> tensor<7x96xf32>
    %23 = tensor.empty() : tensor<96xf32>
    %24 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%arg2 : tensor<96xbf16>) outs(%23 : tensor<96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %28 = arith.extf %in : bf16 to f32
      linalg.yield %28 : f32
    } -> tensor<96xf32>
    %expanded_9 = tensor.expand_shape %24 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%22, %expanded_9 : tensor<7x96xf32>, tensor<1x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_10: f32, %out: f32):
      %28 = arith.addf %in, %in_10 : f32
      linalg.yield %28 : f32
    } -> tensor<7x96xf32>
    %26 = tensor.empty() : tensor<7x96xbf16>
    %27 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%25 : tensor<7x96xf32>) outs(%26 : tensor<7x96xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %28 = arith.truncf %in : f32 to bf16
      linalg.yield %28 : bf16
    } -> tensor<7x96xbf16>
    return %27 : tensor<7x96xbf16>
  }
}
// -----
// layernorm f16 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
#map3 = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<?x96xf16>, %arg1: tensor<96xf16>, %arg2: tensor<96xf16>) -> tensor<?x96xf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant dense<0.010416666666666666> : tensor<1x1xf64>
    %cst_2 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf16>
    %0 = tensor.empty(%dim) : tensor<?x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f16, %out: f32):
      %51 = arith.extf %in : f16 to f32
      linalg.yield %51 : f32
    } -> tensor<?x96xf32>
    %2 = tensor.empty(%dim) : tensor<?x96xf64>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<?x96xf32>) outs(%2 : tensor<?x96xf64>) {
    ^bb0(%in: f32, %out: f64):
      %51 = arith.extf %in : f32 to f64
      linalg.yield %51 : f64
    } -> tensor<?x96xf64>
    %4 = tensor.empty(%dim) : tensor<?xf64>
    %5 = linalg.fill ins(%cst_0 : f64) outs(%4 : tensor<?xf64>) -> tensor<?xf64>
    %reduced = linalg.reduce ins(%3 : tensor<?x96xf64>) outs(%5 : tensor<?xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %51 = arith.addf %in, %init : f64
        linalg.yield %51 : f64
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf64> into tensor<?x1xf64>
    %dim_4 = tensor.dim %expanded, %c0 : tensor<?x1xf64>
    %6 = tensor.empty(%dim_4) : tensor<?x1xf64>
    %7 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<?x1xf64>, tensor<1x1xf64>) outs(%6 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %51 = arith.mulf %in, %in_13 : f64
      linalg.yield %51 : f64
    } -> tensor<?x1xf64>
    %8 = arith.maxui %dim, %dim_4 : index
    %9 = arith.cmpi eq, %dim, %c1 : index
    %10 = scf.if %9 -> (tensor<?x96xf64>) {
      %51 = tensor.empty(%8) : tensor<?x96xf64>
      %52 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<?x96xf64>) outs(%51 : tensor<?x96xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x96xf64>
      scf.yield %52 : tensor<?x96xf64>
    } else {
      scf.yield %3 : tensor<?x96xf64>
    }
    %11 = arith.cmpi eq, %dim_4, %c1 : index
    %12 = scf.if %11 -> (tensor<?x1xf64>) {
      %51 = tensor.empty(%8) : tensor<?x1xf64>
      %52 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%7 : tensor<?x1xf64>) outs(%51 : tensor<?x1xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x1xf64>
      scf.yield %52 : tensor<?x1xf64>
    } else {
      scf.yield %7 : tensor<?x1xf64>
    }
    %13 = tensor.empty(%8) : tensor<?x96xf64>
    %14 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%10, %12 : tensor<?x96xf64>, tensor<?x1xf64>) outs(%13 : tensor<?x96xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %51 = arith.subf %in, %in_13 : f64
      linalg.yield %51 : f64
    } -> tensor<?x96xf64>
    %15 = arith.cmpi eq, %8, %c1 : index
    %16 = scf.if %15 -> (tensor<?x96xf64>) {
      %51 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%14 : tensor<?x96xf64>) outs(%13 : tensor<?x96xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x96xf64>
      scf.yield %51 : tensor<?x96xf64>
    } else {
      scf.yield %14 : tensor<?x96xf64>
    }
    %17 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%16, %16 : tensor<?x96xf64>, tensor<?x96xf64>) outs(%13 : tensor<?x96xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %51 = arith.mulf %in, %in_13 : f64
      linalg.yield %51 : f64
    } -> tensor<?x96xf64>
    %18 = tensor.empty(%8) : tensor<?xf64>
    %19 = linalg.fill ins(%cst_0 : f64) outs(%18 : tensor<?xf64>) -> tensor<?xf64>
    %reduced_5 = linalg.reduce ins(%17 : tensor<?x96xf64>) outs(%19 : tensor<?xf64>) dimensions = [1] 
      (%in: f64, %init: f64) {
        %51 = arith.addf %in, %init : f64
        linalg.yield %51 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced_5 [[0, 1]] output_shape [%8, 1] : tensor<?xf64> into tensor<?x1xf64>
    %dim_7 = tensor.dim %expanded_6, %c0 : tensor<?x1xf64>
    %20 = tensor.empty(%dim_7) : tensor<?x1xf64>
    %21 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_6, %cst_1 : tensor<?x1xf64>, tensor<1x1xf64>) outs(%20 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %51 = arith.mulf %in, %in_13 : f64
      linalg.yield %51 : f64
    } -> tensor<?x1xf64>
    %22 = tensor.empty(%dim_7) : tensor<?x1xf32>
    %23 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%21 : tensor<?x1xf64>) outs(%22 : tensor<?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %51 = arith.truncf %in : f64 to f32
      linalg.yield %51 : f32
    } -> tensor<?x1xf32>
    %24 = tensor.empty(%dim) : tensor<?xf32>
    %25 = linalg.fill ins(%cst : f32) outs(%24 : tensor<?xf32>) -> tensor<?xf32>
    %reduced_8 = linalg.reduce ins(%1 : tensor<?x96xf32>) outs(%25 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %51 = arith.addf %in, %init : f32
        linalg.yield %51 : f32
      }
    %expanded_9 = tensor.expand_shape %reduced_8 [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_10 = tensor.dim %expanded_9, %c0 : tensor<?x1xf32>
    %26 = tensor.empty(%dim_10) : tensor<?x1xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_9, %cst_2 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%26 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %51 = arith.mulf %in, %in_13 : f32
      linalg.yield %51 : f32
    } -> tensor<?x1xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%23, %cst_3 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%22 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %51 = arith.addf %in, %in_13 : f32
      linalg.yield %51 : f32
    } -> tensor<?x1xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%28 : tensor<?x1xf32>) outs(%22 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %51 = math.rsqrt %in : f32
      linalg.yield %51 : f32
    } -> tensor<?x1xf32>
    %30 = arith.maxui %dim, %dim_10 : index
    %31 = scf.if %9 -> (tensor<?x96xf32>) {
      %51 = tensor.empty(%30) : tensor<?x96xf32>
      %52 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<?x96xf32>) outs(%51 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %52 : tensor<?x96xf32>
    } else {
      scf.yield %1 : tensor<?x96xf32>
    }
    %32 = arith.cmpi eq, %dim_10, %c1 : index
    %33 = scf.if %32 -> (tensor<?x1xf32>) {
      %51 = tensor.empty(%30) : tensor<?x1xf32>
      %52 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%27 : tensor<?x1xf32>) outs(%51 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %52 : tensor<?x1xf32>
    } else {
      scf.yield %27 : tensor<?x1xf32>
    }
    %34 = tensor.empty(%30) : tensor<?x96xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%31, %33 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%34 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %51 = arith.subf %in, %in_13 : f32
      linalg.yield %51 : f32
    } -> tensor<?x96xf32>
    %36 = arith.maxui %30, %dim_7 : index
    %37 = arith.cmpi eq, %30, %c1 : index
    %38 = scf.if %37 -> (tensor<?x96xf32>) {
      %51 = tensor.empty(%36) : tensor<?x96xf32>
      %52 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%35 : tensor<?x96xf32>) outs(%51 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %52 : tensor<?x96xf32>
    } else {
      scf.yield %35 : tensor<?x96xf32>
    }
    %39 = arith.cmpi eq, %dim_7, %c1 : index
    %40 = scf.if %39 -> (tensor<?x1xf32>) {
      %51 = tensor.empty(%36) : tensor<?x1xf32>
      %52 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%29 : tensor<?x1xf32>) outs(%51 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %52 : tensor<?x1xf32>
    } else {
      scf.yield %29 : tensor<?x1xf32>
    }
    %41 = tensor.empty(%36) : tensor<?x96xf32>
    %42 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%38, %40 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%41 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %51 = arith.mulf %in, %in_13 : f32
      linalg.yield %51 : f32
    } -> tensor<?x96xf32>
    %expanded_11 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf16> into tensor<1x96xf16>
    %43 = tensor.empty() : tensor<1x96xf32>
    %44 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_11 : tensor<1x96xf16>) outs(%43 : tensor<1x96xf32>) {
    ^bb0(%in: f16, %out: f32):
      %51 = arith.extf %in : f16 to f32
      linalg.yield %51 : f32
    } -> tensor<1x96xf32>
    %45 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%42, %44 : tensor<?x96xf32>, tensor<1x96xf32>) outs(%41 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %51 = arith.mulf %in, %in_13 : f32
      linalg.yield %51 : f32
    } -> tensor<?x96xf32>
    %46 = tensor.empty() : tensor<96xf32>
    %47 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%arg2 : tensor<96xf16>) outs(%46 : tensor<96xf32>) {
    ^bb0(%in: f16, %out: f32):
      %51 = arith.extf %in : f16 to f32
      linalg.yield %51 : f32
    } -> tensor<96xf32>
    %expanded_12 = tensor.expand_shape %47 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %48 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%45, %expanded_12 : tensor<?x96xf32>, tensor<1x96xf32>) outs(%41 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %51 = arith.addf %in, %in_13 : f32
      linalg.yield %51 : f32
    } -> tensor<?x96xf32>
    %49 = tensor.empty(%36) : tensor<?x96xf16>
    %50 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%48 : tensor<?x96xf32>) outs(%49 : tensor<?x96xf16>) {
    ^bb0(%in: f32, %out: f16):
      %51 = arith.truncf %in : f32 to f16
      linalg.yield %51 : f16
    } -> tensor<?x96xf16>
    return %50 : tensor<?x96xf16>
  }
}
// -----
// layernorm.spelled f32 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
#map3 = affine_map<(d0, d1) -> (0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<7x96xf32> {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_2 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %cst_4 = arith.constant dense<5.000000e-01> : tensor<1x1xf32>
    %0 = tensor.empty() : tensor<7xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%arg0 : tensor<7x96xf32>) outs(%1 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %14 = arith.addf %in, %init : f32
        linalg.yield %14 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %2 = tensor.empty() : tensor<7x1xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%2 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = arith.mulf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x1xf32>
    %4 = tensor.empty() : tensor<7x96xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %3 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%4 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = arith.subf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x96xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%5, %cst_2 : tensor<7x96xf32>, tensor<1x1xf32>) outs(%4 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = math.powf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x96xf32>
    %reduced_5 = linalg.reduce ins(%6 : tensor<7x96xf32>) outs(%1 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %14 = arith.addf %in, %init : f32
        linalg.yield %14 : f32
      }
    %expanded_6 = tensor.expand_shape %reduced_5 [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_6, %cst_1 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%2 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = arith.mulf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%7, %cst_3 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%2 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = arith.addf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x1xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%8, %cst_4 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%2 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = math.powf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x1xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<7x1xf32>) outs(%2 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %14 = arith.divf %cst, %in : f32
      linalg.yield %14 : f32
    } -> tensor<7x1xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%5, %10 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%4 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = arith.mulf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x96xf32>
    %expanded_7 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %12 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_7, %11 : tensor<1x96xf32>, tensor<7x96xf32>) outs(%4 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = arith.mulf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x96xf32>
    %expanded_8 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %13 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_8, %12 : tensor<1x96xf32>, tensor<7x96xf32>) outs(%4 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %14 = arith.addf %in, %in_9 : f32
      linalg.yield %14 : f32
    } -> tensor<7x96xf32>
    return %13 : tensor<7x96xf32>
  }
}
// -----
// layernorm.spelled f32 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
#map3 = affine_map<(d0, d1) -> (0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<?x96xf32> {
    %cst = arith.constant 1.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_2 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %cst_4 = arith.constant dense<5.000000e-01> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf32>
    %0 = tensor.empty(%dim) : tensor<?xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%arg0 : tensor<?x96xf32>) outs(%1 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %28 = arith.addf %in, %init : f32
        linalg.yield %28 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_5 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %2 = tensor.empty(%dim_5) : tensor<?x1xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%2 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = arith.mulf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x1xf32>
    %4 = arith.maxui %dim, %dim_5 : index
    %5 = arith.cmpi eq, %dim, %c1 : index
    %6 = scf.if %5 -> (tensor<?x96xf32>) {
      %28 = tensor.empty(%4) : tensor<?x96xf32>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%28 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %29 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %7 = arith.cmpi eq, %dim_5, %c1 : index
    %8 = scf.if %7 -> (tensor<?x1xf32>) {
      %28 = tensor.empty(%4) : tensor<?x1xf32>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<?x1xf32>) outs(%28 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %29 : tensor<?x1xf32>
    } else {
      scf.yield %3 : tensor<?x1xf32>
    }
    %9 = tensor.empty(%4) : tensor<?x96xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %8 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%9 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = arith.subf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x96xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%10, %cst_2 : tensor<?x96xf32>, tensor<1x1xf32>) outs(%9 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = math.powf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x96xf32>
    %12 = tensor.empty(%4) : tensor<?xf32>
    %13 = linalg.fill ins(%cst_0 : f32) outs(%12 : tensor<?xf32>) -> tensor<?xf32>
    %reduced_6 = linalg.reduce ins(%11 : tensor<?x96xf32>) outs(%13 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %28 = arith.addf %in, %init : f32
        linalg.yield %28 : f32
      }
    %expanded_7 = tensor.expand_shape %reduced_6 [[0, 1]] output_shape [%4, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_8 = tensor.dim %expanded_7, %c0 : tensor<?x1xf32>
    %14 = tensor.empty(%dim_8) : tensor<?x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_7, %cst_1 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%14 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = arith.mulf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x1xf32>
    %16 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%15, %cst_3 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%14 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = arith.addf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x1xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%16, %cst_4 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%14 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = math.powf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x1xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%17 : tensor<?x1xf32>) outs(%14 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %28 = arith.divf %cst, %in : f32
      linalg.yield %28 : f32
    } -> tensor<?x1xf32>
    %19 = arith.maxui %4, %dim_8 : index
    %20 = arith.cmpi eq, %4, %c1 : index
    %21 = scf.if %20 -> (tensor<?x96xf32>) {
      %28 = tensor.empty(%19) : tensor<?x96xf32>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<?x96xf32>) outs(%28 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %29 : tensor<?x96xf32>
    } else {
      scf.yield %10 : tensor<?x96xf32>
    }
    %22 = arith.cmpi eq, %dim_8, %c1 : index
    %23 = scf.if %22 -> (tensor<?x1xf32>) {
      %28 = tensor.empty(%19) : tensor<?x1xf32>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%18 : tensor<?x1xf32>) outs(%28 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %29 : tensor<?x1xf32>
    } else {
      scf.yield %18 : tensor<?x1xf32>
    }
    %24 = tensor.empty(%19) : tensor<?x96xf32>
    %25 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%21, %23 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%24 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = arith.mulf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x96xf32>
    %expanded_9 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_9, %25 : tensor<1x96xf32>, tensor<?x96xf32>) outs(%24 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = arith.mulf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x96xf32>
    %expanded_10 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_10, %26 : tensor<1x96xf32>, tensor<?x96xf32>) outs(%24 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_11: f32, %out: f32):
      %28 = arith.addf %in, %in_11 : f32
      linalg.yield %28 : f32
    } -> tensor<?x96xf32>
    return %27 : tensor<?x96xf32>
  }
}
// -----
// layernorm.spelled bf16 static
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1) -> (d0, 0)>
#map4 = affine_map<(d0, d1) -> (0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xbf16>, %arg1: tensor<96xbf16>, %arg2: tensor<96xbf16>) -> tensor<7x96xbf16> {
    %cst = arith.constant 1.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<1.043700e-02> : tensor<1x1xbf16>
    %cst_2 = arith.constant dense<2.000000e+00> : tensor<1x1xbf16>
    %cst_3 = arith.constant dense<1.001360e-05> : tensor<1x1xbf16>
    %cst_4 = arith.constant dense<5.000000e-01> : tensor<1x1xbf16>
    %0 = tensor.empty() : tensor<7xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%arg0 : tensor<7x96xbf16>) outs(%1 : tensor<7xf32>) dimensions = [1] 
      (%in: bf16, %init: f32) {
        %17 = arith.extf %in : bf16 to f32
        %18 = arith.addf %17, %init : f32
        linalg.yield %18 : f32
      }
    %2 = tensor.empty() : tensor<7xbf16>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%reduced : tensor<7xf32>) outs(%2 : tensor<7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %17 = arith.truncf %in : f32 to bf16
      linalg.yield %17 : bf16
    } -> tensor<7xbf16>
    %expanded = tensor.expand_shape %3 [[0, 1]] output_shape [7, 1] : tensor<7xbf16> into tensor<7x1xbf16>
    %4 = tensor.empty() : tensor<7x1xbf16>
    %5 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<7x1xbf16>, tensor<1x1xbf16>) outs(%4 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = arith.mulf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x1xbf16>
    %6 = tensor.empty() : tensor<7x96xbf16>
    %7 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0, %5 : tensor<7x96xbf16>, tensor<7x1xbf16>) outs(%6 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = arith.subf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x96xbf16>
    %8 = linalg.generic {indexing_maps = [#map1, #map4, #map1], iterator_types = ["parallel", "parallel"]} ins(%7, %cst_2 : tensor<7x96xbf16>, tensor<1x1xbf16>) outs(%6 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = math.powf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x96xbf16>
    %reduced_5 = linalg.reduce ins(%8 : tensor<7x96xbf16>) outs(%1 : tensor<7xf32>) dimensions = [1] 
      (%in: bf16, %init: f32) {
        %17 = arith.extf %in : bf16 to f32
        %18 = arith.addf %17, %init : f32
        linalg.yield %18 : f32
      }
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%reduced_5 : tensor<7xf32>) outs(%2 : tensor<7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %17 = arith.truncf %in : f32 to bf16
      linalg.yield %17 : bf16
    } -> tensor<7xbf16>
    %expanded_6 = tensor.expand_shape %9 [[0, 1]] output_shape [7, 1] : tensor<7xbf16> into tensor<7x1xbf16>
    %10 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded_6, %cst_1 : tensor<7x1xbf16>, tensor<1x1xbf16>) outs(%4 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = arith.mulf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x1xbf16>
    %11 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%10, %cst_3 : tensor<7x1xbf16>, tensor<1x1xbf16>) outs(%4 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = arith.addf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x1xbf16>
    %12 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%11, %cst_4 : tensor<7x1xbf16>, tensor<1x1xbf16>) outs(%4 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = math.powf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x1xbf16>
    %13 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%12 : tensor<7x1xbf16>) outs(%4 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %17 = arith.divf %cst, %in : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x1xbf16>
    %14 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel"]} ins(%7, %13 : tensor<7x96xbf16>, tensor<7x1xbf16>) outs(%6 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = arith.mulf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x96xbf16>
    %expanded_7 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xbf16> into tensor<1x96xbf16>
    %15 = linalg.generic {indexing_maps = [#map2, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded_7, %14 : tensor<1x96xbf16>, tensor<7x96xbf16>) outs(%6 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = arith.mulf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x96xbf16>
    %expanded_8 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 96] : tensor<96xbf16> into tensor<1x96xbf16>
    %16 = linalg.generic {indexing_maps = [#map2, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded_8, %15 : tensor<1x96xbf16>, tensor<7x96xbf16>) outs(%6 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_9: bf16, %out: bf16):
      %17 = arith.addf %in, %in_9 : bf16
      linalg.yield %17 : bf16
    } -> tensor<7x96xbf16>
    return %16 : tensor<7x96xbf16>
  }
}
// -----
// layernorm.spelled f16 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
#map3 = affine_map<(d0, d1) -> (0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf16>, %arg1: tensor<96xf16>, %arg2: tensor<96xf16>) -> tensor<?x96xf16> {
    %cst = arith.constant 1.000000e+00 : f16
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f16
    %cst_1 = arith.constant dense<1.041410e-02> : tensor<1x1xf16>
    %cst_2 = arith.constant dense<2.000000e+00> : tensor<1x1xf16>
    %cst_3 = arith.constant dense<1.001360e-05> : tensor<1x1xf16>
    %cst_4 = arith.constant dense<5.000000e-01> : tensor<1x1xf16>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf16>
    %0 = tensor.empty(%dim) : tensor<?xf16>
    %1 = linalg.fill ins(%cst_0 : f16) outs(%0 : tensor<?xf16>) -> tensor<?xf16>
    %reduced = linalg.reduce ins(%arg0 : tensor<?x96xf16>) outs(%1 : tensor<?xf16>) dimensions = [1] 
      (%in: f16, %init: f16) {
        %28 = arith.addf %in, %init : f16
        linalg.yield %28 : f16
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf16> into tensor<?x1xf16>
    %dim_5 = tensor.dim %expanded, %c0 : tensor<?x1xf16>
    %2 = tensor.empty(%dim_5) : tensor<?x1xf16>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<?x1xf16>, tensor<1x1xf16>) outs(%2 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = arith.mulf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x1xf16>
    %4 = arith.maxui %dim, %dim_5 : index
    %5 = arith.cmpi eq, %dim, %c1 : index
    %6 = scf.if %5 -> (tensor<?x96xf16>) {
      %28 = tensor.empty(%4) : tensor<?x96xf16>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%28 : tensor<?x96xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x96xf16>
      scf.yield %29 : tensor<?x96xf16>
    } else {
      scf.yield %arg0 : tensor<?x96xf16>
    }
    %7 = arith.cmpi eq, %dim_5, %c1 : index
    %8 = scf.if %7 -> (tensor<?x1xf16>) {
      %28 = tensor.empty(%4) : tensor<?x1xf16>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<?x1xf16>) outs(%28 : tensor<?x1xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x1xf16>
      scf.yield %29 : tensor<?x1xf16>
    } else {
      scf.yield %3 : tensor<?x1xf16>
    }
    %9 = tensor.empty(%4) : tensor<?x96xf16>
    %10 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %8 : tensor<?x96xf16>, tensor<?x1xf16>) outs(%9 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = arith.subf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x96xf16>
    %11 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%10, %cst_2 : tensor<?x96xf16>, tensor<1x1xf16>) outs(%9 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = math.powf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x96xf16>
    %12 = tensor.empty(%4) : tensor<?xf16>
    %13 = linalg.fill ins(%cst_0 : f16) outs(%12 : tensor<?xf16>) -> tensor<?xf16>
    %reduced_6 = linalg.reduce ins(%11 : tensor<?x96xf16>) outs(%13 : tensor<?xf16>) dimensions = [1] 
      (%in: f16, %init: f16) {
        %28 = arith.addf %in, %init : f16
        linalg.yield %28 : f16
      }
    %expanded_7 = tensor.expand_shape %reduced_6 [[0, 1]] output_shape [%4, 1] : tensor<?xf16> into tensor<?x1xf16>
    %dim_8 = tensor.dim %expanded_7, %c0 : tensor<?x1xf16>
    %14 = tensor.empty(%dim_8) : tensor<?x1xf16>
    %15 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_7, %cst_1 : tensor<?x1xf16>, tensor<1x1xf16>) outs(%14 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = arith.mulf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x1xf16>
    %16 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%15, %cst_3 : tensor<?x1xf16>, tensor<1x1xf16>) outs(%14 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = arith.addf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x1xf16>
    %17 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%16, %cst_4 : tensor<?x1xf16>, tensor<1x1xf16>) outs(%14 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = math.powf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x1xf16>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%17 : tensor<?x1xf16>) outs(%14 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %out: f16):
      %28 = arith.divf %cst, %in : f16
      linalg.yield %28 : f16
    } -> tensor<?x1xf16>
    %19 = arith.maxui %4, %dim_8 : index
    %20 = arith.cmpi eq, %4, %c1 : index
    %21 = scf.if %20 -> (tensor<?x96xf16>) {
      %28 = tensor.empty(%19) : tensor<?x96xf16>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<?x96xf16>) outs(%28 : tensor<?x96xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x96xf16>
      scf.yield %29 : tensor<?x96xf16>
    } else {
      scf.yield %10 : tensor<?x96xf16>
    }
    %22 = arith.cmpi eq, %dim_8, %c1 : index
    %23 = scf.if %22 -> (tensor<?x1xf16>) {
      %28 = tensor.empty(%19) : tensor<?x1xf16>
      %29 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%18 : tensor<?x1xf16>) outs(%28 : tensor<?x1xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x1xf16>
      scf.yield %29 : tensor<?x1xf16>
    } else {
      scf.yield %18 : tensor<?x1xf16>
    }
    %24 = tensor.empty(%19) : tensor<?x96xf16>
    %25 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%21, %23 : tensor<?x96xf16>, tensor<?x1xf16>) outs(%24 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = arith.mulf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x96xf16>
    %expanded_9 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf16> into tensor<1x96xf16>
    %26 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_9, %25 : tensor<1x96xf16>, tensor<?x96xf16>) outs(%24 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = arith.mulf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x96xf16>
    %expanded_10 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 96] : tensor<96xf16> into tensor<1x96xf16>
    %27 = linalg.generic {indexing_maps = [#map1, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_10, %26 : tensor<1x96xf16>, tensor<?x96xf16>) outs(%24 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_11: f16, %out: f16):
      %28 = arith.addf %in, %in_11 : f16
      linalg.yield %28 : f16
    } -> tensor<?x96xf16>
    return %27 : tensor<?x96xf16>
  }
}
// -----
// rmsnorm f32 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<7x96xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_1 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %0 = tensor.empty() : tensor<7x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg0 : tensor<7x96xf32>, tensor<7x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %10 = arith.mulf %in, %in_3 : f32
      linalg.yield %10 : f32
    } -> tensor<7x96xf32>
    %2 = tensor.empty() : tensor<7xf32>
    %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%1 : tensor<7x96xf32>) outs(%3 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %10 = arith.addf %in, %init : f32
        linalg.yield %10 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %4 = tensor.empty() : tensor<7x1xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_0 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%4 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %10 = arith.mulf %in, %in_3 : f32
      linalg.yield %10 : f32
    } -> tensor<7x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%5, %cst_1 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%4 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %10 = arith.addf %in, %in_3 : f32
      linalg.yield %10 : f32
    } -> tensor<7x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<7x1xf32>) outs(%4 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %10 = math.rsqrt %in : f32
      linalg.yield %10 : f32
    } -> tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %7 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %10 = arith.mulf %in, %in_3 : f32
      linalg.yield %10 : f32
    } -> tensor<7x96xf32>
    %expanded_2 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%8, %expanded_2 : tensor<7x96xf32>, tensor<1x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %10 = arith.mulf %in, %in_3 : f32
      linalg.yield %10 : f32
    } -> tensor<7x96xf32>
    return %9 : tensor<7x96xf32>
  }
}
// -----
// rmsnorm f32 dynamic
#map = affine_map<(d0, d1) -> (0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<?x96xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_1 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf32>
    %0 = arith.maxui %dim, %dim : index
    %1 = arith.cmpi eq, %dim, %c1 : index
    %2 = scf.if %1 -> (tensor<?x96xf32>) {
      %18 = tensor.empty(%0) : tensor<?x96xf32>
      %19 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%18 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %19 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %3 = tensor.empty(%0) : tensor<?x96xf32>
    %4 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%2, %2 : tensor<?x96xf32>, tensor<?x96xf32>) outs(%3 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %18 = arith.mulf %in, %in_4 : f32
      linalg.yield %18 : f32
    } -> tensor<?x96xf32>
    %5 = tensor.empty(%0) : tensor<?xf32>
    %6 = linalg.fill ins(%cst : f32) outs(%5 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%4 : tensor<?x96xf32>) outs(%6 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %18 = arith.addf %in, %init : f32
        linalg.yield %18 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%0, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_2 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %7 = tensor.empty(%dim_2) : tensor<?x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_0 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%7 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %18 = arith.mulf %in, %in_4 : f32
      linalg.yield %18 : f32
    } -> tensor<?x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel"]} ins(%8, %cst_1 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%7 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %18 = arith.addf %in, %in_4 : f32
      linalg.yield %18 : f32
    } -> tensor<?x1xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<?x1xf32>) outs(%7 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %18 = math.rsqrt %in : f32
      linalg.yield %18 : f32
    } -> tensor<?x1xf32>
    %11 = arith.maxui %dim, %dim_2 : index
    %12 = scf.if %1 -> (tensor<?x96xf32>) {
      %18 = tensor.empty(%11) : tensor<?x96xf32>
      %19 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%18 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %19 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %13 = arith.cmpi eq, %dim_2, %c1 : index
    %14 = scf.if %13 -> (tensor<?x1xf32>) {
      %18 = tensor.empty(%11) : tensor<?x1xf32>
      %19 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<?x1xf32>) outs(%18 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %19 : tensor<?x1xf32>
    } else {
      scf.yield %10 : tensor<?x1xf32>
    }
    %15 = tensor.empty(%11) : tensor<?x96xf32>
    %16 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%12, %14 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%15 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %18 = arith.mulf %in, %in_4 : f32
      linalg.yield %18 : f32
    } -> tensor<?x96xf32>
    %expanded_3 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel"]} ins(%16, %expanded_3 : tensor<?x96xf32>, tensor<1x96xf32>) outs(%15 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %18 = arith.mulf %in, %in_4 : f32
      linalg.yield %18 : f32
    } -> tensor<?x96xf32>
    return %17 : tensor<?x96xf32>
  }
}
// -----
// rmsnorm bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xbf16>, %arg1: tensor<96xbf16>, %arg2: tensor<96xbf16>) -> tensor<7x96xbf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<1.043700e-02> : tensor<1x1xbf16>
    %cst_1 = arith.constant dense<1.001360e-05> : tensor<1x1xbf16>
    %0 = tensor.empty() : tensor<7x96xbf16>
    %1 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg0 : tensor<7x96xbf16>, tensor<7x96xbf16>) outs(%0 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_3: bf16, %out: bf16):
      %12 = arith.mulf %in, %in_3 : bf16
      linalg.yield %12 : bf16
    } -> tensor<7x96xbf16>
    %2 = tensor.empty() : tensor<7xf32>
    %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%1 : tensor<7x96xbf16>) outs(%3 : tensor<7xf32>) dimensions = [1] 
      (%in: bf16, %init: f32) {
        %12 = arith.extf %in : bf16 to f32
        %13 = arith.addf %12, %init : f32
        linalg.yield %13 : f32
      }
    %4 = tensor.empty() : tensor<7xbf16>
    %5 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%reduced : tensor<7xf32>) outs(%4 : tensor<7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %12 = arith.truncf %in : f32 to bf16
      linalg.yield %12 : bf16
    } -> tensor<7xbf16>
    %expanded = tensor.expand_shape %5 [[0, 1]] output_shape [7, 1] : tensor<7xbf16> into tensor<7x1xbf16>
    %6 = tensor.empty() : tensor<7x1xbf16>
    %7 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_0 : tensor<7x1xbf16>, tensor<1x1xbf16>) outs(%6 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %in_3: bf16, %out: bf16):
      %12 = arith.mulf %in, %in_3 : bf16
      linalg.yield %12 : bf16
    } -> tensor<7x1xbf16>
    %8 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%7, %cst_1 : tensor<7x1xbf16>, tensor<1x1xbf16>) outs(%6 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %in_3: bf16, %out: bf16):
      %12 = arith.addf %in, %in_3 : bf16
      linalg.yield %12 : bf16
    } -> tensor<7x1xbf16>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<7x1xbf16>) outs(%6 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %12 = math.rsqrt %in : bf16
      linalg.yield %12 : bf16
    } -> tensor<7x1xbf16>
    %10 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %9 : tensor<7x96xbf16>, tensor<7x1xbf16>) outs(%0 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_3: bf16, %out: bf16):
      %12 = arith.mulf %in, %in_3 : bf16
      linalg.yield %12 : bf16
    } -> tensor<7x96xbf16>
    %expanded_2 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xbf16> into tensor<1x96xbf16>
    %11 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%10, %expanded_2 : tensor<7x96xbf16>, tensor<1x96xbf16>) outs(%0 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_3: bf16, %out: bf16):
      %12 = arith.mulf %in, %in_3 : bf16
      linalg.yield %12 : bf16
    } -> tensor<7x96xbf16>
    return %11 : tensor<7x96xbf16>
  }
}
// -----
// rmsnorm f16 dynamic
#map = affine_map<(d0, d1) -> (0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf16>, %arg1: tensor<96xf16>, %arg2: tensor<96xf16>) -> tensor<?x96xf16> {
    %cst = arith.constant 0.000000e+00 : f16
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant dense<1.041410e-02> : tensor<1x1xf16>
    %cst_1 = arith.constant dense<1.001360e-05> : tensor<1x1xf16>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf16>
    %0 = arith.maxui %dim, %dim : index
    %1 = arith.cmpi eq, %dim, %c1 : index
    %2 = scf.if %1 -> (tensor<?x96xf16>) {
      %18 = tensor.empty(%0) : tensor<?x96xf16>
      %19 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%18 : tensor<?x96xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x96xf16>
      scf.yield %19 : tensor<?x96xf16>
    } else {
      scf.yield %arg0 : tensor<?x96xf16>
    }
    %3 = tensor.empty(%0) : tensor<?x96xf16>
    %4 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%2, %2 : tensor<?x96xf16>, tensor<?x96xf16>) outs(%3 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_4: f16, %out: f16):
      %18 = arith.mulf %in, %in_4 : f16
      linalg.yield %18 : f16
    } -> tensor<?x96xf16>
    %5 = tensor.empty(%0) : tensor<?xf16>
    %6 = linalg.fill ins(%cst : f16) outs(%5 : tensor<?xf16>) -> tensor<?xf16>
    %reduced = linalg.reduce ins(%4 : tensor<?x96xf16>) outs(%6 : tensor<?xf16>) dimensions = [1] 
      (%in: f16, %init: f16) {
        %18 = arith.addf %in, %init : f16
        linalg.yield %18 : f16
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%0, 1] : tensor<?xf16> into tensor<?x1xf16>
    %dim_2 = tensor.dim %expanded, %c0 : tensor<?x1xf16>
    %7 = tensor.empty(%dim_2) : tensor<?x1xf16>
    %8 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_0 : tensor<?x1xf16>, tensor<1x1xf16>) outs(%7 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %in_4: f16, %out: f16):
      %18 = arith.mulf %in, %in_4 : f16
      linalg.yield %18 : f16
    } -> tensor<?x1xf16>
    %9 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel"]} ins(%8, %cst_1 : tensor<?x1xf16>, tensor<1x1xf16>) outs(%7 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %in_4: f16, %out: f16):
      %18 = arith.addf %in, %in_4 : f16
      linalg.yield %18 : f16
    } -> tensor<?x1xf16>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<?x1xf16>) outs(%7 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %out: f16):
      %18 = math.rsqrt %in : f16
      linalg.yield %18 : f16
    } -> tensor<?x1xf16>
    %11 = arith.maxui %dim, %dim_2 : index
    %12 = scf.if %1 -> (tensor<?x96xf16>) {
      %18 = tensor.empty(%11) : tensor<?x96xf16>
      %19 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%18 : tensor<?x96xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x96xf16>
      scf.yield %19 : tensor<?x96xf16>
    } else {
      scf.yield %arg0 : tensor<?x96xf16>
    }
    %13 = arith.cmpi eq, %dim_2, %c1 : index
    %14 = scf.if %13 -> (tensor<?x1xf16>) {
      %18 = tensor.empty(%11) : tensor<?x1xf16>
      %19 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<?x1xf16>) outs(%18 : tensor<?x1xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x1xf16>
      scf.yield %19 : tensor<?x1xf16>
    } else {
      scf.yield %10 : tensor<?x1xf16>
    }
    %15 = tensor.empty(%11) : tensor<?x96xf16>
    %16 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%12, %14 : tensor<?x96xf16>, tensor<?x1xf16>) outs(%15 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_4: f16, %out: f16):
      %18 = arith.mulf %in, %in_4 : f16
      linalg.yield %18 : f16
    } -> tensor<?x96xf16>
    %expanded_3 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf16> into tensor<1x96xf16>
    %17 = linalg.generic {indexing_maps = [#map1, #map, #map1], iterator_types = ["parallel", "parallel"]} ins(%16, %expanded_3 : tensor<?x96xf16>, tensor<1x96xf16>) outs(%15 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_4: f16, %out: f16):
      %18 = arith.mulf %in, %in_4 : f16
      linalg.yield %18 : f16
    } -> tensor<?x96xf16>
    return %17 : tensor<?x96xf16>
  }
}
// -----
// rmsnorm.llama f32 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<7x96xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_1 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_2 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %0 = tensor.empty() : tensor<7x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %cst_0 : tensor<7x96xf32>, tensor<1x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %10 = math.powf %in, %in_4 : f32
      linalg.yield %10 : f32
    } -> tensor<7x96xf32>
    %2 = tensor.empty() : tensor<7xf32>
    %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%1 : tensor<7x96xf32>) outs(%3 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %10 = arith.addf %in, %init : f32
        linalg.yield %10 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %4 = tensor.empty() : tensor<7x1xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%4 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %10 = arith.mulf %in, %in_4 : f32
      linalg.yield %10 : f32
    } -> tensor<7x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%5, %cst_2 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%4 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %10 = arith.addf %in, %in_4 : f32
      linalg.yield %10 : f32
    } -> tensor<7x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<7x1xf32>) outs(%4 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %10 = math.rsqrt %in : f32
      linalg.yield %10 : f32
    } -> tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %7 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %10 = arith.mulf %in, %in_4 : f32
      linalg.yield %10 : f32
    } -> tensor<7x96xf32>
    %expanded_3 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %9 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_3, %8 : tensor<1x96xf32>, tensor<7x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %10 = arith.mulf %in, %in_4 : f32
      linalg.yield %10 : f32
    } -> tensor<7x96xf32>
    return %9 : tensor<7x96xf32>
  }
}
// -----
// rmsnorm.llama f32 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<?x96xf32> {
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_1 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_2 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf32>
    %0 = tensor.empty(%dim) : tensor<?x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %cst_0 : tensor<?x96xf32>, tensor<1x1xf32>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %16 = math.powf %in, %in_5 : f32
      linalg.yield %16 : f32
    } -> tensor<?x96xf32>
    %2 = tensor.empty(%dim) : tensor<?xf32>
    %3 = linalg.fill ins(%cst : f32) outs(%2 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%1 : tensor<?x96xf32>) outs(%3 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %16 = arith.addf %in, %init : f32
        linalg.yield %16 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_3 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %4 = tensor.empty(%dim_3) : tensor<?x1xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%4 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %16 = arith.mulf %in, %in_5 : f32
      linalg.yield %16 : f32
    } -> tensor<?x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%5, %cst_2 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%4 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %16 = arith.addf %in, %in_5 : f32
      linalg.yield %16 : f32
    } -> tensor<?x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<?x1xf32>) outs(%4 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %16 = math.rsqrt %in : f32
      linalg.yield %16 : f32
    } -> tensor<?x1xf32>
    %8 = arith.maxui %dim, %dim_3 : index
    %9 = arith.cmpi eq, %dim, %c1 : index
    %10 = scf.if %9 -> (tensor<?x96xf32>) {
      %16 = tensor.empty(%8) : tensor<?x96xf32>
      %17 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%16 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %17 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %11 = arith.cmpi eq, %dim_3, %c1 : index
    %12 = scf.if %11 -> (tensor<?x1xf32>) {
      %16 = tensor.empty(%8) : tensor<?x1xf32>
      %17 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%7 : tensor<?x1xf32>) outs(%16 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %17 : tensor<?x1xf32>
    } else {
      scf.yield %7 : tensor<?x1xf32>
    }
    %13 = tensor.empty(%8) : tensor<?x96xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%10, %12 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%13 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %16 = arith.mulf %in, %in_5 : f32
      linalg.yield %16 : f32
    } -> tensor<?x96xf32>
    %expanded_4 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf32> into tensor<1x96xf32>
    %15 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_4, %14 : tensor<1x96xf32>, tensor<?x96xf32>) outs(%13 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %16 = arith.mulf %in, %in_5 : f32
      linalg.yield %16 : f32
    } -> tensor<?x96xf32>
    return %15 : tensor<?x96xf32>
  }
}
// -----
// rmsnorm.llama bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xbf16>, %arg1: tensor<96xbf16>, %arg2: tensor<96xbf16>) -> tensor<7x96xbf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_1 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_2 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %0 = tensor.empty() : tensor<7x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x96xbf16>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %13 = arith.extf %in : bf16 to f32
      linalg.yield %13 : f32
    } -> tensor<7x96xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %cst_0 : tensor<7x96xf32>, tensor<1x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %13 = math.powf %in, %in_4 : f32
      linalg.yield %13 : f32
    } -> tensor<7x96xf32>
    %3 = tensor.empty() : tensor<7xf32>
    %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%2 : tensor<7x96xf32>) outs(%4 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %13 = arith.addf %in, %init : f32
        linalg.yield %13 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %5 = tensor.empty() : tensor<7x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%5 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %13 = arith.mulf %in, %in_4 : f32
      linalg.yield %13 : f32
    } -> tensor<7x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %cst_2 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%5 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %13 = arith.addf %in, %in_4 : f32
      linalg.yield %13 : f32
    } -> tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%7 : tensor<7x1xf32>) outs(%5 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %13 = math.rsqrt %in : f32
      linalg.yield %13 : f32
    } -> tensor<7x1xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %8 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %13 = arith.mulf %in, %in_4 : f32
      linalg.yield %13 : f32
    } -> tensor<7x96xf32>
    %10 = tensor.empty() : tensor<7x96xbf16>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<7x96xf32>) outs(%10 : tensor<7x96xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %13 = arith.truncf %in : f32 to bf16
      linalg.yield %13 : bf16
    } -> tensor<7x96xbf16>
    %expanded_3 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xbf16> into tensor<1x96xbf16>
    %12 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_3, %11 : tensor<1x96xbf16>, tensor<7x96xbf16>) outs(%10 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_4: bf16, %out: bf16):
      %13 = arith.mulf %in, %in_4 : bf16
      linalg.yield %13 : bf16
    } -> tensor<7x96xbf16>
    return %12 : tensor<7x96xbf16>
  }
}
// -----
// rmsnorm.llama f16 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf16>, %arg1: tensor<96xf16>, %arg2: tensor<96xf16>) -> tensor<?x96xf16> {
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_1 = arith.constant dense<0.010416667> : tensor<1x1xf32>
    %cst_2 = arith.constant dense<9.99999974E-6> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf16>
    %0 = tensor.empty(%dim) : tensor<?x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f16, %out: f32):
      %19 = arith.extf %in : f16 to f32
      linalg.yield %19 : f32
    } -> tensor<?x96xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %cst_0 : tensor<?x96xf32>, tensor<1x1xf32>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %19 = math.powf %in, %in_5 : f32
      linalg.yield %19 : f32
    } -> tensor<?x96xf32>
    %3 = tensor.empty(%dim) : tensor<?xf32>
    %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%2 : tensor<?x96xf32>) outs(%4 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %19 = arith.addf %in, %init : f32
        linalg.yield %19 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_3 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %5 = tensor.empty(%dim_3) : tensor<?x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_1 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%5 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %19 = arith.mulf %in, %in_5 : f32
      linalg.yield %19 : f32
    } -> tensor<?x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %cst_2 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%5 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %19 = arith.addf %in, %in_5 : f32
      linalg.yield %19 : f32
    } -> tensor<?x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%7 : tensor<?x1xf32>) outs(%5 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = math.rsqrt %in : f32
      linalg.yield %19 : f32
    } -> tensor<?x1xf32>
    %9 = arith.maxui %dim, %dim_3 : index
    %10 = arith.cmpi eq, %dim, %c1 : index
    %11 = scf.if %10 -> (tensor<?x96xf32>) {
      %19 = tensor.empty(%9) : tensor<?x96xf32>
      %20 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<?x96xf32>) outs(%19 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %20 : tensor<?x96xf32>
    } else {
      scf.yield %1 : tensor<?x96xf32>
    }
    %12 = arith.cmpi eq, %dim_3, %c1 : index
    %13 = scf.if %12 -> (tensor<?x1xf32>) {
      %19 = tensor.empty(%9) : tensor<?x1xf32>
      %20 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<?x1xf32>) outs(%19 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %20 : tensor<?x1xf32>
    } else {
      scf.yield %8 : tensor<?x1xf32>
    }
    %14 = tensor.empty(%9) : tensor<?x96xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%11, %13 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%14 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %19 = arith.mulf %in, %in_5 : f32
      linalg.yield %19 : f32
    } -> tensor<?x96xf32>
    %16 = tensor.empty(%9) : tensor<?x96xf16>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%15 : tensor<?x96xf32>) outs(%16 : tensor<?x96xf16>) {
    ^bb0(%in: f32, %out: f16):
      %19 = arith.truncf %in : f32 to f16
      linalg.yield %19 : f16
    } -> tensor<?x96xf16>
    %expanded_4 = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 96] : tensor<96xf16> into tensor<1x96xf16>
    %18 = linalg.generic {indexing_maps = [#map2, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_4, %17 : tensor<1x96xf16>, tensor<?x96xf16>) outs(%16 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_5: f16, %out: f16):
      %19 = arith.mulf %in, %in_5 : f16
      linalg.yield %19 : f16
    } -> tensor<?x96xf16>
    return %18 : tensor<?x96xf16>
  }
}
// -----
// groupnorm f32 static
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (0, 0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (0, d1, 0, 0)>
module {
  func.func @main(%arg0: tensor<7x24x5x8xf32>, %arg1: tensor<24xf32>, %arg2: tensor<24xf32>) -> tensor<7x24x5x8xf32> {
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<0.00416666688> : tensor<1x1x1xf32>
    %cst_2 = arith.constant dense<0.0041666666666666666> : tensor<1x1x1xf64>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1x1xf32>
    %collapsed = tensor.collapse_shape %arg0 [[0], [1, 2, 3]] : tensor<7x24x5x8xf32> into tensor<7x960xf32>
    %expanded = tensor.expand_shape %collapsed [[0], [1, 2]] output_shape [7, 4, 240] : tensor<7x960xf32> into tensor<7x4x240xf32>
    %0 = tensor.empty() : tensor<7x4xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<7x4xf32>) -> tensor<7x4xf32>
    %reduced = linalg.reduce ins(%expanded : tensor<7x4x240xf32>) outs(%1 : tensor<7x4xf32>) dimensions = [2] 
      (%in: f32, %init: f32) {
        %22 = arith.addf %in, %init : f32
        linalg.yield %22 : f32
      }
    %expanded_4 = tensor.expand_shape %reduced [[0], [1, 2]] output_shape [7, 4, 1] : tensor<7x4xf32> into tensor<7x4x1xf32>
    %2 = tensor.empty() : tensor<7x4x1xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_4, %cst_1 : tensor<7x4x1xf32>, tensor<1x1x1xf32>) outs(%2 : tensor<7x4x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.mulf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<7x4x1xf32>
    %4 = tensor.empty() : tensor<7x4x240xf64>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<7x4x240xf32>) outs(%4 : tensor<7x4x240xf64>) {
    ^bb0(%in: f32, %out: f64):
      %22 = arith.extf %in : f32 to f64
      linalg.yield %22 : f64
    } -> tensor<7x4x240xf64>
    %6 = tensor.empty() : tensor<7x4xf64>
    %7 = linalg.fill ins(%cst : f64) outs(%6 : tensor<7x4xf64>) -> tensor<7x4xf64>
    %reduced_5 = linalg.reduce ins(%5 : tensor<7x4x240xf64>) outs(%7 : tensor<7x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %22 = arith.addf %in, %init : f64
        linalg.yield %22 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced_5 [[0], [1, 2]] output_shape [7, 4, 1] : tensor<7x4xf64> into tensor<7x4x1xf64>
    %8 = tensor.empty() : tensor<7x4x1xf64>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_6, %cst_2 : tensor<7x4x1xf64>, tensor<1x1x1xf64>) outs(%8 : tensor<7x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.mulf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<7x4x1xf64>
    %10 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5, %9 : tensor<7x4x240xf64>, tensor<7x4x1xf64>) outs(%4 : tensor<7x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.subf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<7x4x240xf64>
    %11 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %10 : tensor<7x4x240xf64>, tensor<7x4x240xf64>) outs(%4 : tensor<7x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.mulf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<7x4x240xf64>
    %reduced_7 = linalg.reduce ins(%11 : tensor<7x4x240xf64>) outs(%7 : tensor<7x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %22 = arith.addf %in, %init : f64
        linalg.yield %22 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1, 2]] output_shape [7, 4, 1] : tensor<7x4xf64> into tensor<7x4x1xf64>
    %12 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_2 : tensor<7x4x1xf64>, tensor<1x1x1xf64>) outs(%8 : tensor<7x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.mulf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<7x4x1xf64>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12 : tensor<7x4x1xf64>) outs(%2 : tensor<7x4x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %22 = arith.truncf %in : f64 to f32
      linalg.yield %22 : f32
    } -> tensor<7x4x1xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13, %cst_3 : tensor<7x4x1xf32>, tensor<1x1x1xf32>) outs(%2 : tensor<7x4x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.addf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<7x4x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14 : tensor<7x4x1xf32>) outs(%2 : tensor<7x4x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %22 = math.rsqrt %in : f32
      linalg.yield %22 : f32
    } -> tensor<7x4x1xf32>
    %16 = tensor.empty() : tensor<7x4x240xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded, %3 : tensor<7x4x240xf32>, tensor<7x4x1xf32>) outs(%16 : tensor<7x4x240xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.subf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<7x4x240xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17, %15 : tensor<7x4x240xf32>, tensor<7x4x1xf32>) outs(%16 : tensor<7x4x240xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.mulf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<7x4x240xf32>
    %collapsed_9 = tensor.collapse_shape %18 [[0], [1, 2]] : tensor<7x4x240xf32> into tensor<7x960xf32>
    %expanded_10 = tensor.expand_shape %collapsed_9 [[0], [1, 2, 3]] output_shape [7, 24, 5, 8] : tensor<7x960xf32> into tensor<7x24x5x8xf32>
    %expanded_11 = tensor.expand_shape %arg1 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf32> into tensor<1x24x1x1xf32>
    %19 = tensor.empty() : tensor<7x24x5x8xf32>
    %20 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_10, %expanded_11 : tensor<7x24x5x8xf32>, tensor<1x24x1x1xf32>) outs(%19 : tensor<7x24x5x8xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.mulf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<7x24x5x8xf32>
    %expanded_12 = tensor.expand_shape %arg2 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf32> into tensor<1x24x1x1xf32>
    %21 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%20, %expanded_12 : tensor<7x24x5x8xf32>, tensor<1x24x1x1xf32>) outs(%19 : tensor<7x24x5x8xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.addf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<7x24x5x8xf32>
    return %21 : tensor<7x24x5x8xf32>
  }
}
// -----
// groupnorm f32 dynamic
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (0, 0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (0, d1, 0, 0)>
module {
  func.func @main(%arg0: tensor<?x24x5x8xf32>, %arg1: tensor<24xf32>, %arg2: tensor<24xf32>) -> tensor<?x24x5x8xf32> {
    %cst = arith.constant 0.000000e+00 : f64
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c960 = arith.constant 960 : index
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant dense<0.00416666688> : tensor<1x1x1xf32>
    %cst_2 = arith.constant dense<0.0041666666666666666> : tensor<1x1x1xf64>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1x1xf32>
    %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2, 3]] : tensor<?x24x5x8xf32> into tensor<?xf32>
    %dim = tensor.dim %collapsed, %c0 : tensor<?xf32>
    %0 = arith.divsi %dim, %c960 : index
    %expanded = tensor.expand_shape %collapsed [[0, 1, 2]] output_shape [%0, 4, 240] : tensor<?xf32> into tensor<?x4x240xf32>
    %dim_4 = tensor.dim %expanded, %c0 : tensor<?x4x240xf32>
    %1 = tensor.empty(%dim_4) : tensor<?x4xf32>
    %2 = linalg.fill ins(%cst_0 : f32) outs(%1 : tensor<?x4xf32>) -> tensor<?x4xf32>
    %reduced = linalg.reduce ins(%expanded : tensor<?x4x240xf32>) outs(%2 : tensor<?x4xf32>) dimensions = [2] 
      (%in: f32, %init: f32) {
        %46 = arith.addf %in, %init : f32
        linalg.yield %46 : f32
      }
    %expanded_5 = tensor.expand_shape %reduced [[0], [1, 2]] output_shape [%dim_4, 4, 1] : tensor<?x4xf32> into tensor<?x4x1xf32>
    %dim_6 = tensor.dim %expanded_5, %c0 : tensor<?x4x1xf32>
    %3 = tensor.empty(%dim_6) : tensor<?x4x1xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_5, %cst_1 : tensor<?x4x1xf32>, tensor<1x1x1xf32>) outs(%3 : tensor<?x4x1xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %46 = arith.mulf %in, %in_19 : f32
      linalg.yield %46 : f32
    } -> tensor<?x4x1xf32>
    %5 = tensor.empty(%dim_4) : tensor<?x4x240xf64>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<?x4x240xf32>) outs(%5 : tensor<?x4x240xf64>) {
    ^bb0(%in: f32, %out: f64):
      %46 = arith.extf %in : f32 to f64
      linalg.yield %46 : f64
    } -> tensor<?x4x240xf64>
    %7 = tensor.empty(%dim_4) : tensor<?x4xf64>
    %8 = linalg.fill ins(%cst : f64) outs(%7 : tensor<?x4xf64>) -> tensor<?x4xf64>
    %reduced_7 = linalg.reduce ins(%6 : tensor<?x4x240xf64>) outs(%8 : tensor<?x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %46 = arith.addf %in, %init : f64
        linalg.yield %46 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1, 2]] output_shape [%dim_4, 4, 1] : tensor<?x4xf64> into tensor<?x4x1xf64>
    %dim_9 = tensor.dim %expanded_8, %c0 : tensor<?x4x1xf64>
    %9 = tensor.empty(%dim_9) : tensor<?x4x1xf64>
    %10 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_2 : tensor<?x4x1xf64>, tensor<1x1x1xf64>) outs(%9 : tensor<?x4x1xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.mulf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x1xf64>
    %11 = arith.maxui %dim_4, %dim_9 : index
    %12 = arith.cmpi eq, %dim_4, %c1 : index
    %13 = scf.if %12 -> (tensor<?x4x240xf64>) {
      %46 = tensor.empty(%11) : tensor<?x4x240xf64>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<?x4x240xf64>) outs(%46 : tensor<?x4x240xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x4x240xf64>
      scf.yield %47 : tensor<?x4x240xf64>
    } else {
      scf.yield %6 : tensor<?x4x240xf64>
    }
    %14 = arith.cmpi eq, %dim_9, %c1 : index
    %15 = scf.if %14 -> (tensor<?x4x1xf64>) {
      %46 = tensor.empty(%11) : tensor<?x4x1xf64>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10 : tensor<?x4x1xf64>) outs(%46 : tensor<?x4x1xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x4x1xf64>
      scf.yield %47 : tensor<?x4x1xf64>
    } else {
      scf.yield %10 : tensor<?x4x1xf64>
    }
    %16 = tensor.empty(%11) : tensor<?x4x240xf64>
    %17 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13, %15 : tensor<?x4x240xf64>, tensor<?x4x1xf64>) outs(%16 : tensor<?x4x240xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.subf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x240xf64>
    %18 = arith.cmpi eq, %11, %c1 : index
    %19 = scf.if %18 -> (tensor<?x4x240xf64>) {
      %46 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17 : tensor<?x4x240xf64>) outs(%16 : tensor<?x4x240xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x4x240xf64>
      scf.yield %46 : tensor<?x4x240xf64>
    } else {
      scf.yield %17 : tensor<?x4x240xf64>
    }
    %20 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19, %19 : tensor<?x4x240xf64>, tensor<?x4x240xf64>) outs(%16 : tensor<?x4x240xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.mulf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x240xf64>
    %21 = tensor.empty(%11) : tensor<?x4xf64>
    %22 = linalg.fill ins(%cst : f64) outs(%21 : tensor<?x4xf64>) -> tensor<?x4xf64>
    %reduced_10 = linalg.reduce ins(%20 : tensor<?x4x240xf64>) outs(%22 : tensor<?x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %46 = arith.addf %in, %init : f64
        linalg.yield %46 : f64
      }
    %expanded_11 = tensor.expand_shape %reduced_10 [[0], [1, 2]] output_shape [%11, 4, 1] : tensor<?x4xf64> into tensor<?x4x1xf64>
    %dim_12 = tensor.dim %expanded_11, %c0 : tensor<?x4x1xf64>
    %23 = tensor.empty(%dim_12) : tensor<?x4x1xf64>
    %24 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_11, %cst_2 : tensor<?x4x1xf64>, tensor<1x1x1xf64>) outs(%23 : tensor<?x4x1xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.mulf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x1xf64>
    %25 = tensor.empty(%dim_12) : tensor<?x4x1xf32>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<?x4x1xf64>) outs(%25 : tensor<?x4x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %46 = arith.truncf %in : f64 to f32
      linalg.yield %46 : f32
    } -> tensor<?x4x1xf32>
    %27 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26, %cst_3 : tensor<?x4x1xf32>, tensor<1x1x1xf32>) outs(%25 : tensor<?x4x1xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %46 = arith.addf %in, %in_19 : f32
      linalg.yield %46 : f32
    } -> tensor<?x4x1xf32>
    %28 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27 : tensor<?x4x1xf32>) outs(%25 : tensor<?x4x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %46 = math.rsqrt %in : f32
      linalg.yield %46 : f32
    } -> tensor<?x4x1xf32>
    %29 = arith.maxui %dim_4, %dim_6 : index
    %30 = scf.if %12 -> (tensor<?x4x240xf32>) {
      %46 = tensor.empty(%29) : tensor<?x4x240xf32>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<?x4x240xf32>) outs(%46 : tensor<?x4x240xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x4x240xf32>
      scf.yield %47 : tensor<?x4x240xf32>
    } else {
      scf.yield %expanded : tensor<?x4x240xf32>
    }
    %31 = arith.cmpi eq, %dim_6, %c1 : index
    %32 = scf.if %31 -> (tensor<?x4x1xf32>) {
      %46 = tensor.empty(%29) : tensor<?x4x1xf32>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4 : tensor<?x4x1xf32>) outs(%46 : tensor<?x4x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x4x1xf32>
      scf.yield %47 : tensor<?x4x1xf32>
    } else {
      scf.yield %4 : tensor<?x4x1xf32>
    }
    %33 = tensor.empty(%29) : tensor<?x4x240xf32>
    %34 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %32 : tensor<?x4x240xf32>, tensor<?x4x1xf32>) outs(%33 : tensor<?x4x240xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %46 = arith.subf %in, %in_19 : f32
      linalg.yield %46 : f32
    } -> tensor<?x4x240xf32>
    %35 = arith.maxui %29, %dim_12 : index
    %36 = arith.cmpi eq, %29, %c1 : index
    %37 = scf.if %36 -> (tensor<?x4x240xf32>) {
      %46 = tensor.empty(%35) : tensor<?x4x240xf32>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%34 : tensor<?x4x240xf32>) outs(%46 : tensor<?x4x240xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x4x240xf32>
      scf.yield %47 : tensor<?x4x240xf32>
    } else {
      scf.yield %34 : tensor<?x4x240xf32>
    }
    %38 = arith.cmpi eq, %dim_12, %c1 : index
    %39 = scf.if %38 -> (tensor<?x4x1xf32>) {
      %46 = tensor.empty(%35) : tensor<?x4x1xf32>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28 : tensor<?x4x1xf32>) outs(%46 : tensor<?x4x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x4x1xf32>
      scf.yield %47 : tensor<?x4x1xf32>
    } else {
      scf.yield %28 : tensor<?x4x1xf32>
    }
    %40 = tensor.empty(%35) : tensor<?x4x240xf32>
    %41 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%37, %39 : tensor<?x4x240xf32>, tensor<?x4x1xf32>) outs(%40 : tensor<?x4x240xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %46 = arith.mulf %in, %in_19 : f32
      linalg.yield %46 : f32
    } -> tensor<?x4x240xf32>
    %collapsed_13 = tensor.collapse_shape %41 [[0, 1, 2]] : tensor<?x4x240xf32> into tensor<?xf32>
    %dim_14 = tensor.dim %collapsed_13, %c0 : tensor<?xf32>
    %42 = arith.divsi %dim_14, %c960 : index
    %expanded_15 = tensor.expand_shape %collapsed_13 [[0, 1, 2, 3]] output_shape [%42, 24, 5, 8] : tensor<?xf32> into tensor<?x24x5x8xf32>
    %expanded_16 = tensor.expand_shape %arg1 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf32> into tensor<1x24x1x1xf32>
    %dim_17 = tensor.dim %expanded_15, %c0 : tensor<?x24x5x8xf32>
    %43 = tensor.empty(%dim_17) : tensor<?x24x5x8xf32>
    %44 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_15, %expanded_16 : tensor<?x24x5x8xf32>, tensor<1x24x1x1xf32>) outs(%43 : tensor<?x24x5x8xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %46 = arith.mulf %in, %in_19 : f32
      linalg.yield %46 : f32
    } -> tensor<?x24x5x8xf32>
    %expanded_18 = tensor.expand_shape %arg2 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf32> into tensor<1x24x1x1xf32>
    %45 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%44, %expanded_18 : tensor<?x24x5x8xf32>, tensor<1x24x1x1xf32>) outs(%43 : tensor<?x24x5x8xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %46 = arith.addf %in, %in_19 : f32
      linalg.yield %46 : f32
    } -> tensor<?x24x5x8xf32>
    return %45 : tensor<?x24x5x8xf32>
  }
}
// -----
// groupnorm bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (0, 0, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (0, d1, 0, 0)>
module {
  func.func @main(%arg0: tensor<7x24x5x8xbf16>, %arg1: tensor<24xbf16>, %arg2: tensor<24xbf16>) -> tensor<7x24x5x8xbf16> {
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<4.180910e-03> : tensor<1x1x1xbf16>
    %cst_2 = arith.constant dense<0.0041666666666666666> : tensor<1x1x1xf64>
    %cst_3 = arith.constant dense<1.001360e-05> : tensor<1x1x1xbf16>
    %collapsed = tensor.collapse_shape %arg0 [[0], [1, 2, 3]] : tensor<7x24x5x8xbf16> into tensor<7x960xbf16>
    %expanded = tensor.expand_shape %collapsed [[0], [1, 2]] output_shape [7, 4, 240] : tensor<7x960xbf16> into tensor<7x4x240xbf16>
    %0 = tensor.empty() : tensor<7x4xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<7x4xf32>) -> tensor<7x4xf32>
    %reduced = linalg.reduce ins(%expanded : tensor<7x4x240xbf16>) outs(%1 : tensor<7x4xf32>) dimensions = [2] 
      (%in: bf16, %init: f32) {
        %24 = arith.extf %in : bf16 to f32
        %25 = arith.addf %24, %init : f32
        linalg.yield %25 : f32
      }
    %2 = tensor.empty() : tensor<7x4xbf16>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%reduced : tensor<7x4xf32>) outs(%2 : tensor<7x4xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %24 = arith.truncf %in : f32 to bf16
      linalg.yield %24 : bf16
    } -> tensor<7x4xbf16>
    %expanded_4 = tensor.expand_shape %3 [[0], [1, 2]] output_shape [7, 4, 1] : tensor<7x4xbf16> into tensor<7x4x1xbf16>
    %4 = tensor.empty() : tensor<7x4x1xbf16>
    %5 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_4, %cst_1 : tensor<7x4x1xbf16>, tensor<1x1x1xbf16>) outs(%4 : tensor<7x4x1xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.mulf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<7x4x1xbf16>
    %6 = tensor.empty() : tensor<7x4x240xf64>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<7x4x240xbf16>) outs(%6 : tensor<7x4x240xf64>) {
    ^bb0(%in: bf16, %out: f64):
      %24 = arith.extf %in : bf16 to f64
      linalg.yield %24 : f64
    } -> tensor<7x4x240xf64>
    %8 = tensor.empty() : tensor<7x4xf64>
    %9 = linalg.fill ins(%cst : f64) outs(%8 : tensor<7x4xf64>) -> tensor<7x4xf64>
    %reduced_5 = linalg.reduce ins(%7 : tensor<7x4x240xf64>) outs(%9 : tensor<7x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %24 = arith.addf %in, %init : f64
        linalg.yield %24 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced_5 [[0], [1, 2]] output_shape [7, 4, 1] : tensor<7x4xf64> into tensor<7x4x1xf64>
    %10 = tensor.empty() : tensor<7x4x1xf64>
    %11 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_6, %cst_2 : tensor<7x4x1xf64>, tensor<1x1x1xf64>) outs(%10 : tensor<7x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.mulf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<7x4x1xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%7, %11 : tensor<7x4x240xf64>, tensor<7x4x1xf64>) outs(%6 : tensor<7x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.subf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<7x4x240xf64>
    %13 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12, %12 : tensor<7x4x240xf64>, tensor<7x4x240xf64>) outs(%6 : tensor<7x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.mulf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<7x4x240xf64>
    %reduced_7 = linalg.reduce ins(%13 : tensor<7x4x240xf64>) outs(%9 : tensor<7x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %24 = arith.addf %in, %init : f64
        linalg.yield %24 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1, 2]] output_shape [7, 4, 1] : tensor<7x4xf64> into tensor<7x4x1xf64>
    %14 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_2 : tensor<7x4x1xf64>, tensor<1x1x1xf64>) outs(%10 : tensor<7x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.mulf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<7x4x1xf64>
    %15 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14 : tensor<7x4x1xf64>) outs(%4 : tensor<7x4x1xbf16>) {
    ^bb0(%in: f64, %out: bf16):
      %24 = arith.truncf %in : f64 to bf16
      linalg.yield %24 : bf16
    } -> tensor<7x4x1xbf16>
    %16 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15, %cst_3 : tensor<7x4x1xbf16>, tensor<1x1x1xbf16>) outs(%4 : tensor<7x4x1xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.addf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<7x4x1xbf16>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%16 : tensor<7x4x1xbf16>) outs(%4 : tensor<7x4x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %24 = math.rsqrt %in : bf16
      linalg.yield %24 : bf16
    } -> tensor<7x4x1xbf16>
    %18 = tensor.empty() : tensor<7x4x240xbf16>
    %19 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded, %5 : tensor<7x4x240xbf16>, tensor<7x4x1xbf16>) outs(%18 : tensor<7x4x240xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.subf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<7x4x240xbf16>
    %20 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19, %17 : tensor<7x4x240xbf16>, tensor<7x4x1xbf16>) outs(%18 : tensor<7x4x240xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.mulf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<7x4x240xbf16>
    %collapsed_9 = tensor.collapse_shape %20 [[0], [1, 2]] : tensor<7x4x240xbf16> into tensor<7x960xbf16>
    %expanded_10 = tensor.expand_shape %collapsed_9 [[0], [1, 2, 3]] output_shape [7, 24, 5, 8] : tensor<7x960xbf16> into tensor<7x24x5x8xbf16>
    %expanded_11 = tensor.expand_shape %arg1 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xbf16> into tensor<1x24x1x1xbf16>
    %21 = tensor.empty() : tensor<7x24x5x8xbf16>
    %22 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_10, %expanded_11 : tensor<7x24x5x8xbf16>, tensor<1x24x1x1xbf16>) outs(%21 : tensor<7x24x5x8xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.mulf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<7x24x5x8xbf16>
    %expanded_12 = tensor.expand_shape %arg2 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xbf16> into tensor<1x24x1x1xbf16>
    %23 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22, %expanded_12 : tensor<7x24x5x8xbf16>, tensor<1x24x1x1xbf16>) outs(%21 : tensor<7x24x5x8xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.addf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<7x24x5x8xbf16>
    return %23 : tensor<7x24x5x8xbf16>
  }
}
// -----
// groupnorm f16 dynamic
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (0, 0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (0, d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (0, d1, 0, 0)>
module {
  func.func @main(%arg0: tensor<?x24x5x8xf16>, %arg1: tensor<24xf16>, %arg2: tensor<24xf16>) -> tensor<?x24x5x8xf16> {
    %cst = arith.constant 0.000000e+00 : f64
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant 0.000000e+00 : f16
    %c960 = arith.constant 960 : index
    %c0 = arith.constant 0 : index
    %cst_1 = arith.constant dense<4.165650e-03> : tensor<1x1x1xf16>
    %cst_2 = arith.constant dense<0.0041666666666666666> : tensor<1x1x1xf64>
    %cst_3 = arith.constant dense<1.001360e-05> : tensor<1x1x1xf16>
    %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2, 3]] : tensor<?x24x5x8xf16> into tensor<?xf16>
    %dim = tensor.dim %collapsed, %c0 : tensor<?xf16>
    %0 = arith.divsi %dim, %c960 : index
    %expanded = tensor.expand_shape %collapsed [[0, 1, 2]] output_shape [%0, 4, 240] : tensor<?xf16> into tensor<?x4x240xf16>
    %dim_4 = tensor.dim %expanded, %c0 : tensor<?x4x240xf16>
    %1 = tensor.empty(%dim_4) : tensor<?x4xf16>
    %2 = linalg.fill ins(%cst_0 : f16) outs(%1 : tensor<?x4xf16>) -> tensor<?x4xf16>
    %reduced = linalg.reduce ins(%expanded : tensor<?x4x240xf16>) outs(%2 : tensor<?x4xf16>) dimensions = [2] 
      (%in: f16, %init: f16) {
        %46 = arith.addf %in, %init : f16
        linalg.yield %46 : f16
      }
    %expanded_5 = tensor.expand_shape %reduced [[0], [1, 2]] output_shape [%dim_4, 4, 1] : tensor<?x4xf16> into tensor<?x4x1xf16>
    %dim_6 = tensor.dim %expanded_5, %c0 : tensor<?x4x1xf16>
    %3 = tensor.empty(%dim_6) : tensor<?x4x1xf16>
    %4 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_5, %cst_1 : tensor<?x4x1xf16>, tensor<1x1x1xf16>) outs(%3 : tensor<?x4x1xf16>) {
    ^bb0(%in: f16, %in_19: f16, %out: f16):
      %46 = arith.mulf %in, %in_19 : f16
      linalg.yield %46 : f16
    } -> tensor<?x4x1xf16>
    %5 = tensor.empty(%dim_4) : tensor<?x4x240xf64>
    %6 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<?x4x240xf16>) outs(%5 : tensor<?x4x240xf64>) {
    ^bb0(%in: f16, %out: f64):
      %46 = arith.extf %in : f16 to f64
      linalg.yield %46 : f64
    } -> tensor<?x4x240xf64>
    %7 = tensor.empty(%dim_4) : tensor<?x4xf64>
    %8 = linalg.fill ins(%cst : f64) outs(%7 : tensor<?x4xf64>) -> tensor<?x4xf64>
    %reduced_7 = linalg.reduce ins(%6 : tensor<?x4x240xf64>) outs(%8 : tensor<?x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %46 = arith.addf %in, %init : f64
        linalg.yield %46 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1, 2]] output_shape [%dim_4, 4, 1] : tensor<?x4xf64> into tensor<?x4x1xf64>
    %dim_9 = tensor.dim %expanded_8, %c0 : tensor<?x4x1xf64>
    %9 = tensor.empty(%dim_9) : tensor<?x4x1xf64>
    %10 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_2 : tensor<?x4x1xf64>, tensor<1x1x1xf64>) outs(%9 : tensor<?x4x1xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.mulf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x1xf64>
    %11 = arith.maxui %dim_4, %dim_9 : index
    %12 = arith.cmpi eq, %dim_4, %c1 : index
    %13 = scf.if %12 -> (tensor<?x4x240xf64>) {
      %46 = tensor.empty(%11) : tensor<?x4x240xf64>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%6 : tensor<?x4x240xf64>) outs(%46 : tensor<?x4x240xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x4x240xf64>
      scf.yield %47 : tensor<?x4x240xf64>
    } else {
      scf.yield %6 : tensor<?x4x240xf64>
    }
    %14 = arith.cmpi eq, %dim_9, %c1 : index
    %15 = scf.if %14 -> (tensor<?x4x1xf64>) {
      %46 = tensor.empty(%11) : tensor<?x4x1xf64>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10 : tensor<?x4x1xf64>) outs(%46 : tensor<?x4x1xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x4x1xf64>
      scf.yield %47 : tensor<?x4x1xf64>
    } else {
      scf.yield %10 : tensor<?x4x1xf64>
    }
    %16 = tensor.empty(%11) : tensor<?x4x240xf64>
    %17 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13, %15 : tensor<?x4x240xf64>, tensor<?x4x1xf64>) outs(%16 : tensor<?x4x240xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.subf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x240xf64>
    %18 = arith.cmpi eq, %11, %c1 : index
    %19 = scf.if %18 -> (tensor<?x4x240xf64>) {
      %46 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17 : tensor<?x4x240xf64>) outs(%16 : tensor<?x4x240xf64>) {
      ^bb0(%in: f64, %out: f64):
        linalg.yield %in : f64
      } -> tensor<?x4x240xf64>
      scf.yield %46 : tensor<?x4x240xf64>
    } else {
      scf.yield %17 : tensor<?x4x240xf64>
    }
    %20 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19, %19 : tensor<?x4x240xf64>, tensor<?x4x240xf64>) outs(%16 : tensor<?x4x240xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.mulf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x240xf64>
    %21 = tensor.empty(%11) : tensor<?x4xf64>
    %22 = linalg.fill ins(%cst : f64) outs(%21 : tensor<?x4xf64>) -> tensor<?x4xf64>
    %reduced_10 = linalg.reduce ins(%20 : tensor<?x4x240xf64>) outs(%22 : tensor<?x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %46 = arith.addf %in, %init : f64
        linalg.yield %46 : f64
      }
    %expanded_11 = tensor.expand_shape %reduced_10 [[0], [1, 2]] output_shape [%11, 4, 1] : tensor<?x4xf64> into tensor<?x4x1xf64>
    %dim_12 = tensor.dim %expanded_11, %c0 : tensor<?x4x1xf64>
    %23 = tensor.empty(%dim_12) : tensor<?x4x1xf64>
    %24 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_11, %cst_2 : tensor<?x4x1xf64>, tensor<1x1x1xf64>) outs(%23 : tensor<?x4x1xf64>) {
    ^bb0(%in: f64, %in_19: f64, %out: f64):
      %46 = arith.mulf %in, %in_19 : f64
      linalg.yield %46 : f64
    } -> tensor<?x4x1xf64>
    %25 = tensor.empty(%dim_12) : tensor<?x4x1xf16>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24 : tensor<?x4x1xf64>) outs(%25 : tensor<?x4x1xf16>) {
    ^bb0(%in: f64, %out: f16):
      %46 = arith.truncf %in : f64 to f16
      linalg.yield %46 : f16
    } -> tensor<?x4x1xf16>
    %27 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%26, %cst_3 : tensor<?x4x1xf16>, tensor<1x1x1xf16>) outs(%25 : tensor<?x4x1xf16>) {
    ^bb0(%in: f16, %in_19: f16, %out: f16):
      %46 = arith.addf %in, %in_19 : f16
      linalg.yield %46 : f16
    } -> tensor<?x4x1xf16>
    %28 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27 : tensor<?x4x1xf16>) outs(%25 : tensor<?x4x1xf16>) {
    ^bb0(%in: f16, %out: f16):
      %46 = math.rsqrt %in : f16
      linalg.yield %46 : f16
    } -> tensor<?x4x1xf16>
    %29 = arith.maxui %dim_4, %dim_6 : index
    %30 = scf.if %12 -> (tensor<?x4x240xf16>) {
      %46 = tensor.empty(%29) : tensor<?x4x240xf16>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<?x4x240xf16>) outs(%46 : tensor<?x4x240xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x4x240xf16>
      scf.yield %47 : tensor<?x4x240xf16>
    } else {
      scf.yield %expanded : tensor<?x4x240xf16>
    }
    %31 = arith.cmpi eq, %dim_6, %c1 : index
    %32 = scf.if %31 -> (tensor<?x4x1xf16>) {
      %46 = tensor.empty(%29) : tensor<?x4x1xf16>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%4 : tensor<?x4x1xf16>) outs(%46 : tensor<?x4x1xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x4x1xf16>
      scf.yield %47 : tensor<?x4x1xf16>
    } else {
      scf.yield %4 : tensor<?x4x1xf16>
    }
    %33 = tensor.empty(%29) : tensor<?x4x240xf16>
    %34 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%30, %32 : tensor<?x4x240xf16>, tensor<?x4x1xf16>) outs(%33 : tensor<?x4x240xf16>) {
    ^bb0(%in: f16, %in_19: f16, %out: f16):
      %46 = arith.subf %in, %in_19 : f16
      linalg.yield %46 : f16
    } -> tensor<?x4x240xf16>
    %35 = arith.maxui %29, %dim_12 : index
    %36 = arith.cmpi eq, %29, %c1 : index
    %37 = scf.if %36 -> (tensor<?x4x240xf16>) {
      %46 = tensor.empty(%35) : tensor<?x4x240xf16>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%34 : tensor<?x4x240xf16>) outs(%46 : tensor<?x4x240xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x4x240xf16>
      scf.yield %47 : tensor<?x4x240xf16>
    } else {
      scf.yield %34 : tensor<?x4x240xf16>
    }
    %38 = arith.cmpi eq, %dim_12, %c1 : index
    %39 = scf.if %38 -> (tensor<?x4x1xf16>) {
      %46 = tensor.empty(%35) : tensor<?x4x1xf16>
      %47 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%28 : tensor<?x4x1xf16>) outs(%46 : tensor<?x4x1xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x4x1xf16>
      scf.yield %47 : tensor<?x4x1xf16>
    } else {
      scf.yield %28 : tensor<?x4x1xf16>
    }
    %40 = tensor.empty(%35) : tensor<?x4x240xf16>
    %41 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%37, %39 : tensor<?x4x240xf16>, tensor<?x4x1xf16>) outs(%40 : tensor<?x4x240xf16>) {
    ^bb0(%in: f16, %in_19: f16, %out: f16):
      %46 = arith.mulf %in, %in_19 : f16
      linalg.yield %46 : f16
    } -> tensor<?x4x240xf16>
    %collapsed_13 = tensor.collapse_shape %41 [[0, 1, 2]] : tensor<?x4x240xf16> into tensor<?xf16>
    %dim_14 = tensor.dim %collapsed_13, %c0 : tensor<?xf16>
    %42 = arith.divsi %dim_14, %c960 : index
    %expanded_15 = tensor.expand_shape %collapsed_13 [[0, 1, 2, 3]] output_shape [%42, 24, 5, 8] : tensor<?xf16> into tensor<?x24x5x8xf16>
    %expanded_16 = tensor.expand_shape %arg1 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf16> into tensor<1x24x1x1xf16>
    %dim_17 = tensor.dim %expanded_15, %c0 : tensor<?x24x5x8xf16>
    %43 = tensor.empty(%dim_17) : tensor<?x24x5x8xf16>
    %44 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_15, %expanded_16 : tensor<?x24x5x8xf16>, tensor<1x24x1x1xf16>) outs(%43 : tensor<?x24x5x8xf16>) {
    ^bb0(%in: f16, %in_19: f16, %out: f16):
      %46 = arith.mulf %in, %in_19 : f16
      linalg.yield %46 : f16
    } -> tensor<?x24x5x8xf16>
    %expanded_18 = tensor.expand_shape %arg2 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf16> into tensor<1x24x1x1xf16>
    %45 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%44, %expanded_18 : tensor<?x24x5x8xf16>, tensor<1x24x1x1xf16>) outs(%43 : tensor<?x24x5x8xf16>) {
    ^bb0(%in: f16, %in_19: f16, %out: f16):
      %46 = arith.addf %in, %in_19 : f16
      linalg.yield %46 : f16
    } -> tensor<?x24x5x8xf16>
    return %45 : tensor<?x24x5x8xf16>
  }
}
// -----
// groupnorm.one f32 static
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, 0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
module {
  func.func @main(%arg0: tensor<1x24x5x8xf32>, %arg1: tensor<24xf32>, %arg2: tensor<24xf32>) -> tensor<1x24x5x8xf32> {
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<0.00416666688> : tensor<1x1x1xf32>
    %cst_2 = arith.constant dense<0.0041666666666666666> : tensor<1x1x1xf64>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1x1xf32>
    %collapsed = tensor.collapse_shape %arg0 [[0], [1, 2, 3]] : tensor<1x24x5x8xf32> into tensor<1x960xf32>
    %expanded = tensor.expand_shape %collapsed [[0], [1, 2]] output_shape [1, 4, 240] : tensor<1x960xf32> into tensor<1x4x240xf32>
    %0 = tensor.empty() : tensor<1x4xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<1x4xf32>) -> tensor<1x4xf32>
    %reduced = linalg.reduce ins(%expanded : tensor<1x4x240xf32>) outs(%1 : tensor<1x4xf32>) dimensions = [2] 
      (%in: f32, %init: f32) {
        %22 = arith.addf %in, %init : f32
        linalg.yield %22 : f32
      }
    %expanded_4 = tensor.expand_shape %reduced [[0], [1, 2]] output_shape [1, 4, 1] : tensor<1x4xf32> into tensor<1x4x1xf32>
    %2 = tensor.empty() : tensor<1x4x1xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_4, %cst_1 : tensor<1x4x1xf32>, tensor<1x1x1xf32>) outs(%2 : tensor<1x4x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.mulf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<1x4x1xf32>
    %4 = tensor.empty() : tensor<1x4x240xf64>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x4x240xf32>) outs(%4 : tensor<1x4x240xf64>) {
    ^bb0(%in: f32, %out: f64):
      %22 = arith.extf %in : f32 to f64
      linalg.yield %22 : f64
    } -> tensor<1x4x240xf64>
    %6 = tensor.empty() : tensor<1x4xf64>
    %7 = linalg.fill ins(%cst : f64) outs(%6 : tensor<1x4xf64>) -> tensor<1x4xf64>
    %reduced_5 = linalg.reduce ins(%5 : tensor<1x4x240xf64>) outs(%7 : tensor<1x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %22 = arith.addf %in, %init : f64
        linalg.yield %22 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced_5 [[0], [1, 2]] output_shape [1, 4, 1] : tensor<1x4xf64> into tensor<1x4x1xf64>
    %8 = tensor.empty() : tensor<1x4x1xf64>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_6, %cst_2 : tensor<1x4x1xf64>, tensor<1x1x1xf64>) outs(%8 : tensor<1x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.mulf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<1x4x1xf64>
    %10 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%5, %9 : tensor<1x4x240xf64>, tensor<1x4x1xf64>) outs(%4 : tensor<1x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.subf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<1x4x240xf64>
    %11 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%10, %10 : tensor<1x4x240xf64>, tensor<1x4x240xf64>) outs(%4 : tensor<1x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.mulf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<1x4x240xf64>
    %reduced_7 = linalg.reduce ins(%11 : tensor<1x4x240xf64>) outs(%7 : tensor<1x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %22 = arith.addf %in, %init : f64
        linalg.yield %22 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1, 2]] output_shape [1, 4, 1] : tensor<1x4xf64> into tensor<1x4x1xf64>
    %12 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_2 : tensor<1x4x1xf64>, tensor<1x1x1xf64>) outs(%8 : tensor<1x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %22 = arith.mulf %in, %in_13 : f64
      linalg.yield %22 : f64
    } -> tensor<1x4x1xf64>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12 : tensor<1x4x1xf64>) outs(%2 : tensor<1x4x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %22 = arith.truncf %in : f64 to f32
      linalg.yield %22 : f32
    } -> tensor<1x4x1xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%13, %cst_3 : tensor<1x4x1xf32>, tensor<1x1x1xf32>) outs(%2 : tensor<1x4x1xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.addf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<1x4x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14 : tensor<1x4x1xf32>) outs(%2 : tensor<1x4x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %22 = math.rsqrt %in : f32
      linalg.yield %22 : f32
    } -> tensor<1x4x1xf32>
    %16 = tensor.empty() : tensor<1x4x240xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded, %3 : tensor<1x4x240xf32>, tensor<1x4x1xf32>) outs(%16 : tensor<1x4x240xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.subf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<1x4x240xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%17, %15 : tensor<1x4x240xf32>, tensor<1x4x1xf32>) outs(%16 : tensor<1x4x240xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.mulf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<1x4x240xf32>
    %collapsed_9 = tensor.collapse_shape %18 [[0], [1, 2]] : tensor<1x4x240xf32> into tensor<1x960xf32>
    %expanded_10 = tensor.expand_shape %collapsed_9 [[0], [1, 2, 3]] output_shape [1, 24, 5, 8] : tensor<1x960xf32> into tensor<1x24x5x8xf32>
    %expanded_11 = tensor.expand_shape %arg1 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf32> into tensor<1x24x1x1xf32>
    %19 = tensor.empty() : tensor<1x24x5x8xf32>
    %20 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_10, %expanded_11 : tensor<1x24x5x8xf32>, tensor<1x24x1x1xf32>) outs(%19 : tensor<1x24x5x8xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.mulf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<1x24x5x8xf32>
    %expanded_12 = tensor.expand_shape %arg2 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xf32> into tensor<1x24x1x1xf32>
    %21 = linalg.generic {indexing_maps = [#map3, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%20, %expanded_12 : tensor<1x24x5x8xf32>, tensor<1x24x1x1xf32>) outs(%19 : tensor<1x24x5x8xf32>) {
    ^bb0(%in: f32, %in_13: f32, %out: f32):
      %22 = arith.addf %in, %in_13 : f32
      linalg.yield %22 : f32
    } -> tensor<1x24x5x8xf32>
    return %21 : tensor<1x24x5x8xf32>
  }
}
// -----
// groupnorm.one bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, 0, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
module {
  func.func @main(%arg0: tensor<1x24x5x8xbf16>, %arg1: tensor<24xbf16>, %arg2: tensor<24xbf16>) -> tensor<1x24x5x8xbf16> {
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant dense<4.180910e-03> : tensor<1x1x1xbf16>
    %cst_2 = arith.constant dense<0.0041666666666666666> : tensor<1x1x1xf64>
    %cst_3 = arith.constant dense<1.001360e-05> : tensor<1x1x1xbf16>
    %collapsed = tensor.collapse_shape %arg0 [[0], [1, 2, 3]] : tensor<1x24x5x8xbf16> into tensor<1x960xbf16>
    %expanded = tensor.expand_shape %collapsed [[0], [1, 2]] output_shape [1, 4, 240] : tensor<1x960xbf16> into tensor<1x4x240xbf16>
    %0 = tensor.empty() : tensor<1x4xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<1x4xf32>) -> tensor<1x4xf32>
    %reduced = linalg.reduce ins(%expanded : tensor<1x4x240xbf16>) outs(%1 : tensor<1x4xf32>) dimensions = [2] 
      (%in: bf16, %init: f32) {
        %24 = arith.extf %in : bf16 to f32
        %25 = arith.addf %24, %init : f32
        linalg.yield %25 : f32
      }
    %2 = tensor.empty() : tensor<1x4xbf16>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%reduced : tensor<1x4xf32>) outs(%2 : tensor<1x4xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %24 = arith.truncf %in : f32 to bf16
      linalg.yield %24 : bf16
    } -> tensor<1x4xbf16>
    %expanded_4 = tensor.expand_shape %3 [[0], [1, 2]] output_shape [1, 4, 1] : tensor<1x4xbf16> into tensor<1x4x1xbf16>
    %4 = tensor.empty() : tensor<1x4x1xbf16>
    %5 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_4, %cst_1 : tensor<1x4x1xbf16>, tensor<1x1x1xbf16>) outs(%4 : tensor<1x4x1xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.mulf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<1x4x1xbf16>
    %6 = tensor.empty() : tensor<1x4x240xf64>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x4x240xbf16>) outs(%6 : tensor<1x4x240xf64>) {
    ^bb0(%in: bf16, %out: f64):
      %24 = arith.extf %in : bf16 to f64
      linalg.yield %24 : f64
    } -> tensor<1x4x240xf64>
    %8 = tensor.empty() : tensor<1x4xf64>
    %9 = linalg.fill ins(%cst : f64) outs(%8 : tensor<1x4xf64>) -> tensor<1x4xf64>
    %reduced_5 = linalg.reduce ins(%7 : tensor<1x4x240xf64>) outs(%9 : tensor<1x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %24 = arith.addf %in, %init : f64
        linalg.yield %24 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced_5 [[0], [1, 2]] output_shape [1, 4, 1] : tensor<1x4xf64> into tensor<1x4x1xf64>
    %10 = tensor.empty() : tensor<1x4x1xf64>
    %11 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_6, %cst_2 : tensor<1x4x1xf64>, tensor<1x1x1xf64>) outs(%10 : tensor<1x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.mulf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<1x4x1xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%7, %11 : tensor<1x4x240xf64>, tensor<1x4x1xf64>) outs(%6 : tensor<1x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.subf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<1x4x240xf64>
    %13 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%12, %12 : tensor<1x4x240xf64>, tensor<1x4x240xf64>) outs(%6 : tensor<1x4x240xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.mulf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<1x4x240xf64>
    %reduced_7 = linalg.reduce ins(%13 : tensor<1x4x240xf64>) outs(%9 : tensor<1x4xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %24 = arith.addf %in, %init : f64
        linalg.yield %24 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1, 2]] output_shape [1, 4, 1] : tensor<1x4xf64> into tensor<1x4x1xf64>
    %14 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_2 : tensor<1x4x1xf64>, tensor<1x1x1xf64>) outs(%10 : tensor<1x4x1xf64>) {
    ^bb0(%in: f64, %in_13: f64, %out: f64):
      %24 = arith.mulf %in, %in_13 : f64
      linalg.yield %24 : f64
    } -> tensor<1x4x1xf64>
    %15 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%14 : tensor<1x4x1xf64>) outs(%4 : tensor<1x4x1xbf16>) {
    ^bb0(%in: f64, %out: bf16):
      %24 = arith.truncf %in : f64 to bf16
      linalg.yield %24 : bf16
    } -> tensor<1x4x1xbf16>
    %16 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%15, %cst_3 : tensor<1x4x1xbf16>, tensor<1x1x1xbf16>) outs(%4 : tensor<1x4x1xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.addf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<1x4x1xbf16>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%16 : tensor<1x4x1xbf16>) outs(%4 : tensor<1x4x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %24 = math.rsqrt %in : bf16
      linalg.yield %24 : bf16
    } -> tensor<1x4x1xbf16>
    %18 = tensor.empty() : tensor<1x4x240xbf16>
    %19 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded, %5 : tensor<1x4x240xbf16>, tensor<1x4x1xbf16>) outs(%18 : tensor<1x4x240xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.subf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<1x4x240xbf16>
    %20 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%19, %17 : tensor<1x4x240xbf16>, tensor<1x4x1xbf16>) outs(%18 : tensor<1x4x240xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.mulf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<1x4x240xbf16>
    %collapsed_9 = tensor.collapse_shape %20 [[0], [1, 2]] : tensor<1x4x240xbf16> into tensor<1x960xbf16>
    %expanded_10 = tensor.expand_shape %collapsed_9 [[0], [1, 2, 3]] output_shape [1, 24, 5, 8] : tensor<1x960xbf16> into tensor<1x24x5x8xbf16>
    %expanded_11 = tensor.expand_shape %arg1 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xbf16> into tensor<1x24x1x1xbf16>
    %21 = tensor.empty() : tensor<1x24x5x8xbf16>
    %22 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_10, %expanded_11 : tensor<1x24x5x8xbf16>, tensor<1x24x1x1xbf16>) outs(%21 : tensor<1x24x5x8xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.mulf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<1x24x5x8xbf16>
    %expanded_12 = tensor.expand_shape %arg2 [[0, 1, 2, 3]] output_shape [1, 24, 1, 1] : tensor<24xbf16> into tensor<1x24x1x1xbf16>
    %23 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%22, %expanded_12 : tensor<1x24x5x8xbf16>, tensor<1x24x1x1xbf16>) outs(%21 : tensor<1x24x5x8xbf16>) {
    ^bb0(%in: bf16, %in_13: bf16, %out: bf16):
      %24 = arith.addf %in, %in_13 : bf16
      linalg.yield %24 : bf16
    } -> tensor<1x24x5x8xbf16>
    return %23 : tensor<1x24x5x8xbf16>
  }
}
// -----
// instancenorm f32 static
#map = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
module {
  func.func @main(%arg0: tensor<7x24x5x8xf32>, %arg1: tensor<24xf32>, %arg2: tensor<24xf32>) -> tensor<7x24x5x8xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant dense<2.500000e-02> : tensor<1x1x1x1xf64>
    %cst_2 = arith.constant dense<2.500000e-02> : tensor<1x1x1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1x1x1xf32>
    %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 24] : tensor<24xf32> into tensor<1x24xf32>
    %0 = tensor.empty() : tensor<7x1x1x24xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x24xf32>) outs(%0 : tensor<7x1x1x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<7x1x1x24xf32>
    %expanded_4 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 24] : tensor<24xf32> into tensor<1x24xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_4 : tensor<1x24xf32>) outs(%0 : tensor<7x1x1x24xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<7x1x1x24xf32>
    %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2], [3]] : tensor<7x24x5x8xf32> into tensor<168x5x8xf32>
    %expanded_5 = tensor.expand_shape %collapsed [[0, 1], [2], [3]] output_shape [1, 168, 5, 8] : tensor<168x5x8xf32> into tensor<1x168x5x8xf32>
    %3 = tensor.empty() : tensor<1x168x5x8xf64>
    %4 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_5 : tensor<1x168x5x8xf32>) outs(%3 : tensor<1x168x5x8xf64>) {
    ^bb0(%in: f32, %out: f64):
      %28 = arith.extf %in : f32 to f64
      linalg.yield %28 : f64
    } -> tensor<1x168x5x8xf64>
    %5 = tensor.empty() : tensor<1x168x8xf64>
    %6 = linalg.fill ins(%cst_0 : f64) outs(%5 : tensor<1x168x8xf64>) -> tensor<1x168x8xf64>
    %reduced = linalg.reduce ins(%4 : tensor<1x168x5x8xf64>) outs(%6 : tensor<1x168x8xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %28 = arith.addf %in, %init : f64
        linalg.yield %28 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced [[0], [1], [2, 3]] output_shape [1, 168, 1, 8] : tensor<1x168x8xf64> into tensor<1x168x1x8xf64>
    %7 = tensor.empty() : tensor<1x168x1xf64>
    %8 = linalg.fill ins(%cst_0 : f64) outs(%7 : tensor<1x168x1xf64>) -> tensor<1x168x1xf64>
    %reduced_7 = linalg.reduce ins(%expanded_6 : tensor<1x168x1x8xf64>) outs(%8 : tensor<1x168x1xf64>) dimensions = [3] 
      (%in: f64, %init: f64) {
        %28 = arith.addf %in, %init : f64
        linalg.yield %28 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1], [2, 3]] output_shape [1, 168, 1, 1] : tensor<1x168x1xf64> into tensor<1x168x1x1xf64>
    %9 = tensor.empty() : tensor<1x168x1x1xf64>
    %10 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_1 : tensor<1x168x1x1xf64>, tensor<1x1x1x1xf64>) outs(%9 : tensor<1x168x1x1xf64>) {
    ^bb0(%in: f64, %in_23: f64, %out: f64):
      %28 = arith.mulf %in, %in_23 : f64
      linalg.yield %28 : f64
    } -> tensor<1x168x1x1xf64>
    %11 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%4, %10 : tensor<1x168x5x8xf64>, tensor<1x168x1x1xf64>) outs(%3 : tensor<1x168x5x8xf64>) {
    ^bb0(%in: f64, %in_23: f64, %out: f64):
      %28 = arith.subf %in, %in_23 : f64
      linalg.yield %28 : f64
    } -> tensor<1x168x5x8xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%11, %11 : tensor<1x168x5x8xf64>, tensor<1x168x5x8xf64>) outs(%3 : tensor<1x168x5x8xf64>) {
    ^bb0(%in: f64, %in_23: f64, %out: f64):
      %28 = arith.mulf %in, %in_23 : f64
      linalg.yield %28 : f64
    } -> tensor<1x168x5x8xf64>
    %reduced_9 = linalg.reduce ins(%12 : tensor<1x168x5x8xf64>) outs(%6 : tensor<1x168x8xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %28 = arith.addf %in, %init : f64
        linalg.yield %28 : f64
      }
    %expanded_10 = tensor.expand_shape %reduced_9 [[0], [1], [2, 3]] output_shape [1, 168, 1, 8] : tensor<1x168x8xf64> into tensor<1x168x1x8xf64>
    %reduced_11 = linalg.reduce ins(%expanded_10 : tensor<1x168x1x8xf64>) outs(%8 : tensor<1x168x1xf64>) dimensions = [3] 
      (%in: f64, %init: f64) {
        %28 = arith.addf %in, %init : f64
        linalg.yield %28 : f64
      }
    %expanded_12 = tensor.expand_shape %reduced_11 [[0], [1], [2, 3]] output_shape [1, 168, 1, 1] : tensor<1x168x1xf64> into tensor<1x168x1x1xf64>
    %13 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_12, %cst_1 : tensor<1x168x1x1xf64>, tensor<1x1x1x1xf64>) outs(%9 : tensor<1x168x1x1xf64>) {
    ^bb0(%in: f64, %in_23: f64, %out: f64):
      %28 = arith.mulf %in, %in_23 : f64
      linalg.yield %28 : f64
    } -> tensor<1x168x1x1xf64>
    %14 = tensor.empty() : tensor<1x168x1x1xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13 : tensor<1x168x1x1xf64>) outs(%14 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %28 = arith.truncf %in : f64 to f32
      linalg.yield %28 : f32
    } -> tensor<1x168x1x1xf32>
    %16 = tensor.empty() : tensor<1x168x8xf32>
    %17 = linalg.fill ins(%cst : f32) outs(%16 : tensor<1x168x8xf32>) -> tensor<1x168x8xf32>
    %reduced_13 = linalg.reduce ins(%expanded_5 : tensor<1x168x5x8xf32>) outs(%17 : tensor<1x168x8xf32>) dimensions = [2] 
      (%in: f32, %init: f32) {
        %28 = arith.addf %in, %init : f32
        linalg.yield %28 : f32
      }
    %expanded_14 = tensor.expand_shape %reduced_13 [[0], [1], [2, 3]] output_shape [1, 168, 1, 8] : tensor<1x168x8xf32> into tensor<1x168x1x8xf32>
    %18 = tensor.empty() : tensor<1x168x1xf32>
    %19 = linalg.fill ins(%cst : f32) outs(%18 : tensor<1x168x1xf32>) -> tensor<1x168x1xf32>
    %reduced_15 = linalg.reduce ins(%expanded_14 : tensor<1x168x1x8xf32>) outs(%19 : tensor<1x168x1xf32>) dimensions = [3] 
      (%in: f32, %init: f32) {
        %28 = arith.addf %in, %init : f32
        linalg.yield %28 : f32
      }
    %expanded_16 = tensor.expand_shape %reduced_15 [[0], [1], [2, 3]] output_shape [1, 168, 1, 1] : tensor<1x168x1xf32> into tensor<1x168x1x1xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_16, %cst_2 : tensor<1x168x1x1xf32>, tensor<1x1x1x1xf32>) outs(%14 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %28 = arith.mulf %in, %in_23 : f32
      linalg.yield %28 : f32
    } -> tensor<1x168x1x1xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15, %cst_3 : tensor<1x168x1x1xf32>, tensor<1x1x1x1xf32>) outs(%14 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %28 = arith.addf %in, %in_23 : f32
      linalg.yield %28 : f32
    } -> tensor<1x168x1x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%21 : tensor<1x168x1x1xf32>) outs(%14 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %28 = math.rsqrt %in : f32
      linalg.yield %28 : f32
    } -> tensor<1x168x1x1xf32>
    %23 = tensor.empty() : tensor<1x168x5x8xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_5, %20 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%23 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %28 = arith.subf %in, %in_23 : f32
      linalg.yield %28 : f32
    } -> tensor<1x168x5x8xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%24, %22 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%23 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %28 = arith.mulf %in, %in_23 : f32
      linalg.yield %28 : f32
    } -> tensor<1x168x5x8xf32>
    %collapsed_17 = tensor.collapse_shape %1 [[0, 1, 2, 3]] : tensor<7x1x1x24xf32> into tensor<168xf32>
    %expanded_18 = tensor.expand_shape %collapsed_17 [[0, 1, 2, 3]] output_shape [1, 168, 1, 1] : tensor<168xf32> into tensor<1x168x1x1xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%25, %expanded_18 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%23 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %28 = arith.mulf %in, %in_23 : f32
      linalg.yield %28 : f32
    } -> tensor<1x168x5x8xf32>
    %collapsed_19 = tensor.collapse_shape %2 [[0, 1, 2, 3]] : tensor<7x1x1x24xf32> into tensor<168xf32>
    %expanded_20 = tensor.expand_shape %collapsed_19 [[0, 1, 2, 3]] output_shape [1, 168, 1, 1] : tensor<168xf32> into tensor<1x168x1x1xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%26, %expanded_20 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%23 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_23: f32, %out: f32):
      %28 = arith.addf %in, %in_23 : f32
      linalg.yield %28 : f32
    } -> tensor<1x168x5x8xf32>
    %collapsed_21 = tensor.collapse_shape %27 [[0, 1], [2], [3]] : tensor<1x168x5x8xf32> into tensor<168x5x8xf32>
    %expanded_22 = tensor.expand_shape %collapsed_21 [[0, 1], [2], [3]] output_shape [7, 24, 5, 8] : tensor<168x5x8xf32> into tensor<7x24x5x8xf32>
    return %expanded_22 : tensor<7x24x5x8xf32>
  }
}
// -----
// instancenorm bf16 static
#map = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, 0, d2, d3)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map4 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<7x24x5x8xbf16>, %arg1: tensor<24xbf16>, %arg2: tensor<24xbf16>) -> tensor<7x24x5x8xbf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f64
    %cst_1 = arith.constant dense<2.500000e-02> : tensor<1x1x1x1xf64>
    %cst_2 = arith.constant dense<2.500000e-02> : tensor<1x1x1x1xf32>
    %cst_3 = arith.constant dense<9.99999974E-6> : tensor<1x1x1x1xf32>
    %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [1, 24] : tensor<24xbf16> into tensor<1x24xbf16>
    %0 = tensor.empty() : tensor<7x1x1x24xbf16>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded : tensor<1x24xbf16>) outs(%0 : tensor<7x1x1x24xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<7x1x1x24xbf16>
    %expanded_4 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 24] : tensor<24xbf16> into tensor<1x24xbf16>
    %2 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_4 : tensor<1x24xbf16>) outs(%0 : tensor<7x1x1x24xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<7x1x1x24xbf16>
    %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2], [3]] : tensor<7x24x5x8xbf16> into tensor<168x5x8xbf16>
    %expanded_5 = tensor.expand_shape %collapsed [[0, 1], [2], [3]] output_shape [1, 168, 5, 8] : tensor<168x5x8xbf16> into tensor<1x168x5x8xbf16>
    %3 = tensor.empty() : tensor<1x168x5x8xf32>
    %4 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_5 : tensor<1x168x5x8xbf16>) outs(%3 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %34 = arith.extf %in : bf16 to f32
      linalg.yield %34 : f32
    } -> tensor<1x168x5x8xf32>
    %5 = tensor.empty() : tensor<1x168x5x8xf64>
    %6 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%4 : tensor<1x168x5x8xf32>) outs(%5 : tensor<1x168x5x8xf64>) {
    ^bb0(%in: f32, %out: f64):
      %34 = arith.extf %in : f32 to f64
      linalg.yield %34 : f64
    } -> tensor<1x168x5x8xf64>
    %7 = tensor.empty() : tensor<1x168x8xf64>
    %8 = linalg.fill ins(%cst_0 : f64) outs(%7 : tensor<1x168x8xf64>) -> tensor<1x168x8xf64>
    %reduced = linalg.reduce ins(%6 : tensor<1x168x5x8xf64>) outs(%8 : tensor<1x168x8xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %34 = arith.addf %in, %init : f64
        linalg.yield %34 : f64
      }
    %expanded_6 = tensor.expand_shape %reduced [[0], [1], [2, 3]] output_shape [1, 168, 1, 8] : tensor<1x168x8xf64> into tensor<1x168x1x8xf64>
    %9 = tensor.empty() : tensor<1x168x1xf64>
    %10 = linalg.fill ins(%cst_0 : f64) outs(%9 : tensor<1x168x1xf64>) -> tensor<1x168x1xf64>
    %reduced_7 = linalg.reduce ins(%expanded_6 : tensor<1x168x1x8xf64>) outs(%10 : tensor<1x168x1xf64>) dimensions = [3] 
      (%in: f64, %init: f64) {
        %34 = arith.addf %in, %init : f64
        linalg.yield %34 : f64
      }
    %expanded_8 = tensor.expand_shape %reduced_7 [[0], [1], [2, 3]] output_shape [1, 168, 1, 1] : tensor<1x168x1xf64> into tensor<1x168x1x1xf64>
    %11 = tensor.empty() : tensor<1x168x1x1xf64>
    %12 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_8, %cst_1 : tensor<1x168x1x1xf64>, tensor<1x1x1x1xf64>) outs(%11 : tensor<1x168x1x1xf64>) {
    ^bb0(%in: f64, %in_24: f64, %out: f64):
      %34 = arith.mulf %in, %in_24 : f64
      linalg.yield %34 : f64
    } -> tensor<1x168x1x1xf64>
    %13 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %12 : tensor<1x168x5x8xf64>, tensor<1x168x1x1xf64>) outs(%5 : tensor<1x168x5x8xf64>) {
    ^bb0(%in: f64, %in_24: f64, %out: f64):
      %34 = arith.subf %in, %in_24 : f64
      linalg.yield %34 : f64
    } -> tensor<1x168x5x8xf64>
    %14 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%13, %13 : tensor<1x168x5x8xf64>, tensor<1x168x5x8xf64>) outs(%5 : tensor<1x168x5x8xf64>) {
    ^bb0(%in: f64, %in_24: f64, %out: f64):
      %34 = arith.mulf %in, %in_24 : f64
      linalg.yield %34 : f64
    } -> tensor<1x168x5x8xf64>
    %reduced_9 = linalg.reduce ins(%14 : tensor<1x168x5x8xf64>) outs(%8 : tensor<1x168x8xf64>) dimensions = [2] 
      (%in: f64, %init: f64) {
        %34 = arith.addf %in, %init : f64
        linalg.yield %34 : f64
      }
    %expanded_10 = tensor.expand_shape %reduced_9 [[0], [1], [2, 3]] output_shape [1, 168, 1, 8] : tensor<1x168x8xf64> into tensor<1x168x1x8xf64>
    %reduced_11 = linalg.reduce ins(%expanded_10 : tensor<1x168x1x8xf64>) outs(%10 : tensor<1x168x1xf64>) dimensions = [3] 
      (%in: f64, %init: f64) {
        %34 = arith.addf %in, %init : f64
        linalg.yield %34 : f64
      }
    %expanded_12 = tensor.expand_shape %reduced_11 [[0], [1], [2, 3]] output_shape [1, 168, 1, 1] : tensor<1x168x1xf64> into tensor<1x168x1x1xf64>
    %15 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_12, %cst_1 : tensor<1x168x1x1xf64>, tensor<1x1x1x1xf64>) outs(%11 : tensor<1x168x1x1xf64>) {
    ^bb0(%in: f64, %in_24: f64, %out: f64):
      %34 = arith.mulf %in, %in_24 : f64
      linalg.yield %34 : f64
    } -> tensor<1x168x1x1xf64>
    %16 = tensor.empty() : tensor<1x168x1x1xf32>
    %17 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%15 : tensor<1x168x1x1xf64>) outs(%16 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %34 = arith.truncf %in : f64 to f32
      linalg.yield %34 : f32
    } -> tensor<1x168x1x1xf32>
    %18 = tensor.empty() : tensor<1x168x8xf32>
    %19 = linalg.fill ins(%cst : f32) outs(%18 : tensor<1x168x8xf32>) -> tensor<1x168x8xf32>
    %reduced_13 = linalg.reduce ins(%4 : tensor<1x168x5x8xf32>) outs(%19 : tensor<1x168x8xf32>) dimensions = [2] 
      (%in: f32, %init: f32) {
        %34 = arith.addf %in, %init : f32
        linalg.yield %34 : f32
      }
    %expanded_14 = tensor.expand_shape %reduced_13 [[0], [1], [2, 3]] output_shape [1, 168, 1, 8] : tensor<1x168x8xf32> into tensor<1x168x1x8xf32>
    %20 = tensor.empty() : tensor<1x168x1xf32>
    %21 = linalg.fill ins(%cst : f32) outs(%20 : tensor<1x168x1xf32>) -> tensor<1x168x1xf32>
    %reduced_15 = linalg.reduce ins(%expanded_14 : tensor<1x168x1x8xf32>) outs(%21 : tensor<1x168x1xf32>) dimensions = [3] 
      (%in: f32, %init: f32) {
        %34 = arith.addf %in, %init : f32
        linalg.yield %34 : f32
      }
    %expanded_16 = tensor.expand_shape %reduced_15 [[0], [1], [2, 3]] output_shape [1, 168, 1, 1] : tensor<1x168x1xf32> into tensor<1x168x1x1xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_16, %cst_2 : tensor<1x168x1x1xf32>, tensor<1x1x1x1xf32>) outs(%16 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %34 = arith.mulf %in, %in_24 : f32
      linalg.yield %34 : f32
    } -> tensor<1x168x1x1xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%17, %cst_3 : tensor<1x168x1x1xf32>, tensor<1x1x1x1xf32>) outs(%16 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %34 = arith.addf %in, %in_24 : f32
      linalg.yield %34 : f32
    } -> tensor<1x168x1x1xf32>
    %24 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%23 : tensor<1x168x1x1xf32>) outs(%16 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %34 = math.rsqrt %in : f32
      linalg.yield %34 : f32
    } -> tensor<1x168x1x1xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%4, %22 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%3 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %34 = arith.subf %in, %in_24 : f32
      linalg.yield %34 : f32
    } -> tensor<1x168x5x8xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%25, %24 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%3 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %34 = arith.mulf %in, %in_24 : f32
      linalg.yield %34 : f32
    } -> tensor<1x168x5x8xf32>
    %collapsed_17 = tensor.collapse_shape %1 [[0, 1, 2, 3]] : tensor<7x1x1x24xbf16> into tensor<168xbf16>
    %expanded_18 = tensor.expand_shape %collapsed_17 [[0, 1, 2, 3]] output_shape [1, 168, 1, 1] : tensor<168xbf16> into tensor<1x168x1x1xbf16>
    %27 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_18 : tensor<1x168x1x1xbf16>) outs(%16 : tensor<1x168x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %34 = arith.extf %in : bf16 to f32
      linalg.yield %34 : f32
    } -> tensor<1x168x1x1xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%26, %27 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%3 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %34 = arith.mulf %in, %in_24 : f32
      linalg.yield %34 : f32
    } -> tensor<1x168x5x8xf32>
    %collapsed_19 = tensor.collapse_shape %2 [[0, 1, 2, 3]] : tensor<7x1x1x24xbf16> into tensor<168xbf16>
    %expanded_20 = tensor.expand_shape %collapsed_19 [[0, 1, 2]] output_shape [168, 1, 1] : tensor<168xbf16> into tensor<168x1x1xbf16>
    %29 = tensor.empty() : tensor<168x1x1xf32>
    %30 = linalg.generic {indexing_maps = [#map4, #map4], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_20 : tensor<168x1x1xbf16>) outs(%29 : tensor<168x1x1xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %34 = arith.extf %in : bf16 to f32
      linalg.yield %34 : f32
    } -> tensor<168x1x1xf32>
    %expanded_21 = tensor.expand_shape %30 [[0, 1], [2], [3]] output_shape [1, 168, 1, 1] : tensor<168x1x1xf32> into tensor<1x168x1x1xf32>
    %31 = linalg.generic {indexing_maps = [#map1, #map3, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%28, %expanded_21 : tensor<1x168x5x8xf32>, tensor<1x168x1x1xf32>) outs(%3 : tensor<1x168x5x8xf32>) {
    ^bb0(%in: f32, %in_24: f32, %out: f32):
      %34 = arith.addf %in, %in_24 : f32
      linalg.yield %34 : f32
    } -> tensor<1x168x5x8xf32>
    %32 = tensor.empty() : tensor<1x168x5x8xbf16>
    %33 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%31 : tensor<1x168x5x8xf32>) outs(%32 : tensor<1x168x5x8xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %34 = arith.truncf %in : f32 to bf16
      linalg.yield %34 : bf16
    } -> tensor<1x168x5x8xbf16>
    %collapsed_22 = tensor.collapse_shape %33 [[0, 1], [2], [3]] : tensor<1x168x5x8xbf16> into tensor<168x5x8xbf16>
    %expanded_23 = tensor.expand_shape %collapsed_22 [[0, 1], [2], [3]] output_shape [7, 24, 5, 8] : tensor<168x5x8xbf16> into tensor<7x24x5x8xbf16>
    return %expanded_23 : tensor<7x24x5x8xbf16>
  }
}
// -----
// l2norm f32 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<7x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<7x96xf32> {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 3.40282347E+38 : f32
    %cst_1 = arith.constant 9.99999996E-13 : f32
    %cst_2 = arith.constant 0.000000e+00 : f32
    %cst_3 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_4 = arith.constant dense<5.000000e-01> : tensor<1x1xf32>
    %0 = tensor.empty() : tensor<7x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %12 = math.absf %in : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %cst_3 : tensor<7x96xf32>, tensor<1x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %12 = math.powf %in, %in_5 : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %3 = tensor.empty() : tensor<7xf32>
    %4 = linalg.fill ins(%cst_2 : f32) outs(%3 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%2 : tensor<7x96xf32>) outs(%4 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %12 = arith.addf %in, %init : f32
        linalg.yield %12 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %5 = tensor.empty() : tensor<7x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_4 : tensor<7x1xf32>, tensor<1x1xf32>) outs(%5 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %12 = math.powf %in, %in_5 : f32
      linalg.yield %12 : f32
    } -> tensor<7x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<7x1xf32>) outs(%5 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %12 = arith.minimumf %in, %cst_0 : f32
      %13 = arith.maximumf %12, %cst_1 : f32
      linalg.yield %13 : f32
    } -> tensor<7x1xf32>
    %8 = tensor.empty() : tensor<1x7x96x1xf32>
    %9 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7 : tensor<7x1xf32>) outs(%8 : tensor<1x7x96x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x7x96x1xf32>
    %collapsed = tensor.collapse_shape %9 [[0, 1], [2, 3]] : tensor<1x7x96x1xf32> into tensor<7x96xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%collapsed : tensor<7x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %12 = arith.divf %cst, %in : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %10 : tensor<7x96xf32>, tensor<7x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %12 = arith.mulf %in, %in_5 : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    return %11 : tensor<7x96xf32>
  }
}
// -----
// l2norm f32 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<?x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<?x96xf32> {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 3.40282347E+38 : f32
    %cst_1 = arith.constant 9.99999996E-13 : f32
    %c1 = arith.constant 1 : index
    %cst_2 = arith.constant 0.000000e+00 : f32
    %cst_3 = arith.constant dense<2.000000e+00> : tensor<1x1xf32>
    %cst_4 = arith.constant dense<5.000000e-01> : tensor<1x1xf32>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf32>
    %0 = tensor.empty(%dim) : tensor<?x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = math.absf %in : f32
      linalg.yield %19 : f32
    } -> tensor<?x96xf32>
    %2 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %cst_3 : tensor<?x96xf32>, tensor<1x1xf32>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_7: f32, %out: f32):
      %19 = math.powf %in, %in_7 : f32
      linalg.yield %19 : f32
    } -> tensor<?x96xf32>
    %3 = tensor.empty(%dim) : tensor<?xf32>
    %4 = linalg.fill ins(%cst_2 : f32) outs(%3 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%2 : tensor<?x96xf32>) outs(%4 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %19 = arith.addf %in, %init : f32
        linalg.yield %19 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_5 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %5 = tensor.empty(%dim_5) : tensor<?x1xf32>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_4 : tensor<?x1xf32>, tensor<1x1xf32>) outs(%5 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %in_7: f32, %out: f32):
      %19 = math.powf %in, %in_7 : f32
      linalg.yield %19 : f32
    } -> tensor<?x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<?x1xf32>) outs(%5 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = arith.minimumf %in, %cst_0 : f32
      %20 = arith.maximumf %19, %cst_1 : f32
      linalg.yield %20 : f32
    } -> tensor<?x1xf32>
    %8 = tensor.empty(%dim_5) : tensor<1x?x96x1xf32>
    %9 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7 : tensor<?x1xf32>) outs(%8 : tensor<1x?x96x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x?x96x1xf32>
    %collapsed = tensor.collapse_shape %9 [[0, 1], [2, 3]] : tensor<1x?x96x1xf32> into tensor<?x96xf32>
    %dim_6 = tensor.dim %collapsed, %c0 : tensor<?x96xf32>
    %10 = tensor.empty(%dim_6) : tensor<?x96xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%collapsed : tensor<?x96xf32>) outs(%10 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %19 = arith.divf %cst, %in : f32
      linalg.yield %19 : f32
    } -> tensor<?x96xf32>
    %12 = arith.maxui %dim, %dim_6 : index
    %13 = arith.cmpi eq, %dim, %c1 : index
    %14 = scf.if %13 -> (tensor<?x96xf32>) {
      %19 = tensor.empty(%12) : tensor<?x96xf32>
      %20 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%19 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %20 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %15 = arith.cmpi eq, %dim_6, %c1 : index
    %16 = scf.if %15 -> (tensor<?x96xf32>) {
      %19 = tensor.empty(%12) : tensor<?x96xf32>
      %20 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%11 : tensor<?x96xf32>) outs(%19 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %20 : tensor<?x96xf32>
    } else {
      scf.yield %11 : tensor<?x96xf32>
    }
    %17 = tensor.empty(%12) : tensor<?x96xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%14, %16 : tensor<?x96xf32>, tensor<?x96xf32>) outs(%17 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_7: f32, %out: f32):
      %19 = arith.mulf %in, %in_7 : f32
      linalg.yield %19 : f32
    } -> tensor<?x96xf32>
    return %18 : tensor<?x96xf32>
  }
}
// -----
// l2norm bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0) -> (d0)>
#map3 = affine_map<(d0, d1) -> (0, d1)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map5 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<7x96xbf16>, %arg1: tensor<96xbf16>, %arg2: tensor<96xbf16>) -> tensor<7x96xbf16> {
    %cst = arith.constant 1.000000e+00 : bf16
    %cst_0 = arith.constant 3.389530e+38 : bf16
    %cst_1 = arith.constant 1.001870e-12 : bf16
    %cst_2 = arith.constant 0.000000e+00 : f32
    %cst_3 = arith.constant dense<2.000000e+00> : tensor<1x1xbf16>
    %cst_4 = arith.constant dense<5.000000e-01> : tensor<1x1xbf16>
    %0 = tensor.empty() : tensor<7x96xbf16>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x96xbf16>) outs(%0 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %14 = math.absf %in : bf16
      linalg.yield %14 : bf16
    } -> tensor<7x96xbf16>
    %2 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %cst_3 : tensor<7x96xbf16>, tensor<1x1xbf16>) outs(%0 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_5: bf16, %out: bf16):
      %14 = math.powf %in, %in_5 : bf16
      linalg.yield %14 : bf16
    } -> tensor<7x96xbf16>
    %3 = tensor.empty() : tensor<7xf32>
    %4 = linalg.fill ins(%cst_2 : f32) outs(%3 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%2 : tensor<7x96xbf16>) outs(%4 : tensor<7xf32>) dimensions = [1] 
      (%in: bf16, %init: f32) {
        %14 = arith.extf %in : bf16 to f32
        %15 = arith.addf %14, %init : f32
        linalg.yield %15 : f32
      }
    %5 = tensor.empty() : tensor<7xbf16>
    %6 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel"]} ins(%reduced : tensor<7xf32>) outs(%5 : tensor<7xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %14 = arith.truncf %in : f32 to bf16
      linalg.yield %14 : bf16
    } -> tensor<7xbf16>
    %expanded = tensor.expand_shape %6 [[0, 1]] output_shape [7, 1] : tensor<7xbf16> into tensor<7x1xbf16>
    %7 = tensor.empty() : tensor<7x1xbf16>
    %8 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_4 : tensor<7x1xbf16>, tensor<1x1xbf16>) outs(%7 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %in_5: bf16, %out: bf16):
      %14 = math.powf %in, %in_5 : bf16
      linalg.yield %14 : bf16
    } -> tensor<7x1xbf16>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<7x1xbf16>) outs(%7 : tensor<7x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %14 = arith.minimumf %in, %cst_0 : bf16
      %15 = arith.maximumf %14, %cst_1 : bf16
      linalg.yield %15 : bf16
    } -> tensor<7x1xbf16>
    %10 = tensor.empty() : tensor<1x7x96x1xbf16>
    %11 = linalg.generic {indexing_maps = [#map4, #map5], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<7x1xbf16>) outs(%10 : tensor<1x7x96x1xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      linalg.yield %in : bf16
    } -> tensor<1x7x96x1xbf16>
    %collapsed = tensor.collapse_shape %11 [[0, 1], [2, 3]] : tensor<1x7x96x1xbf16> into tensor<7x96xbf16>
    %12 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%collapsed : tensor<7x96xbf16>) outs(%0 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %out: bf16):
      %14 = arith.divf %cst, %in : bf16
      linalg.yield %14 : bf16
    } -> tensor<7x96xbf16>
    %13 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %12 : tensor<7x96xbf16>, tensor<7x96xbf16>) outs(%0 : tensor<7x96xbf16>) {
    ^bb0(%in: bf16, %in_5: bf16, %out: bf16):
      %14 = arith.mulf %in, %in_5 : bf16
      linalg.yield %14 : bf16
    } -> tensor<7x96xbf16>
    return %13 : tensor<7x96xbf16>
  }
}
// -----
// l2norm f16 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, 0)>
#map2 = affine_map<(d0, d1) -> (0, d1)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<?x96xf16>, %arg1: tensor<96xf16>, %arg2: tensor<96xf16>) -> tensor<?x96xf16> {
    %cst = arith.constant 1.000000e+00 : f16
    %cst_0 = arith.constant 6.550400e+04 : f16
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant 0.000000e+00 : f16
    %cst_2 = arith.constant dense<2.000000e+00> : tensor<1x1xf16>
    %cst_3 = arith.constant dense<5.000000e-01> : tensor<1x1xf16>
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf16>
    %0 = tensor.empty(%dim) : tensor<?x96xf16>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%0 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %out: f16):
      %19 = math.absf %in : f16
      linalg.yield %19 : f16
    } -> tensor<?x96xf16>
    %2 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %cst_2 : tensor<?x96xf16>, tensor<1x1xf16>) outs(%0 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_6: f16, %out: f16):
      %19 = math.powf %in, %in_6 : f16
      linalg.yield %19 : f16
    } -> tensor<?x96xf16>
    %3 = tensor.empty(%dim) : tensor<?xf16>
    %4 = linalg.fill ins(%cst_1 : f16) outs(%3 : tensor<?xf16>) -> tensor<?xf16>
    %reduced = linalg.reduce ins(%2 : tensor<?x96xf16>) outs(%4 : tensor<?xf16>) dimensions = [1] 
      (%in: f16, %init: f16) {
        %19 = arith.addf %in, %init : f16
        linalg.yield %19 : f16
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf16> into tensor<?x1xf16>
    %dim_4 = tensor.dim %expanded, %c0 : tensor<?x1xf16>
    %5 = tensor.empty(%dim_4) : tensor<?x1xf16>
    %6 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded, %cst_3 : tensor<?x1xf16>, tensor<1x1xf16>) outs(%5 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %in_6: f16, %out: f16):
      %19 = math.powf %in, %in_6 : f16
      linalg.yield %19 : f16
    } -> tensor<?x1xf16>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%6 : tensor<?x1xf16>) outs(%5 : tensor<?x1xf16>) {
    ^bb0(%in: f16, %out: f16):
      %19 = arith.minimumf %in, %cst_0 : f16
      %20 = arith.maximumf %19, %cst_1 : f16
      linalg.yield %20 : f16
    } -> tensor<?x1xf16>
    %8 = tensor.empty(%dim_4) : tensor<1x?x96x1xf16>
    %9 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7 : tensor<?x1xf16>) outs(%8 : tensor<1x?x96x1xf16>) {
    ^bb0(%in: f16, %out: f16):
      linalg.yield %in : f16
    } -> tensor<1x?x96x1xf16>
    %collapsed = tensor.collapse_shape %9 [[0, 1], [2, 3]] : tensor<1x?x96x1xf16> into tensor<?x96xf16>
    %dim_5 = tensor.dim %collapsed, %c0 : tensor<?x96xf16>
    %10 = tensor.empty(%dim_5) : tensor<?x96xf16>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%collapsed : tensor<?x96xf16>) outs(%10 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %out: f16):
      %19 = arith.divf %cst, %in : f16
      linalg.yield %19 : f16
    } -> tensor<?x96xf16>
    %12 = arith.maxui %dim, %dim_5 : index
    %13 = arith.cmpi eq, %dim, %c1 : index
    %14 = scf.if %13 -> (tensor<?x96xf16>) {
      %19 = tensor.empty(%12) : tensor<?x96xf16>
      %20 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%19 : tensor<?x96xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x96xf16>
      scf.yield %20 : tensor<?x96xf16>
    } else {
      scf.yield %arg0 : tensor<?x96xf16>
    }
    %15 = arith.cmpi eq, %dim_5, %c1 : index
    %16 = scf.if %15 -> (tensor<?x96xf16>) {
      %19 = tensor.empty(%12) : tensor<?x96xf16>
      %20 = linalg.generic {indexing_maps = [#map2, #map], iterator_types = ["parallel", "parallel"]} ins(%11 : tensor<?x96xf16>) outs(%19 : tensor<?x96xf16>) {
      ^bb0(%in: f16, %out: f16):
        linalg.yield %in : f16
      } -> tensor<?x96xf16>
      scf.yield %20 : tensor<?x96xf16>
    } else {
      scf.yield %11 : tensor<?x96xf16>
    }
    %17 = tensor.empty(%12) : tensor<?x96xf16>
    %18 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%14, %16 : tensor<?x96xf16>, tensor<?x96xf16>) outs(%17 : tensor<?x96xf16>) {
    ^bb0(%in: f16, %in_6: f16, %out: f16):
      %19 = arith.mulf %in, %in_6 : f16
      linalg.yield %19 : f16
    } -> tensor<?x96xf16>
    return %18 : tensor<?x96xf16>
  }
}
// -----
// softmax f32 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<7x96xf32> {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant -3.40282347E+38 : f32
    %0 = tensor.empty() : tensor<7xf32>
    %1 = linalg.fill ins(%cst_1 : f32) outs(%0 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%arg0 : tensor<7x96xf32>) outs(%1 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %9 = arith.maximumf %in, %init : f32
        linalg.yield %9 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %2 = tensor.empty() : tensor<7x96xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %expanded : tensor<7x96xf32>, tensor<7x1xf32>) outs(%2 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %9 = arith.subf %in, %in_4 : f32
      linalg.yield %9 : f32
    } -> tensor<7x96xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<7x96xf32>) outs(%2 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %9 = math.exp %in : f32
      linalg.yield %9 : f32
    } -> tensor<7x96xf32>
    %5 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<7xf32>) -> tensor<7xf32>
    %reduced_2 = linalg.reduce ins(%4 : tensor<7x96xf32>) outs(%5 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %9 = arith.addf %in, %init : f32
        linalg.yield %9 : f32
      }
    %expanded_3 = tensor.expand_shape %reduced_2 [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %6 = tensor.empty() : tensor<7x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_3 : tensor<7x1xf32>) outs(%6 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %9 = arith.divf %cst, %in : f32
      linalg.yield %9 : f32
    } -> tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%4, %7 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%2 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %9 = arith.mulf %in, %in_4 : f32
      linalg.yield %9 : f32
    } -> tensor<7x96xf32>
    return %8 : tensor<7x96xf32>
  }
}
// -----
// softmax f32 dynamic
#map = affine_map<(d0, d1) -> (0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<?x96xf32> {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant -3.40282347E+38 : f32
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf32>
    %0 = tensor.empty(%dim) : tensor<?xf32>
    %1 = linalg.fill ins(%cst_1 : f32) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%arg0 : tensor<?x96xf32>) outs(%1 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %21 = arith.maximumf %in, %init : f32
        linalg.yield %21 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_2 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %2 = arith.maxui %dim, %dim_2 : index
    %3 = arith.cmpi eq, %dim, %c1 : index
    %4 = scf.if %3 -> (tensor<?x96xf32>) {
      %21 = tensor.empty(%2) : tensor<?x96xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%21 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %22 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %5 = arith.cmpi eq, %dim_2, %c1 : index
    %6 = scf.if %5 -> (tensor<?x1xf32>) {
      %21 = tensor.empty(%2) : tensor<?x1xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<?x1xf32>) outs(%21 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %22 : tensor<?x1xf32>
    } else {
      scf.yield %expanded : tensor<?x1xf32>
    }
    %7 = tensor.empty(%2) : tensor<?x96xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%4, %6 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%7 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %21 = arith.subf %in, %in_6 : f32
      linalg.yield %21 : f32
    } -> tensor<?x96xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<?x96xf32>) outs(%7 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %21 = math.exp %in : f32
      linalg.yield %21 : f32
    } -> tensor<?x96xf32>
    %10 = tensor.empty(%2) : tensor<?xf32>
    %11 = linalg.fill ins(%cst_0 : f32) outs(%10 : tensor<?xf32>) -> tensor<?xf32>
    %reduced_3 = linalg.reduce ins(%9 : tensor<?x96xf32>) outs(%11 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %21 = arith.addf %in, %init : f32
        linalg.yield %21 : f32
      }
    %expanded_4 = tensor.expand_shape %reduced_3 [[0, 1]] output_shape [%2, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_5 = tensor.dim %expanded_4, %c0 : tensor<?x1xf32>
    %12 = tensor.empty(%dim_5) : tensor<?x1xf32>
    %13 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded_4 : tensor<?x1xf32>) outs(%12 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %21 = arith.divf %cst, %in : f32
      linalg.yield %21 : f32
    } -> tensor<?x1xf32>
    %14 = arith.maxui %2, %dim_5 : index
    %15 = arith.cmpi eq, %2, %c1 : index
    %16 = scf.if %15 -> (tensor<?x96xf32>) {
      %21 = tensor.empty(%14) : tensor<?x96xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<?x96xf32>) outs(%21 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %22 : tensor<?x96xf32>
    } else {
      scf.yield %9 : tensor<?x96xf32>
    }
    %17 = arith.cmpi eq, %dim_5, %c1 : index
    %18 = scf.if %17 -> (tensor<?x1xf32>) {
      %21 = tensor.empty(%14) : tensor<?x1xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%13 : tensor<?x1xf32>) outs(%21 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %22 : tensor<?x1xf32>
    } else {
      scf.yield %13 : tensor<?x1xf32>
    }
    %19 = tensor.empty(%14) : tensor<?x96xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%16, %18 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%19 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %21 = arith.mulf %in, %in_6 : f32
      linalg.yield %21 : f32
    } -> tensor<?x96xf32>
    return %20 : tensor<?x96xf32>
  }
}
// -----
// softmax bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xbf16>, %arg1: tensor<96xbf16>, %arg2: tensor<96xbf16>) -> tensor<7x96xbf16> {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %cst_1 = arith.constant -3.40282347E+38 : f32
    %0 = tensor.empty() : tensor<7x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x96xbf16>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %12 = arith.extf %in : bf16 to f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %2 = tensor.empty() : tensor<7xf32>
    %3 = linalg.fill ins(%cst_1 : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%1 : tensor<7x96xf32>) outs(%3 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %12 = arith.maximumf %in, %init : f32
        linalg.yield %12 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %expanded : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %12 = arith.subf %in, %in_4 : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<7x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %12 = math.exp %in : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %6 = linalg.fill ins(%cst_0 : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %reduced_2 = linalg.reduce ins(%5 : tensor<7x96xf32>) outs(%6 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %12 = arith.addf %in, %init : f32
        linalg.yield %12 : f32
      }
    %expanded_3 = tensor.expand_shape %reduced_2 [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %7 = tensor.empty() : tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_3 : tensor<7x1xf32>) outs(%7 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %12 = arith.divf %cst, %in : f32
      linalg.yield %12 : f32
    } -> tensor<7x1xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%5, %8 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_4: f32, %out: f32):
      %12 = arith.mulf %in, %in_4 : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %10 = tensor.empty() : tensor<7x96xbf16>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<7x96xf32>) outs(%10 : tensor<7x96xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %12 = arith.truncf %in : f32 to bf16
      linalg.yield %12 : bf16
    } -> tensor<7x96xbf16>
    return %11 : tensor<7x96xbf16>
  }
}
// -----
// softmax f16 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf16>, %arg1: tensor<96xf16>, %arg2: tensor<96xf16>) -> tensor<?x96xf16> {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_1 = arith.constant -3.40282347E+38 : f32
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf16>
    %0 = tensor.empty(%dim) : tensor<?x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f16, %out: f32):
      %25 = arith.extf %in : f16 to f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %2 = tensor.empty(%dim) : tensor<?xf32>
    %3 = linalg.fill ins(%cst_1 : f32) outs(%2 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%1 : tensor<?x96xf32>) outs(%3 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %25 = arith.maximumf %in, %init : f32
        linalg.yield %25 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_2 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %4 = arith.maxui %dim, %dim_2 : index
    %5 = arith.cmpi eq, %dim, %c1 : index
    %6 = scf.if %5 -> (tensor<?x96xf32>) {
      %25 = tensor.empty(%4) : tensor<?x96xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<?x96xf32>) outs(%25 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %26 : tensor<?x96xf32>
    } else {
      scf.yield %1 : tensor<?x96xf32>
    }
    %7 = arith.cmpi eq, %dim_2, %c1 : index
    %8 = scf.if %7 -> (tensor<?x1xf32>) {
      %25 = tensor.empty(%4) : tensor<?x1xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<?x1xf32>) outs(%25 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %26 : tensor<?x1xf32>
    } else {
      scf.yield %expanded : tensor<?x1xf32>
    }
    %9 = tensor.empty(%4) : tensor<?x96xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %8 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%9 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %25 = arith.subf %in, %in_6 : f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<?x96xf32>) outs(%9 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %25 = math.exp %in : f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %12 = tensor.empty(%4) : tensor<?xf32>
    %13 = linalg.fill ins(%cst_0 : f32) outs(%12 : tensor<?xf32>) -> tensor<?xf32>
    %reduced_3 = linalg.reduce ins(%11 : tensor<?x96xf32>) outs(%13 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %25 = arith.addf %in, %init : f32
        linalg.yield %25 : f32
      }
    %expanded_4 = tensor.expand_shape %reduced_3 [[0, 1]] output_shape [%4, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_5 = tensor.dim %expanded_4, %c0 : tensor<?x1xf32>
    %14 = tensor.empty(%dim_5) : tensor<?x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_4 : tensor<?x1xf32>) outs(%14 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %25 = arith.divf %cst, %in : f32
      linalg.yield %25 : f32
    } -> tensor<?x1xf32>
    %16 = arith.maxui %4, %dim_5 : index
    %17 = arith.cmpi eq, %4, %c1 : index
    %18 = scf.if %17 -> (tensor<?x96xf32>) {
      %25 = tensor.empty(%16) : tensor<?x96xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%11 : tensor<?x96xf32>) outs(%25 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %26 : tensor<?x96xf32>
    } else {
      scf.yield %11 : tensor<?x96xf32>
    }
    %19 = arith.cmpi eq, %dim_5, %c1 : index
    %20 = scf.if %19 -> (tensor<?x1xf32>) {
      %25 = tensor.empty(%16) : tensor<?x1xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%15 : tensor<?x1xf32>) outs(%25 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %26 : tensor<?x1xf32>
    } else {
      scf.yield %15 : tensor<?x1xf32>
    }
    %21 = tensor.empty(%16) : tensor<?x96xf32>
    %22 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%18, %20 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%21 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %25 = arith.mulf %in, %in_6 : f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %23 = tensor.empty(%16) : tensor<?x96xf16>
    %24 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%22 : tensor<?x96xf32>) outs(%23 : tensor<?x96xf16>) {
    ^bb0(%in: f32, %out: f16):
      %25 = arith.truncf %in : f32 to f16
      linalg.yield %25 : f16
    } -> tensor<?x96xf16>
    return %24 : tensor<?x96xf16>
  }
}
// -----
// log_softmax f32 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<7x96xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant -3.40282347E+38 : f32
    %0 = tensor.empty() : tensor<7xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%arg0 : tensor<7x96xf32>) outs(%1 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %9 = arith.maximumf %in, %init : f32
        linalg.yield %9 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %2 = tensor.empty() : tensor<7x96xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %expanded : tensor<7x96xf32>, tensor<7x1xf32>) outs(%2 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %9 = arith.subf %in, %in_3 : f32
      linalg.yield %9 : f32
    } -> tensor<7x96xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%3 : tensor<7x96xf32>) outs(%2 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %9 = math.exp %in : f32
      linalg.yield %9 : f32
    } -> tensor<7x96xf32>
    %5 = linalg.fill ins(%cst : f32) outs(%0 : tensor<7xf32>) -> tensor<7xf32>
    %reduced_1 = linalg.reduce ins(%4 : tensor<7x96xf32>) outs(%5 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %9 = arith.addf %in, %init : f32
        linalg.yield %9 : f32
      }
    %expanded_2 = tensor.expand_shape %reduced_1 [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %6 = tensor.empty() : tensor<7x1xf32>
    %7 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_2 : tensor<7x1xf32>) outs(%6 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %9 = math.log %in : f32
      linalg.yield %9 : f32
    } -> tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%3, %7 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%2 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %9 = arith.subf %in, %in_3 : f32
      linalg.yield %9 : f32
    } -> tensor<7x96xf32>
    return %8 : tensor<7x96xf32>
  }
}
// -----
// log_softmax f32 dynamic
#map = affine_map<(d0, d1) -> (0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf32>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<?x96xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant -3.40282347E+38 : f32
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf32>
    %0 = tensor.empty(%dim) : tensor<?xf32>
    %1 = linalg.fill ins(%cst_0 : f32) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%arg0 : tensor<?x96xf32>) outs(%1 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %21 = arith.maximumf %in, %init : f32
        linalg.yield %21 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_1 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %2 = arith.maxui %dim, %dim_1 : index
    %3 = arith.cmpi eq, %dim, %c1 : index
    %4 = scf.if %3 -> (tensor<?x96xf32>) {
      %21 = tensor.empty(%2) : tensor<?x96xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf32>) outs(%21 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %22 : tensor<?x96xf32>
    } else {
      scf.yield %arg0 : tensor<?x96xf32>
    }
    %5 = arith.cmpi eq, %dim_1, %c1 : index
    %6 = scf.if %5 -> (tensor<?x1xf32>) {
      %21 = tensor.empty(%2) : tensor<?x1xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<?x1xf32>) outs(%21 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %22 : tensor<?x1xf32>
    } else {
      scf.yield %expanded : tensor<?x1xf32>
    }
    %7 = tensor.empty(%2) : tensor<?x96xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%4, %6 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%7 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %21 = arith.subf %in, %in_5 : f32
      linalg.yield %21 : f32
    } -> tensor<?x96xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<?x96xf32>) outs(%7 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %21 = math.exp %in : f32
      linalg.yield %21 : f32
    } -> tensor<?x96xf32>
    %10 = tensor.empty(%2) : tensor<?xf32>
    %11 = linalg.fill ins(%cst : f32) outs(%10 : tensor<?xf32>) -> tensor<?xf32>
    %reduced_2 = linalg.reduce ins(%9 : tensor<?x96xf32>) outs(%11 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %21 = arith.addf %in, %init : f32
        linalg.yield %21 : f32
      }
    %expanded_3 = tensor.expand_shape %reduced_2 [[0, 1]] output_shape [%2, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_4 = tensor.dim %expanded_3, %c0 : tensor<?x1xf32>
    %12 = tensor.empty(%dim_4) : tensor<?x1xf32>
    %13 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%expanded_3 : tensor<?x1xf32>) outs(%12 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %21 = math.log %in : f32
      linalg.yield %21 : f32
    } -> tensor<?x1xf32>
    %14 = arith.maxui %2, %dim_4 : index
    %15 = arith.cmpi eq, %2, %c1 : index
    %16 = scf.if %15 -> (tensor<?x96xf32>) {
      %21 = tensor.empty(%14) : tensor<?x96xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<?x96xf32>) outs(%21 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %22 : tensor<?x96xf32>
    } else {
      scf.yield %8 : tensor<?x96xf32>
    }
    %17 = arith.cmpi eq, %dim_4, %c1 : index
    %18 = scf.if %17 -> (tensor<?x1xf32>) {
      %21 = tensor.empty(%14) : tensor<?x1xf32>
      %22 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%13 : tensor<?x1xf32>) outs(%21 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %22 : tensor<?x1xf32>
    } else {
      scf.yield %13 : tensor<?x1xf32>
    }
    %19 = tensor.empty(%14) : tensor<?x96xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%16, %18 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%19 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %21 = arith.subf %in, %in_5 : f32
      linalg.yield %21 : f32
    } -> tensor<?x96xf32>
    return %20 : tensor<?x96xf32>
  }
}
// -----
// log_softmax bf16 static
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<7x96xbf16>, %arg1: tensor<96xbf16>, %arg2: tensor<96xbf16>) -> tensor<7x96xbf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant -3.40282347E+38 : f32
    %0 = tensor.empty() : tensor<7x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<7x96xbf16>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: bf16, %out: f32):
      %12 = arith.extf %in : bf16 to f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %2 = tensor.empty() : tensor<7xf32>
    %3 = linalg.fill ins(%cst_0 : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %reduced = linalg.reduce ins(%1 : tensor<7x96xf32>) outs(%3 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %12 = arith.maximumf %in, %init : f32
        linalg.yield %12 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %expanded : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %12 = arith.subf %in, %in_3 : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<7x96xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %12 = math.exp %in : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %6 = linalg.fill ins(%cst : f32) outs(%2 : tensor<7xf32>) -> tensor<7xf32>
    %reduced_1 = linalg.reduce ins(%5 : tensor<7x96xf32>) outs(%6 : tensor<7xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %12 = arith.addf %in, %init : f32
        linalg.yield %12 : f32
      }
    %expanded_2 = tensor.expand_shape %reduced_1 [[0, 1]] output_shape [7, 1] : tensor<7xf32> into tensor<7x1xf32>
    %7 = tensor.empty() : tensor<7x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_2 : tensor<7x1xf32>) outs(%7 : tensor<7x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %12 = math.log %in : f32
      linalg.yield %12 : f32
    } -> tensor<7x1xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%4, %8 : tensor<7x96xf32>, tensor<7x1xf32>) outs(%0 : tensor<7x96xf32>) {
    ^bb0(%in: f32, %in_3: f32, %out: f32):
      %12 = arith.subf %in, %in_3 : f32
      linalg.yield %12 : f32
    } -> tensor<7x96xf32>
    %10 = tensor.empty() : tensor<7x96xbf16>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<7x96xf32>) outs(%10 : tensor<7x96xbf16>) {
    ^bb0(%in: f32, %out: bf16):
      %12 = arith.truncf %in : f32 to bf16
      linalg.yield %12 : bf16
    } -> tensor<7x96xbf16>
    return %11 : tensor<7x96xbf16>
  }
}
// -----
// log_softmax f16 dynamic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (0, d1)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<?x96xf16>, %arg1: tensor<96xf16>, %arg2: tensor<96xf16>) -> tensor<?x96xf16> {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %cst_0 = arith.constant -3.40282347E+38 : f32
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x96xf16>
    %0 = tensor.empty(%dim) : tensor<?x96xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x96xf16>) outs(%0 : tensor<?x96xf32>) {
    ^bb0(%in: f16, %out: f32):
      %25 = arith.extf %in : f16 to f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %2 = tensor.empty(%dim) : tensor<?xf32>
    %3 = linalg.fill ins(%cst_0 : f32) outs(%2 : tensor<?xf32>) -> tensor<?xf32>
    %reduced = linalg.reduce ins(%1 : tensor<?x96xf32>) outs(%3 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %25 = arith.maximumf %in, %init : f32
        linalg.yield %25 : f32
      }
    %expanded = tensor.expand_shape %reduced [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_1 = tensor.dim %expanded, %c0 : tensor<?x1xf32>
    %4 = arith.maxui %dim, %dim_1 : index
    %5 = arith.cmpi eq, %dim, %c1 : index
    %6 = scf.if %5 -> (tensor<?x96xf32>) {
      %25 = tensor.empty(%4) : tensor<?x96xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1 : tensor<?x96xf32>) outs(%25 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %26 : tensor<?x96xf32>
    } else {
      scf.yield %1 : tensor<?x96xf32>
    }
    %7 = arith.cmpi eq, %dim_1, %c1 : index
    %8 = scf.if %7 -> (tensor<?x1xf32>) {
      %25 = tensor.empty(%4) : tensor<?x1xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded : tensor<?x1xf32>) outs(%25 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %26 : tensor<?x1xf32>
    } else {
      scf.yield %expanded : tensor<?x1xf32>
    }
    %9 = tensor.empty(%4) : tensor<?x96xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %8 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%9 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %25 = arith.subf %in, %in_5 : f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<?x96xf32>) outs(%9 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %out: f32):
      %25 = math.exp %in : f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %12 = tensor.empty(%4) : tensor<?xf32>
    %13 = linalg.fill ins(%cst : f32) outs(%12 : tensor<?xf32>) -> tensor<?xf32>
    %reduced_2 = linalg.reduce ins(%11 : tensor<?x96xf32>) outs(%13 : tensor<?xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %25 = arith.addf %in, %init : f32
        linalg.yield %25 : f32
      }
    %expanded_3 = tensor.expand_shape %reduced_2 [[0, 1]] output_shape [%4, 1] : tensor<?xf32> into tensor<?x1xf32>
    %dim_4 = tensor.dim %expanded_3, %c0 : tensor<?x1xf32>
    %14 = tensor.empty(%dim_4) : tensor<?x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_3 : tensor<?x1xf32>) outs(%14 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %25 = math.log %in : f32
      linalg.yield %25 : f32
    } -> tensor<?x1xf32>
    %16 = arith.maxui %4, %dim_4 : index
    %17 = arith.cmpi eq, %4, %c1 : index
    %18 = scf.if %17 -> (tensor<?x96xf32>) {
      %25 = tensor.empty(%16) : tensor<?x96xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%10 : tensor<?x96xf32>) outs(%25 : tensor<?x96xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x96xf32>
      scf.yield %26 : tensor<?x96xf32>
    } else {
      scf.yield %10 : tensor<?x96xf32>
    }
    %19 = arith.cmpi eq, %dim_4, %c1 : index
    %20 = scf.if %19 -> (tensor<?x1xf32>) {
      %25 = tensor.empty(%16) : tensor<?x1xf32>
      %26 = linalg.generic {indexing_maps = [#map1, #map], iterator_types = ["parallel", "parallel"]} ins(%15 : tensor<?x1xf32>) outs(%25 : tensor<?x1xf32>) {
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<?x1xf32>
      scf.yield %26 : tensor<?x1xf32>
    } else {
      scf.yield %15 : tensor<?x1xf32>
    }
    %21 = tensor.empty(%16) : tensor<?x96xf32>
    %22 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%18, %20 : tensor<?x96xf32>, tensor<?x1xf32>) outs(%21 : tensor<?x96xf32>) {
    ^bb0(%in: f32, %in_5: f32, %out: f32):
      %25 = arith.subf %in, %in_5 : f32
      linalg.yield %25 : f32
    } -> tensor<?x96xf32>
    %23 = tensor.empty(%16) : tensor<?x96xf16>
    %24 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%22 : tensor<?x96xf32>) outs(%23 : tensor<?x96xf16>) {
    ^bb0(%in: f32, %out: f16):
      %25 = arith.truncf %in : f32 to f16
      linalg.yield %25 : f16
    } -> tensor<?x96xf16>
    return %24 : tensor<?x96xf16>
  }
}
