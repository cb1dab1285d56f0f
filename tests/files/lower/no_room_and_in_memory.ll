; passes: lower-generic-pointers
; llvm: 15-
; refuse: has no room for a tag
target triple = "spir"

target datalayout = "e-p:32:32-i64:64-G1"

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  store ptr addrspace(4) %p, ptr addrspace(1) %buffer
  ret void
}
