; NVIDIA's cp.async, and its loads with a cache hint.

@tile = internal addrspace(3) global [8 x i32] undef, align 16

; Two groups: 16 bytes, and then `%bytes` that are padded to 16.
define internal void @start(ptr addrspace(1) %in, i32 %bytes) {
  call void @llvm.nvvm.cp.async.cg.shared.global.16(ptr addrspace(3) @tile, ptr addrspace(1) %in)
  call void @llvm.nvvm.cp.async.commit.group()
  %from = getelementptr i32, ptr addrspace(1) %in, i32 4
  %to = getelementptr i32, ptr addrspace(3) @tile, i32 4
  call void @llvm.nvvm.cp.async.ca.shared.global.16.s(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %bytes)
  call void @llvm.nvvm.cp.async.commit.group()
  ret void
}

define internal void @drain(ptr addrspace(1) %out, i32 %half) {
  %from = getelementptr <4 x i32>, ptr addrspace(3) @tile, i32 %half
  %to = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %half
  %words = load <4 x i32>, ptr addrspace(3) %from
  store <4 x i32> %words, ptr addrspace(1) %to
  ret void
}

; DEFINE: %{buffers} = --arg=i32:6=1,2,3,4,5,6 --arg=i32:8
; RUN: %launch_sm_90 --kernel=groups %{buffers} --grid=2 --arg=i32=8 --arg=i32=0 | FileCheck %s --check-prefix=PADDED
; PADDED: [1 2 3 4 5 6 0 0]
; RUN: %launch_sm_90 --kernel=groups %{buffers} --arg=i32=0 --arg=i32=0 --counts | FileCheck %s --check-prefix=COUNTS
; COUNTS: buffer 0 reads: bytes=16 sectors=1 width16=16;
; RUN: not %launch_sm_90 --kernel=groups %{buffers} --arg=i32=12 --arg=i32=0 2>&1 | FileCheck %s --check-prefix=BOUNDS
; BOUNDS: out-of-bounds read of 12 bytes at offset 16 of a buffer of 24 bytes
; RUN: not %launch_sm_90 --kernel=groups --arg=i32:16 --arg=i32:8 --arg=i32=20 --arg=i32=0 2>&1 | FileCheck %s --check-prefix=LONG
; LONG: asynchronous copy of 16 bytes from a source of 20
; RUN: not %launch_sm_90 --kernel=groups %{buffers} --arg=i32=8 --arg=i32=1 2>&1 | FileCheck %s --check-prefix=EARLY
; EARLY: read at offset {{0|16}} of shared variable 'tile' of 32 bytes, with no wait since the asynchronous copy by thread (0, 0, 0)
define void @groups(ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %bytes, i32 %first) {
  call void @start(ptr addrspace(1) %in, i32 %bytes)
  call void @llvm.nvvm.cp.async.wait.group(i32 1)
  call void @drain(ptr addrspace(1) %out, i32 %first)
  call void @llvm.nvvm.cp.async.wait.all()
  call void @drain(ptr addrspace(1) %out, i32 1)
  ret void
}

; A wait for groups leaves out the copies that are in none.
; RUN: not %launch_sm_90 --kernel=uncommitted %{buffers} 2>&1 | FileCheck %s --check-prefix=EARLY
define void @uncommitted(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) @tile, ptr addrspace(1) %in)
  call void @llvm.nvvm.cp.async.wait.group(i32 0)
  call void @drain(ptr addrspace(1) %out, i32 0)
  ret void
}

; Other threads need a barrier after the wait. One before it does not help.
; RUN: %launch_sm_90 --kernel=handover --block=2 %{buffers} --arg=i8=1 | FileCheck %s --check-prefix=WHOLE
; WHOLE: [1 2 3 4 -1 -1 -1 -1]
; RUN: not %launch_sm_90 --kernel=handover --block=2 %{buffers} --arg=i8=0 2>&1 | FileCheck %s --check-prefix=RACE
; RACE: thread (1, 0, 0): shared-memory race: read {{.*}} with no barrier since the asynchronous copy
define void @handover(ptr addrspace(1) %in, ptr addrspace(1) %out, i1 %syncs) {
  %tid = call i32 @tid()
  %copies = icmp eq i32 %tid, 0
  br i1 %copies, label %copy, label %wait
copy:
  call void @start(ptr addrspace(1) %in, i32 8)
  br label %wait
wait:
  call void @barrier()
  call void @llvm.nvvm.cp.async.wait.all()
  br i1 %syncs, label %sync, label %read
sync:
  call void @barrier()
  br label %read
read:
  call void @drain(ptr addrspace(1) %out, i32 0)
  ret void
}

; RUN: %launch_sm_90 --kernel=hinted --arg=i32:5=1,2,3,4,5 --arg=i32=0 | FileCheck %s --check-prefix=HINTED
; HINTED: [4 2 3 4 5]
; RUN: not %launch_sm_90 --kernel=hinted --arg=i32:5 --arg=i32=1 2>&1 | FileCheck %s --check-prefix=MISALIGNED
; MISALIGNED: misaligned read of 16 bytes at offset 4
define void @hinted(ptr addrspace(1) %values, i32 %offset) {
  %from = getelementptr i32, ptr addrspace(1) %values, i32 %offset
  %words = call {i32, i32, i32, i32} asm "ld.global.nc.L1::no_allocate.v4.b32 {$0, $1, $2, $3}, [$4];", "=r,=r,=r,=r,l"(ptr addrspace(1) %from)
  %last = extractvalue {i32, i32, i32, i32} %words, 3
  store i32 %last, ptr addrspace(1) %values
  ret void
}
