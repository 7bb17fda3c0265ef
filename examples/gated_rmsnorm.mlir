// A gated RMS norm over each head, as in linear attention: the norm of x times SiLU(z).
!narrow = tensor<32x16x128xbf16>
!wide = tensor<32x16x128xf32>

func.func @gated_rmsnorm(%x: !narrow, %z: !narrow, %weight: tensor<128xbf16>) -> !narrow {
  %normed = norm.rmsnorm %x scale(%weight) axes = [2] epsilon = 1.0e-6 : (!narrow, tensor<128xbf16>) -> !wide
  %gate = arith.extf %z : !narrow to !wide
  %negated = arith.negf %gate : !wide
  %power = math.exp %negated : !wide
  %ones = arith.constant dense<1.0> : !wide
  %divisor = arith.addf %power, %ones : !wide
  %silu = arith.divf %gate, %divisor : !wide
  %gated = arith.mulf %normed, %silu : !wide
  %y = arith.truncf %gated : !wide to !narrow
  return %y : !narrow
}
