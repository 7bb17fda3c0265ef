target triple = "nvptx64-nvidia-cuda"

define internal i32 @tid() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %id
}

define internal i32 @bid() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  ret i32 %id
}

define internal void @barrier() convergent {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

define internal i32 @shuffle_xor(i32 %value, i32 %mask) convergent {
  %other = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %value, i32 %mask, i32 31)
  ret i32 %other
}

define internal ptr addrspace(1) @grid_barrier_word() {
  %high = call i32 @llvm.nvvm.read.ptx.sreg.envreg1()
  %low = call i32 @llvm.nvvm.read.ptx.sreg.envreg2()
  %wide_high = zext i32 %high to i64
  %wide_low = zext i32 %low to i64
  %shifted = shl i64 %wide_high, 32
  %address = or i64 %shifted, %wide_low
  %state = inttoptr i64 %address to ptr addrspace(1)
  %word = getelementptr i8, ptr addrspace(1) %state, i64 4
  ret ptr addrspace(1) %word
}

define internal i32 @blocks() {
  %count = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  ret i32 %count
}
