; Cooperative launches, and threads that spin.

define internal void @grid_barrier() convergent {
  call void @barrier()
  %tid = call i32 @tid()
  %leads = icmp eq i32 %tid, 0
  br i1 %leads, label %arrive, label %end
arrive:
  %word = call ptr addrspace(1) @grid_barrier_word()
  %bid = call i32 @bid()
  %blocks = call i32 @blocks()
  %rest = sub i32 -2147483647, %blocks
  %first = icmp eq i32 %bid, 0
  %share = select i1 %first, i32 %rest, i32 1
  %old = atomicrmw add ptr addrspace(1) %word, i32 %share release
  br label %spin
spin:
  %now = load atomic i32, ptr addrspace(1) %word acquire, align 4
  %changed = xor i32 %old, %now
  %flipped = icmp slt i32 %changed, 0
  br i1 %flipped, label %end, label %spin
end:
  call void @barrier()
  ret void
}

; DEFINE: %{swap} = --kernel=swap --grid=5 --block=70 --arg=i32:5=10,11,12,13,14
; RUN: %launch_sm_90 %{swap} --cooperative | FileCheck %s --check-prefix=SWAP
; RUN: %launch_gfx942 %{swap} --cooperative --order=reverse | FileCheck %s --check-prefix=SWAP
; RUN: %launch_gfx1201 %{swap} --cooperative --order=shuffled | FileCheck %s --check-prefix=SWAP
; SWAP: [15 14 13 12 11]
define void @swap(ptr addrspace(1) %values) {
  %bid = call i32 @bid()
  %blocks = call i32 @blocks()
  %own = getelementptr i32, ptr addrspace(1) %values, i32 %bid
  %value = load i32, ptr addrspace(1) %own
  %more = add i32 %value, 1
  call void @barrier()
  store i32 %more, ptr addrspace(1) %own
  call void @grid_barrier()
  %back = sub i32 %blocks, %bid
  %end = getelementptr i32, ptr addrspace(1) %values, i32 %back
  %mirror = getelementptr i32, ptr addrspace(1) %end, i32 -1
  %other = load i32, ptr addrspace(1) %mirror
  call void @grid_barrier()
  store i32 %other, ptr addrspace(1) %own
  ret void
}

; RUN: not %launch_sm_90 %{swap} 2>&1 | FileCheck %s --check-prefix=PLAIN
; RUN: not %launch_gfx942 %{swap} 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: out-of-bounds atomic update {{.*}}; only a cooperative launch has a grid barrier

; The largest card, with the largest blocks.
; RUN: %launch_gfx942 --kernel=swap --cooperative --grid=304 --block=1024 --arg=i32:304=1,2 | FileCheck %s --check-prefix=FULL
; FULL: [3 2 3 2

; RUN: %launch_sm_90 --kernel=swap --cooperative --processors=2 --grid=4 --block=1024 --arg=i32:4=0
; RUN: not %launch_sm_90 --kernel=swap --cooperative --processors=2 --grid=5 --block=1024 --arg=i32:5=0 2>&1 \
; RUN:   | FileCheck %s --check-prefix=RESIDENT -DEACH=2
; RUN: not %launch_gfx942 %{swap} --cooperative --processors=2 --dynamic-bytes=40000 2>&1 \
; RUN:   | FileCheck %s --check-prefix=RESIDENT -DEACH=1
; RESIDENT: the 5 blocks of a cooperative launch must all be resident, but 2 processors hold [[EACH]] each

; A sample of the blocks passes the barrier without the rest.
; RUN: %launch_sm_90 --kernel=swap --cooperative --grid=100 --arg=i32:100 --sample=4 --counts | FileCheck %s --check-prefix=SAMPLE
; RUN: %launch_gfx942 --kernel=swap --cooperative --grid=100 --arg=i32:100 --sample=4 --counts | FileCheck %s --check-prefix=SAMPLE
; SAMPLE: buffer 0 reads: bytes=800 sectors=200
; SAMPLE: barriers=500
; SAMPLE: sampled=4;

; RUN: not %launch_sm_90 --kernel=deserter --cooperative --grid=3 --block=64 2>&1 | FileCheck %s --check-prefix=DEADLOCK
; RUN: not %launch_gfx942 --kernel=deserter --cooperative --grid=3 --block=64 2>&1 | FileCheck %s --check-prefix=DEADLOCK
; DEADLOCK: block (0, 0, 0), thread (0, 0, 0): deadlock: it repeats its atomic read of a value that no running thread changes{{$}}
define void @deserter() {
  %bid = call i32 @bid()
  %leaves = icmp eq i32 %bid, 1
  br i1 %leaves, label %end, label %wait
wait:
  call void @grid_barrier()
  br label %end
end:
  ret void
}

; The first thread of the grid polls two flags, one of which the last sets.
; RUN: %launch_sm_90 --kernel=flags --block=64 --arg=i32:2=0 --arg=i32=63
; RUN: %launch_sm_90 --kernel=flags --grid=2 --arg=i32:2=0 --arg=i32=1 --cooperative
; RUN: not %launch_sm_90 --kernel=flags --grid=2 --arg=i32:2=0 --arg=i32=1 2>&1 | FileCheck %s --check-prefix=UNSCHEDULED
; UNSCHEDULED: deadlock: {{.*}}; only a cooperative launch runs all its blocks at once
define void @flags(ptr addrspace(1) %first, i32 %setter) {
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  %tid = call i32 @tid()
  %bid = call i32 @bid()
  %id = add i32 %tid, %bid
  switch i32 %id, label %other [i32 0, label %spin]
spin:
  %a = load volatile i32, ptr addrspace(1) %first
  %b = load volatile i32, ptr addrspace(1) %second
  %either = or i32 %a, %b
  %unset = icmp eq i32 %either, 0
  br i1 %unset, label %spin, label %end
other:
  %sets = icmp eq i32 %id, %setter
  br i1 %sets, label %set, label %end
set:
  store volatile i32 1, ptr addrspace(1) %second
  br label %end
end:
  ret void
}
