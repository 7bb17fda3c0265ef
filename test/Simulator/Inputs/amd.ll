target triple = "amdgcn-amd-amdhsa"

define internal i32 @tid() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %id
}

define internal i32 @bid() {
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  ret i32 %id
}

define internal void @barrier() convergent {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}

define internal i32 @shuffle_xor(i32 %value, i32 %mask) convergent {
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %source = xor i32 %lane, %mask
  %address = shl i32 %source, 2
  %other = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %value)
  ret i32 %other
}

define internal ptr addrspace(1) @grid_barrier_word() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %argument = getelementptr i8, ptr addrspace(4) %hidden, i64 88
  %state = load ptr addrspace(1), ptr addrspace(4) %argument
  %word = getelementptr i8, ptr addrspace(1) %state, i64 32
  ret ptr addrspace(1) %word
}

define internal i32 @blocks() {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %count = load i32, ptr addrspace(4) %hidden
  ret i32 %count
}
