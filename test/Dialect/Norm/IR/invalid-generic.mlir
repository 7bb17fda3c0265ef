// RUN: norm-opt %s --split-input-file --verify-diagnostics

func.func @unknown_index(%x: tensor<2x6xf32>) {
  // expected-error @below {{unknown dim "k"}}
  %y = norm.generic dims(m, n) ins(%x[m, k] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @repeated_dim(%x: tensor<2x6xf32>) {
  // expected-error @below {{has two dims named "m"}}
  %y = norm.generic dims(m, n, m) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @repeated_index(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected operand 0 to be indexed by distinct dims}}
  %y = norm.generic dims(m, n) ins(%x[m, m] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @too_few_indices(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected 2 indices for operand 0, but got 1}}
  %y = norm.generic dims(m, n) ins(%x[m] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @two_sizes(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected dim "m" to have one size, but got 2 and 6}}
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[n, m] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @dim_with_no_size(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected an operand to be indexed by dim "k"}}
  %y = norm.generic dims(m, n, k) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @tensors_and_buffers(%x: tensor<2x6xf32>, %b: memref<2x6xf32>) {
  // expected-error @below {{expected tensors or memrefs, but got both}}
  norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%b[m, n] : memref<2x6xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @wrong_argument_type(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected the body to take ('f32'), but got ('f16')}}
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f16):
    norm.yield %e : f16
  }
  return
}

// -----

func.func @output_lacks_a_dim(%x: tensor<2x6xf32>, %out: tensor<2xf32>) {
  // expected-error @below {{expected output 0 to be indexed by dim "n", over which its value varies}}
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%out[m] : tensor<2xf32>) {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @schedule_lacks_a_dim(%x: tensor<2x6xf32>) {
  // expected-error @below {{expected the schedule to hold each of the dims ["m", "n"] once, but got ["m"]}}
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) schedule = #norm.schedule<warp, [m]<>> {
  ^bb0(%e: f32):
    norm.yield %e : f32
  }
  return
}

// -----

func.func @foreign_op_in_the_body(%x: tensor<2x6xf32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{is not scalar arithmetic, norm.reduce or norm.window}}
    %t = tensor.empty() : tensor<1xf32>
    norm.yield %e : f32
  }
  return
}

// -----

func.func @unknown_reduction(%x: tensor<2x6xf32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{unknown reduction 'median'}}
    %r = norm.reduce median %e over [n]
    norm.yield %e : f32
  }
  return
}

// -----

func.func @unknown_reduced_dim(%x: tensor<2x6xf32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{reduces over the unknown dim "k"}}
    %r = norm.reduce sum %e over [k]
    norm.yield %e : f32
  }
  return
}

// -----

func.func @too_few_operands(%x: tensor<2x6xf32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{expected pooled_moments to take 3 and give 2 values, but got 1 and 2}}
    %r:2 = norm.reduce pooled_moments %e over [n]
    norm.yield %e : f32
  }
  return
}

// -----

func.func @short_state(%s: f32) {
  // expected-error @below {{expected 3 values of state, but got 1}}
  %r = norm.all_reduce [#norm<kind moments>] (%s) threads = 32 : f32
  return
}

// -----

func.func @mean_of_integers(%x: tensor<2x6xi32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xi32>) outs(%x[m, n] : tensor<2x6xi32>) {
  ^bb0(%e: i32):
    // expected-error @below {{expected mean of f32 or f64, but got 'i32'}}
    %r = norm.reduce mean %e over [n] : i32
    norm.yield %e : i32
  }
  return
}

// -----

func.func @position_of_the_wrong_type(%x: tensor<2x6xf32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{expected argmax to give 'f32', 'i64', but got 'f32', 'i32'}}
    %r:2 = "norm.reduce"(%e) <{kind = #norm<kind argmax>, dims = ["n"]}> : (f32) -> (f32, i32)
    norm.yield %e : f32
  }
  return
}

// -----

func.func @mixed_state(%max: f32, %sum: f64) {
  // expected-error @below {{expected exp_sum to carry 'f32', 'f32', but got 'f32', 'f64'}}
  %r:2 = norm.all_reduce [#norm<kind exp_sum>] (%max, %sum) threads = 32 : f32, f64
  return
}

// -----

func.func @window_beside_a_reduction(%x: tensor<2x6xf32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    %sum = norm.reduce sum %e over [m]
    // expected-error @below {{cannot share a body with norm.reduce, or take another window}}
    %near = norm.window %e over [n] below 1 above 1 : f32
    norm.yield %near : f32
  }
  return
}

// -----

func.func @window_of_a_window(%x: tensor<2x6xf32>) {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<2x6xf32>) outs(%x[m, n] : tensor<2x6xf32>) {
  ^bb0(%e: f32):
    %first = norm.window %e over [m] below 1 above 0 : f32
    // expected-error @below {{cannot share a body with norm.reduce, or take another window}}
    %near = norm.window %first over [n] below 1 above 1 : f32
    norm.yield %near : f32
  }
  return
}
