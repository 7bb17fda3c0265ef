; Shared memory whose size the launch gives.

@fixed = internal addrspace(3) global i32 undef
@words = external addrspace(3) global [0 x i32], align 16
@bytes = external addrspace(3) global [0 x i8]

; Both names stand for the same memory, which lies apart from the static variable.
; DEFINE: %{last} = --kernel=last --arg=i32:2
; RUN: %launch_sm_90 %{last} --arg=i32=58107 --dynamic-bytes=232432 | FileCheck %s
; RUN: %launch_gfx942 %{last} --arg=i32=0 --dynamic-bytes=4 | FileCheck %s
; CHECK: [7 9]
define void @last(ptr addrspace(1) %out, i32 %index) {
  store i32 7, ptr addrspace(3) @fixed
  %word = getelementptr i32, ptr addrspace(3) @words, i32 %index
  store i32 9, ptr addrspace(3) %word
  %alias = getelementptr i32, ptr addrspace(3) @bytes, i32 %index
  %a = load i32, ptr addrspace(3) @fixed
  %b = load i32, ptr addrspace(3) %alias
  store i32 %a, ptr addrspace(1) %out
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %b, ptr addrspace(1) %second
  ret void
}

; RUN: not %launch_gfx942 %{last} --arg=i32=4 --dynamic-bytes=19 2>&1 | FileCheck %s --check-prefix=BOUNDS
; BOUNDS: out-of-bounds write of 4 bytes at offset 16 of shared variable 'words' of 19 bytes

; RUN: not %launch_sm_90 %{last} --arg=i32=0 --dynamic-bytes=232433 2>&1 | FileCheck %s --check-prefix=LIMIT -DLIMIT=232448
; RUN: not %launch_gfx942 %{last} --arg=i32=0 --dynamic-bytes=65536 2>&1 | FileCheck %s --check-prefix=LIMIT -DLIMIT=65536
; RUN: not %launch_sm_90 %{last} --arg=i32=0 --dynamic-bytes=65536 --workgroup-bytes=50000 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LIMIT -DLIMIT=50000
; LIMIT: 16 bytes of static and {{[0-9]+}} of dynamic shared memory exceed the [[LIMIT]] of this

; RUN: not %launch_gfx942 %{last} --arg=i32=0 --workgroup-bytes=70000 2>&1 | FileCheck %s --check-prefix=POSE
; POSE: cannot pose as a card with 70000 bytes of workgroup memory: gfx942 has 65536
