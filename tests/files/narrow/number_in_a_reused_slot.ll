; An integer variable holds an address, and later something else. The pointer made of it may be in either space.
; passes: narrow-addrspaces
; llvm: 17-
; has: store i32 1, ptr %p
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile, i1 %c) {
  %slot = alloca i64
  %g = addrspacecast ptr addrspace(1) %out to ptr
  %l = addrspacecast ptr addrspace(3) %tile to ptr
  %either = select i1 %c, ptr %g, ptr %l
  %n = ptrtoint ptr %either to i64
  store i64 %n, ptr %slot
  %m = load i64, ptr %slot
  %p = inttoptr i64 %m to ptr
  store i32 1, ptr %p
  store i64 7, ptr %slot
  ret void
}
