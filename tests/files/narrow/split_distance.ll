; passes: narrow-addrspaces
; llvm: 15-
; has: store i32 1, ptr %p
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"
@l = addrspace(3) global i32 undef
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)
define ptx_kernel void @k(ptr addrspace(1) %g) {
  %gg = addrspacecast ptr addrspace(1) %g to ptr
  %base = ptrtoint ptr %gg to i64
  %ll = addrspacecast ptr addrspace(3) @l to ptr
  %li = ptrtoint ptr %ll to i64
  %d = sub i64 %li, %base
  %lo = trunc i64 %d to i32
  %sh = lshr i64 %d, 32
  %hi = trunc i64 %sh to i32
  %lo2 = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %lo, i32 0, i32 31)
  %hi2 = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %hi, i32 0, i32 31)
  %l64 = zext i32 %lo2 to i64
  %h64 = zext i32 %hi2 to i64
  %h = shl i64 %h64, 32
  %d2 = or i64 %h, %l64
  %a = add i64 %base, %d2
  %p = inttoptr i64 %a to ptr
  store i32 1, ptr %p
  ret void
}
