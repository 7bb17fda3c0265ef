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
