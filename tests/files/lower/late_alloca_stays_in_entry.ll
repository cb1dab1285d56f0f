; passes: lower-generic-pointers
; llvm: 15-
; has: \{\n  %slot = alloca i32
target triple = "spir64"

target datalayout = "e-i64:64-G1"

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  store i32 0, ptr addrspace(4) %p
  %slot = alloca i32
  store volatile i32 0, ptr %slot
  ret void
}
