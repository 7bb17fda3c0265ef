// RUN: norm-opt %s --split-input-file --verify-diagnostics

func.func @groups_do_not_divide(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected groups (4) to divide the channels (6)}}
  %y = norm.groupnorm %x groups = 4 channel_axis = 1 epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @no_groups(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected a positive number of groups, but got 0}}
  %y = norm.groupnorm %x groups = 0 channel_axis = 1 epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @channels_on_the_batch_axis(%x: tensor<2x6xf32>) {
  // expected-error @below {{channel_axis 0 is out of range for an input of rank 2}}
  %y = norm.groupnorm %x groups = 2 channel_axis = 0 epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @channel_axis_past_the_end(%x: tensor<2x6xf32>) {
  // expected-error @below {{channel_axis 2 is out of range for an input of rank 2}}
  %y = norm.groupnorm %x groups = 2 channel_axis = 2 epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @statistics_per_channel(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected mean to have type 'tensor<2x3xf32>', but got 'tensor<2x6xf32>'}}
  %y:3 = norm.groupnorm %x groups = 3 channel_axis = 1 epsilon = 1.0e-5 : (tensor<2x6xf32>) -> (tensor<2x6xf32>, tensor<2x6xf32>, tensor<2x6xf32>)
  return
}

// -----

func.func @no_axes(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected at least one axis}}
  %y = norm.layernorm %x axes = [] epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @negative_axis(%x: tensor<2x6xf32>) {
  // expected-error @below {{axis -1 is out of range for an input of rank 2}}
  %y = norm.layernorm %x axes = [-1] epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @axis_past_the_end(%x: tensor<2x6xf32>) {
  // expected-error @below {{axis 2 is out of range for an input of rank 2}}
  %y = norm.rmsnorm %x axes = [2] epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @repeated_axis(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected strictly increasing axes, but 1 follows 1}}
  %y = norm.layernorm %x axes = [1, 1] epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @negative_epsilon(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected a non-negative epsilon, but got -5.000000e-01}}
  %y = norm.layernorm %x axes = [1] epsilon = -0.5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @nan_epsilon(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected a non-negative epsilon, but got nan}}
  %y = norm.layernorm %x axes = [1] epsilon = 0x7FF8000000000000 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @epsilon_lost_in_f32(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected an epsilon in the range of f32, but got 1.000000e-60}}
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-60 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @mean_without_rstd(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected 1 result, or 3 with mean and rstd, but got 2}}
  %y:2 = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x6xf32>) -> (tensor<2x6xf32>, tensor<2xf32>)
  return
}

// -----

func.func @result_of_another_shape(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected the result to have type 'tensor<2x6xf16>', but got 'tensor<?x6xf16>'}}
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x6xf32>) -> tensor<?x6xf16>
  return
}

// -----

func.func @integer_input(%x: tensor<2x6xi64>) {
  // expected-error @below {{must be ranked tensor of f32, f16, bf16, f64, f8E4M3FN(UZ), f8E5M2(FNUZ), (u)i8, (u)i16 or (u)i32, but got 'tensor<2x6xi64>'}}
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5 : (tensor<2x6xi64>) -> tensor<2x6xf32>
  return
}

// -----

func.func @short_scale(%x: tensor<2x6xf32>, %w: tensor<5xf32>) {
  // expected-error @below {{expected scale dimension 0 to match input axis 1 (6), but got 5}}
  %y = norm.rmsnorm %x scale(%w) axes = [1] epsilon = 1.0e-5 : (tensor<2x6xf32>, tensor<5xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @shift_of_full_rank(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected shift to have rank 1, but got 2}}
  %y = norm.layernorm %x shift(%x) axes = [1] epsilon = 1.0e-5 : (tensor<2x6xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @base_that_cannot_broadcast(%x: tensor<2x6xf32>, %b: tensor<1x3xf32>) {
  // expected-error @below {{expected base dimension 1 to be 1 or match input axis 1 (6), but got 3}}
  %y = norm.normalize %x base(%b) scale(%x) : (tensor<2x6xf32>, tensor<1x3xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @rstd_per_column(%x: tensor<2x6xf32>, %r: tensor<6xf32>) {
  // expected-error @below {{expected rstd dimension 0 to match input axis 0 (2), but got 6}}
  %y = norm.rmsnorm_backward %x, %x rstd(%r) axes = [1] : (tensor<2x6xf32>, tensor<2x6xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @instance_gain_of_another_size(%x: tensor<2x6xf32>, %p: tensor<3xf32>) {
  // expected-error @below {{expected scale dimension 0 to be 1 or match input axis 1 (6), but got 3}}
  %y = norm.instancenorm %x scale(%p) channel_axis = 1 epsilon = 1.0e-5 : (tensor<2x6xf32>, tensor<3xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @variance_is_named(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected 1 result, or 3 with mean and variance, but got 2}}
  %y:2 = norm.layernorm %x axes = [1] epsilon = 1.0e-5 save_variance : (tensor<2x6xf32>) -> (tensor<2x6xf32>, tensor<2xf32>)
  return
}

// -----

func.func @two_spreads(%x: tensor<2x6xf32>, %s: tensor<2xf32>) {
  // expected-error @below {{expected either rstd, or variance and epsilon}}
  %y = norm.layernorm_apply %x rstd(%s) variance(%s) axes = [1] epsilon = 1.0e-5
      : (tensor<2x6xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @variance_without_epsilon(%x: tensor<2x6xf32>, %s: tensor<2xf32>) {
  // expected-error @below {{expected either rstd, or variance and epsilon}}
  %y = norm.layernorm_apply %x variance(%s) axes = [1] : (tensor<2x6xf32>, tensor<2xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @l2norm_epsilon(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected a non-negative epsilon}}
  %y = norm.l2norm %x axes = [1] epsilon = -1.0 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @window_of_one_number(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected the window to be two numbers from 0 to 127, but got [2]}}
  %y = norm.lrn %x axis = 1 window = [2] bias = 1.0 alpha = 1.0 beta = 0.5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @window_too_wide(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected the window to be two numbers from 0 to 127, but got [0, 128]}}
  %y = norm.lrn %x axis = 1 window = [0, 128] bias = 1.0 alpha = 1.0 beta = 0.5 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @beta_overflows(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected beta to be finite in f32, but got 1.000000e+40}}
  %y = norm.softmax %x axes = [1] beta = 1.0e40 : (tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @ties_of_floats(%x: tensor<2x6xf32>) {
  // expected-error @below {{supports ties_away for integers only, but got 'f32'}}
  %y = norm.normalize %x base(%x) scale(%x) ties_away : (tensor<2x6xf32>, tensor<2x6xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @zero_point_of_fp8(%x: tensor<2x6xf32>, %s: f32, %z: i32) {
  // expected-error @below {{supports a zero point for integers only, but got 'f8E5M2'}}
  %y = norm.quantize %x scale(%s) zero_point(%z) : (tensor<2x6xf32>, f32, i32) -> tensor<2x6xf8E5M2>
  return
}

// -----

func.func @dequantized_floats(%x: tensor<2x6xf32>, %s: f32) {
  // expected-error @below {{must be ranked tensor of f8E4M3FN(UZ), f8E5M2(FNUZ), (u)i8, (u)i16 or (u)i32}}
  %y = norm.dequantize %x scale(%s) : (tensor<2x6xf32>, f32) -> tensor<2x6xf32>
  return
}

// -----

func.func @unsigned_dynamic_codes(%x: tensor<2x6xf32>) {
  // expected-error @below {{must be ranked tensor of f8E4M3FN(UZ), f8E5M2(FNUZ), i8 or i16}}
  %y:2 = norm.dynamic_quantize %x axes = [1] : (tensor<2x6xf32>) -> (tensor<2x6xui8>, tensor<2xf32>)
  return
}

// -----

func.func @scales_along_the_wrong_axis(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected scales to have type 'tensor<2xf32>', but got 'tensor<6xf32>'}}
  %y:2 = norm.dynamic_quantize %x axes = [1] : (tensor<2x6xf32>) -> (tensor<2x6xi8>, tensor<6xf32>)
  return
}

// -----

func.func @kept_dims_are_missing(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected the result to have type 'tensor<2x1xf32>', but got 'tensor<2xf32>'}}
  %y = norm.mean %x axes = [1] keep_dims : (tensor<2x6xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @integer_sum_of_floats(%x: tensor<2x6xf32>) {
  // expected-error @below {{supports the accumulators f32 and f64 for an input of 'f32', but got 'i32'}}
  %y = norm.sum %x axes = [1] accumulator = i32 : (tensor<2x6xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @narrow_accumulator(%x: tensor<2x6xi8>) {
  // expected-error @below {{supports the accumulators f32, f64 and i32 for an input of 'i8', but got 'f16'}}
  %y = norm.batched_reduce %x axis = 1 accumulator = f16 : (tensor<2x6xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @beta_without_addend(%x: tensor<2x6xf32>, %s: f32) {
  // expected-error @below {{expected an addend for beta to scale}}
  %y = norm.batched_reduce %x beta(%s) axis = 1 : (tensor<2x6xf32>, f32) -> tensor<2xf32>
  return
}

// -----

func.func @largest_of_nothing(%x: tensor<2x0xf32>) {
  // expected-error @below {{expected axis 1 to have from 1 to 2147483647 elements, but got 0}}
  %y = norm.argmax %x axis = 1 : (tensor<2x0xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @too_many_gradients(%x: tensor<2x6xf32>, %s: tensor<2xf32>) {
  // expected-error @below {{expected at most 3 results, the gradients of the input, scale and shift, but got 4}}
  %y:4 = norm.layernorm_backward %x, %x rstd(%s) axes = [1]
      : (tensor<2x6xf32>, tensor<2x6xf32>, tensor<2xf32>) -> (tensor<2x6xf32>, tensor<6xf32>, tensor<6xf32>, tensor<6xf32>)
  return
}

// -----

func.func @statistics_of_other_groups(%x: tensor<2x6xf32>, %s: tensor<2x2xf32>) {
  // expected-error @below {{expected mean to have type 'tensor<2x3xf32>', but got 'tensor<2x2xf32>'}}
  %y = norm.groupnorm_backward %x, %x mean(%s) rstd(%s) groups = 3 channel_axis = 1
      : (tensor<2x6xf32>, tensor<2x6xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @gradient_of_another_shape(%x: tensor<2x6xf32>, %g: tensor<2x5xf32>) {
  // expected-error @below {{expected gradient dimension 1 to match input axis 1 (6), but got 5}}
  %y = norm.softmax_backward %g, %x axes = [1] : (tensor<2x5xf32>, tensor<2x6xf32>) -> tensor<2x6xf32>
  return
}
