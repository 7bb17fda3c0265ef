// Written by utils/frontend-inputs.sh.
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0, 0)>
#map2 = affine_map<(d0, d1) -> (d1)>
#map3 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @main(%arg0: tensor<?x32xf32>, %arg1: tensor<32xf32>, %arg2: tensor<32xf32>, %arg3: tensor<32x32xf32>, %arg4: tensor<32x32xf32>, %arg5: tensor<32x32xf32>, %arg6: tensor<32x32xf32>, %arg7: tensor<32x32xf32>, %arg8: tensor<32x32xf32>) -> tensor<?x32xf32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0.000000e+00 : f64
    %cst_0 = arith.constant 0.000000e+00 : f32
    %c0_i64 = arith.constant 0 : i64
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant 0.17677669529663689 : f64
    %cst_3 = arith.constant 1.000000e-05 : f64
    %cst_4 = arith.constant 3.200000e+01 : f64
    %cst_5 = arith.constant 3.200000e+01 : f32
    %dim = tensor.dim %arg0, %c0 : tensor<?x32xf32>
    %0 = tensor.empty(%dim) : tensor<?x32xf64>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<?x32xf32>) outs(%0 : tensor<?x32xf64>) {
    ^bb0(%in: f32, %out: f64):
      %54 = arith.extf %in : f32 to f64
      linalg.yield %54 : f64
    } -> tensor<?x32xf64>
    %2 = tensor.empty(%dim) : tensor<?x1xf64>
    %3 = linalg.fill ins(%cst : f64) outs(%2 : tensor<?x1xf64>) -> tensor<?x1xf64>
    %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%1 : tensor<?x32xf64>) outs(%3 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %54 = arith.addf %in, %out : f64
      linalg.yield %54 : f64
    } -> tensor<?x1xf64>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%4 : tensor<?x1xf64>) outs(%2 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %54 = arith.divf %in, %cst_4 : f64
      linalg.yield %54 : f64
    } -> tensor<?x1xf64>
    %6 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %5 : tensor<?x32xf64>, tensor<?x1xf64>) outs(%0 : tensor<?x32xf64>) {
    ^bb0(%in: f64, %in_6: f64, %out: f64):
      %54 = arith.subf %in, %in_6 : f64
      linalg.yield %54 : f64
    } -> tensor<?x32xf64>
    %7 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%6, %6 : tensor<?x32xf64>, tensor<?x32xf64>) outs(%0 : tensor<?x32xf64>) {
    ^bb0(%in: f64, %in_6: f64, %out: f64):
      %54 = arith.mulf %in, %in_6 : f64
      linalg.yield %54 : f64
    } -> tensor<?x32xf64>
    %8 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%7 : tensor<?x32xf64>) outs(%3 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %54 = arith.addf %in, %out : f64
      linalg.yield %54 : f64
    } -> tensor<?x1xf64>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<?x1xf64>) outs(%2 : tensor<?x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %54 = arith.divf %in, %cst_4 : f64
      linalg.yield %54 : f64
    } -> tensor<?x1xf64>
    %10 = tensor.empty(%dim) : tensor<?x1xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%9 : tensor<?x1xf64>) outs(%10 : tensor<?x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %54 = arith.truncf %in : f64 to f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %12 = linalg.fill ins(%cst_0 : f32) outs(%10 : tensor<?x1xf32>) -> tensor<?x1xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<?x32xf32>) outs(%12 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.addf %in, %out : f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%13 : tensor<?x1xf32>) outs(%10 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.divf %in, %cst_5 : f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %15 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%11 : tensor<?x1xf32>) outs(%10 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.truncf %cst_3 : f64 to f32
      %55 = arith.addf %in, %54 : f32
      linalg.yield %55 : f32
    } -> tensor<?x1xf32>
    %16 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%15 : tensor<?x1xf32>) outs(%10 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = math.rsqrt %in : f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %17 = tensor.empty(%dim) : tensor<?x32xf32>
    %18 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %14 : tensor<?x32xf32>, tensor<?x1xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.subf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %19 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%18, %16 : tensor<?x32xf32>, tensor<?x1xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.mulf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %20 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%19, %arg1 : tensor<?x32xf32>, tensor<32xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.mulf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %21 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%20, %arg2 : tensor<?x32xf32>, tensor<32xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.addf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %22 = linalg.fill ins(%cst_0 : f32) outs(%17 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %23 = linalg.matmul ins(%21, %arg3 : tensor<?x32xf32>, tensor<32x32xf32>) outs(%22 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %24 = linalg.matmul ins(%21, %arg4 : tensor<?x32xf32>, tensor<32x32xf32>) outs(%22 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %25 = tensor.empty(%dim) : tensor<32x?xf32>
    %transposed = linalg.transpose ins(%24 : tensor<?x32xf32>) outs(%25 : tensor<32x?xf32>) permutation = [1, 0] 
    %26 = tensor.empty(%dim, %dim) : tensor<?x?xf32>
    %27 = linalg.fill ins(%cst_0 : f32) outs(%26 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %28 = linalg.matmul ins(%23, %transposed : tensor<?x32xf32>, tensor<32x?xf32>) outs(%27 : tensor<?x?xf32>) -> tensor<?x?xf32>
    %29 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%28 : tensor<?x?xf32>) outs(%26 : tensor<?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.truncf %cst_2 : f64 to f32
      %55 = arith.mulf %in, %54 : f32
      linalg.yield %55 : f32
    } -> tensor<?x?xf32>
    %30 = tensor.empty(%dim) : tensor<?xi64>
    %31 = linalg.fill ins(%c0_i64 : i64) outs(%30 : tensor<?xi64>) -> tensor<?xi64>
    %32 = tensor.empty(%dim) : tensor<?xf32>
    %33 = linalg.fill ins(%cst_1 : f32) outs(%32 : tensor<?xf32>) -> tensor<?xf32>
    %34:2 = linalg.generic {indexing_maps = [#map, #map3, #map3], iterator_types = ["parallel", "reduction"]} ins(%29 : tensor<?x?xf32>) outs(%33, %31 : tensor<?xf32>, tensor<?xi64>) {
    ^bb0(%in: f32, %out: f32, %out_6: i64):
      %54 = linalg.index 1 : index
      %55 = arith.index_cast %54 : index to i64
      %56 = arith.maximumf %in, %out : f32
      %57 = arith.cmpf ogt, %in, %out : f32
      %58 = arith.select %57, %55, %out_6 : i64
      linalg.yield %56, %58 : f32, i64
    } -> (tensor<?xf32>, tensor<?xi64>)
    %expanded = tensor.expand_shape %34#0 [[0, 1]] output_shape [%dim, 1] : tensor<?xf32> into tensor<?x1xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%29, %expanded : tensor<?x?xf32>, tensor<?x1xf32>) outs(%26 : tensor<?x?xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.subf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x?xf32>
    %36 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%35 : tensor<?x?xf32>) outs(%26 : tensor<?x?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = math.exp %in : f32
      linalg.yield %54 : f32
    } -> tensor<?x?xf32>
    %37 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%36 : tensor<?x?xf32>) outs(%12 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.addf %in, %out : f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %38 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%36, %37 : tensor<?x?xf32>, tensor<?x1xf32>) outs(%26 : tensor<?x?xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.divf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x?xf32>
    %39 = linalg.matmul ins(%21, %arg5 : tensor<?x32xf32>, tensor<32x32xf32>) outs(%22 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %40 = linalg.matmul ins(%38, %39 : tensor<?x?xf32>, tensor<?x32xf32>) outs(%22 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %41 = linalg.matmul ins(%40, %arg6 : tensor<?x32xf32>, tensor<32x32xf32>) outs(%22 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %42 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %41 : tensor<?x32xf32>, tensor<?x32xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.addf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %43 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%42, %42 : tensor<?x32xf32>, tensor<?x32xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.mulf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %44 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%43 : tensor<?x32xf32>) outs(%12 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.addf %in, %out : f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %45 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%44 : tensor<?x1xf32>) outs(%10 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.divf %in, %cst_5 : f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %46 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%45 : tensor<?x1xf32>) outs(%10 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.truncf %cst_3 : f64 to f32
      %55 = arith.addf %in, %54 : f32
      linalg.yield %55 : f32
    } -> tensor<?x1xf32>
    %47 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%46 : tensor<?x1xf32>) outs(%10 : tensor<?x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = math.rsqrt %in : f32
      linalg.yield %54 : f32
    } -> tensor<?x1xf32>
    %48 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%42, %47 : tensor<?x32xf32>, tensor<?x1xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.mulf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %49 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%48, %arg1 : tensor<?x32xf32>, tensor<32xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.mulf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    %50 = linalg.matmul ins(%49, %arg7 : tensor<?x32xf32>, tensor<32x32xf32>) outs(%22 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %51 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%50 : tensor<?x32xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %54 = arith.cmpf ugt, %in, %cst_0 : f32
      %55 = arith.select %54, %in, %cst_0 : f32
      linalg.yield %55 : f32
    } -> tensor<?x32xf32>
    %52 = linalg.matmul ins(%51, %arg8 : tensor<?x32xf32>, tensor<32x32xf32>) outs(%22 : tensor<?x32xf32>) -> tensor<?x32xf32>
    %53 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%42, %52 : tensor<?x32xf32>, tensor<?x32xf32>) outs(%17 : tensor<?x32xf32>) {
    ^bb0(%in: f32, %in_6: f32, %out: f32):
      %54 = arith.addf %in, %in_6 : f32
      linalg.yield %54 : f32
    } -> tensor<?x32xf32>
    return %53 : tensor<?x32xf32>
  }
}
