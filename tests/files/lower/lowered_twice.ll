; passes: lower-generic-pointers,lower-generic-pointers
; llvm: 15-
; has: inttoptr i64 %\d+ to ptr\n
target triple = "nvptx64-nvidia-cuda"

target datalayout = "e-i64:64"
define ptx_kernel void @k(ptr addrspace(3) %tile, i1 %c) {
  %own = alloca i32
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %p = select i1 %c, ptr %own, ptr %local
  store i32 0, ptr %p
  ret void
}
