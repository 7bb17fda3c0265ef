; Clusters: their registers, their barrier and distributed shared memory.

@slot = internal addrspace(3) global [2 x i32] undef

define internal ptr addrspace(7) @next_slot() {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.cluster.nctarank()
  %after = add i32 %rank, 1
  %next = urem i32 %after, %size
  %slot = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @slot, i32 %next)
  ret ptr addrspace(7) %slot
}

define internal void @sync() convergent {
  call void @llvm.nvvm.barrier.cluster.arrive.aligned()
  call void @llvm.nvvm.barrier.cluster.wait.aligned()
  ret void
}

define internal void @post() {
  %bid = call i32 @bid()
  store i32 %bid, ptr addrspace(3) @slot
  ret void
}

define internal void @fetch(ptr addrspace(1) %out) {
  %slot = call ptr addrspace(7) @next_slot()
  %value = load i32, ptr addrspace(7) %slot
  %bid = call i32 @bid()
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %bid
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; DEFINE: %{ring} = --grid=6 --cluster=3 --arg=i32:6
; RUN: %launch_sm_90 --kernel=ring %{ring} --block=40 | FileCheck %s --check-prefix=RING
; RUN: %launch_sm_90 --kernel=ring %{ring} --block=40 --order=reverse | FileCheck %s --check-prefix=RING
; RUN: %launch_sm_90 --kernel=ring %{ring} --block=40 --order=shuffled | FileCheck %s --check-prefix=RING
; RING: [1 2 0 4 5 3]
define void @ring(ptr addrspace(1) %out) "nvvm.cluster_dim"="3,1,1" {
  %tid = call i32 @tid()
  %last = icmp eq i32 %tid, 39
  br i1 %last, label %post, label %fetch
post:
  call void @post()
  br label %fetch
fetch:
  call void @sync()
  call void @fetch(ptr addrspace(1) %out)
  ; This barrier only keeps the peers alive, so it need not order memory.
  call void @llvm.nvvm.barrier.cluster.arrive.relaxed()
  call void @llvm.nvvm.barrier.cluster.wait()
  ret void
}

; RUN: not %launch_sm_90 --kernel=ring --grid=6 --cluster=2 --arg=i32:6 2>&1 | FileCheck %s --check-prefix=REQUIRED
; REQUIRED: it requires a cluster of (3, 1, 1), but got (2, 1, 1)
; RUN: not %launch_sm_90 --kernel=ring --grid=7 --cluster=3 --arg=i32:7 2>&1 | FileCheck %s --check-prefix=RAGGED
; RAGGED: grid size 7 along x is not a multiple of the cluster size 3
; RUN: not %launch_sm_90 --kernel=ring --grid=9 --cluster=9 --arg=i32:9 2>&1 | FileCheck %s --check-prefix=LARGE
; LARGE: cluster size 9 along x is outside the range 1 to 8 of sm_90
; RUN: not norm-sim-launch --chip=sm_80 %S/Inputs/nvidia.ll %s --kernel=ring 2>&1 | FileCheck %s --check-prefix=OLD
; OLD: is not supported on sm_80

; RUN: %launch_sm_90 --kernel=place --grid=4,2 --cluster=2 --arg=i32:8 | FileCheck %s --check-prefix=PLACE
; PLACE: [0 1 10 11 100 101 110 111]
define void @place(ptr addrspace(1) %out) {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctaid.x()
  %x = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.y()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.nclusterid.x()
  %tens = mul i32 %x, 10
  %hundreds = mul i32 %y, 100
  %both = add i32 %tens, %hundreds
  %value = add i32 %both, %rank
  %row = mul i32 %y, %width
  %cluster = add i32 %row, %x
  %to = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %cluster, i32 %rank
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; RUN: not %launch_sm_90 --kernel=block_barrier %{ring} 2>&1 | FileCheck %s --check-prefix=RACE
; RUN: not %launch_sm_90 --kernel=block_barrier %{ring} --order=reverse 2>&1 | FileCheck %s --check-prefix=RACE
; RACE: shared-memory race: {{.*}} with no barrier since the {{.*}} by thread (0, 0, 0) of block
define void @block_barrier(ptr addrspace(1) %out) {
  call void @sync()
  call void @post()
  call void @barrier()
  call void @fetch(ptr addrspace(1) %out)
  call void @sync()
  ret void
}

; RUN: not %launch_sm_90 --kernel=after_arrival %{ring} 2>&1 | FileCheck %s --check-prefix=RACE
define void @after_arrival(ptr addrspace(1) %out) {
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @post()
  call void @llvm.nvvm.barrier.cluster.wait()
  call void @fetch(ptr addrspace(1) %out)
  call void @sync()
  ret void
}

; RUN: not %launch_sm_90 --kernel=relaxed %{ring} --arg=i8=0 2>&1 | FileCheck %s --check-prefix=RACE
; RUN: %launch_sm_90 --kernel=relaxed %{ring} --arg=i8=1 | FileCheck %s --check-prefix=RING
define void @relaxed(ptr addrspace(1) %out, i1 %fences) {
  call void @post()
  br i1 %fences, label %fence, label %arrive
fence:
  fence syncscope("cluster") acq_rel
  br label %arrive
arrive:
  call void @llvm.nvvm.barrier.cluster.arrive.relaxed()
  call void @llvm.nvvm.barrier.cluster.wait()
  call void @fetch(ptr addrspace(1) %out)
  call void @sync()
  ret void
}

; The block's own readers must not hide the one in the other block.
; RUN: not %launch_sm_90 --kernel=overwrite %{ring} --block=64 2>&1 | FileCheck %s --check-prefix=OVERWRITE
; OVERWRITE: shared-memory race: {{.*}} by thread ({{.*}}) of block
define void @overwrite(ptr addrspace(1) %out) {
  call void @sync()
  %own = load i32, ptr addrspace(3) @slot
  call void @fetch(ptr addrspace(1) %out)
  call void @barrier()
  %tid = call i32 @tid()
  %first = icmp eq i32 %tid, 0
  br i1 %first, label %post, label %end
post:
  call void @post()
  br label %end
end:
  call void @sync()
  ret void
}

; RUN: not %launch_sm_90 --kernel=early %{ring} 2>&1 | FileCheck %s --check-prefix=EARLY
; EARLY: block (0, 0, 0), thread (0, 0, 0): read at offset 0 of shared variable 'slot' of 8 bytes in block (1, 0, 0), which may not have started
define void @early(ptr addrspace(1) %out) {
  call void @fetch(ptr addrspace(1) %out)
  call void @sync()
  ret void
}

; RUN: not %launch_sm_90 --kernel=late %{ring} 2>&1 | FileCheck %s --check-prefix=LATE
; RUN: not %launch_sm_90 --kernel=late %{ring} --order=reverse 2>&1 | FileCheck %s --check-prefix=LATE
; LATE: block ({{.*}}), which {{has|may have}} exited
define void @late(ptr addrspace(1) %out) {
  call void @post()
  call void @sync()
  call void @fetch(ptr addrspace(1) %out)
  ret void
}

; RUN: not %launch_sm_90 --kernel=map --grid=2 --cluster=2 --arg=i32=2 2>&1 | FileCheck %s --check-prefix=RANK
; RANK: mapa names block 2 of a cluster of 2
; RUN: not %launch_sm_90 --kernel=map --grid=2 --cluster=2 --arg=i32=1 2>&1 | FileCheck %s --check-prefix=SPACE
; SPACE: in block (1, 0, 0) through a pointer to the block's own shared memory
define void @map(i32 %rank) {
  call void @sync()
  %peer = call ptr @llvm.nvvm.mapa(ptr addrspacecast (ptr addrspace(3) @slot to ptr), i32 %rank)
  %own = addrspacecast ptr %peer to ptr addrspace(3)
  %value = load i32, ptr addrspace(3) %own
  call void @sync()
  ret void
}

; RUN: not %launch_sm_90 --kernel=twice 2>&1 | FileCheck %s --check-prefix=TWICE
; TWICE: arrives at the cluster barrier a second time without waiting for it
define void @twice() {
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.arrive()
  ret void
}

; RUN: not %launch_sm_90 --kernel=unannounced 2>&1 | FileCheck %s --check-prefix=UNANNOUNCED
; UNANNOUNCED: waits for the cluster barrier without having arrived at it
define void @unannounced() {
  call void @llvm.nvvm.barrier.cluster.wait()
  ret void
}

; RUN: not %launch_sm_90 --kernel=absent --grid=2 --cluster=2 --block=32 2>&1 | FileCheck %s --check-prefix=ABSENT
; ABSENT: divergent cluster barrier: 32 of 64 threads arrive, but thread (0, 0, 0) of block (1, 0, 0) has exited
define void @absent() {
  %bid = call i32 @bid()
  %first = icmp eq i32 %bid, 0
  br i1 %first, label %sync, label %end
sync:
  call void @sync()
  br label %end
end:
  ret void
}

; RUN: not %launch_sm_90 --kernel=unaligned --block=2 2>&1 | FileCheck %s --check-prefix=UNALIGNED
; UNALIGNED: divergent collective: barrier.cluster.arrive.aligned in lane
define void @unaligned() {
  %tid = call i32 @tid()
  %first = icmp eq i32 %tid, 0
  br i1 %first, label %one, label %other
one:
  call void @sync()
  ret void
other:
  call void @sync()
  ret void
}
