; The callee may store any pointer there.
; passes: narrow-addrspaces
; llvm: 15-
; has: store i32 0, ptr addrspace\(4\) %p
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare void @change(ptr)
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i1 %c) {
  %slot = alloca ptr addrspace(4)
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  store ptr addrspace(4) %g, ptr %slot
  call void @change(ptr %slot)
  %p = load ptr addrspace(4), ptr %slot
  store i32 0, ptr addrspace(4) %p
  ret void
}
