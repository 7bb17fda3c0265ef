// LLaMA's RMS norm: the normalized value is rounded to bf16, and again after the weight multiplies it.
!tokens = tensor<32x4096xbf16>

func.func @llama_rmsnorm(%x: !tokens, %weight: tensor<4096xbf16>) -> !tokens {
  %normed = norm.rmsnorm %x axes = [1] epsilon = 1.0e-6 : (!tokens) -> !tokens
  %empty = tensor.empty() : !tokens
  %weights = linalg.broadcast ins(%weight : tensor<4096xbf16>) outs(%empty : !tokens) dimensions = [0]
  %y = arith.mulf %normed, %weights : !tokens
  return %y : !tokens
}
