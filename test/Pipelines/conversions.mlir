// Each chip converts in hardware what it can, and every chip compiles it all.

// RUN: norm-compile %s --strip -o %t.normc \
// RUN:   --target=sm_80,sm_86,sm_89,sm_90,sm_100,sm_120,gfx90a,gfx942,gfx950,gfx1100,gfx1201
// RUN: norm-compile %s --target=sm_86 | FileCheck %s --check-prefixes=OLD,PTX --implicit-check-not=e4m3
// RUN: norm-compile %s --target=sm_89 -o %t.ptx && FileCheck %s --check-prefixes=NEW,PTX < %t.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_89 %t.ptx -o %t.cubin %}

// DEFINE: %{disassemble} = -o %t.hsaco && llvm-objdump -d %t.hsaco | FileCheck %s
// RUN: norm-compile %s --target=gfx90a %{disassemble} --check-prefix=AMD --implicit-check-not=fp8
// RUN: norm-compile %s --target=gfx942 %{disassemble} --check-prefixes=AMD,FNUZ --implicit-check-not=fp8_f32
// RUN: norm-compile %s --target=gfx950 %{disassemble} --check-prefixes=AMD,OCP --implicit-check-not=bf8_f32
// RUN: norm-compile %s --target=gfx1201 %{disassemble} --check-prefixes=AMD,OCP --implicit-check-not=bf8_f32

// OLD: .version 7.1
// NEW: .version 8.1

// PTX-LABEL: .entry to_ocp
// NEW-NOT: {{min|max}}.NaN
// NEW-COUNT-2: cvt.rn.satfinite.e4m3x2.f32
// AMD-LABEL: <to_ocp_kernel0>:
// OCP-COUNT-2: v_cvt_pk_fp8_f32
func.func @to_ocp(%x: tensor<1048576xf32>) -> tensor<1048576xf8E4M3FN> {
  %low = arith.constant dense<-448.0> : tensor<1048576xf32>
  %high = arith.constant dense<448.0> : tensor<1048576xf32>
  %bounded = math.clampf %x to [%low, %high] : tensor<1048576xf32>
  %y = arith.truncf %bounded : tensor<1048576xf32> to tensor<1048576xf8E4M3FN>
  return %y : tensor<1048576xf8E4M3FN>
}

// PTX-LABEL: .entry from_ocp
// NEW: cvt.rn.f16x2.e4m3x2
// AMD-LABEL: <from_ocp_kernel0>:
// OCP: v_cvt_pk_f32_fp8
func.func @from_ocp(%x: tensor<1048576xf8E4M3FN>) -> tensor<1048576xf32> {
  %y = arith.extf %x : tensor<1048576xf8E4M3FN> to tensor<1048576xf32>
  return %y : tensor<1048576xf32>
}

// Arithmetic on fp8 goes by way of f32.
// AMD-LABEL: <add_fnuz_kernel0>:
// FNUZ: v_cvt_pk_f32_bf8
// FNUZ: v_cvt_pk_bf8_f32
func.func @add_fnuz(%x: tensor<1048576xf8E5M2FNUZ>) -> tensor<1048576xf8E5M2FNUZ> {
  %one = arith.constant dense<1.0> : tensor<1048576xf8E5M2FNUZ>
  %y = arith.addf %x, %one : tensor<1048576xf8E5M2FNUZ>
  return %y : tensor<1048576xf8E5M2FNUZ>
}

// PTX-LABEL: .entry to_bytes
// PTX-NOT: {{min|max}}.f32
// PTX: cvt.rni.s32.f32
// PTX: cvt.pack.sat.u8.s32.b32
// AMD-LABEL: <to_bytes_kernel0>:
// AMD-NOT: v_{{min|max|med3}}{{(_num)?}}_f32
// AMD: v_cvt_pk_u8_f32
func.func @to_bytes(%x: tensor<1048576xf32>) -> tensor<1048576xi8> {
  %low = arith.constant dense<0.0> : tensor<1048576xf32>
  %high = arith.constant dense<255.0> : tensor<1048576xf32>
  %above = arith.maxnumf %x, %low : tensor<1048576xf32>
  %bounded = arith.minnumf %above, %high : tensor<1048576xf32>
  %whole = math.roundeven %bounded : tensor<1048576xf32>
  %y = arith.fptoui %whole : tensor<1048576xf32> to tensor<1048576xi8>
  return %y : tensor<1048576xi8>
}
