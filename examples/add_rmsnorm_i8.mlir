// Add the residual, RMS-normalize, and quantize each row to i8. Returns the sum and the scales too.
func.func @add_rmsnorm_i8(%x: tensor<?x4096xbf16>, %residual: tensor<?x4096xbf16>, %weight: tensor<4096xbf16>)
    -> (tensor<?x4096xi8>, tensor<?xf32>, tensor<?x4096xbf16>) {
  %sum = arith.addf %x, %residual : tensor<?x4096xbf16>
  %y = norm.rmsnorm %sum scale(%weight) axes = [1] epsilon = 1.0e-5
      : (tensor<?x4096xbf16>, tensor<4096xbf16>) -> tensor<?x4096xf32>
  %q, %scales = norm.dynamic_quantize %y axes = [1]
      : (tensor<?x4096xf32>) -> (tensor<?x4096xi8>, tensor<?xf32>)
  return %q, %scales, %sum : tensor<?x4096xi8>, tensor<?xf32>, tensor<?x4096xbf16>
}
