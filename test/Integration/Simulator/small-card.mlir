// A card with too few processors, or no cooperative launches, runs the fallback
// from the same bundle.

// RUN: norm-compile %s --target=sm_90 -o %t.normc
// DEFINE: %{run} = norm-run %t.normc --reference=%s --device=sim --stats-json=-
// RUN: %{run} | FileCheck %s --check-prefix=WHOLE
// RUN: %{run} --processors=16 | FileCheck %s --check-prefix=SMALL
// RUN: %{run} --processors=0 | FileCheck %s --check-prefix=SMALL
// RUN: %if ptx-driver %{ env PTX_DRIVER_SMS=16 norm-run %t.normc --reference=%s --device=cuda %}

// WHOLE: "cooperative": true
// SMALL: "cooperative": false
// SMALL-NOT: "cooperative": true
func.func @long_row(%x: tensor<1x524288xf16>) -> tensor<1x524288xf16> {
  %y = norm.layernorm %x axes = [1] epsilon = 1.0e-5
      : (tensor<1x524288xf16>) -> tensor<1x524288xf16>
  return %y : tensor<1x524288xf16>
}
