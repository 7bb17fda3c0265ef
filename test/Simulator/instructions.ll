; The estimate of machine instructions, and counts from a sample of blocks.

; An argument, a load, 8 widenings, a store and a return, around 8 multiply-adds
; and 8 roundings. gfx9 has multiply-adds in pairs, and only gfx942 rounds in software.
; DEFINE: %{scale} = --kernel=scale --arg=bf16:8=1 --counts
; RUN: %launch_sm_90 %{scale} | FileCheck %s -DCOUNT=24
; RUN: %launch_gfx950 %{scale} | FileCheck %s -DCOUNT=20
; RUN: %launch_gfx942 %{scale} | FileCheck %s -DCOUNT=60
; RUN: %launch_sm_90 %{scale} --grid=2 --block=5 | FileCheck %s -DCOUNT=240
; CHECK: instructions=[[COUNT]];
define void @scale(ptr addrspace(1) %values) {
  %narrow = load <8 x bfloat>, ptr addrspace(1) %values
  %wide = fpext <8 x bfloat> %narrow to <8 x float>
  %product = fmul contract <8 x float> %wide, %wide
  %sum = fadd contract <8 x float> %product, %wide
  %rounded = fptrunc <8 x float> %sum to <8 x bfloat>
  store <8 x bfloat> %rounded, ptr addrspace(1) %values
  ret void
}

; Each trip has an add, a compare and a branch.
; RUN: %launch_sm_90 --kernel=loop --arg=i32=100 --counts | FileCheck %s -DCOUNT=302
define void @loop(i32 %trips) {
entry:
  br label %body
body:
  %trip = phi i32 [0, %entry], [%next, %body]
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %trips
  br i1 %more, label %body, label %end
end:
  ret void
}

; The last block alone writes, so it must run, and must stand for no others.
; RUN: %launch_sm_90 --kernel=last --grid=1000000000 --sample=5 --arg=i32:1 --counts | FileCheck %s --check-prefix=LAST
; LAST: buffer 0 reads: bytes=4000000000 sectors=1000000000 width4=4000000000;
; LAST: buffer 0 writes: bytes=4 sectors=1
; LAST: sampled=5;
; RUN: %launch_sm_90 --kernel=last --grid=80 --cluster=4 --sample=13 --arg=i32:1 --counts | FileCheck %s --check-prefix=CLUSTERS
; CLUSTERS: buffer 0 reads: bytes=320
; CLUSTERS: sampled=16;
; RUN: %launch_sm_90 --kernel=last --grid=5 --sample=5 --arg=i32:1 --counts | FileCheck %s --check-prefix=WHOLE
; WHOLE: buffer 0 reads: bytes=20
; WHOLE-NOT: sampled
define void @last(ptr addrspace(1) %value) {
  %old = load i32, ptr addrspace(1) %value
  %bid = call i32 @bid()
  %blocks = call i32 @blocks()
  %next = add i32 %bid, 1
  %is_last = icmp eq i32 %next, %blocks
  br i1 %is_last, label %write, label %end
write:
  store i32 0, ptr addrspace(1) %value
  br label %end
end:
  ret void
}

; One block in four writes. A fixed stride of 1000 would see all of them or none.
; RUN: %launch_sm_90 --kernel=periodic --grid=100002 --sample=102 --arg=i8:1 --counts | FileCheck %s --check-prefix=PERIODIC
; PERIODIC: buffer 0 writes: bytes=2{{[0-9][0-9][0-9][0-9]}} sectors
define void @periodic(ptr addrspace(1) %value) {
  %bid = call i32 @bid()
  %phase = and i32 %bid, 3
  %writes = icmp eq i32 %phase, 0
  br i1 %writes, label %write, label %end
write:
  store i8 0, ptr addrspace(1) %value
  br label %end
end:
  ret void
}
