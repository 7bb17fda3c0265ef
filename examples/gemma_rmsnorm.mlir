// Gemma's RMS norm: the gain is 1 + weight, taken in f32, and the product is rounded once.
func.func @gemma_rmsnorm(%x: tensor<64x2304xbf16>, %weight: tensor<2304xbf16>) -> tensor<64x2304xbf16> {
  %wide = arith.extf %weight : tensor<2304xbf16> to tensor<2304xf32>
  %ones = arith.constant dense<1.0> : tensor<2304xf32>
  %gain = arith.addf %wide, %ones : tensor<2304xf32>
  %y = norm.rmsnorm %x scale(%gain) axes = [1] epsilon = 1.0e-6
      : (tensor<64x2304xbf16>, tensor<2304xf32>) -> tensor<64x2304xbf16>
  return %y : tensor<64x2304xbf16>
}
