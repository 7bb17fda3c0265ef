; REQUIRES: ptxas
; The table's tool reads each kernel's own stack from both vendors' reports.

; DEFINE: %{report} = %python -c "import pathlib, sys; from normc.counts.measure import spills_by_kernel; \
; DEFINE:   print(sorted(spills_by_kernel(pathlib.Path(sys.argv[1]), sys.argv[2]).items()))"
; RUN: sed 's/KERNEL/ptx_kernel/; s/PRIVATE/0/' %s | llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -o %t.ptx
; RUN: %{report} %t.ptx sm_90 | FileCheck %s
; RUN: sed 's/KERNEL/amdgpu_kernel/; s/PRIVATE/5/' %s \
; RUN:   | llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj -o %t.hsaco
; RUN: %{report} %t.hsaco gfx942 | FileCheck %s
; CHECK: [('lean', 0), ('stacked', 40{{[0-9][0-9]}})]

define KERNEL void @stacked(i32 %index) {
  %array = alloca [1000 x i32], addrspace(PRIVATE)
  %slot = getelementptr i32, ptr addrspace(PRIVATE) %array, i32 %index
  store volatile i32 0, ptr addrspace(PRIVATE) %slot
  ret void
}

define KERNEL void @lean() {
  ret void
}
