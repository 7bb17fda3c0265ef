// What ulps.test leaves out: the exact ops, integer exponents and narrow types.

// DEFINE: %{check} = norm-run %t.mlir --device=sim --check --input=%t.npy
// RUN: %python -c "import numpy as np; half = np.nextafter(np.float32(0.5), np.float32(0)); \
// RUN:   x = np.float32([*np.arange(0, 8, 0.25), 1e-3, half, 2**23 + 1, np.inf, np.nan]); \
// RUN:   np.save('%t.npy', np.concatenate([x, -x]))"
// RUN: sed 's/xT>/xf32>/g' %s > %t.mlir && %{check} --target=sm_90 | FileCheck %s
// RUN: sed 's/xT>/xbf16>/g' %s > %t.mlir && %{check} --target=gfx942 | FileCheck %s
// RUN: sed 's/xT>/xf8E4M3FN>/g' %s > %t.mlir && %{check} --target=sm_90 | FileCheck %s
// RUN: sed 's/xT>/xf8E5M2FNUZ>/g' %s > %t.mlir && %{check} --target=gfx1100 | FileCheck %s

// CHECK-COUNT-7: matches the reference: 74 elements, largest error 0{{$}}
// CHECK-COUNT-3: matches the reference

!t = tensor<74xT>
func.func @f(%x: !t, %z: !t, %n: tensor<74xi8>) -> (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t) {
  %round = math.round %x : !t
  %even = math.roundeven %x : !t
  %floor = math.floor %x : !t
  %ceil = math.ceil %x : !t
  %signed = math.copysign %x, %z : !t
  %isLess = arith.cmpf olt, %x, %z : !t
  %least = arith.select %isLess, %x, %z : tensor<74xi1>, !t
  %whole = arith.sitofp %n : tensor<74xi8> to !t

  %limit = arith.constant dense<7> : tensor<74xi8>
  %exponent = arith.remsi %n, %limit : tensor<74xi8>
  %power = math.fpowi %z, %exponent : !t, tensor<74xi8>
  %growth = math.expm1 %z : !t
  %error = math.erf %x : !t
  return %round, %even, %floor, %ceil, %signed, %least, %whole, %power, %growth, %error
      : !t, !t, !t, !t, !t, !t, !t, !t, !t, !t
}
