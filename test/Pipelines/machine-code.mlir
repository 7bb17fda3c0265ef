// What the simulator cannot see: the code that the backends make.

// RUN: norm-compile %s --target=sm_90 --function=masked | FileCheck %s --check-prefix=NARROW
// RUN: norm-compile %s --target=gfx942 --function=masked -o %t.hsaco
// RUN: llvm-objdump -d %t.hsaco | FileCheck %s --check-prefix=OVERLAP
// RUN: norm-compile %s --target=sm_80 --function=masked --cache-hints | FileCheck %s --check-prefix=HINT
// RUN: norm-compile %s --target=sm_90 --function=masked --cache-hints --dependent-launch | FileCheck %s --check-prefix=DEPENDENT --implicit-check-not=.nc
// RUN: norm-compile %s --target=sm_80 --function=staged | FileCheck %s --check-prefix=STAGED

// A bounded row is indexed in 32 bits.
// NARROW-NOT: setp.{{.+}}64
// NARROW: setp.{{.+}}.u32
// NARROW-COUNT-4: ld.global.nc.v4

// Masked loads are all in flight before any is awaited.
// OVERLAP: global_load_dwordx4
// OVERLAP-NOT: vmcnt
// OVERLAP: global_load_dwordx4
// OVERLAP-NOT: vmcnt
// OVERLAP: global_load_dwordx4
// OVERLAP-NOT: vmcnt
// OVERLAP: global_load_dwordx4

// HINT: .version 7.4
// HINT-COUNT-4: ld.global.nc.L1::no_allocate.v4.b32
// DEPENDENT: griddepcontrol.wait
// DEPENDENT-COUNT-4: ld.global.L1::no_allocate.v4.b32
func.func @masked(%x: tensor<8x?xbf16>) -> tensor<8x?xbf16> {
  %y = norm.generic dims(m, n) ins(%x[m, n] : tensor<8x?xbf16>) outs(%x[m, n] : tensor<8x?xbf16>)
      schedule = #norm.schedule<block, [m]<tile = 1>, [n]<threads = 128, unroll = 4, vector = 8>
                                when <most = {n = 4096}, multiple = {n = 8}>> {
  ^bb0(%narrow: bf16):
    %element = arith.extf %narrow : bf16 to f32
    %mean = norm.reduce mean %element over [n]
    %centred = arith.subf %element, %mean : f32
    %result = arith.truncf %centred : f32 to bf16
    norm.yield %result : bf16
  }
  return %y : tensor<8x?xbf16>
}

// STAGED: .version 7.1
// STAGED: .extern .shared .align 16
// STAGED: cp.async.cg.shared.global
// STAGED: cp.async.wait_group
func.func @staged(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %y = norm.generic dims(n) ins(%x[n] : tensor<4096xf32>) outs(%x[n] : tensor<4096xf32>)
      schedule = #norm.schedule<staged, [n]<threads = 128, vector = 4, staged = true>> {
  ^bb0(%element: f32):
    %mean = norm.reduce mean %element over [n]
    %centred = arith.subf %element, %mean : f32
    norm.yield %centred : f32
  }
  return %y : tensor<4096xf32>
}
