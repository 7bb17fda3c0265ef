; Thread t copies 16 bytes at t * stride, to a buffer that it knows less about.
define void @copy(ptr addrspace(1) %x, ptr addrspace(1) %y, i32 %stride) {
  %t = call i32 @tid()
  %offset = mul i32 %t, %stride
  %from = getelementptr i8, ptr addrspace(1) %x, i32 %offset
  %to = getelementptr i8, ptr addrspace(1) %y, i32 %offset
  %value = load <8 x half>, ptr addrspace(1) %from, align 16
  store <8 x half> %value, ptr addrspace(1) %to, align 4
  ret void
}

; DEFINE: %{copy} = --counts --kernel=copy --block=64 --arg=i8:4096 --arg=i8:4096
; RUN: %launch_sm_90 %{copy} --arg=i32=16 | FileCheck %s --check-prefix=DENSE
; RUN: %launch_gfx942 %{copy} --arg=i32=16 --order=shuffled | FileCheck %s --check-prefix=DENSE
; DENSE:      buffer 0 reads: bytes=1024 sectors=32 width16=1024;
; DENSE-NEXT: buffer 0 writes: bytes=0 sectors=0;
; DENSE-NEXT: buffer 1 reads: bytes=0 sectors=0;
; DENSE-NEXT: buffer 1 writes: bytes=1024 sectors=128 width4=1024;
; DENSE-NEXT: shared=0 conflicts=0 barriers=0 atomics=0;
; RUN: %launch_sm_90 %{copy} --arg=i32=64 | FileCheck %s --check-prefix=STRIDED
; STRIDED: buffer 0 reads: bytes=1024 sectors=64 width16=1024;

; Each subgroup fetches a broadcast sector once.
; RUN: %launch_sm_90 %{copy} --arg=i32=0 --grid=3 | FileCheck %s --check-prefix=SAME -DSECTORS=6
; RUN: %launch_gfx942 %{copy} --arg=i32=0 --grid=3 | FileCheck %s --check-prefix=SAME -DSECTORS=3
; SAME: buffer 0 reads: bytes=3072 sectors=[[SECTORS]] width16=3072;

; RUN: %launch_sm_90 --counts --kernel=odd_sizes --arg=i8:32 | FileCheck %s --check-prefix=ODD
; ODD: buffer 0 reads: bytes=32 sectors=2 width16=32;
; ODD: buffer 0 writes: bytes=12 sectors=2 width4=4 width8=8;
define void @odd_sizes(ptr %x) {
  %wide = load <8 x float>, ptr %x, align 32
  store <3 x float> zeroinitializer, ptr %x, align 16
  ret void
}

; Every trip is a request of its own: 32, 32 and 6 lanes.
; RUN: %launch_sm_90 --counts --kernel=loop --block=32 --arg=f32:70 --arg=i32=70 | FileCheck %s --check-prefix=LOOP
; LOOP: buffer 0 reads: bytes=280 sectors=9 width4=280;
; So it is when the loop outlasts a lane's turn.
; RUN: %launch_sm_90 --counts --kernel=loop --block=32 --arg=f32:80000 --arg=i32=80000 | FileCheck %s --check-prefix=LONG
; LONG: buffer 0 reads: bytes=320000 sectors=10000 width4=320000;
define void @loop(ptr %x, i32 %count) {
entry:
  %t = call i32 @tid()
  br label %body
body:
  %i = phi i32 [%t, %entry], [%next, %body]
  %p = getelementptr float, ptr %x, i32 %i
  %value = load float, ptr %p
  %next = add i32 %i, 32
  %more = icmp ult i32 %next, %count
  br i1 %more, label %body, label %done
done:
  ret void
}

@tile = internal addrspace(3) global [8192 x i8] undef, align 16

define internal ptr addrspace(3) @strided(i32 %stride) {
  %t = call i32 @tid()
  %offset = mul i32 %t, %stride
  %p = getelementptr i8, ptr addrspace(3) @tile, i32 %offset
  ret ptr addrspace(3) %p
}

; BANKS: shared=[[BYTES]] conflicts=[[N]] barriers
; DEFINE: %{words} = --counts --kernel=words --block=32
; DEFINE: %{check} = FileCheck %s --check-prefix=BANKS -DBYTES=128
; RUN: %launch_sm_90 %{words} --arg=i32=0 | %{check} -DN=0
; RUN: %launch_sm_90 %{words} --arg=i32=4 | %{check} -DN=0
; RUN: %launch_sm_90 %{words} --arg=i32=8 | %{check} -DN=1
; RUN: %launch_sm_90 %{words} --arg=i32=128 | %{check} -DN=31
; RUN: %launch_sm_90 %{words} --arg=i32=132 | %{check} -DN=0
; RUN: %launch_gfx950 %{words} --arg=i32=128 | %{check} -DN=15
define void @words(i32 %stride) {
  %p = call ptr addrspace(3) @strided(i32 %stride)
  %value = load i32, ptr addrspace(3) %p
  ret void
}

; Vectors are served eight lanes at a time.
; REDEFINE: %{check} = FileCheck %s --check-prefix=BANKS -DBYTES=512
; RUN: %launch_sm_90 --counts --kernel=vectors --block=32 --arg=i32=16 | %{check} -DN=0
; RUN: %launch_sm_90 --counts --kernel=vectors --block=32 --arg=i32=32 | %{check} -DN=4
define void @vectors(i32 %stride) {
  %p = call ptr addrspace(3) @strided(i32 %stride)
  store <4 x i32> zeroinitializer, ptr addrspace(3) %p, align 16
  ret void
}

; RUN: %launch_gfx942 --counts --kernel=events --grid=3 --block=100 --arg=i32:1 | FileCheck %s --check-prefix=EVENTS
; EVENTS: buffer 0 reads: bytes=1200
; EVENTS: buffer 0 writes: bytes=1200
; EVENTS: barriers=6 atomics=300;
define void @events(ptr %counter) {
  call void @barrier()
  %old = atomicrmw add ptr %counter, i32 1 monotonic
  call void @barrier()
  ret void
}

; RUN: %launch_gfx942 --kernel=kinds --block=3 --arg=f32:1=0 --arg=i32:1=0 --counts | FileCheck %s --check-prefix=KINDS
; KINDS: atomics=9;
; KINDS-NEXT: float-atomics=3 private=36
define void @kinds(ptr addrspace(1) %float, ptr addrspace(1) %integer) {
  %local = alloca i64, addrspace(5)
  store i64 0, ptr addrspace(5) %local
  %low = load i32, ptr addrspace(5) %local
  atomicrmw fadd ptr addrspace(1) %float, float 1.0 monotonic
  atomicrmw add ptr addrspace(1) %integer, i32 1 monotonic
  atomicrmw max ptr addrspace(1) %integer, i32 1 monotonic
  ret void
}
