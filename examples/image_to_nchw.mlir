// ImageNet preprocessing: interleaved 8-bit pixels to normalized f16 planes.
func.func @image_to_nchw(%images: tensor<2x224x224x3xui8>, %mean: tensor<1x1x1x3xf32>,
                         %stddev: tensor<1x1x1x3xf32>) -> tensor<2x3x224x224xf16> {
  %pixels = norm.normalize %images base(%mean) scale(%stddev) scale_is_stddev
      : (tensor<2x224x224x3xui8>, tensor<1x1x1x3xf32>, tensor<1x1x1x3xf32>) -> tensor<2x224x224x3xf16>
  %empty = tensor.empty() : tensor<2x3x224x224xf16>
  %planes = linalg.transpose ins(%pixels : tensor<2x224x224x3xf16>) outs(%empty : tensor<2x3x224x224xf16>)
      permutation = [0, 3, 1, 2]
  return %planes : tensor<2x3x224x224xf16>
}
