; passes: lower-generic-pointers
; llvm: 15-
; refuse: a part is lowered already
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
define void @lowered(i64 %n) "generic-pointers-lowered"="nvptx64" {
  %own = alloca i32
  store i32 0, ptr %own
  ret void
}
define ptx_kernel void @k(ptr addrspace(3) %tile, i1 %c) {
  %own = alloca i32
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %p = select i1 %c, ptr %own, ptr %local
  store i32 0, ptr %p
  ret void
}
