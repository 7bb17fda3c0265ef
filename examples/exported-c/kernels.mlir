func.func @layernorm(%x: tensor<?x64xf32>, %gain: tensor<64xf32>) -> tensor<?x64xf32> {
  %y = norm.layernorm %x scale(%gain) axes = [1] epsilon = 1.0e-5
      : (tensor<?x64xf32>, tensor<64xf32>) -> tensor<?x64xf32>
  return %y : tensor<?x64xf32>
}
