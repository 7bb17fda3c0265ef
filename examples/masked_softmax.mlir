// Attention probabilities: scale the scores, mask them alike in each head, and take the softmax.
!narrow = tensor<4x128x128xf16>
!wide = tensor<4x128x128xf32>

func.func @masked_softmax(%scores: !narrow, %mask: tensor<128x128xi1>, %scale: f32) -> !narrow {
  %widened = arith.extf %scores : !narrow to !wide
  %scales = tensor.splat %scale : !wide
  %scaled = arith.mulf %widened, %scales : !wide
  %empty = tensor.empty() : tensor<4x128x128xi1>
  %is_visible = linalg.broadcast ins(%mask : tensor<128x128xi1>) outs(%empty : tensor<4x128x128xi1>) dimensions = [0]
  %minus_infinity = arith.constant dense<0xFF800000> : !wide
  %masked = arith.select %is_visible, %scaled, %minus_infinity : tensor<4x128x128xi1>, !wide
  %probabilities = norm.softmax %masked axes = [2] zero_masked_rows : (!wide) -> !narrow
  return %probabilities : !narrow
}
