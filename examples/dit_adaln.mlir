// adaLN in DiT-XL: a layer norm times (1 + scale) plus shift, with a scale and a shift for each sample.
!tokens = tensor<2x256x1152xf32>
!samples = tensor<2x1152xf32>

func.func @dit_adaln(%x: tensor<2x256x1152xbf16>, %scale: !samples, %shift: !samples) -> tensor<2x256x1152xbf16> {
  %normed = norm.layernorm %x axes = [2] epsilon = 1.0e-6 : (tensor<2x256x1152xbf16>) -> !tokens
  %ones = arith.constant dense<1.0> : !samples
  %gain = arith.addf %scale, %ones : !samples
  %empty = tensor.empty() : !tokens
  %gains = linalg.broadcast ins(%gain : !samples) outs(%empty : !tokens) dimensions = [1]
  %shifts = linalg.broadcast ins(%shift : !samples) outs(%empty : !tokens) dimensions = [1]
  %scaled = arith.mulf %normed, %gains : !tokens
  %shifted = arith.addf %scaled, %shifts : !tokens
  %y = arith.truncf %shifted : !tokens to tensor<2x256x1152xbf16>
  return %y : tensor<2x256x1152xbf16>
}
