// Strided views give the values of a packed copy, in one kernel.

// DEFINE: %{check} = norm-run %s --check --stats
// DEFINE: %{once} = FileCheck %s --implicit-check-not=_kernel
// CHECK: _kernel{{[0-9]+}}

// RUN: %{check} --target=sm_90 --function=padded_batches | %{once}
// RUN: %{check} --target=gfx942 --function=padded_batches | %{once}
// RUN: %{check} --target=sm_90 --function=any_offsets | %{once}
// RUN: %{check} --target=sm_90 --function=any_offsets --offset=argument0=1 | %{once}
// RUN: %{check} --target=gfx942 --function=any_offsets --offset=argument1=1 | %{once}
// RUN: %{check} --target=gfx1100 --function=any_offsets --offset=result0=1 | %{once}
// RUN: %{check} --target=sm_90 --function=any_offsets --strides=argument0=1027x1 | %{once}
// RUN: %{check} --target=sm_90 --function=any_offsets --strides=argument0=0x1 | %{once}
// RUN: %{check} --target=sm_90 --function=channels_last | %{once}
// RUN: %{check} --target=gfx942 --function=two_views_of_one_buffer --input=5x96 | %{once}
// RUN: %{check} --target=sm_90 --function=two_views_of_one_buffer --input=0x96
// RUN: %{check} --target=sm_90 --function=shifted --input=3x41 | %{once}
// RUN: %{check} --target=sm_90 --function=shifted --input=2x700 --strategy=split
// RUN: %{check} --target=gfx942 --function=shifted --input=3x41 --strategy=general
// RUN: %{check} --target=sm_90 --function=between_kernels
// RUN: %{check} --target=sm_90 --function=two_dynamic_factors --input=3x5x8 | %{once}

// RUN: not %{check} --target=sm_90 --function=shifted --input=3x2 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: error: {{.*}}expected the slice of axis 1 of argument 0 to have a size of 0 or more

func.func @padded_batches(%x: tensor<7x8x128xbf16> {bufferization.buffer_layout = strided<[1536, 128, 1]>}) -> tensor<7x8x128xbf16> {
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<7x8x128xbf16>) -> tensor<7x8x128xbf16>
  return %y : tensor<7x8x128xbf16>
}

func.func @any_offsets(%x: tensor<4x1024xf16> {bufferization.buffer_layout = strided<[?, 1], offset: ?>},
                       %w: tensor<1024xf16> {bufferization.buffer_layout = strided<[1], offset: ?>})
    -> (tensor<4x1024xf16> {bufferization.buffer_layout = strided<[1024, 1], offset: ?>}) {
  %y = norm.rmsnorm %x scale(%w) axes = [1] epsilon = 1.0e-5 : (tensor<4x1024xf16>, tensor<1024xf16>) -> tensor<4x1024xf16>
  return %y : tensor<4x1024xf16>
}

func.func @channels_last(%x: tensor<2x16x5x6xf32> {bufferization.buffer_layout = strided<[480, 1, 96, 16]>}, %w: tensor<16xf32>)
    -> (tensor<2x16x5x6xf32> {bufferization.buffer_layout = strided<[480, 1, 96, 16]>}) {
  %y = norm.groupnorm %x scale(%w) groups = 4 channel_axis = 1 epsilon = 1.0e-5
      : (tensor<2x16x5x6xf32>, tensor<16xf32>) -> tensor<2x16x5x6xf32>
  return %y : tensor<2x16x5x6xf32>
}

func.func @two_views_of_one_buffer(%x: tensor<?x96xf32>) -> tensor<?x48xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x96xf32>
  %half = tensor.extract_slice %x[0, 48] [%rows, 48] [1, 1] : tensor<?x96xf32> to tensor<?x48xf32>
  %odd = tensor.extract_slice %x[0, 1] [%rows, 48] [1, 2] : tensor<?x96xf32> to tensor<?x48xf32>
  %gated = arith.mulf %half, %odd : tensor<?x48xf32>
  %y = norm.layernorm %gated axes = [1] epsilon = 1.0e-5 : (tensor<?x48xf32>) -> tensor<?x48xf32>
  return %y : tensor<?x48xf32>
}

func.func @shifted(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %rest = arith.subi %columns, %c3 : index
  %slice = tensor.extract_slice %x[0, 3] [%rows, %rest] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %y = norm.layernorm %slice axes = [1] epsilon = 1.0e-5 : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

func.func @between_kernels(%x: tensor<1x4x8xf32>) -> (tensor<4xf32>, tensor<2x4xf32>) {
  %table = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %w = tensor.extract_slice %table[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<4xf32>
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<1x4x8xf32>) -> tensor<1x4x8xf32>
  %column = tensor.extract_slice %y[0, 0, 5] [1, 4, 1] [2, 1, 3] : tensor<1x4x8xf32> to tensor<4xf32>
  %z = norm.rmsnorm %column scale(%w) axes = [0] epsilon = 1.0e-5 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %corner = tensor.extract_slice %y[0, 1, 4] [1, 2, 4] [1, 2, 1] : tensor<1x4x8xf32> to tensor<2x4xf32>
  return %z, %corner : tensor<4xf32>, tensor<2x4xf32>
}

func.func @two_dynamic_factors(%x: tensor<?x?x8xf32> {bufferization.buffer_layout = strided<[?, 12, 1]>})
    -> (tensor<?x?x8xf32> {bufferization.buffer_layout = strided<[?, ?, 1]>}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %batch = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %tokens = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x8xf32> into tensor<?x8xf32>
  %y = norm.rmsnorm %rows axes = [1] epsilon = 1.0e-5 : (tensor<?x8xf32>) -> tensor<?x8xf32>
  %back = tensor.expand_shape %y [[0, 1], [2]] output_shape [%batch, %tokens, 8] : tensor<?x8xf32> into tensor<?x?x8xf32>
  return %back : tensor<?x?x8xf32>
}
