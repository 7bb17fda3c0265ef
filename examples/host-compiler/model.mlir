// A front end's own op, between two of upstream's.
func.func @block(%x: tensor<?x1024xf16>, %residual: tensor<?x1024xf16>) -> tensor<?x1024xf16> {
  %sum = arith.addf %x, %residual : tensor<?x1024xf16>
  %y = "toy.rms_norm"(%sum) : (tensor<?x1024xf16>) -> tensor<?x1024xf16>
  %z = math.tanh %y : tensor<?x1024xf16>
  return %z : tensor<?x1024xf16>
}
